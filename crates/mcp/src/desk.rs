//! All that the server may read.

use std::io;
use std::path::{Component, Path, PathBuf};

use peshkar::Analyzer;
use peshkar_document::Document;
use peshkar_library::Library;

/// A library, the folders whose files may be read besides, and the means to analyse them.
pub struct Desk {
    pub(crate) library: Library,
    analyzer: Analyzer,
    reading: peshkar_read::Options,
    /// Each as it was named, and without links.
    folders: Vec<[PathBuf; 2]>,
}

impl Desk {
    /// Fails if one of `folders` is not a folder.
    pub fn new(
        library: Library,
        analyzer: Analyzer,
        reading: peshkar_read::Options,
        folders: &[PathBuf],
    ) -> io::Result<Self> {
        let resolve = |folder: &PathBuf| match folder.canonicalize() {
            Ok(real) if real.is_dir() => Ok([std::path::absolute(folder)?, real]),
            _ => Err(io::Error::other(format!("{} is not a folder", folder.display()))),
        };
        Ok(Self {
            library,
            analyzer,
            reading,
            folders: folders.iter().map(resolve).collect::<io::Result<_>>()?,
        })
    }

    /// A text or a file, whichever was given, analysed.
    pub(crate) fn analysed(
        &self,
        text: Option<String>,
        file: Option<String>,
    ) -> Result<Document, String> {
        let judgment = match (text, file) {
            (Some(text), None) => peshkar_read::read_text("text", text),
            (None, Some(file)) => {
                peshkar_read::read_file(self.allowed(Path::new(&file))?, &self.reading)
            }
            _ => return Err("give either `text` or `file`".into()),
        };
        Ok(self.analyzer.analyze(judgment.map_err(|failure| failure.message)?))
    }

    /// A judgment of the library or a file, whichever was given.
    pub(crate) fn judgment(
        &self,
        case: Option<String>,
        file: Option<String>,
    ) -> Result<Document, String> {
        match (case, file) {
            (Some(case), None) => {
                let document =
                    self.library.find(&case).and_then(|card| self.library.document(card.key));
                document.map_err(|error| error.to_string())
            }
            (None, file @ Some(_)) => self.analysed(None, file),
            _ => Err("give either `case` or `file`".into()),
        }
    }

    /// The real path of a plain file within the folders. A path outside them is never looked up, and
    /// the refusal does not tell whether it exists.
    fn allowed(&self, file: &Path) -> Result<PathBuf, String> {
        let is_within =
            |path: &PathBuf| self.folders.iter().flatten().any(|folder| path.starts_with(folder));
        let climbs = file.components().any(|part| part == Component::ParentDir);
        let named = self.folders.iter().filter(|_| !climbs).map(|[folder, _]| folder.join(file));
        let mut real = named.filter(is_within).filter_map(|path| path.canonicalize().ok());
        real.find(|path| is_within(path) && path.is_file()).ok_or_else(|| {
            match self.folders.as_slice() {
                [] => "this server reads no files: pass the text, or start it with --folder DIR"
                    .into(),
                folders => {
                    let names: Vec<_> =
                        folders.iter().map(|[folder, _]| folder.display().to_string()).collect();
                    format!(
                        "there is no such file in the folders that this server may read: {}",
                        names.join(", ")
                    )
                }
            }
        })
    }
}

//! Opens each input, and sends on the judgments that it holds.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::folder;
use super::links::Links;
use super::meter::Meter;
use super::names::id_of;
use crate::file_type::{self, FileType, Format};
use crate::item::Content;
use crate::problem::{Problem, Result, contain_panic};
use crate::rows::{self, Columns, Row, Table};
use crate::{Item, Options, decode, limits};

const BUFFER_BYTES: usize = 128 << 10;

/// A stream that must be stored stays in memory up to this size.
pub(super) const SPOOL_BYTES: usize = 16 << 20;

/// Walks on the calling thread.
pub(crate) struct Walker<'a> {
    /// Takes each item, and says whether to go on.
    take: &'a dyn Fn(Item) -> bool,
    options: Arc<Options>,
    /// The file on disk that is being read.
    source: RefCell<Option<Arc<Path>>>,
    pub(super) meter: Meter,
    pub(super) found: Cell<u64>,
    pub(super) abandoned: Cell<bool>,
    /// The links met in this input.
    pub(super) links: RefCell<Links>,
    /// In a second pass, those whose targets are still sought.
    pub(super) sought: RefCell<Option<Links>>,
}

impl<'a> Walker<'a> {
    pub fn new(options: &Options, take: &'a dyn Fn(Item) -> bool) -> Self {
        Self {
            take,
            options: Arc::new(options.clone()),
            source: RefCell::default(),
            meter: Meter::default(),
            found: Cell::new(0),
            abandoned: Cell::new(false),
            links: RefCell::default(),
            sought: RefCell::default(),
        }
    }

    /// Fails when nobody is listening any more, which unwinds the walk.
    fn send(&self, id: String, content: Content) -> Result<()> {
        self.found.update(|found| found + 1);
        let (source, options) = (self.source.borrow().clone(), self.options.clone());
        let item = Item { id, content, source, position: self.meter.position(), options };
        self.abandoned.set(self.abandoned.get() || !(self.take)(item));
        if self.abandoned.get() { Err(Problem::new("io", "the run was stopped")) } else { Ok(()) }
    }

    fn table(&self, name: &str, read: impl FnOnce(&Table) -> Result<()>) -> Result<()> {
        let take = |id, row| match row {
            Row::Json(bytes) => self.send(id, Content::JsonRow(bytes)),
            Row::Cell(bytes) => self.send(id, Content::Cell(bytes)),
            Row::Failed(problem) => self.send(id, Content::Failed(problem)),
        };
        let (columns, whole_rows) = (Columns::new(&self.options), self.options.whole_rows);
        read(&Table { name, columns, whole_rows, take: &take })
    }

    /// Does one input's work. If it fails or yields nothing, a failure takes its place.
    pub(super) fn attempt(&self, id: &str, work: impl FnOnce() -> Result<()>) {
        if self.abandoned.get() {
            return;
        }
        let found_before = self.found.get();
        let problem = match contain_panic(work) {
            Err(problem) => problem,
            Ok(()) if self.found.get() == found_before => {
                Problem::empty("it holds no files or rows")
            }
            Ok(()) => return,
        };
        self.send(id.to_owned(), Content::Failed(problem)).ok();
    }

    pub fn path(&self, path: &Path) {
        let id = id_of(path);
        if path.as_os_str() == "-" {
            self.input(&id, false, || self.unknown(&id, &mut self.meter.reading(io::stdin()), 0));
        } else if path.is_dir() {
            self.attempt(&id, || self.folder(path));
        } else {
            self.source.replace(Some(path.into()));
            self.input(&id, path.is_file(), || self.file(&id, path));
            self.source.take();
        }
    }

    pub fn bytes(&self, id: &str, bytes: &[u8]) {
        self.input(id, true, || self.unknown(id, &mut self.meter.reading(bytes), 0));
    }

    /// Reads one file or stream, and once more for the targets of its links.
    fn input(&self, id: &str, is_repeatable: bool, read: impl Fn() -> Result<()>) {
        self.attempt(id, &read);
        let mut links = self.links.take();
        if !links.is_empty() && is_repeatable && !self.abandoned.get() {
            self.meter.restart_input();
            self.sought.replace(Some(links));
            // Whatever is wrong with the archive was told in the first pass.
            contain_panic(read).ok();
            links = self.sought.take().unwrap_or_default();
        }
        let cause = match is_repeatable {
            true => "which is not a file of the archive",
            false => "and a pipe cannot be read twice; name the archive as a file",
        };
        for (link, target) in links.into_pairs().chain(self.links.take().into_pairs()) {
            let message = format!("it is a link to {target}, {cause}");
            self.attempt(&link, || Err(Problem::new("unsupported", message)));
        }
        self.meter.finish_input();
    }

    fn folder(&self, folder: &Path) -> Result<()> {
        for entry in folder::files(folder, &self.options.exclude) {
            match entry {
                _ if self.abandoned.get() => break,
                Ok(file) => self.path(file.path()),
                Err(error) => {
                    let id = id_of(error.path().unwrap_or(folder));
                    let cause =
                        error.into_io_error().unwrap_or_else(|| io::ErrorKind::NotFound.into());
                    self.send(id, Content::Failed(cause.into()))?;
                }
            }
        }
        Ok(())
    }

    fn file(&self, id: &str, path: &Path) -> Result<()> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return self.unknown(id, &mut self.meter.reading(file), 0);
        }
        let size = metadata.len();
        let (kind, _) = self.sniff(id, &mut file).inspect_err(|_| self.meter.reach(size))?;
        file.rewind()?;
        match kind {
            FileType::Single(format) => {
                self.meter.reach(size);
                check_size(format, size)?;
                self.send(id.to_owned(), Content::OnDisk { format, path: path.to_owned(), size })
            }
            FileType::Zip => self.zip(id, BufReader::new(file), 0),
            FileType::Parquet => {
                let report = |done| self.meter.reach((size as f64 * done) as u64);
                self.table(id, |table| rows::parquet(table, file, report))
            }
            _ => self.known(id, kind, &mut self.meter.reading(file), 0),
        }
    }

    fn sniff(&self, id: &str, reader: &mut dyn Read) -> Result<(FileType, Vec<u8>)> {
        let mut head = Vec::with_capacity(file_type::HEAD_BYTES as usize);
        reader.take(file_type::HEAD_BYTES).read_to_end(&mut head)?;
        Ok((file_type::sniff(&head, id, &Columns::new(&self.options))?, head))
    }

    /// Reads a stream of a kind not yet known, inside `depth` layers of archive.
    pub(super) fn unknown(&self, id: &str, reader: &mut dyn Read, depth: usize) -> Result<()> {
        if depth > limits::ARCHIVE_DEPTH {
            let message =
                format!("archives are nested deeper than the limit of {}", limits::ARCHIVE_DEPTH);
            return Err(Problem::new("too_large", message));
        }
        let (kind, head) = self.sniff(id, reader)?;
        self.known(id, kind, &mut head.as_slice().chain(reader), depth)
    }

    pub(super) fn known(
        &self,
        id: &str,
        kind: FileType,
        reader: &mut dyn Read,
        depth: usize,
    ) -> Result<()> {
        let lines = |reader| BufReader::with_capacity(BUFFER_BYTES, decode::stream(reader));
        match kind {
            FileType::Single(format) => {
                let mut bytes = Vec::new();
                reader.take(size_limit(format) + 1).read_to_end(&mut bytes)?;
                check_size(format, bytes.len() as u64)?;
                self.send(id.to_owned(), Content::InMemory(format, bytes))
            }
            FileType::Gzip => {
                let unpacked = flate2::read::MultiGzDecoder::new(reader);
                self.unknown(id, &mut self.meter.unpacking(unpacked), depth + 1)
            }
            FileType::Zstd => {
                let mut unpacked = zstd::Decoder::new(reader)?;
                // Dumps are often packed with `zstd --long`.
                unpacked.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
                self.unknown(id, &mut self.meter.unpacking(unpacked), depth + 1)
            }
            FileType::Tar => self.tar(id, reader, depth),
            // These two keep their index at the end, so a stream must be stored first.
            FileType::Zip => {
                self.zip(id, stored(reader, tempfile::spooled_tempfile(SPOOL_BYTES))?, depth)
            }
            FileType::Parquet => {
                let file = stored(reader, tempfile::tempfile()?)?;
                self.table(id, |table| rows::parquet(table, file, |_| ()))
            }
            FileType::JsonLines => self.table(id, |table| rows::json_lines(table, lines(reader))),
            FileType::Json => self.table(id, |table| rows::json_values(table, lines(reader))),
            FileType::Csv(layout) => {
                self.table(id, |table| rows::csv(table, layout, lines(reader)))
            }
        }
    }
}

pub(super) fn stored<F: io::Write + Seek>(reader: &mut dyn Read, mut file: F) -> io::Result<F> {
    io::copy(reader, &mut file)?;
    file.rewind()?;
    Ok(file)
}

fn size_limit(format: Format) -> u64 {
    if format == Format::Text { limits::TEXT_BYTES } else { limits::FILE_BYTES }
}

fn check_size(format: Format, size: u64) -> Result<()> {
    if size > size_limit(format) {
        Err(Problem::too_large("file", size_limit(format)))
    } else {
        Ok(())
    }
}

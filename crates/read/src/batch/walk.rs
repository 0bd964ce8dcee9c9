//! Opens each input, and sends on the judgments that it holds.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use super::folder;
use super::meter::Meter;
use crate::item::Content;
use crate::kind::{self, Format, Kind};
use crate::problem::{Problem, Result, contain_panic};
use crate::rows::{self, Columns};
use crate::{Item, Options, decode, limits};

const BUFFER_BYTES: usize = 128 << 10;

pub(crate) struct Walker {
    sender: SyncSender<Item>,
    options: Arc<Options>,
    pub(super) meter: Meter,
    sent: Cell<u64>,
    pub(super) abandoned: Cell<bool>,
}

impl Walker {
    pub(super) fn new(sender: SyncSender<Item>, options: Arc<Options>) -> Self {
        Self {
            sender,
            options,
            meter: Meter::default(),
            sent: Cell::new(0),
            abandoned: Cell::new(false),
        }
    }

    pub fn columns(&self) -> Columns<'_> {
        Columns::new(&self.options)
    }

    /// Fails when nobody is listening any more, which unwinds the walk.
    pub fn send(&self, id: String, content: Content) -> Result<()> {
        self.sent.update(|sent| sent + 1);
        let item =
            Item { id, content, position: self.meter.position(), options: self.options.clone() };
        self.sender.send(item).map_err(|_| {
            self.abandoned.set(true);
            Problem::new("io", "the run was stopped")
        })
    }

    /// Does one input's work. If it fails or yields nothing, a failure takes its place.
    pub(super) fn attempt(&self, id: &str, work: impl FnOnce() -> Result<()>) {
        if self.abandoned.get() {
            return;
        }
        let sent_before = self.sent.get();
        let problem = match contain_panic(work) {
            Err(problem) => problem,
            Ok(()) if self.sent.get() == sent_before => Problem::empty("it holds no files or rows"),
            Ok(()) => return,
        };
        self.send(id.to_owned(), Content::Failed(problem)).ok();
    }

    pub(super) fn path(&self, path: &Path) {
        if path.as_os_str() == "-" {
            self.stream("-", io::stdin().lock());
        } else if path.is_dir() {
            self.attempt(&path.to_string_lossy(), || self.folder(path));
        } else {
            self.attempt(&path.to_string_lossy(), || self.file(path));
            self.meter.finish_input();
        }
    }

    pub(super) fn stream(&self, id: &str, reader: impl Read) {
        self.attempt(id, || self.unknown(id, &mut self.meter.reading(reader), 0));
        self.meter.finish_input();
    }

    fn folder(&self, folder: &Path) -> Result<()> {
        for entry in folder::files(folder).take_while(|_| !self.abandoned.get()) {
            match entry {
                Ok(file) if self.is_excluded(file.path()) => {}
                Ok(file) => self.path(file.path()),
                Err(error) => {
                    let id = error.path().unwrap_or(folder).display().to_string();
                    let cause =
                        error.into_io_error().unwrap_or_else(|| io::ErrorKind::NotFound.into());
                    self.send(id, Content::Failed(cause.into()))?;
                }
            }
        }
        Ok(())
    }

    fn is_excluded(&self, path: &Path) -> bool {
        let mut namesakes =
            self.options.exclude.iter().filter(|excluded| excluded.file_name() == path.file_name());
        namesakes.any(|excluded| path.canonicalize().is_ok_and(|path| path == *excluded))
    }

    fn file(&self, path: &Path) -> Result<()> {
        let id = path.to_string_lossy();
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return self.unknown(&id, &mut self.meter.reading(file), 0);
        }
        let size = metadata.len();
        let (kind, _) = self.sniff(&id, &mut file).inspect_err(|_| self.meter.reach(size))?;
        file.rewind()?;
        match kind {
            Kind::Single(format) => {
                self.meter.reach(size);
                check_size(format, size)?;
                self.send(id.into_owned(), Content::OnDisk { format, path: path.to_owned(), size })
            }
            Kind::Zip => self.zip(&id, BufReader::new(file), 0),
            Kind::Parquet => {
                rows::parquet(self, &id, file, |done| self.meter.reach((size as f64 * done) as u64))
            }
            _ => self.known(&id, kind, &mut self.meter.reading(file), 0),
        }
    }

    fn sniff(&self, id: &str, reader: &mut dyn Read) -> Result<(Kind, Vec<u8>)> {
        let mut head = Vec::with_capacity(kind::HEAD_BYTES as usize);
        reader.take(kind::HEAD_BYTES).read_to_end(&mut head)?;
        Ok((kind::sniff(&head, id, &self.columns())?, head))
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
        kind: Kind,
        reader: &mut dyn Read,
        depth: usize,
    ) -> Result<()> {
        let lines = |reader| BufReader::with_capacity(BUFFER_BYTES, decode::stream(reader));
        match kind {
            Kind::Single(format) => {
                let mut bytes = Vec::new();
                reader.take(size_limit(format) + 1).read_to_end(&mut bytes)?;
                check_size(format, bytes.len() as u64)?;
                self.send(id.to_owned(), Content::InMemory(format, bytes))
            }
            Kind::Gzip => {
                let unpacked = flate2::read::MultiGzDecoder::new(reader);
                self.unknown(id, &mut self.meter.unpacking(unpacked), depth + 1)
            }
            Kind::Zstd => {
                let mut unpacked = zstd::Decoder::new(reader)?;
                // Dumps are often packed with `zstd --long`.
                unpacked.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
                self.unknown(id, &mut self.meter.unpacking(unpacked), depth + 1)
            }
            Kind::Tar => self.tar(id, reader, depth),
            // These two keep their index at the end, so a stream must be stored first.
            Kind::Zip => self.zip(id, stored(reader, tempfile::spooled_tempfile(16 << 20))?, depth),
            Kind::Parquet => {
                rows::parquet(self, id, stored(reader, tempfile::tempfile()?)?, |_| ())
            }
            Kind::JsonLines => rows::json_lines(self, id, lines(reader)),
            Kind::Json => rows::json_values(self, id, lines(reader)),
            Kind::Csv(layout) => rows::csv(self, id, layout, lines(reader)),
        }
    }
}

fn stored<F: io::Write + Seek>(reader: &mut dyn Read, mut file: F) -> io::Result<F> {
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

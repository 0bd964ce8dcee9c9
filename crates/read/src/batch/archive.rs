//! The members of tar and zip archives, in their stored order.

use std::io::{Read, Seek};

use super::Walker;
use super::folder::is_litter;
use crate::kind::{Format, Kind};
use crate::problem::{Problem, Result};

/// Documents that are zip archives inside, by a member that gives them away.
const OTHER_DOCUMENTS: [(&str, &str); 3] = [
    ("xl/workbook.xml", "it is an Excel workbook; save it as CSV"),
    ("ppt/presentation.xml", "it is a PowerPoint file, not a judgment"),
    ("META-INF/manifest.xml", "it is an OpenDocument file; save it as .docx, PDF or CSV"),
];

impl Walker {
    pub(super) fn tar(&self, id: &str, reader: &mut dyn Read, depth: usize) -> Result<()> {
        for entry in tar::Archive::new(reader).entries()? {
            let entry = entry?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            if entry.header().entry_type().is_file() {
                self.member(id, &name, depth, || Ok(Whole { missing: entry.size(), entry }));
            }
            if self.must_stop() {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn zip(&self, id: &str, file: impl Read + Seek, depth: usize) -> Result<()> {
        let mut archive = zip::ZipArchive::new(file)?;
        let holds = |name| archive.index_for_name(name).is_some();
        if let Some((_, message)) = OTHER_DOCUMENTS.iter().find(|(name, _)| holds(name)) {
            return Err(Problem::new("unsupported", *message));
        }
        let mut offset = 0;
        if holds("word/document.xml") || holds("word/document2.xml") {
            let mut file = archive.into_inner();
            file.rewind()?;
            return self.known(id, Kind::Single(Format::Word), &mut file, depth);
        }
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).transpose()?.unwrap_or_default().into_owned();
            offset += archive.by_index_raw(index).map_or(0, |member| member.compressed_size());
            if depth == 0 {
                self.meter.reach(offset.min(archive.central_directory_start()));
            }
            if !name.ends_with(['/', '\\']) {
                self.member(id, &name, depth, || {
                    Ok(self.meter.unpacking(archive.by_index(index)?))
                });
            }
            if self.must_stop() {
                break;
            }
        }
        Ok(())
    }

    fn member<R: Read>(
        &self,
        archive: &str,
        name: &str,
        depth: usize,
        open: impl FnOnce() -> Result<R>,
    ) {
        if !name.split(['/', '\\']).any(is_litter) {
            let id = format!("{archive}!{}", name.trim_start_matches("./"));
            self.attempt(&id, || self.unknown(&id, &mut open()?, depth + 1));
        }
    }

    fn must_stop(&self) -> bool {
        self.abandoned.get() || self.meter.is_overdrawn()
    }
}

/// A tar member that fails if the archive ends inside it. The library would just end it early.
struct Whole<R> {
    entry: R,
    missing: u64,
}

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.entry.read(buffer)?;
        if length == 0 && self.missing > 0 && !buffer.is_empty() {
            return Err(std::io::Error::other("it ends inside this file"));
        }
        self.missing = self.missing.saturating_sub(length as u64);
        Ok(length)
    }
}

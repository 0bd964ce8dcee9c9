//! The members of tar and zip archives, in their stored order.

use std::io::{Read, Seek};

use super::folder::is_litter;
use super::names::{plain, readable};
use super::walk::{SPOOL_BYTES, Walker, stored};
use crate::file_type::{FileType, Format};
use crate::problem::{Problem, Result};

/// Documents that are zip archives inside, by a member that gives them away.
const OTHER_DOCUMENTS: [(&str, &str); 3] = [
    ("xl/workbook.xml", "it is an Excel workbook; save it as CSV"),
    ("ppt/presentation.xml", "it is a PowerPoint file, not a judgment"),
    (
        "META-INF/manifest.xml",
        "it is an OpenDocument file that holds no text document; save a sheet as CSV",
    ),
];

const TAR_BLOCK: u64 = 512;

/// No system allows a longer path.
const LINK_BYTES: u64 = 4096;

impl Walker<'_> {
    pub(super) fn tar(&self, id: &str, reader: &mut dyn Read, depth: usize) -> Result<()> {
        let mut reader = reader.take(u64::MAX);
        let mut archive = tar::Archive::new(&mut reader);
        // Archives that were joined end to end have an end mark in the middle.
        archive.set_ignore_zeros(true);
        let (mut last_name, mut last_end) = (String::new(), 0);
        for entry in archive.entries()? {
            let entry = entry?;
            let (name, kind) = (readable(&entry.path_bytes()), entry.header().entry_type());
            let size =
                if kind.is_gnu_sparse() { entry.header().entry_size()? } else { entry.size() };
            last_end = entry.raw_file_position().saturating_add(size);
            if let Some(target) =
                entry.link_name_bytes().filter(|_| kind.is_hard_link() || kind.is_symlink())
            {
                self.link(id, &name, &readable(&target), kind.is_symlink());
            } else if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
                self.member(id, &name, depth, || {
                    let whole = Whole { missing: entry.size(), entry };
                    // A sparse member unpacks to more than it takes.
                    Ok(match kind.is_gnu_sparse() {
                        true => Box::new(self.meter.unpacking(whole)) as Box<dyn Read>,
                        false => Box::new(whole),
                    })
                });
            }
            if self.must_stop() {
                return Ok(());
            }
            last_name = name;
        }
        if u64::MAX - reader.limit() < last_end.next_multiple_of(TAR_BLOCK) + TAR_BLOCK {
            return Err(Problem::damaged(
                "archive",
                format!("it has no end mark after {last_name}"),
            ));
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
            return self.known(id, FileType::Single(Format::Word), &mut file, depth);
        }
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).transpose()?.unwrap_or_default().into_owned();
            offset += archive.by_index_raw(index).map_or(0, |member| member.compressed_size());
            if depth == 0 {
                self.meter.reach(offset.min(archive.central_directory_start()));
            }
            if archive.by_index_data(index)?.is_symlink() {
                let mut target = Vec::new();
                archive.by_index(index)?.take(LINK_BYTES).read_to_end(&mut target)?;
                self.link(id, &name, &readable(&target), true);
            } else if !name.ends_with(['/', '\\']) {
                self.member(id, &name, depth, || {
                    Ok(self.meter.unpacking(archive.by_index(index)?))
                });
            }
            if self.must_stop() {
                break;
            }
        }
        if archive.has_duplicate_names() {
            let message =
                "some of its files share a name, and only one of each was read; unpack it first";
            return Err(Problem::new("damaged", message));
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
        let id = member_id(archive, name);
        let read = |open: &mut dyn Read| self.unknown(&id, open, depth + 1);
        let Some(mut sought) = self.sought.take() else {
            if !name.split(['/', '\\']).any(is_litter) {
                self.attempt(&id, || read(&mut open()?));
            }
            return;
        };
        let (links, leads_in) =
            (sought.take(&member_id(archive, &plain(name))), sought.lead_into(&id));
        if let Some(links) = links {
            let spool = tempfile::spooled_tempfile(SPOOL_BYTES);
            let mut copy = open().and_then(|mut target| Ok(stored(&mut target, spool)?));
            for link in links {
                self.attempt(&link, || {
                    let copy = copy.as_mut().map_err(|problem| problem.clone())?;
                    copy.rewind()?;
                    self.unknown(&link, &mut self.meter.unpacking(copy), depth + 1)
                });
            }
            self.sought.replace(Some(sought));
        } else {
            self.sought.replace(Some(sought));
            if leads_in {
                open().and_then(|mut inner| read(&mut inner)).ok();
            }
        }
    }

    /// A symbolic link's target is relative to its own folder, and a hard link's to the archive.
    fn link(&self, archive: &str, name: &str, target: &str, is_symbolic: bool) {
        if self.sought.borrow().is_none() && !name.split('/').any(is_litter) {
            let target = if is_symbolic { format!("{name}/../{target}") } else { target.into() };
            self.links
                .borrow_mut()
                .add(member_id(archive, name), member_id(archive, &plain(&target)));
            self.found.update(|found| found + 1);
        }
    }

    fn must_stop(&self) -> bool {
        self.abandoned.get() || self.meter.is_overdrawn()
    }
}

fn member_id(archive: &str, name: &str) -> String {
    format!("{archive}!{}", name.trim_start_matches("./"))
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

//! Adds a run's lines to the earlier ones, and settles at its end which of them stay.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use peshkar_atomic::{Draft, partial_of};
use peshkar_write::Record;

use super::earlier::{Earlier, Lines, Reusable, Stored};
use super::ledger::{Entry, Ledger, Origin};
use super::line::{self, Line, hash};
use crate::{Error, Tally};

pub(crate) struct Resumable {
    path: PathBuf,
    draft: Draft,
    ledger: Ledger,
    settings: u64,
    /// `None` when there are no earlier lines, so that memory does not grow with the run.
    merge: Option<Merge>,
}

struct Merge {
    /// The earlier lines, and then this run's new ones.
    lines: Lines,
    earlier: usize,
    unrecorded: Vec<usize>,
    /// The lines of this run's inputs, in their order.
    order: Vec<usize>,
    /// The hashes of the ids, contents and files that this run has met.
    met: HashSet<u64>,
}

impl Resumable {
    pub fn start(path: &Path, settings: u64) -> Result<Self, Error> {
        let draft = Draft::partial(path).map_err(Error::writing(Some(path)))?;
        Self::new(path, draft, settings, Earlier::default()).map(|(output, _)| output)
    }

    /// Goes on from the unfinished file, or else from the finished one, which stays in place.
    pub fn resume(path: &Path, settings: u64, has_rows: bool) -> Result<(Self, Reusable), Error> {
        let writing = Error::writing(Some(path));
        let mut draft = Draft::partial(path).map_err(&writing)?;
        if draft.file().metadata().map_err(&writing)?.len() > 0 {
            draft.keep_unfinished();
        }
        let finished = File::open(path).ok().filter(|file| is_start_of(draft.file(), file));
        let source = finished.as_ref().unwrap_or(draft.file());
        let earlier =
            Earlier::read(source, &Ledger::of(path), settings, has_rows).map_err(|cause| {
                let source = if finished.is_some() { path.into() } else { partial_of(path) };
                Error::Usage(format!("cannot resume from {}: {cause}", source.display()))
            })?;
        if let Some(mut finished) = finished {
            let mut copy = || {
                finished.seek(SeekFrom::Start(draft.file().seek(SeekFrom::End(0))?))?;
                io::copy(&mut finished, &mut draft.file())
            };
            copy().map_err(&writing)?;
        }
        Self::new(path, draft, settings, earlier)
    }

    fn new(
        path: &Path,
        mut draft: Draft,
        settings: u64,
        Earlier { lines, reusable, unrecorded }: Earlier,
    ) -> Result<(Self, Reusable), Error> {
        draft.keep_unfinished();
        draft.file().set_len(lines.bytes()).map_err(Error::writing(Some(path)))?;
        let (earlier, order, met) = (lines.len(), Vec::new(), HashSet::new());
        let merge = (earlier > 0).then_some(Merge { lines, earlier, unrecorded, order, met });
        Ok((Self { path: path.into(), draft, ledger: Ledger::of(path), settings, merge }, reusable))
    }

    /// Adds an input's new results: each with the kind of its failure, if it is one.
    pub fn add(
        &mut self,
        mut origin: Origin,
        results: &[(Record, Option<&str>)],
    ) -> io::Result<()> {
        let failures = results.iter().filter_map(|(_, failure)| *failure);
        let failed = failures.clone().count() as u32;
        if failed > 0 {
            origin.content = None;
        }
        // A file that could not be opened says nothing against its earlier results.
        let is_unread = failures.clone().any(|kind| kind == "io");
        let analysed = results.len() as u32 - failed;
        let entry = Entry { analysed, failed, ..Entry::new(self.settings, origin) };
        let texts = results.iter().filter_map(|(record, _)| record.text());
        let lines: Vec<_> = texts.flat_map(lines_of).collect();
        self.put(Some(entry).filter(|_| !is_unread), &lines)
    }

    /// Uses an earlier result, under the id that its input has now.
    pub fn reuse(&mut self, origin: Origin, stored: Stored) -> io::Result<()> {
        let Some(merge) = &mut self.merge else { return Ok(()) };
        let mut entry = Entry { analysed: stored.analysed, ..Entry::new(self.settings, origin) };
        if hash(entry.origin.id.as_bytes()) == stored.id_hash && merge.unrecorded.is_empty() {
            entry.lines.extend(&merge.lines.hashes[stored.lines.clone()]);
            merge.order.extend(stored.lines);
            merge.met.extend(marks(&entry.origin).into_iter().flatten());
            return self.ledger.add(&entry);
        }
        let renamed = stored.lines.map(|index| {
            let line = merge.lines.read(self.draft.file(), index)?;
            Ok(line::renamed(&line, stored.id_length, &entry.origin.id)?)
        });
        let lines = renamed.collect::<io::Result<Vec<_>>>()?;
        self.put(Some(entry), &lines.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    /// The entry goes first, so that no kill leaves a line without one.
    fn put(&mut self, entry: Option<Entry>, lines: &[&[u8]]) -> io::Result<()> {
        let hashes: Vec<_> = lines.iter().map(|line| hash(line)).collect();
        if let Some(mut entry) = entry {
            entry.lines.clone_from(&hashes);
            self.ledger.add(&entry).and_then(|()| self.ledger.flush())?;
            if let Some(merge) = &mut self.merge {
                merge.met.extend(marks(&entry.origin).into_iter().flatten());
                let parsed = lines.iter().filter(|_| !merge.unrecorded.is_empty());
                let parsed = parsed.filter_map(|line| Line::parse(line).ok());
                merge.met.extend(parsed.flat_map(|line| line.marks()));
            }
        }
        if let Some(merge) = &mut self.merge {
            let known: Option<Vec<_>> = hashes.iter().map(|&hash| merge.lines.find(hash)).collect();
            if let Some(known) = known {
                merge.order.extend(known);
                return Ok(());
            }
            let added = hashes.iter().zip(lines);
            merge.order.extend(added.map(|(&hash, line)| merge.lines.push(hash, line.len())));
        }
        let mut file = BufWriter::new(self.draft.file());
        file.seek(SeekFrom::End(0))?;
        lines
            .iter()
            .try_for_each(|line| file.write_all(line).and_then(|()| file.write_all(b"\n")))?;
        file.flush()
    }

    /// Keeps the earlier results whose inputs this run did not meet, ahead of its own.
    pub fn settle(&mut self, tally: &mut Tally) -> io::Result<()> {
        let Some(merge) = &mut self.merge else { return Ok(()) };
        let mut stays = vec![None; merge.earlier];
        for entry in self.ledger.earlier().filter(|entry| entry.settings == self.settings) {
            let is_kept = !is_replaced(&entry.origin, &merge.met);
            let mut counts = [entry.analysed, entry.failed];
            for index in entry.lines.iter().filter_map(|&hash| merge.lines.find(hash)) {
                stays[index] = is_kept.then_some(std::mem::take(&mut counts));
            }
        }
        let own: HashSet<_> = merge.order.iter().map(|&index| merge.lines.hashes[index]).collect();
        let mut kept = Vec::new();
        for index in (0..merge.earlier).filter(|&index| !own.contains(&merge.lines.hashes[index])) {
            let counts = if merge.unrecorded.binary_search(&index).is_ok() {
                let bytes = merge.lines.read(self.draft.file(), index)?;
                let line = Line::parse(&bytes)?;
                let is_gone = line.marks().iter().any(|mark| merge.met.contains(mark))
                    || line.error.as_ref().is_some_and(|cause| cause.kind == "io");
                tally.unchecked += u64::from(!is_gone && line.error.is_none());
                (!is_gone).then(|| [line.error.is_none().into(), line.error.is_some().into()])
            } else {
                merge.lines.find(merge.lines.hashes[index]).and_then(|first| stays[first])
            };
            if let Some([analysed, failed]) = counts.map(|counts: [u32; 2]| counts.map(u64::from)) {
                kept.push(index);
                tally.analysed += analysed;
                tally.failed += failed;
                tally.resumed += analysed + failed;
            }
        }
        merge.order.splice(..0, kept);
        Ok(())
    }

    /// Gives the file its name, after [`settle`](Self::settle).
    pub fn commit(mut self) -> io::Result<()> {
        self.ledger.flush()?;
        let Some(Merge { lines, order, met, .. }) = self.merge else {
            return self.draft.commit().and_then(|()| self.ledger.finish(|_| false));
        };
        if order.iter().map(|&index| &lines.hashes[index]).eq(&lines.hashes) {
            self.draft.commit()?;
        } else {
            let settled = Draft::new(&self.path)?;
            let mut out = BufWriter::new(settled.file());
            for &index in &order {
                out.write_all(&lines.read(self.draft.file(), index)?)?;
                out.write_all(b"\n")?;
            }
            out.into_inner()?;
            settled.commit()?;
            self.draft.discard();
        }
        self.ledger.finish(|entry| {
            let is_there = entry.lines.iter().any(|&hash| lines.find(hash).is_some());
            entry.settings == self.settings && is_there && !is_replaced(&entry.origin, &met)
        })
    }

    /// Leaves the finished file as it was, and nothing of this run.
    pub fn abandon(self) -> io::Result<()> {
        self.draft.discard();
        self.ledger.abandon()
    }
}

fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text).chain((!text.is_empty()).then_some(text.len()));
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The hashes of its id, its content and its file.
fn marks(origin: &Origin) -> [Option<u64>; 3] {
    // The prefix keeps an id that is a full path apart from the file.
    let file = origin.file.as_ref().map(|file| hash(format!("\0{file}").as_bytes()));
    [Some(hash(origin.id.as_bytes())), origin.content, file]
}

/// Whether this run has a newer word on an earlier input: it read the same file or path again,
/// or the file is gone and the judgment has turned up elsewhere.
fn is_replaced(origin: &Origin, met: &HashSet<u64>) -> bool {
    let [id, content, file] =
        marks(origin).map(|mark| mark.is_some_and(|mark| met.contains(&mark)));
    let is_gone = || origin.file.as_ref().is_none_or(|file| !fs::exists(file).unwrap_or(true));
    file || id && origin.is_path || (id || content) && is_gone()
}

/// Whether the unfinished file is shorter than the finished one, and holds nothing that it lacks.
fn is_start_of(partial: &File, finished: &File) -> bool {
    let compare = || {
        let mut is_start = partial.metadata()?.len() < finished.metadata()?.len();
        let (mut partial, mut finished) = (BufReader::new(partial), BufReader::new(finished));
        while is_start && !partial.fill_buf()?.is_empty() {
            let mut other = vec![0; partial.buffer().len()];
            finished.read_exact(&mut other)?;
            is_start = other == partial.buffer();
            partial.consume(other.len());
        }
        io::Result::Ok(is_start)
    };
    compare().unwrap_or(false)
}

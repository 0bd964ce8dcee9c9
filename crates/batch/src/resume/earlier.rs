//! What earlier runs have written.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use super::ledger::{Entry, Ledger, Origin};
use super::line::{Line, hash};

/// The whole lines of a file.
#[derive(Default)]
pub(super) struct Lines {
    /// Where each ends, after its line end.
    ends: Vec<u64>,
    pub hashes: Vec<u64>,
    /// The first line with each hash.
    first: HashMap<u64, usize>,
}

impl Lines {
    /// Leaves out a last line that a kill has torn.
    fn scan(file: &File) -> io::Result<Self> {
        let (mut lines, mut bytes, mut reader) =
            (Self::default(), Vec::new(), BufReader::new(file));
        reader.rewind()?;
        while reader.read_until(b'\n', &mut bytes)? > 0 {
            let Some(line) = bytes.strip_suffix(b"\n") else {
                let is_torn = match Line::parse(&bytes) {
                    Ok(line) => line.is_document() || line.error.is_some() || lines.len() > 0,
                    Err(error) => error.is_eof(),
                };
                return if is_torn { Ok(lines) } else { Err(not_ours(lines.len())) };
            };
            let index = lines.push(hash(line), line.len());
            lines.first.entry(lines.hashes[index]).or_insert(index);
            bytes.clear();
        }
        Ok(lines)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn push(&mut self, hash: u64, length: usize) -> usize {
        self.ends.push(self.bytes() + length as u64 + 1);
        self.hashes.push(hash);
        self.len() - 1
    }

    /// The first earlier line with this hash.
    pub fn find(&self, hash: u64) -> Option<usize> {
        self.first.get(&hash).copied()
    }

    /// A line's bytes, without its line end.
    pub fn read(&self, mut file: &File, index: usize) -> io::Result<Vec<u8>> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let mut line = vec![0; (self.ends[index] - start - 1) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut line).map(|()| line)
    }

    /// Where all of an entry's lines stand together.
    fn place_of(&self, entry: &Entry) -> Option<Range<usize>> {
        let start = entry.lines.first().map_or(Some(0), |&first| self.find(first))?;
        self.hashes[start..].starts_with(&entry.lines).then(|| start..start + entry.lines.len())
    }
}

/// An input's result in the file.
#[derive(Clone)]
pub(crate) struct Stored {
    content: u64,
    pub(super) id_hash: u64,
    pub(super) id_length: usize,
    pub(super) lines: Range<usize>,
    /// The judgments in it.
    pub analysed: u32,
}

/// The results that may be used again, in order of their inputs' content.
#[derive(Default)]
pub(crate) struct Reusable(Vec<Stored>);

impl Reusable {
    /// The result for the same content: under the same id, if there is one.
    pub fn find(&self, origin: &Origin) -> Option<Stored> {
        let from = |key| self.0.get(self.0.partition_point(|own| (own.content, own.id_hash) < key));
        let content = origin.content?;
        let is_same = |stored: &&Stored| stored.content == content;
        let by_id = from((content, hash(origin.id.as_bytes()))).filter(is_same);
        by_id.or_else(|| from((content, 0)).filter(is_same)).cloned()
    }
}

#[derive(Default)]
pub(super) struct Earlier {
    pub lines: Lines,
    pub reusable: Reusable,
    /// The lines that the ledger does not know: edited, or older than it. Their inputs are
    /// analysed again.
    pub unrecorded: Vec<usize>,
}

impl Earlier {
    /// Refuses a file that is not a run's own, or that other settings made.
    pub fn read(file: &File, ledger: &Ledger, settings: u64, has_rows: bool) -> io::Result<Self> {
        let lines = Lines::scan(file)?;
        let (mut reusable, mut is_same) = (Vec::new(), vec![None; lines.len()]);
        for entry in ledger.earlier() {
            for index in entry.lines.iter().filter_map(|&hash| lines.find(hash)) {
                is_same[index] = is_same[index].max(Some(entry.settings == settings));
            }
            if let Some(content) = entry.origin.content.filter(|_| entry.settings == settings)
                && let Some(lines) = lines.place_of(&entry)
            {
                let (id_hash, id_length) =
                    (hash(entry.origin.id.as_bytes()), entry.origin.id.len());
                reusable.push(Stored {
                    content,
                    id_hash,
                    id_length,
                    lines,
                    analysed: entry.analysed,
                });
            }
        }
        if is_same.contains(&Some(false)) {
            return Err(io::Error::other(
                "it was made with other options, other models or another version of peshkar; use \
                 the same ones, or start afresh without resuming",
            ));
        }
        let is_known =
            |index: usize| lines.find(lines.hashes[index]).and_then(|first| is_same[first]);
        let unrecorded: Vec<_> =
            (0..lines.len()).filter(|&index| is_known(index).is_none()).collect();
        for &index in &unrecorded {
            let bytes = lines.read(file, index)?;
            let is_ours = |line: Line| line.error.is_some() || line.is_document() && !has_rows;
            if !Line::parse(&bytes).is_ok_and(is_ours) {
                return Err(not_ours(index));
            }
        }
        reusable.sort_unstable_by_key(|stored| (stored.content, stored.id_hash));
        Ok(Self { lines, reusable: Reusable(reusable), unrecorded })
    }
}

fn not_ours(index: usize) -> io::Error {
    io::Error::other(format!("line {} is not a result that this run would write", index + 1))
}

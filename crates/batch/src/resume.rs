//! What an earlier run has already written.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use peshkar_atomic::{partial_of, resolved};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::sameness::{self, Note};
use crate::{Error, Pipeline};

/// Where there is no note, this many judgments are analysed again, and then ever fewer.
const LINES_REPEATED: u64 = 32;

/// The whole lines of an earlier run.
#[derive(Default)]
pub(crate) struct Finished {
    /// Lines by the hash of their id: ids may repeat, and millions of them must fit in memory.
    lines: HashMap<u64, u32>,
    hasher: RandomState,
    /// Where the last whole line ends.
    pub length: u64,
    pub analysed: u64,
    pub failed: u64,
}

#[derive(Deserialize)]
struct Line {
    id: String,
    version: Option<u32>,
    sentences: Option<IgnoredAny>,
    error: Option<IgnoredAny>,
}

impl Line {
    fn is_ours(&self) -> bool {
        self.version.is_some() && self.sentences.is_some() || self.error.is_some()
    }
}

impl Finished {
    /// Reads the unfinished file of `output`, or else reopens `output` itself as unfinished.
    pub fn recover(output: &Path, note: &Note, pipeline: &Pipeline) -> Result<Self, Error> {
        let (target, partial) = (resolved(output), partial_of(output));
        let Some(earlier) = [&partial, &target].into_iter().find(|path| path.is_file()) else {
            return Ok(Self::default());
        };
        let noted = note.matches().filter(|_| *earlier == partial);
        let is_same = |number: u64, line: &[u8]| match noted {
            Some(is_same) => Ok(is_same),
            None if number > LINES_REPEATED && !number.is_power_of_two() => Ok(true),
            None => Ok(sameness::is_repeated(pipeline, &serde_json::from_slice(line)?)),
        };
        let recover = || {
            let finished = Self::read(BufReader::new(File::open(earlier)?), is_same)?;
            fs::rename(earlier, &partial).map(|()| finished)
        };
        recover().map_err(|cause| {
            Error::Usage(format!("cannot resume from {}: {cause}", earlier.display()))
        })
    }

    /// `is_same` hears of each document, with its number among them.
    fn read(
        mut file: impl BufRead,
        is_same: impl Fn(u64, &[u8]) -> io::Result<bool>,
    ) -> io::Result<Self> {
        let mut finished = Self::default();
        let mut bytes = Vec::new();
        while file.read_until(b'\n', &mut bytes)? > 0 {
            let line = serde_json::from_slice::<Line>(&bytes);
            let is_torn = |line: &serde_json::Result<Line>| match line {
                Ok(line) => line.is_ours(),
                Err(error) => error.is_eof(),
            };
            if !bytes.ends_with(b"\n") && is_torn(&line) {
                break;
            }
            let Some(line) = line.ok().filter(Line::is_ours) else {
                let number = finished.analysed + finished.failed + 1;
                return Err(io::Error::other(format!("line {number} is not peshkar's JSON Lines")));
            };
            if line.error.is_none() && !is_same(finished.analysed + 1, &bytes)? {
                return Err(io::Error::other(
                    "it was made with other options, other models or another version of peshkar; \
                     use the same ones, or start afresh without resuming",
                ));
            }
            *finished.lines.entry(finished.hasher.hash_one(&*line.id)).or_default() += 1;
            finished.length += bytes.len() as u64;
            finished.analysed += u64::from(line.error.is_none());
            finished.failed += u64::from(line.error.is_some());
            bytes.clear();
        }
        Ok(finished)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether a line stands for this input. Each line stands for one input only.
    pub fn claim(&mut self, id: &str) -> bool {
        let hash = self.hasher.hash_one(id);
        let count = self.lines.remove(&hash);
        if let Some(count @ 2..) = count {
            self.lines.insert(hash, count - 1);
        }
        count.is_some()
    }
}

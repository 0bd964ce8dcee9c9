//! What an earlier run has already written.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use peshkar_atomic::{partial_of, resolved};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Error;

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
    pub fn recover(output: &Path) -> Result<Self, Error> {
        let target = resolved(output);
        let partial = partial_of(&target);
        let Some(earlier) = [&partial, &target].into_iter().find(|path| path.is_file()) else {
            return Ok(Self::default());
        };
        let recover = || {
            let finished = Self::read(BufReader::new(File::open(earlier)?))?;
            fs::rename(earlier, &partial).map(|()| finished)
        };
        recover().map_err(|cause| {
            Error::Usage(format!("cannot resume from {}: {cause}", earlier.display()))
        })
    }

    fn read(mut file: impl BufRead) -> io::Result<Self> {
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

//! Counts the bytes read from an input and the bytes unpacked from it.

use std::cell::Cell;
use std::io::{self, Read};

use crate::limits::{EXPANSION_BYTES, EXPANSION_RATIO};
use crate::problem::Problem;

#[derive(Default)]
pub(super) struct Meter {
    /// The size of the inputs before this one.
    finished: Cell<u64>,
    read: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Meter {
    pub fn position(&self) -> u64 {
        self.finished.get() + self.read.get()
    }

    pub fn reach(&self, offset: u64) {
        self.read.set(self.read.get().max(offset));
    }

    pub fn finish_input(&self) {
        self.finished.set(self.finished.get() + self.read.take());
        self.unpacked.set(0);
    }

    /// Goes back to the start of this input.
    pub fn restart_input(&self) {
        self.read.set(0);
        self.unpacked.set(0);
    }

    pub fn is_overdrawn(&self) -> bool {
        self.unpacked.get()
            > EXPANSION_BYTES.saturating_add(EXPANSION_RATIO.saturating_mul(self.read.get()))
    }

    pub fn reading(&self, reader: impl Read) -> impl Read {
        Counted { reader, count: &self.read, meter: self }
    }

    pub fn unpacking(&self, reader: impl Read) -> impl Read {
        Counted { reader, count: &self.unpacked, meter: self }
    }
}

struct Counted<'a, R> {
    reader: R,
    count: &'a Cell<u64>,
    meter: &'a Meter,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.meter.is_overdrawn() {
            let message = format!(
                "the archive unpacks to more than the limit of {EXPANSION_RATIO} times its size"
            );
            return Err(io::Error::other(Problem::new("too_large", message)));
        }
        let length = self.reader.read(buffer)?;
        self.count.set(self.count.get() + length as u64);
        Ok(length)
    }
}

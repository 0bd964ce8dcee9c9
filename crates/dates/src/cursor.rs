//! Steps through a few words of text without allocating.

/// A place in a text. Each step passes white space first, and moves only if it matches.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    /// A wider gap than this parts the columns of a table, unless it holds a line's end.
    const WIDEST_GAP: usize = 6;

    fn run(&mut self, belongs: impl Fn(&u8) -> bool) -> Option<&'a str> {
        let start = self.past_gap()?;
        let (run, rest) = start.split_at(start.bytes().take_while(belongs).count());
        (!run.is_empty()).then(|| {
            self.rest = rest;
            run
        })
    }

    fn past_gap(&self) -> Option<&'a str> {
        let start = self.rest.trim_start();
        let gap = &self.rest[..self.rest.len() - start.len()];
        (gap.len() <= Self::WIDEST_GAP || gap.contains('\n')).then_some(start)
    }

    /// Takes a step, and goes back if it fails.
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        step(&mut ahead).inspect(|_| *self = ahead)
    }

    /// A number of so many digits.
    pub fn number(&mut self, digits: std::ops::RangeInclusive<usize>) -> Option<u16> {
        self.attempt(|ahead| {
            ahead.run(u8::is_ascii_digit).filter(|run| digits.contains(&run.len()))?.parse().ok()
        })
    }

    /// The place in `words`, from 1, of the next word, in any case.
    pub fn word(&mut self, words: &[&str]) -> Option<u16> {
        self.attempt(|ahead| {
            let word = ahead.run(u8::is_ascii_alphabetic)?;
            (1..).zip(words).find(|(_, known)| known.eq_ignore_ascii_case(word)).map(|(at, _)| at)
        })
    }

    /// One of these marks.
    pub fn mark(&mut self, marks: &[char]) -> Option<char> {
        let mut chars = self.past_gap()?.chars();
        chars.next().filter(|mark| marks.contains(mark)).inspect(|_| self.rest = chars.as_str())
    }

    /// Passes a few of these words and marks, in any order.
    pub fn pass(&mut self, words: &[&str], marks: &[char]) {
        for _ in 0..4 {
            if self.mark(marks).is_none() && self.word(words).is_none() {
                break;
            }
        }
    }
}

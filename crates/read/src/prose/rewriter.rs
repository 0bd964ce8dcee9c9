//! Edits a text from start to end, and keeps offsets into it true.

use std::ops::Range;

/// A text, and places in it that must survive its mending.
#[derive(Default)]
pub(super) struct Tracked {
    pub text: String,
    /// In ascending order.
    pub offsets: Vec<usize>,
}

pub(super) struct Rewriter<'a> {
    source: &'a str,
    copied: usize,
    out: String,
    /// The offsets that still point into `source`.
    unmoved: &'a mut [usize],
}

impl Tracked {
    /// `edit` is given the text as it was, and makes its replacements in order.
    pub fn rewrite(&mut self, edit: impl FnOnce(&str, &mut Rewriter)) {
        let source = self.text.as_str();
        let mut rewriter =
            Rewriter { source, copied: 0, out: String::new(), unmoved: &mut self.offsets };
        edit(source, &mut rewriter);
        if rewriter.copied > 0 {
            rewriter.copy_to(source.len());
            self.text = rewriter.out;
        }
    }
}

impl Rewriter<'_> {
    /// Keeps the text up to `end`, and gives all that has been written.
    pub fn copy_to(&mut self, end: usize) -> &str {
        let (start, written) = (self.copied, self.out.len());
        self.out.reserve(self.source.len() - start);
        self.move_offsets(end, |offset| written + offset - start);
        self.out.push_str(&self.source[start..end]);
        self.copied = end;
        &self.out
    }

    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        self.copy_to(range.start);
        self.out.push_str(with);
        let written = self.out.len();
        self.move_offsets(range.end, |_| written);
        self.copied = range.end;
    }

    fn move_offsets(&mut self, end: usize, moved: impl Fn(usize) -> usize) {
        let count = self.unmoved.iter().take_while(|&&offset| offset <= end).count();
        let passed = self.unmoved.split_off_mut(..count).unwrap_or_default();
        passed.iter_mut().for_each(|offset| *offset = moved(*offset));
    }
}

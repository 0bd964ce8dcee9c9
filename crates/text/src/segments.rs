//! A text's tokens, words, sentences and paragraph numbers.

use std::ops::Range;

use crate::{Gap, Key, Token, Word};

/// The divisions of one text. It holds offsets only, so the text may move.
#[derive(Debug, Clone, Default)]
pub struct Segments {
    /// Every token, in order.
    pub tokens: Vec<Token>,
    /// The distinct words, which [`Token::word`] indexes.
    pub words: Vec<Word>,
    /// How many tokens the cause title has; 0 when there is none.
    pub title: usize,
    /// The first token of the footnotes, or the number of tokens.
    pub notes: usize,
    /// Ranges of `tokens` that cover them all, in order.
    pub sentences: Vec<Range<usize>>,
    /// The byte range of each paragraph's own number, such as `12` or `12.3`, in order.
    /// A paragraph runs up to the next; numbers inside quotations and lists are left out.
    pub paragraphs: Vec<Range<usize>>,
    /// Every number that opens a sentence of the body, the judgment's own or not.
    pub numbers: Vec<Number>,
    /// The first token of each line of the body.
    pub lines: Vec<usize>,
    /// The body's quotation marks, in order.
    pub quote_marks: Vec<QuoteMark>,
    /// The runs of tokens that are pages' heads, feet and numbers, in order. A run between
    /// sentences is a sentence of its own.
    pub furniture: Vec<Range<usize>>,
}

/// A number that may be a paragraph's.
#[derive(Debug, Clone)]
pub struct Number {
    /// The token at which its marker starts, which may be a bracket.
    pub token: usize,
    /// Its bytes, with those of its sub-numbers.
    pub span: Range<usize>,
    /// Its value, without sub-numbers.
    pub value: usize,
    pub(crate) is_sub_paragraph: bool,
    /// The mark after it.
    pub(crate) style: u8,
    pub(crate) gain: f32,
}

/// A double quotation mark, or a single one around whole sentences.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct QuoteMark {
    /// Its token.
    pub token: usize,
    /// Whether it opens a quotation, rather than closes one.
    pub opens: bool,
    /// The token of the other mark of its pair.
    pub partner: Option<usize>,
}

impl Segments {
    /// The outermost runs of tokens that a pair of quotation marks holds, with the marks.
    pub fn between_marks(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for mark in self.quote_marks.iter().filter(|mark| mark.opens) {
            if runs.last().is_none_or(|last| last.end <= mark.token) {
                runs.extend(mark.partner.map(|close| mark.token..close + 1));
            }
        }
        runs
    }

    /// Whether any of some tokens are a page's head, foot or number.
    pub fn has_furniture(&self, tokens: &Range<usize>) -> bool {
        let next = self.furniture.partition_point(|run| run.end <= tokens.start);
        self.furniture.get(next).is_some_and(|run| run.start < tokens.end)
    }

    /// The distinct word of a token.
    #[inline]
    pub fn word(&self, token: usize) -> &Word {
        &self.words[self.tokens[token].word as usize]
    }

    /// The byte range of some tokens, of which there is at least one.
    #[inline]
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start()..self.tokens[tokens.end - 1].end()
    }

    /// The tokens that overlap a byte range.
    pub fn tokens_in(&self, span: &Range<usize>) -> Range<usize> {
        let start = self.tokens.partition_point(|token| token.end() <= span.start);
        // No token is shorter than a byte, so the search for the end stays near.
        let near = &self.tokens[start..self.tokens.len().min(start + span.len() + 1)];
        start..start + near.partition_point(|token| token.start() < span.end)
    }

    /// The byte offset at which the cause title ends; 0 when there is none.
    #[inline]
    pub fn title_end(&self) -> usize {
        self.title.checked_sub(1).map_or(0, |last| self.tokens[last].end())
    }

    /// The white space before a token; [`Gap::Blank`] past the end.
    #[inline]
    pub fn gap(&self, token: usize) -> Gap {
        self.tokens.get(token).map_or(Gap::Blank, |token| token.gap)
    }

    /// The word of a token, or `None` past the end.
    #[inline]
    pub fn get(&self, token: usize) -> Option<&Word> {
        self.tokens.get(token).map(|token| &self.words[token.word as usize])
    }

    /// A token's ASCII form if it is a single mark; otherwise 0.
    #[inline]
    pub fn mark(&self, token: usize) -> u8 {
        self.get(token).map_or(0, |word| word.mark)
    }

    #[inline]
    pub(crate) fn is(&self, token: usize, keys: &[Key]) -> bool {
        self.get(token).is_some_and(|word| keys.contains(&word.key))
    }
}

//! A text's tokens, words, sentences and paragraph numbers.

use std::ops::Range;

use crate::{Gap, Key, Kind, Token, Word, paragraph, sentence, title, token};

/// The divisions of one text. It holds offsets only, so the text may move.
#[derive(Debug, Clone, Default)]
pub struct Segments {
    /// Every token, in order.
    pub tokens: Vec<Token>,
    /// The distinct words, which [`Token::word`] indexes.
    pub words: Vec<Word>,
    /// How many tokens the cause title has; 0 when there is none.
    pub title: usize,
    /// Ranges of `tokens` that cover them all, in order.
    pub sentences: Vec<Range<usize>>,
    /// The byte range of each paragraph's own number, such as `12` or `12.3`, in order.
    /// A paragraph runs up to the next; numbers inside quotations and lists are left out.
    pub paragraphs: Vec<Range<usize>>,
}

impl Segments {
    /// Divides a judgment, a cause title or a lone sentence.
    pub fn new(text: &str) -> Self {
        Self::with_notes(text, &[])
    }

    /// Divides a text whose body is followed by footnotes that start at these byte offsets.
    pub fn with_notes(text: &str, note_starts: &[usize]) -> Self {
        let (tokens, words) = token::tokenise(text);
        let mut segments = Self { tokens, words, ..Self::default() };
        let mut stops: Vec<_> = note_starts.iter().map(|&at| segments.first_from(at)).collect();
        stops.push(segments.tokens.len());
        stops.sort_unstable();

        segments.title = title::length(&segments, stops[0]);
        let mut sentences = sentence::title_lines(&segments, 0..segments.title);
        let first_of_body = sentences.len();
        sentences.extend(sentence::prose(&segments, segments.title..stops[0]));
        segments.paragraphs = paragraph::numbers(&segments, text, &sentences[first_of_body..]);
        for note in stops.windows(2) {
            sentences.extend(sentence::prose(&segments, note[0]..note[1]));
        }
        segments.sentences = sentences;
        segments
    }

    /// The distinct word of a token.
    pub fn word(&self, token: usize) -> &Word {
        &self.words[self.tokens[token].word as usize]
    }

    /// The byte range of some tokens, of which there is at least one.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end
    }

    /// The tokens that overlap a byte range.
    pub fn tokens_in(&self, span: &Range<usize>) -> Range<usize> {
        let start = self.tokens.partition_point(|token| token.end <= span.start);
        // No token is shorter than a byte, so the search for the end stays near.
        let near = &self.tokens[start..self.tokens.len().min(start + span.len() + 1)];
        start..start + near.partition_point(|token| token.start < span.end)
    }

    /// The byte offset at which the cause title ends; 0 when there is none.
    pub fn title_end(&self) -> usize {
        self.title.checked_sub(1).map_or(0, |last| self.tokens[last].end)
    }

    /// The white space before a token; [`Gap::Blank`] past the end.
    pub fn gap(&self, token: usize) -> Gap {
        self.tokens.get(token).map_or(Gap::Blank, |token| token.gap)
    }

    /// The word of a token, or `None` past the end.
    pub fn get(&self, token: usize) -> Option<&Word> {
        self.tokens.get(token).map(|token| &self.words[token.word as usize])
    }

    /// A token's ASCII form if it is a single mark; otherwise 0.
    pub fn mark(&self, token: usize) -> u8 {
        self.get(token).map_or(0, |word| word.mark)
    }

    /// Whether the double quotation mark at `token` closes a quotation, by its form or its spacing.
    pub fn closes_quotation(&self, text: &str, token: usize) -> bool {
        let touches = |token| self.gap(token) == Gap::None;
        match &text[self.tokens[token].span()] {
            "\"" => {
                touches(token)
                    && (!touches(token + 1) || self.word(token + 1).kind == Kind::Mark)
                    && !matches!(self.mark(token - 1), b'(' | b'[')
            }
            mark => mark == "”",
        }
    }

    pub(crate) fn is(&self, token: usize, keys: &[Key]) -> bool {
        self.get(token).is_some_and(|word| keys.contains(&word.key))
    }

    fn first_from(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start < offset)
    }
}

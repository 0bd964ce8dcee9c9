//! The tokens as the parsers see them. Positions are signed, and outside the text stands a blank
//! mark, so a parser may look either way without checking bounds.

use std::ops::Range;

use peshkar_document::{Document, Span};
use peshkar_text::{Gap, Key, Kind, Segments, Token, Word};

/// The position of a token.
pub type At = isize;
/// Some tokens in a row.
pub type Run = Range<At>;

/// The States, whose names qualify Acts and stand for no particular party.
pub const STATES: &[Key] = keys!(include_str!("../data/states.txt"));

/// A labelled document and its tokens.
pub struct Words<'a> {
    pub document: &'a Document,
    pub segments: &'a Segments,
    /// The first token after the cause title.
    pub title: At,
    /// The first token of the footnotes, or the end.
    pub notes: At,
    pub end: At,
    anchors: Vec<At>,
}

impl<'a> Words<'a> {
    pub fn new(document: &'a Document, segments: &'a Segments) -> Self {
        let end = segments.tokens.len() as At;
        let mut words = Self { document, segments, title: 0, notes: end, end, anchors: Vec::new() };
        words.title = words.at_offset(document.title_end);
        if let Some(note) = document.footnotes.first() {
            words.notes = words.at_offset(note.span.start);
        }
        let anchors = document.footnotes.iter().filter_map(|note| note.anchor);
        words.anchors = anchors.map(|offset| words.at_offset(offset)).collect();
        words.anchors.sort_unstable();
        words
    }

    /// Reads a few typed words, which have no cause title.
    pub fn of_text<T>(text: &str, read: impl FnOnce(&Words) -> T) -> T {
        let document = Document { text: text.into(), ..Document::default() };
        read(&Words::new(&document, &Segments::new(text)))
    }

    /// Whether the text is too short to be a whole judgment.
    pub fn is_extract(&self) -> bool {
        self.end <= 400
    }

    fn token(&self, at: At) -> Option<&'a Token> {
        self.segments.tokens.get(at as usize)
    }

    fn word(&self, at: At) -> Option<&'a Word> {
        self.token(at).map(|token| &self.segments.words[token.word as usize])
    }

    pub fn key(&self, at: At) -> Key {
        self.word(at).map_or(0, |word| word.key)
    }

    pub fn kind(&self, at: At) -> Kind {
        self.word(at).map_or(Kind::Mark, |word| word.kind)
    }

    /// The ASCII form of a single mark; otherwise 0.
    pub fn mark(&self, at: At) -> u8 {
        self.word(at).map_or(0, |word| word.mark)
    }

    pub fn raw(&self, at: At) -> &'a str {
        self.token(at).map_or("", |token| &self.document.text[token.span()])
    }

    /// The length in bytes.
    pub fn size(&self, at: At) -> usize {
        self.token(at).map_or(0, |token| token.end() - token.start())
    }

    pub fn gap(&self, at: At) -> Gap {
        self.token(at).map_or(Gap::Blank, |token| token.gap)
    }

    pub fn is(&self, at: At, keys: &[Key]) -> bool {
        keys.contains(&self.key(at))
    }

    /// Whether these words stand here in this order.
    pub fn reads(&self, at: At, phrase: &[Key]) -> bool {
        (at..).zip(phrase).all(|(at, &key)| self.key(at) == key)
    }

    pub fn any(&self, mut run: Run, keys: &[Key]) -> bool {
        run.any(|at| self.is(at, keys))
    }

    /// Whether the text has this word anywhere.
    pub fn has(&self, key: Key) -> bool {
        self.segments.words.iter().any(|word| word.key == key)
    }

    pub fn is_capital(&self, at: At) -> bool {
        matches!(self.kind(at), Kind::Capitalised | Kind::Upper)
    }

    pub fn is_upper(&self, at: At) -> bool {
        self.kind(at) == Kind::Upper
    }

    pub fn is_lower(&self, at: At) -> bool {
        self.kind(at) == Kind::Lower
    }

    pub fn is_letters(&self, at: At) -> bool {
        !matches!(self.kind(at), Kind::Number | Kind::Mark)
    }

    pub fn is_digits(&self, at: At) -> bool {
        self.kind(at) == Kind::Number
    }

    pub fn is_mark(&self, at: At) -> bool {
        self.kind(at) == Kind::Mark
    }

    pub fn is_initial(&self, at: At) -> bool {
        self.is_upper(at) && self.size(at) == 1
    }

    pub fn is_quote(&self, at: At) -> bool {
        self.is(at, keys!("\" ' ` '' ``")) || matches!(self.raw(at), "‟" | "‗" | "‖")
    }

    /// Whether a row of dots, dashes or the like stands here.
    pub fn is_leader(&self, at: At) -> bool {
        self.is(at, keys!(".. -- __ == **"))
    }

    pub fn is_opening(&self, at: At) -> bool {
        matches!(self.mark(at), b'(' | b'[' | b'{')
    }

    pub fn is_closing(&self, at: At) -> bool {
        matches!(self.mark(at), b')' | b']' | b'}')
    }

    /// Whether no space stands before the token.
    pub fn touches(&self, at: At) -> bool {
        self.gap(at) == Gap::None
    }

    /// Whether a footnote's marker was taken from just before the token.
    pub fn is_anchor(&self, at: At) -> bool {
        self.anchors.binary_search(&at).is_ok()
    }

    /// The first token at or after `at` before which a footnote's marker was taken.
    pub fn next_anchor(&self, at: At) -> Option<At> {
        self.anchors.get(self.anchors.partition_point(|&anchor| anchor < at)).copied()
    }

    pub fn opens_line(&self, at: At) -> bool {
        self.gap(at) >= Gap::Line
    }

    pub fn number(&self, at: At) -> Option<u32> {
        self.is_digits(at).then(|| self.raw(at).parse().ok()).flatten()
    }

    pub fn year(&self, at: At) -> Option<u16> {
        (self.size(at) == 4).then(|| year_in(self.raw(at))).flatten()
    }

    /// The position after the token if it is one of these words, or else the same.
    pub fn past(&self, at: At, keys: &[Key]) -> At {
        at + At::from(self.is(at, keys))
    }

    /// The position after a few of these words.
    pub fn past_all(&self, at: At, keys: &[Key]) -> At {
        (at..at + 12).find(|&at| !self.is(at, keys)).unwrap_or(at + 12)
    }

    /// The position after a few marks.
    pub fn past_marks(&self, at: At) -> At {
        (at..at + 24).find(|&at| !self.is_mark(at) || at >= self.end).unwrap_or(at + 24)
    }

    /// The nearest position before `at` that is no mark, within a few tokens.
    pub fn word_before(&self, at: At) -> At {
        (at - 8..at).rfind(|&at| !self.is_mark(at)).unwrap_or(-1)
    }

    /// The position after the bracket that opens here, if it closes within `limit` tokens.
    pub fn past_bracket(&self, at: At, limit: At) -> Option<At> {
        let mut depth = 0;
        let closes = |&at: &At| {
            depth += At::from(self.is_opening(at)) - At::from(self.is_closing(at));
            depth == 0
        };
        self.is_opening(at).then(|| (at..at + limit).find(closes)).flatten().map(|at| at + 1)
    }

    /// The opening bracket of the one that closes here, within `limit` tokens.
    pub fn opening_of(&self, at: At, limit: At) -> Option<At> {
        self.is_closing(at).then(|| (at - limit..at).rfind(|&at| self.is_opening(at))).flatten()
    }

    /// The line around a token, cut off at `limit` tokens either way.
    pub fn line(&self, at: At, limit: At) -> Run {
        let start = (at - limit..=at).rfind(|&at| self.opens_line(at)).unwrap_or(at - limit);
        start..(at + 1..at + limit).find(|&at| self.opens_line(at)).unwrap_or(at + limit)
    }

    /// The tokens around one, as far as a page's head or foot. Inside one of those, there are none.
    pub fn page(&self, at: At) -> Run {
        let furniture = &self.segments.furniture;
        let next = furniture.partition_point(|run| run.end as At <= at);
        let start = next.checked_sub(1).map_or(0, |last| furniture[last].end as At);
        let end = furniture.get(next).map_or(self.end, |run| run.start as At);
        if end <= at { at + 1..at } else { start..end }
    }

    /// The index, among the segments' sentences, of the one that holds a token.
    pub fn sentence_index(&self, at: At) -> usize {
        self.segments.sentences.partition_point(|sentence| sentence.end as At <= at)
    }

    pub fn sentence(&self, at: At) -> Run {
        let sentence = self.segments.sentences.get(self.sentence_index(at));
        sentence.map_or(self.end..self.end, |run| run.start as At..run.end as At)
    }

    /// The first token that starts at or after a byte offset.
    pub fn at_offset(&self, offset: usize) -> At {
        self.segments.tokens.partition_point(|token| token.start() < offset) as At
    }

    pub fn run(&self, span: &Span) -> Run {
        let tokens = self.segments.tokens_in(span);
        tokens.start as At..tokens.end as At
    }

    pub fn span(&self, run: &Run) -> Span {
        let (start, end) = (run.start.max(0), run.end.min(self.end));
        if start < end { self.segments.span(&(start as usize..end as usize)) } else { 0..0 }
    }

    /// The words as written, on one line.
    pub fn written(&self, run: &Run) -> String {
        let mut text = String::with_capacity(self.span(run).len());
        for at in run.start..run.end.min(self.end) {
            let hyphenated = self.mark(at - 1) == b'-'
                && self.touches(at - 1)
                && (self.opens_line(at) || self.is_lower(at) && !self.is(at, keys!("and or")));
            if at > run.start && !self.touches(at) && !hyphenated {
                text.push(' ');
            }
            text.push_str(if self.raw(at) == "\u{ad}" { "-" } else { self.raw(at) });
        }
        text
    }

    /// The entities of one label that start within a run.
    pub fn tagged(&self, run: &Run, label: &'a str) -> impl Iterator<Item = Run> + use<'_, 'a> {
        let entities = &self.document.entities[self.document.entities_in(&self.span(run))];
        let labelled = entities.iter().filter(move |entity| entity.label == label);
        labelled.map(|entity| self.run(&entity.span)).filter(|run| !run.is_empty())
    }

    /// The entity that holds a token, if it has this label.
    pub fn tagged_at(&self, at: At, label: &str) -> Option<Run> {
        let (entities, offset) = (&self.document.entities, self.token(at)?.start());
        let entity = entities.get(entities.partition_point(|entity| entity.span.end <= offset))?;
        (entity.span.start <= offset && entity.label == label).then(|| self.run(&entity.span))
    }
}

/// The year with which some digits start.
pub fn year_in(digits: &str) -> Option<u16> {
    digits.get(..4)?.parse().ok().filter(|year| (1770..2100).contains(year))
}

pub fn overlaps<T: PartialOrd>(a: &Range<T>, b: &Range<T>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The one value that all the items share.
pub fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}

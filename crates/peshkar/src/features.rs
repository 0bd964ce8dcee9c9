//! How extractors report features. Training, analysis and explanation share each extractor,
//! and differ only in the [`Sink`] that they give it.

use peshkar_document::Span;
use peshkar_learn::Input;

/// The template of a bare word. Pretrained vectors use it too, so both tasks can start from them.
pub(crate) const WORD: u64 = 1;

/// Joins two facts into one.
#[inline(always)]
pub(crate) const fn both(first: u64, second: u64) -> u64 {
    (first.rotate_left(26) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A feature's hash. Model files depend on its values, and on every template's number.
#[inline(always)]
pub(crate) const fn id(template: u64, fact: u64) -> u32 {
    let salted = fact ^ template.wrapping_mul(0xd6e8_feb8_6659_fd93);
    ((salted ^ (salted >> 32)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

/// A feature in plain words, with the text behind it.
#[derive(Debug, Clone, Default)]
pub(crate) struct About {
    pub(crate) words: String,
    pub(crate) spans: Vec<Span>,
}

impl About {
    pub(crate) fn new(words: impl Into<String>, spans: impl IntoIterator<Item = Span>) -> Self {
        Self { words: words.into(), spans: spans.into_iter().collect() }
    }
}

/// Takes the features of one position after another. `about` runs only when words are wanted.
pub(crate) trait Sink {
    fn named(&mut self, id: u32, value: f32, about: impl FnOnce() -> About);
    /// `token` is the token that the feature spells, if any.
    fn embedded(&mut self, id: u32, value: f32, token: Option<usize>);
    fn end_position(&mut self);
}

impl Sink for Input {
    #[inline(always)]
    fn named(&mut self, id: u32, value: f32, _: impl FnOnce() -> About) {
        self.named.push(id, value);
    }

    #[inline(always)]
    fn embedded(&mut self, id: u32, value: f32, _: Option<usize>) {
        self.embedded.push(id, value);
    }

    #[inline(always)]
    fn end_position(&mut self) {
        Input::end_position(self);
    }
}

/// A named feature of one position.
pub(crate) struct Described {
    pub(crate) position: usize,
    pub(crate) id: u32,
    pub(crate) value: f32,
    pub(crate) about: About,
}

/// Describes the named features that `wanted` picks by position and id.
pub(crate) struct Describer<F> {
    wanted: F,
    position: usize,
    pub(crate) found: Vec<Described>,
}

impl<F: FnMut(usize, u32) -> bool> Describer<F> {
    pub(crate) fn new(wanted: F) -> Self {
        Self { wanted, position: 0, found: Vec::new() }
    }
}

impl<F: FnMut(usize, u32) -> bool> Sink for Describer<F> {
    fn named(&mut self, id: u32, value: f32, about: impl FnOnce() -> About) {
        if (self.wanted)(self.position, id) {
            self.found.push(Described { position: self.position, id, value, about: about() });
        }
    }

    fn embedded(&mut self, _: u32, _: f32, _: Option<usize>) {}

    fn end_position(&mut self) {
        self.position += 1;
    }
}

/// Gives the encoder its input with one token's spelling hidden, to see how much that token counts.
pub(crate) struct Occluder<'a> {
    pub(crate) input: &'a mut Input,
    pub(crate) hidden: Option<usize>,
}

impl Sink for Occluder<'_> {
    fn named(&mut self, _: u32, _: f32, _: impl FnOnce() -> About) {}

    fn embedded(&mut self, id: u32, value: f32, token: Option<usize>) {
        if token.is_none() || token != self.hidden {
            self.input.embedded.push(id, value);
        }
    }

    fn end_position(&mut self) {
        self.input.end_position();
    }
}

//! The one pass that finds the few tokens at which furniture, quotations and paragraphs may start.

use crate::word::Form;
use crate::{Gap, Kind, Segments};

/// Tokens, in order.
#[derive(Default)]
pub(crate) struct Landmarks {
    pub(crate) lines: Vec<usize>,
    pub(crate) quotes: Vec<usize>,
    pub(crate) small_numbers: Vec<usize>,
}

impl Landmarks {
    pub(crate) fn find(segments: &Segments, tokens: std::ops::Range<usize>) -> Self {
        let is_landmark: Vec<bool> = (segments.words.iter())
            .map(|word| {
                word.quote != Form::None || word.kind == Kind::Number && word.span.len() <= 3
            })
            .collect();
        let mut found = Self::default();
        for (at, token) in tokens.clone().zip(&segments.tokens[tokens]) {
            if token.gap >= Gap::Line {
                found.lines.push(at);
            }
            if is_landmark[token.word as usize] {
                match segments.word(at).kind {
                    Kind::Number => found.small_numbers.push(at),
                    _ => found.quotes.push(at),
                }
            }
        }
        found
    }
}

//! Cuts sentences where a quotation may start or end within them.

use peshkar_document::Block;
use peshkar_text::{Gap, Kind, Segments};

use crate::Run;
use crate::cues::{self, Cues};

/// Tokens that are all quoted or all the judge's own, but for a phrase in marks.
#[derive(Debug, Clone)]
pub struct Piece {
    /// Its tokens.
    pub tokens: Run,
    pub(crate) cues: Cues,
    pub(crate) opens_sentence: bool,
}

impl Piece {
    /// Whether it ends in a colon or a dash.
    pub fn leads_in(&self, segments: &Segments) -> bool {
        let mut last = self.tokens.clone().rev().take(2);
        last.any(|at| segments.mark(at) == b':')
            || matches!(segments.mark(self.tokens.end - 1), b'-')
            || segments.word(self.tokens.end - 1).key == peshkar_text::key("--")
    }

    /// Whether it has a word such as "reproduced".
    pub(crate) fn copies(&self) -> bool {
        self.cues & cues::COPYING != 0
    }

    /// Whether it has a word such as "facts" or "conditions", and none such as "reproduced".
    pub fn may_open_list(&self) -> bool {
        self.cues & cues::LISTING != 0 && !self.copies()
    }

    /// Whether it has a word such as "observed" or "reads", or "terms" but not of an order.
    pub fn has_quoting_word(&self) -> bool {
        self.cues & cues::QUOTING != 0
            || self.cues & (cues::LEADING | cues::LISTING) == cues::LEADING
    }
}

/// The pieces of the body, without the furniture that stands between sentences.
pub(crate) fn cut(segments: &Segments, body: &Run, layout: &[Block]) -> Vec<Piece> {
    let of_word = cues::of_words(segments);
    let mut cuts = inner_cuts(segments, layout).into_iter().peekable();
    let mut pieces = Vec::with_capacity(segments.sentences.len() * 9 / 8);
    for sentence in segments.sentences.iter().filter(|sentence| body.contains(&sentence.start)) {
        let mut start = sentence.start;
        while start < sentence.end {
            while cuts.next_if(|&cut| cut <= start).is_some() {}
            let end = cuts.peek().map_or(sentence.end, |&cut| cut.min(sentence.end));
            if !crate::holds(&segments.furniture, start)
                || !crate::holds(&segments.furniture, end - 1)
            {
                let words = segments.tokens[start..end].iter();
                let cues = words.fold(0, |cues, token| cues | of_word[token.word as usize]);
                pieces.push(Piece {
                    tokens: start..end,
                    cues,
                    opens_sentence: start == sentence.start,
                });
            }
            start = end;
        }
    }
    pieces
}

/// The tokens before which to cut, in order.
fn inner_cuts(segments: &Segments, layout: &[Block]) -> Vec<usize> {
    let mut cuts = Vec::new();
    let sentence_of = |token| segments.sentences.partition_point(|sentence| sentence.end <= token);
    for mark in &segments.quote_marks {
        let (token, sentence) = (mark.token, &segments.sentences[sentence_of(mark.token)]);
        let opening = if mark.opens { Some(token) } else { mark.partner };
        let is_inline = mark.partner.is_some_and(|other| sentence.contains(&other))
            && opening.is_some_and(|at| at > sentence.start && !follows_colon(segments, at));
        if !is_inline {
            let stop = !mark.opens && matches!(segments.mark(token + 1), b'.' | b',' | b';');
            cuts.push(token + usize::from(!mark.opens) + usize::from(stop));
        }
    }
    cuts.extend(segments.lines.iter().filter(|&&at| {
        let resumes = segments.gap(at) == Gap::Blank
            && segments.word(at).kind == Kind::Capitalised
            && matches!(segments.mark(at.wrapping_sub(1)), b'.' | b')' | b']');
        follows_colon(segments, at) || resumes && layout.is_empty()
    }));
    cuts.extend(layout.iter().map(|block| segments.tokens_in(&block.span).start));
    cuts.sort_unstable();
    cuts
}

fn follows_colon(segments: &Segments, token: usize) -> bool {
    let before = |back| segments.mark(token.wrapping_sub(back));
    before(1) == b':' || before(1) == b'-' && before(2) == b':'
}

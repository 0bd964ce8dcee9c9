//! What the explanations of entities and of roles share.

use std::collections::BTreeMap;
use std::ops::Range;

#[cfg(feature = "train")]
pub(crate) use peshkar_document::PROFILE_LENGTH;
use peshkar_document::{Contribution, Explanation, Label, LabelProfile, Span};
use peshkar_learn::{Input, Tagger};

use crate::features::{About, Occluder};
use crate::reasons::{Evidence, whole_word};
use crate::text::Text;

const MOVING_WORDS: usize = 3;

/// The descriptions of a model's strongest features, by hash.
pub(crate) type Names = BTreeMap<u32, String>;

/// The parts of a margin, and what they say of each word.
#[derive(Default)]
pub(crate) struct Ledger {
    parts: Vec<Contribution>,
    pub(crate) evidence: Evidence,
}

impl Ledger {
    pub(crate) fn add(&mut self, about: About, weight: f32) {
        self.parts.push(Contribution { feature: about.words, weight, spans: about.spans });
    }

    /// Adds a feature whose spans are single words, which share its weight.
    pub(crate) fn add_words(&mut self, about: About, weight: f32) {
        let share = weight / about.spans.len() as f32;
        about.spans.iter().for_each(|span| self.evidence.word(span.clone(), share));
        self.add(about, weight);
    }

    /// Adds the encoder's `share`, and describes it by the words among `tokens` whose hiding
    /// changes `lead` the most.
    pub(crate) fn add_encoder(
        &mut self,
        share: f32,
        (tagger, text, tokens): (&Tagger, &Text, Range<usize>),
        mut extract: impl FnMut(&mut Occluder),
        lead: impl Fn(&[f32]) -> f32,
    ) {
        let words: Vec<_> = tokens.filter(|&at| text.segments.word(at).is_alphabetic()).collect();
        let mut input = Input::default();
        for hidden in [None].into_iter().chain(words.iter().copied().map(Some)) {
            extract(&mut Occluder { input: &mut input, hidden });
            input.end_sequence();
        }
        let (scores, width) = (tagger.scores(&input), tagger.chain.width());
        let leads: Vec<_> =
            input.sequences.iter().map(|rows| lead(&scores[rows.start * width..])).collect();
        let mut effects: Vec<_> =
            leads[1..].iter().map(|lead| leads[0] - lead).zip(words).collect();
        effects.iter().for_each(|&(effect, at)| self.evidence.word(text.span(at), effect));
        effects.retain(|effect| effect.0 != 0.0);
        effects.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        let mut about = About::new("the neural encoder's reading", []);
        for word in effects.iter().map(|effect| whole_word(text.source, &text.span(effect.1))) {
            if about.spans.len() < MOVING_WORDS && !about.spans.contains(&word) {
                let joint = if about.spans.is_empty() { ", moved most by" } else { "," };
                about.words += &format!("{joint} '{}'", &text.source[word.clone()]);
                about.spans.push(word);
            }
        }
        self.add(about, share);
    }

    pub(crate) fn close(
        self,
        text: &str,
        span: &Span,
        labels: [Label; 2],
        margin: f32,
    ) -> Explanation {
        let reasons = self.evidence.reasons(text, span);
        Explanation { reasons, ..Explanation::new(span.clone(), labels, margin, self.parts) }
    }
}

/// The scores that the encoder gives by itself, with no named feature.
pub(crate) fn encoder_scores(tagger: &Tagger, extract: impl FnOnce(&mut Occluder)) -> Vec<f32> {
    let mut input = Input::default();
    extract(&mut Occluder { input: &mut input, hidden: None });
    input.end_sequence();
    tagger.scores(&input)
}

pub(crate) fn profile(
    label: Label,
    names: &Names,
    weight: impl Fn(u32) -> Option<f32>,
    transitions: Vec<Contribution>,
) -> LabelProfile {
    let named = names.iter().filter_map(|(&id, name)| Some(Contribution::new(name, weight(id)?)));
    LabelProfile::new(label, named.collect(), transitions)
}

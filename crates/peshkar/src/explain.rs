//! What the explanations of entities and of roles share.

use std::collections::BTreeMap;
use std::ops::Range;

use peshkar_document::{Contribution, Explanation, Label, LabelProfile, Span};
use peshkar_learn::{Input, Tagger};

use crate::features::{About, Occluder};
use crate::text::Text;

/// How many features for, and how many against, a label's profile lists.
pub(crate) const PROFILE_LENGTH: usize = 25;
const MOVING_WORDS: usize = 3;

/// The descriptions of a model's strongest features, by hash.
pub(crate) type Names = BTreeMap<u32, String>;

/// The parts of a margin. Features described alike are one part.
#[derive(Default)]
pub(crate) struct Ledger(BTreeMap<String, (f32, Vec<Span>)>);

impl Ledger {
    pub(crate) fn add(&mut self, about: About, weight: f32) {
        if weight != 0.0 {
            let (total, spans) = self.0.entry(about.words).or_default();
            *total += weight;
            spans.extend(about.spans);
        }
    }

    pub(crate) fn total(&self) -> f32 {
        self.0.values().map(|part| part.0).sum()
    }

    /// Makes up whatever the model held against a label that a rule gave.
    pub(crate) fn overrule(&mut self, span: &Span) {
        let words = "a rule that reads the whole judgment overrode the model";
        self.add(About::new(words, [span.clone()]), -self.total().min(0.0));
    }

    pub(crate) fn close(self, span: Span, label: Label, runner_up: Label) -> Explanation {
        let margin = self.total();
        let contribution = |(feature, (weight, mut spans)): (String, (f32, Vec<Span>))| {
            spans.sort_by_key(|span| span.start);
            spans.dedup();
            Contribution { feature, weight, spans }
        };
        let mut contributions: Vec<_> = self.0.into_iter().map(contribution).collect();
        contributions.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        Explanation { span, label, runner_up, margin, contributions, reasons: Vec::new() }
    }
}

/// Describes the encoder's part by the words whose hiding changes `lead` the most.
pub(crate) fn encoder_share(
    (tagger, text): (&Tagger, &Text),
    tokens: Range<usize>,
    mut extract: impl FnMut(&mut Occluder),
    lead: impl Fn(&[f32]) -> f32,
) -> About {
    let words: Vec<_> = tokens.filter(|&token| text.segments.word(token).is_alphabetic()).collect();
    let mut input = Input::default();
    for hidden in [None].into_iter().chain(words.iter().copied().map(Some)) {
        extract(&mut Occluder { input: &mut input, hidden });
        input.end_sequence();
    }
    let (scores, width) = (tagger.scores(&input), tagger.chain.width());
    let leads: Vec<_> =
        input.sequences.iter().map(|rows| lead(&scores[rows.start * width..])).collect();
    let mut effects: Vec<_> =
        leads[1..].iter().map(|lead| (leads[0] - lead).abs()).zip(words).collect();
    effects.retain(|effect| effect.0 > 0.0);
    effects.sort_by(|a, b| b.0.total_cmp(&a.0));
    effects.truncate(MOVING_WORDS);
    let quoted: Vec<_> =
        effects.iter().map(|effect| format!("'{}'", text.spelling(effect.1))).collect();
    let words = match quoted.is_empty() {
        true => "the neural encoder's reading".to_owned(),
        false => format!("the neural encoder's reading, moved most by {}", quoted.join(", ")),
    };
    About::new(words, effects.iter().map(|effect| text.span(effect.1)))
}

pub(crate) fn profile(
    label: Label,
    names: &Names,
    weight: impl Fn(u32) -> Option<f32>,
    mut transitions: Vec<Contribution>,
) -> LabelProfile {
    let named = names.iter().filter_map(|(&id, name)| {
        Some(Contribution { feature: name.clone(), weight: weight(id)?, spans: Vec::new() })
    });
    let mut features: Vec<_> = named.collect();
    for list in [&mut features, &mut transitions] {
        list.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    }
    let best = features.iter().take(PROFILE_LENGTH).filter(|feature| feature.weight > 0.0);
    let worst = features.iter().rev().take(PROFILE_LENGTH).filter(|feature| feature.weight < 0.0);
    let (features_for, features_against) = (best.cloned().collect(), worst.cloned().collect());
    LabelProfile { label, features_for, features_against, transitions }
}

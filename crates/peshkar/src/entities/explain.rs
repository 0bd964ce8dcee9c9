//! Why some tokens got an entity type, rather than another type or none.

use std::ops::Range;

use peshkar_document::{Contribution, Entity, Explanation, Label, LabelProfile, labels};
use peshkar_learn::metrics::NOTHING;
use peshkar_learn::{Input, Lattice};

use super::{EntityModel, tags};
use crate::explain::{Ledger, Names, encoder_scores, profile};
use crate::features::{About, Describer};
use crate::reasons::Topic;
use crate::text::Text;

/// How many tokens on each side of an entity are tried for their effect on the encoder.
const NEIGHBOURHOOD: usize = 12;
/// How many tokens on each side the encoder reads while they are tried.
const CONTEXT: usize = 150;

impl EntityModel {
    fn name(&self, label: Option<usize>) -> Label {
        label.map_or(NOTHING.into(), |label| self.labels[label].clone())
    }

    /// `read` is the stretches of the text that this model was given.
    pub(super) fn weigh(
        &self,
        text: &Text,
        entity: &Entity,
        read: impl Iterator<Item = Range<usize>>,
    ) -> Option<Explanation> {
        let label = self.labels.iter().position(|label| *label == entity.label)?;
        let tokens = text.segments.tokens_in(&entity.span);
        // An entity that a rule added may lie in a stretch that the model passed over.
        let mut passages = read.chain(text.passages());
        let passage = passages.find(|passage| passage.contains(&tokens.start))?;
        let tokens = tokens.start..tokens.end.min(passage.end);
        let at = tokens.start - passage.start..tokens.end - passage.start;

        let (mut extractor, mut input) = (self.extractor(text), Input::default());
        extractor.extract(&passage, &mut input);
        input.end_sequence();
        let (chain, width) = (&self.tagger.chain, self.tagger.chain.width());
        let (scores, mut lattice) = (self.tagger.scores(&input), Lattice::default());
        lattice.build(chain, &scores, self.beam());
        let path = lattice.best_path(chain);
        let is_own = tags::entities(&path).any(|found| found == (at.clone(), label));

        // Around an entity that the model did not find itself, nothing else is assumed.
        let beside = |position: usize| match path.get(position) {
            Some(&tag) if is_own => tag,
            Some(_) => tags::OUTSIDE,
            None => chain.states(),
        };
        let spell = |label| tags::spell(label, at.len()).collect::<Vec<_>>();
        let moves = |tags: &[usize]| {
            let all = [&[beside(at.start.wrapping_sub(1))], tags, &[beside(at.end)]].concat();
            all.windows(2).map(|pair| chain.weight(pair[0], pair[1])).sum::<f32>()
        };
        let own = |rows: &[f32], tags: &[usize]| {
            tags.iter().zip(rows.chunks(width)).map(|(tag, row)| row[*tag]).sum::<f32>()
        };
        let total = |label| own(&scores[at.start * width..], &spell(label)) + moves(&spell(label));
        let others = (0..self.labels.len()).filter(|other| *other != label).map(Some);
        let runner_up = others.chain([None]).max_by(|a, b| total(*a).total_cmp(&total(*b)))?;
        let (given, other) = (spell(Some(label)), spell(runner_up));

        let mut ledger = Ledger::default();
        let mut describer = Describer::new(|position, _| at.contains(&position));
        extractor.extract(&passage, &mut describer);
        for feature in describer.found {
            if let Some(row) = self.tagger.named.row(feature.id) {
                let offset = feature.position - at.start;
                let weight = feature.value * (row[given[offset]] - row[other[offset]]);
                if feature.about.spans.is_empty() && feature.about.words.starts_with("it stands") {
                    let side = feature.about.words["it".len()..].replace("'versus'", "“versus”");
                    ledger.evidence.circumstance(
                        Topic::Place,
                        format!("It{side} in the cause title."),
                        weight,
                        None,
                    );
                }
                ledger.add_words(feature.about, weight);
            }
        }
        let lead = |rows: &[f32]| own(rows, &given) - own(rows, &other);
        if self.has_encoder() {
            let around = |reach| {
                tokens.start.saturating_sub(reach).max(passage.start)
                    ..passage.end.min(tokens.end + reach)
            };
            let (read, tried) = (around(CONTEXT), around(NEIGHBOURHOOD));
            let alone = encoder_scores(&self.tagger, |sink| extractor.extract(&passage, sink));
            ledger.add_encoder(
                lead(&alone[at.start * width..]),
                (&self.tagger, text, tried),
                |sink| extractor.extract(&read, sink),
                |rows| lead(&rows[(tokens.start - read.start) * width..]),
            );
        }
        let words =
            "the starting odds: most words are no entity, and each type has its usual length";
        ledger.add(About::new(words, []), moves(&given) - moves(&other));
        let labels = [entity.label.clone(), self.name(runner_up)];
        let margin = total(Some(label)) - total(runner_up);
        let mut why = ledger.close(text.source, &entity.span, labels, margin);
        if !is_own {
            why.decided_by_rule(
                "A rule that reads the whole judgment gave this label.",
                Vec::new(),
            );
        }
        Some(why)
    }

    /// How far a row of weights favours a label over no entity.
    pub(crate) fn leaning(row: &[f32], label: usize) -> f32 {
        row[tags::of_label(label)].iter().sum::<f32>() / 4.0 - row[tags::OUTSIDE]
    }

    pub(crate) fn weights_of(&self, label: usize, names: &Names) -> LabelProfile {
        let chain = &self.tagger.chain;
        let pair = |label| tags::spell(label, 2).collect::<Vec<_>>();
        let mut transitions = Vec::new();
        for other in (0..self.labels.len()).map(Some).chain([None]) {
            let name = self.name(other);
            let name = other.map_or("ordinary words", |_| labels::plain_name(&name));
            for (side, from, to) in [("after", other, Some(label)), ("before", Some(label), other)]
            {
                let weight = chain.weight(pair(from)[1], pair(to)[0]);
                transitions.push(Contribution::new(format!("{side} {name}"), weight));
            }
        }
        let weight = |id| Some(Self::leaning(&self.tagger.named.row(id)?, label));
        profile(self.labels[label].clone(), names, weight, transitions)
    }
}

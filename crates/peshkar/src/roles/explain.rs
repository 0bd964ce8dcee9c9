//! Why a sentence got its role, rather than the next most likely.

use peshkar_document::{Contribution, Explanation, Label, LabelProfile, Sentence, labels};
use peshkar_learn::Tagger;

use super::context::{OWN_GUESS, OWN_SCALE, OWN_SCORE, alone, label_key};
use super::features::{Sentences, Tables};
use super::{ASIDE, Reading, RoleModel, extract};
use crate::explain::{Ledger, Names, encoder_share, profile};
use crate::features::{About, Described, Describer, id};
use crate::labeller::Labeller;

/// How many sentences on each side the encoder reads while a sentence's words are tried.
const CONTEXT: usize = 8;
const TELLING_WORDS: usize = 3;
const MOST_WORDS_TRIED: usize = 120;

impl RoleModel {
    pub(crate) fn explain(
        &self,
        sentences: &Sentences,
        index: usize,
        of: &Sentence,
    ) -> Option<Explanation> {
        let role = self.labels.iter().position(|label| *label == of.role)?;
        let Reading { guesses, scores, lattice } = self.reading(sentences);
        let width = self.tagger.chain.width();
        let score = |&(role, chance): &(usize, f64)| chance.ln() + f64::from(self.boosts[role]);
        let others = lattice.marginals(index).filter(|other| other.0 != role);
        let other = others.max_by(|a, b| score(a).total_cmp(&score(b)))?.0;
        let lead = |row: &[f32]| row[role] - row[other];
        let weight = |id| self.tagger.named.row(id).map_or(0.0, |row| lead(&row));

        let mut ledger = Ledger::default();
        let mut describer = Describer::new(|_, _| true);
        extract((sentences, index..index + 1), guesses.as_ref(), false, &mut describer);
        for mut feature in describer.found.into_iter().filter(|f| !f.about.words.is_empty()) {
            let is_guess = |label: &Label| feature.id == id(OWN_GUESS, label_key(label));
            if let Some(guess) = self.labels.iter().position(is_guess) {
                self.add_telling_words(guess, (sentences, index), &mut feature.about);
            }
            ledger.add(feature.about, feature.value * weight(feature.id));
        }
        if let Some(guesser) = &self.guesser {
            let own = |label: &_| weight(id(OWN_SCORE, label_key(label))) * OWN_SCALE;
            let weights: Vec<f32> = self.labels.iter().map(|label| own(label.as_str())).collect();
            trace_own_scores(guesser, &weights, (sentences, index), &mut ledger);
        }
        if self.has_encoder() {
            let read =
                index.saturating_sub(CONTEXT)..sentences.tokens.len().min(index + CONTEXT + 1);
            let tokens = &sentences.tokens[index];
            let about = encoder_share(
                (&self.tagger, sentences.text),
                tokens.start..tokens.end.min(tokens.start + MOST_WORDS_TRIED),
                |sink| extract((sentences, read.clone()), guesses.as_ref(), true, sink),
                |rows| lead(&rows[(index - read.start) * width..]),
            );
            ledger.add(about, lead(&scores[index * width..]) - ledger.total());
        }
        let (given, rival) = (lattice.context(index, role)?, lattice.context(index, other)?);
        let sides = [
            (
                index.wrapping_sub(1),
                given.0 - rival.0,
                "the sentence before",
                "it is the first sentence",
            ),
            (index + 1, given.1 - rival.1, "the next sentence", "it is the last sentence"),
        ];
        for (neighbour, weight, which, without) in sides {
            let about = sentences.tokens.get(neighbour).map_or(About::new(without, []), |tokens| {
                let likeliest =
                    lattice.marginals(neighbour).max_by(|a, b| score(a).total_cmp(&score(b)));
                let name = labels::plain_name(&self.labels[likeliest.unwrap_or_default().0]);
                let span = (!tokens.is_empty()).then(|| sentences.text.segments.span(tokens));
                About::new(format!("{which} is most likely '{name}'"), span)
            });
            ledger.add(about, weight);
        }
        ledger.add(About::new("rarer roles get the benefit of the doubt", []), lead(&self.boosts));
        if of.role == ASIDE {
            ledger.overrule(&of.span);
        }
        Some(ledger.close(of.span.clone(), of.role.clone(), self.labels[other].clone()))
    }

    /// Names the words that most made the guesser think of a role.
    fn add_telling_words(&self, role: usize, at: (&Sentences, usize), about: &mut About) {
        let mut describer = Describer::new(|_, _| true);
        at.0.wording(at.1, Tables { named: true, embedded: false }, &mut describer);
        let weight = |feature: &Described| {
            let row = self.word_tagger().named.row(feature.id);
            row.map_or(0.0, |row| feature.value * self.leaning(&row, role))
        };
        let mut words = describer.found;
        words.retain(|feature| weight(feature) > 0.0);
        words.sort_by(|a, b| weight(b).total_cmp(&weight(a)).then(a.id.cmp(&b.id)));
        words.dedup_by_key(|feature| feature.id);
        words.truncate(TELLING_WORDS);
        let quoted =
            words.iter().filter_map(|word| word.about.words.get(word.about.words.find('\'')?..));
        if !words.is_empty() {
            about.words += &format!(", above all by {}", quoted.collect::<Vec<_>>().join(", "));
            about.spans = words.into_iter().flat_map(|word| word.about.spans).collect();
        }
    }

    /// The tagger whose named features are words.
    pub(crate) fn word_tagger(&self) -> &Tagger {
        self.guesser.as_ref().unwrap_or(&self.tagger)
    }

    /// How far a row of weights favours a role over the average role.
    pub(crate) fn leaning(&self, row: &[f32], role: usize) -> f32 {
        row[role] - row[..self.labels.len()].iter().sum::<f32>() / self.labels.len() as f32
    }

    pub(crate) fn profile(&self, role: usize, names: &Names) -> LabelProfile {
        let mut transitions = Vec::new();
        for (other, label) in self.labels.iter().enumerate() {
            for (side, from, to) in [("after", other, role), ("before", role, other)] {
                let feature = format!("{side} {}", labels::plain_name(label));
                let weight = self.tagger.chain.weight(from, to);
                transitions.push(Contribution { feature, weight, spans: Vec::new() });
            }
        }
        let weight = |id| Some(self.leaning(&self.word_tagger().named.row(id)?, role));
        profile(self.labels[role].clone(), names, weight, transitions)
    }
}

/// Shares out what the guesser's scores are worth, at `weights` each, among the words behind them.
fn trace_own_scores(
    guesser: &Tagger,
    weights: &[f32],
    at: (&Sentences, usize),
    ledger: &mut Ledger,
) {
    let count = weights.len();
    let worth = |row: &[f32]| {
        let mean = row[..count].iter().sum::<f32>() / count as f32;
        weights.iter().zip(row).map(|(weight, score)| weight * (score - mean)).sum::<f32>()
    };
    let mut describer = Describer::new(|_, _| true);
    alone(at.0, at.1, &mut describer);
    for feature in describer.found {
        if let Some(row) = guesser.named.row(feature.id) {
            ledger.add(feature.about, feature.value * worth(&row));
        }
    }
    let bias = |role| guesser.chain.weight(count, role) + guesser.chain.weight(role, count);
    ledger.add(
        About::new("how common each role is", []),
        worth(&Vec::from_iter((0..count).map(bias))),
    );
}

//! Why a sentence got its role, rather than the next most likely.

use peshkar_document::{Contribution, Explanation, Label, LabelProfile, Sentence, labels};
use peshkar_learn::Tagger;

use super::context::{OWN_GUESS, OWN_SCALE, OWN_SCORE, alone, label_key};
use super::features::{Sentences, Tables};
use super::{Reading, RoleModel, extract};
use crate::explain::{Ledger, Names, encoder_scores, profile};
use crate::features::{About, Described, Describer, id};
use crate::reasons::Topic;

/// How many sentences on each side the encoder reads while a sentence's words are tried.
const CONTEXT: usize = 8;
/// The windows of guesses that reach at most eight sentences away.
const NEAR_WINDOWS: u64 = 6;
const TELLING_WORDS: usize = 3;
const MOST_WORDS_TRIED: usize = 120;

impl RoleModel {
    pub(super) fn weigh(
        &self,
        sentences: &Sentences,
        index: usize,
        of: &Sentence,
    ) -> Option<Explanation> {
        let role = self.labels.iter().position(|label| *label == of.role)?;
        let Reading { guesses, lattice } = self.reading(sentences);
        let width = self.tagger.chain.width();
        let score = |&(role, chance): &(usize, f64)| chance.ln() + f64::from(self.boosts[role]);
        let others = lattice.marginals(index).filter(|other| other.0 != role);
        let rival = others.max_by(|a, b| score(a).total_cmp(&score(b)))?;
        let margin = score(&lattice.marginals(index).find(|own| own.0 == role)?) - score(&rival);
        let other = rival.0;
        let lead = |row: &[f32]| row[role] - row[other];
        let weight = |id| self.tagger.named.row(id).map_or(0.0, |row| lead(&row));

        let (mut ledger, name) = (Ledger::default(), labels::plain_name(&of.role));
        let mut describer = Describer::new(|_, _| true);
        extract((sentences, index..index + 1), guesses.as_ref(), false, &mut describer);
        for mut feature in describer.found.into_iter().filter(|f| !f.about.words.is_empty()) {
            let weight = feature.value * weight(feature.id);
            let is_guess = |label: &Label| feature.id == id(OWN_GUESS, label_key(label));
            let is_nearby = |window| feature.id == id(OWN_GUESS + window, label_key(&of.role));
            if let Some(guess) = self.labels.iter().position(is_guess) {
                self.add_telling_words(guess, (sentences, index), &mut feature.about);
                ledger.add(feature.about, weight);
            } else if (1..=NEAR_WINDOWS).any(is_nearby) {
                let words = format!("The sentences around it read as “{name}”.");
                ledger.evidence.circumstance(Topic::Neighbours, words, weight, None);
                ledger.add(feature.about, weight);
            } else if self.guesser.is_some() && !feature.about.spans.is_empty() {
                ledger.add(feature.about, weight);
            } else {
                add_own(&mut ledger, (sentences, index), feature.about, weight);
            }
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
            let all = (sentences, 0..sentences.tokens.len());
            let alone =
                encoder_scores(&self.tagger, |sink| extract(all, guesses.as_ref(), true, sink));
            let tried = tokens.start..tokens.end.min(tokens.start + MOST_WORDS_TRIED);
            ledger.add_encoder(
                lead(&alone[index * width..]),
                (&self.tagger, sentences.text, tried),
                |sink| extract((sentences, read.clone()), guesses.as_ref(), true, sink),
                |rows| lead(&rows[(index - read.start) * width..]),
            );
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
                let words = format!("T{} is most likely “{name}”.", &which[1..]);
                ledger.evidence.circumstance(Topic::Neighbours, words, weight, span.clone());
                About::new(format!("{which} is most likely '{name}'"), span)
            });
            ledger.add(about, weight);
        }
        ledger.add(About::new("rarer roles get the benefit of the doubt", []), lead(&self.boosts));
        let labels = [of.role.clone(), self.labels[other].clone()];
        Some(ledger.close(sentences.text.source, &of.span, labels, margin as f32))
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

    pub(crate) fn weights_of(&self, role: usize, names: &Names) -> LabelProfile {
        let mut transitions = Vec::new();
        for (other, label) in self.labels.iter().enumerate() {
            for (side, from, to) in [("after", other, role), ("before", role, other)] {
                let feature = format!("{side} {}", labels::plain_name(label));
                let weight = self.tagger.chain.weight(from, to);
                transitions.push(Contribution::new(feature, weight));
            }
        }
        let weight = |id| Some(self.leaning(&self.word_tagger().named.row(id)?, role));
        profile(self.labels[role].clone(), names, weight, transitions)
    }
}

/// Adds a feature of the sentence's own words, or of its place.
fn add_own(
    ledger: &mut Ledger,
    (sentences, index): (&Sentences, usize),
    about: About,
    weight: f32,
) {
    // Of the features without words, only those of its place start so.
    if about.spans.is_empty() && about.words.starts_with("it is ") {
        let (start, all) = (sentences.tokens[index].start, sentences.text.segments.tokens.len());
        let place = match start * 5 / all.max(1) {
            _ if start < sentences.text.segments.title => "in the cause title",
            0 => "near the start of the judgment",
            1..=3 => "in the middle of the judgment",
            _ => "near the end of the judgment",
        };
        ledger.evidence.circumstance(Topic::Place, format!("It stands {place}."), weight, None);
    }
    ledger.add_words(about, weight);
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
            add_own(ledger, at, feature.about, feature.value * worth(&row));
        }
    }
    let bias = |role| guesser.chain.weight(count, role) + guesser.chain.weight(role, count);
    ledger.add(
        About::new("how common each role is", []),
        worth(&Vec::from_iter((0..count).map(bias))),
    );
}

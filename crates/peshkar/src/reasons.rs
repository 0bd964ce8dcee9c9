//! Turns a model's weights into two or three reasons for a lawyer, in whole words.

use std::collections::BTreeMap;

use peshkar_document::{Reason, Span};

const MOST_REASONS: usize = 3;
const MOST_PHRASES: usize = 3;
const LONGEST_PHRASE: usize = 5;
/// A reason or a word worth less than this share of the strongest is left out.
const SLIGHT: f32 = 0.15;
/// A small word of up to this many letters, such as "of", tells a reader nothing by itself.
const FUNCTION_WORD: usize = 3;

/// How much each word, and each circumstance, favours the label.
#[derive(Default)]
pub(crate) struct Evidence {
    words: Vec<(Span, f32)>,
    circumstances: BTreeMap<String, (f32, Vec<Span>)>,
}

impl Evidence {
    pub(crate) fn word(&mut self, span: Span, weight: f32) {
        self.words.push((span, weight));
    }

    /// `sentence` says it for a lawyer. The weights of those said alike add up.
    pub(crate) fn circumstance(&mut self, sentence: String, weight: f32, span: Option<Span>) {
        let (total, spans) = self.circumstances.entry(sentence).or_default();
        *total += weight;
        spans.extend(span);
    }

    /// The strongest reasons for the label of `subject`.
    pub(crate) fn reasons(mut self, text: &str, subject: &Span) -> Vec<Reason> {
        // Before the subject, within it, and after it.
        let mut sides = [const { BTreeMap::new() }; 3];
        for (span, weight) in &self.words {
            let side =
                usize::from(span.end > subject.start) + usize::from(span.start >= subject.end);
            let bounds = [0..subject.start, subject.clone(), subject.end..text.len()][side].clone();
            let word = whole_word(text, span);
            let word = (word.start.max(bounds.start), word.end.min(bounds.end));
            if text[span.clone()].contains(char::is_alphanumeric) {
                *sides[side].entry(word).or_insert(0.0) += weight;
            }
        }
        for (side, words) in sides.into_iter().enumerate() {
            let words = words.into_iter().map(|((start, end), weight)| (start..end, weight));
            let (spans, weight) = phrases(text, words.collect());
            let quote = |span: &Span| {
                format!("“{}”", text[span.clone()].split_whitespace().collect::<Vec<_>>().join(" "))
            };
            let quoted: Vec<_> = spans.iter().map(quote).collect();
            let quoted = match quoted.split_last() {
                None => continue,
                Some((only, [])) => only.clone(),
                Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
            };
            let sentence = match side {
                0 => format!("It comes after {quoted}."),
                1 => format!("Its own words point this way: {quoted}."),
                _ => format!("It is followed by {quoted}."),
            };
            self.circumstances.insert(sentence, (weight, spans));
        }
        let mut all: Vec<_> = self.circumstances.into_iter().collect();
        all.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let least = all.first().map_or(0.0, |(_, (weight, _))| weight.max(0.0) * SLIGHT);
        let strong = all.into_iter().take(MOST_REASONS).filter(|(_, (weight, _))| *weight > least);
        strong.map(|(text, (_, spans))| Reason { text, spans, rule: false }).collect()
    }
}

/// The strongest runs of neighbouring words, in the text's order, and their weight in all.
fn phrases(text: &str, mut words: Vec<(Span, f32)>) -> (Vec<Span>, f32) {
    let least = words.iter().map(|word| word.1).fold(0.0, f32::max) * SLIGHT;
    words.retain(|word| word.1 > least);
    let adjacent = |a: &(Span, f32), b: &(Span, f32)| {
        text.get(a.0.end..b.0.start).is_none_or(|gap| gap.trim().is_empty())
    };
    let phrase = |run: &[(Span, f32)]| {
        let end = run.iter().map(|word| word.0.end).max().unwrap_or_default();
        (run[0].0.start..end, run.iter().map(|word| word.1).sum::<f32>())
    };
    let strongest_part = |run: &[(Span, f32)]| {
        run.windows(run.len().min(LONGEST_PHRASE)).map(phrase).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let mut phrases: Vec<_> = words.chunk_by(adjacent).filter_map(strongest_part).collect();
    let tells = |word: &str| word.len() > FUNCTION_WORD || !word.chars().all(char::is_lowercase);
    phrases.retain(|(span, _)| text[span.clone()].split_whitespace().any(tells));
    phrases.sort_by(|a, b| b.1.total_cmp(&a.1));
    phrases.truncate(MOST_PHRASES);
    phrases.sort_by_key(|phrase| phrase.0.start);
    let weight = phrases.iter().map(|phrase| phrase.1).sum();
    (phrases.into_iter().map(|phrase| phrase.0).collect(), weight)
}

/// A token widened to the word as a reader sees it: "W" to "P.W.3".
pub(crate) fn whole_word(text: &str, token: &Span) -> Span {
    let in_word = |c: char| c.is_alphanumeric() || ".-/'’".contains(c);
    let before = &text[text[..token.start].trim_end_matches(in_word).len()..token.start];
    let after = &text[token.end..text.len() - text[token.end..].trim_start_matches(in_word).len()];
    let is_mark = |c: char| !c.is_alphanumeric();
    token.start - before.trim_start_matches(is_mark).len()
        ..token.end + after.trim_end_matches(is_mark).len()
}

//! Turns a model's weights into two or three reasons for a lawyer, in whole words.

use std::collections::{BTreeMap, BTreeSet};

use peshkar_document::{Reason, Span};
use peshkar_text::{Key, key, keys};

const MOST_REASONS: usize = 3;
/// How many phrases are quoted from before the subject, within it, and after it.
const MOST_PHRASES: [usize; 3] = [1, 3, 1];
const LONGEST_PHRASE: usize = 5;
/// A word worth less than this share of the strongest is left out, and so is such a third reason.
const SLIGHT: f32 = 0.15;
/// Words that tell a reader nothing by themselves.
const FUNCTION_WORDS: &[Key] = keys!(
    "a also an and any are as at be been but by for from had has have he her his in is it its of on \
     or she such that the their there these they this to upon was were when which who with within"
);

/// What a reason is about. A label gets at most one reason of each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    WordsBefore,
    OwnWords,
    WordsAfter,
    Neighbours,
    Place,
}

/// How much each word, and each circumstance, favours the label.
#[derive(Default)]
pub(crate) struct Evidence {
    words: Vec<(Span, f32)>,
    circumstances: BTreeMap<(Topic, String), (f32, Vec<Span>)>,
}

impl Evidence {
    pub(crate) fn word(&mut self, span: Span, weight: f32) {
        self.words.push((span, weight));
    }

    /// `sentence` says it for a lawyer. The weights of those said alike add up.
    pub(crate) fn circumstance(
        &mut self,
        topic: Topic,
        sentence: String,
        weight: f32,
        span: Option<Span>,
    ) {
        let (total, spans) = self.circumstances.entry((topic, sentence)).or_default();
        *total += weight;
        spans.extend(span);
    }

    /// The strongest reasons for the label of `subject`.
    pub(crate) fn reasons(mut self, text: &str, subject: &Span) -> Vec<Reason> {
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
            let (spans, weight) = phrases(text, words.collect(), MOST_PHRASES[side]);
            let quote = |span: &Span| {
                format!("“{}”", text[span.clone()].split_whitespace().collect::<Vec<_>>().join(" "))
            };
            let quoted: Vec<_> = spans.iter().map(quote).collect();
            let quoted = match quoted.split_last() {
                None => continue,
                Some((only, [])) => only.clone(),
                Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
            };
            let said = match side {
                0 => (Topic::WordsBefore, format!("It comes after {quoted}.")),
                1 => (Topic::OwnWords, format!("Its own words point this way: {quoted}.")),
                _ => (Topic::WordsAfter, format!("It is followed by {quoted}.")),
            };
            self.circumstances.insert(said, (weight, spans));
        }
        let mut all: Vec<_> = self.circumstances.into_iter().collect();
        all.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let (mut topics, slight) = (BTreeSet::new(), all.first().map_or(0.0, |it| it.1.0 * SLIGHT));
        all.retain(|((topic, _), (weight, _))| {
            *weight > if topics.len() < 2 { 0.0 } else { slight } && topics.insert(*topic)
        });
        let reason = |((_, text), (_, spans))| Reason { text, spans, rule: false };
        all.into_iter().take(MOST_REASONS).map(reason).collect()
    }
}

/// The strongest runs of neighbouring words, in the text's order, and their weight in all.
fn phrases(text: &str, mut words: Vec<(Span, f32)>, most: usize) -> (Vec<Span>, f32) {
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
    let tells = |word: &str| !FUNCTION_WORDS.contains(&key(word));
    phrases.retain(|(span, _)| text[span.clone()].split_whitespace().any(tells));
    phrases.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut said = BTreeSet::new();
    phrases.retain(|(span, _)| said.insert(&text[span.clone()]));
    phrases.truncate(most);
    phrases.sort_by_key(|phrase| phrase.0.start);
    let weight = phrases.iter().map(|phrase| phrase.1).sum();
    (phrases.into_iter().map(|phrase| phrase.0).collect(), weight)
}

/// A token widened to the word as a reader sees it: "W" to "P.W.".
pub(crate) fn whole_word(text: &str, token: &Span) -> Span {
    let in_word = |c: char| c.is_alphanumeric() || ".-/'’".contains(c);
    let before = &text[text[..token.start].trim_end_matches(in_word).len()..token.start];
    let after = &text[token.end..text.len() - text[token.end..].trim_start_matches(in_word).len()];
    let is_mark = |c: char| !c.is_alphanumeric();
    let start = token.start - before.trim_start_matches(is_mark).len();
    let end = token.end + after.trim_end_matches(is_mark).len();
    let is_abbreviation =
        text[start..end].contains('.') && text[..end].ends_with(char::is_alphabetic);
    start..end + usize::from(is_abbreviation && text[end..].starts_with('.'))
}

//! Finds the phrases that recur.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{COUNTER, LONGEST, Phrase, Text, is_plain_word};
use crate::prose::cues::is_neutral_citation;

impl Text<'_> {
    /// The places of each word, and each pair of words, that recurs and is not plain prose. The commonest first.
    pub(super) fn seeds(&self) -> Vec<Vec<usize>> {
        let mut places: FxHashMap<(u64, u64), Vec<usize>> = FxHashMap::default();
        for (at, word) in
            self.words.iter().enumerate().filter(|(_, word)| !is_plain_word(word.text))
        {
            if word.key != COUNTER {
                places.entry((word.key, 1)).or_default().push(at);
            }
            if let Some(next) = self.words.get(at + 1).filter(|next| {
                !is_plain_word(next.text) || word.key == COUNTER && next.text == "of"
            }) {
                places.entry((word.key, next.key)).or_default().push(at);
            }
        }
        let mut seeds: Vec<_> = places.into_values().filter(|places| places.len() > 1).collect();
        seeds
            .sort_unstable_by_key(|places| (std::cmp::Reverse(places.len()), places[0], places[1]));
        seeds
    }

    /// Widens a seed to both sides for as long as most of its places agree.
    pub(super) fn grow(&self, seed: &[usize]) -> Phrase {
        let agreed = |offset: isize| {
            let key = |at: &usize| {
                at.checked_add_signed(offset).and_then(|at| self.words.get(at)).map(|word| word.key)
            };
            let candidates =
                [seed[0], seed[seed.len() / 2], seed[seed.len() - 1]].map(|at| key(&at));
            let is_agreed = |wanted: &u64| {
                let count = seed.iter().filter(|at| key(at) == Some(*wanted)).count();
                count >= 2 && count * 10 >= seed.len() * 6
            };
            candidates.into_iter().flatten().find(is_agreed)
        };
        let mut pattern: Vec<u64> =
            (1..LONGEST as isize).map_while(|offset| agreed(-offset)).collect();
        pattern.reverse();
        let before = pattern.len();
        pattern.extend((0..LONGEST as isize).map_while(agreed));
        let place = |&at: &usize| {
            let back = (1..=before.min(at))
                .take_while(|step| self.words[at - step].key == pattern[before - step])
                .count();
            let on = pattern[before..]
                .iter()
                .zip(&self.words[at..])
                .take_while(|(key, word)| word.key == **key)
                .count();
            (at - back..at + on, before - back)
        };
        let mut phrase = Phrase { places: seed.iter().map(place).collect(), pattern };
        self.trim_chance_words(&mut phrase);
        let length = phrase.pattern.len();
        let has_counter =
            |place: &Range<usize>| self.words[place.clone()].iter().any(|word| word.key == COUNTER);
        phrase.places.retain(|(place, _)| {
            place.len() + 2 >= length && place.len() * 3 > length * 2
                || place.len() * 2 > length && has_counter(place)
        });
        phrase
    }

    /// With few places, a "the" beside the phrase can agree by chance.
    fn trim_chance_words(&self, phrase: &mut Phrase) {
        for (place, skipped) in &mut phrase.places {
            let is_chance = |at: usize| {
                ["the", "of", "to", "and", "a", "The", "that"].contains(&self.words[at].text)
            };
            if place.len() > 1
                && is_chance(place.end - 1)
                && self.words[place.end - 2].key != COUNTER
            {
                place.end -= 1;
            }
            if place.len() > 1 && is_chance(place.start) && self.words[place.start].text != "The" {
                (place.start, *skipped) = (place.start + 1, *skipped + 1);
            }
        }
    }

    /// The opening of a head or foot without the rest, as on the last page.
    pub(super) fn remnants(&self, phrase: &Phrase) -> Vec<Range<usize>> {
        let remnant = |at: usize| {
            let length = phrase
                .pattern
                .iter()
                .zip(&self.words[at..])
                .take_while(|(key, word)| word.key == **key)
                .count();
            let words = &self.words[at..at + length];
            let is_sure = words.iter().any(|word| is_neutral_citation(word.text))
                || length >= 3
                    && words.iter().any(|word| word.key == COUNTER)
                    && self.stands_alone(&(at..at + length));
            (is_sure && length >= 2 && length < phrase.pattern.len()).then_some(at..at + length)
        };
        (0..self.words.len()).filter_map(remnant).collect()
    }
}

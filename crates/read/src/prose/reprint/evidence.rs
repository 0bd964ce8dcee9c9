//! Tells a running head from a name or citation that the judgment itself repeats.

use std::ops::Range;

use super::{COUNTER, LONGEST, PAGE_BYTES, Phrase, TITLE_BYTES, Text, Word, is_plain_word};
use crate::prose::cues::{
    ends_sentence, is_neutral_citation, starts_lower_case, starts_with_enumerator,
};

/// Words that bring a name or number into a sentence as its own.
const INTRODUCERS: &[&str] = &[
    "in", "of", "under", "with", "vide", "bearing", "being", "see", "as", "by", "and", "u/s",
    "no.", "at", "on",
];

impl Text<'_> {
    pub(super) fn is_furniture(&self, phrase: &Phrase) -> bool {
        let Some((longest, _)) = phrase.places.iter().max_by_key(|(place, _)| place.len()) else {
            return false;
        };
        let (words, count) = (&self.words[longest.clone()], phrase.places.len());
        if count < 2 || phrase.pattern.len() >= LONGEST {
            return false;
        }
        let share = |test: &dyn Fn(&Range<usize>) -> bool| {
            phrase.places.iter().filter(|(place, _)| test(place)).count()
        };
        let introduced = share(&|place| {
            place.start > 0
                && INTRODUCERS
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(self.words[place.start - 1].text))
        });
        let alone = share(&|place| self.stands_alone(place));
        let intruding = share(&|place| self.intrudes(place));
        let plain = words
            .iter()
            .filter(|word| {
                is_plain_word(word.text) && !["of", "vs", "and", "on"].contains(&word.text)
            })
            .count();
        let is_label = plain * 4 <= words.len() && !is_plain_word(words[0].text);
        let with_digits = words
            .iter()
            .filter(|word| word.key != COUNTER && word.text.contains(|c: char| c.is_ascii_digit()))
            .count();

        if words.iter().any(|word| is_neutral_citation(word.text))
            && is_label
            && alone > 0
            && longest.start > 0
            && self.words[phrase.places[0].0.start].span.start < TITLE_BYTES
        {
            return true;
        }
        if !self.is_regular(phrase.places.iter().map(|(place, _)| place.start))
            || introduced * 3 > count * 2
        {
            return false;
        }
        let has_total = words.windows(3).any(|three| {
            three[0].key == COUNTER && three[1].text == "of" && three[2].key == COUNTER
        });
        let is_identifier = with_digits > 0 && (count >= 3 || self.cites_own_number(longest));
        let is_numbered_head = self.counts_pages(phrase)
            && (is_identifier || has_total || count >= 5 && alone > 0 && intruding > 0);
        let is_plain_head =
            alone > 0 && introduced * 2 < count && (count >= 5 || with_digits > 0 && count >= 3);
        let is_case_reference =
            words.len() >= 6 && with_digits >= 2 && self.cites_own_number(longest);
        let is_notice = words.len() >= 12
            && count >= 3
            && !is_plain_word(words[0].text)
            && share(&|place| self.ends_abruptly(place)) > 0;
        is_numbered_head
            || intruding > 0 && (is_label && (is_plain_head || is_case_reference) || is_notice)
    }

    /// The judgment's own neutral citation and its label, wherever they return after the cause title.
    pub(super) fn repeated_citations(&self) -> Vec<Range<usize>> {
        const LABEL: [&str; 5] = ["NC:", "Neutral", "Citation", "No.", "No:"];
        let title = self.words.iter().take_while(|word| word.span.start < TITLE_BYTES);
        let Some(own) = title.clone().find(|word| is_neutral_citation(word.text)) else {
            return Vec::new();
        };
        let later = (title.count()..self.words.len()).filter(|&at| self.words[at].key == own.key);
        let with_label = |at: usize| {
            at - self.words[..at].iter().rev().take_while(|word| LABEL.contains(&word.text)).count()
                ..at + 1
        };
        later.map(with_label).flat_map(|place| self.bytes_to_cut(place)).collect()
    }

    /// Whether these words come about a page apart, through most of the text.
    pub(super) fn is_regular(&self, places: impl Iterator<Item = usize>) -> bool {
        let offsets: Vec<usize> = places.map(|at| self.words[at].span.start).collect();
        let mut gaps: Vec<usize> = offsets.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable();
        let Some(&page) = gaps.get(gaps.len() / 2) else { return false };
        let even =
            gaps.iter().filter(|&&gap| gap * 100 >= page * 45 && gap * 100 <= page * 170).count();
        let covers = offsets[0] <= 3 * page + 1500
            && self.text.len() - offsets[gaps.len()] <= 2 * page + 1500;
        PAGE_BYTES.contains(&page)
            && even * 10 >= gaps.len() * 7
            && (covers || gaps.len() >= 9 && even * 10 >= gaps.len() * 9)
    }

    /// A head may repeat the parties' names, which are the judgment's own where they first stand.
    pub(super) fn is_cause_title(&self, place: &Range<usize>) -> bool {
        let words = &self.words[place.clone()];
        place.start == 0
            || words[0].span.start < TITLE_BYTES
                && !words.iter().any(|word| word.key == COUNTER || is_neutral_citation(word.text))
                && !self.intrudes(place)
                && self.before(place).to_ascii_uppercase().contains("COURT")
    }

    /// Whether one of the phrase's numbers goes up by one from place to place.
    fn counts_pages(&self, phrase: &Phrase) -> bool {
        (0..phrase.pattern.len()).filter(|&slot| phrase.pattern[slot] == COUNTER).any(|slot| {
            let at_slot = phrase
                .places
                .iter()
                .filter_map(|(place, skipped)| place.clone().nth(slot.checked_sub(*skipped)?));
            let numbers: Vec<u32> = at_slot.map(|at| self.words[at].number).collect();
            let steps = numbers.windows(2).filter(|pair| pair[1] == pair[0] + 1).count();
            steps > 0 && steps * 10 >= (phrase.places.len() - 1) * 6
        })
    }

    pub(super) fn stands_alone(&self, place: &Range<usize>) -> bool {
        let is_filler = |c: char| c == ' ' || c == '-' || c == ':';
        let (before, after) = (
            self.before(place).trim_end_matches(is_filler),
            self.after(place).trim_start_matches(is_filler),
        );
        (before.is_empty() || before.ends_with('\n'))
            && (after.is_empty() || after.starts_with('\n') || starts_with_enumerator(after))
    }

    /// Whether a sentence is under way before the phrase and goes on after it.
    fn intrudes(&self, place: &Range<usize>) -> bool {
        place.start > 0
            && !ends_sentence(self.before(place).trim_end())
            && self.words.get(place.end).is_some_and(|next| starts_lower_case(next.text))
    }

    /// Whether the phrase holds a whole sentence's end, and yet the text runs on in lower case.
    fn ends_abruptly(&self, place: &Range<usize>) -> bool {
        let has_time =
            self.words[place.clone()].iter().any(|word| word.text.matches(':').count() == 2);
        self.intrudes(place)
            && (has_time
                || self.words[place.end - 1].text.ends_with('.')
                    && is_plain_word(self.words[place.end - 1].text.trim_end_matches('.')))
    }

    /// Whether the phrase has the first case number of the cause title.
    fn cites_own_number(&self, place: &Range<usize>) -> bool {
        let digits = |word: &'_ Word| {
            word.text
                .split(|c: char| !c.is_ascii_digit())
                .find(|part| !part.is_empty())
                .map(str::to_owned)
        };
        let is_year = |word: &Word| {
            digits(word).is_some_and(|number| {
                number.len() == 4 && (number.starts_with("19") || number.starts_with("20"))
            })
        };
        let mut title = self.words.windows(3).take(150);
        let own = title.find(|three| {
            three[0].text.contains('/') && digits(&three[0]).is_some()
                || digits(&three[0]).is_some()
                    && three[1].text.eq_ignore_ascii_case("of")
                    && is_year(&three[2])
        });
        own.and_then(|three| digits(&three[0])).is_some_and(|own| {
            self.words[place.clone()].iter().any(|word| digits(word).as_ref() == Some(&own))
        })
    }
}

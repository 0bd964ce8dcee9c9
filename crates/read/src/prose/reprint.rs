//! Furniture that an earlier conversion poured into the text.
//!
//! Indian Kanoon and its like reflow a court's PDF, so its running heads end up inside sentences.
//! Position is lost, but rhythm is not: a head is a phrase that comes back once a page, wherever
//! the sentence happens to be.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cuts::cut;
use super::{
    ends_sentence, is_mark, is_neutral_citation, starts_lower_case, starts_with_enumerator,
};

/// The bytes of text on a page.
const PAGE_BYTES: Range<usize> = 450..5500;

/// The bytes within which the cause title lies.
const TITLE_BYTES: usize = 1500;

/// The most words in a head or foot.
const LONGEST: usize = 70;

/// The key of every number that could be a page's.
const COUNTER: u64 = 0;

/// Words that bring a name or number into a sentence as its own.
const INTRODUCERS: &[&str] = &[
    "in", "of", "under", "with", "vide", "bearing", "being", "see", "as", "by", "and", "u/s",
    "no.", "at", "on",
];

struct Word<'a> {
    /// With any punctuation that stands alone beside it.
    span: Range<usize>,
    text: &'a str,
    key: u64,
    number: u32,
}

/// A run of words, and the places where it recurs.
struct Phrase {
    pattern: Vec<u64>,
    /// Each is a range of words, and where in the pattern it starts.
    places: Vec<(Range<usize>, usize)>,
}

struct Text<'a> {
    text: &'a str,
    words: Vec<Word<'a>>,
}

pub(super) fn remove_furniture(text: String) -> String {
    let words = words(&text);
    let analysed = Text { text: &text, words };
    let mut taken = vec![false; analysed.words.len()];
    let mut cuts = analysed.lone_page_numbers();
    for seed in analysed.seeds() {
        if seed.iter().any(|&at| taken[at])
            || !analysed.is_regular(seed.iter().copied())
                && !is_neutral_citation(analysed.words[seed[0]].text)
        {
            continue;
        }
        let phrase = analysed.grow(&seed);
        if analysed.is_furniture(&phrase) {
            let own = phrase
                .places
                .iter()
                .map(|(place, _)| place.clone())
                .filter(|place| !analysed.is_cause_title(place));
            for place in own.chain(analysed.remnants(&phrase)) {
                taken[place.clone()].fill(true);
                cuts.extend(analysed.bytes_to_cut(place));
            }
        }
    }
    if cuts.is_empty() { text } else { cut(&text, cuts) }
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value) | 1
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::with_capacity(text.len() / 5);
    for token in text.split_ascii_whitespace() {
        let start = token.as_ptr() as usize - text.as_ptr() as usize;
        let word = token.trim_matches(is_mark);
        if !word.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
            continue;
        }
        // "7", "-7-", "(7" or "7/12", but not a paragraph's "7."
        let bare = word.trim_matches(['-', ':', '(', ')', '[', ']', '/', '{', '}', '|', '~']);
        let (page, total) = bare.split_once('/').unwrap_or((bare, "0"));
        let number = (page.len() <= 3 && total.len() <= 3)
            .then(|| total.parse::<u32>().and(page.parse()).ok())
            .flatten();
        let key = number.map_or_else(|| hash(word), |_| COUNTER);
        words.push(Word {
            span: start..start + token.len(),
            text: word,
            key,
            number: number.unwrap_or(0),
        });
    }
    words
}

fn is_plain_word(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b',')
}

impl Text<'_> {
    /// The places of each word, and each pair of words, that recurs and is not plain prose. The commonest first.
    fn seeds(&self) -> Vec<Vec<usize>> {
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

    /// Whether these words come about a page apart, through most of the text.
    fn is_regular(&self, places: impl Iterator<Item = usize>) -> bool {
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

    /// Widens a seed to both sides for as long as most of its places agree.
    fn grow(&self, seed: &[usize]) -> Phrase {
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

    /// The opening of a head or foot without the rest, as on the last page.
    fn remnants(&self, phrase: &Phrase) -> Vec<Range<usize>> {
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

    /// A head may repeat the parties' names, which are the judgment's own where they first stand.
    fn is_cause_title(&self, place: &Range<usize>) -> bool {
        let words = &self.words[place.clone()];
        place.start == 0
            || words[0].span.start < TITLE_BYTES
                && !words.iter().any(|word| word.key == COUNTER || is_neutral_citation(word.text))
                && !self.intrudes(place)
                && self.before(place).to_ascii_uppercase().contains("COURT")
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

    fn is_furniture(&self, phrase: &Phrase) -> bool {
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
        self.counts_pages(phrase)
            && (with_digits > 0 && (count >= 3 || self.cites_own_number(longest))
                || has_total
                || count >= 5 && alone > 0 && intruding > 0)
            || is_label
                && intruding > 0
                && alone > 0
                && introduced * 2 < count
                && (count >= 5 || with_digits > 0 && count >= 3)
            || is_label
                && intruding > 0
                && words.len() >= 6
                && with_digits >= 2
                && self.cites_own_number(longest)
            || words.len() >= 12
                && count >= 3
                && intruding > 0
                && share(&|place| self.ends_abruptly(place)) > 0
                && !is_plain_word(words[0].text)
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

    fn before(&self, place: &Range<usize>) -> &str {
        &self.text[..self.words[place.start].span.start]
    }

    fn after(&self, place: &Range<usize>) -> &str {
        &self.text[self.words[place.end - 1].span.end..]
    }

    fn stands_alone(&self, place: &Range<usize>) -> bool {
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

    /// A phrase's bytes with the dashes round its page number. The neutral citation stays in the cause title.
    fn bytes_to_cut(&self, place: Range<usize>) -> Vec<Range<usize>> {
        let is_filler = |c: char| matches!(c, ' ' | '-' | ':' | '/' | '|' | '~');
        let mut start = self.before(&place).trim_end_matches(is_filler).len();
        start += self.text[start..]
            .find(' ')
            .filter(|_| !self.text[..start].ends_with('\n'))
            .unwrap_or(0)
            .min(self.before(&place).len() - start);
        let after = self.after(&place);
        let filler = &after[..after.len() - after.trim_start_matches(is_filler).len()];
        let end = self.text.len() - after.len()
            + if after[filler.len()..].starts_with('\n') {
                filler.len()
            } else {
                filler.rfind(' ').unwrap_or(0)
            };
        let is_first =
            |word: &&Word| self.text.find(word.text).is_some_and(|first| first >= word.span.start);
        match self.words[place]
            .iter()
            .filter(|word| word.span.start < TITLE_BYTES && is_neutral_citation(word.text))
            .find(is_first)
        {
            Some(citation) => {
                let label = citation.text.find('=').map_or(0, |at| at + 1);
                vec![start..citation.span.start + label, citation.span.end..end]
            }
            None => vec![start..end],
        }
    }

    /// Page numbers with no head: "-7-" anywhere, or a run of bare numbers a page apart.
    fn lone_page_numbers(&self) -> Vec<Range<usize>> {
        let is_dashed = |word: &Word| {
            let near = &self.text[self.text.floor_char_boundary(word.span.start.saturating_sub(3))
                ..self.text.floor_char_boundary(word.span.end + 3)];
            near.contains(['-', ':', '/'])
                && ["-{}-", " - {} - ", "-: {} :-", ":{}:", ":: {} ::", "// {} //"].iter().any(
                    |form| near.contains(form.replace("{}", &word.number.to_string()).trim_start()),
                )
                && near.contains(word.text)
        };
        // The longest run that ends in each number.
        let mut runs: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        for (at, word) in
            self.words.iter().enumerate().filter(|(at, word)| word.key == COUNTER && *at > 0)
        {
            let is_bare = word.text.bytes().all(|byte| byte.is_ascii_digit());
            let is_unasked = word.number >= 100
                && is_bare
                && is_plain_word(self.words[at - 1].text)
                && ![
                    "section",
                    "sections",
                    "article",
                    "rule",
                    "page",
                    "paragraph",
                    "para",
                    "and",
                    "or",
                    "to",
                ]
                .contains(&self.words[at - 1].text);
            let is_alone = is_bare
                && self.text[word.span.end..].starts_with('\n')
                && (self.before(&(at..at + 1)).ends_with('\n') || word.number >= 100);
            if word.number > 0 && (is_unasked || is_alone || is_dashed(word)) {
                let follows = |run: &&Vec<usize>| {
                    run.last().is_some_and(|&last| {
                        (PAGE_BYTES.start..2 * PAGE_BYTES.end)
                            .contains(&(word.span.start - self.words[last].span.start))
                    })
                };
                let earlier = (1..=2).find(|step| {
                    runs.get(&word.number.wrapping_sub(*step)).filter(follows).is_some()
                });
                let mut run =
                    earlier.and_then(|step| runs.remove(&(word.number - step))).unwrap_or_default();
                run.push(at);
                if runs.get(&word.number).is_none_or(|other| other.len() <= run.len()) {
                    runs.insert(word.number, run);
                }
            }
        }
        let is_certain = |run: &Vec<usize>| {
            run.len() >= 4
                || run
                    .iter()
                    .all(|&at| self.words[at].text.starts_with('-') && is_dashed(&self.words[at]))
        };
        runs.into_values()
            .filter(is_certain)
            .flatten()
            .flat_map(|at| self.bytes_to_cut(at..at + 1))
            .collect()
    }
}

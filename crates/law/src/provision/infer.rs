//! Finds the Act of a provision that is cited without one, from the rest of the judgment.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attach::fits;
use super::mention::{Item, Mention, Unit};
use super::number::Reader;
use crate::statute::{Law, MOST_COMPARED, Sort};
use crate::table::rows;
use crate::words::{At, only};

/// Each often cited number, with the titles of the Acts whose number it is.
static OFTEN_CITED: LazyLock<FxHashMap<(Unit, &str), Vec<&str>>> = LazyLock::new(|| {
    let mut titles: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for mut row in rows(include_str!("../../data/sections.txt")) {
        let title = row.next().unwrap_or_default();
        let unit = if title == CONSTITUTION { Unit::Article } else { Unit::Section };
        for number in row.flat_map(str::split_whitespace) {
            titles.entry((unit, number)).or_default().push(title);
        }
    }
    titles
});

const CONSTITUTION: &str = "Constitution of India";
const CIVIL_CODE: &str = "Code of Civil Procedure, 1908";
/// The articles that the Constitution has and no Limitation Act does.
const HIGH_ARTICLES: RangeInclusive<u32> = 200..=395;

/// The Act that a provision has by its form alone.
pub fn implied(mention: &Mention, item: &Item) -> Option<&'static str> {
    let is_famous = || OFTEN_CITED.contains_key(&(Unit::Article, item.number.base.as_str()));
    match mention.unit {
        Unit::Order if item.rule.is_some() => Some(CIVIL_CODE),
        Unit::Article if mention.certain && is_famous() => Some(CONSTITUTION),
        Unit::Entry if mention.certain => Some(CONSTITUTION),
        _ => None,
    }
}

/// The pairs that the judgment states in so many words.
#[derive(Default)]
pub struct Stated<'a> {
    by_number: FxHashMap<(Unit, &'a str), Vec<(At, usize)>>,
    /// The same by their digits, since Section 67B was inserted after Section 67 of the same Act.
    by_digits: FxHashMap<(Unit, &'a str), Vec<(At, usize)>>,
    /// The numbers that are said to be of something other than a known Act.
    foreign: FxHashSet<(Unit, &'a str)>,
    has_foreign_article: bool,
    /// For each unit, how many mentions each Act has.
    by_unit: FxHashMap<Unit, FxHashMap<usize, usize>>,
}

impl<'a> Stated<'a> {
    pub fn add(&mut self, mention: &'a Mention, law: usize) {
        for item in &mention.items {
            let places = self.by_number.entry((mention.unit, &item.number.base)).or_default();
            places.push((mention.run.start, law));
            self.by_digits
                .entry((mention.unit, digits(item)))
                .or_default()
                .push((mention.run.start, law));
        }
        *self.by_unit.entry(mention.unit).or_default().entry(law).or_default() += 1;
    }

    pub fn add_foreign(&mut self, mention: &'a Mention) {
        self.has_foreign_article |= mention.unit == Unit::Article;
        self.foreign
            .extend(mention.items.iter().map(|item| (mention.unit, item.number.base.as_str())));
    }

    /// Whether the judgment gives this number only to something other than a known Act.
    pub fn is_foreign(&self, mention: &Mention, item: &Item) -> bool {
        let key = (mention.unit, item.number.base.as_str());
        self.foreign.contains(&key) && !self.by_number.contains_key(&key)
    }

    /// Whether the judgment cites articles of a treaty or of anything else but the Constitution.
    pub fn has_other_articles(&self, laws: &[Law]) -> bool {
        let mut owners = self.by_unit.get(&Unit::Article).into_iter().flat_map(FxHashMap::keys);
        self.has_foreign_article || owners.any(|&law| laws[law].sort != Sort::Constitution)
    }

    /// The Act of an item. `sort` is what the words beside it say, as in "of the Code".
    pub fn infer(
        &self,
        reader: &Reader,
        mention: &Mention,
        item: &Item,
        sort: Option<Sort>,
    ) -> Option<usize> {
        let (unit, at, base) = (mention.unit, mention.run.start, item.number.base.as_str());
        let laws = &reader.statutes.laws;
        let suits = |law: &usize| {
            let is_past_the_end = unit == Unit::Section && laws[*law].ends_before(base);
            fits(unit, &laws[*law])
                && !is_past_the_end
                && sort.is_none_or(|sort| laws[*law].answers_to(sort))
        };
        let near = |sentences| reader.statutes.before(reader.words, at, sentences).filter(suits);

        let stem = digits(item);
        let places = self
            .by_number
            .get(&(unit, base))
            .or_else(|| self.by_digits.get(&(unit, stem)).filter(|_| stem.len() > 1));
        let places = places.map_or(&[][..], Vec::as_slice);
        let next = places.partition_point(|&(place, _)| place < at);
        let around = &places[next.saturating_sub(12)..places.len().min(next + 12)];
        let stated =
            || around.iter().map(|&(_, law)| law).filter(|law| sort.is_none() || suits(law));
        if stated().next().is_some() {
            let latest = next.checked_sub(1).map(|index| places[index].1);
            let discussed = || near(6).find(|law| stated().any(|other| other == *law));
            return only(stated()).or_else(|| latest.filter(|_| discussed() == latest));
        }

        let all = || (0..laws.len().min(MOST_COMPARED)).filter(suits);
        match unit {
            _ if unit.is_minor() => return None,
            Unit::Order => {
                return only(near(0)).or(only(all()).filter(|&law| laws[law].sort == Sort::Code));
            }
            Unit::Article => {
                let number = stem.parse().unwrap_or(u32::MAX);
                let constitution = all().find(|&law| {
                    laws[law].sort == Sort::Constitution && number <= *HIGH_ARTICLES.end()
                });
                let rival = near(2).next().filter(|&law| {
                    laws[law].has_word("limitation") && number < *HIGH_ARTICLES.start()
                });
                let is_alone = all().count() == 1 && !self.has_other_articles(laws);
                return rival
                    .or(constitution.filter(|_| is_alone || HIGH_ARTICLES.contains(&number)));
            }
            _ => {}
        }

        let owners = OFTEN_CITED.get(&(unit, base)).map_or(&[][..], Vec::as_slice);
        let owns = |law: &usize| owners.iter().any(|title| laws[*law].title().ends_with(title));
        let leading = self.leading(unit, suits);
        // The number is better known as another Act's, unless the judgment is all about this one.
        let is_likely = |law: &usize| {
            owners.is_empty()
                || owns(law)
                || !is_general(&laws[*law]) && (base.len() < 3 || leading == Some(*law))
        };
        // Every Act has a section 34, but few have the "302" of "302/34".
        let is_telling = mention.items.iter().any(|item| item.number.base.len() > 2);
        let by_number = || {
            only(all().filter(owns))
                .filter(|&law| is_telling || leading.is_none_or(|leading| leading == law))
        };
        let sole = || only(all().filter(|&law| laws[law].is_principal()));
        let just_named = |law: usize| only(near(1)) == Some(law) && !is_general(&laws[law]);
        let discussed =
            || near(usize::MAX).next().filter(|&law| leading == Some(law) || just_named(law));
        let by_subject = leading.filter(|_| sort.is_some());
        let by_context = || sole().or_else(discussed).or(by_subject).filter(is_likely);
        only(near(0).filter(is_likely)).or_else(by_number).or_else(by_context)
    }

    /// The Act that has most of the stated provisions of a unit, by a clear margin.
    fn leading(&self, unit: Unit, suits: impl Fn(&usize) -> bool) -> Option<usize> {
        let counts = || {
            self.by_unit
                .get(&unit)
                .into_iter()
                .flatten()
                .take(MOST_COMPARED)
                .filter(|(law, _)| suits(law))
        };
        let total: usize = counts().map(|(_, count)| count).sum();
        counts().find(|&(_, &count)| count >= 2 && count * 3 >= total * 2).map(|(&law, _)| law)
    }
}

fn digits(item: &Item) -> &str {
    item.number.base.trim_end_matches(char::is_alphabetic)
}

/// Whether judgments on any subject cite it in passing.
fn is_general(law: &Law) -> bool {
    law.sort == Sort::Code && !law.has_word("insolvency")
        || law.has_word("evidence")
        || law.has_word("clause")
}

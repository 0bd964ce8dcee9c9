//! The Acts of one judgment, entered as their names are met.

use rustc_hash::FxHashMap;

use super::mention::{Mention, Way};
use super::name::{Print, Sort, Terms, split_year};
use super::table::{Acts, Form, KnownAct};
use crate::casing::title_case;
use crate::words::{Words, only};

/// Years after a new edition of an Act during which cases under the old one are still common.
const CHANGEOVER: u16 = 8;
/// Years after which a bare name no longer means the old edition, though the judgment names it.
const FORGOTTEN: u16 = 30;
/// Past this many Acts, names are matched only exactly, which keeps the time linear.
pub const MOST_COMPARED: usize = 400;

/// An Act that the judgment cites.
#[derive(Debug, Clone)]
pub struct Law {
    pub name: String,
    pub year: Option<u16>,
    pub sort: Sort,
    pub is_numbered: bool,
    terms: Terms,
    print: Print,
}

impl Law {
    pub fn new(name: String) -> Self {
        let (title, year) = split_year(&name);
        let (sort, terms, print) = (Sort::of_name(title), Terms::of(title), Print::of(title));
        Self { year, sort, is_numbered: false, terms, print, name }
    }

    /// An Act known only as "Act 45 of 1860".
    pub fn numbered(words: &Words, mention: &Mention) -> Self {
        let noise = ["No. ", "No.", "No ", ",", "(", ")"];
        let name =
            noise.iter().fold(words.written(&mention.run), |name, noise| name.replace(noise, ""));
        Self { is_numbered: true, ..Self::new(name) }
    }

    /// The name without its year.
    pub fn title(&self) -> &str {
        split_year(&self.name).0
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.terms.has(word)
    }

    /// Whether it stands by itself, as an amending Act does not.
    pub fn is_principal(&self) -> bool {
        !self.terms.amends && !self.is_numbered
    }

    pub fn is_edition_of(&self, other: &Self) -> bool {
        self.print == other.print
    }

    /// Whether "the Act", "the Code" or "the Rules" could mean it.
    pub fn answers_to(&self, sort: Sort) -> bool {
        self.sort == sort || self.sort == Sort::Other && sort == Sort::Act
    }
}

pub struct Register<'a> {
    words: &'a Words<'a>,
    acts: &'a Acts,
    era: u16,
    pub laws: Vec<Law>,
    readings: FxHashMap<(Print, Option<u16>), Vec<usize>>,
    entered: FxHashMap<(Print, Option<u16>), usize>,
}

impl<'a> Register<'a> {
    pub fn new(words: &'a Words<'a>, acts: &'a Acts, era: u16) -> Self {
        let (readings, entered) = Default::default();
        Self { words, acts, era, laws: Vec::new(), readings, entered }
    }

    /// The Acts that a name may mean: one, unless it is ambiguous.
    pub fn enter(&mut self, mention: &Mention) -> &[usize] {
        let key = (mention.print, mention.year);
        if !self.readings.contains_key(&key) {
            let reading = self.read(mention);
            self.readings.insert(key, reading);
        }
        &self.readings[&key]
    }

    fn read(&mut self, mention: &Mention) -> Vec<usize> {
        let (acts, written) = (self.acts, self.words.written(&mention.name));
        let terms = Terms::of(&written);
        let is_listed = !acts.forms(mention.print).is_empty();
        let print = if is_listed { Some(mention.print) } else { acts.respell(&terms) };
        let forms = print.map_or(&[][..], |print| acts.forms(print));
        let possible = || forms.iter().map(|form| &acts.acts[form.act]);
        if let Some(act) = possible().find(|act| mention.year.is_some() && act.year == mention.year)
        {
            return vec![self.add(act.name.to_string())];
        }
        let holds = |form: &&Form| form.needs.is_none_or(|word| self.words.has(word));
        let mut likely: Vec<_> =
            forms.iter().filter(holds).map(|form| &acts.acts[form.act]).collect();
        likely.retain(|act| act.year.is_none_or(|year| year <= self.era));
        likely.dedup_by_key(|act| act.year);

        let cited = |fits: &dyn Fn(&Law) -> bool| -> Vec<usize> {
            let laws = self.laws.iter().take(MOST_COMPARED).enumerate();
            let of_year =
                laws.filter(|(_, law)| mention.year.is_none() || law.year == mention.year);
            of_year.filter(|(_, law)| fits(law)).map(|(index, _)| index).collect()
        };
        let newest = likely.iter().filter_map(|act| act.year).max();
        let is_forgotten = |law: &Law| {
            law.sort == Sort::Code
                && newest.is_some_and(|new| law.year < Some(new) && self.era >= new + FORGOTTEN)
        };
        let mut found = cited(&|law| {
            (law.print == mention.print || possible().any(|act| act.name == law.name))
                && !is_forgotten(law)
        });
        if found.is_empty() && !matches!(mention.sort, Sort::Constitution | Sort::Code) {
            found = cited(&|law| terms.is_state_form(&law.terms) || terms.resembles(&law.terms));
        }
        let is_abbreviated = self.is_abbreviated(mention);
        if found.is_empty() && (likely.is_empty() || is_abbreviated && mention.way == Way::Name) {
            found = cited(&|law| {
                terms.shortens(&law.terms) && [law.sort, Sort::Other].contains(&mention.sort)
            });
        }
        if !found.is_empty() {
            return found;
        }
        let name = self.listed_name(mention, &likely).unwrap_or_else(|| {
            let title = if is_abbreviated { written } else { title_case(&written) };
            let title =
                title.strip_suffix(" act").map_or(title.clone(), |rest| format!("{rest} Act"));
            mention.year.map_or(title.clone(), |year| format!("{title}, {year}"))
        });
        vec![self.add(name)]
    }

    fn is_abbreviated(&self, mention: &Mention) -> bool {
        let (words, last) = (self.words, mention.name.end - 1);
        mention.way == Way::Acronym
            || !words.is_upper(last)
                && (mention.name.start..last).all(|at| words.is_mark(at) || words.is_upper(at))
    }

    /// The table's name for a mention that gives no year, or a year that the table lacks.
    fn listed_name(&self, mention: &Mention, likely: &[&KnownAct]) -> Option<String> {
        let newest = likely.iter().max_by_key(|act| act.year)?;
        let title = newest.title();
        if let Some(year) = mention.year.filter(|_| Sort::of_name(title) != Sort::Code) {
            return (Print::of(title) == mention.print).then(|| format!("{title}, {year}"));
        }
        let editions = only(likely.iter().map(|act| Print::of(act.title()))).is_some();
        let settled = newest.year.is_none_or(|year| self.era >= year + CHANGEOVER);
        let unconditional = self.acts.forms(mention.print).iter().all(|form| form.needs.is_none());
        if likely.len() == 1 || settled && (editions || unconditional) {
            return Some(newest.name.to_string());
        }
        editions.then(|| title.into())
    }

    fn add(&mut self, name: String) -> usize {
        let law = Law::new(name);
        *self.entered.entry((law.print, law.year)).or_insert_with(|| {
            self.laws.push(law);
            self.laws.len() - 1
        })
    }
}

//! The Acts of one judgment, entered as their names are met.

use rustc_hash::FxHashMap;

use super::mention::{Mention, Way, print_of};
use super::name::{Print, Sort, Terms, split_year};
use super::table::{self, Acts, Form, KnownAct};
use crate::casing::title_case;
use crate::words::{Words, only};

/// Years after a new edition of an Act during which cases under the old one are still common.
const CHANGEOVER: u16 = 8;
/// Years after which a bare name no longer means the old edition, though the judgment names it.
pub const FORGOTTEN: u16 = 30;
/// Past this many Acts, names are matched only exactly, which keeps the time linear.
pub const MOST_COMPARED: usize = 400;

/// An Act that the judgment cites.
#[derive(Debug, Clone)]
pub struct Law {
    pub name: String,
    pub year: Option<u16>,
    pub sort: Sort,
    pub is_numbered: bool,
    last_section: Option<u16>,
    terms: Terms,
    print: Print,
}

impl Law {
    pub fn new(name: String) -> Self {
        let (title, year) = split_year(&name);
        let (sort, terms, print) = (Sort::of_name(title), Terms::of(title), Print::of(title));
        Self { year, sort, is_numbered: false, last_section: None, terms, print, name }
    }

    /// The Act of this name, with what the table knows of it.
    pub fn known(name: String, acts: &Acts) -> Self {
        let law = Self::new(name);
        let mut listed = acts.forms(law.print).iter().map(|form| &acts.acts[form.act]);
        let last_section = listed.find(|act| act.name == law.name).and_then(|act| act.last_section);
        Self { last_section, ..law }
    }

    /// Whether a section such as `529A` lies beyond its last.
    pub fn ends_before(&self, section: &str) -> bool {
        table::ends_before(self.last_section, section)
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
        let is_listed = |print: &Print| !acts.forms(*print).is_empty();
        // "IBC Code" and "IPC Act" say the last word twice.
        let acronym = || print_of(self.words, &(mention.name.start..mention.name.end - 1));
        let print = Some(mention.print)
            .filter(is_listed)
            .or_else(|| self.is_abbreviated(mention).then(acronym).filter(is_listed))
            .or_else(|| acts.respell(&terms));
        let forms = print.map_or(&[][..], |print| acts.forms(print));
        let possible = || forms.iter().map(|form| &acts.acts[form.act]);
        if let Some(act) = possible().find(|act| mention.year.is_some() && act.year == mention.year)
        {
            return vec![self.add(act.name.to_string())];
        }
        let holds = |form: &&Form| {
            form.subject.is_empty() || form.subject.iter().any(|&word| self.words.has(word))
        };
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
                let is_same_sort = [law.sort, Sort::Other].contains(&mention.sort);
                // The year vouches for "the I & B Act, 2016", though that is a Code.
                let is_misnamed = mention.year.is_some()
                    && (mention.sort, law.sort) == (Sort::Act, Sort::Code)
                    && terms.without_last().shortens(&law.terms);
                is_same_sort && terms.shortens(&law.terms) || is_misnamed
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
        if let Some(year) = mention.year {
            if Sort::of_name(title) != Sort::Code {
                return (Print::of(title) == mention.print).then(|| format!("{title}, {year}"));
            }
            let mut slips =
                likely.iter().filter(|act| act.year.is_some_and(|own| is_slip(own, year)));
            if let Some(act) = slips.next() {
                return Some(act.name.to_string());
            }
            // A later year after "IPC" belongs to whatever comes next.
            if mention.way == Way::Name || newest.year > Some(year) {
                return Some(format!("{title}, {year}"));
            }
        }
        let editions = only(likely.iter().map(|act| Print::of(act.title()))).is_some();
        let settled = newest.year.is_none_or(|year| self.era >= year + CHANGEOVER);
        let unconditional =
            self.acts.forms(mention.print).iter().all(|form| form.subject.is_empty());
        if likely.len() == 1 || settled && (editions || unconditional) {
            return Some(newest.name.to_string());
        }
        editions.then(|| title.into())
    }

    fn add(&mut self, name: String) -> usize {
        let law = Law::known(name, self.acts);
        *self.entered.entry((law.print, law.year)).or_insert_with(|| {
            self.laws.push(law);
            self.laws.len() - 1
        })
    }
}

/// Whether two years differ in one digit, or in the order of two.
fn is_slip(a: u16, b: u16) -> bool {
    strsim::osa_distance(&a.to_string(), &b.to_string()) == 1
}

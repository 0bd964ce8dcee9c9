//! The Acts known before any judgment is read: the built-in ones and the user's.

use std::borrow::Cow;
use std::sync::OnceLock;

use peshkar_text::{Key, key};
use rustc_hash::FxHashMap;

use super::name::{Print, Sort, Terms, split_year};
use super::users_table::Act;
use crate::table::{rows, words_of};

/// An Act of the table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownAct {
    /// Its full name, with its year.
    pub name: Cow<'static, str>,
    /// The year in its name.
    pub year: Option<u16>,
    /// The number of its last section, or of the Constitution's last article, if that is known.
    pub last_section: Option<u16>,
    is_users: bool,
}

impl KnownAct {
    /// Its name without the year.
    pub fn title(&self) -> &str {
        split_year(&self.name).0
    }

    /// Whether a section such as `529A(1)` lies beyond its last.
    pub fn ends_before(&self, section: &str) -> bool {
        ends_before(self.last_section, section)
    }
}

pub fn ends_before(last_section: Option<u16>, section: &str) -> bool {
    let digits = section.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    last_section.zip(digits.parse::<u32>().ok()).is_some_and(|(last, number)| number > last.into())
}

/// One way to name an Act.
#[derive(Debug, Clone)]
pub struct Form {
    pub act: usize,
    /// Words of which the judgment must have one for this reading, unless there are none.
    pub subject: Vec<Key>,
}

#[derive(Debug, Clone, Default)]
pub struct Acts {
    pub acts: Vec<KnownAct>,
    forms: FxHashMap<Print, Vec<Form>>,
    /// The words with which a form that has no "Act" or "Code" in it may start.
    pub acronym_starts: Vec<Key>,
    terms: OnceLock<Vec<Terms>>,
}

impl Acts {
    pub fn new(users: Vec<Act>) -> Self {
        let mut table = Self::default();
        for act in users {
            table.add(act.name.into(), act.short_forms.iter().map(String::as_str), true);
        }
        for mut row in rows(include_str!("../../data/acts.txt")) {
            table.add(row.next().unwrap_or_default().into(), row, false);
        }
        table
    }

    fn add<'a>(
        &mut self,
        name: Cow<'static, str>,
        short_forms: impl Iterator<Item = &'a str>,
        is_users: bool,
    ) {
        let (title, year) = split_year(&name);
        // A user may list a built-in Act only to give it more forms.
        let mut same_name = self.forms(Print::of(title)).iter().map(|form| form.act);
        let listed = same_name.find(|&act| self.acts[act].year == year);
        let act = listed.unwrap_or(self.acts.len());
        if listed.is_none() {
            self.acts.push(KnownAct { name: name.clone(), year, last_section: None, is_users });
            self.add_form(title, act);
        }
        for cell in short_forms {
            match cell.parse() {
                Ok(last) => self.acts[act].last_section = Some(last),
                Err(_) => self.add_form(cell, act),
            }
        }
    }

    fn add_form(&mut self, form: &str, act: usize) {
        let (form, subject) = form.split_once(" if ").unwrap_or((form, ""));
        let form = split_year(form).0;
        let forms = self.forms.entry(Print::of(form)).or_default();
        if forms
            .first()
            .is_none_or(|first| self.acts[first.act].is_users <= self.acts[act].is_users)
        {
            forms.push(Form { act, subject: subject.split_whitespace().map(key).collect() });
        }
        if Sort::of_name(form) == Sort::Other {
            let letters: String = words_of(form).collect();
            let head = form.get(..if form.starts_with("Cr") { 2 } else { 1 });
            let starts = [Some(letters.as_str()), words_of(form).next(), head];
            self.acronym_starts.extend(starts.into_iter().flatten().map(key));
        }
    }

    pub fn forms(&self, print: Print) -> &[Form] {
        self.forms.get(&print).map_or(&[], Vec::as_slice)
    }

    pub fn forms_of(&self, name: &str) -> &[Form] {
        self.forms(Print::of(name))
    }

    /// The Acts that a typed name may mean: every edition, unless the name has a year.
    pub fn named(&self, name: &str) -> Vec<&KnownAct> {
        let (title, year) = split_year(name.trim().trim_end_matches('.'));
        let listed = Some(Print::of(title)).filter(|&print| !self.forms(print).is_empty());
        let print = listed.or_else(|| self.respell(&Terms::of(title)));
        let forms = print.map_or(&[][..], |print| self.forms(print));
        let mut acts: Vec<_> = forms.iter().map(|form| &self.acts[form.act]).collect();
        acts.retain(|act| year.is_none() || act.year == year);
        acts.dedup();
        acts
    }

    /// The print of the known name that these words misspell.
    pub fn respell(&self, terms: &Terms) -> Option<Print> {
        let known =
            self.terms.get_or_init(|| self.acts.iter().map(|act| Terms::of(act.title())).collect());
        let index = known.iter().position(|known| terms.resembles(known))?;
        Some(Print::of(self.acts[index].title()))
    }
}

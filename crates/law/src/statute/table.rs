//! The Acts known before any judgment is read: the built-in ones and the user's.

use std::borrow::Cow;
use std::sync::OnceLock;

use peshkar_text::{Key, key};
use rustc_hash::FxHashMap;

use super::name::{Print, Sort, Terms, split_year};
use crate::Act;
use crate::table::{rows, words_of};

#[derive(Debug, Clone)]
pub struct KnownAct {
    pub name: Cow<'static, str>,
    pub year: Option<u16>,
    is_users: bool,
}

impl KnownAct {
    pub fn title(&self) -> &str {
        split_year(&self.name).0
    }
}

/// One way to name an Act.
#[derive(Debug, Clone, Copy)]
pub struct Form {
    pub act: usize,
    /// A word that the judgment must have for this reading.
    pub needs: Option<Key>,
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
            self.acts.push(KnownAct { name: name.clone(), year, is_users });
            self.add_form(title, act);
        }
        short_forms.for_each(|form| self.add_form(form, act));
    }

    fn add_form(&mut self, form: &str, act: usize) {
        let (form, needs) = form.split_once('?').map_or((form, None), |(a, b)| (a, Some(key(b))));
        let form = split_year(form).0;
        let forms = self.forms.entry(Print::of(form)).or_default();
        if forms
            .first()
            .is_none_or(|first| self.acts[first.act].is_users <= self.acts[act].is_users)
        {
            forms.push(Form { act, needs });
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

    /// The print of the known name that these words misspell.
    pub fn respell(&self, terms: &Terms) -> Option<Print> {
        let known =
            self.terms.get_or_init(|| self.acts.iter().map(|act| Terms::of(act.title())).collect());
        let index = known.iter().position(|known| terms.resembles(known))?;
        Some(Print::of(self.acts[index].title()))
    }
}

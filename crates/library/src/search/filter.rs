//! Which judgments, and which of their words, a search may look at.

use peshkar_document::labels::{self, AILA_ROLES, BUILD_ROLES, Part};
use peshkar_document::{Provision, Voice};
use peshkar_law::{acts_named, counterparts, provisions_in};

use super::counts::spelling;
use super::query::Leaf;
use super::request::Search;
use crate::error::{Error, Result};
use crate::index::class::{self, CLASSES, Class, OWN_ROLE};
use crate::index::outline::Stretch;
use crate::index::schema::{Names, Number, outcome_code};
use crate::index::snapshot::{Segment, Snapshot, word};
use crate::words;

/// Names for several roles at once, or short ones for one.
const GROUPS: [(&str, Part); 6] = [
    ("issues", Part::Issues),
    ("argument", Part::Arguments),
    ("arguments", Part::Arguments),
    ("reasoning", Part::Reasoning),
    ("decision", Part::Decision),
    ("order", Part::Decision),
];

pub(crate) struct Filter<'a> {
    search: &'a Search,
    /// For each column that is filtered, the names that pass.
    names: Vec<(Names, Vec<String>)>,
    /// The plain names of the roles that count.
    roles: Vec<String>,
    pub sections: Vec<Leaf>,
}

impl<'a> Filter<'a> {
    pub fn new(snapshot: &Snapshot, search: &'a Search) -> Result<Self> {
        let mut filter =
            Self { search, names: Vec::new(), roles: Vec::new(), sections: Vec::new() };
        for (column, typed) in [(Names::Court, &search.courts), (Names::Judge, &search.judges)] {
            if !typed.is_empty() {
                let known = names_in(snapshot, column)?;
                filter
                    .names
                    .push((column, typed.iter().flat_map(|name| having(&known, name)).collect()));
            }
        }
        if !search.roles.is_empty() {
            let known = names_in(snapshot, Names::Role)?;
            for typed in &search.roles {
                filter.roles.extend(roles_named(typed, &known)?);
            }
            let is_wanted =
                |label: &String| filter.roles.iter().any(|r| r == labels::plain_name(label));
            filter.names.push((Names::Role, known.into_iter().filter(is_wanted).collect()));
        }
        let acts = acts(snapshot, &search.acts)?;
        for typed in &search.sections {
            filter
                .sections
                .extend(provisions(typed, acts.as_deref())?.iter().map(Leaf::of_provision));
        }
        // With a section, the Act only says whose it is: its counterpart is of another.
        filter
            .names
            .extend(acts.filter(|_| search.sections.is_empty()).map(|acts| (Names::Act, acts)));
        Ok(filter)
    }

    /// For each entry of a segment, whether it is a judgment that passes.
    pub fn passing(&self, segment: &Segment) -> Result<Vec<bool>> {
        let Search { from, to, outcomes, sections, .. } = self.search;
        let years = u64::from(from.unwrap_or(1))..=u64::from(to.unwrap_or(u16::MAX));
        let mut passes = vec![false; segment.max_doc()];
        for (doc, _) in segment.judgments() {
            let is_outcome =
                |&outcome| outcome_code(outcome) == segment.number(Number::Outcome, doc);
            passes[doc as usize] = (outcomes.is_empty() || outcomes.iter().any(is_outcome))
                && (from.or(*to).is_none()
                    || years.contains(&(segment.number(Number::Date, doc) / 10_000)));
        }
        for (column, wanted) in &self.names {
            let Some((column, names)) = segment.names(*column)? else {
                return Ok(vec![false; passes.len()]);
            };
            let is_wanted: Vec<_> = names.iter().map(|name| wanted.contains(name)).collect();
            for (doc, passes) in (0..).zip(&mut passes).filter(|(_, passes)| **passes) {
                *passes = column.term_ords(doc).any(|ord| is_wanted[ord as usize]);
            }
        }
        if !sections.is_empty() {
            let before = std::mem::replace(&mut passes, vec![false; segment.max_doc()]);
            for term in self.sections.iter().flat_map(|leaf| leaf.forms.iter().flatten()) {
                segment
                    .each_with(&word(term), |doc| passes[doc as usize] = before[doc as usize])?;
            }
        }
        Ok(passes)
    }

    /// The weight of a word of each class; 0 if it does not count.
    pub fn weights(&self) -> [f32; CLASSES] {
        let voices = &self.search.voices;
        std::array::from_fn(|class| {
            let class = Class(class as u8);
            let has_role = self.roles.iter().any(|role| class::role_code(role) == class.role());
            let has_voice = voices.iter().any(|&voice| class::voice_code(voice) == class.voice());
            let counts = (has_role || self.roles.is_empty()) && (has_voice || voices.is_empty());
            if counts { class.weight() } else { 0.0 }
        })
    }

    /// Whether classes are too coarse for it, so that each sentence must be looked at.
    pub fn needs_sentences(&self) -> bool {
        let is_shared =
            |voice| matches!(voice, &Voice::Concurrence | &Voice::Split | &Voice::Separate);
        self.roles.iter().any(|role| class::role_code(role) == OWN_ROLE)
            || self.search.voices.iter().any(is_shared)
    }

    pub fn admits(&self, stretch: &Stretch) -> bool {
        let (roles, voices) = (&self.roles, &self.search.voices);
        (roles.is_empty() || roles.iter().any(|role| role == labels::plain_name(stretch.role)))
            && (voices.is_empty() || voices.contains(&stretch.voice))
    }
}

fn names_in(snapshot: &Snapshot, column: Names) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for segment in &snapshot.segments {
        names.extend(segment.names(column)?.into_iter().flat_map(|(_, names)| names));
    }
    names.sort_unstable();
    names.dedup();
    Ok(names)
}

/// The name that was typed whole, or else those that have all its words.
fn having(known: &[String], typed: &str) -> Vec<String> {
    if typed.contains(' ') && known.iter().any(|name| name == typed) {
        let whole = spelling(typed);
        return known.iter().filter(|name| spelling(name) == whole).cloned().collect();
    }
    let words =
        |name: &str| words::spans(name).map(|span| words::folded(&name[span])).collect::<Vec<_>>();
    let mut wanted = words(typed);
    wanted.retain(|word| !["the", "of", "at", "justice", "j"].contains(&word.as_str()));
    for (short, long) in [("hc", "high"), ("sc", "supreme")] {
        wanted.iter_mut().filter(|word| *word == short).for_each(|word| *word = long.into());
    }
    let has_all = |name: &&String| {
        let own = words(name);
        !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
    };
    known.iter().filter(has_all).cloned().collect()
}

/// The plain names of the roles that a person means.
fn roles_named(typed: &str, known: &[String]) -> Result<Vec<String>> {
    let is = |name: &str| name.eq_ignore_ascii_case(typed.trim());
    let built_in = || BUILD_ROLES.iter().chain(&AILA_ROLES);
    let group = GROUPS.iter().find(|(name, _)| is(name)).map(|&(_, part)| part);
    let meant = built_in()
        .filter(|role| is(role.label) || is(role.name) || group.is_some() && role.part == group);
    let own = known.iter().map(String::as_str).filter(|label| labels::term(label).is_none());
    let names = meant.map(|role| role.name).chain(own.clone().filter(|label| is(label)));
    let names: Vec<_> = names.map(str::to_owned).collect();
    if names.is_empty() {
        let all: Vec<_> = BUILD_ROLES.iter().map(|role| role.label).chain(own).collect();
        return Err(Error::Usage(format!(
            "{typed:?} is not a role: choose from facts, issues, arguments, reasoning, decision, {}",
            all.join(", ")
        )));
    }
    Ok(names)
}

/// The full names of the Acts meant; `None` if there is no such filter.
fn acts(snapshot: &Snapshot, typed: &[String]) -> Result<Option<Vec<String>>> {
    if typed.is_empty() {
        return Ok(None);
    }
    let known = names_in(snapshot, Names::Act)?;
    let meant = |typed: &String| {
        let mut names: Vec<_> = acts_named(typed).iter().map(|act| act.name.to_string()).collect();
        names.extend(known.iter().filter(|name| *name == typed).cloned());
        if names.is_empty() { having(&known, typed) } else { names }
    };
    Ok(Some(typed.iter().flat_map(meant).collect()))
}

fn provisions(typed: &str, acts: Option<&[String]>) -> Result<Vec<Provision>> {
    let is_bare = typed.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let found = provisions_in(&if is_bare { format!("section {typed}") } else { typed.into() });
    if found.is_empty() {
        return Err(Error::Usage(format!(
            "{typed:?} is not a provision, such as \"438 CrPC\" or \"article 21\""
        )));
    }
    let of_act = |provision: &Provision, act: &String| Provision {
        statute: Some(act.clone()),
        kind: if is_bare && act.starts_with("Constitution") {
            "article".into()
        } else {
            provision.kind.clone()
        },
        counterparts: counterparts(act, &provision.number).unwrap_or_default(),
        ..provision.clone()
    };
    let meant = |(_, provision): (_, Provision)| match acts.filter(|_| provision.statute.is_none())
    {
        Some(acts) => acts.iter().map(|act| of_act(&provision, act)).collect(),
        None => vec![provision],
    };
    Ok(found.into_iter().flat_map(meant).collect())
}

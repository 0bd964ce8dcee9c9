//! Groups the references that mean one case. A doubtful reference joins no group.

use rustc_hash::FxHashMap;

use super::case_name::{likeness_of_pairs, share_a_name};
use super::reference::{Name, Reference};
use super::unreported::Particulars;
use crate::citation::Cite;
use crate::names::{Likeness, Party};
use crate::words::{Run, only};

/// Of the cases that share a word, this many are compared, which keeps the time linear.
const MOST_COMPARED: usize = 48;

/// One cited case.
#[derive(Debug, Default)]
pub struct Group {
    pub first: Option<Party>,
    pub second: Option<Party>,
    pub citations: Vec<Cite>,
    /// Each place that cites it, and whether the words there leave no doubt.
    pub places: Vec<(Run, bool)>,
    pub particulars: Particulars,
}

impl Group {
    pub fn name(&self) -> Option<String> {
        let first = &self.first.as_ref()?.name;
        Some(
            self.second
                .as_ref()
                .map_or(first.clone(), |second| format!("{first} v. {}", second.name)),
        )
    }

    pub fn has_whole_name(&self) -> bool {
        self.second.is_some() || self.first.as_ref().is_some_and(Party::is_in_re)
    }

    fn parties(&self) -> impl Iterator<Item = &Party> + Clone {
        self.first.iter().chain(&self.second)
    }

    fn conflicts(&self, citations: &[Cite]) -> bool {
        self.citations
            .iter()
            .any(|own| citations.iter().any(|other| !own.citation.may_parallel(&other.citation)))
    }

    fn likeness(&self, first: &Party, second: &Party) -> Likeness {
        let Some((own_first, own_second)) = self.first.as_ref().zip(self.second.as_ref()) else {
            return Likeness::Different;
        };
        likeness_of_pairs([own_first, own_second], [first, second])
    }
}

#[derive(Default)]
pub struct Groups {
    pub all: Vec<Group>,
    by_citation: FxHashMap<String, usize>,
    /// The groups with a party one of whose words starts so.
    by_word: FxHashMap<[u8; 3], Vec<usize>>,
}

fn start_of(word: &str) -> [u8; 3] {
    std::array::from_fn(|index| word.as_bytes().get(index).copied().unwrap_or(0))
}

impl Groups {
    /// `is_own` tells the parties to the judgment itself, whose names cite nothing.
    pub fn new(mut references: Vec<Reference>, is_own: impl Fn(&Party) -> bool) -> Self {
        // The fullest references first, so that the others find them.
        references.sort_by_key(|reference| match reference.name {
            Name::Parties(..) => u8::from(reference.citations.is_empty()),
            Name::None => 2,
            _ => 3 + u8::from(reference.citations.is_empty()),
        });
        let mut groups = Self::default();
        for mut reference in references {
            let is_cited = !reference.citations.is_empty();
            let by_name = match &reference.name {
                Name::Parties(first, second) if !is_cited && is_own(first) && is_own(second) => {
                    continue;
                }
                Name::Parties(first, second) => {
                    groups.with_parties(first, second, &reference.citations)
                }
                Name::Short(name) | Name::Sole(name) if is_cited || !is_own(name) => groups
                    .with_short_name(name)
                    .filter(|&index| !groups.all[index].conflicts(&reference.citations)),
                _ => None,
            };
            let found = groups.with_citation(&reference).or(by_name);
            let may_stand_alone = groups.may_stand_alone(&reference, &is_own);
            reference.certain |=
                found.is_some() && !matches!(reference.name, Name::Sole(_)) || is_cited;
            if found.is_some() || may_stand_alone {
                groups.add(found, reference);
            }
        }
        groups
    }

    /// Whether a reference that joins no group is surely a case of its own.
    fn may_stand_alone(&self, reference: &Reference, is_own: impl Fn(&Party) -> bool) -> bool {
        match &reference.name {
            _ if !reference.citations.is_empty() => true,
            Name::Short(name) => {
                let shares_a_word = |index: usize| {
                    let mut words = self.all[index].parties().flat_map(|party| &party.words);
                    words.any(|word| name.words.contains(word))
                };
                reference.certain
                    && name.words.len() > 1
                    && !name.is_common
                    && !is_own(name)
                    && !self.candidates(name).any(shares_a_word)
            }
            Name::Sole(name) => name.is_in_re(),
            _ => true,
        }
    }

    fn with_citation(&self, reference: &Reference) -> Option<usize> {
        let index = *reference
            .citations
            .iter()
            .find_map(|citation| self.by_citation.get(citation.citation.key()))?;
        // Under wholly different names, one of the two citations is a slip.
        let group = &self.all[index];
        match &reference.name {
            Name::Parties(first, second)
                if group.second.is_some() && !share_a_name(group.parties(), [first, second]) =>
            {
                None
            }
            _ => Some(index),
        }
    }

    fn candidates<'a>(&'a self, party: &Party) -> impl Iterator<Item = usize> + use<'a> {
        let listed = party.words.first().and_then(|word| self.by_word.get(&start_of(word)));
        listed.into_iter().flatten().rev().take(MOST_COMPARED).copied()
    }

    fn with_parties(&self, first: &Party, second: &Party, citations: &[Cite]) -> Option<usize> {
        let candidates = self.candidates(if first.is_common { second } else { first });
        let rated: Vec<_> = candidates
            .filter(|&index| !self.all[index].conflicts(citations))
            .map(|index| (self.all[index].likeness(first, second), index))
            .collect();
        let at = |level| {
            rated.iter().filter(move |(likeness, _)| *likeness == level).map(|&(_, index)| index)
        };
        if at(Likeness::Same).next().is_some() {
            only(at(Likeness::Same))
        } else {
            only(at(Likeness::Shortened))
        }
    }

    /// The one case with a party of this name; a first party comes before a second.
    pub fn with_short_name(&self, name: &Party) -> Option<usize> {
        let sides: [fn(&Group) -> &Option<Party>; 2] =
            [|group| &group.first, |group| &group.second];
        let tests: [fn(&Party, &Party) -> bool; 2] =
            [|party, name| party.likeness(name) == Likeness::Same, Party::holds];
        if name.is_common && name.words.len() < 2 {
            return None;
        }
        for (test, side) in tests.into_iter().flat_map(|test| sides.map(|side| (test, side))) {
            let fits = |&index: &usize| {
                side(&self.all[index]).as_ref().is_some_and(|party| test(party, name))
            };
            let mut found = self.candidates(name).filter(fits).peekable();
            if found.peek().is_some() {
                return only(found);
            }
        }
        None
    }

    fn add(&mut self, found: Option<usize>, reference: Reference) {
        let index = found.unwrap_or(self.all.len());
        self.all.resize_with(self.all.len().max(index + 1), Group::default);
        let group = &mut self.all[index];
        if group.first.is_none() {
            (group.first, group.second) = match reference.name {
                Name::Parties(first, second) => (Some(first), Some(second)),
                // "State of Madras" alone is half of a name.
                Name::Short(name) | Name::Sole(name) => {
                    (Some(name).filter(|name| !name.is_common || name.is_in_re()), None)
                }
                Name::None => (None, None),
            };
            for word in group.parties().flat_map(|party| &party.words) {
                let listed = self.by_word.entry(start_of(word)).or_default();
                if listed.last() != Some(&index) {
                    listed.push(index);
                }
            }
        }
        for citation in reference.citations {
            if group.citations.len() < MOST_COMPARED
                && group.citations.iter().all(|own| own.citation.key() != citation.citation.key())
            {
                self.by_citation.entry(citation.citation.key().into()).or_insert(index);
                group.citations.push(citation);
            }
        }
        group.places.push((reference.run, reference.certain));
        group.places.extend(reference.notes.into_iter().map(|run| (run, true)));
    }
}

//! The Acts that a judgment cites, each under one name.

mod definition;
mod mention;
mod name;
mod register;
mod table;
mod users_table;

use rustc_hash::FxHashMap;

pub use definition::DEFINING;
pub use mention::{Mention, Way};
pub use name::{SORT_WORDS, Sort};
pub use register::{FORGOTTEN, Law, MOST_COMPARED};
pub use table::{Acts, KnownAct};
pub use users_table::Act;

use crate::cues::Cues;
use crate::words::{At, Words, only};
use definition::Definition;
use register::Register;

/// The mentions of Acts in one judgment, and the Act that each means.
pub struct Statutes {
    pub laws: Vec<Law>,
    pub mentions: Vec<Mention>,
    /// For each mention, an index of `laws`, if the judgment makes it clear.
    pub meanings: Vec<Option<usize>>,
    /// The year of the judgment.
    pub era: u16,
}

/// The era of an undated extract: the year to which the table of Acts is brought up.
pub const PRESENT: u16 = 2026;

/// How many sentences back "the said Act" may reach.
const SAID_REACH: usize = 12;

impl Statutes {
    /// `era` is the year of the judgment, which tells between editions of an Act.
    pub fn find(words: &Words, cues: &Cues, acts: &Acts, era: u16) -> Self {
        let mut mentions = mention::find(words, cues, acts);
        let definitions = definition::find(words, acts, &mut mentions);
        let definers = definers(&mentions, &definitions);

        // Fuller names first, so that shorter ones find them.
        let mut named: Vec<usize> = (0..mentions.len())
            .filter(|&index| mentions[index].is_named() && definers[index].is_none())
            .collect();
        named.sort_by_cached_key(|&index| {
            let mention = &mentions[index];
            (mention.year.is_none(), std::cmp::Reverse(words.span(&mention.name).len()))
        });
        let mut register = Register::new(words, acts, era);
        let mut meanings = vec![None; mentions.len()];
        let mut rivals = FxHashMap::default();
        for index in named {
            match register.enter(&mentions[index]) {
                [law] => meanings[index] = Some(*law),
                laws => drop(rivals.insert(index, laws.to_vec())),
            }
        }

        let mut statutes = Self { laws: register.laws, mentions, meanings, era };
        for (index, &definer) in definers.iter().enumerate() {
            if statutes.meanings[index].is_none() {
                statutes.meanings[index] = match (definer, rivals.get(&index)) {
                    (Some(definer), _) => statutes.meanings[definer],
                    (_, Some(rivals)) => statutes.among(words, index, rivals),
                    _ => statutes.by_context(words, index),
                };
            }
        }
        statutes
    }

    /// The mention that starts at a token.
    pub fn starting_at(&self, at: At) -> Option<usize> {
        self.mentions.binary_search_by_key(&at, |mention| mention.run.start).ok()
    }

    /// The Acts meant before a token, latest first, within some sentences of it.
    pub fn before(
        &self,
        words: &Words,
        at: At,
        sentences: usize,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let first = words.sentence_index(at).saturating_sub(sentences);
        let floor = words.segments.sentences.get(first).map_or(0, |run| run.start as At);
        let earlier = 0..self.mentions.partition_point(|mention| mention.run.start < at);
        let near = earlier
            .rev()
            .take(64)
            .take_while(move |&index| self.mentions[index].run.start >= floor);
        near.filter_map(|index| self.meanings[index])
    }

    /// The index of a law, which is added if it is new.
    pub fn include(&mut self, law: Law) -> usize {
        self.laws
            .iter()
            .take(MOST_COMPARED)
            .position(|other| other.name == law.name)
            .unwrap_or_else(|| {
                self.laws.push(law);
                self.laws.len() - 1
            })
    }

    /// Chooses between Acts of the judgment that a short name fits equally.
    fn among(&self, words: &Words, index: usize, rivals: &[usize]) -> Option<usize> {
        let at = self.mentions[index].run.start;
        let just_named = only(self.before(words, at, 0).filter(|law| rivals.contains(law)));
        let editions =
            rivals.iter().all(|&law| self.laws[law].is_edition_of(&self.laws[rivals[0]]));
        let newest = rivals.iter().copied().max_by_key(|&law| self.laws[law].year);
        just_named.or(newest.filter(|_| editions))
    }

    fn by_context(&mut self, words: &Words, index: usize) -> Option<usize> {
        let mention = &self.mentions[index];
        let fits = |law: &usize| self.laws[*law].answers_to(mention.sort);
        let all = || (0..self.laws.len().min(MOST_COMPARED)).filter(fits);
        let of_year = || all().filter(|&law| self.laws[law].year == mention.year);
        let at = mention.run.start;
        match mention.way {
            Way::Said => self.before(words, at, SAID_REACH).find(fits),
            Way::This => only(self.before(words, at, 2).filter(fits)),
            Way::Bare => only(all().filter(|&law| self.laws[law].is_principal())),
            Way::Year => only(of_year())
                .or_else(|| only(of_year().filter(|&law| self.laws[law].is_principal()))),
            Way::Number => {
                let named = only(of_year().filter(|&law| !self.laws[law].is_numbered));
                let law = Law::numbered(words, mention);
                named.or_else(|| Some(self.include(law)))
            }
            Way::Name | Way::Acronym => None,
        }
    }
}

/// For each mention that is a defined short name, the mention that defines it. The latest
/// definition before it holds, or else the first after it.
fn definers(mentions: &[Mention], definitions: &[Definition]) -> Vec<Option<usize>> {
    let mut defined: FxHashMap<_, Vec<&Definition>> = FxHashMap::default();
    for definition in definitions {
        defined.entry((definition.print, definition.year)).or_default().push(definition);
    }
    let definer = |(index, mention): (usize, &Mention)| {
        let all = defined.get(&(mention.print, mention.year))?;
        let definition = all[all.partition_point(|other| other.of <= index).saturating_sub(1)];
        let applies = match mention.way {
            Way::Said => definition.is_said,
            Way::This | Way::Number => false,
            _ => definition.of != index,
        };
        applies.then_some(definition.of)
    };
    mentions.iter().enumerate().map(definer).collect()
}

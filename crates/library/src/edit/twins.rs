//! Whether a judgment is one that the library already has, perhaps in another print.

use peshkar_law::{CaseName, Citation, Likeness};
use rustc_hash::FxHashMap;

use crate::card::Card;
use crate::error::Result;
use crate::index::entry::{Entry, docket};
use crate::index::snapshot::Snapshot;
use crate::index::terms::Tag;
use crate::phrases::Phrases;
use crate::store::pack::Place;

/// The share of each one's phrases that two prints have in common. Headers and headnotes differ.
const SAME_PRINT: f32 = 0.7;

/// A bench that decides hundreds of cases in a day may give them one number or citation.
const MOST_COMPARED: usize = 16;

/// An entry that is the same judgment as a new one.
#[derive(Clone)]
pub(crate) struct Twin {
    pub card: Card,
    /// `None` if it was added since the last commit.
    pub place: Option<Place>,
    /// Whether the new one is a changed text under the same id.
    pub is_outdated: bool,
}

/// The entries added since the last commit, which no snapshot shows.
#[derive(Default)]
pub(crate) struct Recent {
    entries: Vec<(Card, Vec<u16>)>,
    tagged: FxHashMap<String, Vec<usize>>,
}

impl Recent {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn push(&mut self, entry: &Entry) {
        with_tags(entry, |tag, _| {
            self.tagged.entry(tag.text()).or_default().push(self.entries.len());
        });
        self.entries.push((entry.card.clone(), entry.trail.clone()));
    }

    pub fn find(&self, tag: Tag) -> impl Iterator<Item = &(Card, Vec<u16>)> {
        self.tagged.get(&tag.text()).into_iter().flatten().map(|&index| &self.entries[index])
    }

    /// The twin of `new` among these entries and the snapshot's.
    pub fn twin(&self, snapshot: &Snapshot, new: &Entry) -> Result<Option<Twin>> {
        let mut found = Ok(None);
        with_tags(new, |tag, is_proof| {
            if let Ok(None) = found {
                found = self.twin_by(snapshot, new, tag, is_proof);
            }
        });
        found
    }

    fn twin_by(
        &self,
        snapshot: &Snapshot,
        new: &Entry,
        tag: Tag,
        is_proof: bool,
    ) -> Result<Option<Twin>> {
        for (card, trail) in self.find(tag).take(MOST_COMPARED) {
            if is_proof || is_same_case(card, &new.card) && is_same_print(trail, &new.trail) {
                return Ok(Some(Twin { card: card.clone(), place: None, is_outdated: false }));
            }
        }
        for address in snapshot.tagged(tag)?.into_iter().take(MOST_COMPARED) {
            let sheet = snapshot.sheet(address)?;
            let card = sheet.card()?;
            let is_print = || is_same_print(&sheet.trail().collect::<Vec<_>>(), &new.trail);
            if is_proof || is_same_case(&card, &new.card) && is_print() {
                let is_outdated = card.id == new.card.id && card.key != new.card.key;
                return Ok(Some(Twin { card, place: Some(snapshot.place(address)), is_outdated }));
            }
        }
        Ok(None)
    }
}

/// Calls `visit` with each tag that a twin may share, and whether sharing it is proof.
fn with_tags(entry: &Entry, mut visit: impl FnMut(Tag, bool)) {
    visit(Tag::Key(entry.card.key), true);
    let Some(wording) = entry.wording else { return };
    visit(Tag::Wording(wording), true);
    visit(Tag::Id(&entry.card.id), false);
    docket(&entry.card).iter().for_each(|docket| visit(Tag::Docket(docket), false));
    for citation in entry.card.citations.iter().filter_map(|c| c.parse::<Citation>().ok()) {
        visit(Tag::Reported(citation.key()), false);
    }
}

/// Courts pass orders in the same words for different parties, and on different days.
fn is_same_case(a: &Card, b: &Card) -> bool {
    let agree = |a: Option<String>, b: Option<String>| a.zip(b).is_none_or(|(a, b)| a == b);
    let is_same_name = match (a.parties(), b.parties()) {
        (Some(a), Some(b)) => {
            a == b || CaseName::parse(a).likeness(&CaseName::parse(b)) == Likeness::Same
        }
        (a, b) => a == b,
    };
    is_same_name && agree(a.date.clone(), b.date.clone()) && agree(docket(a), docket(b))
}

fn is_same_print(a: &[u16], b: &[u16]) -> bool {
    let share = |of: &[u16], other: &[u16]| {
        let covered = Phrases::new(of).covered_by(other.iter().copied());
        covered.iter().filter(|&&is_covered| is_covered).count() as f32 / of.len().max(1) as f32
    };
    share(a, b) >= SAME_PRINT && share(b, a) >= SAME_PRINT
}

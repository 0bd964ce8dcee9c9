//! Chooses another edition of an Act where the one that its date suggests has no such section.

use super::attach::Tie;
use super::mention::{Mention, Unit};
use crate::statute::{Acts, FORGOTTEN, Law, Statutes};

/// Mends the meaning of each name without a year that is tied to a section past its Act's end.
pub fn settle(acts: &Acts, statutes: &mut Statutes, mentions: &[Mention], ties: &[Tie]) {
    // For each Act: how many of its sections fit, and the names that were moved, and where to.
    let mut fitting = vec![0; statutes.laws.len()];
    let mut moved = vec![Vec::new(); statutes.laws.len()];
    for (mention, &tie) in mentions.iter().zip(ties) {
        let Tie::To(named) = tie else { continue };
        let law = statutes.meanings[named].filter(|&law| law < fitting.len());
        let Some(law) = law.filter(|_| mention.unit == Unit::Section) else { continue };
        let mut sections = mention.items.iter().map(|item| item.number.base.as_str());
        match sections.find(|section| statutes.laws[law].ends_before(section)) {
            Some(section) if statutes.mentions[named].year.is_none() => {
                if let Some(other) = edition_with(acts, statutes, law, section) {
                    moved[law].push((named, other));
                }
            }
            _ => fitting[law] += 1,
        }
    }
    for (law, moved) in moved.iter().enumerate().filter(|(_, moved)| !moved.is_empty()) {
        let mut names = statutes.mentions.iter().zip(&statutes.meanings);
        let is_printed = names.any(|(name, &meaning)| meaning == Some(law) && name.year.is_some());
        // With no year printed, the edition was a guess, which these sections show to be wrong.
        if !is_printed && moved.len() >= fitting[law] {
            let meanings = statutes.meanings.iter_mut().filter(|meaning| **meaning == Some(law));
            meanings.for_each(|meaning| *meaning = Some(moved[0].1));
        }
        moved.iter().for_each(|&(named, other)| statutes.meanings[named] = Some(other));
    }
}

/// The earlier or later edition that has a section, as an index of the judgment's laws.
fn edition_with(acts: &Acts, statutes: &mut Statutes, law: usize, section: &str) -> Option<usize> {
    let (own, era) = (&statutes.laws[law], statutes.era);
    let editions = acts.named(own.title()).into_iter();
    let mut editions = editions.filter(|act| act.year <= Some(era) && !act.ends_before(section));
    let other = editions.next()?;
    // Long after an edition's repeal, such a number is as likely to be a slip.
    let is_forgotten =
        own.year.is_some_and(|year| other.year < own.year && era >= year + FORGOTTEN)
            && statutes.laws.iter().all(|law| law.name != other.name);
    let name = if is_forgotten { own.title() } else { &other.name };
    Some(statutes.include(Law::known(name.into(), acts)))
}

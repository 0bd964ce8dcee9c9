//! What must hold of a side, whatever the model says of each phrase alone.

use peshkar_document::Side;
use peshkar_text::{Gap, Key, section};

use super::label::{Label, Labelled, Naming, Region};
use super::phrase::{COLON, COMMA};
use super::vocabulary::Class;
use crate::card::table::TABLE;
use crate::words::Words;

const OFFICERS: &[Key] = keys!(section(TABLE, "officers"));
/// A name of more phrases than this has taken in an address.
const LONGEST: usize = 7;

pub fn settle(words: &Words, title: &mut [Labelled]) {
    for block in title.chunk_by_mut(|a, b| a.label.region() == b.label.region()) {
        if let Region::Party(_) = block[0].label.region() {
            join_bare_name(block);
            join_neighbours(words, block);
        }
    }
    for side in [Side::Petitioner, Side::Respondent] {
        name_side(title, Region::Party(side));
    }
}

/// A lone party with no address is all name, up to its "& Ors." or "... Appellant".
fn join_bare_name(block: &mut [Labelled]) {
    let Some(first) = block.iter().position(|line| line.label.naming() == Naming::First) else {
        return;
    };
    let is_end =
        |line: &Labelled| line.phrase.class.is_side() || line.phrase.class == Class::Others;
    let Some(end) = (first..block.len()).find(|&index| is_end(&block[index])) else { return };
    let is_wording = |line: &Labelled| {
        matches!(
            line.phrase.class,
            Class::Plain | Class::Revenue | Class::Joining | Class::For | Class::Address
        ) && line.phrase.classes & (Class::Place.bit() | Class::Number.bit() | Class::Prose.bit())
            == 0
    };
    let leads_on = |line: &Labelled| {
        is_wording(line)
            && line.phrase.class != Class::Address
            && !line.phrase.after.has(COMMA | COLON)
    };
    let start = block[..first].iter().rposition(|line| !leads_on(line)).map_or(0, |last| last + 1);
    let name = &mut block[start..end];
    let is_bare = name.len() <= LONGEST
        && name.iter().all(is_wording)
        && name.iter().skip(1).all(|line| !line.phrase.before.has(COMMA | COLON))
        && name.iter().filter(|line| line.label.naming() == Naming::First).count() == 1;
    for (index, line) in name.iter_mut().enumerate().filter(|_| is_bare) {
        let naming = if index == 0 { Naming::First } else { Naming::Further };
        line.label = Label::of(line.label.region(), naming).unwrap_or(line.label);
    }
}

/// A name takes in the bare line that runs into it, and an officer the "of Customs" or ", Pune" after it.
fn join_neighbours(words: &Words, block: &mut [Labelled]) {
    let is_plain = |line: &Labelled| {
        let unlike_a_name = Class::Number.bit() | Class::Prose.bit() | Class::Case.bit();
        line.label.naming() == Naming::Outside
            && line.phrase.class == Class::Plain
            && line.phrase.classes & unlike_a_name == 0
            && words.is_capital(line.phrase.run.start)
    };
    for index in 1..block.len() {
        let [before, line] = &mut block[index - 1..=index] else { continue };
        let (region, between) = (line.label.region(), line.phrase.before);
        let label = |naming| Label::of(region, naming).unwrap_or(Label(0));
        if line.label.naming() == Naming::First
            && index == 1
            && is_plain(before)
            && !between.has(!0)
        {
            (before.label, line.label) = (label(Naming::First), label(Naming::Further));
        } else if before.label.naming() != Naming::Outside && between.gap < Gap::Wide {
            let is_officer = words.any(before.phrase.run.clone(), OFFICERS)
                || before.phrase.run.clone().all(|at| words.size(at) <= 2);
            let is_place =
                between.trailing == COMMA && is_plain(line) && line.phrase.terms.len() <= 3;
            let is_charge = between.trailing == 0 && words.is(line.phrase.run.start, keys!("of"));
            if is_officer && (is_place || is_charge) {
                line.label = label(Naming::Further);
            }
        }
    }
}

/// A side has a name. If none was found, it is the side's first words.
fn name_side(title: &mut [Labelled], side: Region) {
    let is_named =
        |line: &Labelled| line.label.region() == side && line.label.naming() != Naming::Outside;
    let opens_side = |pair: &[Labelled]| {
        pair[1].label.region() == side
            && pair[1].phrase.class.may_name()
            && (pair[1].phrase.before.is_line() || pair[0].label.region() == Region::Versus)
    };
    if !title.iter().any(is_named)
        && let Some(before) = title.windows(2).position(opens_side)
    {
        title[before + 1].label = Label::of(side, Naming::First).unwrap_or(title[before + 1].label);
    }
}

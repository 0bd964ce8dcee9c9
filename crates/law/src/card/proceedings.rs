//! The kinds of proceeding, ranked: an appeal outranks the suit or application in it.

use peshkar_text::Key;

use crate::words::{At, Run, Words};

pub const SUIT: u8 = 4;
pub const PETITION: u8 = 8;
pub const REVISION: u8 = 10;

pub const PROCEEDINGS: [(u8, &[Key]); 5] = [
    (12, keys!("appeal appeals")),
    (REVISION, keys!("revision revisions reference references")),
    (PETITION, keys!("petition petitions writ slp slps wp")),
    (6, keys!("application applications motion")),
    (SUIT, keys!("suit suits complaint case cases matter matters proceeding proceedings")),
];

pub fn rank_in(words: &Words, run: Run) -> Option<u8> {
    let rank =
        PROCEEDINGS.iter().find(|(_, nouns)| words.any(run.clone(), nouns)).map(|&(rank, _)| rank);
    let is_abbreviation = |at: At| {
        let letters = words.raw(at).trim_end_matches('s');
        letters.bytes().all(|letter| letter.is_ascii_uppercase())
            && ((2..=6).contains(&letters.len())
                || words.is_initial(at) && words.is_initial(at + 2))
    };
    let abbreviated = || run.clone().any(is_abbreviation);
    if words.any(run.clone(), keys!("prayer")) && words.any(run.clone(), keys!("bail")) {
        return Some(PETITION);
    }
    rank.or_else(|| {
        (abbreviated() && !words.any(run.clone(), keys!("order judgment fir"))).then_some(5)
    })
}

/// Whether the words speak of the side applications that fall with the main case.
pub fn is_ancillary(words: &Words, run: Run, rank: u8) -> bool {
    const SIDE: &[Key] = keys!(
        "pending interlocutory interim connected stay impleadment intervention condonation delay
         exemption ia ias consequential accompanying amendment substitution"
    );
    let if_any =
        run.clone().any(|at| words.reads(at, keys!("if any")) || words.reads(at, keys!("i . a")));
    rank < REVISION && (if_any || words.any(run, SIDE))
}

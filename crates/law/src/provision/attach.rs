//! Ties a provision to the Act that its own sentence names for it.

use peshkar_text::Key;

use super::mention::{Mention, Unit};
use super::number::{Reader, past_read_with};
use crate::statute::{Law, Sort, Way};
use crate::table::wording;
use crate::words::At;

/// What the words beside a provision say of its Act.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    /// This mention of an Act.
    To(usize),
    /// Something that is no known Act: "of the Scheme".
    Foreign,
    /// A private document: "of the agreement".
    Private,
    Loose,
}

const BETWEEN: &[Key] = keys!(
    "of the , - said aforesaid above that this erstwhile old new amended unamended repealed then
     first second third principal respectively etc both all same our ' \" `"
);
const PRIVATE: &[Key] = wording!("private");

/// Whether a law has provisions of this unit.
pub fn fits(unit: Unit, law: &Law) -> bool {
    match unit {
        Unit::Section => matches!(law.sort, Sort::Act | Sort::Code | Sort::Ordinance | Sort::Other),
        Unit::Article => {
            law.sort == Sort::Constitution || law.has_word("limitation") || law.has_word("stamp")
        }
        Unit::Rule => law.sort == Sort::Rules,
        Unit::Order => {
            law.sort == Sort::Code && law.has_word("civil")
                || law.sort == Sort::Rules && law.has_word("court")
        }
        Unit::Regulation => law.sort == Sort::Regulations,
        Unit::Clause => law.sort == Sort::Order,
        Unit::Entry | Unit::Schedule | Unit::Chapter => true,
    }
}

/// What each mention's own sentence says of its Act, passed along lists and "read with" chains.
pub fn ties(reader: &Reader, mentions: &[Mention]) -> Vec<Tie> {
    let statutes = reader.statutes;
    let law_of = |named: usize| statutes.meanings[named].map(|law| &statutes.laws[law]);
    let mut ties: Vec<Tie> =
        mentions.iter().map(|mention| following(reader, mention.run.end)).collect();
    let suits = |index: usize, from: usize, tie: Tie| {
        let (unit, other) = (mentions[index].unit, mentions[from].unit);
        let nested = other.is_minor() && reader.words.is(mentions[index].run.end, keys!("of in"));
        let law = if let Tie::To(named) = tie { law_of(named) } else { None };
        unit == other
            || nested
            || law.is_some_and(|law| {
                fits(unit, law) && (unit != Unit::Article || law.sort == Sort::Constitution)
            })
    };
    let pass_back = |ties: &mut [Tie]| {
        for index in (1..mentions.len()).rev() {
            let joined =
                || join(reader, mentions[index - 1].run.end, mentions[index].run.start).is_some();
            if ties[index - 1] == Tie::Loose
                && ties[index] != Tie::Loose
                && suits(index - 1, index, ties[index])
                && joined()
            {
                ties[index - 1] = ties[index];
            }
        }
    };
    pass_back(&mut ties);
    for (index, mention) in mentions.iter().enumerate() {
        if ties[index] != Tie::Loose {
            continue;
        }
        let earlier = index.checked_sub(1).map(|earlier| (earlier, ties[earlier]));
        let named = preceding(reader, mention, earlier.map(|(_, tie)| tie));
        ties[index] = match (named, earlier) {
            (Some(named), _) if law_of(named).is_none_or(|law| fits(mention.unit, law)) => {
                Tie::To(named)
            }
            (_, Some((earlier, tie @ Tie::To(named)))) if suits(index, earlier, tie) => {
                let (named_end, end) = (statutes.mentions[named].end, mentions[earlier].run.end);
                let join = join(reader, named_end.max(end), mention.run.start);
                let continues = join == Some(Join::ReadWith) || join.is_some() && named_end <= end;
                if continues { tie } else { Tie::Loose }
            }
            _ => Tie::Loose,
        };
    }
    pass_back(&mut ties);
    ties
}

/// The Act named straight after the provision that ends at `end`.
pub fn following(reader: &Reader, end: At) -> Tie {
    let (words, statutes) = (reader.words, reader.statutes);
    let start = reader.past_part(end);
    let mut at = start;
    for _ in 0..10 {
        if let Some(index) = statutes.starting_at(at) {
            let is_subject = words.mark(start) == b','
                && !words.any(start..at, keys!("of"))
                && !statutes.mentions[index].is_named();
            // In "323/115 of IPC/BNS", each number has its own code.
            let end = statutes.mentions[index].end;
            let slash = words.past(end, keys!(","));
            if words.mark(slash) == b'/' && reader.is_statute(slash + 1) {
                return Tie::Foreign;
            }
            return if is_subject { Tie::Loose } else { Tie::To(index) };
        }
        let leads_in =
            words.is(at, keys!("in under to (")) && (at == start || words.mark(at - 1) == b',');
        let is_acronym = |at| {
            statutes
                .starting_at(at)
                .is_some_and(|index| statutes.mentions[index].way == Way::Acronym)
        };
        at = match words.past_bracket(at, 24) {
            Some(end) if !reader.is_statute(words.past(at + 1, keys!("of"))) => end,
            _ if words.is(at, BETWEEN)
                || leads_in
                || words.mark(at) == b'.' && is_acronym(at + 1) =>
            {
                at + 1
            }
            _ if words.is(at, keys!("schedule")) && words.is(at + 1, keys!("to of")) => at + 2,
            _ => break,
        };
    }
    let nested = words.any(
        at..at + 2,
        keys!("schedule chapter part list order section article rule which act code rules"),
    );
    match () {
        _ if words.any(start..at, keys!("old new erstwhile repealed"))
            && words.is(start, keys!("of")) =>
        {
            Tie::Foreign
        }
        _ if words.is(at, keys!("code"))
            && words.is(at + 1, keys!("of on"))
            && words.is_capital(at + 2) =>
        {
            Tie::Foreign
        }
        _ if !words.is(start, keys!("of")) || nested || !words.is_letters(at) => Tie::Loose,
        _ if words.any(at..at + 3, PRIVATE) => Tie::Private,
        _ => Tie::Foreign,
    }
}

/// The Act named before: "the Act, Section 138 of which", "IPC Section 302", "Section 5 thereof".
fn preceding(reader: &Reader, mention: &Mention, earlier: Option<Tie>) -> Option<usize> {
    let (words, statutes) = (reader.words, reader.statutes);
    let (start, end) = (mention.run.start, mention.run.end);
    let index =
        statutes.mentions.partition_point(|other| other.run.start < start).checked_sub(1)?;
    let before = &statutes.mentions[index];
    let points_back = words.is(end, keys!("thereof whereof therein thereto ibid"))
        || words.reads(end, keys!("of which"))
        || words.is(start - 1, keys!("its whose"));
    let gap = words.past_all(before.end, keys!(", : - ( u / particularly especially specifically more in particular namely viz vide under by"));
    let adjoins = gap >= start && earlier != Some(Tie::To(index));
    let sentences_apart = || words.sentence_index(start) - words.sentence_index(before.run.start);
    (adjoins && sentences_apart() == 0 || points_back && sentences_apart() <= 2).then_some(index)
}

/// How two provisions in a row are joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Join {
    /// "and", a comma, or "of" before a chapter or schedule.
    List,
    ReadWith,
}

/// The join between the tokens at `end` and `next`, if nothing else stands there.
fn join(reader: &Reader, end: At, next: At) -> Option<Join> {
    const JOINING: &[Key] = keys!(
        ", / & and or as well also under u of to in the punishable each both but not nor with along
         alongwith alternatively proviso first second explanation aid"
    );
    let words = reader.words;
    let (mut at, mut join) = (reader.past_part(end), Join::List);
    for _ in 0..12 {
        if at >= next {
            return (at == next).then_some(join);
        }
        at = match past_read_with(words, at) {
            Some(end) => {
                join = Join::ReadWith;
                end
            }
            None if words.is(at, JOINING) => at + 1,
            None => words.past_bracket(at, 24)?,
        };
    }
    None
}

//! The provisions that a judgment cites, each with its Act.

mod attach;
mod edition;
mod infer;
mod mention;
mod number;

use peshkar_document::Provision;

pub use mention::Unit;

use crate::cues::{Cue, Cues};
use crate::statute::{Acts, Law, Statutes, Way};
use crate::words::{At, Run, Words};
use attach::Tie;
use infer::Stated;
use mention::Mention;
use number::Reader;

/// One provision at one place in the text.
pub struct Cited {
    pub run: Run,
    pub certain: bool,
    /// The provision, without its statute and mentions.
    pub provision: Provision,
    /// An index of the judgment's laws.
    pub law: Option<usize>,
    /// The mention of an Act that the words tie it to.
    pub tie: Option<usize>,
    /// The Act that its form implies, if the judgment names none for it.
    implied: Option<&'static str>,
}

/// Every provision, in order. An Act that is implied but never named is added to `statutes`.
/// `home_act` is the Act under which the court sits, if it has just one.
pub fn find(
    words: &Words,
    cues: &Cues,
    acts: &Acts,
    statutes: &mut Statutes,
    home_act: Option<&'static str>,
) -> Vec<Cited> {
    let reader = Reader { words, statutes };
    let mentions = mentions(&reader, cues);
    let ties = attach::ties(&reader, &mentions);
    edition::settle(acts, statutes, &mentions, &ties);
    let reader = Reader { words, statutes };
    let mut stated = Stated::default();
    for (mention, &tie) in mentions.iter().zip(&ties) {
        match tie {
            Tie::To(index) => match statutes.meanings[index] {
                Some(law) => stated.add(mention, law),
                None if statutes.mentions[index].year.is_some() => stated.add_foreign(mention),
                None => {}
            },
            Tie::Foreign | Tie::Private => stated.add_foreign(mention),
            Tie::Loose => {}
        }
    }
    let has_other_articles = stated.has_other_articles(&statutes.laws);
    let mut cited = Vec::new();
    for (mention, &tie) in mentions.iter().zip(&ties) {
        let tied = if let Tie::To(index) = tie { Some(index) } else { None };
        let certain = mention.certain || tied.is_some();
        if tie == Tie::Private || mention.unit.is_minor() && !certain {
            continue;
        }
        let named = tied.map(|index| &statutes.mentions[index]);
        let is_open = tie == Tie::Loose
            || named.is_some_and(|named| named.year.is_none() && !named.is_named());

        for item in &mention.items {
            let is_open = is_open && !stated.is_foreign(mention, item);
            let inferred = || {
                is_open
                    .then(|| stated.infer(&reader, mention, item, named.map(|named| named.sort)))?
            };
            let law = tied.and_then(|index| statutes.meanings[index]).or_else(inferred);
            let implied = infer::implied(mention, item)
                .filter(|_| is_open && (tie == Tie::Loose || mention.unit == Unit::Order));
            let implied = implied.filter(|_| {
                mention.unit != Unit::Article || !has_other_articles || item.number.base.len() > 2
            });
            let implied = implied.or(home_act.filter(|_| is_open && mention.unit == Unit::Section));
            let (kind, number, rule) =
                (mention.unit.name().into(), item.number.written(), item.rule.clone());
            let provision = Provision { kind, number, rule, ..Provision::default() };
            cited.push(Cited {
                run: mention.run.clone(),
                certain,
                provision,
                law,
                tie: tied,
                implied,
            });
        }
    }
    for cited in cited.iter_mut().filter(|cited| cited.law.is_none()) {
        cited.law = cited.implied.map(|name| statutes.include(Law::known(name.into(), acts)));
    }
    cited
}

fn mentions(reader: &Reader, cues: &Cues) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    for at in cues.of(Cue::Provision) {
        if mentions.last().is_none_or(|last| at >= last.run.end)
            && let Some(mention) = mention::read(reader, at)
        {
            mentions.pop_if(|last| mention.run.start < last.run.end);
            mentions.push(mention);
        }
    }
    let statutes = 0..reader.statutes.mentions.len();
    let unannounced = statutes.filter_map(|index| {
        without_keyword(reader, index, &mentions)
            .or_else(|| after_acronym(reader, index, &mentions))
    });
    let unannounced: Vec<_> = unannounced.collect();
    mentions.extend(unannounced);
    mentions.sort_by_key(|mention| mention.run.start);
    mentions.dedup_by(|later, earlier| later.run.start < earlier.run.end);
    mentions
}

/// The "25" of "Section 302 IPC and 25 of the Arms Act", or the "302" of "under 302 IPC".
fn without_keyword(reader: &Reader, statute: usize, found: &[Mention]) -> Option<Mention> {
    let (words, statutes) = (reader.words, reader.statutes);
    let start = statutes.mentions[statute].run.start;
    let last = (start - 4..start).rfind(|&at| !words.is(at, keys!("of the said ,")))?;
    let before = found[..found.partition_point(|mention| mention.run.start < start)].last();
    let floor = before.map_or(0, |mention| mention.run.end).max(start - 40);
    if last < floor || !(words.is_digits(last) || words.is_closing(last) || words.is_initial(last))
    {
        return None;
    }
    let after_statute = |at: At| {
        let earlier = statutes.mentions[..statute].iter().rev().take(2);
        let mut ends = earlier
            .flat_map(|other| [Some(other.end), words.past_bracket(other.end, 16)])
            .flatten();
        ends.any(|end| reader.past_separator(words.past(end, keys!("."))) == Some(at))
    };
    // A table of offences has its "Sections" far above.
    let is_offence_list = |at: At| {
        words.size(at) == 3
            && !words.touches(at)
            && words.mark(at + 1) == b','
            && words.size(at + 2) == 3
            && !words.touches(at + 2)
            && words.is_upper(start)
    };
    let begins = |&at: &At| {
        words.is_digits(at)
            && (words.is(at - 1, keys!("under"))
                || words.tagged_at(at, "PROVISION").is_some_and(|run| run.start == at)
                || before.is_some() && after_statute(at)
                || is_offence_list(at))
    };
    (floor..start).filter(begins).find_map(|at| {
        let (numbers, end) = reader.list(at, false)?;
        let law = statutes.meanings[statute].map(|law| &statutes.laws[law]);
        let units = [Unit::Section, Unit::Article, Unit::Rule];
        let unit = units.into_iter().find(|&unit| law.is_none_or(|law| attach::fits(unit, law)))?;
        (attach::following(reader, end) == Tie::To(statute))
            .then(|| Mention::new(at..end, unit, numbers, true))
    })
}

/// The "302" of "IPC 302", if it is marked as a provision.
fn after_acronym(reader: &Reader, statute: usize, found: &[Mention]) -> Option<Mention> {
    let (words, named) = (reader.words, &reader.statutes.mentions[statute]);
    let at = named.end;
    let before = found[..found.partition_point(|mention| mention.run.start <= at)].last();
    let is_taken = before.is_some_and(|mention| mention.run.end + 3 > named.run.start);
    if named.way != Way::Acronym || is_taken || words.tagged_at(at, "PROVISION").is_none() {
        return None;
    }
    let (numbers, end) = reader.list(at, false)?;
    Some(Mention::new(at..end, Unit::Section, numbers, true))
}

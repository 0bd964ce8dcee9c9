//! Finds the words that name an Act, in full, in short, or as "the said Act".

use peshkar_text::Key;

use super::name::{Print, Sort};
use super::table::Acts;
use crate::cues::{Cue, Cues};
use crate::table::wording;
use crate::words::{At, Run, Words, overlaps, year_in};

/// How an Act is referred to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// "the Arms Act".
    Name,
    /// "IPC", which may also stand for something else.
    Acronym,
    /// "Act 45 of 1860".
    Number,
    /// "the 1996 Act".
    Year,
    /// "the Act".
    Bare,
    /// "the said Act".
    Said,
    /// "this Act", inside a quoted section.
    This,
}

#[derive(Debug, Clone)]
pub struct Mention {
    /// The name with its year.
    pub run: Run,
    /// The name alone.
    pub name: Run,
    /// Where the text goes on, after any brackets that number the Act or shorten its name.
    pub end: At,
    pub way: Way,
    pub sort: Sort,
    pub print: Print,
    pub year: Option<u16>,
    /// Whether the words can be nothing but an Act.
    pub certain: bool,
}

impl Mention {
    fn new(words: &Words, name: Run, way: Way, sort: Sort) -> Self {
        let (year, end) = year_after(words, name.end);
        let print = print_of(words, &name);
        Self { run: name.start..end, name, end, way, sort, print, year, certain: false }
    }

    pub fn is_named(&self) -> bool {
        matches!(self.way, Way::Name | Way::Acronym)
    }
}

pub fn print_of(words: &Words, run: &Run) -> Print {
    let named = run.clone().rev().filter(|&at| !words.is_mark(at) && words.year(at).is_none());
    named.fold(Print::default(), |print, at| print.after(words.raw(at)))
}

const JOINERS: &[Key] = keys!("of and & for to from in on at with against by or");
const BEFORE_NAME: &[Key] = wording!("before-act");
const SAID: &[Key] = wording!("said");
const LONGEST_NAME: At = 44;

/// Every mention, in order and apart.
pub fn find(words: &Words, cues: &Cues, acts: &Acts) -> Vec<Mention> {
    let mut mentions: Vec<_> = cues.of(Cue::Law).filter_map(|at| around(words, at, acts)).collect();
    let is_listed = |print| !acts.forms(print).is_empty();
    mentions.extend(cues.of(Cue::Acronym).filter_map(|at| acronym(words, at, is_listed)));
    keep_longest(&mut mentions);
    let is_found = |run: &Run| {
        let next = mentions.partition_point(|mention| mention.run.end <= run.start);
        mentions.get(next).is_some_and(|mention| overlaps(&mention.run, run))
    };
    let missed = words.tagged(&(0..words.end), "STATUTE").filter(|run| !is_found(run));
    let missed: Vec<_> = missed.filter_map(|run| tagged(words, run)).collect();
    mentions.extend(missed);
    keep_longest(&mut mentions);
    mentions
}

pub fn keep_longest(mentions: &mut Vec<Mention>) {
    mentions.sort_by_key(|mention| (mention.run.start, -mention.run.end));
    mentions.dedup_by(|later, earlier| later.run.start < earlier.run.end);
}

/// A name that only the tagger knows, such as "Bombay Civil Manual". It must follow a number.
fn tagged(words: &Words, run: Run) -> Option<Mention> {
    let last = run.clone().rfind(|&at| words.is_letters(at))?;
    let whole = last > run.start || words.is_upper(last) && words.size(last) > 2;
    let numbered = (run.start - 5..run.start).any(|at| words.is_digits(at));
    let way = if last == run.start { Way::Acronym } else { Way::Name };
    let sort = Sort::of(words.key(last)).unwrap_or(Sort::Other);
    let is_part = words.any(run.clone(), keys!("schedule chapter part list section bench court"));
    (whole && numbered && !is_part && words.is_capital(run.start) && words.is_capital(last))
        .then(|| Mention::new(words, run.start..last + 1, way, sort))
}

/// ", 1996", " of 1996" or " (1996)", and the position after it.
fn year_after(words: &Words, end: At) -> (Option<u16>, At) {
    let at = words.past(words.past(end, keys!(".")), keys!(", of ( -"));
    // A footnote's number may be stuck to the year.
    let year = (words.is_digits(at) && words.size(at) <= 6).then(|| year_in(words.raw(at)));
    let bracketed = words.mark(at - 1) == b'(';
    let is_citation = || {
        words.is(at + 1, keys!("scc scr air insc"))
            || bracketed && (words.mark(at + 1) != b')' || words.is_digits(at + 2))
    };
    match year.flatten() {
        Some(year) if !is_citation() => (Some(year), at + 1 + At::from(bracketed)),
        _ => (None, end),
    }
}

/// The mention whose word "Act", "Code" or the like stands at `at`.
fn around(words: &Words, at: At, acts: &Acts) -> Option<Mention> {
    let sort = Sort::of(words.key(at))?;
    if sort == Sort::Constitution {
        return constitution(words, at);
    }
    let has_year = year_after(words, at + 1).0.is_some();
    let needs_year = sort == Sort::Order || words.is(at, keys!("regulation"));
    if needs_year && !(has_year && words.is_capital(at) && words.mark(at + 1) == b',') {
        return None;
    }
    if sort == Sort::Code && words.is(at + 1, keys!("of on")) {
        let known = |run: &Run| !acts.forms(print_of(words, run)).is_empty();
        if let Some(name) = (at + 3..at + 8).map(|end| at..end).find(known) {
            return Some(Mention { certain: true, ..Mention::new(words, name, Way::Name, sort) });
        }
        if words.is_capital(at + 2) && !words.is_capital(at - 1) {
            return code_on_subject(words, at);
        }
    }
    if words.is_lower(at) && words.is(at - 1, keys!("the an to such any these his of")) {
        return None;
    }
    let listed = listed_start(words, at, acts);
    let is_named =
        words.is_capital(at) || sort == Sort::Act && has_year && words.is_capital(at - 1);
    let free = if is_named { free_start(words, at) } else { at };
    let start = match listed {
        Some(start) if start <= free || stands_apart(words, start..at) => start,
        _ => free,
    };
    if start == at {
        return words.is_capital(at).then(|| unnamed(words, at, sort)).flatten();
    }
    let is_listed = listed == Some(start);
    let cited = words.any(start - 3..start, keys!("of under")) || words.is_digits(start - 1);
    if words.is_lower(at) && !has_year && !cited {
        return None;
    }
    if let Some(mention) = numbered(words, start..at + 1, sort).filter(|_| !is_listed) {
        return Some(mention);
    }
    let vague = start + 1 == at
        && words.is(start, keys!("state central local special amending amended amendment"));
    let certain = is_listed
        || has_year
        || sort == Sort::Act && !vague && words.is(start - 1, keys!("the of"));
    Some(Mention { certain, ..Mention::new(words, start..at + 1, Way::Name, sort) })
}

/// "Code on Wages, 2019". With no year, it may be a code of conduct.
fn code_on_subject(words: &Words, at: At) -> Option<Mention> {
    let is_name = |at| words.is_capital(at) || words.is(at, JOINERS) && words.is_capital(at + 1);
    let end = (at + 2..at + 12).find(|&at| !is_name(at))?;
    let mention = Mention::new(words, at..end, Way::Name, Sort::Code);
    mention.year.map(|_| Mention { certain: true, ..mention })
}

/// Whether the capitalised words before a listed name are no part of it, as a State's name is.
fn stands_apart(words: &Words, name: Run) -> bool {
    let before = name.start - 1;
    words.is(before, keys!(", and &"))
        || words.is(name.start, keys!("indian"))
        || words.is(before, keys!("of on"))
            && (name.end - name.start > 2
                || words.is_upper(name.start) && !words.is_upper(name.end))
        || words.is(before - 1, keys!("order"))
}

fn constitution(words: &Words, at: At) -> Option<Mention> {
    let of_india = words.reads(at + 1, keys!("of india"));
    let foreign = words.is_capital(at - 1) && !words.is(at - 1, keys!("the indian our of"))
        || words.is(at + 1, keys!("bench benches makers"))
        || words.is(at + 1, keys!("of")) && words.year(at + 2).is_none();
    let after_article = words.is(at - 2, keys!("of"))
        && words.is(at - 1, keys!("the our"))
        && (words.is_digits(at - 3) || words.is_closing(at - 3));
    if !of_india && (foreign || words.is_lower(at) && !after_article) {
        return None;
    }
    let name = at - At::from(words.is(at - 1, keys!("indian")))..at + if of_india { 3 } else { 1 };
    let mention = Mention::new(words, name, Way::Name, Sort::Constitution);
    Some(Mention { year: None, certain: true, ..mention })
}

/// "Act 45 of 1860", "Bihar Act No. XXX of 1950".
fn numbered(words: &Words, name: Run, sort: Sort) -> Option<Mention> {
    let number = words.past_all(name.end, keys!(", no . ("));
    let is_roman =
        words.is_upper(number) && words.raw(number).bytes().all(|c| b"IVXLC".contains(&c));
    let is_number = is_roman || words.is_digits(number) && words.size(number) < 4;
    let year =
        words.year(number + 2).filter(|_| is_number && words.is(number + 1, keys!("of /")))?;
    let end = number
        + 3
        + At::from(words.any(name.end..number, keys!("(")) && words.is_closing(number + 3));
    let is_titled = name.end - name.start > 3 && words.size(name.end - 2) > 1;
    let mention =
        Mention::new(words, name.clone(), if is_titled { Way::Name } else { Way::Number }, sort);
    Some(Mention { run: name.start..end, end, year: Some(year), ..mention })
}

/// "the Act", "the said Code", "the 1996 Act", "the Act of 1996".
fn unnamed(words: &Words, at: At, sort: Sort) -> Option<Mention> {
    if let Some(mention) = numbered(words, at..at + 1, sort) {
        return Some(mention);
    }
    let mut mention = Mention::new(words, at..at + 1, Way::Bare, sort);
    let start = at - 1 - At::from(words.mark(at - 1) == b'-');
    if let Some(year) = words.year(start) {
        (mention.year, mention.run, mention.end) = (Some(year), start..at + 1, at + 1);
    }
    let before = at - 1 - At::from(words.is_quote(at - 1));
    mention.way = match mention.year {
        Some(_) => Way::Year,
        None if words.is_digits(at + 1) && sort != Sort::Act && sort != Sort::Code => return None,
        None if words.is(at + 1, keys!("of")) && words.is_capital(at + 2) => return None,
        None if words.is(before, SAID) => Way::Said,
        None if words.is(before, keys!("this these")) => Way::This,
        None if words.is(before, keys!("the of")) => Way::Bare,
        None => return None,
    };
    Some(mention)
}

/// The start of the longest listed name that ends at `last`.
fn listed_start(words: &Words, last: At, acts: &Acts) -> Option<At> {
    if words.is(last - 1, keys!("the said this")) {
        return None;
    }
    let mut print = Print::default().after(words.raw(last));
    let (mut start, mut small_words) = (None, 0);
    let before =
        (last - LONGEST_NAME..last).rev().take_while(|&at| !words.is_digits(at) && at >= 0);
    for at in before.filter(|&at| !words.is_mark(at)) {
        small_words += usize::from(words.is_lower(at) && !words.is(at, JOINERS));
        if small_words > 4 {
            break;
        }
        print = print.after(words.raw(at));
        let idle = words.is(at, keys!("the of and said")) || words.raw(at) == "s";
        if !idle && !acts.forms(print).is_empty() && (words.is_capital(at) || words.size(at) > 3) {
            start = Some(at);
        }
    }
    start
}

/// The start of the run of capitalised words that ends at `last`.
fn free_start(words: &Words, last: At) -> At {
    let floor = words.sentence(last).start.max(last - LONGEST_NAME);
    // Beyond a comma or a joining word, a name counts only if "the" or "of" leads into it.
    let (mut start, mut plain_start, mut joined) = (last, last, false);
    let mut at = last - 1;
    while at >= floor {
        let is_dotted = words.is_initial(at) && words.mark(at + 1) == b'.';
        let is_suffix = words.is_digits(at - 1)
            && (words.touches(at) || words.is_initial(at) && !is_dotted)
            || words.mark(at - 1) == b'-' && (words.is_digits(at - 2) || words.is_closing(at - 2));
        let is_other_act =
            joined && words.is(at, keys!("act code rules constitution ipc crpc cpc bns bnss"));
        let is_name = words.is_capital(at) && (is_dotted || !words.is(at, BEFORE_NAME));
        let hyphenated =
            words.mark(at - 1) == b'-' && words.is_letters(at - 2) && words.is_lower(at)
                || words.raw(at) == "s" && words.mark(at - 1) == b'\'';
        let links = matches!(words.mark(at), b'-' | b'\'' | b'/')
            && words.is_letters(at - 1)
            && words.touches(at);
        if words.is(at, JOINERS) || words.mark(at) == b',' {
            if start == last {
                break;
            }
            joined = true;
        } else if is_name && !is_suffix && !is_other_act {
            start = at;
            plain_start = if joined { plain_start } else { at };
        } else if let Some(opening) = words.opening_of(at, 30) {
            if !words.is_letters(opening - 1) && words.mark(opening - 1) != b'.'
                || words.year(at - 1).is_some()
            {
                break;
            }
            at = opening;
        } else if words.mark(at) == b'.' {
            if words.size(at - 1) > 4 || joined && words.is(at - 1, keys!("c pc")) {
                break;
            }
        } else if !hyphenated && !links {
            break;
        }
        at -= 1;
    }
    let led_in = words.is(start - 1, keys!("the of under short as"))
        || words.is_digits(start - 1)
        || words.is_closing(start - 1) && words.is_opening(start - 3) && words.is_digits(start - 4);
    if led_in { start } else { plain_start }
}

/// An abbreviation, with or without dots, that `is_known` accepts.
pub fn acronym(words: &Words, at: At, is_known: impl Fn(Print) -> bool) -> Option<Mention> {
    if words.size(at) == 1 && (words.is_lower(at) || !matches!(words.mark(at + 1), b'.' | b'&')) {
        return None;
    }
    let continues = words.mark(at - 1) == b'.' && words.is_initial(at - 2) && words.touches(at);
    if continues || words.is_lower(at) && !words.is_digits(at - 1) {
        return None;
    }
    let (mut end, mut found) = (at + 1, None);
    for _ in 0..7 {
        let next = words.past(end, keys!(". &"));
        let goes_on = words.is_letters(next) && words.size(next) <= 2;
        if !(goes_on && words.touches(next) && words.is_capital(next))
            && is_known(print_of(words, &(at..end)))
        {
            found = Some(end);
        }
        if !goes_on || words.is_lower(next) && !words.touches(next) {
            break;
        }
        end = next + 1;
    }
    let end = found?;
    let mut mention = Mention::new(words, at..end, Way::Acronym, Sort::Other);
    if mention.year.is_none() && words.mark(end) == b'.' && words.is_initial(end - 1) {
        (mention.run.end, mention.end) = (end + 1, end + 1);
    }
    Some(mention)
}

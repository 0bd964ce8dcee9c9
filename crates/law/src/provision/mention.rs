//! Finds the words that cite provisions, and splits their lists.

use peshkar_text::{Key, key_of_chars};

use super::number::{Number, Reader};
use crate::numeral::{roman, roman_value};
use crate::table::wording;
use crate::words::{At, Run, Words};

/// The division of an Act that a number counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unit {
    Section,
    Article,
    Rule,
    Order,
    Regulation,
    Clause,
    Entry,
    Schedule,
    Chapter,
}

const UNITS: [(Unit, &str, &[Key]); 9] = [
    (Unit::Section, "section", wording!("section")),
    (Unit::Article, "article", wording!("article")),
    (Unit::Rule, "rule", wording!("rule")),
    (Unit::Order, "order", wording!("order")),
    (Unit::Regulation, "regulation", wording!("regulation")),
    (Unit::Clause, "clause", wording!("clause")),
    (Unit::Entry, "entry", wording!("entry")),
    (Unit::Schedule, "schedule", wording!("schedule")),
    (Unit::Chapter, "chapter", wording!("chapter")),
];

const ORDINALS: &[Key] =
    keys!("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth");

impl Unit {
    pub fn keywords() -> Vec<Key> {
        let listed = UNITS.iter().flat_map(|(_, _, keywords)| keywords.iter().copied());
        listed.chain([key_of_chars("§".chars())]).collect()
    }

    pub fn name(self) -> &'static str {
        UNITS[self as usize].1
    }

    /// Whether contracts and books have such parts as often as Acts do.
    pub fn is_minor(self) -> bool {
        matches!(self, Self::Clause | Self::Entry | Self::Schedule | Self::Chapter)
    }

    fn at(words: &Words, at: At) -> Option<Self> {
        let key = words.key(at);
        let listed = UNITS.iter().find(|(_, _, keywords)| keywords.contains(&key));
        listed.map(|&(unit, ..)| unit).or((words.raw(at) == "§").then_some(Self::Section))
    }
}

/// One provision of a mention.
#[derive(Debug, Clone)]
pub struct Item {
    pub number: Number,
    /// The rule within an order.
    pub rule: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Mention {
    pub run: Run,
    pub unit: Unit,
    pub items: Vec<Item>,
    /// Whether it is a provision even with no Act beside it.
    pub certain: bool,
}

impl Mention {
    pub fn new(run: Run, unit: Unit, numbers: Vec<Number>, certain: bool) -> Self {
        let items = numbers.into_iter().map(|number| Item { number, rule: None }).collect();
        Self { run, unit, items, certain }
    }
}

/// The mention whose keyword stands at `at`.
pub fn read(reader: &Reader, at: At) -> Option<Mention> {
    let words = reader.words;
    // "Sec. 5", "Sec., 5", "Sec- tion 5" and "Section(s) 5".
    let first = at + if words.reads(at + 1, keys!("( s )")) { 4 } else { 1 };
    let first = words.past_all(first, keys!(". .. - : no nos tion tions"));
    let first = first + At::from(words.reads(at, keys!("sec . ,")));
    if !words.is_digits(first)
        && roman_value(words.raw(first)).is_none()
        && !words.is(at, keys!("schedule"))
    {
        return None;
    }
    let unit = Unit::at(words, at)?;
    let is_letter = words.size(at) <= 2 && words.is_letters(at);
    let is_us_report = words.mark(at - 1) == b'.' && words.is_digits(at - 3) && words.is_upper(at);
    let under = words.is(at - 1, keys!("/ .")) && words.is(at - 2, keys!("u")) && !is_us_report;
    let after_initial =
        words.mark(at - 1) == b'.' && words.size(at - 2) <= 2 && words.is_letters(at - 2);
    let stuck =
        words.touches(at) && !words.is(at - 1, keys!("( [ , \" -")) && !words.is_digits(at - 1);
    let is_part = words.is(at - 1, keys!("sub")) || words.reads(at - 2, keys!("sub -"));
    let ends_sentence = words.mark(at + 1) == b'.'
        && words.size(at) > 3
        && !words.touches(at + 2)
        && words.mark(first + 1) == b'.';
    if is_part || ends_sentence || is_letter && !under && (stuck || after_initial) {
        return None;
    }
    let mut mention = match unit {
        Unit::Order => order(reader, at, first)?,
        Unit::Schedule | Unit::Chapter => division(reader, at, first, unit)?,
        _ => {
            let (numbers, end) =
                reader.list(first, !matches!(unit, Unit::Section | Unit::Entry))?;
            // Contracts have a "Section 4.3", and "- 19 -" is a page's number.
            let is_contracts = words.mark(end) == b'.'
                && words.touches(end + 1)
                && words.size(end + 1) == 1
                && words.is_digits(end + 1)
                && words.is_lower(words.past(end + 2, keys!(",")));
            let is_page = words.mark(first - 1) == b'-'
                && words.mark(end) == b'-'
                && words.opens_line(end + 1);
            let is_gazette =
                words.is(at - 3, keys!("part")) && words.any(at - 12..at, keys!("gazette"));
            let is_ordinal = words.is(end, keys!("st nd rd th")) && words.touches(end);
            let is_numbered = words.any(at + 1..first, keys!("no nos"));
            // Things seized are marked "Article No. 3".
            let is_exhibit = is_numbered && unit == Unit::Article && !words.is(end, keys!("of"));
            if reader.is_dated(end)
                || is_contracts
                || is_page
                || is_gazette
                || is_ordinal
                || is_exhibit
            {
                return None;
            }

            let is_section = unit == Unit::Section
                && (under
                    || words.is(at - 1, keys!("under"))
                    || words.mark(at + 1) == b'.' && words.is_lower(at));
            Mention::new(
                at..end,
                unit,
                numbers,
                !unit.is_minor()
                    && (!is_numbered || unit == Unit::Rule)
                    && (!is_letter || is_section),
            )
        }
    };
    match unit {
        Unit::Rule => within_order(reader, &mut mention),
        Unit::Entry => within_list(words, &mut mention),
        _ => {}
    }
    if mention.unit != Unit::Order {
        add_parts_after(reader, &mut mention);
        add_parts_before(reader, &mut mention);
    }
    Some(mention)
}

/// A number in digits or Roman letters, as a Roman numeral with any suffix, and its end.
fn numeral(reader: &Reader, at: At) -> Option<(Number, At)> {
    let words = reader.words;
    let value =
        words.number(at).or(roman_value(words.raw(at))).filter(|value| (1..100).contains(value))?;
    let suffix =
        reader.suffix(at + 1).filter(|&at| words.size(at) == 1 && !words.is(at, keys!("r")));
    let base = roman(value) + &suffix.map_or("", |at| words.raw(at)).to_ascii_uppercase();
    Some((Number { base, clauses: Vec::new() }, suffix.unwrap_or(at) + 1))
}

/// "Order 39 Rules 1 and 2".
fn order(reader: &Reader, at: At, first: At) -> Option<Mention> {
    let words = reader.words;
    let (number, end) = numeral(reader, first)?;
    let keyword = words.past(end, keys!(", . -"));
    let is_rule = Unit::at(words, keyword) == Some(Unit::Rule);
    let rules = is_rule.then(|| reader.list(words.past_all(keyword + 1, keys!(". -")), false));
    let Some((rules, end)) = rules.flatten() else {
        let plain = words.is_capital(at)
            && (words.size(at) > 2 || words.reads(at - 2, keys!("u /")))
            && first == at + 1
            && !words.opens_line(first);
        let is_date = words.is_digits(end + 1) && words.is_mark(end) || reader.is_dated(end);
        let certain = words.is_upper(first) && words.size(first) > 1;
        return (plain && !is_date)
            .then(|| Mention::new(at..end, Unit::Order, vec![number], certain));
    };
    let item = |rule: Number| Item { number: number.clone(), rule: Some(rule.written()) };
    Some(Mention {
        run: at..end,
        unit: Unit::Order,
        items: rules.into_iter().map(item).collect(),
        certain: true,
    })
}

/// "Rule 11 of Order VII".
fn within_order(reader: &Reader, mention: &mut Mention) {
    let (words, of) = (reader.words, mention.run.end);
    if words.is(of, keys!("of ,"))
        && Unit::at(words, of + 1) == Some(Unit::Order)
        && let Some((order, end)) = numeral(reader, words.past(of + 2, keys!(". -")))
        && Unit::at(words, words.past(end, keys!(","))) != Some(Unit::Rule)
    {
        for item in &mut mention.items {
            item.rule = Some(std::mem::replace(&mut item.number, order.clone()).written());
        }
        (mention.unit, mention.run.end, mention.certain) = (Unit::Order, end, true);
    }
}

/// "Entry 54 of List II", whose number means nothing without its list.
fn within_list(words: &Words, mention: &mut Mention) {
    let list = words.past_all(mention.run.end, keys!("of in , the"));
    let numeral = words.past(list + 1, keys!("-"));
    let value =
        words.number(numeral).or(roman_value(words.raw(numeral))).filter(|&value| value <= 3);
    if let Some(value) = value.filter(|_| words.is(list, keys!("list"))) {
        let name = format!("List-{}", roman(value));
        mention.items.iter_mut().for_each(|item| item.number.clauses.push(name.clone()));
        (mention.run.end, mention.certain) = (numeral + 1, true);
    }
}

/// "Chapter XII", "Schedule II", "the Seventh Schedule".
fn division(reader: &Reader, at: At, first: At, unit: Unit) -> Option<Mention> {
    let words = reader.words;
    let ordinal = ORDINALS.iter().position(|&key| key == words.key(at - 1));
    let (number, run) = match ordinal.filter(|_| unit == Unit::Schedule) {
        Some(index) => {
            (Number { base: roman(index as u32 + 1), clauses: Vec::new() }, at - 1..at + 1)
        }
        None if words.is_lower(first) => return None,
        None => numeral(reader, first).map(|(number, end)| (number, at..end))?,
    };
    Some(Mention::new(run, unit, vec![number], false))
}

/// The start of "clause" or "sub-section", if such a word stands at `at`.
fn part_word(words: &Words, at: At) -> Option<At> {
    const PARTS: &[Key] = wording!("sub-division");
    let sub = at - 1 - At::from(matches!(words.mark(at - 1), b'-' | b'.'));
    if words.is(sub, keys!("sub")) && Unit::at(words, at).is_some() {
        return Some(sub);
    }
    words.is(at, PARTS).then_some(at)
}

/// "Section 34, sub-section (2)".
fn add_parts_after(reader: &Reader, mention: &mut Mention) {
    let words = reader.words;
    for _ in 0..3 {
        let start = words.past(mention.run.end, keys!(","));
        let Some(word) = (start..start + 3).find(|&at| part_word(words, at) == Some(start)) else {
            break;
        };
        let (clauses, end) = reader.clauses(words.past(word + 1, keys!(".")));
        let is_of_next = words.is(end, keys!("of"))
            && !words.is(end + 1, keys!("the"))
            && !reader.is_statute(end + 1);
        match mention.items.last_mut() {
            Some(item) if !clauses.is_empty() && !is_of_next => item.number.clauses.extend(clauses),
            _ => break,
        }
        mention.run.end = end;
    }
}

/// "clause (b) of sub-section (2) of Section 34", "sub-sections (1) and (2) of Section 5".
fn add_parts_before(reader: &Reader, mention: &mut Mention) {
    let mut firsts = vec![mention.items[0].clone()];
    while let Some((start, parts)) = parts_before(reader, mention.run.start - 1) {
        if parts.len() * firsts.len() > 24 || firsts[0].number.clauses.len() > 5 {
            break;
        }
        let within = |item: &Item, part: &Vec<String>| {
            let mut item = item.clone();
            item.number.clauses.extend(part.iter().cloned());
            item
        };
        firsts =
            firsts.iter().flat_map(|item| parts.iter().map(|part| within(item, part))).collect();
        mention.run.start = start;
    }
    mention.items.splice(..1, firsts);
}

/// The start and the numbers of "sub-sections (1) and (2)", if "of" follows them at `of`.
fn parts_before(reader: &Reader, of: At) -> Option<(At, Vec<Vec<String>>)> {
    let words = reader.words;
    if !words.is(of, keys!("of to")) {
        return None;
    }
    let word = (of - 24..of).rfind(|&at| words.size(at) > 4 || part_word(words, at).is_some())?;
    let start = part_word(words, word)?;
    let mut parts = Vec::new();
    let mut at = words.past(word + 1, keys!(". -"));
    loop {
        let bare = || {
            reader
                .number(at, false)
                .map(|(number, end)| ([vec![number.base], number.clauses].concat(), end))
        };
        let (clauses, end) =
            Some(reader.clauses(at)).filter(|(clauses, _)| !clauses.is_empty()).or_else(bare)?;
        parts.push(clauses);
        if end >= of {
            return (end == of).then_some((start, parts));
        }
        at = reader.past_separator(end)?;
    }
}

//! The names of judges and advocates.

use peshkar_text::{Gap, Key};

use super::Answer;
use crate::spelling::{alike, fold};
use crate::words::{At, Run, Words};

pub const TITLES: &[Key] = keys!(
    "hon ble honble honourable honorable the mr mrs ms miss dr shri sri smt sh kum kumari thiru tmt
     justice chief acting adv advs per"
);
pub const ADDRESSED: &[Key] = keys!("mr mrs ms miss shri sri smt dr sh");
/// The first words of a judge's office.
pub const OFFICES: &[Key] = keys!(
    "judge judges member president vice chairman chairperson magistrate additional addl district
     sessions special civil senior sr metropolitan judicial accountant technical presiding
     principal chief asj adj acj acmm cmm mm jm jmfc jmic"
);
const AFTER_NAME: &[Key] = keys!(
    "jj cj cji acj am and for with advocate advocates adv advs counsel learned ld senior app aga
     agp asg aag aor gp pp ssc government govt public standing solicitor general attorney amicus
     panel judgment judgement order oral date dated coram of no on in by sd new writ criminal
     appeal petition reserved between court high supreme author bench present through versus vs
     whether petitioner respondent appellant this is who assisted ca cav llb llm"
);

/// The name that starts at or after `at`, past any titles.
pub fn read(words: &Words, at: At, limit: At) -> Option<Run> {
    let start =
        (at..at + 20).find(|&at| !words.is(at, TITLES) && !words.is(at, keys!(". ' : - ` \"")))?;
    let (mut end, mut at) = (start, start);
    while at < limit.min(start + 14) {
        let has_name = (start..end).any(|at| words.is_letters(at) && words.size(at) > 2);
        let breaks =
            words.gap(at) >= Gap::Wide && at > start && (has_name || words.gap(at) == Gap::Blank);
        let wraps = words.gap(at) == Gap::Line
            && words.tagged_at(at, "LAWYER").is_some_and(|run| run.start < at);
        let next = words.past(at + 1, keys!("."));
        let name_follows =
            words.is_capital(next) && words.gap(next) < Gap::Wide && !words.is(next, AFTER_NAME);
        let is_rank = has_name
            && (words.is(at, keys!("j")) && !name_follows || words.reads(at, keys!("c . j")));
        let is_other = words.is(at, AFTER_NAME)
            || words.is(at, OFFICES)
            || at > start && words.is(at, TITLES) && !words.is(at, keys!("sri kumari"));
        if breaks && !wraps || is_rank || is_other || has_name && is_degree(words, at) {
            break;
        }
        if words.is_capital(at) {
            end = at + 1 + At::from(words.is_initial(at) && words.mark(at + 1) == b'.');
        } else if !(words.mark(at) == b'.' && words.size(at - 1) <= 4
            || words.mark(at) == b'.' && words.touches(at + 1)
            || matches!(words.mark(at), b'-' | b'\'') && words.touches(at + 1))
        {
            break;
        }
        at += 1;
    }
    let is_forum = !words.opens_line(end) && words.is(end, keys!("bench court tribunal"));
    let is_word =
        |at: At| words.size(at) > 2 && words.raw(at).contains(|c| "aeiouyAEIOUY".contains(c));
    (!is_forum && (start..end).any(is_word)).then_some(start..end)
}

/// "B.Com." or "LL.B.", or "B.A." if a degree in law follows, as initials alone may be a name's.
fn is_degree(words: &Words, at: At) -> bool {
    let is_law = |at: At| words.is(at, keys!("ll llb llm")) || words.reads(at, keys!("l . l ."));
    let is_arts = words.is(at, keys!("b m ba ma")) && words.mark(at + 1) == b'.';
    is_law(at)
        || is_arts
            && (words.is(at + 2, keys!("com sc phil"))
                || words.is(at + 2, keys!("a")) && (at..at + 7).any(is_law))
        || words.reads(at, keys!("c . a . v"))
}

/// The name that ends just before `end`.
pub fn before(words: &Words, end: At) -> Option<Run> {
    let last = (end - 3..end).rfind(|&at| !words.is(at, keys!(", . * ) ]")))?;
    let in_name = |at: At| {
        let is_middle = words.is(at, keys!("sri kumari"))
            && words.is_capital(at - 1)
            && !words.is(at - 1, TITLES)
            && !words.is(at - 1, AFTER_NAME)
            && !words.is(at - 1, keys!("before"));
        is_middle
            || words.is_capital(at)
                && !words.is(at, AFTER_NAME)
                && !words.is(at, TITLES)
                && !words.is(at, OFFICES)
            || words.mark(at) == b'.' && words.size(at - 1) <= 2 && words.is_capital(at - 1)
            || matches!(words.mark(at), b'-' | b'\'') && words.touches(at) && words.touches(at + 1)
    };
    let start = (last - 12..=last)
        .rev()
        .find(|&at| !in_name(at) || at < last && words.gap(at + 1) >= Gap::Wide)?
        + 1;
    read(words, start, last + 2).filter(|run| run.end > last && start <= last)
}

/// People, each kept once under the fullest form of the name.
#[derive(Default)]
pub struct People {
    pub names: Vec<Answer>,
    parts: Vec<Vec<String>>,
}

impl People {
    const MOST: usize = 200;

    fn parts_of(name: &str) -> Vec<String> {
        let parts = crate::table::words_of(name).flat_map(|word| match word.len() {
            2 if word.bytes().all(|c| c.is_ascii_uppercase()) => {
                vec![fold(&word[..1]), fold(&word[1..])]
            }
            _ => vec![fold(word)],
        });
        parts.collect()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let parts = Self::parts_of(name);
        self.parts.iter().position(|known| is_same(known, &parts))
    }

    /// The person's place in the list.
    pub fn add(&mut self, name: Answer) -> Option<usize> {
        let (known, parts) = (self.position(&name.value), Self::parts_of(&name.value));
        let fullness = |parts: &[String]| {
            parts.iter().filter(|part| part.len() > 1).count() * 2 + usize::from(parts.len() > 1)
        };
        match known {
            Some(index) if fullness(&parts) > fullness(&self.parts[index]) => {
                (self.names[index], self.parts[index]) = (name, parts)
            }
            None if self.names.len() < Self::MOST => {
                self.names.push(name);
                self.parts.push(parts);
                return Some(self.names.len() - 1);
            }
            _ => {}
        }
        known
    }
}

/// Whether two names share a word, and each other part of the shorter has its like or its initial.
fn is_same(a: &[String], b: &[String]) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let matches = |x: &String, y: &String| {
        alike(x, y) || (x.len() == 1 || y.len() == 1) && x.chars().next() == y.chars().next()
    };
    let shares = short.iter().any(|x| x.len() > 2 && long.iter().any(|y| alike(x, y)));
    shares && short.iter().all(|x| long.iter().any(|y| matches(x, y)))
        || alike(&a.concat(), &b.concat())
}

//! Whether two names are one person's.

use peshkar_text::{Key, key, section};
use rustc_hash::FxHashMap;

use super::printed::{self, Likeness, OTHERS, TABLE, without_titles};
use crate::spelling::{alike, fold};

const COMMON: &[Key] = keys!(section(TABLE, "common"));
pub(super) const RANKS: &[Key] = keys!(section(TABLE, "rank"));

/// A person's name as it is compared: no titles, and spelling ironed out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct PersonName {
    /// Words and single initials, in order.
    parts: Vec<String>,
    is_common: bool,
}

impl PersonName {
    /// Reads a name, up to any alias, "& Ors." or ", J."
    pub fn new(printed: &str) -> Self {
        Self::with_aliases(printed).next().unwrap_or_default()
    }

    /// Each name of "Rajesh @ Raju alias Munna".
    pub fn with_aliases(printed: &str) -> impl Iterator<Item = Self> {
        let mut names = vec![Self { parts: Vec::new(), is_common: true }];
        for word in printed::words(without_titles(printed)) {
            if word.is(OTHERS) || word.is(RANKS) && word.before.contains(',') {
                break;
            }
            let is_alias = word.is(keys!("alias urf"));
            if is_alias || word.before.contains('@') {
                names.push(Self { parts: Vec::new(), is_common: true });
            }
            let Some(name) = names.last_mut().filter(|_| !is_alias && !word.is(keys!("and")))
            else {
                continue;
            };
            if word.is_initials() {
                name.parts.extend(word.text.chars().map(|c| c.to_lowercase().collect()));
            } else {
                name.parts.push(fold(word.text));
            }
            name.is_common &= word.is(COMMON);
        }
        names.into_iter().filter(|name| !name.parts.is_empty())
    }

    /// Its words without the initials, in a spelling that is only for comparing.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.parts.iter().map(String::as_str).filter(|part| part.len() > 1)
    }

    /// Equal for names that differ only in titles, case, dots and usual changes of spelling.
    pub fn key(&self) -> String {
        self.parts.join(" ")
    }

    /// Whether it is only "Singh", "Devi" or the like, which too many bear to mean one person.
    pub fn is_common(&self) -> bool {
        self.is_common
    }

    /// Orders the forms of one name: words count for more than initials.
    pub fn fullness(&self) -> usize {
        self.words().count() * 2 + self.parts.len()
    }

    /// "A. K. Rao" is the same as "Anil Kumar Rao", and "Anil Rao" and "Rao" are shortened.
    pub fn likeness(&self, other: &Self) -> Likeness {
        let (a, b) = (&self.parts, &other.parts);
        let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        let size = |parts: &[String]| parts.iter().map(String::len).sum::<usize>();
        if short.is_empty() {
            return Likeness::Different;
        }
        // "Ramkumar" and "Ram Kumar".
        if size(a) == size(b)
            && a.iter().flat_map(|part| part.bytes()).eq(b.iter().flat_map(|part| part.bytes()))
        {
            return Likeness::Same;
        }
        let fits = |short: &[String], long: &[String]| {
            is_picked_from(short.iter(), long.iter())
                || is_picked_from(initials_first(short), initials_first(long))
        };
        match fits(short, long) {
            false => Likeness::Different,
            true if short.len() == long.len() => Likeness::Same,
            true => Likeness::Shortened,
        }
    }
}

/// "Kiran G." as "G. Kiran".
fn initials_first(parts: &[String]) -> impl Iterator<Item = &String> {
    let end = parts.iter().rposition(|part| part.len() > 1).map_or(0, |last| last + 1);
    parts[end..].iter().chain(&parts[..end])
}

/// Whether each short part has its like or its initial among the long, in order, and one is a word.
fn is_picked_from<'a>(
    mut short: impl Iterator<Item = &'a String>,
    mut long: impl Iterator<Item = &'a String>,
) -> bool {
    let mut shares_a_word = false;
    let is_initial = |a: &str, b: &str| a.len() == 1 && b.starts_with(a);
    let is_picked = short.all(|a| {
        long.any(|b| {
            let is_alike = alike(a, b);
            shares_a_word |= is_alike && a.len() > 1;
            is_alike || is_initial(a, b) || is_initial(b, a)
        })
    });
    is_picked && shares_a_word
}

/// Names that can be searched, in a time that does not grow with their number.
#[derive(Debug, Clone, Default)]
pub struct Roll {
    /// Each name with the caller's number for its bearer.
    names: Vec<(PersonName, usize)>,
    by_start: FxHashMap<Key, Vec<usize>>,
}

impl Roll {
    /// How many of the latest bearers of one word are compared. With more, that word tells nothing.
    const MOST_COMPARED: usize = 48;

    /// Spellings that are alike mostly start alike.
    fn starts(name: &PersonName) -> impl Iterator<Item = Key> {
        name.words().map(|word| key(word.get(..4).unwrap_or(word)))
    }

    /// Adds one name of `bearer`, who may have several.
    pub fn add(&mut self, name: PersonName, bearer: usize) {
        for start in Self::starts(&name) {
            self.by_start.entry(start).or_default().push(self.names.len());
        }
        self.names.push((name, bearer));
    }

    /// The bearers whose names are like this one, each once, the most alike first.
    pub fn find(&self, name: &PersonName) -> Vec<(usize, Likeness)> {
        let lists = Self::starts(name).filter_map(|start| self.by_start.get(&start));
        let mut found: Vec<_> = lists
            .flat_map(|list| list.iter().rev().take(Self::MOST_COMPARED))
            .map(|&index| (self.names[index].1, name.likeness(&self.names[index].0)))
            .filter(|&(_, likeness)| likeness != Likeness::Different)
            .collect();
        found.sort_by_key(|&(bearer, likeness)| (bearer, std::cmp::Reverse(likeness)));
        found.dedup_by_key(|&mut (bearer, _)| bearer);
        found.sort_by_key(|&(_, likeness)| std::cmp::Reverse(likeness));
        found
    }

    /// The one bearer, among those accepted, whom a name fits best.
    pub fn only(&self, name: &PersonName, accepts: impl Fn(usize) -> bool) -> Option<usize> {
        let mut found = self.find(name).into_iter().filter(|&(bearer, _)| accepts(bearer));
        let (bearer, likeness) = found.next()?;
        let has_rival = found.next().is_some_and(|(_, rival)| rival == likeness);
        (!has_rival && (likeness == Likeness::Same || !name.is_common)).then_some(bearer)
    }
}

//! One standard form of a judge's name, by which a table can be grouped.

use super::person::{PersonName, RANKS};
use super::printed::{self, Likeness, without_titles};
use crate::spelling::{alike, fold};
use crate::table::{rows, words_of};
use crate::words::only;

const SUPREME_COURT: &str = "Supreme Court of India";

/// A judge's name without titles or rank, in ordinary case, with a dot and a space after each
/// initial. In the Supreme Court, each judge also has one choice of initials or full names.
///
/// ```
/// use peshkar_law::names::judge;
///
/// for printed in ["Dr Dhananjaya Y Chandrachud, CJI", "D.Y.CHANDRACHUD"] {
///     assert_eq!(judge(printed, Some("Supreme Court of India")), "D. Y. Chandrachud");
/// }
/// ```
pub fn judge(printed: &str, court: Option<&str>) -> String {
    let name = tidied(printed);
    let listed = (court == Some(SUPREME_COURT)).then(|| listed(&name)).flatten();
    listed.map_or(name, Into::into)
}

fn tidied(printed: &str) -> String {
    let mut name = String::with_capacity(printed.len() + 4);
    for word in printed::words(without_titles(printed)) {
        if word.is(RANKS) && word.before.contains([',', '(']) {
            break;
        }
        let joiner = word.before.chars().next().filter(|c| word.before.len() == c.len_utf8());
        match joiner.filter(|c| matches!(c, '-' | '\'' | '’')) {
            _ if name.is_empty() => {}
            Some(joiner) => {
                name.truncate(name.trim_end_matches('.').len());
                name.push(if joiner == '-' { '-' } else { '\'' });
            }
            None => name.push(' '),
        }
        if word.is_initials() && !word.is(keys!("md")) {
            name.extend(word.text.chars().flat_map(|c| [c.to_ascii_uppercase(), '.', ' ']));
            name.pop();
        } else {
            let mut letters = word.text.chars();
            name.extend(letters.next().into_iter().flat_map(char::to_uppercase));
            let rest = letters.as_str();
            name.push_str(&if word.is_upper() { rest.to_lowercase() } else { rest.into() });
            name.extend(word.is(keys!("md mohd kr")).then_some('.'));
        }
    }
    name
}

/// The one row of the table that a name fits. Its last word and first letter must be the row's.
fn listed(printed: &str) -> Option<&'static str> {
    let name = PersonName::new(printed);
    let surname = name.words().next_back()?;
    let first = printed.chars().next()?;
    let fitting = rows(include_str!("../../data/judges.txt")).filter_map(|mut cells| {
        let standard = cells.next()?;
        let last = words_of(standard).next_back()?;
        let is_near = last.as_bytes()[0].eq_ignore_ascii_case(&surname.as_bytes()[0]);
        if !is_near || !alike(&fold(last), surname) {
            return None;
        }
        // "Kiran Rao" need not be the row's "K. Rao", so each word must stand in the row.
        let forms: Vec<_> = [standard].into_iter().chain(cells).map(PersonName::new).collect();
        let is_listed = |word| forms.iter().flat_map(PersonName::words).any(|own| alike(own, word));
        let likeness = forms.iter().map(|form| name.likeness(form)).max()?;
        let is_whole = likeness == Likeness::Same
            || likeness == Likeness::Shortened
                && standard.starts_with(first)
                && printed.contains(' ');
        (is_whole && name.words().all(is_listed)).then_some(standard)
    });
    only(fitting)
}

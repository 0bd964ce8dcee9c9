//! One standard form of a judge's name, by which a table can be grouped.

use std::sync::OnceLock;

use super::person::{PersonName, RANKS};
use super::printed::{self, Likeness, without_titles};
use crate::spelling::alike;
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

/// A row of the table: the standard form, and every form as it is compared.
struct Listed {
    standard: &'static str,
    forms: Vec<PersonName>,
}

/// The rows whose surnames start with each letter. Few letters are needed in a short run.
static LISTED: [OnceLock<Vec<Listed>>; 26] = [const { OnceLock::new() }; 26];

fn rows_under(letter: u8) -> Vec<Listed> {
    let listed = rows(include_str!("../../data/judges.txt")).filter_map(|mut cells| {
        let standard = cells.next()?;
        let is_under = words_of(standard).next_back()?.as_bytes()[0].eq_ignore_ascii_case(&letter);
        let forms = [standard].into_iter().chain(cells).map(PersonName::new);
        is_under.then(|| Listed { standard, forms: forms.collect() })
    });
    listed.collect()
}

/// The one row of the table that a name fits. Its last word and first letter must be the row's.
fn listed(printed: &str) -> Option<&'static str> {
    let name = PersonName::new(printed);
    let (surname, first) = (name.words().next_back()?, printed.chars().next()?);
    let letter = surname.as_bytes()[0];
    let rows =
        LISTED.get(usize::from(letter.checked_sub(b'a')?))?.get_or_init(|| rows_under(letter));
    let fits = |Listed { standard, forms }: &&Listed| {
        // "Kiran Rao" need not be the row's "K. Rao", so each word must stand in the row.
        let is_listed = |word| forms.iter().flat_map(PersonName::words).any(|own| alike(own, word));
        forms[0].words().next_back().is_some_and(|last| alike(last, surname))
            && name.words().all(is_listed)
            && match forms.iter().map(|form| name.likeness(form)).max() {
                Some(Likeness::Same) => true,
                Some(Likeness::Shortened) => standard.starts_with(first) && printed.contains(' '),
                _ => false,
            }
    };
    only(rows.iter().filter(fits).map(|row| row.standard))
}

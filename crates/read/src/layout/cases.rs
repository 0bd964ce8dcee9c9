//! Parts a file into its cases, and takes out what an order sheet or a bundle of copies repeats.

use rustc_hash::FxHashSet;

use super::page::Page;
use super::titles::{self, Title, is_prose, text_rows};
use crate::prose::cues::{is_versus, leads_in, lower_case_words};
use crate::prose::title_cues::{case_numbers, is_order, is_signature, names_court};

/// How many pages from its end a judgment is signed, with lists of exhibits or of copies after it.
const CLOSING_PAGES: usize = 3;

/// How many rows of running text, such as footnotes, may follow its order and its signature.
const PROSE_AFTER_END: usize = 12;

/// This many rows of running text in a row end the cause title.
const ROWS_OF_A_PARAGRAPH: usize = 3;

/// How many rows of feet may stand under a page's last sentence.
const ROWS_OF_FEET: usize = 3;

/// A page with less text than this may be the same as another by chance.
const SHORTEST_COPY_BYTES: usize = 200;

/// The pages of one case.
pub(super) struct Case {
    pub pages: Vec<Page>,
    /// The number of its first page in the file.
    pub first_page: u32,
    /// Where the cause title starts on the first page.
    pub title_top: Option<f32>,
    pub is_order_sheet: bool,
}

pub(super) fn split(mut pages: Vec<Page>) -> Vec<Case> {
    empty_copies(&mut pages);
    // Each case's first page, and its titles.
    let mut groups: Vec<(usize, Vec<Title>)> = vec![(0, Vec::new())];
    for title in titles::find(&pages) {
        let last = groups.len() - 1;
        let (first_page, earlier) = &mut groups[last];
        if title.is_other_copy
            || opens_case(&title, earlier.first(), &pages[*first_page..title.page])
        {
            groups.push((title.page, vec![title]));
        } else {
            earlier.push(title);
        }
    }
    let mut cases = Vec::new();
    for (index, &(first, ref titles)) in groups.iter().enumerate().rev() {
        let mut own = pages.split_off(first);
        if let Some(title) = titles.first().filter(|title| index > 0 && title.follows_text()) {
            pages.push(own[0].take_above(title.rows[0].top));
        }
        cases.push(Case {
            is_order_sheet: remove_repeats(titles, &mut own, first),
            title_top: titles
                .first()
                .filter(|title| title.page == first && names_court(&title.rows[0].text))
                .map(|title| title.rows[0].top),
            pages: own,
            first_page: first as u32 + 1,
        });
    }
    cases.reverse();
    cases
}

/// A registry may bind several copies of one order together.
fn empty_copies(pages: &mut [Page]) {
    fn texts(page: &Page) -> impl Iterator<Item = &str> {
        page.fragments.iter().map(|fragment| fragment.text.as_str())
    }
    let is_same = |a: &Page, b: &Page| texts(a).eq(texts(b));
    let Some(first) = pages.first().filter(|page| page.text_bytes() >= SHORTEST_COPY_BYTES) else {
        return;
    };
    let Some(length) = pages[1..].iter().position(|page| is_same(first, page)) else { return };
    let (original, rest) = pages.split_at_mut(length + 1);
    for copy in rest.chunks_mut(original.len()) {
        if copy.iter().zip(&*original).all(|(a, b)| is_same(a, b)) {
            copy.iter_mut().for_each(|page| page.fragments.clear());
        }
    }
}

/// Whether a title is another case's, and comes after the end of the one on the `earlier` pages.
fn opens_case(title: &Title, first: Option<&Title>, earlier: &[Page]) -> bool {
    let Some(number) = title.case_number().filter(|_| title.names_parties()) else { return false };
    let is_own_record =
        title.is_record_of_proceedings() && !first.is_some_and(Title::is_record_of_proceedings);
    if is_own_record || first.and_then(Title::case_number) == Some(number) {
        return false;
    }
    let lines = |pages| lines_of(pages).chain(title.above.iter().cloned());
    let ending: Vec<String> =
        lines(&earlier[earlier.len().saturating_sub(CLOSING_PAGES)..]).collect();
    // Cases that are heard together are listed before the judgment begins.
    let mut heading = lines(earlier).scan(0, |prose, line| {
        *prose = if is_prose(&line) { *prose + 1 } else { 0 };
        (*prose < ROWS_OF_A_PARAGRAPH && !is_order(&line)).then_some(line)
    });
    has_ended(&ending)
        && !heading.any(|line| !is_prose(&line) && case_numbers(&line).contains(&number))
}

fn lines_of(pages: &[Page]) -> impl Iterator<Item = String> {
    pages.iter().flat_map(text_rows).map(|row| row.text)
}

/// Whether the rows end as a judgment does, and not as a list of parties or the lead-in to a quotation.
fn has_ended(rows: &[String]) -> bool {
    let Some(first_prose) = rows.iter().position(|row| is_prose(row) || is_order(row)) else {
        return false;
    };
    let is_end = |&at: &usize| {
        is_signature(&rows[at]) || is_order(&rows[at.saturating_sub(1)..=at].join(" "))
    };
    let Some(end) = (first_prose..rows.len()).rfind(is_end) else { return false };
    let after = &rows[end + 1..];
    let most_prose = if is_signature(&rows[end]) { PROSE_AFTER_END } else { PROSE_AFTER_END / 2 };
    after.iter().filter(|row| is_prose(row)).count() <= most_prose
        && !after.iter().any(|row| is_versus(row))
        && !rows[end..]
            .iter()
            .rev()
            .take(ROWS_OF_FEET)
            .any(|row| leads_in(row) && lower_case_words(row) > 0)
}

/// Takes the title off the later pages of an order sheet, and tells whether it is one.
fn remove_repeats(titles: &[Title], pages: &mut [Page], first_page: usize) -> bool {
    let Some((first, later)) = titles.split_first() else { return false };
    let words = |title: &Title, line: &str| -> Vec<String> {
        let number = (title.page - first_page + 1).to_string();
        let words = line.split(' ').map(|word| word.replace(|c: char| !c.is_alphanumeric(), ""));
        words.filter(|word| !word.is_empty() && *word != number).collect()
    };
    let repeated = |title: &Title| {
        let own: FxHashSet<_> = first.lines().map(|line| words(first, line)).collect();
        let is_repeat = |line: &&str| {
            let words = words(title, line);
            !is_order(line) && (words.is_empty() || own.contains(&words))
        };
        title.lines().take_while(is_repeat).count()
    };
    let repeats: Vec<_> = later
        .iter()
        .map(|title| (title, repeated(title)))
        .filter(|(title, rows)| {
            *rows >= 2 && !title.follows_text() && title.page - first_page < pages.len()
        })
        .collect();
    // A separate opinion also repeats the title, but only once in many pages.
    if repeats.is_empty() || (repeats.len() + 1) * 3 < pages.len() * 2 {
        return false;
    }
    for (title, rows) in repeats {
        let bottom = title.rows.get(rows).map_or(f32::MAX, |row| row.top);
        let page = &mut pages[title.page - first_page];
        page.fragments.retain(|fragment| !(title.rows[0].top..bottom).contains(&fragment.baseline));
    }
    true
}

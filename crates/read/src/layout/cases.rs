//! Finds the cause titles in a file: those that open another case, and those that an order sheet repeats.

use rustc_hash::FxHashSet;

use super::lines::{Row, rows};
use super::page::Page;
use crate::prose::cues::{ends_sentence, is_versus, lower_case_words};
use crate::prose::title_cues::{case_numbers, is_order, is_signature, names_court, names_parties};

/// How many rows of stamps and heads may stand above a cause title.
const ROWS_ABOVE_TITLE: usize = 8;

/// How many rows of signatures, dates and feet may stand under a judgment's last sentence.
const ROWS_OF_SIGN_OFF: usize = 14;

/// A row with this many lower-case words is running text.
const PROSE_WORDS: usize = 5;

/// A cut this many ems above a baseline falls between two rows.
const ABOVE_BASELINE: f32 = 0.6;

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

/// A row's words, and the top of its letters.
struct TextRow {
    text: String,
    top: f32,
}

/// A cause title, and the rest of its page.
struct Title {
    page: usize,
    rows: Vec<TextRow>,
    /// The rows above it on its page.
    above: Vec<String>,
}

pub(super) fn split(mut pages: Vec<Page>) -> Vec<Case> {
    empty_copies(&mut pages);
    let titles: Vec<Title> =
        pages.iter().enumerate().flat_map(|(at, page)| titles(at, page)).collect();
    let mut groups: Vec<Vec<Title>> = vec![Vec::new()];
    for title in titles {
        let last = groups.len() - 1;
        if title.opens_case(&groups[last], &pages) {
            groups.push(vec![title]);
        } else {
            groups[last].push(title);
        }
    }
    let mut cases = Vec::new();
    for (index, titles) in groups.iter().enumerate().rev() {
        let start = titles.first().filter(|_| index > 0);
        let mut own = pages.split_off(start.map_or(0, |title| title.page));
        if let Some(title) = start.filter(|title| title.follows_text()) {
            pages.push(own[0].take_above(title.rows[0].top));
        }
        let first = start.map_or(0, |title| title.page);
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

fn text_rows(page: &Page) -> Vec<TextRow> {
    let text_row =
        |row: &Row| TextRow { text: row.text(), top: row.baseline - ABOVE_BASELINE * row.size };
    rows(page.fragments.clone()).iter().map(text_row).collect()
}

fn is_prose(line: &str) -> bool {
    lower_case_words(line) >= PROSE_WORDS
}

/// The cause titles that start on a page: at its top, or under another case's signature.
fn titles(index: usize, page: &Page) -> Vec<Title> {
    let may_open = |text: &str| is_versus(text) || names_court(text);
    if !page.fragments.iter().any(|fragment| may_open(&fragment.text)) {
        return Vec::new();
    }
    let mut rows = text_rows(page);
    let is_at_top =
        |at: usize| at < ROWS_ABOVE_TITLE && !rows[..at].iter().any(|row| is_prose(&row.text));
    let mut starts: Vec<usize> = Vec::new();
    for at in (0..rows.len()).filter(|&at| names_court(&rows[at].text)) {
        let since = &rows[starts.last().copied().unwrap_or(0)..at];
        let is_after_text = since.iter().any(|row| is_prose(&row.text) || is_order(&row.text));
        let is_signed =
            || since.iter().rev().take(ROWS_ABOVE_TITLE).any(|row| is_signature(&row.text));
        let mut title = rows[at..].iter().take_while(|row| !is_prose(&row.text));
        if (is_after_text && is_signed() || starts.is_empty() && is_at_top(at))
            && title.any(|row| names_parties(&row.text) || !case_numbers(&row.text).is_empty())
        {
            starts.push(at);
        }
    }
    // The court's name may be a picture, or stand on the first sheet alone.
    if starts.is_empty()
        && (0..rows.len()).take_while(|&at| is_at_top(at)).any(|at| is_versus(&rows[at].text))
    {
        starts.push(0);
    }
    let title = |&start: &usize| {
        let own = rows.split_off(start);
        Title { page: index, rows: own, above: rows.iter().map(|row| row.text.clone()).collect() }
    };
    let mut titles: Vec<Title> = starts.iter().rev().map(title).collect();
    titles.reverse();
    titles
}

impl Title {
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.text.as_str()).take_while(|line| !is_prose(line))
    }

    fn follows_text(&self) -> bool {
        self.above.iter().any(|line| is_prose(line) || is_order(line) || is_signature(line))
    }

    fn is_record_of_proceedings(&self) -> bool {
        self.lines().any(|line| line.replace(' ', "").contains("RECORDOFPROCEEDINGS"))
    }

    /// Whether it is another case's, and comes after the end of the one whose titles are `earlier`.
    fn opens_case(&self, earlier: &[Self], pages: &[Page]) -> bool {
        let Some(first) = earlier.first() else { return false };
        let Some(number) = self.lines().flat_map(case_numbers).next() else { return false };
        let is_own_record = self.is_record_of_proceedings() && !first.is_record_of_proceedings();
        if is_own_record
            || !self.lines().any(names_parties)
            || !names_court(&self.rows[0].text)
            || first.lines().flat_map(case_numbers).next() == Some(number)
        {
            return false;
        }
        let mut before = pages[first.page..self.page]
            .iter()
            .rev()
            .map(text_rows)
            .filter(|rows| !rows.is_empty());
        let last_page = before.next().unwrap_or_default().into_iter().map(|row| row.text);
        let mut ending: Vec<String> =
            before.next().unwrap_or_default().into_iter().map(|row| row.text).collect();
        ending.extend(last_page.chain(self.above.iter().cloned()));
        has_ended(&ending) && !is_connected(number, first, &pages[first.page..=self.page])
    }
}

/// Whether the rows end as a judgment does, and not as a list of parties or the lead-in to a quotation.
fn has_ended(rows: &[String]) -> bool {
    let Some(last) = rows.iter().rposition(|row| is_prose(row) || is_order(row)) else {
        return false;
    };
    let sign_off = &rows[last + 1..];
    let leads_in = rows[last..]
        .iter()
        .take(2)
        .any(|row| row.trim_end_matches(['-', ' ']).ends_with(':') && lower_case_words(row) > 0);
    let is_ordered = || {
        is_order(&rows[last.saturating_sub(3)..].join(" "))
            && rows[last..].iter().any(|row| ends_sentence(row))
    };
    sign_off.len() <= 2 * ROWS_OF_SIGN_OFF
        && !leads_in
        && !sign_off.iter().any(|row| is_versus(row))
        && (sign_off.iter().take(ROWS_OF_SIGN_OFF).any(|row| is_signature(row)) || is_ordered())
}

/// Whether a case is among those heard together, which are listed before the judgment begins.
fn is_connected(number: (u32, u32), first: &Title, pages: &[Page]) -> bool {
    let later = pages[1..].iter().flat_map(text_rows).map(|row| row.text);
    let lines = first.rows.iter().map(|row| row.text.clone()).chain(later);
    let mut title = lines.take_while(|line| !is_prose(line) && !is_order(line));
    title.any(|line| case_numbers(&line).contains(&number))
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

//! The part of the text that the card is read from, and the words that its parsers share.

use peshkar_document::Side;
use peshkar_text::terms::VERSUS;
use peshkar_text::{Key, section};

use super::date;
use super::table::TABLE;
use crate::words::{At, Run, Words};

pub struct Head {
    /// The cause title, without any headnote.
    pub run: Run,
    /// Where the lines of a title end, even if they are too unlike one to be taken for it.
    pub lines_end: At,
    /// A little further, where the author and the date may still stand.
    pub reach: At,
    /// Indian Kanoon's captions: "A vs B on 4 March, 2021".
    pub captions: Vec<Run>,
}

/// How far into a text a caption may stand.
const CAPTION_REACH: At = 200;
/// How far past the title its author, date or last lines may stand.
const PAST_TITLE: At = 60;
/// How long a title may be that no heading closes.
const LONGEST_UNMARKED: At = 600;

impl Head {
    pub fn find(words: &Words) -> Self {
        let mut captions: Vec<Run> = Vec::new();
        for on in (2..CAPTION_REACH.min(words.end)).filter(|&at| words.raw(at) == "on") {
            let floor = captions.last().map_or(0, |last| last.end);
            let dated = date::read(words, on + 1)
                .filter(|(_, end)| words.mark(end - 2) == b',' && words.mark(*end) != b'.');
            let Some((_, end)) =
                dated.filter(|_| words.is_digits(on + 1) && words.is_letters(on + 2))
            else {
                continue;
            };
            let pivot = (floor.max(on - 40)..on).rfind(|&at| words.raw(at) == "vs");
            let start = words.line(pivot.unwrap_or(on), 60).start.max(floor);
            let is_prose =
                (start..on).filter(|&at| words.is_lower(at) && words.size(at) > 1).count() > 2;
            if !is_prose && (pivot.is_some() || start == floor && words.opens_line(end)) {
                captions.push(start..end);
            }
        }
        let opens_headnote = |&at: &At| {
            words.is(at, keys!("act headnote headnotes citation"))
                && words.is_capital(at)
                && words.opens_line(at)
                && (words.mark(at + 1) == b':' && words.is_upper(at)
                    || words.is(at, keys!("headnote headnotes")))
                || words.reads(at, keys!("issue for consideration"))
        };
        let title = if words.title > 0 { words.title } else { unmarked(words) };
        let title = title.max(
            captions
                .first()
                .filter(|first| first.start < 3)
                .map_or(0, |_| captions[captions.len() - 1].end),
        );
        // A reprint with no title of its own goes on with citations and bench, up to the heading.
        let heading = (title..title + 120)
            .find(|&at| words.is(at, keys!("judgment order")) && words.is_upper(at));
        let title =
            heading.filter(|_| words.is(title, keys!("equivalent author bench"))).unwrap_or(title);
        let title = past_coram(words, title);
        let lines_end = if title > 0 { title } else { heading_lines(words) };
        let limit = if lines_end > 0 { (lines_end + PAST_TITLE).min(words.notes) } else { 0 };
        let headnote = (12..limit).find(opens_headnote);
        Self {
            run: 0..headnote.unwrap_or(title).min(title),
            lines_end: headnote.unwrap_or(lines_end).min(lines_end),
            reach: headnote.unwrap_or(limit),
            captions,
        }
    }

    pub fn in_caption(&self, at: At) -> bool {
        self.captions.iter().any(|caption| caption.contains(&at))
    }
}

/// The end of the judges' lines, where a coram stands under the heading that ends at `at`.
fn past_coram(words: &Words, at: At) -> At {
    if at == 0 || !words.is(at, keys!("coram")) {
        return at;
    }
    let is_judge = |at: At| words.any(words.line(at, 24), keys!("coram justice"));
    let mut lines = (at + 1..words.notes.min(at + 80)).filter(|&at| words.opens_line(at));
    lines.find(|&at| !is_judge(at)).unwrap_or(at)
}

/// The end of a title that no heading closes, such as a law report's: the first prose after a
/// "versus" on a line of its own.
fn unmarked(words: &Words) -> At {
    let is_pivot = |&at: &At| {
        let line = words.line(at, 4);
        words.is(at, VERSUS)
            && line.clone().all(|other| other == at || words.is_mark(other))
            && words.opens_line(line.start)
            && words.opens_line(line.end)
    };
    let is_prose = |at: At| is_prose(words, at);
    let Some(pivot) = (1..words.notes.min(300)).find(is_pivot) else { return 0 };
    let is_headed = (0..12).any(|at| words.raw(at) == "COURT");
    let is_title =
        is_headed || words.any(0..pivot, keys!("insc court tribunal")) && !(0..pivot).any(is_prose);
    let ends = |&at: &At| {
        is_prose(at) || words.is(at, keys!("headnotes")) || words.reads(at, keys!("issue for"))
    };
    let end = (pivot..words.notes.min(pivot + LONGEST_UNMARKED)).find(ends).filter(|_| is_title);
    end.map_or(0, |end| words.line(end, 40).start)
}

/// The end of the short lines with which a text opens, if they have two signs of a case.
fn heading_lines(words: &Words) -> At {
    let limit = words.notes.min(LONGEST_UNMARKED);
    let end =
        (0..limit).find(|&at| is_prose(words, at)).map_or(limit, |at| words.line(at, 40).start);
    let has = |keys: &[Key]| (0..end).any(|at| words.is(at, keys) && words.is_capital(at));
    let has_versus = (0..end).any(|at| words.is(at, VERSUS) && words.size(at) > 1);
    let signs = [has_versus, has(keys!("court tribunal justice")), has(keys!("no nos"))];
    let lines = (1..=end).filter(|&at| words.opens_line(at)).count();
    let is_small =
        |&at: &At| words.is_lower(at) && words.size(at) > 1 && !words.is(at, keys!("of and vs"));
    let is_terse =
        (0..end).filter(is_small).count() * 5 < (0..end).filter(|&at| words.is_letters(at)).count();
    if lines >= 3 && is_terse && signs.iter().filter(|&&sign| sign).count() >= 2 { end } else { 0 }
}

fn is_prose(words: &Words, at: At) -> bool {
    words.is_lower(at) && (at..at + 14).filter(|&at| words.is_lower(at)).count() >= 10
}

const FIRST_SIDE: &[Key] = keys!(section(TABLE, "first side"));
const SECOND_SIDE: &[Key] = keys!(section(TABLE, "second side"));

/// The side that a word such as "Appellant" names.
pub fn side_at(words: &Words, at: At) -> Option<Side> {
    if words.is(at, FIRST_SIDE) {
        let is_negated = words.is(words.word_before(at), keys!("non"));
        return Some(if is_negated { Side::Respondent } else { Side::Petitioner });
    }
    let is_address = words.is(at, keys!("opposite opp"))
        && !words.any(at + 1..at + 3, keys!("party parties partys"));
    (words.is(at, SECOND_SIDE) && !is_address).then_some(Side::Respondent)
}

//! Reads citations of law reports, whatever their spacing, and writes each in one form.

use std::sync::LazyLock;

use peshkar_text::{Key, key};
use rustc_hash::FxHashMap;

use crate::courts;
use crate::cues::{Cue, Cues};
use crate::table::{rows, words_of};
use crate::words::{At, Run, Words, year_in};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    Round,
    Square,
    Leading,
    Serial,
}

#[derive(Default)]
struct Table {
    series: FxHashMap<u64, (&'static str, Style)>,
    courts: FxHashMap<u64, &'static str>,
    serial_starts: Vec<Key>,
}

fn extend(hash: u64, word: &str) -> u64 {
    word.bytes().fold(hash, |hash, byte| {
        hash.wrapping_mul(131).wrapping_add(byte.to_ascii_lowercase().into())
    })
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    for mut row in rows(include_str!("../data/reporters.txt")) {
        let style = match row.next() {
            Some("round") => Some(Style::Round),
            Some("square") => Some(Style::Square),
            Some("leading") => Some(Style::Leading),
            Some("serial") => Some(Style::Serial),
            _ => None,
        };
        for names in row {
            let standard = names.split(',').next().unwrap_or(names);
            if style == Some(Style::Serial) {
                // "ITR" is also written "I.T.R."
                let firsts = names.split(',').filter_map(|name| words_of(name).next());
                table.serial_starts.extend(firsts.flat_map(|word| [key(word), key(&word[..1])]));
            }
            for hash in names.split(',').map(|name| words_of(name).fold(0, extend)) {
                match style {
                    Some(style) => drop(table.series.insert(hash, (standard, style))),
                    None => drop(table.courts.insert(hash, standard)),
                }
            }
        }
    }
    table
});

/// The first words of the series that may be cited with no year, and the word that opens a Manupatra number.
pub fn keywords() -> Vec<Key> {
    TABLE.serial_starts.iter().copied().chain([key("manu")]).collect()
}

#[derive(Debug, Clone)]
pub struct Citation {
    pub run: Run,
    /// The standard form.
    pub text: String,
    /// The series. A case has one citation in each.
    pub series: String,
    pub year: Option<u16>,
    /// How much of the start of `text` may be left out of another citation of the same page.
    optional: usize,
    /// Whether the table has the series. Another counts only straight after a case's name.
    pub is_listed: bool,
}

impl Citation {
    /// What two citations of one page have in common.
    pub fn identity(&self) -> &str {
        &self.text[self.optional..]
    }

    /// Whether a court gave it, and not a publisher.
    pub fn is_neutral(&self) -> bool {
        self.series == "INSC" || self.text.contains(':')
    }

    /// Whether both could report one case: in different series, at about the same time.
    pub fn may_parallel(&self, other: &Self) -> bool {
        self.series != other.series
            && self.year.zip(other.year).is_none_or(|(a, b)| a.abs_diff(b) <= 2)
    }

    fn neutral(run: Run, text: String, year: Option<u16>) -> Self {
        let series = text.chars().filter(char::is_ascii_alphabetic).collect();
        Self { run, text, series, year, optional: 0, is_listed: true }
    }
}

/// The longest name in a table that starts here, and its end.
fn name_at<T: Copy>(words: &Words, mut at: At, table: &FxHashMap<u64, T>) -> Option<(T, At)> {
    let (mut hash, mut found) = (0, None);
    if !words.is_capital(at) && !words.is(at, keys!("taxmann")) {
        return None;
    }
    for _ in 0..8 {
        if !words.is_letters(at) {
            break;
        }
        hash = extend(hash, words.raw(at));
        at = words.past(at + 1, keys!(". &"));
        found = table.get(&hash).map(|&name| (name, at)).or(found);
    }
    found
}

/// The citations among some tokens, in order and apart.
pub fn find(words: &Words, cues: &Cues, within: Run) -> Vec<Citation> {
    let mut citations: Vec<Citation> = Vec::new();
    for at in cues.of(Cue::Citation).filter(|at| within.contains(at)) {
        let floor = citations.last().map_or(0, |last| last.run.end);
        if at >= floor {
            citations.extend(read(words, at).filter(|citation| citation.run.start >= floor));
        }
    }
    citations
}

/// The citation around a year or a keyword.
pub fn read(words: &Words, at: At) -> Option<Citation> {
    if words.is(at, keys!("manu")) {
        let fits =
            [1, 3, 5].iter().all(|step| words.mark(at + step) == b'/') && words.is_digits(at + 4);
        let year = words.year(at + 6).filter(|_| fits)?;
        let text =
            format!("MANU/{}/{}/{year}", words.raw(at + 2).to_uppercase(), words.raw(at + 4));
        return Some(Citation::neutral(at..at + 7, text, Some(year)));
    }
    let mut parts = Parts::default();
    let Some(year) = words.year(at) else {
        parts.volume = Some(words.number(at - 1).filter(|_| words.size(at - 1) <= 3)?);
        let (series, end) =
            name_at(words, at, &TABLE.series).filter(|((_, style), _)| *style == Style::Serial)?;
        // Two letters between two numbers may be anything.
        let is_listed = series.0.len() > 2;
        return Some(Citation { is_listed, ..parts.finish(words, at - 1, series, end)? });
    };
    parts.year = Some(year);
    if let Some(citation) = with_colons(words, at) {
        return Some(citation);
    }
    // "(1871-72) 14 MIA 605".
    let closing =
        if words.mark(at + 1) == b'-' && words.size(at + 2) == 2 { at + 3 } else { at + 1 };
    let bracketed = words.is_opening(at - 1) && words.is_closing(closing);
    let mut start = at - At::from(bracketed);
    let next = words.past(if bracketed { closing + 1 } else { at + 1 }, keys!(", lr"));
    let last = words.word_before(start);
    if words.is(last, keys!("air ilr jt r t aironline reporter today")) {
        let leads = |from: At| {
            name_at(words, from, &TABLE.series)
                .filter(|&((_, style), end)| style == Style::Leading && end > last)
        };
        if let Some((from, (series, _))) =
            (last - 4..=last).find_map(|from| Some((from, leads(from)?)))
        {
            return parts.finish(words, from, series, next);
        }
    }
    let next = parts.read_volume(words, next);
    let Some((series, end)) = name_at(words, next, &TABLE.series) else {
        let is_series = words.is_upper(next)
            && (3..8).contains(&words.size(next))
            && !words.is(next, keys!("and the act for"));
        let citation = is_series
            .then(|| parts.finish(words, start, (words.raw(next), Style::Round), next + 1))??;
        return Some(Citation { is_listed: false, ..citation });
    };
    // "123 (2005) DLT 45".
    if series.1 == Style::Serial
        && parts.volume.is_none()
        && bracketed
        && words.size(start - 1) <= 3
        && words.is_digits(start - 1)
    {
        start -= 1;
        parts.volume = words.number(start);
    }
    parts.finish(words, start, series, end)
}

/// A High Court's neutral citation, such as `2024:AHC-LKO:47402-DB`.
fn with_colons(words: &Words, at: At) -> Option<Citation> {
    let colon = if words.mark(at + 3) == b'-' { at + 5 } else { at + 3 };
    let is_separator = |at| matches!(words.mark(at), b':' | b'/');
    if !is_separator(at + 1)
        || !words.is_capital(at + 2)
        || words.mark(colon) != words.mark(at + 1)
        || !words.is_digits(colon + 1)
    {
        return None;
    }
    courts::of_code(words.raw(at + 2))?;
    let bench = words.mark(colon + 2) == b'-' && words.is(colon + 3, keys!("db fb"));
    let run = at..colon + if bench { 4 } else { 2 };
    let text: String =
        run.clone().map(|at| words.raw(at).to_uppercase().replace('/', ":")).collect();
    let text = text.replace(":INSC:", " INSC ");
    Some(Citation::neutral(run, text, words.year(at)))
}

#[derive(Default)]
struct Parts {
    year: Option<u16>,
    volume: Option<u32>,
    supplement: bool,
}

impl Parts {
    /// Reads "3", "(3)" or "Supp (3)", if it stands here.
    fn read_volume(&mut self, words: &Words, mut at: At) -> At {
        for _ in 0..3 {
            let inside = words.past(at, keys!("( [ -"));
            let after = words.past(inside + 1, keys!("."));
            let numeral =
                ["I", "II", "III", "IV"].iter().position(|numeral| *numeral == words.raw(inside));
            let numeral =
                numeral.filter(|_| words.mark(inside + 1) != b'.').map(|index| index as u32 + 1);
            let volume = words
                .number(inside)
                .or(numeral)
                .filter(|&volume| volume < 1000 && self.volume.is_none());
            // A number with nothing after it is the page.
            let more_follows = || {
                let goes_on = words.is_digits(after + 1)
                    || name_at(words, after + 1, &TABLE.series).is_some();
                (inside > at || self.supplement && goes_on) && words.is_closing(after) || {
                    let name = words.past(after, keys!("-"));
                    name_at(words, name, &TABLE.series).is_some()
                        || name_at(words, name, &TABLE.courts)
                            .is_some_and(|(_, end)| words.is_digits(end))
                        || words.is(name, keys!("supp suppl"))
                }
            };
            if words.is(inside, keys!("supp suppl supl sup")) {
                self.supplement = true;
            } else if volume.is_some() && more_follows() {
                self.volume = volume;
            } else {
                break;
            }
            at = words.past(after, keys!(") ] -"));
        }
        at
    }

    /// Reads what follows the name of the series: a volume, a court and the page.
    fn finish(
        mut self,
        words: &Words,
        start: At,
        (series, style): (&str, Style),
        at: At,
    ) -> Option<Citation> {
        let mut at = self.read_volume(words, at);
        let inside = words.past(at, keys!("("));
        let unlisted = || {
            let is_name =
                (style == Style::Leading || series == "SCC OnLine") && words.is_capital(inside);
            is_name.then(|| (words.raw(inside), words.past(inside + 1, keys!("."))))
        };
        let mut court = None;
        if let Some((name, end)) = name_at(words, inside, &TABLE.courts).or_else(unlisted) {
            (court, at) = (Some(name), self.read_volume(words, words.past(end, keys!(")"))));
        }
        let at = words.past_all(at, keys!("page p pg . - , at"));
        let page = words.number(at).filter(|_| words.size(at) <= 5 && at < start + 24)?;
        let mut end = at + 1;
        let is_decimal =
            words.mark(end) == b'.' && words.touches(end + 1) && words.is_digits(end + 1);
        // "10 L Ed 2d 1013" is in the second series.
        if is_decimal || words.raw(end) == "d" && words.touches(end) {
            return None;
        }
        if let Some(after) = words.past_bracket(end, 8) {
            let is_court =
                name_at(words, end + 1, &TABLE.courts).is_some_and(|(_, end)| end == after - 1);
            end = if is_court || words.is(end + 1, keys!("fb db")) { after } else { end };
        }
        if series.len() == 2
            && style != Style::Leading
            && self.volume.is_none()
            && !words.is_opening(start)
        {
            return None;
        }
        let (series, style, court) = match (series, court) {
            ("AIR SCW", _) => ("AIR", Style::Leading, Some("SCW")),
            ("AIR", None) if year_in(words.raw(start)).is_some() => (series, style, Some("SC")),
            (_, None) if series == "AIR" => return None,
            _ => (series, style, court),
        };
        Some(self.written(start..end, (series, style), court, page))
    }

    fn written(
        &self,
        run: Run,
        (series, style): (&str, Style),
        court: Option<&str>,
        page: u32,
    ) -> Citation {
        let series = match court {
            Some(court) if style != Style::Leading && series != "SCC OnLine" => {
                format!("{series} ({court})")
            }
            Some(court) if style != Style::Leading => format!("{series} {court}"),
            _ => series.to_string(),
        };
        let year = self.year.map_or(String::new(), |year| match style {
            Style::Square => format!("[{year}] "),
            Style::Leading => format!("{year} "),
            _ if self.volume.is_none() || self.supplement => format!("{year} "),
            _ => format!("({year}) "),
        });
        let volume = match (self.volume, self.supplement) {
            (Some(volume), true) => format!("Supp ({volume}) "),
            (Some(volume), _) if style == Style::Leading => format!("({volume}) "),
            (Some(volume), _) => format!("{volume} "),
            (None, supplement) => if supplement { "Supp " } else { "" }.into(),
        };
        let text = match style {
            Style::Leading => format!(
                "{series} {year}{volume}{}{page}",
                court.map_or(String::new(), |court| format!("{court} "))
            ),
            _ => format!("{year}{volume}{series} {page}"),
        };
        let optional = if style == Style::Serial && self.volume.is_some() { year.len() } else { 0 };
        Citation { run, text, series, year: self.year, optional, is_listed: true }
    }
}

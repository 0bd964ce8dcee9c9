//! Reads the citation of a page in a law report, whatever the order and spacing of its parts.

use super::parts::Parts;
use super::reporters::{self, Series, Style, court_at, series_at};
use super::standard::Cite;
use crate::numeral::roman_value;
use crate::words::{At, Words, year_in};

/// No reporter has more volumes in a year that it numbers in Roman letters.
const MOST_ROMAN: u32 = 12;

/// The citation around a year, or around the name of a series that needs none.
pub fn read(words: &Words, at: At) -> Option<Cite> {
    let mut reader = Reader { words, parts: Parts { year: words.year(at), ..Parts::default() } };
    if reader.parts.year.is_some() { reader.around_year(at) } else { reader.without_year(at) }
}

struct Reader<'a> {
    words: &'a Words<'a>,
    parts: Parts<'a>,
}

fn roman_volume(letters: &str) -> Option<u32> {
    let is_upper = letters.bytes().all(|letter| letter.is_ascii_uppercase());
    roman_value(letters).filter(|&volume| is_upper && volume <= MOST_ROMAN)
}

impl<'a> Reader<'a> {
    /// "60 ITR 118" and "ILR 39 Cal 232".
    fn without_year(&mut self, at: At) -> Option<Cite> {
        let words = self.words;
        if !words.is_capital(at) && words.size(at) < 3 {
            return None;
        }
        let volume = words.number(at - 1).filter(|_| words.size(at - 1) <= 3);
        let may_be_ilr = words.is(at, keys!("ilr")) || words.reads(at, keys!("i . l"));
        let (series, end) = (volume.is_some() || may_be_ilr).then(|| series_at(words, at))??;
        if series.0 == "ILR" {
            let cite = self.finish(at, series, end)?;
            return self.parts.volume.and(self.parts.court).map(|_| cite);
        }
        self.parts.volume = Some(volume.filter(|_| series.1 == Style::Serial)?);
        // Two letters between two numbers may be anything.
        let is_listed = series.0.len() > 2;
        Some(Cite { is_listed, ..self.finish(at - 1, series, end)? })
    }

    fn around_year(&mut self, at: At) -> Option<Cite> {
        let words = self.words;
        // "(1871-72) 14 MIA 605".
        let is_span = words.mark(at + 1) == b'-' && words.size(at + 2) == 2;
        let closing = if is_span { at + 3 } else { at + 1 };
        let bracketed = words.is_opening(at - 1) && words.is_closing(closing);
        let mut start = at - At::from(bracketed);
        // A scan loses the opening bracket of "[1959] 1 SCR 379".
        let lost_bracket =
            words.mark(at + 1) == b']' && !words.is_opening(at - 1) && words.is_digits(at + 2);
        let next = if bracketed { closing + 1 } else { at + 1 + At::from(lost_bracket) };
        let next = words.past(next, keys!(", lr"));
        let next = if words.reads(next, keys!("l . r .")) { next + 4 } else { next };
        if let Some((from, series)) = self.leading_series(start) {
            return self.finish(from, series, next);
        }
        let next = words.past(self.read_volume(next), keys!("-"));
        let Some((series, end)) =
            self.online(next).or_else(|| series_at(words, next)).or_else(|| self.glued(next))
        else {
            let is_series = words.is_upper(next)
                && (3..8).contains(&words.size(next))
                && !words.is(next, keys!("and the act for"));
            let series = (words.raw(next), Style::Round);
            let cite = is_series.then(|| self.finish(start, series, next + 1))??;
            return Some(Cite { is_listed: false, ..cite });
        };
        // "123 (2005) DLT 45" and "II (2005) DMC 345".
        if self.parts.volume.is_none() && bracketed {
            let is_serial = series.1 == Style::Serial && words.size(start - 1) <= 3;
            let serial = words.number(start - 1).filter(|_| is_serial);
            self.parts.volume = serial.or(roman_volume(words.raw(start - 1)));
            start -= At::from(self.parts.volume.is_some());
        }
        self.finish(start, series, end)
    }

    /// The "AIR" before a year, and where it starts.
    fn leading_series(&self, year: At) -> Option<(At, Series<'a>)> {
        let (words, last) = (self.words, self.words.word_before(year));
        let leads = |from: At| {
            let (series, end) = series_at(words, from)?;
            (series.1 == Style::Leading && end > last).then_some((from, series))
        };
        let may_lead = words.is(last, keys!("air ilr jt r t aironline online reporter today"));
        may_lead.then(|| (last - 4..=last).find_map(leads))?
    }

    /// "SCC OnLineDel".
    fn online(&mut self, at: At) -> Option<(Series<'a>, At)> {
        let word = self.words.is(at, keys!("scc")).then(|| self.words.raw(at + 1))?;
        let (head, court) = word.split_at_checked("OnLine".len())?;
        self.parts.court =
            Some(reporters::court_named(court).filter(|_| head.eq_ignore_ascii_case("OnLine"))?);
        Some((("SCC OnLine", Style::Round), at + 2))
    }

    /// A series that has lost the space after its volume or before its court: "IILLJ",
    /// "SCCOnLineKer".
    fn glued(&mut self, at: At) -> Option<(Series<'a>, At)> {
        let word = self.words.raw(at);
        if !self.words.is_capital(at)
            || !word.is_ascii()
            || word.len() > 24
            || !word[1..].contains(char::is_uppercase)
        {
            return None;
        }
        for (head, tail) in (1..word.len()).map(|cut| word.split_at(cut)) {
            let volume = roman_volume(head).filter(|_| self.parts.volume.is_none());
            if let Some((volume, series)) = volume.zip(reporters::series_named(tail)) {
                self.parts.volume = Some(volume);
                return Some((series, at + 1));
            }
            let series = reporters::series_named(head).filter(|_| head.len() > 2);
            if let Some((series, court)) = series.zip(reporters::court_named(tail)) {
                self.parts.court = Some(court);
                return Some((series, at + 1));
            }
        }
        None
    }

    /// Reads "3", "(3)", "Vol. 3" or "Supp (3)", if it stands here.
    fn read_volume(&mut self, mut at: At) -> At {
        let words = self.words;
        for _ in 0..3 {
            let opened = words.past(at, keys!("-"));
            let inside = words.past(opened, keys!("( ["));
            let inside = if words.is(inside, keys!("vol volume")) {
                words.past(inside + 1, keys!("."))
            } else {
                inside
            };
            let after = words.past(inside + 1, keys!("."));
            let numeral =
                roman_volume(words.raw(inside)).filter(|_| words.mark(inside + 1) != b'.');
            let volume = words.number(inside).or(numeral);
            let volume = volume.filter(|&volume| volume < 1000 && self.parts.volume.is_none());
            // A number with nothing after it is the page.
            let more_follows = || {
                let goes_on = words.is_digits(after + 1) || series_at(words, after + 1).is_some();
                let name = words.past(after, keys!("- ,"));
                (inside > opened || self.parts.supplement && goes_on) && words.is_closing(after)
                    || series_at(words, name).is_some()
                    || court_at(words, name).is_some_and(|(_, end)| words.is_digits(end))
                    || words.is(name, keys!("supp suppl"))
                    || words.is_upper(name)
                        && words.size(name) > 2
                        && words.is_digits(name + 1)
                        && words.is_closing(at - 1)
                        && words.year(at - 2).is_some()
            };
            if words.is(inside, keys!("supp suppl supl sup supple")) {
                self.parts.supplement = true;
            } else if volume.is_some() && more_follows() {
                self.parts.volume = volume;
            } else {
                break;
            }
            at = words.past(after, keys!(") ] - ,"));
        }
        at
    }

    /// Reads what follows the name of the series: a volume, a court and the page.
    fn finish(&mut self, start: At, series: Series, at: At) -> Option<Cite> {
        let (words, (name, style)) = (self.words, series);
        let mut at = self.read_volume(at);
        let inside = words.past(at, keys!("( -"));
        let unlisted = || {
            let has_court = style == Style::Leading || name == "SCC OnLine";
            let is_name = has_court && words.is_capital(inside);
            is_name.then(|| (words.raw(inside), words.past(inside + 1, keys!("."))))
        };
        if let Some((court, end)) = court_at(words, inside).or_else(unlisted) {
            self.parts.court = Some(court);
            at = self.read_volume(words.past(end, keys!(")")));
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
            let is_court = court_at(words, end + 1).is_some_and(|(_, end)| end == after - 1);
            end = if is_court || words.is(end + 1, keys!("fb db")) { after } else { end };
        }
        let is_bare = self.parts.volume.is_none() && !words.is_opening(start);
        if name.len() == 2 && style != Style::Leading && is_bare {
            return None;
        }
        let mut series = series;
        match (name, self.parts.court) {
            ("AIR SCW", _) => (series, self.parts.court) = (("AIR", Style::Leading), Some("SCW")),
            // Indian Kanoon's "1987 AIR 1399".
            ("AIR", None) if year_in(words.raw(start)).is_some() => self.parts.court = Some("SC"),
            ("AIR", None) => return None,
            _ => {}
        }
        Some(Cite { run: start..end, citation: self.parts.citation(series, page), is_listed: true })
    }
}

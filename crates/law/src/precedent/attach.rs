//! Joins citations to the names beside them.

use peshkar_text::Key;

use super::notes::{self, note_number};
use super::reference::{Name, Reference};
use super::{name, short_name};
use crate::citation::Cite;
use crate::table::wording;
use crate::words::{At, Words};

const BEFORE_CITATION: &[Key] = wording!("before-citation");

/// Joins each citation to the name before it or after it. One with neither stands alone.
pub fn citations(words: &Words, names: Vec<Reference>, citations: Vec<Cite>) -> Vec<Reference> {
    let mut joined: Vec<Reference> = Vec::with_capacity(names.len());
    let mut names = names.into_iter().peekable();
    let mut citations = citations.into_iter().peekable();
    loop {
        let next_name = names.peek().map_or(At::MAX, |name| name.run.start);
        if let Some(citation) = citations.next_if(|citation| citation.run.start < next_name) {
            let has_own_name =
                words.is_opening(citation.run.end) && next_name == citation.run.end + 1;
            match joined.last_mut().filter(|last| follows(words, last, &citation, has_own_name)) {
                Some(last) => {
                    (last.run.end, last.certain) = (citation.run.end, true);
                    last.citations.push(citation);
                }
                None if !citation.is_listed || is_judgments_own(words, &citation) => {}
                None => {
                    let floor = joined.last().map_or(words.title, |last| last.run.end);
                    let alone = match short_name::announced_before(words, citation.run.start, floor)
                    {
                        Some(run) => Reference::new(
                            run.start..citation.run.end,
                            Name::Short(name::party(words, &run)),
                            true,
                        ),
                        None => Reference::new(citation.run.clone(), Name::None, true),
                    };
                    joined.push(Reference { citations: vec![citation], ..alone });
                }
            }
        } else if let Some(mut name) = names.next() {
            let cited_after =
                citations.peek().is_some_and(|citation| follows(words, &name, citation, false));
            let is_led = |last: &mut Reference| {
                matches!(last.name, Name::None) && leads(words, last, &name, cited_after)
            };
            if let Some(last) = joined.pop_if(is_led) {
                (name.run.start, name.citations, name.certain) =
                    (last.run.start, last.citations, true);
            }
            joined.push(name);
        } else {
            break;
        }
    }
    joined
}

/// Whether a bare citation is the judgment's own, under its heading or at the head of a page.
fn is_judgments_own(words: &Words, cite: &Cite) -> bool {
    let (start, before) = (cite.run.start, words.word_before(cite.run.start));
    let is_labelled =
        words.is(before, keys!("nc")) || words.any(before - 2..before, keys!("neutral"));
    let is_under_heading = words.raw(before) == "JUDGMENT";
    // The stamp of the first page, which a copy may show anywhere on that page.
    let is_stamp = words.opens_line(start)
        && start < words.title + notes::PAGE
        && note_number(words, start).is_none()
        && !words.is_lower(before);
    is_under_heading
        || words.page(start).is_empty() && cite.citation.is_neutral()
        || cite.citation.is_neutral() && (is_labelled || is_stamp)
}

/// Whether a citation goes on with the reference before it.
fn follows(words: &Words, last: &Reference, citation: &Cite, has_own_name: bool) -> bool {
    let start = citation.run.start;
    let mut at = words.past_all(last.run.end, keys!("' s case ) ] }"));
    if !last.citations.is_empty() {
        at = past_pinpoints(words, at, start);
    }
    // The rest of a long name, or the case's number, may stand before "reported in".
    let is_near = last.citations.is_empty()
        && matches!(last.name, Name::Parties(..))
        && start < at + 28
        && !has_own_name;
    let is_reported = words.reads(start - 2, keys!("reported in"))
        && !words.any(at..start, keys!("judgment decision court and case held"));
    let is_spanned = || {
        words.tagged_at(start, "PRECEDENT").is_some_and(|run| run.start < last.run.end)
            && note_number(words, start).is_none()
    };
    let is_numbered_note =
        note_number(words, start).is_some() && !last.is_whole() && last.citations.is_empty();
    if is_numbered_note && !words.is_digits(last.run.end - 1) {
        return false;
    }
    if is_near && (is_reported && words.sentence(start).start < last.run.end || is_spanned()) {
        return true;
    }
    if !(at..=at + 10).contains(&start) && at != start + 1 {
        return false;
    }

    let is_parallel = words.any(at..start, keys!(": = - equivalent"));
    // With no name before them, citations in a row are a list of cases, unless they make up a
    // footnote or one of them is the court's own.
    let may_be_list = matches!(last.name, Name::None)
        && !words.is_opening(at)
        && !(words.any(at..start, keys!(", ; ["))
            && (citation.citation.is_neutral() != last.citations[0].citation.is_neutral()
                || note_number(words, last.run.start).is_some()
                    && words.opens_line(words.word_before(last.run.start))));
    let led = last
        .citations
        .first()
        .is_some_and(|first| first.run.start == last.run.start && !matches!(last.name, Name::None));
    let new_sentence =
        words.any(at..start, keys!(".")) && words.sentence(start).start > last.run.end;
    (at..start).all(|at| {
        words.is(at, BEFORE_CITATION)
            || words.is(at, keys!("and"))
                && !last.citations.is_empty()
                && !matches!(last.name, Name::None)
                && words.is(last.citations[0].run.start - 1, keys!("in"))
    }) && (last.admits(citation) || is_parallel && (1..4).contains(&last.citations.len()))
        && !new_sentence
        && !led
        && (is_parallel || !has_own_name && !may_be_list)
}

/// The position after "at page 12", ", 169", "(paras 5-7)" or "(HL)", no later than `limit`.
fn past_pinpoints(words: &Words, mut at: At, limit: At) -> At {
    for _ in 0..5 {
        let pin = words.past_all(at, keys!(", ( [ at -"));
        let number = words.past_all(pin, keys!("p pp page para paras paragraph ."));
        // A bare number straight before the next citation is that of its footnote.
        let is_page =
            words.is_digits(number) && number > at && (number > pin || number + 1 < limit);
        let is_court =
            words.is_opening(pin - 1) && words.is_capital(pin) && words.is_closing(pin + 1)
                || pin == at
                    && words.is_upper(pin)
                    && words.size(pin) <= 3
                    && words.is(pin + 1, keys!(": ; ,"));
        if number >= limit || !is_page && !is_court {
            break;
        }
        at = words.past(number + 1, keys!(") ]"));
    }
    at
}

/// Whether a bare citation is followed by its name: "AIR 1983 SC 753 (A v. B)".
fn leads(words: &Words, citation: &Reference, name: &Reference, cited_after: bool) -> bool {
    let between = citation.run.end..name.run.start;
    let is_bracketed = words.is_opening(between.end - 1) && between.end - between.start <= 3;
    between.end - between.start <= 8
        && matches!(name.name, Name::Parties(..))
        && (is_bracketed || !cited_after)
        && !note_number(words, citation.run.start).is_some_and(|_| words.opens_line(name.run.start))
        && between.into_iter().all(|at| {
            words.is(at, keys!(", : - ( [ ) ] ' \" in the case of titled as matter between sc"))
        })
}

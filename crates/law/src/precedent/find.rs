//! Finds each place where a case is cited, with the citations that belong to its name.

use super::reference::{Name, Reference};
use super::{attach, name, notes, short_name, unreported};
use crate::citation::{self, Cite};
use crate::cues::{Cue, Cues};
use crate::words::{At, Run, Words};

/// Every reference in the body and its notes, in order and apart.
pub fn references(words: &Words, cues: &Cues) -> Vec<Reference> {
    let citations = citation::find(words, cues, words.title..words.end);
    let mut references = full_names(words, cues, &citations);
    let short = short_names(words, cues, &references, &citations);
    references.extend(short);
    references.sort_by_key(|reference| reference.run.start);
    references.dedup_by(|later, earlier| later.run.start < earlier.run.end);
    notes::give_to_names(words, attach::citations(words, references, citations))
}

fn full_names(words: &Words, cues: &Cues, citations: &[Cite]) -> Vec<Reference> {
    let next_citation = |at: At| citations.partition_point(|citation| citation.run.start < at);
    let is_pivot = |pivot: &Run| {
        if !name::may_be_initial(words, pivot) {
            return true;
        }
        let after_name = words.size(words.word_before(pivot.start)) > 2
            || words.is(pivot.start - 4, keys!("of"));
        let no_rival = !words.any(pivot.end..pivot.end + 8, name::VERSUS)
            && !words.is(pivot.end + 2, keys!("supra s"))
            && !(pivot.start - 4..pivot.start)
                .any(|at| words.is(at, name::VERSUS) && !words.is_initial(at));
        let is_cited = citations
            .get(next_citation(pivot.end))
            .is_some_and(|citation| citation.run.start < pivot.end + 12);
        after_name
            && no_rival
            && !words.is(pivot.start - 1, keys!("in of justice"))
            && (is_cited
                || words.is(pivot.end, keys!("state union"))
                || words.tagged_at(pivot.start, "PRECEDENT").is_some())
    };
    let in_body = cues.of(Cue::Versus).filter(|&at| at >= words.title);
    let pivots: Vec<Run> =
        in_body.filter_map(|at| name::pivot(words, at)).filter(is_pivot).collect();
    let mut references: Vec<Reference> = Vec::new();
    for (index, pivot) in pivots.iter().enumerate() {
        let next = next_citation(pivot.start);
        let floor = references
            .last()
            .map_or(words.title, |last| last.run.end)
            .max(citations[..next].last().map_or(0, |last| last.run.end));
        let start = name::start_before(words, pivot.start, floor);
        let limit = citations.get(next).map_or(words.end, |citation| citation.run.start);
        let next_pivot = pivots.get(index + 1).map_or(words.end, |next| next.start);
        let mut end = name::end_after(words, pivot.end, limit.min(next_pivot));
        if end + 1 >= next_pivot
            && next_pivot < words.end
            && let Some(divide) = name::divide(words, pivot.end..next_pivot)
        {
            end = name::end_after(words, pivot.end, divide);
        }
        end =
            name::end_at_mark(words, pivot.end, end, mark_after(words, end, limit).min(next_pivot));
        // Indian Kanoon heads each page with "A vs B on 4 March, 2021".
        let is_page_head = words.is(end, keys!("on"))
            && words.year(end + 4).is_some()
            && words.opens_line(end + 5)
            && words.raw(pivot.start) == "vs";
        // A cause title repeated in the body has "... Appellant Versus".
        let is_title = words.is(start, keys!("appellant appellants petitioner petitioners"));
        if start < pivot.start && end > pivot.end && !is_title && !is_page_head {
            let name = Name::Parties(
                name::party(words, &(start..pivot.start)),
                name::party(words, &(pivot.end..end)),
            );
            let announced = words.is(
                start - 1,
                keys!("in of see on vide upon titled court follow following overrule with by"),
            ) || words.any(end..end + 3, keys!("supra"));
            references.push(Reference::new(
                start..end,
                name,
                announced && !name::may_be_initial(words, pivot),
            ));
        }
    }
    references
}

/// The first citation or note's marker after a name, given the start of the next citation.
fn mark_after(words: &Words, end: At, citation: At) -> At {
    let glued = (end..end + 14).find(|&at| notes::is_glued_marker(words, at));
    let mark = [glued, words.next_anchor(end)].into_iter().flatten().fold(citation, At::min);
    if mark < (end + 16).min(words.end) { mark } else { end }
}

/// Whether a "supra" is in a footnote or has a page after it, as those of books and articles do.
fn is_book(words: &Words, supra: At) -> bool {
    let next = words.past_all(supra + 1, keys!(") [ n"));
    let goes_on = words.is_opening(supra - 1) && words.is_letters(supra + 1);
    supra >= words.notes || goes_on || words.is_digits(next) && !words.opens_line(next)
}

/// Whether the words are "Special Reference No. 1 of 1998", which is all the name that it has.
fn is_reference(words: &Words, start: At, end: At) -> bool {
    words.reads(start, keys!("special reference"))
        && unreported::number_end(words, start) == Some(end)
}

fn in_re(words: &Words, run: Run, name: Run) -> Reference {
    let mut party = name::party(words, &name);
    party.name.insert_str(0, "In re ");
    Reference::new(run, Name::Sole(party), false)
}

fn short_names(
    words: &Words,
    cues: &Cues,
    full: &[Reference],
    citations: &[Cite],
) -> Vec<Reference> {
    let mut taken: Vec<&Run> = full.iter().map(|reference| &reference.run).collect();
    taken.extend(citations.iter().map(|citation| &citation.run));
    taken.sort_by_key(|run| run.start);
    let floor = |at: At| {
        let before = &taken[..taken.partition_point(|run| run.start < at)];
        before.last().map_or(words.title, |run| run.end)
    };
    let ceiling = |at: At| {
        taken.get(taken.partition_point(|run| run.end <= at)).map_or(words.end, |run| run.start)
    };
    let mut found = Vec::new();
    for at in
        cues.of(Cue::ShortName).filter(|&at| at >= words.title && words.is(at, keys!("supra case")))
    {
        if let Some(run) = short_name::before_cue(words, at, floor(at)) {
            // In an extract, "Rao (supra)" is a person, as the corpus has it.
            let certain = words.is(at, keys!("supra"))
                && !words.is_extract()
                && !words.any(run.clone(), keys!("court section no part"))
                && !is_book(words, at);
            found.push(Reference::new(run.clone(), Name::Short(name::party(words, &run)), certain));
        }
    }
    for at in cues.of(Cue::ShortName).filter(|&at| at > words.title && words.is(at, keys!("re"))) {
        let opening = at - At::from(words.is(at - 1, keys!("in")));
        let start = words.past_all(at + 1, keys!(": . , -"));
        // The Supreme Court Cases write "Rao, In re" and "Rao, Re".
        let is_marked = ceiling(at) <= at + 3
            || words.is_anchor(at + 1)
            || notes::is_glued_marker(words, at + 1);
        if words.mark(opening - 1) == b',' && is_marked {
            let comma = opening - 1;
            let start = (comma - 10..comma)
                .find(|&at| is_reference(words, at, comma))
                .unwrap_or_else(|| name::start_before(words, comma, floor(at)));
            found.extend((start < comma).then(|| in_re(words, start..at + 1, start..comma)));
        } else if opening < at
            || words.raw(at) == "Re"
                && words.is(at + 1, keys!(":"))
                && words.is(at - 1, keys!("of"))
        {
            let end = name::end_after(words, start, ceiling(start));
            let end = name::end_at_mark(words, start, end, mark_after(words, end, ceiling(start)));
            // "The Special Courts Bill, 1978" and "Special Reference No. 1 of 2012".
            let has_year = words.mark(end) == b','
                && words.year(end + 1).is_some()
                && ceiling(start) > end + 1;
            let numbered =
                unreported::number_end(words, start).filter(|&end| is_reference(words, start, end));
            let end = numbered.unwrap_or(end + 2 * At::from(has_year));
            found.extend((end > start).then(|| in_re(words, opening..end, start..end)));
        }
    }
    for run in words.tagged(&(words.title..words.end), "PRECEDENT") {
        let end = name::end_after(words, run.start, ceiling(run.start).min(run.end));
        let is_clear = floor(run.start + 1) <= run.start
            && !words.any(run.start..run.end + 4, keys!("v vs versus"));
        // A note that has lost its number may stand after any sentence.
        let ends_sentence = words.sentence(run.start).end < run.end;
        if end > run.start && is_clear && !ends_sentence {
            found.push(Reference::new(
                run.start..end,
                Name::Sole(name::party(words, &(run.start..end))),
                false,
            ));
        }
    }
    found
}

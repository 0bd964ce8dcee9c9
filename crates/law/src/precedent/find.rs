//! Finds each place where a case is cited, with the citations that belong to its name.

use super::reference::{Name, Reference};
use super::{attach, name, notes};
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
            && !words.is(pivot.end + 2, keys!("supra s"));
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
        // A cause title repeated in the body has "... Appellant Versus".
        let is_title = words.is(start, keys!("appellant appellants petitioner petitioners"));
        if start < pivot.start && end > pivot.end && !is_title {
            let name = Name::Parties(
                name::party(words, &(start..pivot.start)),
                name::party(words, &(pivot.end..end)),
            );
            let announced = words.is(start - 1, keys!("in of see on vide upon"))
                || words.any(end..end + 3, keys!("supra"));
            references.push(Reference::new(
                start..end,
                name,
                announced && !name::may_be_initial(words, pivot),
            ));
        }
    }
    references
}

/// Whether a "supra" is in a footnote or has a page after it, as those of books and articles do.
fn is_book(words: &Words, supra: At) -> bool {
    let next = words.past_all(supra + 1, keys!(") [ n"));
    supra >= words.notes || words.is_digits(next) && !words.opens_line(next)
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
        if let Some(run) = name::short_name(words, at, floor(at)) {
            // In an extract, "Rao (supra)" is a person, as the corpus has it.
            let certain = words.is(at, keys!("supra"))
                && !words.is_extract()
                && !words.any(run.clone(), keys!("court section no part"))
                && !is_book(words, at);
            found.push(Reference::new(run.clone(), Name::Short(name::party(words, &run)), certain));
        }
    }
    for at in
        cues.of(Cue::Versus).filter(|&at| at > words.title && words.reads(at - 1, keys!("in re")))
    {
        let start = words.past_all(at + 1, keys!(": . , -"));
        let end = name::end_after(words, start, ceiling(start));
        if end > start {
            found.push(in_re(words, at - 1..end, start..end));
        }
    }
    // The Supreme Court Cases write "Rao, In re".
    for at in
        cues.of(Cue::Versus).filter(|&at| at > words.title && words.reads(at - 2, keys!(", in re")))
    {
        let start = name::start_before(words, at - 2, floor(at));
        if start < at - 2 && ceiling(at) <= at + 3 {
            found.push(in_re(words, start..at + 1, start..at - 2));
        }
    }
    for run in words.tagged(&(words.title..words.end), "PRECEDENT") {
        let end = name::end_after(words, run.start, ceiling(run.start).min(run.end));
        let is_clear = floor(run.start + 1) <= run.start
            && !words.any(run.start..run.end + 4, keys!("v vs versus"));
        if end > run.start && is_clear {
            found.push(Reference::new(
                run.start..end,
                Name::Sole(name::party(words, &(run.start..end))),
                false,
            ));
        }
    }
    found
}

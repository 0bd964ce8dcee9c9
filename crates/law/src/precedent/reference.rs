//! Finds each place where a case is cited, with the citations that belong to its name.

use peshkar_text::Key;

use super::citation::{self, Citation};
use super::name;
use super::party::Party;
use crate::cues::{Cue, Cues};
use crate::words::{At, Run, Words};

/// How a reference names its case.
#[derive(Debug, Clone)]
pub enum Name {
    Parties(Party, Party),
    /// "Rao (supra)", "Rao's case".
    Short(Party),
    /// "In re Rao", or a name of one party that the tagger found.
    Sole(Party),
    None,
}

#[derive(Debug, Clone)]
pub struct Reference {
    /// The name and the citations beside it.
    pub run: Run,
    pub name: Name,
    pub citations: Vec<Citation>,
    /// Citations that stand apart, in a footnote to the name.
    pub notes: Vec<Run>,
    pub certain: bool,
}

impl Reference {
    fn new(run: Run, name: Name, certain: bool) -> Self {
        Self { run, name, citations: Vec::new(), notes: Vec::new(), certain }
    }

    /// Whether a citation could be a parallel report of the same case.
    fn admits(&self, citation: &Citation) -> bool {
        self.citations.len() < 12
            && self.citations.iter().all(|own| {
                own.series != citation.series
                    && own.year.zip(citation.year).is_none_or(|(a, b)| a.abs_diff(b) <= 2)
            })
    }
}

const BEFORE_CITATION: &[Key] = keys!(
    ", ,, .. -- : - ( [ { . ' \" ; = reported as in at since is which report cited see vide
     equivalent to corresponding also"
);

/// Every reference in the body and its notes, in order and apart.
pub fn find(words: &Words, cues: &Cues) -> Vec<Reference> {
    let mut citations: Vec<Citation> = Vec::new();
    for at in cues.of(Cue::Citation).filter(|&at| at >= words.title) {
        let floor = citations.last().map_or(0, |last| last.run.end);
        if at >= floor {
            citations
                .extend(citation::read(words, at).filter(|citation| citation.run.start >= floor));
        }
    }
    let mut references = full_names(words, cues, &citations);
    let short = short_names(words, cues, &references, &citations);
    references.extend(short);
    references.sort_by_key(|reference| reference.run.start);
    references.dedup_by(|later, earlier| later.run.start < earlier.run.end);
    attach(words, references, citations)
}

fn full_names(words: &Words, cues: &Cues, citations: &[Citation]) -> Vec<Reference> {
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
        if start < pivot.start && end > pivot.end {
            let name = Name::Parties(
                Party::read(words, &(start..pivot.start)),
                Party::read(words, &(pivot.end..end)),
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

fn short_names(
    words: &Words,
    cues: &Cues,
    full: &[Reference],
    citations: &[Citation],
) -> Vec<Reference> {
    let floor = |at: At| {
        let name = full[..full.partition_point(|other| other.run.start < at)]
            .last()
            .map_or(words.title, |other| other.run.end);
        name.max(
            citations[..citations.partition_point(|other| other.run.start < at)]
                .last()
                .map_or(0, |other| other.run.end),
        )
    };
    let ceiling = |at: At| {
        let name = full
            .get(full.partition_point(|other| other.run.end <= at))
            .map_or(words.end, |other| other.run.start);
        name.min(
            citations
                .get(citations.partition_point(|other| other.run.end <= at))
                .map_or(words.end, |other| other.run.start),
        )
    };
    let mut found = Vec::new();
    for at in
        cues.of(Cue::ShortName).filter(|&at| at >= words.title && words.is(at, keys!("supra case")))
    {
        if let Some(run) = name::short_name(words, at, floor(at)) {
            // In an extract, "Rao (supra)" is a person, as the corpus has it.
            let certain = words.is(at, keys!("supra"))
                && words.end > crate::EXTRACT
                && !words.any(run.clone(), keys!("court section no"));
            found.push(Reference::new(run.clone(), Name::Short(Party::read(words, &run)), certain));
        }
    }
    for at in
        cues.of(Cue::Versus).filter(|&at| at > words.title && words.reads(at - 1, keys!("in re")))
    {
        let start = words.past_all(at + 1, keys!(": . , -"));
        let end = name::end_after(words, start, ceiling(start));
        if end > start {
            let mut party = Party::read(words, &(start..end));
            party.name.insert_str(0, "In re ");
            found.push(Reference::new(at - 1..end, Name::Sole(party), false));
        }
    }
    for run in words.tagged(&(words.title..words.end), "PRECEDENT") {
        let end = name::end_after(words, run.start, ceiling(run.start).min(run.end));
        let is_clear = floor(run.start + 1) <= run.start
            && !words.any(run.start..run.end + 4, keys!("v vs versus"));
        if end > run.start && is_clear {
            found.push(Reference::new(
                run.start..end,
                Name::Sole(Party::read(words, &(run.start..end))),
                false,
            ));
        }
    }
    found
}

/// Joins each citation to the name before it, the name after it, or the name that its note marks.
fn attach(words: &Words, names: Vec<Reference>, citations: Vec<Citation>) -> Vec<Reference> {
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
                None if !citation.is_listed => {}
                None => {
                    let bare = Reference::new(citation.run.clone(), Name::None, true);
                    joined.push(Reference { citations: vec![citation], ..bare });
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
    move_notes(words, joined)
}

/// Whether a citation goes on with the reference before it.
fn follows(words: &Words, last: &Reference, citation: &Citation, has_own_name: bool) -> bool {
    let mut at = words.past_all(last.run.end, keys!("' s case ) ] }"));
    if !last.citations.is_empty() {
        // "at page 12", "(para 5)".
        let pin = words.past_all(at, keys!(", ( [ at"));
        let number = words.past_all(pin, keys!("p pp page para paras paragraph ."));
        at = if number > pin && words.is_digits(number) {
            words.past(number + 1, keys!(") ]"))
        } else {
            at
        };
    }
    let start = citation.run.start;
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
    if is_near && (is_reported && words.sentence(start).start < last.run.end || is_spanned()) {
        return true;
    }
    if !(at..=at + 10).contains(&start) && at != start + 1 {
        return false;
    }

    let is_parallel = words.any(at..start, keys!(": = - equivalent"));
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
        && (is_parallel
            || !has_own_name
                && (last.citations.is_empty()
                    || !matches!(last.name, Name::None)
                    || words.is_opening(at)))
}

/// Whether a bare citation is followed by its name: "AIR 1983 SC 753 (A v. B)".
fn leads(words: &Words, citation: &Reference, name: &Reference, cited_after: bool) -> bool {
    let between = citation.run.end..name.run.start;
    let is_bracketed = words.is_opening(between.end - 1) && between.end - between.start <= 3;
    between.end - between.start <= 8
        && matches!(name.name, Name::Parties(..))
        && (is_bracketed || !cited_after)
        && !note_number(words, citation.run.start).is_some_and(|_| words.opens_line(name.run.start))
        && between
            .into_iter()
            .all(|at| words.is(at, keys!(", : - ( [ ) ] ' \" in the case of titled as matter")))
}

/// The number of the footnote that a bare citation opens, in a text whose notes stand in its flow.
fn note_number(words: &Words, citation: At) -> Option<u32> {
    words
        .number(citation - 1 - At::from(words.is(citation - 1, keys!(". )"))))
        .filter(|&number| number < 1000)
}

/// The name, not far before a bare citation, that bears the number of its note.
fn marked_name(words: &Words, earlier: &[Reference], note: &Reference, reach: At) -> Option<usize> {
    let number = note_number(words, note.run.start)?;
    let marks = |name: &Reference| {
        words.number(words.past_all(name.run.end, keys!(", . ' \" s case ( ["))) == Some(number)
    };
    let near = (0..earlier.len())
        .rev()
        .take(200)
        .take_while(|&index| note.run.start - earlier[index].run.end < reach);
    near.into_iter().find(|&index| earlier[index].citations.is_empty() && marks(&earlier[index]))
}

fn move_notes(words: &Words, references: Vec<Reference>) -> Vec<Reference> {
    let notes = &words.document.footnotes;
    let mut kept: Vec<Reference> = Vec::with_capacity(references.len());
    for reference in references {
        let offset = words.span(&reference.run).start;
        let note = notes.get(notes.partition_point(|note| note.span.end <= offset));
        let owner = match note.filter(|note| note.span.start <= offset) {
            _ if !matches!(reference.name, Name::None) => None,
            Some(note) if note.anchor.is_none() => marked_name(words, &kept, &reference, At::MAX),
            Some(note) => note.anchor.and_then(|anchor| {
                let anchor = words.at_offset(anchor);
                let index =
                    kept.partition_point(|other| other.run.start < anchor).checked_sub(1)?;
                (words.past_all(kept[index].run.end, keys!(", . ' \" s case ) ; ( supra"))
                    >= anchor)
                    .then_some(index)
            }),
            None => marked_name(words, &kept, &reference, 1200),
        };
        match owner.filter(|&index| {
            reference.citations.iter().all(|citation| kept[index].admits(citation))
        }) {
            Some(index) => {
                let owner = &mut kept[index];
                owner.citations.extend(reference.citations);
                owner.notes.push(reference.run);
                owner.certain = true;
            }
            None => kept.push(reference),
        }
    }
    kept
}

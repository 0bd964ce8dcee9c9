//! The cases that a judgment cites.

mod aliases;
mod attach;
mod case_name;
mod find;
mod group;
mod name;
mod notes;
mod reference;
mod short_name;
mod unreported;

use peshkar_document::Case;

pub use case_name::CaseName;
pub use group::Group;
pub use name::{SHORT_NAME_CUES, VERSUS};
pub use notes::{anchor_of, is_stray_note, with_places};
pub use unreported::Particulars;

use crate::citation::Citation;
use crate::cues::{Cue, Cues};
use crate::names::{Likeness, Party};
use crate::words::{At, Run, Words, overlaps};
use group::Groups;

/// A case's number, court and date are given when it is first cited.
const MOST_DESCRIBED: usize = 3;

/// The cited cases, in the order of their first mention.
pub fn find(words: &Words, cues: &Cues, case: &Case) -> Vec<Group> {
    let own_spans = ["petitioners", "respondents"].map(|field| case.evidence_for(field, 0));
    let own: Vec<_> =
        own_spans.into_iter().flatten().map(|span| name::party(words, &words.run(span))).collect();
    let is_own = |party: &Party| {
        own.iter().any(|own| own.likeness(party) > Likeness::Different || own.holds(party))
    };
    let mut references = find::references(words, cues);
    let own_reports = case.neutral_citation.iter().chain(&case.citations);
    let own_reports: Vec<Citation> = own_reports.filter_map(|text| text.parse().ok()).collect();
    references.retain(|reference| {
        reference.citations.iter().all(|cite| !own_reports.contains(&cite.citation))
    });
    aliases::join(words, &mut references, is_own);
    let places = references.iter().flat_map(|own| std::iter::once(&own.run).chain(&own.notes));
    let mut taken: Vec<Run> = places.cloned().collect();
    taken.sort_by_key(|run| run.start);
    let mut groups = Groups::new(references, is_own);
    if !groups.all.is_empty() {
        add_bare_names(words, cues, &mut groups, &taken, is_own);
    }
    for group in &mut groups.all {
        group.places.sort_by_key(|(run, _)| run.start);
        if group.citations.is_empty() {
            for (run, _) in group.places.iter().take(MOST_DESCRIBED) {
                // In a quotation, "this Court" is another.
                let is_quoted = words.document.quotation_at(words.span(run).start).is_some();
                group.particulars.read(words, run, case.court.as_deref().filter(|_| !is_quoted));
            }
        }
    }
    groups.all.sort_by_key(|group| group.places[0].0.start);
    groups.all
}

/// "The decision in Kesavananda Bharati", or any name after "in" that the tagger found.
fn add_bare_names(
    words: &Words,
    cues: &Cues,
    groups: &mut Groups,
    taken: &[Run],
    is_own: impl Fn(&Party) -> bool,
) {
    let body = words.title..words.end;
    let tagged = words.tagged(&body, "OTHER_PERSON").chain(words.tagged(&body, "ORG"));
    let tagged = tagged.map(|run| run.start).filter(|&start| words.is(start - 1, keys!("in")));
    let led = cues
        .of(Cue::ShortName)
        .filter(|&at| words.is(at + 1, keys!("in")) || words.reads(at, keys!("case of")));
    let opening = words.segments.sentences.iter().filter_map(|sentence| {
        let first = words
            .past_marks(sentence.start as At + At::from(words.is_digits(sentence.start as At)));
        (words.raw(first) == "In" && words.is_capital(first + 2)).then_some(first + 1)
    });
    let mut starts: Vec<_> = tagged
        .chain(opening)
        .chain(led.map(|at| at + 2))
        .filter(|&start| body.contains(&start) && words.is_capital(start))
        .collect();
    starts.sort_unstable();
    starts.dedup();
    for start in starts {
        let limit =
            (start..start + 16).find(|&at| words.is(at, keys!(", and '"))).unwrap_or(start + 16);
        let run = start..name::end_after(words, start, limit);
        let next = taken.get(taken.partition_point(|other| other.end <= run.start));
        let name = name::party(words, &run);
        let is_possessive = words.mark(run.end) == b'\'';
        if !name.is_common
            && !is_possessive
            && !is_own(&name)
            && next.is_none_or(|other| !overlaps(other, &(start..run.end + 1)))
            && let Some(index) = groups.with_short_name(&name)
        {
            groups.all[index].places.push((run, true));
        }
    }
}

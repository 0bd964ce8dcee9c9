//! The case card and the brief, each answer linked to the words that it rests on.

use maud::{Markup, html};
use peshkar_document::Side;

use crate::View;
use crate::view::source;

/// A longer list of names is folded away.
const NAMES_SHOWN: usize = 5;

pub(crate) fn card(view: &View) -> Markup {
    let case = &view.document.case;
    let list = |field, names: &[String]| -> Vec<Markup> {
        names.iter().enumerate().map(|(index, name)| answer(view, field, index, name)).collect()
    };
    let counsel = |side: Option<Side>| -> Vec<Markup> {
        let side_of = |index: usize| case.counsel.get(index).and_then(|counsel| counsel.side);
        let all = list("lawyers", &case.lawyers).into_iter().enumerate();
        all.filter(|(index, _)| side_of(*index) == side).map(|(_, name)| name).collect()
    };
    let date = case.date_in_words();
    // A lone party on each side is already in the title.
    let several = case.petitioners.len() != 1 || case.respondents.len() > 1;
    let parties = |field, names| if several { list(field, names) } else { Vec::new() };
    let rows = [
        ("Decided", list("date", date.as_slice())),
        ("Case", list("case_numbers", &case.case_numbers)),
        ("Citation", list("neutral_citation", case.neutral_citation.as_slice())),
        ("Reported", list("citations", &case.citations)),
        ("Bench", list("judges", &case.judges)),
        ("Petitioners", parties("petitioners", &case.petitioners)),
        ("Respondents", parties("respondents", &case.respondents)),
        ("For the petitioner", counsel(Some(Side::Petitioner))),
        ("For the respondent", counsel(Some(Side::Respondent))),
        ("Counsel", counsel(None)),
    ];
    html! {
        header.card id={ (view.id) "-card" } {
            @if let Some(court) = &case.court { p.court { (answer(view, "court", 0, court)) } }
            h1 {
                @match (case.petitioners.first(), case.respondents.first()) {
                    (Some(one), Some(other)) => { (one) " " i { "v." } " " (other) },
                    _ => (view.title()),
                }
            }
            @if let Some(outcome) = case.outcome {
                p.outcome { (answer(view, "outcome", 0, outcome.plain_name())) }
            }
            dl {
                @for (heading, names) in rows.iter().filter(|(_, names)| !names.is_empty()) {
                    @let (shown, folded) = names.split_at(names.len().min(NAMES_SHOWN));
                    dt { (heading) }
                    dd {
                        (listed(shown))
                        @if !folded.is_empty() {
                            details { summary { (folded.len()) " more" } (listed(folded)) }
                        }
                    }
                }
                @if case.title().is_some() { dt { "Source" } dd.source { (source(&view.document.id)) } }
            }
        }
    }
}

pub(crate) fn brief(view: &View) -> Markup {
    let document = view.document;
    let sections = document.brief();
    html! {
        section.brief id={ (view.id) "-brief" } hidden[sections.is_empty()] {
            h2 { "In brief" " " small { "in the court’s own words" } }
            dl {
                @for section in &sections {
                    dt.(view.roles.of(section.sentences[0]).class) { (section.heading) }
                    dd {
                        @for &index in &section.sentences {
                            p {
                                (document.quotation(index).0) " "
                                a.pin href={ "#" (view.sentence_id(index)) } {
                                    (view.pinpoint(index).as_deref().unwrap_or("see"))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn listed(names: &[Markup]) -> Markup {
    html! { ul { @for name in names { li { (name) } } } }
}

fn answer(view: &View, field: &str, index: usize, words: &str) -> Markup {
    let document = view.document;
    let target = document.case.evidence_for(field, index).and_then(|span| {
        let entity = document.entities_in(span).next().filter(|_| field != "outcome");
        let sentence = || document.sentence_at(span.start).map(|index| view.sentence_id(index));
        entity.map(|index| view.entity_id(index)).or_else(sentence)
    });
    html! {
        @if let Some(target) = target { a href={ "#" (target) } { (words) } } @else { span { (words) } }
    }
}

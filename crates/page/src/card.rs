//! The case card, each answer linked to the words that it rests on.

use maud::{Markup, html};
use peshkar_document::{Opinion, Side};

use crate::View;
use crate::privacy::source;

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
        ("Opinions", opinions(view)),
        ("Petitioners", parties("petitioners", &case.petitioners)),
        ("Respondents", parties("respondents", &case.respondents)),
        ("For the petitioner", counsel(Some(Side::Petitioner))),
        ("For the respondent", counsel(Some(Side::Respondent))),
        ("Counsel", counsel(None)),
    ];
    html! {
        header.card id={ (view.id) "-card" } data-citation=(citation(view)) {
            @if let Some(court) = &case.court { p.court { (answer(view, "court", 0, court)) } }
            h1 {
                @match (case.petitioners.first(), case.respondents.first()) {
                    (Some(one), Some(other)) => {
                        (answer(view, "petitioners", 0, one)) " " i { "v." } " "
                        (answer(view, "respondents", 0, other))
                    },
                    (Some(one), None) => (answer(view, "petitioners", 0, one)),
                    _ => (view.title()),
                }
            }
            @if let Some(outcome) = case.outcome {
                p.outcome { (answer(view, "outcome", 0, outcome.plain_name())) }
            }
            @if let Some(division) = &case.division { " " p.division { "Bench divided " (division) } }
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
            p.onward {
                a href={ "#" (view.id) "-text" } { "Read the judgment" } " "
                a href={ "#" (view.id) "-authorities" } { "Authorities" }
            }
        }
    }
}

/// The judgment as a copied passage cites it, before the pinpoint.
fn citation(view: &View) -> String {
    let case = &view.document.case;
    let reported: Vec<_> = case.neutral_citation.iter().chain(&case.citations).cloned().collect();
    let number = Some(reported.join(" : ")).filter(|it| !it.is_empty());
    let number = number.or_else(|| case.case_numbers.first().cloned());
    let forum: Vec<_> = case.court.iter().cloned().chain(case.date_in_words()).collect();
    let number = number.map(|number| format!(", {number}")).unwrap_or_default();
    let forum = if forum.is_empty() { String::new() } else { format!(" ({})", forum.join(", ")) };
    format!("{}{number}{forum}", view.title())
}

/// A link to each opinion, where the bench did not speak with one voice.
fn opinions(view: &View) -> Vec<Markup> {
    let opinions = &view.document.opinions;
    let link = |it: &Opinion| html! { a href={ "#" (view.opinion_id(it)) } { (it.heading()) } };
    opinions.iter().filter(|_| opinions.len() > 1).map(link).collect()
}

/// The separators are text, so that a copy keeps the names apart.
fn listed(names: &[Markup]) -> Markup {
    html! { @for (index, name) in names.iter().enumerate() { @if index > 0 { "; " } (name) } }
}

fn answer(view: &View, field: &str, index: usize, words: &str) -> Markup {
    let document = view.document;
    let target = document.case.evidence_for(field, index).and_then(|span| {
        let entity = document.entities_in(span).next().filter(|_| field != "outcome");
        let sentence = || document.sentence_at(span.start).map(|index| view.sentence_id(index));
        entity.map(|index| view.entity_id(index)).or_else(sentence)
    });
    html! {
        @match target {
            Some(target) => a.answer href={ "#" (target) } data-field=(field) { (words) },
            None => span.answer data-field=(field) { (words) },
        }
    }
}

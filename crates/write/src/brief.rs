//! The card, the brief and the authorities, as the report opens with them.

use std::io::{self, Write};

use peshkar_document::{Document, Precedent, Provision, Side, labels};

use crate::wrap::wrapped;

const LABEL_WIDTH: usize = 14;

pub(crate) fn write(out: &mut impl Write, document: &Document) -> io::Result<()> {
    for (label, value) in card(document) {
        wrapped(out, &format!("{label:LABEL_WIDTH$}"), &" ".repeat(LABEL_WIDTH), &value)?;
    }
    for section in document.brief() {
        writeln!(out, "\n{}", section.heading)?;
        for index in section.sentences {
            let (words, place) = document.quotation(index);
            wrapped(out, "  - ", "    ", &placed(words, place))?;
        }
    }
    let statutes = statutes(document);
    if !statutes.is_empty() {
        writeln!(out, "\nStatutes")?;
    }
    for (name, provisions) in statutes {
        let colon = if provisions.is_empty() { "" } else { ": " };
        wrapped(out, "  - ", "    ", &format!("{name}{colon}{provisions}"))?;
    }
    if !document.precedents.is_empty() {
        writeln!(out, "\nPrecedents")?;
    }
    document.precedents.iter().try_for_each(|precedent| {
        let notes = [paragraphs(precedent), roles(precedent).to_lowercase()];
        let notes: Vec<_> = notes.into_iter().filter(|note| !note.is_empty()).collect();
        let notes = (!notes.is_empty()).then(|| notes.join("; "));
        wrapped(out, "  - ", "    ", &placed(&precedent.to_string(), notes))
    })
}

pub(crate) fn placed(words: &str, place: Option<String>) -> String {
    place.map_or(words.into(), |place| format!("{words} [{place}]"))
}

/// The rows of the card that have an answer.
pub(crate) fn card(document: &Document) -> Vec<(&'static str, String)> {
    let case = &document.case;
    let counsel = |side: Option<Side>| {
        let names = case.counsel.iter().filter(|counsel| counsel.side == side);
        let names: Vec<_> = names.map(|counsel| counsel.name.as_str()).collect();
        let side = match side {
            Some(Side::Petitioner) => "For the petitioner: ",
            Some(Side::Respondent) => "For the respondent: ",
            None if names.len() < case.counsel.len() => "Also: ",
            None => "",
        };
        (!names.is_empty()).then(|| format!("{side}{}", names.join(", ")))
    };
    let counsel: Vec<_> = [Some(Side::Petitioner), Some(Side::Respondent), None]
        .into_iter()
        .filter_map(counsel)
        .collect();
    let outcome = case.outcome.map(|outcome| {
        let sentence = document.outcome_sentence();
        placed(outcome.plain_name(), sentence.and_then(|index| document.quotation(index).1))
    });
    let rows = [
        ("Court", case.court.clone().unwrap_or_default()),
        ("Decided", case.date_in_words().unwrap_or_default()),
        ("Case number", case.case_numbers.join("; ")),
        ("Citation", case.neutral_citation.clone().unwrap_or_default()),
        ("Reported", case.citations.join("; ")),
        ("Petitioner", case.petitioners.join("; ")),
        ("Respondent", case.respondents.join("; ")),
        ("Bench", case.judges.join(", ")),
        ("Counsel", counsel.join("; ")),
        ("Outcome", outcome.unwrap_or_default()),
    ];
    rows.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}

/// Each Act with its provisions in one line, and then the provisions whose Act is not clear.
pub(crate) fn statutes(document: &Document) -> Vec<(&str, String)> {
    let mut provisions: Vec<&Provision> = document.provisions.iter().collect();
    provisions.sort_by_cached_key(|provision| {
        let digits = provision.number.split(|c: char| !c.is_ascii_digit()).next();
        let number = digits.and_then(|digits| digits.parse::<u32>().ok());
        (
            provision.statute.as_deref(),
            provision.kind != "section",
            &provision.kind,
            number,
            &provision.number,
        )
    });
    let of = |statute: Option<&str>| {
        let start = provisions.partition_point(|provision| provision.statute.as_deref() < statute);
        let own = provisions[start..]
            .iter()
            .take_while(|provision| provision.statute.as_deref() == statute);
        let own: Vec<_> = own.collect();
        let lists = own.chunk_by(|a, b| a.kind == b.kind && a.kind != "order").map(|list| {
            let first = list[0].to_string();
            let is_plural = list.len() > 1 && !list[0].kind.ends_with('y');
            let first = if is_plural { first.replacen(' ', "s ", 1) } else { first };
            list[1..].iter().fold(first, |text, provision| text + ", " + &provision.number)
        });
        lists.collect::<Vec<_>>().join("; ")
    };
    let named =
        document.statutes.iter().map(|statute| (statute.name.as_str(), of(Some(&statute.name))));
    named
        .chain(Some(("Act not stated", of(None))).filter(|(_, unlinked)| !unlinked.is_empty()))
        .collect()
}

/// "para 4", "paras 4, 12", or nothing.
pub(crate) fn paragraphs(precedent: &Precedent) -> String {
    match &precedent.paragraphs[..] {
        [] => String::new(),
        [only] => format!("para {only}"),
        all => format!("paras {}", all.join(", ")),
    }
}

/// The roles of the sentences that cite a case, but for footnotes and other formal matter.
pub(crate) fn roles(precedent: &Precedent) -> String {
    let is_formal =
        |role: &str| labels::term(role).is_some_and(|term| term.part == Some(labels::Part::Formal));
    let telling = precedent.roles.iter().filter(|role| !is_formal(role));
    telling.map(|role| labels::plain_name(role)).collect::<Vec<_>>().join(", ")
}

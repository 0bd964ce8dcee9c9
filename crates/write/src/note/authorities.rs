//! The table of authorities, in words.

use peshkar_document::{Citer, Document, Precedent, Provision, Treatment};

use super::card::placed;

fn in_order(document: &Document) -> Vec<&Provision> {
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
    provisions
}

/// Each Act with its provisions in one line, and then the provisions whose Act is not clear.
pub(crate) fn statutes(document: &Document) -> Vec<(&str, String)> {
    let provisions = in_order(document);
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

/// Each criminal code that changed in 2023, the code on the other side of the change, and its
/// sections in one line, as in `124A → none; 420 → 318(4)`.
pub(crate) fn counterparts(document: &Document) -> Vec<[String; 3]> {
    let mut changed = in_order(document);
    changed.retain(|provision| provision.no_counterpart || !provision.counterparts.is_empty());
    let pair = |provision: &&Provision| {
        let others: Vec<_> =
            provision.counterparts.iter().map(|other| other.number.as_str()).collect();
        format!(
            "{} → {}",
            provision.number,
            if others.is_empty() { "none".into() } else { others.join(", ") }
        )
    };
    let code = |own: &[&Provision]| {
        let other = own.iter().find_map(|provision| provision.counterparts.first());
        [
            own[0].statute.clone().unwrap_or_default(),
            other.map(|other| other.statute.clone()).unwrap_or_default(),
            own.iter().map(pair).collect::<Vec<_>>().join("; "),
        ]
    };
    changed.chunk_by(|a, b| a.statute == b.statute).map(code).collect()
}

/// Its citations, or for an unreported case its number, court and date.
pub(crate) fn references(precedent: &Precedent) -> String {
    let unreported =
        [&precedent.case_number, &precedent.court, &precedent.date].into_iter().flatten();
    precedent.citations.iter().chain(unreported).cloned().collect::<Vec<_>>().join("; ")
}

/// As in `Section 318(4), Bharatiya Nyaya Sanhita, 2023`.
pub(crate) fn counterpart(provision: &Provision) -> Option<String> {
    let codes = provision.counterparts.chunk_by(|a, b| a.statute == b.statute).map(|sections| {
        let numbers: Vec<_> = sections.iter().map(|section| section.number.as_str()).collect();
        let plural = if numbers.len() > 1 { "s" } else { "" };
        format!("Section{plural} {}, {}", numbers.join(", "), sections[0].statute)
    });
    let codes = codes.collect::<Vec<_>>().join("; ");
    if codes.is_empty() { provision.no_counterpart.then(|| "None".into()) } else { Some(codes) }
}

/// As in `Section 420, Indian Penal Code, 1860`.
pub(crate) fn with_act(provision: &Provision) -> String {
    provision.statute.iter().fold(provision.to_string(), |name, act| name + ", " + act)
}

/// What the court made of a case, and where it says so.
pub(crate) fn treatment(document: &Document, precedent: &Precedent) -> String {
    let Some(treatment) = precedent.treatment else { return String::new() };
    let sentence = precedent.treatment_sentence.filter(|_| treatment != Treatment::Referred);
    placed(treatment.plain_name(), sentence.and_then(|index| document.quotation(index).1))
}

/// As in `counsel, the court`.
pub(crate) fn citers(precedent: &Precedent) -> String {
    let names = precedent.cited_by.iter().map(|citer| match citer {
        Citer::Counsel => "counsel",
        Citer::Court => "the court",
        Citer::Quotation => "a quoted passage",
    });
    names.collect::<Vec<_>>().join(", ")
}

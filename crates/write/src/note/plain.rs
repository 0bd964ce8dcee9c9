//! The case note as the text report opens with it. Lists stand in for tables.

use std::io::{self, Write};

use peshkar_document::{Document, Precedent};

use super::authorities;
use super::card::{card, placed};
use crate::wrapped;

const LABEL_WIDTH: usize = 14;

pub(crate) fn write_plain(out: &mut impl Write, document: &Document) -> io::Result<()> {
    for (label, value) in card(document) {
        wrapped(out, &format!("{label:LABEL_WIDTH$}"), &" ".repeat(LABEL_WIDTH), &value)?;
    }
    for (heading, points) in super::brief(document) {
        list(out, &heading, points.into_iter().map(|(words, place)| placed(&words, place)))?;
    }
    let joined = |name: &str, rest: String| match rest.is_empty() {
        true => name.to_owned(),
        false => format!("{name}: {rest}"),
    };
    let statutes = authorities::statutes(document).into_iter();
    list(out, "Statutes", statutes.map(|(name, provisions)| joined(name, provisions)))?;
    let counterparts = authorities::counterparts(document).into_iter();
    let counterparts = counterparts.map(|[own, other, sections]| match other.is_empty() {
        true => joined(&own, sections),
        false => joined(&format!("{own} → {other}"), sections),
    });
    list(out, "Counterparts in the old or new criminal codes", counterparts)?;
    let precedents = document.precedents.iter().map(|precedent| {
        let cited = placed(&precedent.to_string(), where_cited(precedent));
        joined(&cited, authorities::treatment(document, precedent))
    });
    list(out, "Precedents", precedents)
}

pub(crate) fn write_plain_dates(out: &mut impl Write, document: &Document) -> io::Result<()> {
    let mut dates = super::dates(document).peekable();
    if dates.peek().is_none() {
        writeln!(out, "{}", super::NO_DATES)?;
    }
    dates.try_for_each(|[date, event, place]| {
        let event = placed(&event, Some(place).filter(|place| !place.is_empty()));
        wrapped(out, &format!("{date:>17}  "), &" ".repeat(19), &event)
    })
}

fn list(
    out: &mut impl Write,
    heading: &str,
    items: impl Iterator<Item = String>,
) -> io::Result<()> {
    for (index, item) in items.enumerate() {
        if index == 0 {
            wrapped(out, "\n", "", heading)?;
        }
        wrapped(out, "  - ", "    ", &item)?;
    }
    Ok(())
}

/// As in `paras 4, 12; cited by counsel`.
fn where_cited(precedent: &Precedent) -> Option<String> {
    let paragraphs = match &precedent.paragraphs[..] {
        [] => None,
        [only] => Some(format!("para {only}")),
        all => Some(format!("paras {}", all.join(", "))),
    };
    let citers = Some(authorities::citers(precedent)).filter(|citers| !citers.is_empty());
    let notes = paragraphs.into_iter().chain(citers.map(|citers| format!("cited by {citers}")));
    notes.reduce(|first, second| format!("{first}; {second}"))
}

//! How quotations and separate opinions are named, so that nobody takes them for the court's words.

use maud::{Markup, html};
use peshkar_document::{Document, Opinion, OpinionKind, Quotation, Source, Span};

use crate::{Swatch, View};

/// Roles whose sentences are quotations as a rule. Choosing one shows them.
const QUOTING_ROLES: [&str; 5] = ["STA", "PRE_RELIED", "PRE_NOT_RELIED", "Statute", "Precedent"];

/// The entries of the legend, as (label, name).
pub(crate) const VOICES: [(&str, &str); 6] = [
    ("court", "The court’s own"),
    ("quotation", "Quotations"),
    ("concurring", "Concurring opinion"),
    ("dissenting", "Dissent"),
    ("split", "Divided bench"),
    ("separate", "Separate opinion"),
];

/// An opinion's kind as JSON spells it.
pub(crate) fn kind_label(opinion: &Opinion) -> &'static str {
    match opinion.kind {
        Some(OpinionKind::Majority) => "majority",
        Some(OpinionKind::Concurring) => "concurring",
        Some(OpinionKind::Dissenting) => "dissenting",
        Some(OpinionKind::Split) => "split",
        None => "separate",
    }
}

/// The opinion around an offset, unless it speaks for the court.
pub(crate) fn separate_at(document: &Document, offset: usize) -> Option<&Opinion> {
    document.opinion_at(offset).filter(|opinion| opinion.kind != Some(OpinionKind::Majority))
}

/// A sentence's entry in [`VOICES`].
pub(crate) fn voice_label(document: &Document, index: usize) -> &'static str {
    let sentence = &document.sentences[index];
    match separate_at(document, sentence.span.start) {
        _ if sentence.quoted => "quotation",
        Some(opinion) => kind_label(opinion),
        None => "court",
    }
}

/// Whether choosing a sentence's role leaves it out, since these are not the court's words.
/// An evenly divided bench has no other words, so each side's are kept.
pub(crate) fn is_apart(document: &Document, index: usize) -> bool {
    let sentence = &document.sentences[index];
    let separate = separate_at(document, sentence.span.start);
    separate.is_some_and(|opinion| opinion.kind != Some(OpinionKind::Split))
        || (sentence.quoted && !QUOTING_ROLES.contains(&sentence.role.as_str()))
}

/// A role in a separate opinion, which has no ratio and makes no ruling.
pub(crate) fn role_in(opinion: &Opinion, role: &Swatch) -> String {
    let name = match role.label.as_str() {
        "RATIO" | "Ratio of the decision" => "Reasons",
        "RPC" | "Ruling by Present Court" => "Conclusion",
        _ => &role.name,
    };
    format!("{name} ({})", kind_label(opinion))
}

/// What a citation of words at an offset must add, such as `B. L. Sen, J., dissenting`.
pub(crate) fn attribution(document: &Document, offset: usize) -> Option<String> {
    let opinion = document.opinion_at(offset)?;
    let standing = match opinion.kind {
        Some(OpinionKind::Majority) if document.opinions.len() == 1 => return None,
        Some(OpinionKind::Majority) => "for the court",
        Some(OpinionKind::Concurring) => "concurring",
        Some(OpinionKind::Dissenting) => "dissenting",
        Some(OpinionKind::Split) => "on a divided bench",
        None => "in a separate opinion",
    };
    let author = opinion.author.as_ref().map(|name| format!("{name}, J., "));
    Some(format!("{}{standing}", author.unwrap_or_default()))
}

/// The band above an opinion. A sole opinion of the court needs none.
pub(crate) fn heading(view: &View, opinion: &Opinion) -> Markup {
    let sole = view.document.opinions.len() == 1 && opinion.kind == Some(OpinionKind::Majority);
    let chars = view.offsets.to_chars(&opinion.span);
    html! {
        h2.opinion id=(view.opinion_id(opinion)) data-voice=(kind_label(opinion))
            data-start=(chars.start) data-end=(chars.end) hidden[sole] {
            (opinion.heading())
        }
    }
}

/// The quotations that share words with a span.
pub(crate) fn quotations_in<'a>(document: &'a Document, span: &Span) -> &'a [Quotation] {
    let first = document.quotations.partition_point(|quotation| quotation.span.end <= span.start);
    let rest = &document.quotations[first..];
    &rest[..rest.partition_point(|quotation| quotation.span.start < span.end)]
}

/// A quotation's source as JSON spells it.
pub(crate) fn source_label(quotation: &Quotation) -> &'static str {
    match quotation.source {
        Some(Source::Precedent) => "precedent",
        Some(Source::Statute) => "statute",
        Some(Source::Order) => "order",
        Some(Source::Record) => "record",
        None => "",
    }
}

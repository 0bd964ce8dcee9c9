//! The rule that a quoted sentence is never this court's ratio or ruling, whatever a model says.

use peshkar_document::{Document, Label, Reason, Source, labels};

/// The roles that only the court's own words can have, in each scheme, and those that take their
/// place for a precedent, a statute, the order under challenge, the record and an unknown source.
/// AILA's "Ratio of the decision" is not among them: it covers all reasoning, quotations included.
const SCHEMES: [(&[&str], [&str; 5]); 2] = [
    (&["RATIO", "RPC"], ["PRE_RELIED", "STA", "RLC", "ANALYSIS", "ANALYSIS"]),
    (
        &["Ruling by Present Court"],
        ["Precedent", "Statute", "Ruling by Lower Court", "Facts", "Precedent"],
    ),
];

/// The role that a sentence gets in place of `role`, if it is quoted and may not have that.
fn substitute(document: &Document, sentence: usize, role: &str) -> Option<&'static str> {
    let sentence = Some(&document.sentences[sentence]).filter(|sentence| sentence.quoted)?;
    let (_, others) = SCHEMES.iter().find(|(own, _)| own.contains(&role))?;
    let quotation = document.quotation_at(sentence.span.start.midpoint(sentence.span.end));
    Some(match quotation.and_then(|quotation| quotation.source) {
        Some(Source::Precedent) => others[0],
        Some(Source::Statute) => others[1],
        Some(Source::Order) => others[2],
        Some(Source::Record) => others[3],
        None => others[4],
    })
}

/// Applies the rule, where the model has the other role among its `known` ones. A role with a
/// confidence of `settled` or more is left.
pub(crate) fn recast(document: &mut Document, known: &[Label], settled: f32) {
    for index in 0..document.sentences.len() {
        if document.sentences[index].confidence >= settled {
            continue;
        }
        let other = substitute(document, index, &document.sentences[index].role);
        if let Some(other) = other.and_then(|other| known.iter().find(|label| *label == other)) {
            document.sentences[index].role = other.clone();
        }
    }
}

/// The rule as a reason, if it set aside the role that the model gave a sentence.
pub(crate) fn reason(document: &Document, index: usize, given: &str) -> Option<Reason> {
    let sentence = &document.sentences[index];
    substitute(document, index, given).filter(|other| sentence.role == *other)?;
    let text = format!(
        "These words are quoted, so they cannot be this court's own '{}', as the model took them to be.",
        labels::plain_name(given)
    );
    Some(Reason { text, spans: vec![sentence.span.clone()], rule: true })
}

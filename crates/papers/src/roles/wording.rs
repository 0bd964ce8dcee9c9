//! The words of a sentence as a classifier reads them: plain, masked or lemmatised.

use peshkar_document::{Entity, Span};

use crate::token::{BLANK, Token};

/// An entity type as the paper's masked data spells it.
fn spelling(label: &str) -> String {
    match label {
        "ORG" => "ORGANIZATION".into(),
        "GPE" => "GEOPOLITICAL ENTITY".into(),
        _ => label.replace('_', " "),
    }
}

/// A sentence with `entities` replaced by their types, and the rest by its lemmas if there are
/// `tokens`. White space is made uniform, so that line breaks do not defeat the cache of vectors.
pub(super) fn wording(
    text: &str,
    sentence: &Span,
    entities: &[Entity],
    tokens: Option<&[Token]>,
) -> String {
    let plain = |span: Span| {
        tokens.map_or_else(|| text[span.clone()].to_owned(), |tokens| lemmas(tokens, &span))
    };
    let first = entities.partition_point(|entity| entity.span.end <= sentence.start);
    let (mut words, mut done) = (String::new(), sentence.start);
    for entity in entities[first..].iter().take_while(|entity| entity.span.start < sentence.end) {
        words.extend([
            &plain(done..entity.span.start.max(done)),
            " ",
            &spelling(&entity.label),
            " ",
        ]);
        done = entity.span.end.min(sentence.end);
    }
    words.push_str(&plain(done..sentence.end));
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Leaves out stop words, punctuation and names of one token.
fn lemmas(tokens: &[Token], span: &Span) -> String {
    let before = |offset| tokens.partition_point(|token| token.span.start < offset);
    let kept = tokens[before(span.start)..before(span.end)].iter().filter(|token| {
        !token.is_stop_word() && !token.is_punctuation() && token.attribute("NERLength") != "1"
    });
    let lemma = |token: &Token<'_>| match token.attribute("lemma") {
        lemma if lemma == BLANK => token.form.to_owned(),
        lemma => lemma.into_owned(),
    };
    kept.map(lemma).collect::<Vec<_>>().join(" ")
}

//! A text as a list of words, for comparing a quotation with its source.

use peshkar_document::Span;
use smol_str::{SmolStr, StrExt};

#[derive(Debug, Clone)]
pub(crate) struct Word {
    pub span: Span,
    /// In lower case.
    pub key: SmolStr,
}

/// The words of a part of a text. Case, punctuation and spacing are lost.
pub(crate) fn words(text: &str, within: Span) -> Vec<Word> {
    let part = &text[within.clone()];
    let words = part.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let word = |word: &str| {
        let start = within.start + (word.as_ptr() as usize - part.as_ptr() as usize);
        Word { span: start..start + word.len(), key: word.to_lowercase_smolstr() }
    };
    words.map(word).collect()
}

/// The stretches of a quotation that should each stand whole in its source: what lies between its
/// marks of omission and its square brackets.
pub(crate) fn pieces(text: &str, quotation: Span) -> Vec<Vec<Word>> {
    let (mut pieces, mut end, mut is_aside) = (vec![Vec::new()], quotation.start, false);
    for word in words(text, quotation) {
        let before = &text[std::mem::replace(&mut end, word.span.end)..word.span.start];
        let is_stars = word.key.bytes().all(|byte| byte == b'x');
        is_aside = before.rfind(['[', ']']).map_or(is_aside, |at| before[at..].starts_with('['));
        if is_aside
            || is_stars
            || before.contains(['…', '*', ']'])
            || before.matches('.').count() > 1
        {
            pieces.push(Vec::new());
        }
        if let Some(piece) = pieces.last_mut().filter(|_| !is_aside && !is_stars) {
            piece.push(word);
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

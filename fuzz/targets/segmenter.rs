//! Any text has tokens, sentences and paragraph numbers in order. A `#` starts a footnote.

#![no_main]

use peshkar_fuzz::assert_in_order;
use peshkar_text::Segments;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let notes: Vec<_> = text.match_indices('#').map(|(offset, _)| offset).collect();
    let segments = Segments::with_notes(&text, &notes);

    let tokens: Vec<_> = segments.tokens.iter().map(|token| token.span()).collect();
    assert_in_order(&text, &tokens);
    assert_in_order(&text, segments.numbers.iter().map(|number| &number.span));
    assert!(segments.sentences.iter().all(|sentence| !sentence.is_empty()));
    assert!(segments.sentences.iter().cloned().flatten().eq(0..tokens.len()));
    assert!(segments.title == 0 || segments.sentences.iter().any(|s| s.end == segments.title));
});

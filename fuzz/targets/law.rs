//! Any text with any labels gives a consistent card, authorities and brief.
//!
//! Each `#` starts a footnote, whose marker is the next `^`. The words' hashes stand in for the
//! models, which would take most of the time.

#![no_main]

use std::sync::LazyLock;

use peshkar::{Document, Entity, Footnote, Sentence};
use peshkar_fuzz::assert_consistent;
use peshkar_law::{Clerk, Options};
use peshkar_text::Segments;

const LABELS: [&str; 9] = [
    "STATUTE",
    "PROVISION",
    "PRECEDENT",
    "CASE_NUMBER",
    "PETITIONER",
    "RESPONDENT",
    "JUDGE",
    "LAWYER",
    "COURT",
];
const ROLES: [&str; 7] = ["FAC", "ISSUE", "ARG_PETITIONER", "RLC", "ANALYSIS", "RATIO", "RPC"];

static CLERK: LazyLock<Clerk> = LazyLock::new(|| Clerk::new(Options::default()));

fn footnotes(text: &str) -> Vec<Footnote> {
    let starts: Vec<_> = text.match_indices('#').map(|(at, _)| at).chain([text.len()]).collect();
    let mut anchors = text[..starts[0]].match_indices('^').map(|(at, _)| at);
    starts.windows(2).map(|at| Footnote { span: at[0]..at[1], anchor: anchors.next() }).collect()
}

fn labelled(text: &str, segments: &Segments) -> Document {
    let hash = |token: usize| (segments.word(token).key >> 8) as usize;
    let mut document =
        Document { text: text.into(), title_end: segments.title_end(), ..Document::default() };
    for tokens in &segments.sentences {
        let role = ROLES[hash(tokens.start) % ROLES.len()].into();
        document.sentences.push(Sentence {
            span: segments.span(tokens),
            role,
            ..Sentence::default()
        });
        let mut next = tokens.start;
        while let Some(start) = (next..tokens.end).find(|&token| hash(token) % 11 == 0) {
            next = tokens.end.min(start + 1 + hash(start) % 7);
            let label = LABELS[hash(next - 1) % LABELS.len()].into();
            document.entities.push(Entity {
                span: segments.span(&(start..next)),
                label,
                confidence: 0.8,
            });
        }
    }
    document
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let footnotes = footnotes(&text);
    let starts: Vec<_> = footnotes.iter().map(|note| note.span.start).collect();
    let segments = Segments::with_notes(&text, &starts);
    let mut document = Document { footnotes, ..labelled(&text, &segments) };

    CLERK.annotate(&mut document, &segments);
    assert_consistent(&document);
    CLERK.relink(&mut document, &segments);
    assert_consistent(&document);
});

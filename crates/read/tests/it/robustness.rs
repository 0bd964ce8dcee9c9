//! Seeded damage to a file of each kind: something always comes out, and its offsets are sound.

use peshkar_document::Judgment;
use peshkar_read::{Options, inputs_in};

use crate::fixtures::{self, prose};

fn samples() -> Vec<Vec<u8>> {
    let body = format!("“{}” ₹", prose(1, 300));
    let html = format!(
        "<html><ol><li>{body}<a href=#fn1>1</a></ol><pre>A  v.  B\n{body}</pre><p id=fn1>1 Note"
    );
    let row = serde_json::json!({"text": body, "sentences": [{"start": 0, "end": 9}]}).to_string();
    vec![
        #[cfg(feature = "pdf")]
        crate::pdf_writer::pdf(&crate::pdf_writer::flow(&[prose(1, 500)])),
        #[cfg(feature = "parquet")]
        fixtures::parquet(&[(1, Some(&body)), (2, None)]),
        fixtures::docx(&format!("<w:p><w:r><w:t>{body}</w:t></w:r></w:p>"), &[]),
        fixtures::gzip(&fixtures::tar(&[("a.html", html.as_bytes())])),
        fixtures::tar(&[("a.json", row.as_bytes())]),
        format!("[{row},{row}]").into_bytes(),
        format!("id,text\n1,\"{body}\"\n").into_bytes(),
        html.into_bytes(),
    ]
}

fn assert_sound(judgment: &Judgment) {
    let notes = judgment.footnotes.iter();
    let spans = notes.clone().map(|note| &note.span).chain(judgment.sentences.iter().flatten());
    let blocks = judgment.layout.iter().map(|block| &block.span);
    assert!(blocks.clone().flat_map(|span| [span.start, span.end]).is_sorted());
    assert!(spans.chain(blocks).cloned().all(|span| judgment.text.get(span).is_some()));
    let mut offsets =
        notes.filter_map(|note| note.anchor).chain(judgment.pages.iter().map(|page| page.offset));
    assert!(offsets.all(|offset| judgment.text.is_char_boundary(offset)));
    assert!(judgment.pages.is_sorted_by_key(|page| page.offset));
}

#[test]
fn damaged_files_are_read_or_refused_but_never_lost() {
    let mut random = fastrand::Rng::with_seed(3);
    for sample in samples() {
        for round in 0..60 {
            let mut bytes = sample.clone();
            if round % 3 == 0 {
                bytes.truncate(random.usize(..sample.len()));
            } else {
                (0..round / 6 + 1)
                    .for_each(|_| bytes[random.usize(..sample.len())] = random.u8(..));
            }
            let results: Vec<_> =
                inputs_in("x", bytes, &Options { ocr: false, ..Options::default() })
                    .map(|item| item.read())
                    .collect();
            assert!(!results.is_empty());
            results.iter().flatten().for_each(assert_sound);
        }
    }
}

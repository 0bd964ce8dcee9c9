//! Words set anywhere on some pages give a text whose pages and footnotes are in order.
//!
//! A form feed starts a page. Each line's first three bytes give its left edge, its step down the
//! page and its size; a line with no words is a rule. So any text file is a seed.

#![no_main]

#[path = "../../crates/read/tests/it/pdf_writer.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pdf_writer;

use pdf_writer::{Sheet, pdf};
use peshkar_fuzz::assert_in_order;
use peshkar_read::{Options, read_bytes};

const STEPS: [f32; 8] = [14.0, 20.0, 14.0, 0.0, 28.0, -4.0, 14.0, 300.0];
const SIZES: [f32; 8] = [12.0, 12.0, 12.0, 12.0, 9.0, 7.0, 16.0, 0.0];

fn sheet(page: &[u8]) -> Sheet {
    let (mut sheet, mut y) = (Sheet::default(), 20.0);
    for line in page.split(|&byte| byte == b'\n') {
        let [left, step, size, words @ ..] = line else { continue };
        let x = f32::from(left % 32).powi(2) * 0.6;
        y = (y + STEPS[usize::from(step % 8)]) % 842.0;
        if words.is_empty() {
            sheet.raw(&format!("{x} {} {size} 0.5 re f", 842.0 - y));
        } else {
            let words = String::from_utf8_lossy(words).replace('\\', "");
            sheet.text(x, y, SIZES[usize::from(size % 8)], &words);
        }
    }
    sheet
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sheets: Vec<_> = bytes.split(|&byte| byte == b'\x0c').take(12).map(sheet).collect();
    let options = Options { ocr: false, ..Options::default() };
    let Ok(judgment) = read_bytes("fuzz.pdf", pdf(&sheets), &options) else { return };

    let (text, pages, notes) = (&judgment.text, &judgment.pages, &judgment.footnotes);
    assert_in_order(text, notes.iter().map(|note| &note.span));
    assert!(pages.is_sorted_by_key(|page| page.offset));
    assert!(pages.iter().all(|page| text.is_char_boundary(page.offset)));
    assert!(pages.iter().all(|page| (1..=sheets.len()).contains(&(page.number as usize))));
    let is_in_body = |anchor| anchor <= notes[0].span.start && text.is_char_boundary(anchor);
    assert!(notes.iter().filter_map(|note| note.anchor).all(is_in_body));
});

//! The card and brief, in the report and as a Markdown note.

use peshkar_document::Document;
use peshkar_write::{Format, Options};

use crate::{one_sentence, sample, write};

fn written(format: Format, document: Document) -> String {
    String::from_utf8(write(Options::new(format), [Ok(document)])).unwrap()
}

#[test]
fn the_note_has_the_card_the_brief_and_a_table_of_authorities() {
    let note = written(Format::Markdown, sample());
    for line in [
        "# Meera Rao",
        "- **Decided:** 29 February 2020",
        "- **Counsel:** For the petitioner: A. Sen",
        "- **Outcome:** Allowed",
        "## Facts",
        "- “She paid ₹5” under Sections 302 and 34 IPC. *(para 1)*",
        "| Indian Penal Code, 1860 | Sections 34, 302 |",
        "| Nair v. State | (2004) 3 SCC 101 |  |  |  |",
    ] {
        assert!(note.lines().any(|own| own == line), "{line} is not in\n{note}");
    }
}

#[test]
fn the_report_opens_with_the_card_and_the_brief() {
    let report = written(Format::Text, sample());
    let places = ["29 February 2020", "Facts\n", "Decision\n", "Sections 34, 302", "by role"];
    let places = places.map(|words| report.find(words).expect(words));
    assert!(places.is_sorted(), "{report}");
}

#[test]
fn a_judgments_words_stay_text_in_the_note() {
    let mut document = one_sentence("a", "1. See <b>x</b> | [y](http://z) *now* &amp; then");
    document.summary = vec![0];
    let note = written(Format::Markdown, document);
    let line = r"- 1\. See \<b>x\</b> \| \[y\](http://z) \*now\* \&amp; then";
    assert!(note.lines().any(|own| own == line), "{note}");
}

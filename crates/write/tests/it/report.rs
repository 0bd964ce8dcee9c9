use peshkar_document::{Document, Footnote};
use peshkar_write::{Format, Options};

use crate::{failure, one_sentence, sample, write};

fn report(document: Document, colour: bool) -> String {
    let options = Options { colour, ..Options::new(Format::Text) };
    String::from_utf8(write(options, [Ok(document), Err(failure())])).unwrap()
}

#[test]
fn passages_stand_under_plain_names_with_entities_marked() {
    let report = report(sample(), false);
    for expected in [
        "\nPreamble (page 1)\n  [MEERA RAO | Petitioner]\n  v. STATE\n",
        "\nFacts (para 1, page 1)\n  “She paid ₹5” under [Sections 302 and 34 | Provision] [IPC | Act].\n",
        "\nRuling of this court\n  The appeal is allowed.\n",
        "\nNot analysed: it needs a password\n",
    ] {
        assert!(report.contains(expected), "{expected:?} is not in\n{report}");
    }
    assert!(!report.contains('\x1b'));
}

#[test]
fn footnotes_stand_under_a_heading_of_their_own() {
    let mut document = sample();
    let span = document.sentences[3].span.clone();
    document.footnotes = vec![Footnote { span, anchor: None }];
    assert!(report(document, false).contains("\nFootnotes\n  The appeal is allowed.\n"));
}

#[test]
fn colour_marks_entities() {
    assert!(report(sample(), true).contains("\x1b[32mIPC\x1b[0m"));
}

#[test]
fn lines_are_wrapped_and_lose_no_word() {
    let report = report(one_sentence("long", &"née ".repeat(500)), false);
    assert_eq!(report.matches("née").count(), 500);
    assert!(report.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn a_judgment_cannot_command_the_terminal() {
    let mut document = one_sentence("a\x1b[2J.txt", "The \x1b]0;appeal\x07 is \u{9b}2J allowed.");
    document.summary = vec![0];
    assert!(!report(document, false).contains(['\x1b', '\x07', '\u{9b}']));
}

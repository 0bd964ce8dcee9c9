//! Words that a PDF holds but does not show, and words that it shows but does not hold.

use peshkar_document::UNREADABLE;

use crate::fixtures::{ORDER, kind, prose, text};
use crate::pdf_writer::*;

const LINE: &str = "The victim Asha Devi was heard in chambers.";

/// Over "Asha Devi", on a line at 130 points from the top.
const BOX: &str = "168 708 67 14 re";

fn drawn(before: &str, after: &str) -> String {
    text(
        "a.pdf",
        pdf(&[Sheet::default().raw(before).text(LEFT, 130.0, SIZE, LINE).raw(after).clone()]),
    )
}

#[test]
fn words_under_a_black_box_do_not_come_out() {
    let redacted = "The victim [redacted] was heard in chambers.";
    for cover in [
        &format!("0 g {BOX} f"),
        &format!("0 0 0 1 k {BOX} B"),
        "0.1 0.1 0.1 rg 168 708 m 235 708 l 235 722 l 168 722 l h f",
        "q 67 0 0 14 168 708 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 0000> EI Q",
        "14 w 168 715 m 235 715 l S",
    ] {
        assert_eq!(drawn("", cover), redacted, "{cover}");
    }
    assert_eq!(drawn(&format!("{BOX} f"), ""), redacted, "black on black");
    for annotation in
        ["/Redact", "/Square /IC [0 0 0]", "/Highlight /C [0]", "/Ink /C [0] /BS << /W 12 >>"]
    {
        let file =
            String::from_utf8(pdf(&[Sheet::default().text(LEFT, 130.0, SIZE, LINE).clone()]))
                .unwrap();
        let page =
            format!("/Type /Page /Annots [<< /Rect [168 708 235 722] /Subtype {annotation} >>] ");
        assert_eq!(text("a.pdf", file.replace("/Type /Page ", &page)), redacted, "{annotation}");
    }
}

#[test]
fn words_that_can_be_seen_stay() {
    assert_eq!(drawn(&format!("{BOX} f 1 g"), ""), LINE, "white on black");
    assert_eq!(drawn(&format!("1 1 0 rg {BOX} f 0 g"), ""), LINE, "highlighted");
    assert_eq!(drawn("", &format!("{BOX} S")), LINE, "outlined");
    assert_eq!(drawn("", &format!("{BOX} 169 709 65 12 re f*")), LINE, "framed");
    assert_eq!(drawn("", &format!("0 0 9 9 re W n {BOX} f")), LINE, "clipped");
    assert_eq!(drawn("", "168 709.5 67 0.6 re f"), LINE, "underlined");
    assert_eq!(drawn("", "20 715.5 555 0.6 re f"), LINE, "crossed by a rule");
}

#[test]
fn words_struck_out_or_painted_over_are_left_out() {
    let rest = "The victim was heard in chambers.";
    assert_eq!(drawn("", "168 715.3 67 0.6 re f"), rest);
    assert_eq!(drawn("", &format!("1 g {BOX} f")), rest);
}

const KRUTI_DEV: &str = "xokg us dgk fd og ml fnu ?kj ij ugha Fkk vkSj mlus dqN ugha ns[kk gSA";

#[test]
fn a_passage_in_a_legacy_font_is_marked() {
    let paragraph = format!("1. {} He said: {KRUTI_DEV} That is all that he said.", prose(1, 80));
    let expected = paragraph.replace(KRUTI_DEV, UNREADABLE);
    assert_eq!(text("a.pdf", pdf(&flow(std::slice::from_ref(&paragraph)))), expected);
    assert_eq!(text("a.html", format!("<html><p>{paragraph}")), expected);
    assert_eq!(text("a.txt", paragraph.clone()), paragraph);

    let short =
        "<html><p>He told the court: xokg us dgk fd og ml fnu ?kj ij ugha Fkk. That is all.";
    assert_eq!(text("a.html", short), format!("He told the court: {UNREADABLE} That is all."));

    let whole = String::from_utf8(pdf(&flow(&[prose(1, 200)]))).unwrap();
    assert_eq!(kind("a.pdf", whole.replace("/Courier", "/KrutiDev010")), "not_english");
}

#[test]
fn lists_of_abbreviations_and_names_are_not_marked() {
    for list in [
        "W.P.(C) No. 149/2022, ".repeat(40),
        "(w), (x), (za), (zb), (zzq), (zzx), (xxiv), ".repeat(10),
        "CRM CWP NDPS PMLA SCC BNSS CGST DRT NCLT JMFC ".repeat(2),
        "Lhingneikim Kipgen, Zothankhuma, Mukhtiar Qazi, Thokchom Tzudir, Kuzhivelil Ezhuthachan "
            .into(),
    ] {
        let paragraph = format!("{} {list}and no more.", prose(1, 80));
        assert_eq!(text("a.html", format!("<html><p>{paragraph}")), paragraph);
    }
}

#[test]
fn a_garbled_last_page_needs_ocr() {
    let shift = |letter: char| {
        if letter.is_ascii_lowercase() { (letter as u8 - 29) as char } else { letter }
    };
    let sign = |letter: char| {
        if letter.is_ascii_alphabetic() { (b'!' + letter as u8 % 16) as char } else { letter }
    };
    for garble in [shift, sign] {
        let mut sheets = flow(&[prose(1, 300)]);
        sheets.extend(flow(&[format!("{ORDER} {ORDER}").chars().map(garble).collect()]));
        assert_eq!(kind("a.pdf", pdf(&sheets)), "needs_ocr");
    }
}

#[test]
fn a_sideways_table_under_upright_text_is_kept() {
    let mut sheets = flow(&[prose(1, 100)]);
    for (x, row) in [(200, "Rent 500"), (220, "Tax 40"), (240, "Total 540")] {
        sheets[0].raw(&format!("BT /F 12 Tf 0 1 -1 0 {x} 200 Tm ({row}) Tj ET"));
    }
    assert_eq!(
        text("a.pdf", pdf(&sheets)),
        format!("{}\n\nRent 500 Tax 40 Total 540", prose(1, 100))
    );
}

#[test]
fn a_web_page_after_the_end_is_no_damage() {
    let file = [pdf(&flow(&[ORDER.into()])), b"<script>var obj = {};</script>".to_vec()].concat();
    assert_eq!(text("a.pdf", file), ORDER);
}

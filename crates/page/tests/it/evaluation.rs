use peshkar_page::{Cell, Evaluation, Example, LabelScore, Score, evaluation_page};

use crate::{between, text_of};

#[test]
fn a_cell_leads_to_its_errors() {
    let text = format!("{} before <b>Justice Menon</b> after", "é".repeat(200));
    let span = |words: &str| text.find(words).map(|start| start..start + words.len());
    let example = Example::new("<i>rao.txt", &text, span("Menon"), span("Justice Menon"));
    let cell = |predicted: &str, count, examples| Cell {
        gold: "JUDGE".into(),
        predicted: predicted.into(),
        count,
        examples,
    };
    let score = Score { precision: 1.0, recall: 0.75, f1: 0.857 };
    let html = evaluation_page(&Evaluation {
        labels: vec![LabelScore { label: "JUDGE".into(), score, support: 8 }],
        cells: vec![cell("JUDGE", 6, vec![]), cell("LAWYER", 2, vec![example])],
        ..Evaluation::default()
    });

    assert!(text_of(&html).contains("Judge JUDGE1.0000.7500.8578"));
    assert_eq!(between(&html, "<a href=\"#cell-", "</a>"), ["1\">2"]);
    let errors = between(&html, "id=\"cell-1\">", "</section>")[0];
    assert!(text_of(errors).starts_with("Judge, taken for Lawyer 2"));
    assert!(text_of(errors).contains("é before <b>Justice Menon</b> after <i>rao.txt1 of 2"));
    assert_eq!(between(errors, "\"gold predicted\">", "<"), ["Menon"]);
    assert!(!html.contains("<b>") && !html.contains("<i>"));
}

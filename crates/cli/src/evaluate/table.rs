//! Scores as text.

use std::collections::BTreeSet;

use peshkar::{Score, Scores};
use peshkar_write::printable;

pub(super) fn render(scores: &Scores, method: &str) -> String {
    let predicted = scores.confusion.values().flat_map(|row| row.keys());
    let labels: BTreeSet<_> = scores.confusion.keys().chain(predicted).collect();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).max(8) + 3;
    let row = |name: &str, score: &Score| {
        let (name, Score { precision, recall, f1, support }) = (printable(name), score);
        format!("{name:width$} {precision:9.3} {recall:7.3} {f1:7.3} {support:8}\n")
    };
    let mut out =
        format!("{}\n\n{:width$} precision  recall      F1  support\n", printable(method), "");
    out.extend(scores.labels.iter().map(|(label, score)| row(label, score)));
    out.push('\n');
    let averages = [
        ("micro", &scores.micro),
        ("macro", &scores.macro_average),
        ("weighted", &scores.weighted),
    ];
    out.extend(averages.map(|(name, score)| row(name, score)));
    out += &format!("\nExpected calibration error: {:.3}\n", scores.calibration_error);

    out += "\nConfusion: a row for each true label, a column for each predicted one.\n";
    let counts = scores.confusion.values().flat_map(|row| row.values());
    let cell = counts.max().map_or(0, |most| most.to_string().len()).max(2) + 1;
    out += &" ".repeat(width);
    out.extend((1..=labels.len()).map(|number| format!("{number:cell$}")));
    for (number, gold) in (1..).zip(&labels) {
        out += &format!("\n{:width$}", format!("{number:2} {}", printable(gold)));
        for predicted in &labels {
            let count = scores.confusion.get(*gold).and_then(|row| row.get(*predicted));
            out += &format!("{:>cell$}", count.map_or(".".into(), usize::to_string));
        }
    }
    out + "\n"
}

//! A confusion matrix as an SVG picture.

use std::collections::{BTreeMap, BTreeSet};

const CELL: usize = 40;
/// Room for one letter of a label.
const LETTER: usize = 9;

/// Draws counts by true label, then by predicted label. A cell's shade is its share of its row.
pub fn confusion_picture(
    title: &str,
    confusion: &BTreeMap<String, BTreeMap<String, usize>>,
) -> String {
    let labels: BTreeSet<&String> =
        confusion.keys().chain(confusion.values().flat_map(BTreeMap::keys)).collect();
    let margin = 40 + LETTER * labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let (side, top) = (CELL * labels.len(), margin + 30);
    let (width, height) = ((margin + side + 20).max(40 + LETTER * title.len()), top + side + 20);
    let text = |x: usize, y: usize, more: &str, words: &str| {
        let words = words.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ");
        format!("<text x='{x}' y='{y}' {more}>{words}</text>")
    };
    let upright = |x: usize, y: usize, anchor: &str, words: &str| {
        text(x, y, &format!("text-anchor='{anchor}' transform='rotate(-90 {x} {y})'"), words)
    };
    let mut parts = vec![
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='12'>"
        ),
        "<rect width='100%' height='100%' fill='white'/>".into(),
        text(20, 26, "font-size='15' font-weight='bold'", title),
        text(margin + side / 2, 50, "text-anchor='middle' font-style='italic'", "predicted"),
        upright(20, top + side / 2, "middle", "true"),
    ];
    for (row, truth) in labels.iter().enumerate() {
        let (counts, y) = (confusion.get(*truth), top + row * CELL);
        let total = counts.map_or(0, |counts| counts.values().sum()).max(1);
        parts.push(text(margin - 8, y + CELL / 2 + 4, "text-anchor='end'", truth));
        parts.push(upright(margin + row * CELL + CELL / 2 + 4, top - 8, "start", truth));
        for (column, predicted) in labels.iter().enumerate() {
            let count = counts.and_then(|counts| counts.get(*predicted)).copied().unwrap_or(0);
            let (x, share) = (margin + column * CELL, count as f32 / total as f32);
            parts.push(format!(
                "<rect x='{x}' y='{y}' width='{CELL}' height='{CELL}' fill='#123f7a' fill-opacity='{share:.3}' stroke='#ddd'/>"
            ));
            let style = format!(
                "text-anchor='middle' fill='{}'",
                if share > 0.6 { "white" } else { "black" }
            );
            parts.extend(
                (count > 0)
                    .then(|| text(x + CELL / 2, y + CELL / 2 + 4, &style, &count.to_string())),
            );
        }
    }
    parts.join("\n") + "\n</svg>\n"
}

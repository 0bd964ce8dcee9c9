//! Trains the model that labels the lines of a cause title, and shows what a model makes of texts.
//!
//! ```text
//! title_lines train ROWS.jsonl MODEL    rows from bench/card/rows.py
//! title_lines label TEXTS.jsonl MODEL   prints each row's `id`, `case` and `lines`
//! ```

mod train;

use std::error::Error;
use std::fs;

use peshkar_document::{Document, Footnote};
use peshkar_law::title_lines::{LineModel, Naming};
use peshkar_law::{Clerk, Options};
use peshkar_text::Segments;
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [task, rows, model] = &arguments[..] else {
        return Err("usage: title_lines train|label ROWS.jsonl MODEL".into());
    };
    let rows = fs::read_to_string(rows)?;
    let rows = rows.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let clerk = Clerk::new(Options::default());
    if task == "train" {
        let examples = rows.iter().map(|row| {
            let (document, segments) = segmented(row);
            train::example(row, clerk.title_features(&document, &segments))
        });
        return Ok(fs::write(model, train::train(examples.collect()).to_bytes())?);
    }
    let clerk = clerk.with_line_model(LineModel::from_bytes(&fs::read(model)?)?);
    for row in &rows {
        let (mut document, segments) = segmented(row);
        let lines = clerk.title_lines(&document, &segments).into_iter().map(|(span, label)| {
            let naming =
                [Naming::Outside, Naming::First].iter().position(|&it| it == label.naming());
            json!([span.start, span.end, label.region_name(), naming.unwrap_or(2)])
        });
        let lines: Vec<Value> = lines.collect();
        clerk.annotate(&mut document, &segments);
        println!("{}", json!({"id": row["id"], "case": document.case, "lines": lines}));
    }
    Ok(())
}

/// Offsets in the rows count bytes. `notes` is where the footnotes start, if there are any.
fn segmented(row: &Value) -> (Document, Segments) {
    let text = row["text"].as_str().unwrap_or_default().to_owned();
    let notes = Vec::from_iter(row["notes"].as_u64().map(|start| start as usize));
    let segments = Segments::with_notes(&text, &notes);
    let footnotes = notes.iter().map(|&start| Footnote { span: start..text.len(), anchor: None });
    let (footnotes, title_end) = (footnotes.collect(), segments.title_end());
    (Document { text, title_end, footnotes, ..Document::default() }, segments)
}

//! Prints the signs of each judgment that `search --like` shortlists, for `bench/library/fit.py`:
//! `signs LIBRARY < QUERIES.jsonl`, where the queries are results of `analyze`.

use std::io::{self, BufRead, Write};

use peshkar_document::Document;
use peshkar_library::{Library, SIGNS};
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = Library::open(std::env::args().nth(1).ok_or("name a library")?);
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let query: Document = serde_json::from_str(&line?)?;
        let listed = library.signs(&query)?.into_iter();
        let (ids, signs): (Vec<_>, Vec<_>) = listed.map(|(card, signs)| (card.id, signs)).unzip();
        writeln!(out, "{}", json!({"id": query.id, "names": SIGNS, "ids": ids, "signs": signs}))?;
    }
    Ok(out.flush()?)
}

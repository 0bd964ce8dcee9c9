//! Prints what speaks for each judgment that `search --like` shortlists, for `bench/like.py` to fit
//! the weights to: `evidence LIBRARY < QUERIES.jsonl`, where the queries are results of `analyze`.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use peshkar_document::Document;
use peshkar_library::Library;
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = Library::open(std::env::args().nth(1).ok_or("name a library")?);
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let query: Document = serde_json::from_str(&line?)?;
        let (mut ids, mut signs) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (card, own) in library.evidence(&query)? {
            ids.push(card.id);
            own.into_iter().for_each(|(name, value)| signs.entry(name).or_default().push(value));
        }
        writeln!(out, "{}", json!({"query": query.id, "ids": ids, "signs": signs}))?;
    }
    Ok(out.flush()?)
}

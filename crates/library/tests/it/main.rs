//! The library through its public interface, on the fictional judgments of `examples/library`.

mod cites;
mod keeping;
mod search;

use std::path::Path;
use std::sync::LazyLock;

use peshkar::{Analyzer, Document, Judgment, Options};
use peshkar_library::{Library, Results, Search};
use tempfile::TempDir;

const NAMES: [&str; 5] = ["nair", "pillai", "khan", "dsouza", "thomas"];

fn analysed(id: &str, text: &str) -> Document {
    static ANALYZER: LazyLock<Analyzer> =
        LazyLock::new(|| Analyzer::new(Options { fast: true, ..Options::default() }).unwrap());
    ANALYZER.analyze(Judgment::from_text(id, text))
}

fn example(name: &str) -> Document {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/library/{name}.txt"));
    analysed(name, &std::fs::read_to_string(path).unwrap())
}

fn library_of(documents: &[Document]) -> (TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(folder.path().join("library"));
    library.add_all(documents).unwrap();
    (folder, library)
}

fn examples() -> (TempDir, Library) {
    library_of(&NAMES.map(example))
}

fn ids(results: &Results) -> Vec<&str> {
    results.hits.iter().map(|hit| hit.card.id.as_str()).collect()
}

/// The ids that a search finds, sorted and joined.
fn found(library: &Library, search: Search) -> String {
    let results = library.search(&search).unwrap();
    let mut ids = ids(&results);
    ids.sort_unstable();
    ids.join(" ")
}

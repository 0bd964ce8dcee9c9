//! The library, through its public interface.

mod analysis;
mod compare;
mod data;
mod explanations;
mod plug_in;
mod statistics;
mod stored;
mod training;
mod voice;

use std::path::PathBuf;

use peshkar::{Analyzer, Options};

const JUDGMENT: &str = include_str!("../../../../examples/judgment.txt");

/// The default analyser and the fast one.
fn analyzers() -> [Analyzer; 2] {
    [false, true].map(|fast| Analyzer::new(Options { fast, ..Options::default() }).unwrap())
}

/// A file in a scratch folder, which lasts as long as the first of the pair.
fn scratch(name: &str, contents: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    (folder, path)
}

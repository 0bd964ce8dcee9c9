//! Learns `data/lexicon.bin` from analysed judgments:
//!
//! ```sh
//! peshkar analyze CORPUS --fast --format jsonl |
//!     cargo run --release -p peshkar-mask --example lexicon > lexicon.bin
//! ```

use std::io::{self, BufRead, Write};

use peshkar_document::Document;
use peshkar_mask::lexicon::{Usage, entry};
use peshkar_text::{Key, Kind, Segments};
use rustc_hash::FxHashMap;

const PEOPLE: [&str; 4] = ["WITNESS", "OTHER_PERSON", "JUDGE", "LAWYER"];
/// A word in these may or may not be a person's name, so it counts for neither.
const MIXED: [&str; 3] = ["PRECEDENT", "PETITIONER", "RESPONDENT"];

/// In how many judgments a word stands in each way.
#[derive(Default, Clone, Copy)]
struct Counts {
    in_small_letters: u32,
    as_a_person: u32,
    otherwise_capitalised: u32,
}

impl Counts {
    fn usage(self) -> Usage {
        let Self { in_small_letters: small, as_a_person: person, otherwise_capitalised: other } =
            self;
        // The tagger misses many names, so a capitalised word needs much more evidence.
        if small >= 3 && small >= 2 * person || other >= 6 && other >= 12 * person {
            Usage::Ordinary
        } else if person >= 2 && 3 * person >= other {
            Usage::Name
        } else {
            Usage::Rare
        }
    }
}

fn count(document: &Document, totals: &mut FxHashMap<Key, Counts>) {
    let segments = Segments::new(&document.text);
    let mut labels = vec![""; segments.tokens.len()];
    for entity in &document.entities {
        labels[segments.tokens_in(&entity.span)].fill(&entity.label);
    }
    let mut seen = vec![Counts::default(); segments.words.len()];
    for (token, label) in segments.tokens.iter().zip(labels) {
        let counts = &mut seen[token.word as usize];
        match segments.words[token.word as usize].kind {
            Kind::Number | Kind::Mark => {}
            Kind::Lower => counts.in_small_letters = 1,
            _ if PEOPLE.contains(&label) => counts.as_a_person = 1,
            _ if MIXED.contains(&label) => {}
            _ => counts.otherwise_capitalised = 1,
        }
    }
    for (word, seen) in segments.words.iter().zip(seen) {
        let total = totals.entry(word.key).or_default();
        total.in_small_letters += seen.in_small_letters;
        total.as_a_person += seen.as_a_person;
        total.otherwise_capitalised += seen.otherwise_capitalised & !seen.as_a_person;
    }
}

fn main() -> io::Result<()> {
    let mut totals = FxHashMap::default();
    for line in io::stdin().lock().lines() {
        // A failed input's row has no text.
        if let Ok(document) = serde_json::from_str(&line?) {
            count(&document, &mut totals);
        }
    }
    let usages = totals.into_iter().map(|(key, counts)| (key, counts.usage()));
    let known = usages.filter(|(_, usage)| *usage != Usage::Rare);
    let mut entries: Vec<u32> = known.map(|(key, usage)| entry(key, usage)).collect();
    entries.sort_unstable();
    io::stdout().write_all(&Vec::from_iter(entries.into_iter().flat_map(u32::to_le_bytes)))
}

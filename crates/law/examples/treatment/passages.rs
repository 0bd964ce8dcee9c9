//! Fictional passages in the words of today's courts, of which the reports have too few.

use peshkar_document::{Document, Sentence, Treatment};
use peshkar_law::{Clerk, Options};
use peshkar_text::Segments;

use crate::learner::Example;

/// Each passage is learnt with a case of each kind of court, in judgments of several sizes.
const CASES: [(&str, usize); 4] = [
    ("Leela Nair v. State of Goa, (2004) 3 SCC 101", 0),
    ("Leela Nair v. Tara Mills, 2011 SCC OnLine Bom 45", 4),
    ("Leela Nair v. Anil Nair", 8),
    ("Leela Nair v. Tara Mills, [1951] AC 45", 16),
];

pub fn examples() -> Vec<Example> {
    let clerk = Clerk::new(Options::default());
    let rows = include_str!("passages.txt").lines().filter_map(|line| line.split_once(" | "));
    let mut examples = Vec::new();
    for (word, passage) in rows {
        let treatment: Treatment = serde_json::from_value(word.into()).expect("a treatment");
        for (case, others) in CASES {
            let other = |page| {
                format!(
                    "The point arose in AIR 1990 SC {}. The rule was set out there. ",
                    page + 100
                )
            };
            let history =
                "The facts are not in dispute, and need not be set out again. ".repeat(40);
            let passage = passage.replacen("CASE", case, 1).replace("CASE", "Leela Nair (supra)");
            let earlier: String = (0..others).map(other).collect();
            let text =
                format!("{history}{earlier}{history}{passage} {}", &history[..others * 61 * 2]);
            let segments = Segments::new(&text);
            let sentence = |tokens| Sentence { span: segments.span(tokens), ..Sentence::default() };
            let sentences = segments.sentences.iter().map(sentence).collect();
            let mut document = Document { text, sentences, ..Document::default() };
            clerk.annotate(&mut document, &segments);
            for precedent in &mut document.precedents {
                let is_it = precedent.name.as_ref().is_some_and(|name| name.starts_with("Leela"));
                precedent.treatment = is_it.then_some(treatment);
            }
            examples.extend(Example::all(&document, &segments));
        }
    }
    examples
}

//! Scores as a page, with the errors behind each cell of the confusion matrix.

use std::collections::BTreeMap;

use peshkar::{Comparison, Dataset, Evaluation, Label, NOTHING, Task};
use peshkar_page::{Cell, Example, LabelScore};

const EXAMPLES_IN_CELL: usize = 50;

pub(super) fn render(evaluation: &Evaluation, data: &Dataset, method: String) -> String {
    let mut cells = BTreeMap::<(Label, Label), Cell>::new();
    for (at, comparison) in evaluation.comparisons.iter().enumerate() {
        let gold = comparison.gold.as_ref().map_or(NOTHING.into(), |gold| gold.1.clone());
        let predicted =
            comparison.predicted.as_ref().map_or(NOTHING.into(), |found| found.1.clone());
        let blank = Cell { gold: gold.clone(), predicted: predicted.clone(), ..Cell::default() };
        let cell = cells.entry((gold, predicted)).or_insert(blank);
        cell.count += comparison.weight;
        if cell.gold != cell.predicted && cell.examples.len() < EXAMPLES_IN_CELL {
            let near = &evaluation.comparisons
                [at.saturating_sub(1)..evaluation.comparisons.len().min(at + 2)];
            cell.examples.push(example(comparison, near, data));
        }
    }
    let score = |s: &peshkar::Score| peshkar_page::Score {
        precision: s.precision,
        recall: s.recall,
        f1: s.f1,
    };
    let label = |(label, own): (&String, &peshkar::Score)| LabelScore {
        label: label.into(),
        score: score(own),
        support: own.support,
    };
    let scores = &evaluation.scores;
    peshkar_page::evaluation_page(&peshkar_page::Evaluation {
        title: if data.task == Task::Entities { "Entities" } else { "Roles" }.into(),
        method,
        micro: score(&scores.micro),
        macro_average: score(&scores.macro_average),
        weighted: score(&scores.weighted),
        labels: scores.labels.iter().map(label).collect(),
        cells: cells.into_values().collect(),
    })
}

/// A span with the wrong extent is shown with the span that it overlaps.
fn example(comparison: &Comparison, near: &[Comparison], data: &Dataset) -> Example {
    let gold = |of: &Comparison| of.gold.as_ref().map(|gold| gold.0.clone());
    let predicted = |of: &Comparison| of.predicted.as_ref().map(|found| found.0.clone());
    let own = gold(comparison).or(predicted(comparison)).unwrap_or_default();
    let overlapping = |side: &dyn Fn(&Comparison) -> Option<peshkar::Span>| {
        let spans =
            near.iter().filter(|other| other.document == comparison.document).filter_map(side);
        side(comparison)
            .into_iter()
            .chain(spans)
            .find(|span| span.start < own.end && own.start < span.end)
    };
    let document = &data.documents[comparison.document].document;
    Example::new(&document.id, &document.text, overlapping(&gold), overlapping(&predicted))
}

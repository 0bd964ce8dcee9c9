//! A model's scores, its confusion matrix, and the errors behind each cell.

use std::cmp::Reverse;

use maud::{Markup, PreEscaped, html};
use peshkar_document::{Label, Span, labels};

use crate::page::{CLOSING, opening};

const STYLE: &str =
    concat!(include_str!("../assets/base.css"), include_str!("../assets/evaluation.css"));
const CONTEXT_BYTES: usize = 110;

/// What [`evaluation_page`] shows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Evaluation {
    /// The task, such as `Entities`.
    pub title: String,
    /// A sentence on what was scored, and on what data.
    pub method: String,
    /// Scores over all items.
    pub micro: Score,
    /// The mean of the labels' scores.
    pub macro_average: Score,
    /// That mean, weighted by support.
    pub weighted: Score,
    /// Each label's scores, in the order of the matrix.
    pub labels: Vec<LabelScore>,
    /// The cells of the confusion matrix that are not zero.
    pub cells: Vec<Cell>,
}

/// Three figures between 0 and 1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Score {
    /// The share of predictions that are right.
    pub precision: f64,
    /// The share of labelled items that were found.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
}

/// The scores of one label.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LabelScore {
    /// The label.
    pub label: Label,
    /// Its scores.
    pub score: Score,
    /// How many items have it in the data.
    pub support: usize,
}

/// One cell of the confusion matrix. The label `O` stands for no entity.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    /// The label in the data.
    pub gold: Label,
    /// The label that the model gave.
    pub predicted: Label,
    /// How often.
    pub count: usize,
    /// Some or all of the errors.
    pub examples: Vec<Example>,
}

/// One error, with the words around it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Example {
    document: String,
    excerpt: String,
    gold: Span,
    predicted: Span,
}

impl Example {
    /// Cuts an excerpt around the byte ranges of `text` that the data and the model marked.
    pub fn new(document: &str, text: &str, gold: Option<Span>, predicted: Option<Span>) -> Self {
        let spans = || gold.iter().chain(&predicted);
        let first = spans().map(|span| span.start).min().unwrap_or(0);
        let last = spans().map(|span| span.end).max().unwrap_or(0);
        let start = text.floor_char_boundary(first.saturating_sub(CONTEXT_BYTES));
        let end = text.ceil_char_boundary(last + CONTEXT_BYTES);
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        let (before, after) = (ellipsis(start > 0), ellipsis(end < text.len()));
        let shift = |offset: usize| offset - start + before.len();
        let moved = |span: Option<Span>| span.map_or(0..0, |s| shift(s.start)..shift(s.end));
        Self {
            document: document.to_owned(),
            excerpt: format!("{before}{}{after}", &text[start..end]),
            gold: moved(gold),
            predicted: moved(predicted),
        }
    }

    fn html(&self) -> Markup {
        let Self { gold, predicted, excerpt, .. } = self;
        let mut cuts = [0, gold.start, gold.end, predicted.start, predicted.end, excerpt.len()];
        cuts.sort_unstable();
        html! {
            li {
                @for pair in cuts.windows(2).filter(|pair| pair[0] < pair[1]) {
                    span.gold[gold.contains(&pair[0])].predicted[predicted.contains(&pair[0])] {
                        (excerpt[pair[0]..pair[1]])
                    }
                }
                " " small { (self.document) }
            }
        }
    }
}

/// One self-contained page, which needs no script.
pub fn evaluation_page(evaluation: &Evaluation) -> String {
    let mut errors: Vec<_> =
        evaluation.cells.iter().enumerate().filter(|c| c.1.is_shown()).collect();
    errors.sort_by_key(|(_, cell)| Reverse(cell.count));
    let page = html! {
        (opening(&evaluation.title, STYLE))
        h1 { (evaluation.title) }
        p.method { (evaluation.method) }
        h2 { "Scores" }
        (scores(evaluation))
        h2 #matrix { "Confusion matrix" }
        p.quiet { "A row is a label in the data, and a column is the label that the model gave. Choose a number to read those errors." }
        (matrix(evaluation))
        h2 { "Errors, commonest first" }
        p.quiet {
            span.gold { "Highlighted" } " words have the label in the data, and "
            span.predicted { "underlined" } " words have the model’s."
        }
        @for (index, cell) in errors {
            section.errors id={ "cell-" (index) } {
                h3 { (cell.heading()) " " small { (cell.count) } a href="#matrix" { "Matrix ↑" } }
                ol { @for example in &cell.examples { (example.html()) } }
                @if cell.examples.len() < cell.count && cell.gold != cell.predicted {
                    p.quiet { (cell.examples.len()) " of " (cell.count) " are shown." }
                }
            }
        }
        (PreEscaped(CLOSING))
    };
    page.into_string()
}

impl Cell {
    fn is_shown(&self) -> bool {
        !self.examples.is_empty()
    }

    fn heading(&self) -> String {
        match (self.gold.as_str(), self.predicted.as_str()) {
            (gold, "O") => format!("{}: missed, or marked with other bounds", name(gold)),
            ("O", predicted) => format!("{}: not in the data with these bounds", name(predicted)),
            (gold, predicted) if gold == predicted => name(gold).to_owned(),
            (gold, predicted) => format!("{}, taken for {}", name(gold), name(predicted)),
        }
    }
}

fn name(label: &str) -> &str {
    if label == "O" { "No entity" } else { labels::plain_name(label) }
}

fn scores(evaluation: &Evaluation) -> Markup {
    let figures = |score: &Score| {
        html! {
            @for value in [score.precision, score.recall, score.f1] { td { (format!("{value:.3}")) } }
            td.bar { span style=(format!("width:{:.0}%", score.f1 * 100.0)) {} }
        }
    };
    let support: usize = evaluation.labels.iter().map(|label| label.support).sum();
    let averages = [
        ("Micro average", evaluation.micro),
        ("Macro average", evaluation.macro_average),
        ("Weighted average", evaluation.weighted),
    ];
    html! {
        .scroll { table.scores {
            thead { tr { td {} th { "Precision" } th { "Recall" } th { "F1" } td.bar {} th { "Support" } } }
            tbody.averages {
                @for (name, score) in averages { tr { th { (name) } (figures(&score)) td { (support) } } }
            }
            tbody {
                @for row in &evaluation.labels {
                    tr {
                        th { (name(&row.label)) " " code { (row.label.as_str()) } }
                        (figures(&row.score))
                        td { (row.support) }
                    }
                }
            }
        } }
    }
}

fn matrix(evaluation: &Evaluation) -> Markup {
    let cells = &evaluation.cells;
    let mut labels: Vec<_> = evaluation.labels.iter().map(|row| &row.label).collect();
    for label in cells.iter().flat_map(|cell| [&cell.gold, &cell.predicted]) {
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    let row = |gold: &Label| {
        let in_row: Vec<_> = cells.iter().enumerate().filter(|c| c.1.gold == *gold).collect();
        let total: usize = in_row.iter().map(|(_, cell)| cell.count).sum();
        html! {
            th { (name(gold)) }
            @for &predicted in &labels {
                @if let Some((index, cell)) = in_row.iter().find(|c| c.1.predicted == *predicted) {
                    // The root keeps a few errors visible beside many right answers.
                    @let shade = (cell.count as f64 / total.max(1) as f64).sqrt();
                    td.right[gold == predicted] style=(format!("--shade:{shade:.2}")) title=(cell.heading()) {
                        a href=[cell.is_shown().then(|| format!("#cell-{index}"))] { (cell.count) }
                    }
                } @else { td {} }
            }
        }
    };
    html! {
        .scroll { table.matrix {
            thead { tr { td {} @for label in &labels { th { span { (name(label)) } } } } }
            tbody { @for gold in &labels { tr { (row(gold)) } } }
        } }
    }
}

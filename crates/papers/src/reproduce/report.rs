//! A paper's tables, with the published figures beside ours.

use std::collections::BTreeMap;
use std::fmt;

use peshkar::statistics::Difference;
use serde::{Deserialize, Serialize};

/// The result of [`crate::reproduce`].
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    pub(crate) version: u32,
    /// The paper.
    pub title: String,
    /// What limits the whole reproduction.
    pub notes: Vec<String>,
    /// The tables that have a chosen row.
    pub tables: Vec<Table>,
}

/// One table.
#[derive(Debug, Clone, Serialize)]
pub struct Table {
    /// What it shows, and its number in the paper.
    pub title: String,
    /// How to read it.
    pub note: Option<String>,
    /// Its rows.
    pub rows: Vec<Row>,
}

/// One system, or one label of a system.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Row {
    /// The row's name.
    pub name: String,
    /// What the paper gives.
    pub published: Figures,
    /// What we measure.
    pub ours: Figures,
    /// More about a system that was run.
    #[serde(flatten)]
    pub measured: Option<Measured>,
    /// Why it was not run, when that is no fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// What is known of a system besides its macro scores.
#[derive(Debug, Clone, Serialize)]
pub struct Measured {
    /// The number of runs.
    pub seeds: usize,
    /// Half the 95% interval of macro F1 over those runs.
    pub f1_margin: Option<f64>,
    /// The standard deviation of macro F1 over folds.
    pub fold_deviation: Option<f64>,
    /// Micro F1.
    pub micro_f1: f64,
    /// Another row, and this one's gain over it in macro F1, with all folds pooled.
    pub against: Option<(String, Difference)>,
    /// The first run's counts, by true label and then by predicted label.
    pub confusion: BTreeMap<String, BTreeMap<String, usize>>,
}

/// Precision, recall and F1, where they are known.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "Vec<f64>")]
#[expect(missing_docs)]
pub struct Figures {
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: Option<f64>,
}

/// One figure is F1; more are precision, recall and F1, in that order.
impl From<Vec<f64>> for Figures {
    fn from(figures: Vec<f64>) -> Self {
        let at = |index: usize| figures.get(index).copied();
        match figures.len() {
            1 => Self { f1: at(0), ..Self::default() },
            _ => Self { precision: at(0), recall: at(1), f1: at(2) },
        }
    }
}

impl Report {
    /// Every row of every table.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.tables.iter().flat_map(|table| &table.rows)
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cells = [self.precision, self.recall, self.f1]
            .map(|it| it.map_or("    -".into(), |it| format!("{it:.3}")));
        out.write_str(&cells.join(" "))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
        writeln!(out, "{}", self.title)?;
        self.note.iter().try_for_each(|note| writeln!(out, "{note}"))?;
        writeln!(out, "\n{:width$}  published           ours", "")?;
        writeln!(
            out,
            "{:width$}      P     R    F1       P     R    F1          change  micro F1",
            ""
        )?;
        for Row { name, published, ours, measured, skipped, error } in &self.rows {
            let rest = skipped
                .as_ref()
                .or(error.as_ref())
                .map(|why| format!("not run: {why}"))
                .unwrap_or_else(|| {
                    let margin =
                        measured.as_ref().and_then(|it| it.f1_margin).map(|it| format!("±{it:.3}"));
                    let change = ours
                        .f1
                        .zip(published.f1)
                        .map(|(ours, theirs)| format!("{:+.3}", ours - theirs));
                    let micro = measured.as_ref().map(|it| format!("{:.3}", it.micro_f1));
                    let [margin, change, micro] =
                        [margin, change, micro].map(Option::unwrap_or_default);
                    format!("{ours} {margin:7}  {change:6}  {micro:>8}")
                });
            writeln!(out, "{name:width$}  {published}   {}", rest.trim_end())?;
        }
        let tests = self
            .rows
            .iter()
            .filter_map(|row| Some((&row.name, row.measured.as_ref()?.against.as_ref()?)));
        for (index, (name, (other, difference))) in tests.enumerate() {
            if index == 0 {
                writeln!(out, "\nGain in macro F1, paired by judgment:")?;
            }
            writeln!(out, "{name:width$}  over {other}: {difference}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.title)?;
        self.tables.iter().try_for_each(|table| write!(out, "\n{table}"))?;
        writeln!(
            out,
            "\nScores are macro averages. All intervals are 95%: ± is over seeds, and brackets are over judgments."
        )?;
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}"))
    }
}

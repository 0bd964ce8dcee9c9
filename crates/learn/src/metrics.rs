//! Precision, recall, F1 and calibration error, defined as scikit-learn and seqeval define them.

use std::collections::BTreeMap;

use serde::Serialize;

/// Stands for "no label" in a confusion matrix.
pub const NOTHING: &str = "O";
const CALIBRATION_BINS: usize = 10;

/// Precision, recall and F1; 0 where undefined.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Score {
    /// The share of predictions that are right.
    pub precision: f64,
    /// The share of true items that were found.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
    /// How many true items there are.
    pub support: usize,
}

/// The scores of a set of predictions.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Scores {
    /// Over all items together.
    pub micro: Score,
    /// The plain mean over labels that are true or predicted at least once.
    #[serde(rename = "macro")]
    pub macro_average: Score,
    /// The mean over labels, weighted by support.
    pub weighted: Score,
    /// By label.
    pub labels: BTreeMap<String, Score>,
    /// Counts by true label, then by predicted label.
    pub confusion: BTreeMap<String, BTreeMap<String, usize>>,
    /// The mean gap between confidence and accuracy, over ten bins of equal width.
    pub calibration_error: f64,
}

/// One true item, one prediction, or the two at the same place.
#[derive(Debug, Clone, Copy)]
pub struct Pair<'a> {
    /// The true label.
    pub gold: Option<&'a str>,
    /// The predicted label and its confidence.
    pub predicted: Option<(&'a str, f32)>,
}

#[derive(Default, Clone, Copy)]
struct Counts {
    right: usize,
    gold: usize,
    predicted: usize,
}

fn ratio(part: f64, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part / whole as f64 }
}

impl Counts {
    fn score(self) -> Score {
        let right = self.right as f64;
        Score {
            precision: ratio(right, self.predicted),
            recall: ratio(right, self.gold),
            f1: ratio(2.0 * right, self.gold + self.predicted),
            support: self.gold,
        }
    }
}

impl Scores {
    /// Scores pairs of true and predicted labels.
    pub fn of<'a>(pairs: impl IntoIterator<Item = Pair<'a>>) -> Self {
        let mut counts = BTreeMap::<&str, Counts>::new();
        let mut cells = BTreeMap::<_, usize>::new();
        let (mut all, mut gaps) = (Counts::default(), [0.0; CALIBRATION_BINS]);
        for Pair { gold, predicted } in pairs {
            if let Some(gold) = gold {
                counts.entry(gold).or_default().gold += 1;
                all.gold += 1;
            }
            if let Some((label, confidence)) = predicted {
                let right = usize::from(gold == Some(label));
                for counts in [counts.entry(label).or_default(), &mut all] {
                    counts.predicted += 1;
                    counts.right += right;
                }
                let bin =
                    ((confidence * CALIBRATION_BINS as f32) as usize).min(CALIBRATION_BINS - 1);
                gaps[bin] += f64::from(confidence) - right as f64;
            }
            let cell = (gold.unwrap_or(NOTHING), predicted.map_or(NOTHING, |(label, _)| label));
            *cells.entry(cell).or_default() += 1;
        }
        let labels: BTreeMap<_, _> =
            counts.into_iter().map(|(label, counts)| (label.to_owned(), counts.score())).collect();
        let mut confusion = BTreeMap::<String, BTreeMap<_, _>>::new();
        for ((gold, predicted), count) in cells {
            confusion.entry(gold.to_owned()).or_default().insert(predicted.to_owned(), count);
        }
        Self {
            micro: all.score(),
            macro_average: mean(&labels, |_| 1),
            weighted: mean(&labels, |score| score.support),
            calibration_error: ratio(gaps.iter().map(|gap| gap.abs()).sum(), all.predicted),
            labels,
            confusion,
        }
    }
}

fn mean(labels: &BTreeMap<String, Score>, weight: fn(&Score) -> usize) -> Score {
    let mean = |part: fn(&Score) -> f64| {
        let sum = labels.values().map(|score| part(score) * weight(score) as f64).sum();
        ratio(sum, labels.values().map(weight).sum())
    };
    Score {
        precision: mean(|score| score.precision),
        recall: mean(|score| score.recall),
        f1: mean(|score| score.f1),
        support: labels.values().map(|score| score.support).sum(),
    }
}

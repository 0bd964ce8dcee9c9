//! How far a score can be trusted: intervals over seeds, and a paired test by document.

use std::fmt;

use fastrand::Rng;
use serde::Serialize;

const DRAWS: usize = 5000;

/// Student's t at 97.5%, for 1 to 10 degrees of freedom.
const STUDENT: [f64; 10] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];

/// The mean of repeated runs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Half the width of its 95% interval, if there was more than one run.
    pub margin: Option<f64>,
}

impl Estimate {
    /// Sums up one or more runs' scores.
    pub fn of(scores: &[f64]) -> Self {
        let runs = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / runs;
        let margin = scores.len().checked_sub(2).map(|index| {
            let freedom = runs - 1.0;
            let t = STUDENT
                .get(index)
                .copied()
                .unwrap_or(1.96 + 2.372 / freedom + 3.0 / (freedom * freedom));
            t * (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / freedom / runs)
                .sqrt()
        });
        Self { mean, margin }
    }
}

/// How much one system's score exceeds another's on the same documents.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Difference {
    /// The second system's score less the first's.
    pub gain: f64,
    /// The gain's 95% interval, from drawing documents with replacement.
    pub interval: [f64; 2],
    /// The chance of a gain or loss this large if the systems were interchangeable.
    pub p_value: f64,
}

/// Compares two systems. Each pair holds one document's counts under the first and the second,
/// all of one length, and `score` turns summed counts into a score such as macro F1.
///
/// Sentences of one document succeed and fail together, so it is documents that are redrawn.
pub fn paired_test(documents: &[[Vec<f64>; 2]], score: impl Fn(&[f64]) -> f64) -> Difference {
    let width = documents.first().map_or(0, |pair| pair[0].len());
    let gain_of = |choose: &mut dyn FnMut(usize) -> (usize, bool)| {
        let mut sums = [vec![0.0; width], vec![0.0; width]];
        for position in 0..documents.len() {
            let (index, swapped) = choose(position);
            for (side, counts) in documents[index].iter().enumerate() {
                sums[side ^ usize::from(swapped)]
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, count)| *sum += count);
            }
        }
        score(&sums[1]) - score(&sums[0])
    };
    let mut rng = Rng::with_seed(0);
    let gain = gain_of(&mut |index| (index, false));
    let as_large = (0..DRAWS)
        .filter(|_| gain_of(&mut |index| (index, rng.bool())).abs() >= gain.abs() - 1e-12)
        .count();
    let mut redrawn: Vec<f64> =
        (0..DRAWS).map(|_| gain_of(&mut |_| (rng.usize(..documents.len()), false))).collect();
    redrawn.sort_unstable_by(f64::total_cmp);
    Difference {
        gain,
        interval: [redrawn[DRAWS / 40], redrawn[DRAWS - 1 - DRAWS / 40]],
        p_value: (as_large + 1) as f64 / (DRAWS + 1) as f64,
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.3}", self.mean)?;
        self.margin.map_or(Ok(()), |margin| write!(out, " ±{margin:.3}"))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let &Self { gain, interval: [low, high], p_value } = self;
        let verdict = match p_value < 0.05 {
            true if gain > 0.0 => "better",
            true => "worse",
            false => "no clear difference",
        };
        let chance = if p_value < 0.001 { "p < 0.001".into() } else { format!("p = {p_value:.3}") };
        write!(out, "{gain:+.3} [{low:+.3}, {high:+.3}], {chance}: {verdict}")
    }
}

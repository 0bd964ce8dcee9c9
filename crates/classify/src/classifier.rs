//! One face for every classifier.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::bayes::Bayes;
use crate::linear::Linear;
use crate::matrix::softmax;
use crate::neighbours::Neighbours;
use crate::network::Perceptron;
use crate::trees::Ensemble;
use crate::{
    AdaBoost, Boosting, DecisionTree, Examples, Forest, Knn, Logistic, LogisticSgd, Matrix, Mixup,
    Mlp, Reason, Rows, Svm,
};

/// A way to learn a classifier, with its settings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Method {
    /// A linear support vector machine.
    Svm(Svm),
    /// Nearest neighbours.
    Knn(Knn),
    /// A decision tree.
    Tree(DecisionTree),
    /// A random forest.
    Forest(Forest),
    /// Boosted stumps.
    Adaboost(AdaBoost),
    /// Gaussian naive Bayes.
    Bayes {},
    /// Gradient-boosted trees.
    Boosting(Boosting),
    /// Logistic regression by L-BFGS.
    Logistic(Logistic),
    /// Logistic regression by stochastic gradient descent.
    LogisticSgd(LogisticSgd),
    /// A perceptron with a hidden layer.
    Mlp(Mlp),
}

/// Why a classifier could not be fitted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// There is nothing to learn from.
    #[error("there are no labelled sentences to learn from")]
    NoRows,
    /// The rows have no columns.
    #[error("no term is common enough to be a feature: lower `min_sentences`, or give more data")]
    NoFeatures,
    /// A setting is out of its range.
    #[error("`{0}` must be {1}")]
    Setting(&'static str, &'static str),
    /// The method cannot learn from blended labels.
    #[error(
        "mixup needs a classifier that learns from blended labels: logistic, logistic-sgd or mlp"
    )]
    HardLabelsOnly,
}

/// A fitted classifier. Give it rows of the kind and width that it learnt from.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Classifier {
    model: Model,
    scale: Scale,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Model {
    Linear(Linear),
    Perceptron(Perceptron),
    Neighbours(Neighbours),
    Bayes(Bayes),
    Trees(Ensemble),
}

/// What the scores measure.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Scale {
    Shares,
    LogOdds,
    Margins,
}

impl Examples<'_> {
    /// A row for each example, with 1 for its class.
    pub(crate) fn targets(&self) -> Matrix {
        let mut targets = Matrix::zeros(self.labels.len(), self.classes);
        targets.rows_mut().zip(self.labels).for_each(|(row, &label)| row[label] = 1.0);
        targets
    }
}

impl Method {
    /// Checks the settings, alone and against mixup's, before any work is done.
    pub fn check(&self, mixup: Option<&Mixup>) -> Result<(), FitError> {
        let within = |name, value: f64, range: std::ops::RangeInclusive<f64>, wanted| {
            if range.contains(&value) { Ok(()) } else { Err(FitError::Setting(name, wanted)) }
        };
        let positive = |name, value| within(name, value, 1e-12..=1e12, "above 0");
        let count = |name, value: usize| within(name, value as f64, 1.0..=1e5, "from 1 to 100,000");
        if let Some(mixup) = mixup {
            if !matches!(self, Self::Logistic(_) | Self::LogisticSgd(_) | Self::Mlp(_)) {
                return Err(FitError::HardLabelsOnly);
            }
            positive("alpha", mixup.alpha).and(within(
                "share",
                mixup.share,
                0.0..=100.0,
                "from 0 to 100",
            ))?;
        }
        match self {
            Self::Svm(Svm { c, .. }) | Self::Logistic(Logistic { c, .. }) => {
                positive("c", f64::from(*c))
            }
            Self::Knn(knn) => count("neighbours", knn.neighbours),
            Self::Tree(_) | Self::Bayes {} => Ok(()),
            Self::Forest(forest) => count("trees", forest.trees),
            Self::Adaboost(ada) => count("rounds", ada.rounds).and(within(
                "rate",
                ada.rate,
                0.0..=10.0,
                "from 0 to 10",
            )),
            Self::Boosting(boosting) => {
                positive("rate", boosting.rate).and(positive("lambda", boosting.lambda))
            }
            Self::LogisticSgd(sgd) => {
                count("batch", sgd.batch).and(positive("rate", sgd.rate.into()))
            }
            Self::Mlp(mlp) => count("batch", mlp.batch)
                .and(count("hidden", mlp.hidden))
                .and(positive("rate", mlp.rate.into()))
                .and(within("holdout", mlp.holdout.into(), 0.0..=0.9, "from 0 to 0.9")),
        }
    }

    /// Whether another seed gives another classifier.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Forest(_) | Self::LogisticSgd(_) | Self::Mlp(_))
    }
}

impl Classifier {
    /// Learns from examples, and from blends of them if `mixup` is given.
    pub fn fit(
        method: &Method,
        examples: Examples,
        mixup: Option<&Mixup>,
        seed: u64,
    ) -> Result<Self, FitError> {
        method.check(mixup)?;
        if examples.labels.is_empty() {
            return Err(FitError::NoRows);
        }
        if examples.rows.width() == 0 {
            return Err(FitError::NoFeatures);
        }
        let rng = &mut Rng::with_seed(seed);
        // Blending forks the generator, so that runs with and without it start from the same weights.
        let mut blending = rng.fork();
        let (blended, targets) = match mixup.map(|mixup| mixup.augment(examples, &mut blending)) {
            Some((rows, targets)) => (Some(rows), targets),
            None => (None, examples.targets()),
        };
        let rows = blended.as_ref().unwrap_or(examples.rows);
        let (model, scale) = match method {
            Method::Svm(svm) => (Model::Linear(svm.fit(examples, rng)), Scale::Margins),
            Method::Knn(knn) => (Model::Neighbours(knn.fit(examples)), Scale::Shares),
            Method::Tree(tree) => (Model::Trees(tree.fit(examples, rng)), Scale::Shares),
            Method::Forest(forest) => (Model::Trees(forest.fit(examples, rng)), Scale::Shares),
            Method::Adaboost(ada) => (Model::Trees(ada.fit(examples, rng)), Scale::LogOdds),
            Method::Bayes {} => (Model::Bayes(Bayes::fit(examples)), Scale::LogOdds),
            Method::Boosting(boosting) => {
                (Model::Trees(boosting.fit(examples, rng)), Scale::LogOdds)
            }
            Method::Logistic(logistic) => {
                (Model::Linear(logistic.fit(rows, &targets)), Scale::LogOdds)
            }
            Method::LogisticSgd(sgd) => {
                (Model::Linear(sgd.fit(rows, &targets, rng)), Scale::LogOdds)
            }
            Method::Mlp(mlp) => (Model::Perceptron(mlp.fit(rows, &targets, rng)), Scale::LogOdds),
        };
        Ok(Self { model, scale })
    }

    /// Each row's score for each class. The first of the highest wins.
    pub fn scores(&self, rows: &Rows) -> Matrix {
        match &self.model {
            Model::Linear(model) => model.apply(rows),
            Model::Perceptron(model) => model.scores(rows),
            Model::Neighbours(model) => model.scores(rows),
            Model::Bayes(model) => model.scores(rows),
            Model::Trees(model) => model.scores(rows),
        }
    }

    /// Each row's class, with the probability of every class.
    pub fn predict(&self, rows: &Rows) -> (Vec<usize>, Matrix) {
        let mut scores = self.scores(rows);
        let first_best = |row: &[f32]| {
            (1..row.len()).fold(0, |best, at| if row[at] > row[best] { at } else { best })
        };
        let classes = scores.rows().map(first_best).collect();
        for scores in scores.rows_mut() {
            match self.scale {
                Scale::Shares => {}
                Scale::LogOdds => softmax(scores),
                // The squared hinge loss is least where the score is 2p − 1.
                Scale::Margins => scores
                    .iter_mut()
                    .for_each(|score| *score = score.midpoint(1.0).clamp(1e-3, 1.0)),
            }
            let total: f32 = scores.iter().sum();
            scores.iter_mut().for_each(|score| *score /= total);
        }
        (classes, scores)
    }

    /// The parts of one row's score for `label` less its score for `rival`. They sum to it.
    pub fn reasons(
        &self,
        rows: &Rows,
        index: usize,
        label: usize,
        rival: usize,
    ) -> Vec<(Reason, f32)> {
        let row = rows.row(index);
        match &self.model {
            Model::Linear(model) => {
                let lead = |weights: &[f32]| weights[label] - weights[rival];
                row.entries()
                    .map(|(column, value)| {
                        (Reason::Feature(column), value * lead(model.0.row(column)))
                    })
                    .chain([(Reason::Prior, lead(model.bias()))])
                    .collect()
            }
            Model::Perceptron(model) => model.reasons(row, label, rival),
            Model::Neighbours(model) => model.reasons(&rows.select(&[index]), label, rival),
            Model::Bayes(model) => model.reasons(row, label, rival),
            Model::Trees(model) => model.reasons(row, label, rival),
        }
    }

    /// Each feature's weight for a class, if the classifier is linear.
    pub fn weights(&self, class: usize) -> Option<Vec<f32>> {
        let Model::Linear(model) = &self.model else { return None };
        Some(model.0.rows().take(model.inputs()).map(|weights| weights[class]).collect())
    }
}

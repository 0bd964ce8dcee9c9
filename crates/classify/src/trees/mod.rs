//! Decision trees and sums of them.

mod bins;
mod boosting;
mod gini;
mod grow;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::boosting::Boosting;
pub use self::gini::{AdaBoost, DecisionTree, Forest};
use crate::matrix::add_scaled;
use crate::{Matrix, Reason, Row, Rows};

/// Trees whose leaves' scores are summed and scaled.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ensemble {
    trees: Vec<Vec<Node>>,
    classes: usize,
    scale: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Node {
    split: Option<Split>,
    /// What the node would give as a leaf. Inner nodes keep theirs for explanations.
    scores: Vec<f32>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Split {
    feature: usize,
    threshold: f32,
    /// The node for values up to the threshold. The next node takes the rest.
    children: usize,
}

impl Split {
    fn child(self, row: Row) -> usize {
        self.children + usize::from(row.value(self.feature) > self.threshold)
    }
}

fn leaf<'a>(tree: &'a [Node], row: Row) -> &'a Node {
    let mut node = &tree[0];
    while let Some(split) = node.split {
        node = &tree[split.child(row)];
    }
    node
}

impl Ensemble {
    fn mean_of(trees: Vec<Vec<Node>>, classes: usize) -> Self {
        Self { scale: 1.0 / trees.len() as f32, trees, classes }
    }

    pub fn scores(&self, rows: &Rows) -> Matrix {
        let mut scores = Matrix::zeros(rows.height(), self.classes);
        for (scores, row) in scores.rows_mut().zip(rows.iter()) {
            self.trees
                .iter()
                .for_each(|tree| add_scaled(scores, self.scale, &leaf(tree, row).scores));
        }
        scores
    }

    /// Credits each split's feature with the change in the margin from its node to the next.
    pub fn reasons(&self, row: Row, label: usize, rival: usize) -> Vec<(Reason, f32)> {
        let lead = |node: &Node| self.scale * (node.scores[label] - node.scores[rival]);
        let mut credits = BTreeMap::new();
        for tree in &self.trees {
            let mut node = &tree[0];
            *credits.entry(Reason::Prior).or_default() += lead(node);
            while let Some(split) = node.split {
                let child = &tree[split.child(row)];
                *credits.entry(Reason::Feature(split.feature)).or_default() +=
                    lead(child) - lead(node);
                node = child;
            }
        }
        credits.into_iter().collect()
    }
}

//! Nearest neighbours by Euclidean distance, with equal votes.

use serde::{Deserialize, Serialize};

use crate::matrix::{self, Matrix};
use crate::{Examples, Reason, Row, Rows};

/// Rows compared at once. It bounds the table of distances.
const BLOCK: usize = 256;

/// A vote among the nearest training rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Knn {
    /// How many rows vote.
    pub neighbours: usize,
}

impl Default for Knn {
    fn default() -> Self {
        Self { neighbours: 5 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Neighbours {
    /// Sparse rows are kept by column, so that a query meets only the rows that share a term.
    memory: Rows,
    squared_lengths: Vec<f32>,
    labels: Vec<usize>,
    classes: usize,
    voters: usize,
}

impl Knn {
    pub(crate) fn fit(&self, examples: Examples) -> Neighbours {
        Neighbours {
            memory: match examples.rows {
                Rows::Sparse(rows) => Rows::Sparse(rows.transposed()),
                dense => dense.clone(),
            },
            squared_lengths: examples.rows.iter().map(Row::squared_length).collect(),
            labels: examples.labels.to_vec(),
            classes: examples.classes,
            voters: self.neighbours.min(examples.labels.len()),
        }
    }
}

impl Neighbours {
    /// Each class's share of the votes.
    pub fn scores(&self, rows: &Rows) -> Matrix {
        let mut votes = Matrix::zeros(rows.height(), self.classes);
        for block in (0..rows.height()).collect::<Vec<_>>().chunks(BLOCK) {
            for (&index, products) in block.iter().zip(self.products(&rows.select(block)).rows()) {
                for (neighbour, vote) in self.nearest(products) {
                    votes.row_mut(index)[self.labels[neighbour]] += vote;
                }
            }
        }
        votes.values.iter_mut().for_each(|votes| *votes /= self.voters as f32);
        votes
    }

    /// Every voter for the first row, nearest first.
    pub fn reasons(&self, rows: &Rows, label: usize, rival: usize) -> Vec<(Reason, f32)> {
        let vote = |(row, vote): (usize, f32)| {
            let class = self.labels[row];
            let lead = f32::from(class == label) - f32::from(class == rival);
            (Reason::Neighbour { row, class }, lead * vote / self.voters as f32)
        };
        self.nearest(self.products(rows).row(0)).into_iter().map(vote).collect()
    }

    fn products(&self, queries: &Rows) -> Matrix {
        let mut products = Matrix::zeros(queries.height(), self.labels.len());
        if let (Rows::Dense(queries), Rows::Dense(memory)) = (queries, &self.memory) {
            matrix::multiply(queries.view(), memory.view().transposed(), &mut products.values);
        } else {
            for (query, products) in queries.iter().zip(products.rows_mut()) {
                query
                    .entries()
                    .for_each(|(column, value)| self.memory.row(column).add_to(products, value));
            }
        }
        products
    }

    /// The voters and their votes, nearest first. Rows that tie for the last places share those
    /// votes, or the order of the training data would decide among them.
    fn nearest(&self, products: &[f32]) -> Vec<(usize, f32)> {
        let (mut nearest, mut furthest) = (Vec::<(f32, usize)>::new(), f32::INFINITY);
        for (index, (product, length)) in products.iter().zip(&self.squared_lengths).enumerate() {
            // The query's own length would add the same to every squared distance.
            let distance = length - 2.0 * product;
            if distance <= furthest {
                nearest
                    .insert(nearest.partition_point(|near| near.0 <= distance), (distance, index));
                furthest = nearest.get(self.voters - 1).map_or(furthest, |last| last.0);
                nearest.truncate(nearest.partition_point(|near| near.0 <= furthest));
            }
        }
        let clear = nearest.partition_point(|near| near.0 < furthest);
        let share = (self.voters - clear) as f32 / (nearest.len() - clear) as f32;
        nearest
            .iter()
            .map(|&(distance, index)| (index, if distance < furthest { 1.0 } else { share }))
            .collect()
    }
}

//! What an encoder makes of a whole sequence, as features for other classifiers.

use crate::encoder::{Stage, Tape};
use crate::matrix::Scratch;
use crate::packing::Packing;
use crate::{Input, Tagger, Vectors};

struct Means {
    positions: usize,
    values: Vec<f32>,
}

impl Tape for Means {
    fn stage(&mut self, stage: Stage, rows: &mut [f32]) {
        if matches!(stage, Stage::Normalised | Stage::Recurred(0)) {
            let width = rows.len() / self.positions;
            let sum = |column| rows.iter().skip(column).step_by(width).sum::<f32>();
            self.values.extend((0..width).map(|column| sum(column) / self.positions as f32));
        }
    }
}

impl Tagger {
    /// For each sequence, the mean of its normalised embeddings and then that of its first BiLSTM's states.
    /// Without an encoder there are none.
    pub fn mean_states(&self, input: &Input) -> Vec<Vec<f32>> {
        let Some((table, encoder)) = &self.encoder else { return Vec::new() };
        let embedded = table.sums(Vectors::chosen(), &input.embedded);
        let mut scores = vec![0.0; input.positions() * self.chain.width()];
        let mut scratch = Scratch::new(Vectors::chosen());
        let mean = |sequence: &std::ops::Range<usize>| {
            let mut means = Means { positions: sequence.len(), values: Vec::new() };
            if !sequence.is_empty() {
                let packing = Packing::new(std::slice::from_ref(sequence));
                encoder.add_scores(&packing, &embedded, &mut scores, &mut scratch, &mut means);
            }
            means.values.resize(encoder.shape.width + 2 * encoder.shape.hidden, 0.0);
            means.values
        };
        input.sequences.iter().map(mean).collect()
    }
}

//! A trained sequence labeller, as analysis uses it.

use serde::{Deserialize, Serialize};

use crate::encoder::{Encoder, Shape};
use crate::file::{FileError, Reader, Writer, ensure};
use crate::matrix::{Quantised, Scratch};
use crate::packing::{Packing, longest_first};
use crate::{Chain, Input, Table, Vectors};

/// Sequences that step through the encoder together: enough to reuse its weights, few enough
/// to stay in the cache.
const TOGETHER: usize = 12;

/// Named features' weights, perhaps an encoder, and a chain to decode their sum.
#[derive(Clone)]
pub struct Tagger {
    /// The transitions.
    pub chain: Chain,
    /// Each named feature's weight for each state.
    pub named: Table,
    pub(crate) encoder: Option<(Table, Encoder<Quantised>)>,
}

#[derive(Serialize, Deserialize)]
struct Sizes {
    states: usize,
    encoder: Option<Shape>,
}

impl Tagger {
    /// The size of its encoder, if it has one.
    pub fn shape(&self) -> Option<Shape> {
        self.encoder.as_ref().map(|(_, encoder)| encoder.shape)
    }

    /// Whether its encoder has an embedding for a feature.
    pub fn embeds(&self, id: u32) -> bool {
        self.encoder.as_ref().is_some_and(|(table, _)| table.row(id).is_some())
    }

    /// A row of [`Chain::width`] scores for each position.
    pub fn scores(&self, input: &Input) -> Vec<f32> {
        self.scores_with(Vectors::chosen(), input)
    }

    /// The same on one set of instructions. Every set gives the same numbers.
    pub fn scores_with(&self, vectors: Vectors, input: &Input) -> Vec<f32> {
        let mut scores = self.named.sums(vectors, &input.named);
        if let Some((table, encoder)) = &self.encoder {
            let embedded = table.sums(vectors, &input.embedded);
            let mut scratch = Scratch::new(vectors);
            for group in longest_first(&input.sequences).chunks(TOGETHER) {
                let packing = Packing::new(group);
                encoder.add_scores(&packing, &embedded, &mut scores, &mut scratch, &mut ());
            }
        }
        scores
    }

    /// Adds the tagger to a model file.
    pub fn write(&self, file: &mut Writer, name: &str) {
        file.json(name, &Sizes { states: self.chain.states(), encoder: self.shape() });
        file.array(&format!("{name}.transitions"), &self.chain.weights);
        self.named.write(file, &format!("{name}.named"));
        if let Some((table, encoder)) = &self.encoder {
            table.write(file, &format!("{name}.embedded"));
            for (number, layer) in encoder.layers.iter().enumerate() {
                layer.write(file, &format!("{name}.layer{number}"));
            }
        }
    }

    /// Opens a tagger of `states` states in a model file.
    pub fn read(file: &Reader, name: &str, states: usize) -> Result<Self, FileError> {
        let sizes: Sizes = file.json(name)?;
        let width = Chain::width_for(states);
        let weights = file.array::<f32>(&format!("{name}.transitions"))?;
        let named = Table::read(file, &format!("{name}.named"))?;
        let fits = weights.len() == (states + 1) * width && named.width() == width;
        ensure(states > 0 && sizes.states == states && fits, name)?;
        let read_encoder = |shape: Shape| {
            let table = Table::read(file, &format!("{name}.embedded"))?;
            ensure(shape.is_valid() && table.width() == shape.width, name)?;
            let layer = |(at, size)| Quantised::read(file, &format!("{name}.layer{at}"), size);
            let layers = shape.layers(width).into_iter().enumerate().map(layer);
            Ok((table, Encoder { shape, layers: layers.collect::<Result<_, _>>()? }))
        };
        let encoder = sizes.encoder.map(read_encoder).transpose()?;
        Ok(Self {
            chain: Chain::new(states, |from, to| weights[from * width + to]),
            named,
            encoder,
        })
    }
}

//! BERT's forward pass, on RTen's kernels. Sentences are laid end to end, with no padding.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rten_simd::SimdUnaryOp;
use serde::Deserialize;

use super::error::{Result, file_error};
use super::hub::Source;
use super::weights::{LayerNorm, Projection, Weights};
use crate::matrix::{self, Matrix, add_scaled};

#[derive(Deserialize)]
pub(super) struct Config {
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: std::num::NonZeroUsize,
    pub max_position_embeddings: usize,
    type_vocab_size: usize,
    pub vocab_size: usize,
    layer_norm_eps: f32,
}

/// How the tokens' states become one vector.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pooling {
    First,
    Mean,
}

pub(super) struct Bert {
    pub config: Config,
    weights: Arc<Weights>,
    words: Range<usize>,
    /// Each position's embedding, with the first segment's added.
    positions: Matrix,
    norm: LayerNorm,
    layers: Vec<Layer>,
    pooling: Pooling,
}

struct Layer {
    query_key_value: Projection,
    merge: Projection,
    attention_norm: LayerNorm,
    widen: Projection,
    narrow: Projection,
    output_norm: LayerNorm,
}

impl Pooling {
    pub fn read(source: &mut Source, folder: &str) -> Result<Self> {
        let name = format!("{folder}/config.json");
        let config: BTreeMap<String, serde_json::Value> = source.json(&name)?;
        // Older files have a switch for each mode; newer ones name the mode.
        let modes =
            config.iter().filter_map(|(key, value)| match key.strip_prefix("pooling_mode")? {
                "" => value.as_str(),
                mode => (value == true).then_some(mode),
            });
        match modes.collect::<Vec<_>>()[..] {
            ["_cls_token" | "cls"] => Ok(Self::First),
            ["_mean_tokens" | "mean"] => Ok(Self::Mean),
            _ => Err(file_error(
                &source.file(&name)?,
                "only mean and first-token pooling are supported",
            )),
        }
    }
}

impl Bert {
    pub fn load(source: &mut Source, pooling: Pooling) -> Result<Self> {
        let path = source.file("config.json")?;
        let config: serde_json::Value = source.json("config.json")?;
        if config["model_type"] != "bert" || config["hidden_act"] != "gelu" {
            return Err(file_error(&path, "only BERT encoders with GELU are supported"));
        }
        let config = Config::deserialize(config).map_err(|error| file_error(&path, error))?;
        let weights = Weights::open(source, "model.safetensors")?;
        let (width, wide, epsilon) =
            (config.hidden_size, config.intermediate_size, config.layer_norm_eps);
        let layer = |index| {
            let name = |part: &str| format!("encoder.layer.{index}.{part}");
            let heads =
                ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}")));
            Ok(Layer {
                query_key_value: weights.projection(&heads, width, width)?,
                merge: weights.projection(&[name("attention.output.dense")], width, width)?,
                attention_norm: weights.layer_norm(&name("attention.output"), width, epsilon)?,
                widen: weights.projection(&[name("intermediate.dense")], width, wide)?,
                narrow: weights.projection(&[name("output.dense")], wide, width)?,
                output_norm: weights.layer_norm(&name("output"), width, epsilon)?,
            })
        };
        let table = |name, rows| {
            weights.tensor(&format!("embeddings.{name}_embeddings.weight"), &[rows, width])
        };
        let segments = table("token_type", config.type_vocab_size)?;
        let positions = table("position", config.max_position_embeddings)?;
        let mut positions = Matrix::from_rows(width, positions.chunks(width.max(1)));
        positions.rows_mut().for_each(|position| add_scaled(position, 1.0, &segments));
        Ok(Self {
            words: weights
                .locate("embeddings.word_embeddings.weight", &[config.vocab_size, width])?,
            norm: weights.layer_norm("embeddings", width, epsilon)?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            positions,
            weights,
            config,
            pooling,
        })
    }

    pub fn width(&self) -> usize {
        self.config.hidden_size
    }

    /// One vector for each sentence of tokens.
    pub fn pooled(&self, sentences: &[Vec<u32>]) -> Matrix {
        let (mut states, mut spans) = self.embed(sentences);
        let mut projected = Matrix::zeros(states.height(), 3 * self.width());
        let mut wide = Matrix::zeros(states.height(), self.config.intermediate_size);
        for (index, layer) in self.layers.iter().enumerate() {
            layer.query_key_value.write(&states, &mut projected, 0.0);
            let mut attended = self.attend(&projected, &spans);
            if self.pooling == Pooling::First && index + 1 == self.layers.len() {
                // Nothing will read the other tokens again.
                let firsts: Vec<usize> = spans.iter().map(|span| span.start).collect();
                (states, attended, wide) =
                    (states.select(&firsts), attended.select(&firsts), wide.select(&firsts));
                spans = (0..spans.len()).map(|row| row..row + 1).collect();
            }
            layer.merge.write(&attended, &mut states, 1.0);
            layer.attention_norm.apply(&mut states);
            layer.widen.write(&states, &mut wide, 0.0);
            rten_vecmath::Gelu {}.map_mut(&mut wide.values);
            layer.narrow.write(&wide, &mut states, 1.0);
            layer.output_norm.apply(&mut states);
        }
        let mut pooled = Matrix::zeros(spans.len(), self.width());
        for (mean, span) in pooled.rows_mut().zip(spans) {
            span.clone().for_each(|row| add_scaled(mean, 1.0 / span.len() as f32, states.row(row)));
        }
        pooled
    }

    /// A row for each token, and each sentence's rows.
    fn embed(&self, sentences: &[Vec<u32>]) -> (Matrix, Vec<Range<usize>>) {
        let (mut states, mut spans) = (Matrix::zeros(0, self.width()), Vec::new());
        let row_bytes = self.width() * size_of::<f32>();
        for tokens in sentences {
            spans.push(states.height()..states.height() + tokens.len());
            for (&token, position) in tokens.iter().zip(self.positions.rows()) {
                let start = self.words.start + token as usize * row_bytes;
                let word = self.weights.floats(start..start + row_bytes);
                states.push(
                    &word.zip(position).map(|(word, position)| word + position).collect::<Vec<_>>(),
                );
            }
        }
        self.norm.apply(&mut states);
        (states, spans)
    }

    /// Self-attention within each sentence. A row of `projected` is a query, a key and a value.
    fn attend(&self, projected: &Matrix, spans: &[Range<usize>]) -> Matrix {
        let (width, heads) = (self.width(), self.config.num_attention_heads.get());
        let size = width / heads;
        let scale = (size as f32).sqrt().recip();
        let (mut attended, all) = (Matrix::zeros(projected.height(), width), projected.view());
        for span in spans {
            let (mut scores, mut mixed) =
                (Matrix::zeros(span.len(), span.len()), Matrix::zeros(span.len(), size));
            for head in 0..heads {
                let [queries, keys, values] = [0, 1, 2].map(|part| {
                    let start = part * width + head * size;
                    all.slice((span.clone(), start..start + size))
                });
                matrix::multiply(queries, keys.transposed(), &mut scores.values);
                scores.values.iter_mut().for_each(|score| *score *= scale);
                scores.rows_mut().for_each(matrix::softmax);
                matrix::multiply(scores.view(), values, &mut mixed.values);
                for (row, mixed) in span.clone().zip(mixed.rows()) {
                    attended.row_mut(row)[head * size..][..size].copy_from_slice(mixed);
                }
            }
        }
        attended
    }
}

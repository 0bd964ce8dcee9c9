//! Pretrained sentence encoders: BERT models in the layout of sentence-transformers, such as
//! `sentence-transformers/all-MiniLM-L6-v2` and `sentence-transformers/LaBSE`.

mod bert;
mod cache;
mod error;
mod hub;
mod tokenizer;
mod weights;

use std::ops::ControlFlow;

use serde::Deserialize;

use self::bert::{Bert, Pooling};
use self::cache::Cache;
pub use self::error::EncoderError;
use self::error::{Result, file_error};
use self::hub::Source;
use self::tokenizer::Tokenizer;
use self::weights::{Projection, Weights};
use crate::matrix::{self, Matrix};

/// Tokens that pass through the network together.
const BATCH_TOKENS: usize = 768;
/// Sentences encoded between saves, so that an interrupted run loses little.
const SAVE_EVERY: usize = 500;

/// Turns sentences into vectors.
pub struct Encoder {
    tokenizer: Tokenizer,
    bert: Bert,
    /// Layers after pooling, each with whether tanh follows it.
    dense: Vec<(Projection, bool)>,
    unit_length: bool,
    fingerprint: u128,
    cache: Cache,
}

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

#[derive(Deserialize)]
struct DenseConfig {
    out_features: usize,
    activation_function: String,
}

impl Encoder {
    /// Loads an encoder from a folder or by its name on Hugging Face, downloading it if need be.
    pub fn open(name: &str) -> Result<Self> {
        let source = &mut Source::open(name)?;
        let modules: Vec<Module> = source.json("modules.json")?;
        let listing = source.file("modules.json")?;
        let unsupported = |what: &str| file_error(&listing, format!("{what} is not supported"));
        let [first, pooling, rest @ ..] = &modules[..] else {
            return Err(unsupported("a model without pooling"));
        };
        if !first.path.is_empty() || !pooling.class.ends_with(".Pooling") {
            return Err(unsupported("this order of modules"));
        }
        let pooling = Pooling::read(source, &pooling.path)?;
        let bert = Bert::load(source, pooling)?;
        let tokenizer = Tokenizer::load(source, &bert)?;
        let (mut dense, mut unit_length, mut width) = (Vec::new(), false, bert.width());
        for module in rest {
            match module.class.rsplit('.').next() {
                Some("Normalize") => unit_length = true,
                Some("Dense") if !unit_length => {
                    let config: DenseConfig =
                        source.json(&format!("{}/config.json", module.path))?;
                    let tanh = config.activation_function.ends_with(".Tanh");
                    if !tanh && !config.activation_function.ends_with(".Identity") {
                        return Err(unsupported(&config.activation_function));
                    }
                    let weights =
                        Weights::open(source, &format!("{}/model.safetensors", module.path))?;
                    dense
                        .push((weights.projection(&["linear"], width, config.out_features)?, tanh));
                    width = config.out_features;
                }
                _ => return Err(unsupported(&module.class)),
            }
        }
        let fingerprint = source.fingerprint();
        let cache = Cache::new(fingerprint, tokenizer.variant(), width);
        Ok(Self { tokenizer, bert, dense, unit_length, fingerprint, cache })
    }

    /// The length of a vector.
    pub fn width(&self) -> usize {
        self.dense.last().map_or(self.bert.width(), |(layer, _)| layer.outputs())
    }

    /// Identifies the files that the encoder was loaded from.
    pub fn fingerprint(&self) -> u128 {
        self.fingerprint
    }

    /// A vector for each text. Words past the model's limit are left out. It touches no file, and
    /// computes only what [`Self::remember`] has not.
    pub fn encode(&self, texts: &[impl AsRef<str>]) -> Matrix {
        let known: Vec<_> = texts.iter().map(|text| self.cache.get(text.as_ref())).collect();
        let unknown = texts.iter().zip(&known).filter(|(_, vector)| vector.is_none());
        let computed = self.compute(&unknown.map(|(text, _)| text.as_ref()).collect::<Vec<_>>());
        let mut computed = computed.rows();
        let vectors = known.iter().filter_map(|known| known.as_deref().or_else(|| computed.next()));
        Matrix::from_rows(self.width(), vectors)
    }

    /// Holds the vectors of texts in memory. Those that the cache on disk lacks are computed and
    /// added to it; `progress` hears what share of them is done, and may stop the work.
    pub fn remember(
        &self,
        texts: &[impl AsRef<str>],
        progress: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let missing = self.cache.recall(texts);
        for (round, texts) in missing.chunks(SAVE_EVERY).enumerate() {
            if progress((round * SAVE_EVERY) as f32 / missing.len() as f32).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.cache.store(texts, &self.compute(texts))?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn compute(&self, texts: &[&str]) -> Matrix {
        let mut vectors = Matrix::zeros(0, self.width());
        let (mut batch, mut tokens) = (Vec::new(), 0);
        for (index, text) in texts.iter().enumerate() {
            let sentence = self.tokenizer.tokens(text);
            tokens += sentence.len();
            batch.push(sentence);
            if tokens >= BATCH_TOKENS || index + 1 == texts.len() {
                self.encode_batch(&batch).rows().for_each(|vector| vectors.push(vector));
                (batch, tokens) = (Vec::new(), 0);
            }
        }
        vectors
    }

    fn encode_batch(&self, sentences: &[Vec<u32>]) -> Matrix {
        let mut vectors = self.bert.pooled(sentences);
        for (layer, tanh) in &self.dense {
            vectors = layer.apply(&vectors);
            if *tanh {
                vectors.values.iter_mut().for_each(|value| *value = value.tanh());
            }
        }
        if self.unit_length {
            vectors.rows_mut().for_each(matrix::normalise);
        }
        vectors
    }
}

//! What turns a document's sentences into the input of a classifier's features.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use peshkar::{Document, Model, Span, Text};
use peshkar_classify::Matrix;
use peshkar_classify::encoder::Encoder;
use xxhash_rust::xxh3::Xxh3;

use super::settings::{ClassifierSettings, Features};
use super::wording::wording;
use crate::conllu::Conllu;
use crate::error::{Error, Progress, proceed};

const STAGE: &str = "encoding sentences";

/// What the folds and seeds of one recipe share. It lasts as long as the recipe and its models.
#[derive(Default)]
pub struct Cache {
    encoders: Mutex<BTreeMap<String, Arc<Encoder>>>,
    /// An entity model's sentence vectors, by a hash of the model and the passage.
    vectors: Mutex<BTreeMap<u128, Matrix>>,
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Cache")
    }
}

impl Cache {
    fn encoder(&self, name: &str) -> Result<Arc<Encoder>, Error> {
        let mut loaded = lock(&self.encoders);
        if !loaded.contains_key(name) {
            loaded.insert(name.into(), Arc::new(Encoder::open(name)?));
        }
        Ok(loaded[name].clone())
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn key(model: &Model, passage: &Passage) -> u128 {
    let mut hash = Xxh3::new();
    (model.identity(), passage).hash(&mut hash);
    hash.digest128()
}

/// Sentences to label, and the text that they stand in.
#[derive(Hash)]
pub struct Passage<'a> {
    /// The whole text.
    pub text: &'a str,
    /// The sentences, in order.
    pub sentences: Vec<Span>,
}

impl<'a> Passage<'a> {
    /// The sentences of a document.
    pub fn of(document: &'a Document) -> Self {
        Self {
            text: &document.text,
            sentences: document.sentences.iter().map(|it| it.span.clone()).collect(),
        }
    }
}

/// The models and files, besides its own weights, that a classifier reads through.
pub struct Reader {
    pub encoder: Option<Arc<Encoder>>,
    entity_model: Option<Model>,
    masks: bool,
    reads_states: bool,
    lemmas: Option<Conllu>,
    cache: Arc<Cache>,
}

impl ClassifierSettings {
    /// Opens the encoder and the CoNLL-U file that the recipe names.
    pub fn reader(&self, entity_model: Option<Model>, cache: &Arc<Cache>) -> Result<Reader, Error> {
        let encoder = match &self.features {
            Features::Encoder { name } => Some(cache.encoder(name)?),
            _ => None,
        };
        Ok(Reader {
            encoder,
            entity_model,
            masks: self.mask_entities,
            reads_states: self.needs_legal_vectors(),
            lemmas: self.lemmas.as_deref().map(Conllu::open).transpose()?,
            cache: cache.clone(),
        })
    }
}

impl Reader {
    /// Checks that the documents have lemmas, and brings their vectors through the cache.
    pub fn prepare(&self, documents: &[&Document], progress: Progress) -> Result<(), Error> {
        self.lemmas.iter().try_for_each(|file| file.check(documents))?;
        if let Some(model) = self.entity_model.as_ref().filter(|_| self.reads_states) {
            for (index, document) in documents.iter().enumerate() {
                proceed(progress(STAGE, index as f32 / documents.len() as f32, f32::NAN))?;
                let passage = Passage::of(document);
                let vectors = self.vectors(&passage);
                lock(&self.cache.vectors).insert(key(model, &passage), vectors);
            }
        }
        let Some(encoder) = &self.encoder else { return Ok(()) };
        let texts: Vec<_> =
            documents.iter().flat_map(|document| self.wordings(&Passage::of(document))).collect();
        proceed(encoder.remember(&texts, &mut |done| progress(STAGE, done, f32::NAN))?)
    }

    pub fn wordings(&self, Passage { text, sentences }: &Passage) -> Vec<String> {
        let masker = self.entity_model.as_ref().filter(|_| self.masks);
        let masker = masker.and_then(|model| model.entity_tagger().ok());
        let entities =
            masker.map(|model| model.entities(&Text::new(text, &[]))).unwrap_or_default();
        let tokens = self.lemmas.as_ref().and_then(|file| file.tokens(text));
        sentences
            .iter()
            .map(|sentence| wording(text, sentence, &entities, tokens.as_deref()))
            .collect()
    }

    /// Dense vectors: the sentence encoder's if there is one, else the entity model's.
    pub fn vectors(&self, passage: &Passage) -> Matrix {
        match (&self.encoder, &self.entity_model) {
            (Some(encoder), _) => encoder.encode(&self.wordings(passage)),
            (None, Some(model)) => {
                let known = lock(&self.cache.vectors).get(&key(model, passage)).cloned();
                known.unwrap_or_else(|| {
                    let means = model.sentence_vectors(passage.text, &passage.sentences);
                    Matrix::from_rows(means.first().map_or(0, Vec::len), means)
                })
            }
            (None, None) => Matrix::zeros(passage.sentences.len(), 0),
        }
    }
}

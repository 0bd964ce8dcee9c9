//! What turns a document's sentences into the input of a classifier's features.

use std::sync::Arc;

use peshkar_classify::Matrix;
use peshkar_classify::encoder::Encoder;
use peshkar_document::{Document, Entity, Span};

use super::wording::wording;
use super::{ClassifierSettings, Features};
use crate::conllu::Conllu;
use crate::{Error, Progress, proceed};

const STAGE: &str = "encoding sentences";

/// What a classifier may ask of an entity model.
pub trait EntityReader: Send + Sync {
    /// The entities of a text, in order.
    fn entities(&self, text: &str) -> Vec<Entity>;
    /// A vector for each sentence, from the model's encoder.
    fn vectors(&self, passage: &Passage) -> Matrix;
    /// Holds a passage's vectors in memory, for the folds and seeds that will ask for them.
    fn remember(&self, passage: &Passage);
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
pub(super) struct Reader {
    pub encoder: Option<Arc<Encoder>>,
    entity_model: Option<Box<dyn EntityReader>>,
    masks: bool,
    reads_states: bool,
    lemmas: Option<Conllu>,
}

impl Reader {
    pub fn open(
        settings: &ClassifierSettings,
        entity_model: Option<Box<dyn EntityReader>>,
    ) -> Result<Self, Error> {
        let encoder = match &settings.features {
            Features::Encoder { name } => Some(Encoder::shared(name)?),
            _ => None,
        };
        let lemmas = settings.lemmas.as_deref().map(Conllu::open).transpose()?;
        Ok(Self {
            encoder,
            entity_model,
            masks: settings.mask_entities,
            reads_states: settings.needs_legal_vectors(),
            lemmas,
        })
    }

    /// Checks that the documents have lemmas, and brings their vectors through the cache.
    pub fn prepare(&self, documents: &[&Document], progress: Progress) -> Result<(), Error> {
        self.lemmas.iter().try_for_each(|file| file.check(documents))?;
        if let Some(model) = self.entity_model.as_ref().filter(|_| self.reads_states) {
            for (index, document) in documents.iter().enumerate() {
                proceed(progress(STAGE, index as f32 / documents.len() as f32, f32::NAN))?;
                model.remember(&Passage::of(document));
            }
        }
        let Some(encoder) = &self.encoder else { return Ok(()) };
        let texts: Vec<_> =
            documents.iter().flat_map(|document| self.wordings(&Passage::of(document))).collect();
        proceed(encoder.remember(&texts, &mut |done| progress(STAGE, done, f32::NAN))?)
    }

    pub fn wordings(&self, Passage { text, sentences }: &Passage) -> Vec<String> {
        let masker = self.entity_model.as_ref().filter(|_| self.masks);
        let entities = masker.map(|model| model.entities(text)).unwrap_or_default();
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
            (None, Some(model)) => model.vectors(passage),
            (None, None) => Matrix::zeros(passage.sentences.len(), 0),
        }
    }
}

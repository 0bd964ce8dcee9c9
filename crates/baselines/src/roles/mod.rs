//! Roles given one sentence at a time: wording, features, a classifier, then smoothing.

mod reader;
mod smoothing;
mod wording;

use peshkar_classify::{
    Classifier, Examples, Matrix, Method, Mixup, Reason, Rows, Tfidf, TfidfSettings,
};
use peshkar_classify::{add_scaled, normalise};
use peshkar_document::{Contribution, Document, Label};
use serde::{Deserialize, Serialize};

use self::reader::Reader;
pub use self::reader::{EntityReader, Passage};
use self::smoothing::Smoothing;
use crate::{Error, Lesson, Progress, Reasons, contribution, proceed};

/// The characters of a training sentence that a nearest-neighbour model keeps, to quote it.
const QUOTED: usize = 120;

/// A classifier's settings. `docs/recipes.md` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassifierSettings {
    #[serde(default)]
    mask_entities: bool,
    entity_model: Option<String>,
    lemmas: Option<String>,
    features: Features,
    mixup: Option<Mixup>,
    classifier: Method,
    #[serde(default)]
    pub(crate) smoothing: Smoothing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
enum Features {
    Tfidf(TfidfSettings),
    Encoder { name: String },
    Legal {},
}

impl ClassifierSettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.needs_legal_vectors() && (self.mask_entities || self.lemmas.is_some()) {
            return Err("legal features read the text as it stands, so `mask_entities` and `lemmas` must be off".into());
        }
        self.classifier.check(self.mixup.as_ref()).map_err(|error| error.to_string())
    }

    pub(crate) fn is_random(&self) -> bool {
        self.mixup.is_some() || self.classifier.is_random()
    }

    /// The entity model that it needs, if any: `fast`, `default` or a file.
    pub fn entity_model(&self) -> Option<&str> {
        let usual = if self.needs_legal_vectors() { "default" } else { "fast" };
        (self.mask_entities || self.needs_legal_vectors())
            .then(|| self.entity_model.as_deref().unwrap_or(usual))
    }

    /// Whether the entity model must have an encoder.
    pub fn needs_legal_vectors(&self) -> bool {
        self.features == Features::Legal {}
    }

    /// Does the slow work that every model of these documents shares, once and ahead of them.
    pub fn prepare(
        &self,
        documents: &[&Document],
        entity_model: Option<Box<dyn EntityReader>>,
        progress: Progress,
    ) -> Result<(), Error> {
        Reader::open(self, entity_model)?.prepare(documents, progress)
    }
}

/// A trained classifier.
pub struct SentenceClassifier {
    labels: Vec<Label>,
    smoothing: Smoothing,
    reader: Reader,
    stored: Stored,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    features: Fitted,
    classifier: Classifier,
    quotations: Vec<String>,
}

#[derive(Serialize, Deserialize)]
enum Fitted {
    Tfidf(Box<Tfidf>),
    Encoder { fingerprint: u128 },
    Legal { mean: Vec<f32> },
}

impl Fitted {
    /// Fits the features on some passages, and gives their rows.
    fn fit(features: &Features, reader: &Reader, passages: &[Passage]) -> (Self, Rows) {
        if let Features::Tfidf(settings) = features {
            let texts: Vec<_> =
                passages.iter().flat_map(|passage| reader.wordings(passage)).collect();
            let (tfidf, rows) = Tfidf::fit(settings, &texts);
            return (Self::Tfidf(Box::new(tfidf)), rows);
        }
        let parts: Vec<Matrix> = passages.iter().map(|passage| reader.vectors(passage)).collect();
        let width = parts.iter().map(Matrix::width).max().unwrap_or(0);
        let vectors = Matrix::from_rows(width, parts.iter().flat_map(Matrix::rows));
        let fitted = match &reader.encoder {
            Some(encoder) => Self::Encoder { fingerprint: encoder.fingerprint() },
            None => {
                let mut mean = vec![0.0; width];
                vectors.rows().for_each(|vector| {
                    add_scaled(&mut mean, 1.0 / vectors.height() as f32, vector)
                });
                Self::Legal { mean }
            }
        };
        let rows = fitted.dense_rows(vectors);
        (fitted, rows)
    }

    fn rows(&self, reader: &Reader, passage: &Passage) -> Rows {
        match self {
            Self::Tfidf(tfidf) => tfidf.rows(&reader.wordings(passage)),
            _ => self.dense_rows(reader.vectors(passage)),
        }
    }

    /// Legal vectors get unit length like the others, once what all sentences share is taken out.
    fn dense_rows(&self, mut vectors: Matrix) -> Rows {
        if let Self::Legal { mean } = self {
            for vector in vectors.rows_mut() {
                add_scaled(vector, -1.0, mean);
                normalise(vector);
            }
        }
        Rows::Dense(vectors)
    }
}

impl SentenceClassifier {
    /// Trains a classifier, and returns its weights for [`Self::load`]. A sentence with an empty
    /// role teaches nothing.
    pub fn train(
        settings: &ClassifierSettings,
        lesson: &Lesson,
        entity_model: Option<Box<dyn EntityReader>>,
        progress: Progress,
    ) -> Result<Vec<u8>, Error> {
        let reader = Reader::open(settings, entity_model)?;
        reader.prepare(lesson.documents, progress)?;
        let (mut passages, mut labels, mut quotations) = (Vec::new(), Vec::new(), Vec::new());
        for document in lesson.documents {
            let mut sentences = Vec::new();
            for sentence in &document.sentences {
                let Some(label) = lesson.labels.iter().position(|label| *label == sentence.role)
                else {
                    continue;
                };
                sentences.push(sentence.span.clone());
                labels.push(label);
                if matches!(settings.classifier, Method::Knn(_)) {
                    let words = wording::wording(&document.text, &sentence.span, &[], None);
                    quotations.push(words.chars().take(QUOTED).collect());
                }
            }
            passages.push(Passage { text: &document.text, sentences });
        }
        let (features, rows) = Fitted::fit(&settings.features, &reader, &passages);
        proceed(progress("fitting the classifier", 0.0, f32::NAN))?;
        let examples = Examples { rows: &rows, labels: &labels, classes: lesson.labels.len() };
        let classifier =
            Classifier::fit(&settings.classifier, examples, settings.mixup.as_ref(), lesson.seed)?;
        Ok(postcard::to_allocvec(&Stored { features, classifier, quotations })?)
    }

    /// Opens trained weights, with the encoder and the CoNLL-U file that the recipe names.
    pub fn load(
        settings: &ClassifierSettings,
        labels: &[Label],
        weights: &[u8],
        entity_model: Option<Box<dyn EntityReader>>,
    ) -> Result<Self, Error> {
        let (stored, reader): (Stored, _) =
            (postcard::from_bytes(weights)?, Reader::open(settings, entity_model)?);
        if let (Fitted::Encoder { fingerprint }, Features::Encoder { name }) =
            (&stored.features, &settings.features)
            && reader.encoder.as_ref().is_none_or(|encoder| encoder.fingerprint() != *fingerprint)
        {
            return Err(Error::EncoderChanged(name.clone()));
        }
        Ok(Self { labels: labels.into(), smoothing: settings.smoothing.clone(), reader, stored })
    }

    /// Fails if the documents lack lemmas, and brings their vectors through the cache on disk,
    /// which [`Self::label`] never touches.
    pub fn prepare(&self, documents: &[&Document]) -> Result<(), Error> {
        self.reader.prepare(documents, &mut |_, _, _| std::ops::ControlFlow::Continue(()))
    }

    /// Each sentence's role, with the classifier's probability of it.
    pub fn label(&self, passage: &Passage) -> Vec<(Label, f32)> {
        if passage.sentences.is_empty() {
            return Vec::new();
        }
        let (mut roles, chances) =
            self.stored.classifier.predict(&self.stored.features.rows(&self.reader, passage));
        let sentences: Vec<&str> =
            passage.sentences.iter().map(|span| &passage.text[span.clone()]).collect();
        self.smoothing.apply(&sentences, &self.labels, &mut roles);
        roles
            .iter()
            .zip(chances.rows())
            .map(|(&role, chances)| (self.labels[role].clone(), chances[role]))
            .collect()
    }

    /// Weighs the role of a passage's first sentence against the next best.
    pub fn explain(&self, passage: &Passage, role: &Label) -> Option<Reasons> {
        let Stored { features, classifier, quotations } = &self.stored;
        let label = self.labels.iter().position(|label| label == role)?;
        let rows = features.rows(&self.reader, passage);
        let scores = classifier.scores(&rows);
        let scores = scores.rows().next()?;
        let rival = (0..scores.len())
            .filter(|other| *other != label)
            .max_by(|a, b| scores[*a].total_cmp(&scores[*b]))?;
        let describe = |(reason, weight)| {
            let words = match (reason, features) {
                (Reason::Prior, _) => "how common each role is".into(),
                (Reason::Feature(column), Fitted::Tfidf(tfidf)) => {
                    format!("the term '{}'", tfidf.term(column))
                }
                (Reason::Feature(_), _) => "the sentence's vector".into(),
                (Reason::Neighbour { row, class }, _) => {
                    format!(
                        "a near sentence labelled {}: \"{}\"",
                        self.labels[class], quotations[row]
                    )
                }
            };
            contribution(words, weight)
        };
        let mut parts: Vec<_> =
            classifier.reasons(&rows, 0, label, rival).into_iter().map(describe).collect();
        if scores[label] < scores[rival] {
            parts.push(contribution(
                "a rule overrode the classifier",
                scores[rival] - scores[label],
            ));
        }
        Some(Reasons { runner_up: Some(self.labels[rival].clone()), parts })
    }

    /// Each term's weight for a label. Only a linear classifier on TF-IDF has any.
    pub fn profile(&self, label: usize) -> Vec<Contribution> {
        let Fitted::Tfidf(tfidf) = &self.stored.features else { return Vec::new() };
        let weights =
            self.stored.classifier.weights(label).unwrap_or_default().into_iter().enumerate();
        weights
            .map(|(column, weight)| {
                contribution(format!("the term '{}'", tfidf.term(column)), weight)
            })
            .collect()
    }
}

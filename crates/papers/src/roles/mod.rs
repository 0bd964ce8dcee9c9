//! Roles given one sentence at a time: wording, features, a classifier, then smoothing.

mod reader;
mod settings;
mod smoothing;
mod wording;

use peshkar::{
    Contribution, Dataset, Document, Explanation, Label, LabelProfile, Outline, RoleTagger,
    Sentence, Tagger,
};
use peshkar_classify::{Classifier, Examples, Matrix, Method, Reason, Rows, Tfidf};
use peshkar_classify::{add_scaled, normalise};
use serde::{Deserialize, Serialize};

pub use self::reader::Cache;
use self::reader::{Passage, Reader};
pub use self::settings::ClassifierSettings;
use self::settings::Features;
use self::smoothing::Smoothing;
use crate::error::{Error, Progress, proceed};

/// The characters of a training sentence that a nearest-neighbour model keeps, to quote it.
const QUOTED: usize = 120;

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
        reader: &Reader,
        data: &Dataset,
        seed: u64,
        progress: Progress,
    ) -> Result<Vec<u8>, Error> {
        let roles = data.labels();
        let (mut passages, mut labels, mut quotations) = (Vec::new(), Vec::new(), Vec::new());
        for document in data.documents.iter().map(|labelled| &labelled.document) {
            let mut sentences = Vec::new();
            for sentence in &document.sentences {
                let Some(label) = roles.iter().position(|label| *label == sentence.role) else {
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
        let (features, rows) = Fitted::fit(&settings.features, reader, &passages);
        proceed(progress("fitting the classifier", 0.0, f32::NAN))?;
        let examples = Examples { rows: &rows, labels: &labels, classes: roles.len() };
        let classifier =
            Classifier::fit(&settings.classifier, examples, settings.mixup.as_ref(), seed)?;
        Ok(postcard::to_allocvec(&Stored { features, classifier, quotations })?)
    }

    /// Opens trained weights.
    pub fn load(
        settings: &ClassifierSettings,
        labels: &[Label],
        weights: &[u8],
        reader: Reader,
    ) -> Result<Self, Error> {
        let stored: Stored = postcard::from_bytes(weights)?;
        if let (Fitted::Encoder { fingerprint }, Features::Encoder { name }) =
            (&stored.features, &settings.features)
            && reader.encoder.as_ref().is_none_or(|encoder| encoder.fingerprint() != *fingerprint)
        {
            return Err(Error::EncoderChanged(name.clone()));
        }
        Ok(Self { labels: labels.into(), smoothing: settings.smoothing.clone(), reader, stored })
    }
}

impl Tagger for SentenceClassifier {
    /// Each term's weight for a label. Only a linear classifier on TF-IDF has any.
    fn profile(&self, label: &str) -> Option<LabelProfile> {
        let index = self.labels.iter().position(|own| own == label)?;
        let mut terms = Vec::new();
        if let Fitted::Tfidf(tfidf) = &self.stored.features {
            let weights = self.stored.classifier.weights(index).into_iter().flatten();
            terms.extend(weights.enumerate().map(|(column, weight)| {
                Contribution::new(format!("the term '{}'", tfidf.term(column)), weight)
            }));
        }
        Some(LabelProfile::new(label.into(), terms, Vec::new()))
    }

    /// Fails if the documents lack lemmas, and brings their vectors through the cache on disk,
    /// which labelling never touches.
    fn prepare(&self, documents: &[&Document]) -> Result<(), peshkar::Error> {
        Ok(self.reader.prepare(documents, &mut |_, _, _| std::ops::ControlFlow::Continue(()))?)
    }
}

impl RoleTagger for SentenceClassifier {
    fn roles(&self, outline: Outline) -> Vec<(Label, f32)> {
        let passage = &Passage { text: outline.text.source, sentences: outline.spans.into() };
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

    fn explain(&self, outline: Outline, _: usize, of: &Sentence) -> Option<Explanation> {
        let passage = &Passage { text: outline.text.source, sentences: vec![of.span.clone()] };
        let Stored { features, classifier, quotations } = &self.stored;
        let label = self.labels.iter().position(|label| *label == of.role)?;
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
            Contribution::new(words, weight)
        };
        let parts = classifier.reasons(&rows, 0, label, rival).into_iter().map(describe);
        let (labels, margin) =
            ([of.role.clone(), self.labels[rival].clone()], scores[label] - scores[rival]);
        let mut why = Explanation::new(of.span.clone(), labels, margin, parts);
        if margin < 0.0 {
            why.decided_by_rule("The recipe's smoothing gave it this role.", Vec::new());
        }
        Some(why)
    }
}

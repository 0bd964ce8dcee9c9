//! The model that labels the lines of a cause title, for those who train it or look into it.

use peshkar_document::{Document, Span};
use peshkar_learn::Input;
use peshkar_text::Segments;

use crate::Clerk;
use crate::card::{self, Head};
pub use crate::card::{Label, LineModel, Naming, Region};
use crate::words::Words;

impl Clerk {
    /// The same clerk, with another line model than the embedded one.
    pub fn with_line_model(self, model: LineModel) -> Self {
        Self { line_model: Some(model), ..self }
    }

    pub(crate) fn line_model(&self) -> &LineModel {
        self.line_model.as_ref().unwrap_or_else(|| LineModel::embedded())
    }

    /// Each phrase of the title, the sign-off and the introductions of counsel, with its label.
    pub fn title_lines(&self, document: &Document, segments: &Segments) -> Vec<(Span, Label)> {
        let words = Words::new(document, segments);
        let lines = self.line_model().read(&words, &self.lexicon.find(&words), &Head::find(&words));
        let lines = [lines.title, lines.introductions, lines.sign_off].into_iter().flatten();
        lines.map(|line| (words.span(&line.phrase.run), line.label)).collect()
    }

    /// The features of those phrases, and the span of each position. Every sequence ends in a
    /// position whose span is empty.
    pub fn title_features(&self, document: &Document, segments: &Segments) -> (Input, Vec<Span>) {
        let words = Words::new(document, segments);
        card::examples(&words, &self.lexicon.find(&words), &Head::find(&words))
    }
}

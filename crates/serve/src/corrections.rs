//! What a person may do to a model's labels, and what each act says has been checked.

use peshkar::Analyzer;
use peshkar_document::json::Offsets;
use peshkar_document::{Document, Entity, Span};
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

/// One act of a reviewer. Offsets count code points.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Correction {
    /// Gives a role to the sentences within the range, and checks their roles.
    SetRole { start: usize, end: usize, label: String },
    /// Puts an entity in place of any that it overlaps, and checks just its range.
    SetEntity { start: usize, end: usize, label: String },
    /// Deletes the entities within the range, and checks that none stands where they stood.
    DeleteEntity { start: usize, end: usize },
    /// Checks the roles of the sentences within the range, and that they hold the right entities.
    Confirm { start: usize, end: usize },
}

/// A document as its reviewer has left it.
#[derive(Debug, Clone)]
pub(crate) struct Corrected {
    pub document: Document,
    /// Byte ranges whose roles were checked, in order and apart.
    pub roles: Vec<Span>,
    /// Byte ranges whose entities were checked, in order and apart.
    pub entities: Vec<Span>,
}

impl Corrected {
    /// Applies corrections in order, or says why one does not fit the document.
    pub fn new(original: &Document, corrections: &[Correction]) -> Result<Self, String> {
        let offsets = Offsets::new(&original.text);
        let mut corrected = Self { document: original.clone(), roles: vec![], entities: vec![] };
        for correction in corrections {
            let (Correction::SetRole { start, end, .. }
            | Correction::SetEntity { start, end, .. }
            | Correction::DeleteEntity { start, end }
            | Correction::Confirm { start, end }) = *correction;
            let span = offsets.to_bytes(&(start..end)).ok_or("is not a range of the text");
            let applied = span.and_then(|span| corrected.apply(correction, span));
            applied.map_err(|fault| format!("{start}..{end} {fault}"))?;
        }
        Ok(corrected)
    }

    fn apply(&mut self, correction: &Correction, span: Span) -> Result<(), &'static str> {
        let Document { text, sentences, entities, .. } = &mut self.document;
        let whole_sentences = within(sentences, |sentence| &sentence.span, &span);
        let whole_sentences = whole_sentences.ok_or("holds no whole sentence");
        match correction {
            Correction::SetRole { label, .. } | Correction::SetEntity { label, .. }
                if label.trim().is_empty() =>
            {
                return Err("needs a label");
            }
            Correction::SetRole { label, .. } => {
                for sentence in &mut sentences[whole_sentences?] {
                    (sentence.role, sentence.confidence) = (label.into(), 1.0);
                    include(&mut self.roles, sentence.span.clone());
                }
            }
            Correction::SetEntity { label, .. } => {
                let words = &text[span.clone()];
                let span = span.end - words.trim_start().len()..span.start + words.trim_end().len();
                if span.is_empty() {
                    return Err("holds no words");
                }
                let entity = Entity { span: span.clone(), label: label.into(), confidence: 1.0 };
                entities.splice(overlapping(entities, &span), [entity]);
                include(&mut self.entities, span);
            }
            Correction::DeleteEntity { .. } => {
                let doomed =
                    within(entities, |entity| &entity.span, &span).ok_or("holds no entity")?;
                entities.drain(doomed).for_each(|entity| include(&mut self.entities, entity.span));
            }
            Correction::Confirm { .. } => {
                for sentence in &sentences[whole_sentences?] {
                    include(&mut self.roles, sentence.span.clone());
                    include(&mut self.entities, sentence.span.clone());
                    // Half of an entity cannot be right on its own.
                    for entity in &entities[overlapping(entities, &sentence.span)] {
                        include(&mut self.entities, entity.span.clone());
                    }
                }
            }
        }
        Ok(())
    }

    /// Rebuilds the card, the brief and the authorities from the labels as they now stand.
    pub fn restated(mut self, analyzer: &Analyzer) -> Self {
        if !self.is_untouched() {
            analyzer.annotate(&mut self.document);
        }
        self
    }

    pub fn is_untouched(&self) -> bool {
        self.roles.is_empty() && self.entities.is_empty()
    }

    /// How many sentences have a checked role.
    pub fn checked_sentences(&self) -> usize {
        let count =
            |span| within(&self.document.sentences, |s| &s.span, span).map_or(0, |r| r.len());
        self.roles.iter().map(count).sum()
    }
}

/// The document's JSON with one more key, `checked`. Without it, every label would count as true.
impl Serialize for Corrected {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            #[serde(flatten)]
            document: &'a Document,
            checked: Checked,
        }

        let offsets = Offsets::new(&self.document.text);
        let pairs = |spans: &[Span]| {
            spans.iter().map(|span| [span.start, span.end].map(|at| offsets.to_char(at))).collect()
        };
        let checked = Checked { roles: pairs(&self.roles), entities: pairs(&self.entities) };
        Row { document: &self.document, checked }.serialize(serializer)
    }
}

/// The ranges, as `[start, end]`, in which a person has checked the labels.
#[derive(Serialize, ToSchema)]
pub(crate) struct Checked {
    roles: Vec<[usize; 2]>,
    entities: Vec<[usize; 2]>,
}

/// The indices of the items that lie wholly within a span, if any do.
fn within<T>(items: &[T], span_of: fn(&T) -> &Span, span: &Span) -> Option<Span> {
    let first = items.partition_point(|item| span_of(item).start < span.start);
    let end = items.partition_point(|item| span_of(item).end <= span.end);
    (first < end).then_some(first..end)
}

fn overlapping(entities: &[Entity], span: &Span) -> Span {
    let first = entities.partition_point(|entity| entity.span.end <= span.start);
    first..entities.partition_point(|entity| entity.span.start < span.end).max(first)
}

fn include(spans: &mut Vec<Span>, span: Span) {
    let first = spans.partition_point(|other| other.end < span.start);
    let touching = first..spans.partition_point(|other| other.start <= span.end);
    let join = |a: Span, b: &Span| a.start.min(b.start)..a.end.max(b.end);
    let joined = spans[touching.clone()].iter().fold(span, join);
    spans.splice(touching, [joined]);
}

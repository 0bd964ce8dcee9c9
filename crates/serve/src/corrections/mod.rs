//! A document with a person's corrections, which win over whatever the models and rules say.
//!
//! Corrections to labels and structure go in first. The card, brief and authorities are then drawn
//! up again, and last the corrections to those answers are laid over them.

mod act;
mod card;
mod spans;
mod structure;

use std::collections::BTreeMap;

use peshkar::Analyzer;
use peshkar_document::json::Offsets;
use peshkar_document::spans::{overlapping, trimmed};
use peshkar_document::{Document, Entity, Span, Treatment};
use serde::{Serialize, Serializer};

pub(crate) use act::{Correction, Field};

use crate::schema::Checked;
use card::Card;
use spans::{include, overlap, within};

/// Only a person is wholly sure, which is how the rules know a person's labels.
const SUREST_MODEL: f32 = 0.9999;

/// A document as its reviewer has left it.
#[derive(Debug, Clone)]
pub(crate) struct Corrected {
    pub document: Document,
    /// Byte ranges whose roles were checked, in order and apart.
    pub roles: Vec<Span>,
    /// Byte ranges whose entities were checked, in order and apart.
    pub entities: Vec<Span>,
    /// The corrections that did not fit and were passed over, as (position, why).
    pub misfits: Vec<(usize, String)>,
}

type Fit<T = ()> = Result<T, &'static str>;

impl Corrected {
    /// Applies corrections in order.
    pub fn new(original: &Document, corrections: &[Correction], analyzer: &Analyzer) -> Self {
        let document = original.clone();
        let mut this = Self { document, roles: vec![], entities: vec![], misfits: vec![] };
        if corrections.is_empty() {
            return this;
        }
        let Document { sentences, entities, .. } = &mut this.document;
        let confidences = sentences.iter_mut().map(|sentence| &mut sentence.confidence);
        for confidence in confidences.chain(entities.iter_mut().map(|it| &mut it.confidence)) {
            *confidence = confidence.min(SUREST_MODEL);
        }

        let offsets = Offsets::new(&original.text);
        let mut applied = Vec::new();
        for (position, correction) in corrections.iter().enumerate() {
            let span = offsets.to_bytes(&correction.range().unwrap_or_default());
            let span = span.ok_or("is not a range of the text");
            match span.and_then(|span| Ok((this.relabel(correction, span.clone())?, span))) {
                Ok((gone, span)) => applied.push((position, span, gone)),
                Err(fault) => this.pass_over(position, correction, fault),
            }
        }
        analyzer.annotate(&mut this.document);
        let mut card = Card::of(&this.document.case);
        let outcome_was = this.document.outcome_sentence();
        for (position, span, gone) in applied {
            gone.iter().for_each(|entity| card.unmark(&this.document, &entity.span, &entity.label));
            if let Err(fault) = this.overrule(&mut card, &corrections[position], span) {
                this.pass_over(position, &corrections[position], fault);
            }
        }
        card.file(&mut this.document.case);
        this.brief_the_outcome(outcome_was);
        this
    }

    fn pass_over(&mut self, position: usize, correction: &Correction, fault: &str) {
        let subject = correction.range().map_or("an answer".into(), |range| format!("{range:?}"));
        self.misfits.push((position, format!("{subject} {fault}")));
    }

    /// Corrects a label or the structure. Returns the entities that gave way.
    fn relabel(&mut self, correction: &Correction, span: Span) -> Fit<Vec<Entity>> {
        let words = trimmed(&self.document.text, span.clone()).ok_or("holds no words");
        let Document { sentences, entities, .. } = &mut self.document;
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
                let span = words?;
                let replaced = overlapping(entities, |entity| &entity.span, &span);
                include(&mut self.entities, span.clone());
                let entity = Entity { span, label: label.into(), confidence: 1.0 };
                return Ok(entities.splice(replaced, [entity]).collect());
            }
            Correction::DeleteEntity { .. } => {
                let doomed = within(entities, |entity| &entity.span, &span);
                let gone: Vec<_> = entities.drain(doomed.ok_or("holds no entity")?).collect();
                gone.iter().for_each(|entity| include(&mut self.entities, entity.span.clone()));
                return Ok(gone);
            }
            Correction::Confirm { .. } => {
                for Span { start, end } in
                    sentences[whole_sentences?].iter().map(|it| it.span.clone())
                {
                    include(&mut self.roles, start..end);
                    include(&mut self.entities, start..end);
                    // Half of an entity cannot be right on its own.
                    for entity in &entities[overlapping(entities, |it| &it.span, &(start..end))] {
                        include(&mut self.entities, entity.span.clone());
                    }
                }
            }
            Correction::SetSentence { .. } => structure::set_sentence(&mut self.document, words?)?,
            Correction::SetQuotation { source, .. } => {
                structure::set_quotation(&mut self.document, words?, *source);
            }
            Correction::DeleteQuotation { .. } => {
                structure::delete_quotation(&mut self.document, span)?;
            }
            Correction::SetOpinion { kind, .. } => {
                structure::set_opinion(&mut self.document, words.and(Ok(span))?, *kind);
            }
            Correction::PointAnswer { .. } => return words.map(|_| Vec::new()),
            Correction::SetTreatment { .. } | Correction::SetAnswers { .. } => {}
        }
        Ok(Vec::new())
    }

    /// Corrects an answer that was drawn from the labels.
    fn overrule(&mut self, card: &mut Card, correction: &Correction, span: Span) -> Fit {
        let document = &mut self.document;
        match correction {
            Correction::SetEntity { label, .. } => {
                let stands = |it: &&Entity| it.label == *label && overlap(&it.span, &span) > 0;
                if let Some(entity) = document.entities.iter().find(stands) {
                    card.mark(document, &entity.span, label);
                }
            }
            Correction::SetAnswers { answers } => {
                answers
                    .iter()
                    .try_for_each(|(&field, values)| card.set(document, field, values))?;
            }
            Correction::PointAnswer { field, value, .. } => {
                card.point(*field, value.as_deref().unwrap_or(document.slice(&span)), span)?;
            }
            Correction::SetTreatment { treatment, .. } => {
                let named = overlapping(&document.entities, |entity| &entity.span, &span);
                let sentence = document.sentence_at(span.start);
                let mut cases = document.precedents.iter_mut();
                let case = cases.find(|case| case.mentions.iter().any(|at| named.contains(at)));
                let case = case.ok_or("names no cited case")?;
                if case.treatment.replace(*treatment) != Some(*treatment) {
                    case.treatment_sentence =
                        sentence.filter(|_| *treatment != Treatment::Referred);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Puts the sentence that a person has pointed to as the outcome in place of the old one.
    fn brief_the_outcome(&mut self, old: Option<usize>) {
        if let Some(new) = self.document.outcome_sentence().filter(|&new| Some(new) != old) {
            let summary = &mut self.document.summary;
            summary.retain(|&index| Some(index) != old && index != new);
            summary.insert(summary.partition_point(|&index| index < new), new);
        }
    }

    /// The card's answers, as [`Correction::SetAnswers`] takes them.
    pub fn answers(&self) -> BTreeMap<Field, Vec<String>> {
        Card::of(&self.document.case).values()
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

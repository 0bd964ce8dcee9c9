//! Scores a model, through the same pipeline as `analyze`.

use peshkar_document::{Document, Judgment, Label, Span};
use peshkar_learn::metrics::Pair;
use rayon::prelude::*;

use crate::model::Weights;
use crate::{Analyzer, Dataset, Error, Labelled, Model, Options, Scores, Task};

/// What counts as one item.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Unit {
    /// An entity, right only with the same start, end and label; or a given sentence.
    #[default]
    Span,
    /// Each visible character of the given sentences.
    Character,
    /// The same characters, labelled from the raw text by peshkar's own splitter.
    RawCharacter,
}

/// One true span, one predicted span, or the two together.
#[derive(Debug, Clone)]
pub struct Comparison {
    /// The index of the document in the data.
    pub document: usize,
    /// The true span and label.
    pub gold: Option<(Span, Label)>,
    /// The predicted span, label and confidence.
    pub predicted: Option<(Span, Label, f32)>,
    /// How many items it counts for.
    pub weight: usize,
}

/// Scores, with every comparison behind them.
#[derive(Debug, Clone)]
pub struct Evaluation {
    /// Precision, recall and F1.
    pub scores: Scores,
    /// In order of document and offset.
    pub comparisons: Vec<Comparison>,
}

impl Evaluation {
    /// Scores some comparisons.
    pub fn new(comparisons: Vec<Comparison>) -> Self {
        let pairs = comparisons.iter().flat_map(|comparison| {
            let gold = comparison.gold.as_ref().map(|(_, label)| label.as_str());
            let predicted = comparison.predicted.as_ref().map(|(_, label, p)| (label.as_str(), *p));
            std::iter::repeat_n(Pair { gold, predicted }, comparison.weight)
        });
        Self { scores: Scores::of(pairs), comparisons }
    }

    /// Each prediction's confidence, and whether it was right.
    pub(crate) fn outcomes(&self) -> Vec<(f32, bool)> {
        let outcome = |Comparison { gold, predicted, .. }: &Comparison| {
            let (_, label, confidence) = predicted.as_ref()?;
            Some((*confidence, gold.as_ref().is_some_and(|gold| gold.1 == *label)))
        };
        self.comparisons.iter().filter_map(outcome).collect()
    }
}

/// Scores a model on labelled documents. A plug-in's roles are scored as it gives them, so that
/// peshkar's rules on quotations and precedents earn nothing for another system.
pub fn evaluate(data: &Dataset, model: &Model, unit: Unit) -> Result<Evaluation, Error> {
    if data.task == Task::Entities && unit != Unit::Span {
        return Err(Error::Setting("only roles can be scored by character".into()));
    }
    let documents: Vec<_> = data.documents.iter().map(|labelled| &labelled.document).collect();
    model.tagger(data.task)?.prepare(&documents)?;
    // The other task gets the model that `analyze` would pair with this one.
    let mut options = Options { fast: !model.has_encoder(), ..Options::default() };
    match data.task {
        Task::Entities => options.entities_model = Some(model.clone()),
        Task::Roles => options.roles_model = Some(model.clone()),
    }
    let analyzer = Analyzer::new(options)?;
    let is_alone = data.task == Task::Roles && matches!(*model.weights, Weights::PlugIn(_));
    let compare = |(index, labelled): (usize, &Labelled)| {
        let Document { text, footnotes, sentences, .. } = &labelled.document;
        let given = data.task == Task::Roles && unit != Unit::RawCharacter;
        let judgment = Judgment {
            footnotes: footnotes.clone(),
            sentences: given.then(|| sentences.iter().map(|s| s.span.clone()).collect()),
            ..Judgment::from_text("", text)
        };
        let mut found =
            if is_alone { analyzer.label(judgment).0 } else { analyzer.analyze(judgment) };
        // Linking adds authorities whatever the model, but only its own types are its work.
        found.entities.retain(|entity| analyzer.entity_labels().contains(&entity.label));
        match data.task {
            Task::Entities => compare_entities(index, labelled, &found),
            Task::Roles => compare_roles(index, labelled, &found, unit),
        }
    };
    Ok(Evaluation::new(data.documents.par_iter().enumerate().flat_map_iter(compare).collect()))
}

fn compare_entities(document: usize, labelled: &Labelled, found: &Document) -> Vec<Comparison> {
    let mut places = std::collections::BTreeMap::new();
    let blank = Comparison { document, gold: None, predicted: None, weight: 1 };
    for (span, label) in labelled.spans(Task::Entities) {
        places.entry((span.start, span.end)).or_insert(blank.clone()).gold =
            Some((span.clone(), label.clone()));
    }
    for entity in found.entities.iter().filter(|entity| labelled.is_checked(&entity.span)) {
        let place = places.entry((entity.span.start, entity.span.end)).or_insert(blank.clone());
        place.predicted = Some((entity.span.clone(), entity.label.clone(), entity.confidence));
    }
    places.into_values().collect()
}

fn compare_roles(
    document: usize,
    labelled: &Labelled,
    found: &Document,
    unit: Unit,
) -> Vec<Comparison> {
    let mut comparisons = Vec::new();
    for (span, role) in labelled.spans(Task::Roles) {
        let first = found.sentences.partition_point(|sentence| sentence.span.end <= span.start);
        for sentence in found.sentences[first..].iter().take_while(|s| s.span.start < span.end) {
            let shared = span.start.max(sentence.span.start)..span.end.min(sentence.span.end);
            let visible = || found.slice(&shared).chars().filter(|c| !c.is_whitespace()).count();
            comparisons.push(Comparison {
                document,
                weight: if unit == Unit::Span { 1 } else { visible() },
                gold: Some((shared.clone(), role.clone())),
                predicted: Some((shared, sentence.role.clone(), sentence.confidence)),
            });
        }
    }
    comparisons
}

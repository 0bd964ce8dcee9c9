//! How each label looks. The style sheet gives the classes their colours.

use std::collections::BTreeSet;

use peshkar_document::Label;
use peshkar_document::labels::{self, AILA_ROLES, BUILD_ROLES, ENTITY_TYPES, Term};

/// A label with its name and look.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Swatch {
    /// The label as models give it.
    pub label: Label,
    /// Its name for a lawyer.
    pub name: String,
    /// Its class in the style sheet.
    pub class: &'static str,
}

const ROLE_CLASSES: [(&str, &[&str]); 12] = [
    ("amber", &["FAC", "Facts"]),
    ("blue", &["ARG_PETITIONER", "Argument"]),
    ("green", &["PRE_RELIED", "Precedent"]),
    ("rose", &["ISSUE"]),
    ("violet", &["STA", "Statute"]),
    ("orange", &["RATIO", "Ratio of the decision"]),
    ("teal", &["ARG_RESPONDENT"]),
    ("brown", &["RLC", "Ruling by Lower Court"]),
    ("red", &["RPC", "Ruling by Present Court"]),
    ("olive", &["PRE_NOT_RELIED"]),
    ("slate", &["ANALYSIS"]),
    ("plain", &["PREAMBLE", "NONE", ""]),
];

const TYPE_CLASSES: [(&str, &[&str]); 3] = [
    ("law", &["STATUTE", "PROVISION"]),
    ("case", &["PRECEDENT"]),
    ("person", &["PETITIONER", "RESPONDENT", "JUDGE", "LAWYER", "WITNESS", "OTHER_PERSON"]),
];

/// The distinct roles among `labels`: the glossary's in its order, then the user's own.
pub fn role_swatches<'a>(labels: impl IntoIterator<Item = &'a Label>) -> Vec<Swatch> {
    let coloured = &ROLE_CLASSES[..ROLE_CLASSES.len() - 1];
    let mut spare = coloured.iter().map(|(class, _)| *class).cycle();
    let swatch = |label: &Label| {
        let class = class_of(&ROLE_CLASSES, label).or_else(|| spare.next());
        Swatch::new(label, class.unwrap_or_default())
    };
    in_order(labels, BUILD_ROLES.iter().chain(&AILA_ROLES)).into_iter().map(swatch).collect()
}

/// The distinct entity types among `labels`: the glossary's in its order, then the user's own.
pub fn type_swatches<'a>(labels: impl IntoIterator<Item = &'a Label>) -> Vec<Swatch> {
    let swatch = |label| Swatch::new(label, class_of(&TYPE_CLASSES, label).unwrap_or("detail"));
    in_order(labels, ENTITY_TYPES.iter()).into_iter().map(swatch).collect()
}

impl Swatch {
    fn new(label: &Label, class: &'static str) -> Self {
        Self { label: label.clone(), name: labels::plain_name(label).to_owned(), class }
    }
}

fn class_of(table: &[(&'static str, &[&str])], label: &str) -> Option<&'static str> {
    table.iter().find(|(_, labels)| labels.contains(&label)).map(|(class, _)| *class)
}

fn in_order<'a>(
    labels: impl IntoIterator<Item = &'a Label>,
    glossary: impl Iterator<Item = &'static Term> + Clone,
) -> Vec<&'a Label> {
    let mut distinct = BTreeSet::new();
    distinct.extend(labels);
    let mut ordered = Vec::from_iter(distinct);
    let rank = |label: &&Label| glossary.clone().position(|term| term.label == label.as_str());
    ordered.sort_by_cached_key(|label| rank(label).unwrap_or(usize::MAX));
    ordered
}

/// The swatches of one document's roles or entity types.
pub(crate) struct Palette {
    pub swatches: Vec<Swatch>,
    /// For each sentence or entity, its place in `swatches`.
    pub places: Vec<usize>,
}

impl Palette {
    pub fn new<'a>(swatches: Vec<Swatch>, labels: impl Iterator<Item = &'a Label>) -> Self {
        let place = |label| swatches.iter().position(|swatch| &swatch.label == label);
        Self { places: labels.filter_map(place).collect(), swatches }
    }

    /// The swatch of the sentence or entity with this index.
    pub fn of(&self, index: usize) -> &Swatch {
        &self.swatches[self.places[index]]
    }

    /// Each swatch, with how many of the sentences or entities that `counts` have it.
    pub fn counted(&self, counts: impl Fn(usize) -> bool) -> Vec<(&Swatch, usize)> {
        let mut counted: Vec<_> = self.swatches.iter().map(|swatch| (swatch, 0)).collect();
        for (index, &place) in self.places.iter().enumerate() {
            counted[place].1 += usize::from(counts(index));
        }
        counted
    }
}

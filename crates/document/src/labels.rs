//! The one glossary of labels, behind reports, legends and explanations.

use crate::Label;

/// The part of a judgment to which a role belongs, in either scheme.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The cause title, signatures and other matter outside the reasoning.
    Formal,
    /// What happened, and what the courts below did.
    Facts,
    /// The questions to decide.
    Issues,
    /// What the parties contended.
    Arguments,
    /// The court's discussion of evidence and law.
    Reasoning,
    /// The court's order.
    Decision,
}

/// A label in plain words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    /// The label as models give it.
    pub label: &'static str,
    /// Its name for a lawyer.
    pub name: &'static str,
    /// Where a role belongs; `None` for an entity type.
    pub part: Option<Part>,
}

const fn role(label: &'static str, name: &'static str, part: Part) -> Term {
    Term { label, name, part: Some(part) }
}

const fn entity(label: &'static str, name: &'static str) -> Term {
    Term { label, name, part: None }
}

/// The 13 roles of the BUILD corpus.
pub const BUILD_ROLES: [Term; 13] = [
    role("PREAMBLE", "Preamble", Part::Formal),
    role("FAC", "Facts", Part::Facts),
    role("RLC", "Ruling of the lower court", Part::Facts),
    role("ISSUE", "Issue", Part::Issues),
    role("ARG_PETITIONER", "Petitioner's argument", Part::Arguments),
    role("ARG_RESPONDENT", "Respondent's argument", Part::Arguments),
    role("ANALYSIS", "Analysis", Part::Reasoning),
    role("STA", "Statute", Part::Reasoning),
    role("PRE_RELIED", "Precedent relied on", Part::Reasoning),
    role("PRE_NOT_RELIED", "Precedent not relied on", Part::Reasoning),
    role("RATIO", "Ratio of the decision", Part::Reasoning),
    role("RPC", "Ruling of this court", Part::Decision),
    role("NONE", "Other", Part::Formal),
];

/// The 7 roles of the AILA corpus.
pub const AILA_ROLES: [Term; 7] = [
    role("Facts", "Facts", Part::Facts),
    role("Ruling by Lower Court", "Ruling of the lower court", Part::Facts),
    role("Argument", "Argument", Part::Arguments),
    role("Statute", "Statute", Part::Reasoning),
    role("Precedent", "Precedent", Part::Reasoning),
    role("Ratio of the decision", "Ratio of the decision", Part::Reasoning),
    role("Ruling by Present Court", "Ruling of this court", Part::Decision),
];

/// The 14 entity types.
pub const ENTITY_TYPES: [Term; 14] = [
    entity("COURT", "Court"),
    entity("PETITIONER", "Petitioner"),
    entity("RESPONDENT", "Respondent"),
    entity("JUDGE", "Judge"),
    entity("LAWYER", "Lawyer"),
    entity("WITNESS", "Witness"),
    entity("OTHER_PERSON", "Other person"),
    entity("ORG", "Organisation"),
    entity("GPE", "Place"),
    entity("DATE", "Date"),
    entity("CASE_NUMBER", "Case number"),
    entity("STATUTE", "Act"),
    entity("PROVISION", "Provision"),
    entity("PRECEDENT", "Precedent"),
];

/// Looks a label up. A user's own label has no entry.
pub fn term(label: &str) -> Option<&'static Term> {
    BUILD_ROLES.iter().chain(&AILA_ROLES).chain(&ENTITY_TYPES).find(|term| term.label == label)
}

/// A label's name for a lawyer, or the label itself if it is a user's own.
pub fn plain_name(label: &str) -> &str {
    term(label).map_or(label, |term| term.name)
}

/// The label that a person means: itself in any case, or its plain name.
pub fn find<'a>(known: impl Iterator<Item = &'a Label> + Clone, typed: &str) -> Option<&'a Label> {
    let is = |spelling: &str| spelling.eq_ignore_ascii_case(typed.trim());
    (known.clone().find(|label| *label == typed))
        .or_else(|| known.clone().find(|label| is(label)))
        .or_else(|| known.clone().find(|label| is(plain_name(label))))
}

//! What checking a draft finds.

use peshkar_document::{Document, Span};
use peshkar_library::{Card, Passage};
use schemars::JsonSchema;
use serde::Serialize;

/// What was found in one draft.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "CheckReport")]
pub struct Report {
    /// The draft's id.
    pub id: String,
    /// How many cases and provisions it cites.
    pub authorities: usize,
    /// How many of those are cases.
    pub cases: usize,
    /// How many of the cases the library has, as a judgment or a record.
    pub cases_found: usize,
    /// How many judgments the library holds.
    pub library_size: usize,
    /// In the order of the draft.
    pub findings: Vec<Finding>,
}

impl Report {
    /// Whether no finding is a fault. It says nothing of what the library lacks.
    pub fn is_clean(&self) -> bool {
        !self.findings.iter().any(|finding| finding.fault)
    }
}

/// Something to look at in a draft.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Finding {
    /// What sort of thing it is.
    pub kind: Kind,
    /// Whether it needs mending. Otherwise it is only a note.
    pub fault: bool,
    /// Where it starts in the draft's text, in code points.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The draft's words between the two.
    pub text: String,
    /// The draft's own number for the paragraph.
    pub paragraph: Option<String>,
    /// What is the matter, for people.
    pub message: String,
    /// The entry of the library that shows it.
    pub source: Option<Source>,
}

/// The sorts of finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FindingKind")]
pub enum Kind {
    /// A citation that cannot exist, or a section past its Act's end.
    Impossible,
    /// A citation that does not fit the name that it is given with.
    Mismatch,
    /// A case that a judgment in the library overrules.
    Overruled,
    /// A case that one doubts, dissents from or declines to follow.
    Disapproved,
    /// A quotation that differs from the judgment.
    Misquoted,
    /// A section of a code that was replaced on 1 July 2024.
    Replaced,
    /// A case that the library lacks. It may well exist.
    NotInLibrary,
}

impl Kind {
    /// The sort for people, such as `Not in your library`.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Impossible => "Cannot exist",
            Self::Mismatch => "Wrong citation",
            Self::Overruled => "Overruled",
            Self::Disapproved => "Disapproved",
            Self::Misquoted => "Misquoted",
            Self::Replaced => "Replaced",
            Self::NotInLibrary => "Not in your library",
        }
    }
}

/// An entry of the library, and its words on the matter.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "FindingSource")]
pub struct Source {
    /// Which it is.
    #[serde(flatten)]
    pub card: Card,
    /// The sentence that overrules or disapproves, or the one that was misquoted.
    pub passage: Option<Passage>,
}

impl Finding {
    /// A fault at a byte range, which becomes one of code points when the report is made.
    pub(crate) fn new(draft: &Document, kind: Kind, span: Span, message: String) -> Self {
        let sentence = draft.sentence_at(span.start).map(|index| &draft.sentences[index]);
        Self {
            kind,
            fault: kind != Kind::NotInLibrary,
            text: draft.slice(&span).into(),
            start: span.start,
            end: span.end,
            paragraph: sentence.and_then(|sentence| sentence.paragraph.as_deref()).map(Into::into),
            message,
            source: None,
        }
    }

    pub(crate) fn shown_by(self, card: Option<&Card>, passage: Option<Passage>) -> Self {
        Self { source: card.map(|card| Source { card: card.clone(), passage }), ..self }
    }
}

/// Where some of a draft's entities stand.
pub(crate) fn spans<'a>(
    draft: &'a Document,
    mentions: &'a [usize],
) -> impl Iterator<Item = Span> + Clone {
    mentions.iter().filter_map(|&index| draft.entities.get(index)).map(|entity| entity.span.clone())
}

//! One stretch of text that must not come out.

use peshkar_document::Span;
use schemars::JsonSchema;
use serde::Serialize;

/// What a masked stretch is. Its label in the copy starts with this word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// A private person who brought the case.
    Petitioner,
    /// A private person against whom it was brought.
    Respondent,
    /// A witness.
    Witness,
    /// Any other private person.
    Person,
    /// A word that may be a name, though nothing shows whose.
    Name,
    /// A village, or another place too small to be well known.
    Place,
    /// Where someone lives.
    Address,
    /// A telephone number.
    Phone,
    /// An e-mail address.
    Email,
    /// An Aadhaar number.
    Aadhaar,
    /// A Permanent Account Number.
    Pan,
    /// A bank account's or a card's number.
    Account,
    /// A vehicle's registration number.
    Vehicle,
    /// The number of a passport, a licence or another personal paper.
    Number,
    /// Words in another script, in which names cannot be told from the rest.
    Passage,
}

pub(crate) struct Secret {
    pub(crate) span: Span,
    pub(crate) kind: Category,
    /// The same for all the secrets of a kind that get one label.
    pub(crate) identity: u64,
}

impl Secret {
    /// One that shares its label with those of the same letters and digits.
    pub(crate) fn spelt(text: &str, span: Span, kind: Category) -> Self {
        let letters = text[span.clone()].chars().filter(|c| c.is_alphanumeric());
        Self { identity: peshkar_text::key_of_chars(letters), span, kind }
    }

    /// In order, with those that overlap joined under the first one's label.
    pub(crate) fn apart(mut secrets: Vec<Self>) -> Vec<Self> {
        secrets.sort_by_key(|secret| (secret.span.start, std::cmp::Reverse(secret.span.end)));
        secrets.dedup_by(|next, last| {
            let overlaps = next.span.start < last.span.end;
            if overlaps {
                last.span.end = last.span.end.max(next.span.end);
            }
            overlaps
        });
        secrets
    }
}

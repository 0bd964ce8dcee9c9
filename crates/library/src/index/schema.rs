//! The index's fields.

use peshkar_document::Outcome;
use tantivy::schema::{
    FAST, Field, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions,
};

/// Rises with any change to the fields, the stems, the tags or the keys of citations.
pub(crate) const VERSION: &str = "1";

pub(crate) const TOKENIZER: &str = "stems";

/// Stems with their positions, and the provisions and citations that stand among them.
pub(crate) const WORDS: Field = Field::from_field_id(0);
/// Exact terms by which an entry is looked up.
pub(crate) const TAGS: Field = Field::from_field_id(1);

/// What is stored with an entry, all of it derived from what is kept.
#[derive(Clone, Copy)]
pub(crate) enum Stored {
    Card,
    Outline,
    Links,
    Trail,
}

/// A column of names.
#[derive(Clone, Copy)]
pub(crate) enum Names {
    Court,
    Judge,
    Act,
    Role,
}

/// A column of numbers; 0 stands for unknown.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    /// As `YYYYMMDD`.
    Date,
    /// The year of decision, or else the latest that the text cites or mentions.
    Era,
    /// One more than the place in [`OUTCOMES`].
    Outcome,
    /// How many words it has; 0 for a record.
    Words,
    TextBytes,
    Pack,
    Offset,
    Length,
}

const STORED_NAMES: [&str; 4] = ["card", "outline", "links", "trail"];
pub(crate) const NAME_COLUMNS: [&str; 4] = ["court", "judge", "act", "role"];
pub(crate) const NUMBER_COLUMNS: [&str; 8] =
    ["date", "era", "outcome", "word_count", "text_bytes", "pack", "offset", "length"];

pub(crate) const OUTCOMES: [Outcome; 6] = [
    Outcome::Allowed,
    Outcome::PartlyAllowed,
    Outcome::Dismissed,
    Outcome::Remanded,
    Outcome::Withdrawn,
    Outcome::Disposed,
];

pub(crate) fn outcome_code(outcome: Outcome) -> u64 {
    OUTCOMES.iter().position(|&known| known == outcome).map_or(0, |place| place as u64 + 1)
}

impl Stored {
    pub fn field(self) -> Field {
        Field::from_field_id(2 + self as u32)
    }
}

impl Names {
    pub fn field(self) -> Field {
        Field::from_field_id((2 + STORED_NAMES.len()) as u32 + self as u32)
    }
}

impl Number {
    pub fn field(self) -> Field {
        Field::from_field_id((2 + STORED_NAMES.len() + NAME_COLUMNS.len()) as u32 + self as u32)
    }
}

pub(crate) fn schema() -> Schema {
    let indexed = |tokenizer, record| {
        let indexing = TextFieldIndexing::default().set_tokenizer(tokenizer).set_fieldnorms(false);
        TextOptions::default().set_indexing_options(indexing.set_index_option(record))
    };
    let mut schema = Schema::builder();
    schema.add_text_field("words", indexed(TOKENIZER, IndexRecordOption::WithFreqsAndPositions));
    schema.add_text_field("tags", indexed("raw", IndexRecordOption::Basic));
    for name in STORED_NAMES {
        schema.add_bytes_field(name, STORED);
    }
    for name in NAME_COLUMNS {
        schema.add_text_field(name, FAST);
    }
    for name in NUMBER_COLUMNS {
        schema.add_u64_field(name, FAST);
    }
    schema.build()
}

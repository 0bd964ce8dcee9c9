//! The Parquet schema: the JSON document's own shape, with an `error` column beside it.

use std::sync::Arc;

use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::schema::types::{Type, TypePtr};

use Kind::{Date, Integer, List, Real, Struct, Text};

/// The type of a field. Every field may be null.
pub(super) enum Kind {
    Text,
    Integer,
    Real,
    Date,
    List(&'static Kind),
    Struct(Fields),
}

pub(super) type Fields = &'static [(&'static str, Kind)];

const TEXTS: Kind = List(&Text);
const INDICES: Kind = List(&Integer);

pub(super) const DOCUMENT: Fields = &[
    ("version", Integer),
    ("id", Text),
    ("text", Text),
    ("title_end", Integer),
    ("footnotes", List(&Struct(&[("start", Integer), ("end", Integer), ("anchor", Integer)]))),
    ("sentences", List(&Struct(SENTENCE))),
    ("entities", List(&Struct(ENTITY))),
    ("case", Struct(CASE)),
    ("statutes", List(&Struct(&[("name", Text), ("mentions", INDICES)]))),
    ("provisions", List(&Struct(PROVISION))),
    ("precedents", List(&Struct(PRECEDENT))),
    ("summary", INDICES),
    ("error", Struct(&[("kind", Text), ("message", Text)])),
];

const SENTENCE: Fields = &[
    ("start", Integer),
    ("end", Integer),
    ("role", Text),
    ("confidence", Real),
    ("paragraph", Text),
    ("page", Integer),
    ("salience", Real),
];

const ENTITY: Fields =
    &[("start", Integer), ("end", Integer), ("label", Text), ("text", Text), ("confidence", Real)];

const CASE: Fields = &[
    ("court", Text),
    ("date", Date),
    ("case_numbers", TEXTS),
    ("neutral_citation", Text),
    ("citations", TEXTS),
    ("petitioners", TEXTS),
    ("respondents", TEXTS),
    ("judges", TEXTS),
    ("lawyers", TEXTS),
    ("counsel", List(&Struct(&[("name", Text), ("side", Text)]))),
    ("outcome", Text),
    ("evidence", List(&Struct(EVIDENCE))),
];

const EVIDENCE: Fields =
    &[("field", Text), ("index", Integer), ("start", Integer), ("end", Integer)];

const PROVISION: Fields =
    &[("kind", Text), ("number", Text), ("rule", Text), ("statute", Text), ("mentions", INDICES)];

const PRECEDENT: Fields = &[
    ("name", Text),
    ("citations", TEXTS),
    ("mentions", INDICES),
    ("paragraphs", TEXTS),
    ("roles", TEXTS),
    ("sentences", INDICES),
];

impl Kind {
    /// How many of the file's columns the field takes.
    pub fn width(&self) -> usize {
        match self {
            List(element) => element.width(),
            Struct(fields) => fields.iter().map(|(_, kind)| kind.width()).sum(),
            _ => 1,
        }
    }
}

pub(super) fn message() -> Result<TypePtr> {
    Type::group_type_builder("document").with_fields(members(DOCUMENT)?).build().map(Arc::new)
}

fn members(fields: Fields) -> Result<Vec<TypePtr>> {
    fields.iter().map(|(name, kind)| field(name, kind)).collect()
}

fn field(name: &str, kind: &Kind) -> Result<TypePtr> {
    let group = Type::group_type_builder(name).with_repetition(Repetition::OPTIONAL);
    let leaf = |physical, logical| {
        let builder = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        builder.with_repetition(Repetition::OPTIONAL).build()
    };
    let built = match kind {
        Text => leaf(Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Integer => leaf(Physical::INT32, None),
        Real => leaf(Physical::DOUBLE, None),
        Date => leaf(Physical::INT32, Some(LogicalType::Date)),
        Struct(fields) => group.with_fields(members(fields)?).build(),
        List(element) => {
            let list = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
            let list = list.with_fields(vec![field("element", element)?]).build()?;
            let group = group.with_converted_type(ConvertedType::LIST);
            group.with_logical_type(Some(LogicalType::List)).with_fields(vec![list.into()]).build()
        }
    };
    built.map(Arc::new)
}

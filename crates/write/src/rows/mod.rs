//! Flat tables of a judgment: a row for each sentence, entity, chunk, date or cited case.

/// Declares a row once for all formats. The order of its fields is that of the columns.
macro_rules! row {
    ($(#[$note:meta])* struct $name:ident { $($(#[$own:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$note])*
        #[derive(serde::Serialize, schemars::JsonSchema)]
        pub(super) struct $name { $($(#[$own])* $field: $type,)* }

        impl super::Fields for $name {
            const NAMES: &[&str] = &[$(stringify!($field)),*];

            fn values(&self) -> serde_json::Result<Vec<serde_json::Value>> {
                Ok(vec![$(serde_json::to_value(&self.$field)?),*])
            }
        }
    };
}

mod chunks;
mod dates;
mod judgments;
mod passages;
mod precedents;
mod spans;

use std::io;
#[cfg(feature = "parquet")]
use std::sync::LazyLock;

use peshkar_document::{Document, Failure, Voice};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

#[cfg(feature = "parquet")]
use crate::parquet::{Columns, Schema};
use crate::record::Encoded;
use crate::{Format, Options, Rows, csv};

trait Fields: Serialize + JsonSchema {
    const NAMES: &[&str];

    fn values(&self) -> serde_json::Result<Vec<Value>>;
}

trait Row: Fields + Sized {
    /// Whether its text keeps its line breaks in CSV too.
    const IS_VERBATIM: bool = false;

    fn all(document: &Document, options: &Options) -> impl Iterator<Item = Self>;
}

/// One kind of table.
pub(crate) struct Table {
    pub columns: &'static [&'static str],
    #[cfg(feature = "parquet")]
    pub schema: LazyLock<Schema>,
    encode: fn(&Table, &Document, &Options) -> io::Result<Encoded>,
}

impl Table {
    /// `None` where whole documents are written.
    pub fn of(options: &Options) -> Option<&'static Self> {
        static SENTENCES: Table = Table::new::<spans::SentenceRow>();
        static ENTITIES: Table = Table::new::<spans::EntityRow>();
        static JUDGMENTS: Table = Table::new::<judgments::JudgmentRow>();
        static CHUNKS: Table = Table::new::<chunks::ChunkRow>();
        static DATES: Table = Table::new::<dates::DateRow>();
        static PRECEDENTS: Table = Table::new::<precedents::PrecedentRow>();
        match options.rows {
            _ if !options.format.holds_rows() => None,
            Rows::Documents => (options.format == Format::Csv).then_some(&SENTENCES),
            Rows::Sentences => Some(&SENTENCES),
            Rows::Entities => Some(&ENTITIES),
            Rows::Judgments => Some(&JUDGMENTS),
            Rows::Chunks(_) => Some(&CHUNKS),
            Rows::Dates => Some(&DATES),
            Rows::Precedents => Some(&PRECEDENTS),
        }
    }

    const fn new<R: Row>() -> Self {
        Self {
            columns: R::NAMES,
            #[cfg(feature = "parquet")]
            schema: LazyLock::new(Schema::of::<R>),
            encode: Self::encode_rows::<R>,
        }
    }

    pub fn encode(
        &self,
        result: &Result<Document, Failure>,
        options: &Options,
    ) -> io::Result<Encoded> {
        match (result, options.format) {
            (Ok(document), _) => (self.encode)(self, document, options),
            (Err(failure), Format::Csv) => csv::failure(self.columns, failure).map(Encoded::Bytes),
            (Err(failure), format) => self.serialise([failure].into_iter(), format),
        }
    }

    fn encode_rows<R: Row>(&self, document: &Document, options: &Options) -> io::Result<Encoded> {
        let rows = R::all(document, options);
        match options.format {
            Format::Csv => csv::rows(R::NAMES, rows.map(|row| row.values()), R::IS_VERBATIM)
                .map(Encoded::Bytes),
            format => self.serialise(rows, format),
        }
    }

    fn serialise(
        &self,
        rows: impl Iterator<Item = impl Serialize>,
        format: Format,
    ) -> io::Result<Encoded> {
        #[cfg(feature = "parquet")]
        if format == Format::Parquet {
            let mut columns = Columns::default();
            for row in rows {
                columns.append(self.schema.columns(&row)?);
            }
            return Ok(Encoded::Columns(columns));
        }
        let mut bytes = Vec::new();
        for row in rows {
            if !bytes.is_empty() {
                bytes.extend(if format == Format::Json { &b",\n"[..] } else { b"\n" });
            }
            serde_json::to_writer(&mut bytes, &row)?;
        }
        Ok(Encoded::Bytes(bytes))
    }
}

/// Where a sentence stands, and whose words it holds.
#[derive(Default)]
struct Place {
    page: Option<u32>,
    paragraph: Option<String>,
    role: Option<String>,
    voice: Option<Voice>,
    author: Option<String>,
    quoted_from: Option<String>,
}

impl Place {
    fn of(document: &Document, index: usize) -> Self {
        let sentence = &document.sentences[index];
        let opinion = document.opinion_at(sentence.span.start).filter(|_| !sentence.quoted);
        let source = crate::quoting::quotation_of(document, sentence).and_then(|quotation| {
            let case = quotation.precedent.and_then(|index| document.precedents.get(index));
            case.map(ToString::to_string)
                .or(quotation.source.map(|source| source.plain_name().into()))
        });
        Self {
            page: sentence.page,
            paragraph: sentence.paragraph.as_deref().map(Into::into),
            role: Some(sentence.role.to_string()),
            voice: Some(document.voice(index)),
            author: opinion.and_then(|opinion| opinion.author.clone()),
            quoted_from: source,
        }
    }
}

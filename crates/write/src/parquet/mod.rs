//! Streams rows into a Parquet file, a row group at a time.

mod columns;
mod schema;
mod shred;

use std::io::{self, Write};
use std::sync::{Arc, LazyLock};

use parquet::basic::{Compression, ZstdLevel};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use peshkar_document::{Document, Failure, json};

use columns::Column;
pub(crate) use columns::Columns;
pub(crate) use schema::Schema;

/// A row group waits in memory, so groups start small. Each one's entry in the footer waits there
/// too, so in a very long file they grow: by this much after every `GROUPS_PER_STEP`.
const GROUP_BYTES: usize = 4 << 20;
const GROUPS_PER_STEP: usize = 128;

pub(crate) static DOCUMENTS: LazyLock<Schema> = LazyLock::new(Schema::of::<Document>);

pub(crate) fn row(result: &Result<Document, Failure>) -> io::Result<Columns> {
    result.as_ref().map_or_else(|failure| DOCUMENTS.columns(failure), |row| DOCUMENTS.columns(row))
}

pub(crate) struct FileWriter<W> {
    out: W,
    /// Encodes into memory, so that an error of `out`, such as a closed pipe, keeps its kind.
    encoder: SerializedFileWriter<Vec<u8>>,
    group: Columns,
}

impl<W: Write> FileWriter<W> {
    pub fn new(out: W, schema: &Schema) -> io::Result<Self> {
        let version = KeyValue::new("peshkar.version".into(), json::VERSION.to_string());
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_column_dictionary_enabled("text".into(), false)
            .set_key_value_metadata(Some(vec![version]))
            .build();
        let encoder =
            SerializedFileWriter::new(Vec::new(), schema.message()?, Arc::new(properties))?;
        Ok(Self { out, encoder, group: Columns::default() })
    }

    pub fn push(&mut self, row: Columns) -> io::Result<()> {
        self.group.append(row);
        let steps = 1 + self.encoder.flushed_row_groups().len() / GROUPS_PER_STEP;
        if self.group.bytes() < GROUP_BYTES * steps {
            return Ok(());
        }
        self.encode_group()?;
        self.out.write_all(&std::mem::take(self.encoder.inner_mut()))
    }

    pub fn finish(mut self) -> io::Result<W> {
        if self.group.bytes() > 0 {
            self.encode_group()?;
        }
        self.out.write_all(&self.encoder.into_inner()?)?;
        Ok(self.out)
    }

    fn encode_group(&mut self) -> Result<()> {
        let mut group = self.encoder.next_row_group()?;
        for column in std::mem::take(&mut self.group).0 {
            let mut writer = group.next_column()?.ok_or_else(not_in_schema)?;
            encode_column(column, writer.untyped())?;
            writer.close()?;
        }
        group.close().map(drop)
    }
}

fn encode_column(column: Column, writer: &mut ColumnWriter) -> Result<usize> {
    let (definitions, repetitions) = (Some(&*column.definitions), Some(&*column.repetitions));
    match writer {
        ColumnWriter::Int32ColumnWriter(writer) => {
            writer.write_batch(&column.integers, definitions, repetitions)
        }
        ColumnWriter::BoolColumnWriter(writer) => {
            let flags: Vec<_> = column.integers.iter().map(|&flag| flag != 0).collect();
            writer.write_batch(&flags, definitions, repetitions)
        }
        ColumnWriter::DoubleColumnWriter(writer) => {
            writer.write_batch(&column.reals, definitions, repetitions)
        }
        ColumnWriter::ByteArrayColumnWriter(writer) => {
            let joined = ByteArray::from(column.texts);
            let mut end = 0;
            let texts = column.integers.iter().map(|&length| {
                let start = end;
                end += length as usize;
                joined.slice(start, end - start)
            });
            writer.write_batch(&texts.collect::<Vec<_>>(), definitions, repetitions)
        }
        _ => Err(not_in_schema()),
    }
}

fn not_in_schema() -> ParquetError {
    ParquetError::General("a column is not in the schema".into())
}

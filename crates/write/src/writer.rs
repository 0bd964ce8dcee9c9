//! Encodes results one at a time, and joins them into a whole file.

use std::io::{self, Write};

use peshkar_document::{Document, Failure};
use peshkar_page::Page;

use crate::note::Note;
#[cfg(feature = "parquet")]
use crate::parquet;
use crate::record::Encoded;
use crate::rows::Table;
use crate::{Format, Options, Record, Rows, WordFile, csv, label_studio, opennyai, report};

impl Options {
    /// Encodes one result. Any thread may call it.
    pub fn encode(&self, result: Result<Document, Failure>) -> io::Result<Record> {
        if self.format == Format::Parquet && cfg!(not(feature = "parquet")) {
            return Err(io::Error::other("built without Parquet"));
        }
        if let Some(table) = Table::of(self) {
            return table.encode(&result, self).map(Record);
        }
        let note = || match &result {
            Ok(document) if self.rows == Rows::Dates => Note::of_dates(document),
            Ok(document) => Note::of_case(document),
            Err(failure) => Note::of_failure(failure),
        };
        // Labels add about as much again as the text.
        let capacity = result.as_ref().map_or(0, |document| document.text.len() * 2);
        let mut out = Vec::with_capacity(capacity);
        match (self.format, &result) {
            (Format::Html, _) => return Ok(Record(Encoded::Page(Box::new(result)))),
            (Format::Docx, _) => return Ok(Record(Encoded::Word(note().to_word()))),
            #[cfg(feature = "parquet")]
            (Format::Parquet, _) => return Ok(Record(Encoded::Columns(parquet::row(&result)?))),
            (Format::Text, Ok(document)) if self.rows == Rows::Dates => {
                report::write_dates(&mut out, document, self.colour)?;
            }
            (Format::Text, Ok(document)) => report::write(&mut out, document, self.colour)?,
            (Format::Text, Err(failure)) => report::write_failure(&mut out, failure, self.colour)?,
            (Format::Markdown, _) => note().write_markdown(&mut out)?,
            (Format::LabelStudio, _) => label_studio::write(&mut out, &result)?,
            (Format::Opennyai, _) => opennyai::write(&mut out, &result)?,
            (_, Ok(document)) => serde_json::to_writer(&mut out, document)?,
            (_, Err(failure)) => serde_json::to_writer(&mut out, failure)?,
        }
        Ok(Record(Encoded::Bytes(out)))
    }

    /// One document as a whole file.
    pub fn render(&self, document: Document) -> io::Result<Vec<u8>> {
        let mut writer = Writer::new(Vec::new(), self)?;
        writer.write(self.encode(Ok(document))?)?;
        writer.finish()
    }
}

/// What stands round and between the records of a textual format.
#[derive(Default)]
struct Frame {
    open: String,
    between: &'static str,
    after_each: &'static str,
    close: &'static str,
}

impl Frame {
    fn of(options: &Options) -> Self {
        match options.format {
            Format::Json | Format::LabelStudio | Format::Opennyai => {
                Self { open: "[\n".into(), between: ",\n", close: "\n]\n", ..Self::default() }
            }
            Format::Jsonl => Self { after_each: "\n", ..Self::default() },
            Format::Csv => {
                let header = Table::of(options).map(|table| csv::header(table.columns));
                Self { open: header.unwrap_or_default(), ..Self::default() }
            }
            Format::Markdown => Self { between: "\n---\n\n", ..Self::default() },
            _ => Self { between: "\n\n", ..Self::default() },
        }
    }
}

/// Streams records into one file. The file is whole only after [`Writer::finish`].
pub struct Writer<W: Write>(Sink<W>);

enum Sink<W: Write> {
    Framed {
        out: W,
        frame: Frame,
        started: bool,
    },
    Word(W, WordFile),
    Page(Page<W>),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::FileWriter<W>>),
}

impl<W: Write> Writer<W> {
    /// Starts a file.
    pub fn new(mut out: W, options: &Options) -> io::Result<Self> {
        Ok(Self(match options.format {
            Format::Docx => Sink::Word(out, WordFile::default()),
            Format::Html => Sink::Page(Page::new(out)),
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                let schema = Table::of(options).map_or(&parquet::DOCUMENTS, |table| &table.schema);
                Sink::Parquet(Box::new(parquet::FileWriter::new(out, schema)?))
            }
            _ => {
                let frame = Frame::of(options);
                out.write_all(frame.open.as_bytes())?;
                Sink::Framed { out, frame, started: false }
            }
        }))
    }

    /// Adds a record. A textual format passes it on at once, for whoever waits on a pipe.
    pub fn write(&mut self, record: Record) -> io::Result<()> {
        match (&mut self.0, record.0) {
            (Sink::Framed { .. }, Encoded::Bytes(bytes)) if bytes.is_empty() => Ok(()),
            (Sink::Framed { out, frame, started }, Encoded::Bytes(mut bytes)) => {
                if std::mem::replace(started, true) {
                    out.write_all(frame.between.as_bytes())?;
                }
                bytes.extend(frame.after_each.as_bytes());
                out.write_all(&bytes)?;
                out.flush()
            }
            (Sink::Word(_, file), Encoded::Word(note)) => {
                file.append(note);
                Ok(())
            }
            (Sink::Page(page), Encoded::Page(result)) => match *result {
                Ok(document) => page.document(&document),
                Err(failure) => page.failure(&failure),
            },
            #[cfg(feature = "parquet")]
            (Sink::Parquet(table), Encoded::Columns(rows)) => table.push(rows),
            _ => Err(io::Error::other("the record was encoded for another format")),
        }
    }

    /// Ends the file, and returns what it was written to.
    pub fn finish(self) -> io::Result<W> {
        let mut out = match self.0 {
            Sink::Framed { mut out, frame, .. } => {
                out.write_all(frame.close.as_bytes())?;
                out
            }
            Sink::Word(mut out, file) => {
                out.write_all(&file.to_bytes()?)?;
                out
            }
            Sink::Page(page) => page.finish()?,
            #[cfg(feature = "parquet")]
            Sink::Parquet(table) => table.finish()?,
        };
        out.flush()?;
        Ok(out)
    }
}

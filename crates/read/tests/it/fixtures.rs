use std::io::{Cursor, Write};

use peshkar_document::{Failure, Judgment};
use peshkar_read::{Options, inputs_in, read_bytes};

pub const ORDER: &str = "The appeal is allowed and the order of the trial court is set aside.";

pub fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Judgment, Failure> {
    read_bytes(name, bytes.into(), &Options { ocr: false, ..Options::default() })
}

pub fn text(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    read(name, bytes).unwrap().text
}

pub fn kind(name: &str, bytes: impl Into<Vec<u8>>) -> &'static str {
    read(name, bytes).unwrap_err().kind
}

/// Each item as "id=text" or "id!kind".
pub fn summary(items: peshkar_read::Inputs) -> Vec<String> {
    let summarise = |item: peshkar_read::Item| {
        let announced = item.id();
        let results = item.read_all();
        let is_one = results.len() == 1;
        results.into_iter().map(move |result| {
            let (id, outcome) = match result {
                Ok(judgment) => (judgment.id, format!("={}", judgment.text)),
                Err(failure) => (failure.id, format!("!{}", failure.kind)),
            };
            assert!(id == announced || !is_one && id.starts_with(&announced), "{id}");
            id + &outcome
        })
    };
    items.flat_map(summarise).collect()
}

pub fn all(name: &str, bytes: impl Into<Vec<u8>>) -> Vec<String> {
    summary(inputs_in(name, bytes.into(), &Options { ocr: false, ..Options::default() }))
}

/// English-looking prose that does not repeat itself, ending in a full stop.
pub fn prose(seed: u64, words: usize) -> String {
    const JOINS: [&str; 8] = ["the", "of the", "and", "that the", "to", "was", "by the", "for"];
    const NOUNS: [&str; 16] = [
        "tenant", "notice", "witness", "deed", "claim", "record", "decree", "finding", "landlord",
        "receipt", "hearing", "survey", "payment", "boundary", "orchard", "licence",
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    let pairs = (0..words / 2)
        .map(|_| format!(" {} {}", JOINS[random.usize(..8)], NOUNS[random.usize(..16)]));
    format!("Counsel urged{}.", pairs.collect::<String>())
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn docx(body: &str, other_parts: &[(&str, &str)]) -> Vec<u8> {
    let document = format!("<w:document xmlns:w=\"w\"><w:body>{body}</w:body></w:document>");
    let parts =
        [("word/document.xml", document.as_str())].into_iter().chain(other_parts.iter().copied());
    zip(&parts.map(|(name, xml)| (name, xml.as_bytes())).collect::<Vec<_>>())
}

/// With one more part, under `word/`, to which the relationship `x` refers.
pub fn docx_with(body: &str, name: &str, part: &[u8]) -> Vec<u8> {
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    let links = format!(r#"<Relationships><Relationship Id="x" Target="{name}"/></Relationships>"#);
    zip(&[
        ("word/document.xml", document.as_bytes()),
        ("word/_rels/document.xml.rels", links.as_bytes()),
        (&format!("word/{name}"), part),
    ])
}

#[cfg(feature = "parquet")]
pub fn parquet(rows: &[(i64, Option<&str>)]) -> Vec<u8> {
    use parquet::data_type::{ByteArray, ByteArrayType, Int64Type};
    let schema = "message table { required int64 doc_id; optional binary full_text (UTF8); }";
    let schema = parquet::schema::parser::parse_message_type(schema).unwrap().into();
    // Small pages, and a dictionary that soon fills.
    let properties = parquet::file::properties::WriterProperties::builder()
        .set_write_batch_size(2)
        .set_data_page_row_count_limit(2)
        .set_dictionary_page_size_limit(60);
    let properties = properties.build().into();
    let mut writer =
        parquet::file::writer::SerializedFileWriter::new(Vec::new(), schema, properties).unwrap();
    let mut group = writer.next_row_group().unwrap();
    let ids: Vec<i64> = rows.iter().map(|(id, _)| *id).collect();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<Int64Type>().write_batch(&ids, None, None).unwrap();
    column.close().unwrap();
    let texts: Vec<ByteArray> = rows.iter().filter_map(|(_, text)| text.map(Into::into)).collect();
    let present: Vec<i16> = rows.iter().map(|(_, text)| text.is_some().into()).collect();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<ByteArrayType>().write_batch(&texts, Some(&present), None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    writer.into_inner().unwrap()
}

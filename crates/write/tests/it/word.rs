//! Word files, opened again as the XML that they are.

use std::io::{Cursor, Read};

use peshkar_write::{Format, Options, WordFile};
use quick_xml::events::Event;

use crate::{failure, sample, write};

/// The text of each paragraph. Every part must be well formed, and none may describe the file.
pub fn paragraphs(file: Vec<u8>) -> Vec<String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let mut paragraphs = Vec::new();
    for index in 0..archive.len() {
        let (mut part, mut xml) = (archive.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut xml).unwrap();
        let name = part.name().unwrap();
        assert!(!name.starts_with("docProps"));
        assert!(!xml.contains(|c: char| c.is_control() && !c.is_whitespace()));
        let mut reader = quick_xml::Reader::from_str(&xml);
        while reader.read_event().unwrap() != Event::Eof {}
        if name == "word/document.xml" {
            paragraphs.extend(xml.split("<w:p>").skip(1).map(text_of));
        }
    }
    paragraphs
}

fn text_of(xml: &str) -> String {
    let xml = xml[..xml.find("</w:p>").unwrap()].replace("<w:br/>", "\n").replace("<w:tab/>", "\t");
    let text: String = xml.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    quick_xml::escape::unescape(&text).unwrap().into_owned()
}

#[test]
fn the_case_note_is_a_word_file() {
    let note = paragraphs(write(Options::new(Format::Docx), [Ok(sample()), Err(failure())]));
    let places = [
        "Meera Rao",
        "29 February 2020",
        "Facts",
        "“She paid ₹5” under Sections 302 and 34 IPC. (para 1)",
        "Table of authorities",
        "(2004) 3 SCC 101",
        "locked.pdf: it needs a password",
    ];
    let places = places.map(|words| note.iter().position(|own| own == words).expect(words));
    assert!(places.is_sorted(), "{note:?}");
}

#[test]
fn a_text_keeps_its_paragraphs_and_stays_text() {
    let text = "A & B\r\nv.\t</w:t><!-- body -->\r\n \r\n\r\n1. Heard\u{c}\u{ffff}.";
    let file = WordFile::from_text(text).to_bytes().unwrap();
    assert_eq!(paragraphs(file), ["A & B\nv.\t</w:t><!-- body -->", "1. Heard  ."]);
}

#[test]
fn formats_answer_to_their_short_names() {
    let formats = ["md", "TXT", "word", "ndjson"].map(|name| name.parse::<Format>().unwrap());
    assert_eq!(formats, [Format::Markdown, Format::Text, Format::Docx, Format::Jsonl]);
}

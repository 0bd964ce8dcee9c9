//! A damaged PDF is refused, never passed off as a shorter judgment.

use std::io::Write;

use crate::fixtures::{kind, read, text};
use crate::pdf_writer::{assemble, stream};

const FIRST: &str = "BT /F 12 Tf 90 600 Td (The appeal is) Tj ET";
const SECOND: &str = "BT /F 12 Tf 191 600 Td (dismissed.) Tj ET";

fn zlib(content: &str) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(content.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// One page, whose own stream draws the first words and whose form `/X` the rest.
fn objects(page: &[u8], form: &[u8]) -> Vec<Vec<u8>> {
    let resources = "/Resources << /Font << /F 6 0 R >> /XObject << /X 5 0 R >> >>";
    vec![
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        format!("<< /Type /Pages /Kids [3 0 R] /Count 1 {resources} >>").into(),
        "<< /Type /Page /Parent 2 0 R /Contents 4 0 R >>".into(),
        stream("/Filter /FlateDecode", page),
        stream("/Subtype /Form /BBox [0 0 595 842] /Filter /FlateDecode", form),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding 7 0 R >>".into(),
        "<< /BaseEncoding /WinAnsiEncoding /Differences [1 /d] >>".into(),
    ]
}

fn with_form(form: &[u8]) -> Vec<u8> {
    assemble(&objects(&zlib(&format!("{FIRST} /X Do")), form), "")
}

/// Overwrites the first `old` with as many other bytes.
fn spoilt(mut file: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let at = memchr::memmem::find(&file, old.as_bytes()).unwrap();
    file[at..at + old.len()].copy_from_slice(new.as_bytes());
    file
}

#[test]
fn damage_that_leaves_a_readable_page_is_noticed() {
    let whole = with_form(&zlib(&SECOND.replace("(d", "(\\001")));
    assert_eq!(text("a.pdf", whole.clone()), "The appeal is dismissed.");
    for (old, new) in [
        ("ismissed.", "        ."),
        ("2 0 obj", "2 0 ???"),
        ("5 0 obj", "5 0 ???"),
        ("6 0 obj", "6 0 ???"),
        ("7 0 obj", "7 0 ???"),
        ("/Contents", "/Cantents"),
        ("/Contents", "?Contents"),
        ("/Contents ", "/Contents?"),
        ("842] /Filter", "842] /Falter"),
    ] {
        assert_eq!(kind("a.pdf", spoilt(whole.clone(), old, new)), "damaged", "{old}");
    }
    assert_eq!(text("a.pdf", spoilt(whole, "/Form", "/Farm")), "The appeal is dismissed.");
}

#[test]
fn a_blank_page_is_no_damage() {
    let mut objects = objects(&zlib(FIRST), b"");
    objects[1] =
        String::from_utf8_lossy(&objects[1]).replace("] /Count 1", " 8 0 R] /Count 2").into();
    objects.push("<< /Type /Page /Parent 2 0 R /Annots [] /OwnNumber 2 >>".into());
    assert_eq!(text("a.pdf", assemble(&objects, "")), "The appeal is");
}

#[test]
fn a_careless_writers_checksums_are_forgiven() {
    let form = zlib(SECOND);
    for cut in 1..=4 {
        assert_eq!(text("a.pdf", with_form(&form[..form.len() - cut])), "The appeal is dismissed.");
    }
    let missummed = |content: &str| {
        let packed = zlib(content);
        [&packed[..packed.len() - 4], b"sum!"].concat()
    };
    let file =
        |form| assemble(&objects(&missummed(&format!("{FIRST} /X Do")), &missummed(form)), "");
    assert_eq!(text("a.pdf", file(SECOND)), "The appeal is dismissed.");
    assert_eq!(kind("a.pdf", file("BT /F 12 Tf (dismissed.) Tj 9 Tq")), "damaged");
}

#[test]
fn deep_nesting_costs_only_its_own_file() {
    for (open, close) in [("[", "]"), ("<< /A ", ">>")] {
        let nest = open.repeat(200_000) + &close.repeat(200_000);
        let mut objects = objects(&zlib(FIRST), b"");
        objects[2] = format!("<< /Type /Page /Parent 2 0 R /A {nest} /Contents 4 0 R >>").into();
        assert_eq!(kind("a.pdf", assemble(&objects, "")), "damaged");
    }
}

#[test]
fn a_chain_of_references_does_not_overflow_the_stack() {
    // Object 2n lies in the object stream 2n + 1, whose length is object 2n + 2.
    const LINKS: u32 = 100_000;
    let entry = |kind: u8, place: u32| [&[kind][..], &place.to_be_bytes(), &[0]].concat();
    let (mut file, mut index) = (b"%PDF-1.5\n".to_vec(), [entry(0, 0), entry(0, 0)].concat());
    for number in (1..=LINKS).map(|link| 2 * link) {
        index.extend([entry(2, number + 1), entry(1, file.len() as u32)].concat());
        let head = format!("/Type /ObjStm /N 1 /First 9 /Length {} 0 R", number + 2);
        writeln!(file, "{} 0 obj <<{head}>> stream\n{number:6} 0 11\nendstream endobj", number + 1)
            .unwrap();
    }
    let (start, size) = (file.len(), 2 * LINKS + 2);
    file.extend(b"1 0 obj ");
    file.extend(stream(&format!("/Type /XRef /W [1 4 1] /Size {size} /Root 2 0 R"), &index));
    writeln!(file, " endobj\nstartxref\n{start}\n%%EOF").unwrap();
    let failure = read("a.pdf", file).unwrap_err();
    assert!(failure.message.contains("refer to one another"), "{failure}");
}

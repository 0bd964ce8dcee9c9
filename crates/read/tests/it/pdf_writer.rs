//! Just enough of a PDF writer to set Courier on A4 pages. `y` counts down from the top.

use std::fmt::Write;

pub const SIZE: f32 = 12.0;
pub const LETTER: f32 = 0.6 * SIZE;
pub const LEFT: f32 = 90.0;

#[derive(Default, Clone)]
pub struct Sheet(pub String);

impl Sheet {
    pub fn text(&mut self, x: f32, y: f32, size: f32, text: &str) -> &mut Self {
        let text = text.replace('(', "\\(").replace(')', "\\)");
        self.raw(&format!("BT /F {size} Tf {x} {} Td ({text}) Tj ET", 842.0 - y))
    }

    pub fn raw(&mut self, instructions: &str) -> &mut Self {
        writeln!(self.0, "{instructions}").unwrap();
        self
    }

    /// Lines at the body size, 20 points apart.
    pub fn lines(&mut self, x: f32, y: f32, lines: &[impl AsRef<str>]) -> &mut Self {
        for (index, line) in lines.iter().enumerate() {
            self.text(x, y + 20.0 * index as f32, SIZE, line.as_ref());
        }
        self
    }
}

pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => write!(line, " {word}").unwrap(),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// Flows paragraphs over as many pages as they need.
pub fn flow(paragraphs: &[String]) -> Vec<Sheet> {
    let lines: Vec<String> = paragraphs.iter().flat_map(|paragraph| wrap(paragraph, 58)).collect();
    lines.chunks(30).map(|lines| Sheet::default().lines(LEFT, 130.0, lines).clone()).collect()
}

pub fn pdf(sheets: &[Sheet]) -> Vec<u8> {
    pdf_with(sheets, "", "")
}

/// `form` is the content of the form `/X`, which may draw itself.
pub fn pdf_with(sheets: &[Sheet], form: &str, trailer: &str) -> Vec<u8> {
    let kids: String = (0..sheets.len()).map(|index| format!("{} 0 R ", 6 + 2 * index)).collect();
    let resources = "/Resources << /Font << /F 3 0 R >> /XObject << /X 4 0 R /Scan 5 0 R >> >>";
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 595 842] {resources} >>", sheets.len()).into(),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /fi] >> >>".into(),
        stream("/Subtype /Form /BBox [0 0 595 842]", form.as_bytes()),
        stream("/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray", b"z"),
    ];
    for sheet in sheets {
        objects.push(
            format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len() + 2).into(),
        );
        objects.push(stream("", sheet.0.as_bytes()));
    }
    assemble(&objects, trailer)
}

pub fn stream(dict: &str, data: &[u8]) -> Vec<u8> {
    [format!("<< {dict} /Length {} >>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"]
        .concat()
}

/// Numbers the objects from 1. The first is the catalogue.
pub fn assemble(objects: &[Vec<u8>], trailer: &str) -> Vec<u8> {
    let (mut file, mut index) = (b"%PDF-1.4\n".to_vec(), String::new());
    for (number, object) in (1..).zip(objects) {
        writeln!(index, "{:010} 00000 n ", file.len()).unwrap();
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (start, size) = (file.len(), objects.len() + 1);
    let end = format!(
        "xref\n0 {size}\n0000000000 65535 f \n{index}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{start}\n%%EOF\n"
    );
    [file, end.into_bytes()].concat()
}

//! Writes new Word files. They hold the words given and nothing else: no author, date or source.

use std::io::{self, Cursor, Write};

use quick_xml::escape::partial_escape;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

/// The parts that are the same in every file.
const PARTS: [(&str, &str); 7] = [
    ("[Content_Types].xml", include_str!("content-types.xml")),
    ("_rels/.rels", include_str!("package.rels")),
    ("word/_rels/document.xml.rels", include_str!("document.rels")),
    ("word/styles.xml", include_str!("styles.xml")),
    ("word/numbering.xml", include_str!("numbering.xml")),
    ("word/settings.xml", include_str!("settings.xml")),
    ("word/footer.xml", include_str!("footer.xml")),
];
const DOCUMENT: &str = include_str!("document.xml");

/// A4 less its margins, in twentieths of a point.
const TEXT_WIDTH: usize = 9026;

/// How some words are set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    /// As the paragraph is.
    Plain,
    /// In bold.
    Bold,
    /// In italics.
    Italic,
}

/// A `.docx` file in the making. Whatever text it is given stays text.
///
/// ```
/// let mut file = peshkar_write::WordFile::default();
/// file.heading("Order");
/// file.paragraph("The appeal is allowed.");
/// assert!(file.to_bytes()?.starts_with(b"PK"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct WordFile {
    body: String,
}

impl WordFile {
    /// A plain text. Blank lines part its paragraphs, and other line breaks and tabs stay.
    pub fn from_text(text: &str) -> Self {
        let mut file = Self::default();
        let lines: Vec<_> = text.lines().collect();
        let paragraphs = lines.split(|line| line.trim().is_empty());
        paragraphs.filter(|lines| !lines.is_empty()).for_each(|lines| {
            file.paragraph(&lines.join("\n"));
        });
        file
    }

    /// Adds a title.
    pub fn title(&mut self, text: &str) {
        self.styled("Title", &[(text, Emphasis::Plain)]);
    }

    /// Adds a heading.
    pub fn heading(&mut self, text: &str) {
        self.styled("Heading1", &[(text, Emphasis::Plain)]);
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: &str) {
        self.styled("Normal", &[(text, Emphasis::Plain)]);
    }

    /// Adds an item of a bulleted list.
    pub fn bullet(&mut self, runs: &[(&str, Emphasis)]) {
        self.styled("ListBullet", runs);
    }

    /// Adds a table. Each column has a heading and a share of the width. If all the headings are
    /// empty, the first column holds the rows' labels instead.
    pub fn table(&mut self, columns: &[(&str, usize)], rows: &[Vec<String>]) {
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let shares = columns.iter().map(|(_, share)| share).sum::<usize>().max(1);
        let widths: Vec<_> = columns.iter().map(|(_, share)| TEXT_WIDTH * share / shares).collect();
        self.body += &format!(
            r#"<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="{TEXT_WIDTH}" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>"#
        );
        self.body.extend(widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)));
        self.body += "</w:tblGrid>";
        let has_headings = columns.iter().any(|(heading, _)| !heading.is_empty());
        if has_headings {
            let headings = columns.iter().map(|&(heading, _)| (heading, Emphasis::Bold));
            self.row("<w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>", &widths, headings);
        }
        for row in rows {
            let cells = (0..columns.len()).map(|column| {
                let is_label = column == 0 && !has_headings;
                let text = row.get(column).map_or("", String::as_str);
                (text, if is_label { Emphasis::Bold } else { Emphasis::Plain })
            });
            self.row("<w:trPr><w:cantSplit/></w:trPr>", &widths, cells);
        }
        // Word joins two tables that have no paragraph between them.
        self.body += r#"</w:tbl><w:p><w:pPr><w:pStyle w:val="TableText"/></w:pPr></w:p>"#;
    }

    /// Adds another file's content, on a new page unless this one is empty.
    pub fn append(&mut self, other: Self) {
        const STYLE_END: &str = "/></w:pPr>";
        self.body += &match self.body.is_empty() {
            true => other.body,
            false => other.body.replacen(STYLE_END, "/><w:pageBreakBefore/></w:pPr>", 1),
        };
    }

    /// The whole file. The same content always gives the same bytes.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let body = if self.body.is_empty() { "<w:p/>" } else { &self.body };
        let document = DOCUMENT.replace("<!-- body -->", body);
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in PARTS.into_iter().chain([("word/document.xml", &*document)]) {
            archive.start_file(name, options)?;
            archive.write_all(content.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    }

    fn row<'a>(
        &mut self,
        properties: &str,
        widths: &[usize],
        cells: impl Iterator<Item = (&'a str, Emphasis)>,
    ) {
        self.body.extend(["<w:tr>", properties]);
        for (width, cell) in widths.iter().zip(cells) {
            self.body += &format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>"#);
            self.styled("TableText", &[cell]);
            self.body += "</w:tc>";
        }
        self.body += "</w:tr>";
    }

    fn styled(&mut self, style: &str, runs: &[(&str, Emphasis)]) {
        self.body.extend([r#"<w:p><w:pPr><w:pStyle w:val=""#, style, r#""/></w:pPr>"#]);
        for (text, emphasis) in runs {
            self.body += match emphasis {
                Emphasis::Plain => "<w:r>",
                Emphasis::Bold => "<w:r><w:rPr><w:b/></w:rPr>",
                Emphasis::Italic => "<w:r><w:rPr><w:i/></w:rPr>",
            };
            self.text(text);
            self.body += "</w:r>";
        }
        self.body += "</w:p>";
    }

    fn text(&mut self, text: &str) {
        // XML cannot hold most control characters, even escaped, nor these two.
        let is_special = |char: char| char.is_control() || matches!(char, '\u{fffe}' | '\u{ffff}');
        for piece in text.split_inclusive(is_special) {
            let words = piece.strip_suffix(is_special).unwrap_or(piece);
            if !words.is_empty() {
                self.body.extend([
                    r#"<w:t xml:space="preserve">"#,
                    &partial_escape(words),
                    "</w:t>",
                ]);
            }
            self.body += match &piece[words.len()..] {
                "" | "\r" => "",
                "\n" => "<w:br/>",
                "\t" => "<w:tab/>",
                _ => r#"<w:t xml:space="preserve"> </w:t>"#,
            };
        }
    }
}

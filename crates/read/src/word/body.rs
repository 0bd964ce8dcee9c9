//! One part of a Word file into paragraphs, as it reads with tracked changes accepted.

use super::fields::Fields;
use super::numbering::Numbering;
use super::styles::{Properties, Styles};
use super::xml::{Attributes, Node};
use crate::css;
use crate::prose::marks::{anchor_mark, is_mark, page_mark};
use crate::prose::paragraphs::{Cell, Face, Paragraph};
use crate::prose::setting::Setting;

/// Elements whose content is not part of the text as it now stands.
const LEFT_OUT: [&str; 10] = [
    "del",
    "moveFrom",
    "Fallback",
    "pPrChange",
    "rPrChange",
    "tabs",
    "sectPr",
    "tblPr",
    "tcPr",
    "rt",
];

const EMUS_TO_A_POINT: f32 = 12_700.0;

/// A note's kind (whether it is an endnote) and its id.
pub(super) type NoteKey = (bool, usize);

/// Another part of the file, which stands before the paragraph numbered `place`.
pub(super) struct Insert {
    pub place: usize,
    pub relationship: String,
    /// A picture's printed width and height, in points. `None` for an embedded document.
    pub picture: Option<(f32, f32)>,
}

/// A paragraph that is being read.
#[derive(Default)]
struct Open {
    paragraph: Paragraph,
    properties: Properties,
    /// Whether its closing mark is deleted or hidden, so that it runs into the next and has no number.
    runs_on: bool,
    has_struck_text: bool,
}

#[derive(Default, PartialEq)]
enum Within {
    #[default]
    Content,
    ParagraphProperties,
    /// Those of the paragraph's closing mark, and not of its text.
    MarkProperties,
    RunProperties,
    RowProperties,
    Text,
    Instruction,
}

pub(super) struct Reader<'a> {
    styles: &'a Styles,
    numbering: Numbering,
    fields: Fields,
    pub paragraphs: Vec<Paragraph>,
    pub inserts: Vec<Insert>,
    /// The notes in order of reference, with each one's page.
    pub references: Vec<(NoteKey, u32)>,
    /// Page breaks as Word last laid the file out. Other programs do not record them.
    pub page_breaks: u32,
    broken_row: Option<usize>,
    /// A text box puts paragraphs inside a paragraph.
    open: Vec<Open>,
    /// What is left of a paragraph that runs into the next.
    carried: Option<Paragraph>,
    run: Properties,
    /// The current cell of each open table.
    tables: Vec<Cell>,
    rows: usize,
    within: Within,
    skipped_depth: usize,
    picture_size: (f32, f32),
}

impl<'a> Reader<'a> {
    pub fn new(styles: &'a Styles, numbering: Numbering) -> Self {
        Self {
            styles,
            numbering,
            fields: Fields::default(),
            paragraphs: Vec::new(),
            inserts: Vec::new(),
            references: Vec::new(),
            page_breaks: 0,
            broken_row: None,
            open: Vec::new(),
            carried: None,
            run: Properties::default(),
            tables: Vec::new(),
            rows: 0,
            within: Within::Content,
            skipped_depth: 0,
            picture_size: (0.0, 0.0),
        }
    }

    pub fn visit(&mut self, node: Node) {
        match (node, &self.within) {
            (Node::Open(..), _) if self.skipped_depth > 0 => self.skipped_depth += 1,
            (Node::Close(_), _) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            (Node::Text(_), _) if self.skipped_depth > 0 => {}
            // What is still open of a deleted row: the mark itself, its properties and the row.
            (Node::Open("del", _), Within::RowProperties) => {
                (self.skipped_depth, self.within) = (3, Within::Content)
            }
            (
                Node::Open(name @ ("del" | "moveFrom" | "vanish"), attributes),
                Within::MarkProperties,
            ) => {
                let mut mark = Properties::default();
                mark.note(name, attributes);
                self.open
                    .last_mut()
                    .into_iter()
                    .for_each(|open| open.runs_on |= mark.hidden != Some(false));
            }
            (Node::Open(name, _), _) if LEFT_OUT.contains(&name) => self.skipped_depth = 1,
            (Node::Open("rPr", _), Within::ParagraphProperties) => {
                self.within = Within::MarkProperties
            }
            (Node::Close("rPr"), Within::MarkProperties) => {
                self.within = Within::ParagraphProperties
            }
            (Node::Close("pPr" | "rPr" | "trPr" | "t" | "instrText"), _) => {
                self.within = Within::Content
            }
            (Node::Open(name, attributes), Within::ParagraphProperties) => {
                self.open
                    .last_mut()
                    .into_iter()
                    .for_each(|open| open.properties.note(name, attributes));
            }
            (Node::Open(name, attributes), Within::RunProperties) => {
                self.run.note(name, attributes)
            }
            (Node::Open(name, attributes), Within::Content) => self.open_element(name, attributes),
            (Node::Close(name), Within::Content) => self.close_element(name),
            (Node::Text(text), Within::Text) => {
                self.fields.note_result();
                self.write(text, None);
            }
            (Node::Text(text), Within::Instruction) => self.fields.instruct(text),
            _ => {}
        }
    }

    fn open_element(&mut self, name: &str, attributes: Attributes) {
        match name {
            "pPr" => self.within = Within::ParagraphProperties,
            "rPr" => self.within = Within::RunProperties,
            "trPr" => self.within = Within::RowProperties,
            "t" => self.within = Within::Text,
            "instrText" => self.within = Within::Instruction,
            "tbl" => self.tables.push(Cell { row: 0, column: 0 }),
            "tr" => {
                self.rows += 1;
                self.tables
                    .last_mut()
                    .into_iter()
                    .for_each(|cell| *cell = Cell { row: self.rows, column: 0 });
            }
            "tc" => self.tables.last_mut().into_iter().for_each(|cell| cell.column += 1),
            "p" => {
                let mut paragraph = self.carried.take().unwrap_or_default();
                paragraph.cell = self.tables.last().copied();
                self.open.push(Open { paragraph, ..Open::default() });
            }
            "r" => self.run = Properties::default(),
            "tab" | "ptab" => self.write(" ", None),
            "noBreakHyphen" => self.write("-", None),
            "br" | "cr" => {
                self.open.last_mut().into_iter().for_each(|open| open.paragraph.break_line())
            }
            "sym" => {
                let code =
                    attributes.get("char").and_then(|code| u32::from_str_radix(&code, 16).ok());
                let sign: String = code.and_then(char::from_u32).into_iter().collect();
                self.write(&sign, attributes.get("font").as_deref());
            }
            "fldSimple" => self.fields.begin(attributes.get("instr").unwrap_or_default()),
            "fldChar" => match attributes.get("fldCharType").as_deref() {
                Some("begin") => self.fields.begin(String::new()),
                Some("end") => self.end_field(),
                _ => {}
            },
            "lastRenderedPageBreak" => self.break_page(),
            "footnoteReference" | "endnoteReference" => {
                self.refer((name == "endnoteReference", attributes.number("id").unwrap_or(0)))
            }
            "extent" => {
                let side = |name| attributes.number(name).unwrap_or(0) as f32 / EMUS_TO_A_POINT;
                self.picture_size = (side("cx"), side("cy"));
            }
            "shape" => {
                let style = attributes.get("style").unwrap_or_default();
                self.picture_size =
                    (css::length_in(&style, "width"), css::length_in(&style, "height"));
            }
            "blip" => self.insert(attributes.get("embed"), Some(self.picture_size)),
            "imagedata" => self.insert(attributes.get("id"), Some(self.picture_size)),
            "altChunk" | "subDoc" => self.insert(attributes.get("id"), None),
            _ => {}
        }
    }

    fn close_element(&mut self, name: &str) {
        match name {
            "p" => self.end_paragraph(),
            "tbl" => drop(self.tables.pop()),
            "fldSimple" => self.end_field(),
            "tc" | "body" | "txbxContent" | "footnote" | "endnote" => {
                self.paragraphs.extend(self.carried.take())
            }
            _ => {}
        }
    }

    /// The open paragraph and the run's face, unless the run is hidden or struck out.
    fn shown(&mut self) -> Option<(&mut Paragraph, Face<'_>)> {
        let open = self.open.last_mut()?;
        let chain = self.styles.chain(Some(&self.run), &open.properties);
        let is_struck = chain.is(|own| own.struck);
        open.has_struck_text |= is_struck;
        (!is_struck && !chain.is(|own| own.hidden)).then(|| (&mut open.paragraph, chain.face()))
    }

    fn write(&mut self, text: &str, font: Option<&str>) {
        if let Some((paragraph, face)) = self.shown() {
            paragraph.push_run(text, Face { font: font.unwrap_or(face.font), ..face });
        } else if let Some(open) = self.open.last_mut().filter(|open| open.has_struck_text) {
            // Words on either side of a struck phrase stay apart.
            open.paragraph.push(if text.contains(' ') { " " } else { "" });
        }
    }

    fn end_field(&mut self) {
        if let Some(number) = self.fields.end() {
            self.write(&number, None);
        }
    }

    fn refer(&mut self, key: NoteKey) {
        let mark = anchor_mark(self.references.len());
        if let Some((paragraph, _)) = self.shown() {
            paragraph.text.push(mark);
            self.references.push((key, self.page_breaks + 1));
        }
    }

    fn insert(&mut self, relationship: Option<String>, picture: Option<(f32, f32)>) {
        let is_after_text =
            self.open.last().is_some_and(|open| !open.paragraph.text.trim().is_empty());
        let place = self.paragraphs.len() + usize::from(is_after_text);
        self.inserts.extend(relationship.map(|relationship| Insert {
            place,
            relationship,
            picture,
        }));
    }

    fn break_page(&mut self) {
        let Some(Open { paragraph, .. }) = self.open.last_mut() else { return };
        // Word records a break inside a table once in each cell of the row.
        if paragraph.cell.is_none_or(|cell| Some(cell.row) != self.broken_row || cell.column == 1) {
            (self.page_breaks, self.broken_row) =
                (self.page_breaks + 1, paragraph.cell.map(|cell| cell.row));
            paragraph.text.push(page_mark(self.page_breaks + 1));
        }
    }

    fn end_paragraph(&mut self) {
        let Some(Open { mut paragraph, properties, runs_on, has_struck_text }) = self.open.pop()
        else {
            return;
        };
        if runs_on {
            self.carried = Some(paragraph);
            return;
        }
        let label = self.numbering.next(&properties, self.styles);
        let chain = self.styles.chain(None, &properties);
        paragraph.setting = Setting {
            left: properties
                .left
                .or(label.as_ref().and_then(|label| label.left))
                .or(chain.get(|own| own.left))
                .unwrap_or(0.0),
            right: chain.get(|own| own.right).unwrap_or(0.0),
            leading: chain.get(|own| own.leading).unwrap_or(1.2),
            centred: chain.is(|own| own.centred),
            block_quote: chain.is(|own| own.block_quote),
            ..paragraph.setting
        };
        let words = paragraph.text.trim_start_matches(is_mark);
        if let Some(label) = label.filter(|_| !has_struck_text || !words.trim().is_empty()) {
            let mut number = Paragraph::default();
            number.push(&(label.text + " "));
            let start = paragraph.text.len() - words.len();
            paragraph.text.insert_str(start, &number.text);
        }
        self.paragraphs.push(paragraph);
    }
}

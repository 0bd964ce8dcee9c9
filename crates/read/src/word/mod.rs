//! Word (.docx) files: the body as it reads with tracked changes accepted, then its notes.

mod numbering;
mod xml;

use peshkar_document::Judgment;
use rustc_hash::FxHashMap;

use crate::problem::Result;
use crate::prose::draft::Draft;
use crate::prose::marks::{anchor_mark, page_mark};
use crate::prose::paragraphs::{Block, Cell, join_blocks};
use numbering::{Numbering, Request};
use xml::{Node, Package};

/// Elements whose content is not part of the text as it now stands.
const LEFT_OUT: [&str; 7] =
    ["del", "moveFrom", "Fallback", "pPrChange", "rPrChange", "tabs", "sectPr"];

/// A note's kind (whether it is an endnote) and its id.
type NoteKey = (bool, usize);

#[derive(Default)]
struct Reader {
    numbering: Numbering,
    blocks: Vec<Block>,
    /// The open paragraphs. A text box puts paragraphs inside a paragraph.
    open: Vec<(Block, Request)>,
    /// The current cell of each open table.
    tables: Vec<Cell>,
    rows: usize,
    skipped_depth: usize,
    in_text: bool,
    run_is_hidden: bool,
    /// Page breaks as Word last laid the file out. Other programs do not record them.
    page_breaks: u32,
    broken_row: Option<usize>,
    /// The notes in order of reference, with each one's page.
    references: Vec<(NoteKey, u32)>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Judgment> {
    let mut package = Package::open(bytes)?;
    let mut reader = Reader { numbering: Numbering::read(&mut package)?, ..Reader::default() };
    for name in ["document", "document2"] {
        package.walk(name, |node| reader.visit(node))?;
    }
    let mut body = join_blocks(reader.blocks);
    let has_pages = reader.page_breaks > 0;
    if has_pages {
        body.insert(0, page_mark(1));
    }
    let mut texts = note_texts(&mut package)?;
    let mut counts = [0, 0];
    let notes = reader.references.iter().map(|(key, page)| {
        counts[usize::from(key.0)] += 1;
        let mark: String = has_pages.then(|| page_mark(*page)).into_iter().collect();
        format!("{mark}{} {}", counts[usize::from(key.0)], texts.remove(key).unwrap_or_default())
    });
    Ok(Draft { body, layout: Vec::new(), notes: notes.collect(), is_reprint: false }.finish())
}

fn note_texts(package: &mut Package) -> Result<FxHashMap<NoteKey, String>> {
    let mut texts = FxHashMap::default();
    for (name, is_endnote) in [("footnotes", false), ("endnotes", true)] {
        let (mut reader, mut id) = (Reader::default(), None);
        package.walk(name, |node| match node {
            Node::Open("footnote" | "endnote", attributes) => id = attributes.number("id"),
            Node::Close("footnote" | "endnote") => {
                let text = join_blocks(std::mem::take(&mut reader.blocks)).replace("\n\n", " ");
                texts.extend(id.map(|id| ((is_endnote, id), text)));
            }
            Node::Open("lastRenderedPageBreak" | "footnoteReference" | "endnoteReference", _) => {}
            _ => reader.visit(node),
        })?;
    }
    Ok(texts)
}

impl Reader {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(name, _) if self.skipped_depth > 0 || LEFT_OUT.contains(&name) => {
                self.skipped_depth += 1
            }
            Node::Close(_) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            Node::Open("tbl", _) => self.tables.push(Cell { row: 0, column: 0 }),
            Node::Close("tbl") => drop(self.tables.pop()),
            Node::Open(name @ ("tr" | "tc"), _) => {
                self.rows += usize::from(name == "tr");
                if let Some(cell) = self.tables.last_mut() {
                    *cell = if name == "tr" {
                        Cell { row: self.rows, column: 0 }
                    } else {
                        Cell { column: cell.column + 1, ..*cell }
                    };
                }
            }
            Node::Open("p", _) => self.open.push((
                Block { cell: self.tables.last().copied(), ..Block::default() },
                Request::default(),
            )),
            Node::Close("p") => self.blocks.extend(self.open.pop().map(|(block, _)| block)),
            Node::Open("r", _) | Node::Close("r") => self.run_is_hidden = false,
            Node::Open("vanish", attributes) => {
                self.run_is_hidden =
                    !matches!(attributes.get("val").as_deref(), Some("0" | "false" | "off"));
            }
            Node::Open("t", _) => self.in_text = true,
            Node::Close("t") => self.in_text = false,
            _ => self.visit_in_paragraph(node),
        }
    }

    fn visit_in_paragraph(&mut self, node: Node) {
        let Some((block, request)) = self.open.last_mut() else { return };
        match node {
            Node::Text(text) if self.in_text && !self.run_is_hidden => block.push(text),
            Node::Open("tab" | "ptab", _) => block.push(" "),
            Node::Open("br" | "cr", _) => block.break_line(),
            Node::Open("noBreakHyphen", _) => block.push("-"),
            Node::Close("pPr") => block
                .push(&self.numbering.next(request).map_or_else(String::new, |label| label + " ")),
            Node::Open("lastRenderedPageBreak", _) => {
                // Word records a break inside a table once in each cell of the row.
                let row = block.cell.map(|cell| cell.row);
                if row.is_none()
                    || row != self.broken_row
                    || block.cell.is_some_and(|cell| cell.column == 1)
                {
                    (self.page_breaks, self.broken_row) = (self.page_breaks + 1, row);
                    let is_after_number =
                        block.text.ends_with(' ') && !block.text.trim_end().contains(' ');
                    block.text.insert(
                        if is_after_number { 0 } else { block.text.len() },
                        page_mark(self.page_breaks + 1),
                    );
                }
            }
            Node::Open(name @ ("footnoteReference" | "endnoteReference"), attributes) => {
                block.text.push(anchor_mark(self.references.len()));
                self.references.push((
                    (name == "endnoteReference", attributes.number("id").unwrap_or(0)),
                    self.page_breaks + 1,
                ));
            }
            _ => request.note(&node),
        }
    }
}

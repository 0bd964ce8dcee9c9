//! Paragraphs and table cells, as Word and HTML give them, joined into one text.

use super::cues::{is_role, is_versus};
use super::typing::{Joint, push_plain};

#[derive(Debug, Default)]
pub(crate) struct Block {
    pub text: String,
    pub cell: Option<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    /// Counted through the whole file.
    pub row: usize,
    pub column: usize,
}

impl Block {
    /// Appends text, with each run of white space as one space.
    pub fn push(&mut self, text: &str) {
        let mut plain = String::with_capacity(text.len());
        push_plain(&mut plain, text);
        for (index, word) in plain.split(' ').enumerate() {
            if index > 0 && !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
                self.text.push(' ');
            }
            self.text.push_str(word);
        }
    }

    pub fn break_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}

/// A cell longer than this holds paragraphs, not a name or a figure.
const LONGEST_FIELD: usize = 200;

pub(crate) fn join_blocks(mut blocks: Vec<Block>) -> String {
    move_roles_up(&mut blocks);
    let mut text = String::new();
    let mut previous: Option<&Block> = None;
    for block in blocks.iter().filter(|block| !block.text.trim().is_empty()) {
        match previous.map(|before| joint(before, block)) {
            None => {}
            Some(Joint::Wrap) => text.push(' '),
            Some(Joint::Line) => text.push('\n'),
            Some(Joint::Paragraph) => text.push_str("\n\n"),
        }
        text.push_str(block.text.trim());
        previous = Some(block);
    }
    text
}

fn joint(before: &Block, after: &Block) -> Joint {
    let (Some(own), Some(next)) = (before.cell, after.cell) else { return Joint::Paragraph };
    let is_beside = own.row == next.row && own.column != next.column;
    if is_beside
        && before.text.len() <= LONGEST_FIELD
        && !is_versus(&before.text)
        && !is_versus(&after.text)
    {
        Joint::Wrap
    } else if before.text.len().max(after.text.len()) > LONGEST_FIELD {
        Joint::Paragraph
    } else {
        Joint::Line
    }
}

/// Tribunals set the parties side by side, with a row of their roles underneath.
fn move_roles_up(blocks: &mut [Block]) {
    const REACH: usize = 40;
    for at in 0..blocks.len() {
        let Some(cell) = blocks[at].cell.filter(|_| is_role(&blocks[at].text)) else { continue };
        let near = at.saturating_sub(REACH)..blocks.len().min(at + REACH);
        let mut row = blocks[near.clone()]
            .iter()
            .filter(|block| block.cell.is_some_and(|other| other.row == cell.row));
        if row.all(|block| block.text.trim().is_empty() || is_role(&block.text)) {
            let is_above = |block: &Block| {
                block
                    .cell
                    .is_some_and(|other| other.row + 1 == cell.row && other.column == cell.column)
            };
            if let Some(party) = (near.start..at)
                .rfind(|&other| is_above(&blocks[other]) && !blocks[other].text.trim().is_empty())
            {
                let role = std::mem::take(&mut blocks[at].text);
                blocks[party].push(&format!(" {role}"));
            }
        }
    }
}

//! A note as a Word file, which is what chambers edit and send.

use super::{Block, Note};
use crate::{Emphasis, WordFile, printable};

impl Note {
    pub fn to_word(&self) -> WordFile {
        let mut file = WordFile::default();
        file.title(&printable(&self.title));
        for block in &self.blocks {
            match block {
                Block::Heading(heading) => file.heading(&printable(heading)),
                Block::Paragraph(words) => file.paragraph(&printable(words)),
                Block::Card(rows) => {
                    let row =
                        |(label, value): &(&str, String)| vec![(*label).into(), printable(value)];
                    file.table(&[("", 1), ("", 4)], &rows.iter().map(row).collect::<Vec<_>>());
                }
                Block::Points(points) => points.iter().for_each(|(words, place)| {
                    let place = place.as_ref().map_or(String::new(), |place| format!(" ({place})"));
                    file.bullet(&[
                        (&printable(words), Emphasis::Plain),
                        (&place, Emphasis::Italic),
                    ]);
                }),
                Block::Table(columns, rows) => {
                    let row = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect();
                    file.table(columns, &rows.iter().map(row).collect::<Vec<_>>());
                }
            }
        }
        file
    }
}

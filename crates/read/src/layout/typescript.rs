//! Preformatted text, laid out as if typed on a page so that its lines are joined like any others.

use super::lines::{Line, Row};
use super::page::Fragment;
use super::paragraphs;
use crate::prose::typing::push_plain;

const SIZE: f32 = 10.0;
const LETTER_WIDTH: f32 = super::page::LETTER_WIDTH * SIZE;
const LINE_HEIGHT: f32 = 1.2 * SIZE;

pub(crate) fn typescript(text: &str) -> String {
    let line = |(index, typed): (usize, &str)| {
        let (mut plain, baseline) = (String::new(), index as f32 * LINE_HEIGHT);
        push_plain(&mut plain, &typed.replace('\t', "    "));
        let (mut fragments, mut column) = (Vec::new(), 0);
        for part in plain.split("  ") {
            let (text, left) = (
                part.trim().to_owned(),
                (column + usize::from(part.starts_with(' '))) as f32 * LETTER_WIDTH,
            );
            column += part.chars().count() + 2;
            if !text.is_empty() {
                let right = left + text.chars().count() as f32 * LETTER_WIDTH;
                fragments.push(Fragment {
                    monospaced: true,
                    ..Fragment::plain(text, left, right, baseline, SIZE)
                });
            }
        }
        (!fragments.is_empty())
            .then(|| Line::new(Row { fragments, baseline, size: SIZE, in_table: false }, 0, 0.0))
    };
    paragraphs::join(&[text.lines().enumerate().filter_map(line).collect()]).0
}

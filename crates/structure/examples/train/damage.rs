//! Hides the evidence of quotations as typists and copying do, and leaves every offset as it was.

use peshkar_document::{Judgment, Span};

use crate::labels::Labels;

#[derive(Debug, Clone, Copy)]
pub enum Layout {
    Kept,
    NoIndents,
    NoLines,
}

#[derive(Debug, Clone, Copy)]
pub struct Damage {
    /// The share of quotations that lose a mark or both; at 1, all lose both.
    lost: f32,
    layout: Layout,
}

impl Damage {
    pub const KINDS: [Self; 7] = [
        Self { lost: 0.0, layout: Layout::Kept },
        Self { lost: 0.15, layout: Layout::Kept },
        Self { lost: 1.0, layout: Layout::Kept },
        Self { lost: 0.15, layout: Layout::NoIndents },
        Self { lost: 1.0, layout: Layout::NoIndents },
        Self { lost: 0.15, layout: Layout::NoLines },
        Self { lost: 1.0, layout: Layout::NoLines },
    ];

    pub fn random(random: &mut fastrand::Rng) -> Self {
        Self::KINDS[[0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6][random.usize(..12)]]
    }

    pub fn apply(
        self,
        judgment: &Judgment,
        labels: &Labels,
        random: &mut fastrand::Rng,
    ) -> Judgment {
        let mut text = judgment.text.clone();
        let mut hide = |mark: &Span| {
            let unseen = if mark.len() == 3 { "\u{200b}".into() } else { " ".repeat(mark.len()) };
            text.replace_range(mark.clone(), &unseen);
        };
        for [opening, closing] in labels.marks.iter() {
            let lost = match random.usize(..6) {
                _ if random.f32() >= self.lost => &[][..],
                0 | 1 if self.lost < 1.0 => &[closing],
                2 if self.lost < 1.0 => &[opening],
                _ => &[opening, closing],
            };
            lost.iter().for_each(|mark| hide(mark));
        }
        let (text, layout) = match self.layout {
            Layout::Kept => (text, judgment.layout.clone()),
            Layout::NoIndents => (without_indents(&text), Vec::new()),
            Layout::NoLines => (text.replace(['\n', '\r', '\x0c'], " "), Vec::new()),
        };
        Judgment { text, layout, footnotes: judgment.footnotes.clone(), ..Judgment::default() }
    }
}

/// Moves each line's indent to the end of the line before.
fn without_indents(text: &str) -> String {
    let mut moved = String::with_capacity(text.len());
    for (index, line) in text.split('\n').enumerate() {
        let words = if index == 0 { line } else { line.trim_start_matches([' ', '\t', '\x0c']) };
        moved.extend(std::iter::repeat_n(' ', line.len() - words.len()));
        moved.push_str(if index == 0 { "" } else { "\n" });
        moved.push_str(words);
    }
    moved
}

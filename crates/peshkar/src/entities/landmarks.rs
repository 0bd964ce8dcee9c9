//! The tokens beyond a word's neighbours that say what it is: the cue before it ("versus",
//! "Coram"), the ends of its line, and the ends of its run of capitalised words.

use std::ops::Range;

use peshkar_text::{Gap, Key, Kind, key, keys};

use crate::text::{Shape, Text};

/// Cues, each with the words that give it. Model files depend on their order.
const CUES: [&[Key]; 11] = [
    keys!("versus vs v"),
    keys!("petitioner petitioners appellant appellants applicant applicants plaintiff plaintiffs"),
    keys!("respondent respondents defendant defendants opposite"),
    keys!("accused"),
    keys!("complainant"),
    keys!("coram bench justice honourable judge jj"),
    keys!("advocate advocates adv advs counsel solicitor"),
    keys!("court tribunal"),
    keys!("between"),
    keys!("pw pws dw witness witnesses deposed"),
    keys!("through present appearance"),
];
const VERSUS: u8 = 1;

/// Positions count from the passage's start; `NOWHERE` is past either end.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Landmarks {
    /// The nearest cues, and the nearest "versus", before and after.
    pub(super) cues: [u32; 2],
    pub(super) versus: [u32; 2],
    /// The nearest words in small letters.
    pub(super) small_words: [u32; 2],
    /// The first and last words of the line, and of the run of capitalised words.
    pub(super) line: [u32; 2],
    pub(super) run: [u32; 2],
    /// The cue that this token gives, counted from 1; otherwise 0.
    pub(super) cue: u8,
}

pub(super) const NOWHERE: u32 = u32::MAX;

/// Finds the landmarks of a text's passages.
pub(super) struct Surveyor {
    cue_of_word: Vec<u8>,
    pub(super) landmarks: Vec<Landmarks>,
}

impl Surveyor {
    pub(super) fn new(text: &Text) -> Self {
        let cue =
            |key| CUES.iter().position(|words| words.contains(&key)).map_or(0, |at| at as u8 + 1);
        let cue_of_word = text.segments.words.iter().map(|word| cue(word.key)).collect();
        Self { cue_of_word, landmarks: Vec::new() }
    }

    pub(super) fn survey(&mut self, text: &Text, passage: &Range<usize>) {
        self.landmarks.clear();
        self.landmarks.extend(passage.clone().map(|token| {
            let cue = self.cue_of_word[text.segments.tokens[token].word as usize];
            // "V." between an initial and a name is more often an initial itself.
            let initial = cue == VERSUS
                && text.spelling(token) == "V"
                && (token < passage.start + 2 || text.spelling(token - 1) == ".");
            Landmarks { cue: if initial { 0 } else { cue }, ..Landmarks::default() }
        }));
        self.sweep::<0>(text, passage.start, 0..passage.len());
        self.sweep::<1>(text, passage.start, (0..passage.len()).rev());
    }

    /// Side 0 looks back; side 1 looks ahead.
    fn sweep<const SIDE: usize>(
        &mut self,
        text: &Text,
        start: usize,
        positions: impl Iterator<Item = usize>,
    ) {
        let [mut cue, mut versus, mut small, mut line, mut run] = [NOWHERE; 5];
        for position in positions {
            let (marks, form) = (&mut self.landmarks[position], text.form(start + position));
            let here = position as u32;
            if text.segments.gap(start + position + SIDE) >= Gap::Line {
                line = NOWHERE;
            }
            if line == NOWHERE && form.kind != Kind::Mark && form.shape != Shape::SmallLetter {
                line = here;
            }
            if form.is_capitalised() && run == NOWHERE {
                run = here;
            }
            (marks.cues[SIDE], marks.versus[SIDE], marks.small_words[SIDE]) = (cue, versus, small);
            (marks.line[SIDE], marks.run[SIDE]) = (line, run);
            if form.kind == Kind::Lower && form.key != key("of") {
                (small, run) = (here, NOWHERE);
            } else if form.kind == Kind::Number || form.key == key(",") {
                run = NOWHERE;
            }
            cue = if marks.cue > 0 { here } else { cue };
            versus = if marks.cue == VERSUS { here } else { versus };
        }
    }
}

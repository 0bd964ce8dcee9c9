//! Glyphs into words, and words into fragments of a line.

use hayro_font::kurbo::Affine;

use crate::layout::page::{FRAGMENT_GAP, Fragment, Page, Style, WORD_GAP};

/// The sine of the steepest slope at which text is still level. Watermarks run diagonally.
const LEVEL: f64 = 0.09;

/// Sideways text is a table if it has this many lines within this part of the page's width.
const FEWEST_SIDEWAYS_LINES: usize = 3;
const AMID_PAGE: std::ops::Range<f32> = 0.15..0.85;

/// The tangent of the least slant that makes letters italic.
const SLANT: f64 = 0.15;

#[derive(Clone, Copy, Default)]
struct Run {
    /// Quarter turns from upright; `None` for diagonal or mirrored text.
    turn: Option<usize>,
    origin: f32,
    scale: f32,
    baseline: f32,
    size: f32,
    style: Style,
}

struct Glyph {
    /// Where its characters end in the builder's `text`.
    text_end: usize,
    left: f32,
    right: f32,
    after_space: bool,
    is_letter: bool,
    style: Style,
}

/// Gathers glyphs that are drawn one after another on one baseline, then cuts them into fragments.
pub(super) struct FragmentBuilder {
    width: f32,
    height: f32,
    run: Run,
    gathered: Run,
    glyphs: Vec<Glyph>,
    text: String,
    after_space: bool,
    by_turn: [Vec<Fragment>; 4],
}

impl FragmentBuilder {
    pub fn new(width: f32, height: f32) -> Self {
        let (run, by_turn) = Default::default();
        Self {
            width,
            height,
            run,
            gathered: run,
            glyphs: Vec::new(),
            text: String::new(),
            after_space: false,
            by_turn,
        }
    }

    /// `matrix` takes text space to the page, whose origin is at the top left.
    pub fn start_run(&mut self, matrix: Affine, font_size: f64, style: Style) {
        let [a, b, c, d, x, y] = matrix.as_coeffs();
        let (length, sign) = ((a * a + b * b).sqrt(), font_size.signum());
        let (x, y) = (x as f32, y as f32);
        // The text layer of a crooked scan slopes with it, so upright baselines are taken at the left edge.
        let (turn, origin, baseline) = match (a * sign, b * sign) {
            (along, across) if across.abs() < LEVEL * length && along > 0.0 => {
                (Some(0), x, y - (b / a) as f32 * x)
            }
            (_, across) if across.abs() < LEVEL * length => {
                (Some(2), self.width - x, self.height - y)
            }
            (across, along) if across.abs() < LEVEL * length && along > 0.0 => {
                (Some(1), y, self.width - x)
            }
            (across, _) if across.abs() < LEVEL * length => (Some(3), self.height - y, x),
            _ => (None, x, y),
        };
        let size = ((a * d - b * c) / length * font_size).abs() as f32;
        let turn = turn.filter(|_| size > 0.5 && (size + origin + baseline).is_finite());
        // A font with no italic face is slanted instead.
        let is_slanted = (a * c + b * d).abs() > SLANT * (a * d - b * c).abs();
        let style = Style { italic: style.italic || is_slanted, ..style };
        self.run = Run { turn, origin, scale: (length * sign) as f32, baseline, size, style };
        let same = &self.gathered;
        if turn != same.turn
            || (baseline - same.baseline).abs() > 0.12 * size
            || (size - same.size).abs() > 0.08 * size
            || style
                != (Style {
                    bold: style.bold,
                    italic: style.italic,
                    family: style.family,
                    ..same.style
                })
        {
            self.flush();
            self.gathered = self.run;
        }
    }

    pub fn add_glyph(&mut self, text: &str, offset: f32, width: f32) {
        if text == " " {
            self.after_space = true;
            return;
        }
        if self.run.turn.is_none() {
            return;
        }
        let left = self.run.origin + offset * self.run.scale;
        let mut right = left + width * self.run.scale;
        if let Some(last) = self.glyphs.last_mut() {
            let is_overprint =
                (left - last.left).abs() < 0.25 * (right - left) && self.text.ends_with(text);
            if text.is_empty() && left < last.right + WORD_GAP * self.run.size || is_overprint {
                last.right = last.right.max(right);
                return;
            } else if left < last.left - 0.8 * self.run.size {
                self.flush();
            } else if width == 0.0 {
                // A vowel sign is drawn back over its letter.
                right = right.max(last.right);
            }
        }
        if text.is_empty() {
            return;
        }
        self.text.push_str(text);
        let (after_space, is_letter) =
            (std::mem::take(&mut self.after_space), text.as_bytes()[0].is_ascii_alphabetic());
        self.glyphs.push(Glyph {
            text_end: self.text.len(),
            left,
            right,
            after_space,
            is_letter,
            style: self.run.style,
        });
    }

    /// Adds a glyph that cannot be shown. A run of them becomes one `mark`.
    pub fn add_marked(&mut self, mark: &str, offset: f32, width: f32) {
        let right = self.run.origin + (offset + width) * self.run.scale;
        match self.glyphs.last_mut().filter(|last| self.text.ends_with(mark) && right > last.left) {
            Some(last) => (last.right, self.after_space) = (last.right.max(right), false),
            None => self.add_glyph(mark, offset, width),
        }
    }

    /// Leaves out a glyph that was struck out or painted over, without opening a gap in the line.
    pub fn skip_glyph(&mut self, offset: f32, width: f32) {
        let left = self.run.origin + offset * self.run.scale;
        if let Some(last) = self
            .glyphs
            .last_mut()
            .filter(|last| (0.0..self.run.size).contains(&(left - last.right + 0.5)))
        {
            last.right += width * self.run.scale;
        }
    }

    /// The usual gap between the letters of a word, which justified and spaced-out lines widen.
    fn letter_spacing(&self) -> f32 {
        let pairs = self
            .glyphs
            .windows(2)
            .filter(|pair| pair[0].is_letter && pair[1].is_letter && !pair[1].after_space);
        let gaps = pairs.map(|pair| pair[1].left - pair[0].right);
        let (wide, all) = gaps.clone().fold((0, 0), |(wide, all), gap| {
            (wide + usize::from(gap > 0.03 * self.gathered.size), all + 1)
        });
        if all < 3 || wide * 3 < all * 2 {
            return 0.0;
        }
        let mut gaps: Vec<f32> = gaps.collect();
        let median = *gaps.select_nth_unstable_by(all / 2, f32::total_cmp).1;
        if median < self.gathered.size { median } else { 0.0 }
    }

    fn flush(&mut self) {
        let (Some(turn), false) = (self.gathered.turn, self.glyphs.is_empty()) else { return };
        let Run { baseline, size, style, .. } = self.gathered;
        let spacing = self.letter_spacing();
        let gap = |before: &Glyph, glyph: &Glyph| (glyph.left - before.right - spacing) / size;
        let mut text_start = 0;
        for glyphs in self.glyphs.chunk_by(|before, glyph| gap(before, glyph) < FRAGMENT_GAP) {
            let (first, last) = (&glyphs[0], &glyphs[glyphs.len() - 1]);
            let mut text = String::with_capacity(glyphs.len() + glyphs.len() / 3);
            for pair in glyphs.windows(2) {
                if gap(&pair[0], &pair[1]) > if pair[1].after_space { 0.03 } else { WORD_GAP } {
                    text.push_str(&self.text[text_start..pair[0].text_end]);
                    text.push(' ');
                    text_start = pair[0].text_end;
                }
            }
            text.push_str(&self.text[text_start..last.text_end]);
            text_start = last.text_end;
            let is_typewriter_width =
                |glyph: &Glyph| ((glyph.right - glyph.left) / size - 0.6).abs() < 0.005;
            let order = self.by_turn[turn].len();
            self.by_turn[turn].push(Fragment {
                order,
                text,
                left: first.left,
                right: last.right,
                baseline,
                size,
                monospaced: glyphs.iter().all(is_typewriter_width),
                style: Style {
                    bold: glyphs.iter().filter(|glyph| glyph.style.bold).count() * 10
                        > glyphs.len() * 8,
                    italic: glyphs.iter().filter(|glyph| glyph.style.italic).count() * 2
                        > glyphs.len(),
                    family: glyphs[glyphs.len() / 2].style.family,
                    ..style
                },
            });
        }
        self.glyphs.clear();
        self.text.clear();
    }

    /// Keeps the direction in which most of the text runs; the rest is stamped along an edge.
    pub fn finish(mut self, page: &mut Page) {
        self.flush();
        let length = |turn: &usize| {
            self.by_turn[*turn].iter().map(|fragment| fragment.text.len()).sum::<usize>()
        };
        let turn = (0..4)
            .rev()
            .max_by_key(|turn| length(turn) * if *turn == 0 { 3 } else { 1 })
            .unwrap_or(0);
        page.turns = turn;
        if turn % 2 == 1 {
            (page.width, page.height) = (page.height, page.width);
        }
        page.fragments = std::mem::take(&mut self.by_turn[turn]);
        if turn == 0 {
            let tables = [1, 3].map(|turn| sideways_table(&self.by_turn[turn], turn, page));
            page.fragments.extend(tables.into_iter().flatten());
        }
        // Indian Kanoon lets typewriter lines run off the right of the page.
        page.fragments.retain(|fragment| {
            (0.0..page.height + fragment.size).contains(&fragment.baseline)
                && fragment.right > 0.0
                && (fragment.left < page.width || fragment.monospaced)
        });
    }
}

/// Sideways text that is too broad for a stamp, as one cell where it stands.
fn sideways_table(fragments: &[Fragment], turn: usize, page: &Page) -> Option<Fragment> {
    let is_inside =
        |own: &&Fragment| AMID_PAGE.contains(&(own.baseline / page.width)) && !own.style.faint;
    let inside: Vec<&Fragment> = fragments.iter().filter(is_inside).collect();
    let first = inside.first().filter(|_| inside.len() >= FEWEST_SIDEWAYS_LINES)?;
    let text = inside.iter().map(|own| own.text.as_str()).collect::<Vec<_>>().join(" ");
    let baseline = if turn == 1 { first.left } else { page.height - first.right };
    let (left, right) = (AMID_PAGE.start * page.width, AMID_PAGE.end * page.width);
    let whole = Fragment::plain(text, left, right, baseline, first.size);
    Some(Fragment {
        style: Style { in_cell: true, ..first.style },
        order: page.fragments.len(),
        ..whole
    })
}

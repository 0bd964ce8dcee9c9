//! A grey picture of a page, and what can be told of it without OCR.

/// A dot darker than this is ink, once the light is even.
const INK: u8 = 170;

/// The width of the strips in which lines are looked for, in points. A crooked line is level within one.
const STRIP: f32 = 110.0;

/// A row of dots that crosses this many strokes within a strip goes through letters.
const STROKES: usize = 13;

/// The least and the greatest height, in points, of the letters of a line.
const LETTER_HEIGHTS: (f32, f32) = (2.4, 16.0);

/// This many strips of a line are a sentence, and not a seal or a signature.
const FEWEST_STRIPS: usize = 2;

pub(crate) struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Row by row, from 0 for black to 255 for white.
    grey: Vec<u8>,
}

impl Bitmap {
    pub fn new(width: usize, grey: Vec<u8>) -> Self {
        Self { width: width.max(1), height: grey.len() / width.max(1), grey }
    }

    /// As a PGM file.
    pub fn file(&self) -> Vec<u8> {
        [format!("P5 {} {} 255\n", self.width, self.height).as_bytes(), &self.grey].concat()
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        let column = |x| (0..self.height).rev().map(move |y| self.grey[y * self.width + x]);
        Self::new(self.height, (0..self.width).flat_map(column).collect())
    }

    /// Takes out a photograph's shadows, by dividing each dot by the paper's brightness near it.
    pub fn even_light(&mut self) {
        const TILES: usize = 48;
        /// A darker tile is not paper.
        const DIMMEST: u8 = 70;
        let side = self.width.max(self.height).div_ceil(TILES).max(16);
        let mut paper = [[DIMMEST; TILES]; TILES];
        for (y, row) in self.grey.chunks(self.width).enumerate() {
            for (brightest, dots) in paper[y / side].iter_mut().zip(row.chunks(side)) {
                *brightest = dots.iter().fold(*brightest, |a, &b| a.max(b));
            }
        }
        for (y, row) in self.grey.chunks_mut(self.width).enumerate() {
            for (&brightest, dots) in
                paper[y / side].iter().zip(row.chunks_mut(side)).filter(|(own, _)| **own < 250)
            {
                let gain = 255.0 / f32::from(brightest);
                dots.iter_mut().for_each(|dot| *dot = (f32::from(*dot) * gain) as u8);
            }
        }
    }

    /// Whether it has lines of writing, either way up. `scale` is the dots to a point.
    pub fn shows_words(mut self, scale: f32) -> bool {
        self.even_light();
        self.strips_of_lines(scale) >= FEWEST_STRIPS
            || self.turned().strips_of_lines(scale) >= 4 * FEWEST_STRIPS
    }

    /// How many stretches of level lines of writing it has.
    pub fn strips_of_lines(&self, scale: f32) -> usize {
        let strip = ((STRIP * scale) as usize).max(2);
        let heights = (LETTER_HEIGHTS.0 * scale) as usize..=(LETTER_HEIGHTS.1 * scale) as usize;
        let lines = |left: usize| {
            let strokes = self.grey.chunks_exact(self.width).map(|row| {
                let dots = &row[left..self.width.min(left + strip)];
                dots.windows(2).filter(|pair| pair[0] >= INK && pair[1] < INK).count()
            });
            let strokes: Vec<usize> = strokes.collect();
            // The tops and tails of letters cross few strokes, so a line is a dense band within a thin one.
            let bands = strokes.split(|&count| count < STROKES / 2);
            let is_line = |band: &&[usize]| {
                heights.contains(&band.len())
                    && heights.contains(&band.iter().filter(|&&count| count >= STROKES).count())
            };
            bands.filter(is_line).count()
        };
        (0..self.width).step_by(strip).map(lines).sum()
    }
}

/// Areas are given as left, top, right and bottom.
#[cfg(feature = "pdf")]
impl Bitmap {
    fn rows_of(
        &self,
        [left, top, right, bottom]: [usize; 4],
    ) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (width, right) = (self.width, right.min(self.width));
        (top..bottom.min(self.height)).map(move |y| y * width + left.min(right)..y * width + right)
    }

    pub fn crop(&self, area: [usize; 4]) -> Self {
        let width = self.rows_of(area).next().map_or(0, |row| row.len());
        Self::new(width, self.rows_of(area).flat_map(|row| &self.grey[row]).copied().collect())
    }

    pub fn erase(&mut self, area: [usize; 4]) {
        self.rows_of(area).for_each(|row| self.grey[row].fill(u8::MAX));
    }

    pub fn keep_only(&mut self, areas: &[[usize; 4]]) {
        let mut kept = vec![u8::MAX; self.grey.len()];
        for row in areas.iter().flat_map(|area| self.rows_of(*area)) {
            kept[row.clone()].copy_from_slice(&self.grey[row]);
        }
        self.grey = kept;
    }
}

//! What hides or cancels text on a page: redaction boxes, white patches and lines through words.

use hayro_font::hayro_syntax::object::{Array, Dict, Name};
use hayro_font::kurbo::{Affine, Point, Rect};

/// Ink below this shade, from 0 for black to 1 for white, is as good as black.
pub(super) const DARK: f32 = 0.15;

/// The least height and width, in points, of a box that can hide a letter.
const SMALLEST_BOX: f64 = 4.0;

/// A taller box is a page's background, unless it is dark and painted over the text.
const TALLEST_PATCH: f64 = 60.0;

/// The thickest line through a word, in points.
const THICKEST_STRIKE: f64 = 1.6;

/// The middle of a lower-case letter, and how far from it a line still goes through it, in ems.
pub(super) const MIDDLE: f64 = 0.3;
const STRIKE_REACH: f64 = 0.12;

/// A page with more shapes than this is a drawing, and only its dark boxes are kept.
const MOST_SHAPES: usize = 2000;

/// What a glyph has become.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Seen,
    Redacted,
    Cancelled,
}

/// A glyph or a run of them, through the middle of its letters.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub from: Point,
    pub to: Point,
    pub size: f64,
    /// `None` if it is unknown.
    pub shade: Option<f32>,
    /// The run's place in the order of drawing.
    pub run: usize,
}

struct Patch {
    area: Rect,
    shade: f32,
    /// How many runs of text were drawn before it.
    runs_before: usize,
}

#[derive(Default)]
pub(super) struct Covers {
    patches: Vec<Patch>,
    strikes: Vec<Rect>,
    runs: Vec<Ink>,
}

impl Covers {
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    pub fn note_run(&mut self, run: Ink) {
        self.runs.push(run);
    }

    /// Notes an opaque shape.
    pub fn note_paint(&mut self, area: Rect, shade: f32) {
        let (is_dark, has_room) =
            (shade < DARK, self.patches.len() + self.strikes.len() < MOST_SHAPES);
        if area.width() < SMALLEST_BOX {
        } else if area.height() <= THICKEST_STRIKE && shade < 0.5 && has_room {
            self.strikes.push(area);
        } else if area.height() >= SMALLEST_BOX
            && (is_dark || has_room && area.height() < TALLEST_PATCH)
        {
            self.patches.push(Patch { area, shade, runs_before: self.runs.len() });
        }
    }

    /// Notes the boxes that a PDF viewer has laid over the page.
    pub fn note_annotations(&mut self, page: &Dict, transform: Affine) {
        for annotation in page.get::<Array>(b"Annots").iter().flat_map(|all| all.iter::<Dict>()) {
            let is_dark = |key: &[u8]| {
                annotation
                    .get::<Vec<f32>>(key)
                    .and_then(|colour| shade(&colour))
                    .is_some_and(|own| own < DARK)
                    && annotation.get::<f32>(b"CA").is_none_or(|opacity| opacity > 0.9)
            };
            let hides = match annotation.get::<Name>(b"Subtype").as_deref() {
                Some(b"Redact") => true,
                Some(b"Square" | b"Polygon") => is_dark(b"IC"),
                Some(b"Ink" | b"Line") => is_dark(b"C") && is_marker_pen(&annotation),
                Some(b"Highlight") => is_dark(b"C"),
                _ => false,
            };
            let numbers =
                |key: &[u8]| annotation.get::<Vec<f64>>(key).filter(|all| hides && !all.is_empty());
            for corners in numbers(b"QuadPoints")
                .or_else(|| numbers(b"Rect"))
                .iter()
                .flat_map(|all| all.chunks(8))
            {
                let points =
                    corners.chunks_exact(2).map(|point| transform * Point::new(point[0], point[1]));
                if let Some(area) =
                    points.map(|point| Rect::from_points(point, point)).reduce(|a, b| a.union(b))
                {
                    self.note_paint(area, 0.0);
                }
            }
        }
    }

    /// These covers, if any of them affects the text, so that the page must be read again.
    pub fn if_any_applies(mut self) -> Option<Self> {
        let runs = std::mem::take(&mut self.runs);
        // A table's border or an underline may graze a line. A strike begins and ends with its words.
        self.strikes.retain(|strike| {
            let crossed = || runs.iter().filter(|run| run.is_crossed_by(strike));
            crossed().any(|run| run.from.x < strike.x0 + run.size)
                && crossed().any(|run| run.to.x > strike.x1 - run.size)
        });
        let is_hidden = |run: &Ink| {
            let line = Rect::from_points(run.from, run.to);
            self.patches.iter().any(|patch| patch.hides(run) && patch.area.overlaps(line))
        };
        (!self.strikes.is_empty() || runs.iter().any(is_hidden)).then_some(self)
    }

    pub fn fate(&self, glyph: &Ink) -> Fate {
        let middle = glyph.from.midpoint(glyph.to);
        let mut patches = self.patches.iter().rev().filter(|patch| patch.area.contains(middle));
        match patches.next().filter(|top| top.hides(glyph)) {
            Some(top) if top.shade < DARK => Fate::Redacted,
            Some(_) => Fate::Cancelled,
            None if self.strikes.iter().any(|strike| {
                glyph.is_crossed_by(strike) && (strike.x0..strike.x1).contains(&middle.x)
            }) =>
            {
                Fate::Cancelled
            }
            None => Fate::Seen,
        }
    }
}

impl Patch {
    /// Whether it is painted over the ink, or is black under black.
    fn hides(&self, ink: &Ink) -> bool {
        ink.run < self.runs_before
            || self.shade < DARK
                && self.area.height() < TALLEST_PATCH
                && ink.shade.is_some_and(|own| own < DARK)
    }
}

impl Ink {
    fn is_crossed_by(&self, line: &Rect) -> bool {
        let is_level = |end: Point| (line.center().y - end.y).abs() < STRIKE_REACH * self.size;
        is_level(self.from) && is_level(self.to) && line.x0 < self.to.x && self.from.x < line.x1
    }
}

/// A thin pen underlines or signs.
fn is_marker_pen(annotation: &Dict) -> bool {
    annotation
        .get::<Dict>(b"BS")
        .and_then(|border| border.get::<f64>(b"W"))
        .is_some_and(|width| width > 1.5 * SMALLEST_BOX)
}

/// The lightness of a grey, RGB or CMYK colour: that of its lightest channel.
pub(super) fn shade(colour: &[f32]) -> Option<f32> {
    match *colour {
        [grey] => Some(grey),
        [red, green, blue] => Some(red.max(green).max(blue)),
        [cyan, magenta, yellow, black] => {
            Some((1.0 - cyan.min(magenta).min(yellow)) * (1.0 - black))
        }
        _ => None,
    }
}

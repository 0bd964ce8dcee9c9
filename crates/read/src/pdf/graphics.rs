//! The instructions that set colours and paint shapes, as far as they bear on the text.

use hayro_font::hayro_syntax::object::{Name, Object};
use hayro_font::hayro_syntax::page::Resources;
use hayro_font::kurbo::{Affine, Point, Rect};

use super::covers::{Covers, shade};
use crate::layout::page::Rule;

/// A rule is thinner and longer than these, in points.
const RULE_THICKNESS: f64 = 2.5;
const RULE_LENGTH: f64 = 30.0;

/// Below these opacities, text is a watermark and paint hides nothing.
const WATERMARK_OPACITY: f32 = 0.65;
const COVERING_OPACITY: f32 = 0.9;

/// A path with more parts than this is a drawing or an outlined word.
const MOST_PARTS: usize = 200;

/// The part of the graphics state that is not about text.
#[derive(Clone)]
pub(super) struct Paint {
    pub transform: Affine,
    /// `None` for a pattern or a named ink.
    pub fill: Option<f32>,
    stroke: Option<f32>,
    line_width: f64,
    is_named_ink: bool,
    pale: bool,
    opacity: f32,
    stroke_opacity: f32,
    /// Whether a blend mode or a mask lets what is under the paint show.
    is_blended: bool,
    /// The same, or a low opacity, for the form that is being drawn.
    in_see_through_form: bool,
    clip: Rect,
}

/// The shapes of one page.
#[derive(Default)]
pub(super) struct Shapes {
    pub rules: Vec<Rule>,
    pub covers: Covers,
    /// Letters that were turned into outlines are thousands of curves.
    pub curves: usize,
    pen: Point,
    pending_rules: Vec<Rule>,
    /// The box round each part of the open path, and whether that part is a box itself.
    parts: Vec<(Rect, bool)>,
    clips: bool,
}

impl Paint {
    pub fn new(transform: Affine) -> Self {
        Self {
            transform,
            fill: Some(0.0),
            stroke: Some(0.0),
            line_width: 1.0,
            is_named_ink: false,
            pale: false,
            opacity: 1.0,
            stroke_opacity: 1.0,
            is_blended: false,
            in_see_through_form: false,
            clip: Rect::new(f64::MIN, f64::MIN, f64::MAX, f64::MAX),
        }
    }

    pub fn is_faint(&self) -> bool {
        self.pale || self.opacity < WATERMARK_OPACITY
    }

    pub fn is_opaque(&self) -> bool {
        self.opacity > COVERING_OPACITY && !self.is_blended && !self.in_see_through_form
    }

    pub fn enter_form(&mut self, matrix: Affine) {
        self.transform *= matrix;
        self.in_see_through_form = !self.is_opaque();
    }

    pub fn clip_to(&mut self, area: Rect) {
        self.clip = self.clip.intersect(area);
    }

    pub fn visible(&self, area: Rect) -> Rect {
        self.clip.intersect(area)
    }

    /// Follows an instruction that sets the paint, and tells whether it was one.
    pub fn set(
        &mut self,
        operator: &[u8],
        numbers: &[f64],
        operand: Option<&Object>,
        resources: &Resources,
    ) -> bool {
        let colour = || shade(&numbers.iter().map(|&level| level as f32).collect::<Vec<_>>());
        match (operator, numbers, operand) {
            (b"cm", &[a, b, c, d, x, y], _) => self.transform *= Affine::new([a, b, c, d, x, y]),
            (b"g" | b"rg" | b"sc" | b"scn", [_] | [_, _, _], _) => {
                self.pale = numbers.iter().all(|&level| level > 0.6);
                self.is_named_ink &= operator[0] == b's';
                self.fill = colour().filter(|_| !self.is_named_ink);
            }
            (b"k", ..) => (self.pale, self.fill) = (numbers.iter().all(|&ink| ink < 0.4), colour()),
            (b"sc" | b"scn", ..) => self.fill = colour().filter(|_| !self.is_named_ink),
            (b"G" | b"RG" | b"K" | b"SC" | b"SCN", ..) => self.stroke = colour(),
            (b"cs", _, Some(Object::Name(name))) => {
                let family = match resources.get_color_space(name) {
                    Some(Object::Array(space)) => space.iter::<Name>().next(),
                    _ => None,
                };
                self.is_named_ink = matches!(
                    family.as_deref(),
                    Some(b"Separation" | b"DeviceN" | b"Indexed" | b"Lab")
                );
                self.fill = (!self.is_named_ink).then_some(0.0);
            }
            (b"w", &[width], _) => self.line_width = width,
            (b"gs", _, Some(Object::Name(name))) => {
                let state = resources.get_ext_g_state(name).unwrap_or_default();
                self.opacity = state.get(b"ca").unwrap_or(self.opacity);
                self.stroke_opacity = state.get(b"CA").unwrap_or(self.stroke_opacity);
                if state.contains_key(b"BM") || state.contains_key(b"SMask") {
                    let is = |key: &[u8], plain: &[&[u8]]| {
                        !state.contains_key(key)
                            || state.get::<Name>(key).is_some_and(|own| plain.contains(&&own[..]))
                    };
                    self.is_blended =
                        !is(b"BM", &[b"Normal", b"Compatible"]) || !is(b"SMask", &[b"None"]);
                }
            }
            _ => return false,
        }
        true
    }
}

impl Shapes {
    /// Follows an instruction that builds or paints a path, and tells whether it was one.
    pub fn follow(&mut self, operator: &[u8], numbers: &[f64], paint: &mut Paint) -> bool {
        match (operator, numbers) {
            (b"m", &[x, y]) => {
                self.pen = paint.transform * Point::new(x, y);
                self.parts.push((Rect::from_points(self.pen, self.pen), true));
            }
            (b"l", &[x, y]) => {
                let end = paint.transform * Point::new(x, y);
                let stretch = Rect::from_points(self.pen, end);
                self.note_rule(stretch);
                self.extend(end, stretch.width().min(stretch.height()) < 1.0);
            }
            (b"c" | b"v" | b"y", &[.., x, y]) => {
                self.curves += 1;
                let end = paint.transform * Point::new(x, y);
                // A box may have rounded corners.
                self.extend(end, self.pen.distance(end) < 5.0);
            }
            (b"re", &[x, y, width, height]) => {
                let area =
                    paint.transform.transform_rect_bbox(Rect::new(x, y, x + width, y + height));
                let [a, b, ..] = paint.transform.as_coeffs();
                self.note_rule(area);
                self.parts.push((area, (a * b).abs() < 0.01 * (a * a + b * b)));
            }
            (b"W" | b"W*", _) => self.clips = true,
            (b"n", _) => self.end_path(paint),
            (b"f" | b"f*" | b"F" | b"B" | b"B*" | b"b" | b"b*", _) => {
                if let Some(shade) = paint.fill.filter(|_| paint.is_opaque()) {
                    self.fill(shade, paint);
                }
                self.rules.append(&mut self.pending_rules);
                self.end_path(paint);
            }
            (b"S" | b"s", _) => {
                let half = paint.line_width * paint.transform.determinant().abs().sqrt() / 2.0;
                let shade = paint
                    .stroke
                    .filter(|_| paint.stroke_opacity > COVERING_OPACITY && paint.is_opaque());
                for (line, _) in self.parts.iter().filter(|(line, _)| line.height() < half.max(0.5))
                {
                    shade.inspect(|&shade| {
                        self.covers.note_paint(paint.visible(line.inflate(0.0, half)), shade)
                    });
                }
                self.rules.append(&mut self.pending_rules);
                self.end_path(paint);
            }
            _ => return false,
        }
        true
    }

    fn extend(&mut self, end: Point, is_straight: bool) {
        if let Some((area, is_box)) = self.parts.last_mut() {
            (*area, *is_box) = (area.union_pt(end), *is_box && is_straight);
        }
        self.pen = end;
    }

    fn fill(&mut self, shade: f32, paint: &Paint) {
        if self.parts.len() > MOST_PARTS {
            return;
        }
        for (at, (area, _)) in self.parts.iter().enumerate().filter(|(_, (_, is_box))| *is_box) {
            // One box inside another makes a frame.
            let mut others = self
                .parts
                .iter()
                .enumerate()
                .filter(|(other, (own, _))| *other != at && own.area() > 0.0);
            if !others.any(|(_, (other, _))| {
                other != area && (other.contains_rect(*area) || area.contains_rect(*other))
            }) {
                self.covers.note_paint(paint.visible(*area), shade);
            }
        }
    }

    fn end_path(&mut self, paint: &mut Paint) {
        if std::mem::take(&mut self.clips) {
            let area = self.parts.iter().map(|(area, _)| *area).reduce(|a, b| a.union(b));
            paint.clip_to(area.unwrap_or_default());
            // Nothing is known of what shows through a shaped window.
            paint.is_blended |= !self.parts.iter().all(|(_, is_box)| *is_box);
        }
        self.parts.clear();
        self.pending_rules.clear();
    }

    fn note_rule(&mut self, shape: Rect) {
        if shape.height() < RULE_THICKNESS && shape.width() > RULE_LENGTH {
            self.pending_rules.push(Rule {
                left: shape.x0 as f32,
                right: shape.x1 as f32,
                y: shape.y0 as f32,
            });
        }
    }
}

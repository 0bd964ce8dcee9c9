//! Runs a page's drawing instructions for their text, rules and pictures, and paints nothing.
//!
//! The text of annotations is left out, and with it most digital-signature stamps.

use hayro_font::hayro_syntax::content::UntypedIter;
use hayro_font::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_font::hayro_syntax::page::{Page as PdfPage, Resources};
use hayro_font::kurbo::{Affine, Point, Rect, Vec2};
use peshkar_document::{REDACTED, UNREADABLE};
use rustc_hash::FxHashMap;

use super::covers::{Covers, Fate, Ink, MIDDLE};
use super::deadline::Guard;
use super::fonts::Fonts;
use super::fragments::FragmentBuilder;
use super::graphics::Shapes;
use super::pictures::{self, Picture};
use super::state::State;
use super::streams::{Checksum, Streams, unreadable};
use super::{losses, tags};
use crate::layout::page::{Page, Style};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::prose::garble::is_latin_code;

/// Forms inside forms. A loop of forms ends here.
const MAX_FORM_DEPTH: usize = 16;

/// A form that takes less of the page than this is a stamp.
const STAMP_SHARE: f64 = 0.06;

/// A page, and what else is on it that may hold words.
pub(super) struct Drawn {
    pub page: Page,
    pub pictures: Vec<Picture>,
    /// Letters that were turned into outlines are thousands of curves.
    pub curves: usize,
}

struct Interpreter<'a, 'f> {
    fonts: &'f mut Fonts<'a>,
    streams: &'f mut Streams,
    guard: &'f Guard,
    state: State,
    text_matrix: Affine,
    line_matrix: Affine,
    /// From the start of the text that is being shown, to the page.
    run_matrix: Affine,
    /// For each open marked-content sequence, whether it is tagged as a head, foot or watermark.
    marked: Vec<bool>,
    /// The characters that the open marked content stands for, until its first glyph takes them.
    actual_text: Option<String>,
    shapes: Shapes,
    /// What hides text, as the first reading of the page found it.
    covers: Option<&'f Covers>,
    fragments: FragmentBuilder,
    pictures: Vec<Picture>,
    page_area: f64,
    bytes_left: u64,
}

pub(super) fn draw<'a>(
    page: &PdfPage<'a>,
    fonts: &mut Fonts<'a>,
    streams: &mut Streams,
    guard: &Guard,
) -> Result<Drawn> {
    let (width, height) = page.render_dimensions();
    let transform = Affine::new(page.initial_transform(true).as_coeffs());
    let mut covers = None;
    // What hides a word is mostly drawn after it, so a page that hides any is read twice.
    loop {
        let mut interpreter = Interpreter {
            fonts,
            streams,
            guard,
            state: State::new(transform),
            text_matrix: Affine::IDENTITY,
            line_matrix: Affine::IDENTITY,
            run_matrix: Affine::IDENTITY,
            marked: Vec::new(),
            actual_text: None,
            shapes: Shapes::default(),
            covers: covers.as_ref(),
            fragments: FragmentBuilder::new(width, height),
            pictures: Vec::new(),
            page_area: f64::from(width * height),
            bytes_left: limits::PAGE_CONTENT_BYTES,
        };
        interpreter.run_streams(&losses::contents(page.raw())?, page.resources(), 0)?;
        let Interpreter { mut shapes, fragments, mut pictures, .. } = interpreter;
        if covers.is_none() {
            shapes.covers.note_annotations(page.raw(), transform);
            covers = shapes.covers.if_any_applies();
            if covers.is_some() {
                continue;
            }
        }
        let mut page = Page { width, height, rules: shapes.rules, ..Page::default() };
        fragments.finish(&mut page);
        pictures
            .iter_mut()
            .for_each(|picture| picture.turn(page.turns, width.into(), height.into()));
        return Ok(Drawn { page, pictures, curves: shapes.curves });
    }
}

impl<'a> Interpreter<'a, '_> {
    fn run_streams(
        &mut self,
        streams: &[Stream<'a>],
        resources: &Resources<'a>,
        depth: usize,
    ) -> Result<()> {
        let (mut content, mut is_suspect) = (Vec::new(), false);
        for stream in streams {
            let start = content.len();
            let checksum = self.streams.unpack(stream, &mut content)?;
            // Content that is still packed has lost the name of its filter.
            is_suspect |= matches!(checksum, Checksum::Wrong | Checksum::Lost)
                || matches!(content[start..], [b'x' | b'H', 0x01 | 0x5e | 0x80.., ..]);
            content.push(b'\n');
            // The constant stops a page that draws empty forms without end.
            let cost = (content.len() - start) as u64 + 256;
            let too_large =
                || Problem::too_large("content of one page", limits::PAGE_CONTENT_BYTES);
            self.bytes_left = self.bytes_left.checked_sub(cost).ok_or_else(too_large)?;
        }
        let is_well_formed = self.run(&content, resources, depth)?;
        if is_suspect && !is_well_formed { Err(unreadable()) } else { Ok(()) }
    }

    /// Tells whether every instruction was one that PDF defines, with its operands.
    fn run(&mut self, content: &[u8], resources: &Resources<'a>, depth: usize) -> Result<bool> {
        self.guard.check_time()?;
        let mut instructions = UntypedIter::new(content);
        let mut saved = Vec::new();
        let mut fonts_by_name = FxHashMap::<Vec<u8>, Option<usize>>::default();
        let (mut is_well_formed, mut in_text) = (true, false);
        while let Some(instruction) = instructions.next() {
            let (mut numbers, mut count, mut objects) = ([0.0; 6], 0, [None; 2]);
            for operand in instruction.operands() {
                match operand {
                    Object::Number(number) if count < 6 => {
                        (numbers[count], count) = (number.as_f64(), count + 1)
                    }
                    other => objects[usize::from(objects[0].is_some())] = Some(other),
                }
            }
            let state = &mut self.state;
            match (&instruction.operator[..], &numbers[..count], objects[0]) {
                (b"q", ..) => saved.push(state.clone()),
                (b"Q", ..) => *state = saved.pop().unwrap_or_else(|| state.clone()),
                (b"BT", ..) => {
                    in_text = true;
                    self.start_line(Affine::IDENTITY);
                }
                (b"ET", ..) => in_text = false,
                (b"Tm", [_, _, _, _, _, _], _) => self.start_line(Affine::new(numbers)),
                (b"Td", &[x, y], _) => self.move_line(x, y),
                (b"TD", &[x, y], _) => {
                    state.leading = -y;
                    self.move_line(x, y);
                }
                (b"T*", ..) => self.move_line(0.0, -self.state.leading),
                (b"Tc", &[value], _) => state.char_spacing = value,
                (b"Tw", &[value], _) => state.word_spacing = value,
                (b"Tz", &[value], _) => state.stretch = value / 100.0,
                (b"TL", &[value], _) => state.leading = value,
                (b"Tr", &[mode], _) => state.is_invisible = mode == 3.0,
                (b"Ts", &[value], _) => state.rise = value,
                (b"Tf", &[size], Some(Object::Name(name))) => {
                    state.font_size = size;
                    state.font = fonts_by_name.get(&name[..]).copied().unwrap_or_else(|| {
                        *fonts_by_name
                            .entry(name.to_vec())
                            .or_insert(self.fonts.find(&resources.fonts, name))
                    });
                }
                (b"Tj", _, Some(Object::String(text))) => self.show(text.as_bytes()),
                (b"'" | b"\"", spacing, Some(Object::String(text))) => {
                    if let &[word, character] = spacing {
                        (state.word_spacing, state.char_spacing) = (word, character);
                    }
                    self.move_line(0.0, -self.state.leading);
                    self.show(text.as_bytes());
                }
                (b"TJ", _, Some(Object::Array(parts))) => self.show_kerned(parts),
                (b"BMC" | b"BDC", _, tag) => {
                    self.marked.push(tags::is_pagination(tag, objects[1]));
                    self.actual_text = tags::actual_text(objects[1]);
                }
                (b"EMC", ..) => {
                    self.marked.pop();
                    self.actual_text = None;
                }
                (b"BI", _, Some(Object::Stream(picture))) => self.note_picture(picture),
                (b"Do", _, Some(Object::Name(name))) => {
                    if let Some(object) = resources.get_x_object(name) {
                        self.draw_object(object, resources, depth)?;
                    } else if losses::is_lost(&resources.x_objects, name) {
                        return Err(unreadable());
                    }
                }
                (
                    b"h" | b"J" | b"j" | b"M" | b"d" | b"ri" | b"i" | b"CS" | b"sh" | b"MP" | b"DP"
                    | b"BX" | b"EX",
                    ..,
                ) => {}
                (operator, numbers, operand) => {
                    is_well_formed &= self.shapes.follow(operator, numbers, &mut state.paint)
                        || state.paint.set(operator, numbers, operand, resources)
                }
            }
        }
        Ok(is_well_formed && !in_text)
    }

    fn start_line(&mut self, matrix: Affine) {
        (self.line_matrix, self.text_matrix) = (matrix, matrix);
    }

    fn move_line(&mut self, x: f64, y: f64) {
        self.start_line(self.line_matrix.pre_translate(Vec2::new(x, y)));
    }

    fn advance(&mut self, distance: f64) {
        self.text_matrix =
            self.text_matrix.pre_translate(Vec2::new(distance * self.state.stretch, 0.0));
    }

    fn show_kerned(&mut self, parts: &Array) {
        self.show_run(|interpreter, offset| {
            for part in parts.iter::<Object>() {
                match part {
                    Object::String(text) => interpreter.add_glyphs(text.as_bytes(), offset),
                    Object::Number(kern) => {
                        *offset -= kern.as_f64() / 1000.0 * interpreter.state.font_size
                    }
                    _ => {}
                }
            }
        });
    }

    fn show(&mut self, text: &[u8]) {
        self.show_run(|interpreter, offset| interpreter.add_glyphs(text, offset));
    }

    fn show_run(&mut self, add: impl FnOnce(&mut Self, &mut f64)) {
        let state = &self.state;
        let Some(font) = state.font.map(|index| &self.fonts.loaded[index]) else { return };
        self.run_matrix = state.paint.transform
            * self.text_matrix
            * Affine::new([state.stretch, 0.0, 0.0, 1.0, 0.0, state.rise]);
        let style = Style {
            bold: font.bold,
            italic: font.italic,
            family: font.family,
            faint: state.paint.is_faint(),
            in_stamp: state.in_stamp,
            in_cell: false,
            tagged_furniture: self.marked.iter().rev().take(8).any(|&is_pagination| is_pagination),
        };
        self.fragments.start_run(self.run_matrix, state.font_size * f64::from(font.em), style);
        let mut offset = 0.0;
        add(self, &mut offset);
        let run = self.ink(0.0, offset);
        self.shapes.covers.note_run(run);
        self.advance(offset);
    }

    /// A stretch of the text that is being shown.
    fn ink(&self, from: f64, to: f64) -> Ink {
        let (state, matrix) = (&self.state, self.run_matrix);
        let size =
            state.font_size * state.font.map_or(1.0, |index| self.fonts.loaded[index].em.into());
        let [from, to] = [from, to].map(|offset| matrix * Point::new(offset, MIDDLE * size));
        let size = (size * matrix.determinant().abs().sqrt()).abs();
        let shade = if state.is_invisible { Some(0.0) } else { state.paint.fill };
        Ink { from, to, size, shade, run: self.shapes.covers.runs() }
    }

    fn add_glyphs(&mut self, bytes: &[u8], offset: &mut f64) {
        let Some(index) = self.state.font else { return };
        let mut at = 0;
        while at < bytes.len() {
            let font = &mut self.fonts.loaded[index];
            let (code, is_legacy) = (font.read_code(bytes, at), font.is_legacy);
            at += usize::from(code.len.max(1));
            let width = f64::from(font.symbol(code).width) * self.state.font_size;
            let fate = self
                .covers
                .map_or(Fate::Seen, |covers| covers.fate(&self.ink(*offset, *offset + width)));
            let actual = self.actual_text.as_mut().map(std::mem::take);
            let text = actual.as_deref().unwrap_or(&self.fonts.loaded[index].symbol(code).text);
            let (left, advance) = (*offset as f32, width as f32);
            match fate {
                Fate::Redacted if text != " " => self.fragments.add_marked(REDACTED, left, advance),
                Fate::Cancelled if text != " " => self.fragments.skip_glyph(left, advance),
                _ if is_legacy && is_latin_code(text) => {
                    self.fragments.add_marked(UNREADABLE, left, advance)
                }
                _ => self.fragments.add_glyph(text, left, advance),
            }
            let is_space = code.len == 1 && code.value == 32;
            *offset += width
                + self.state.char_spacing
                + if is_space { self.state.word_spacing } else { 0.0 };
        }
    }

    fn note_picture(&mut self, picture: &Stream) {
        let paint = &self.state.paint;
        let area =
            paint.visible(paint.transform.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)));
        if paint.is_opaque() && pictures::is_black_patch(picture) {
            self.shapes.covers.note_paint(area, 0.0);
        }
        self.pictures.push(Picture::new(picture, area));
    }

    fn draw_object(
        &mut self,
        object: Stream<'a>,
        resources: &Resources<'a>,
        depth: usize,
    ) -> Result<()> {
        let dict = object.dict().clone();
        let is_form = dict.get::<Name>(b"Subtype").is_some_and(|subtype| &subtype[..] == b"Form")
            || dict.contains_key(b"BBox") && !dict.contains_key(b"Width");
        if !is_form {
            self.note_picture(&object);
        } else if depth < MAX_FORM_DEPTH {
            let outer = (self.state.clone(), self.text_matrix, self.line_matrix);
            let paint = &mut self.state.paint;
            paint.enter_form(dict.get::<[f64; 6]>(b"Matrix").map_or(Affine::IDENTITY, Affine::new));
            if let Some([x0, y0, x1, y1]) = dict.get::<[f64; 4]>(b"BBox") {
                let area = paint.transform.transform_rect_bbox(Rect::new(x0, y0, x1, y1));
                paint.clip_to(area);
                self.state.in_stamp |= area.area() < STAMP_SHARE * self.page_area;
            }
            let own_resources = dict.get::<Dict>(b"Resources").map(Resources::new);
            self.run_streams(&[object], own_resources.as_ref().unwrap_or(resources), depth + 1)?;
            (self.state, self.text_matrix, self.line_matrix) = outer;
        }
        Ok(())
    }
}

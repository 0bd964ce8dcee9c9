//! Runs a page's drawing instructions for their text, rules and pictures, and paints nothing.
//!
//! Annotations are left out, and with them most digital-signature stamps.

use hayro_font::hayro_syntax::content::UntypedIter;
use hayro_font::hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_font::hayro_syntax::page::{Page as PdfPage, Resources};
use hayro_font::kurbo::{Affine, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::fonts::Fonts;
use super::fragments::FragmentBuilder;
use super::streams::{Checksum, Streams, unreadable};
use super::{losses, tags};
use crate::layout::page::{Page, Rule, Style};
use crate::limits;
use crate::problem::{Problem, Result};

/// Forms inside forms. A loop of forms ends here.
const MAX_FORM_DEPTH: usize = 16;

/// A page, and what else is on it that may hold words.
pub(super) struct Drawn {
    pub page: Page,
    /// Each picture, with the share of the page that it covers.
    pub pictures: Vec<(Option<ObjectIdentifier>, f32)>,
    /// Letters that were turned into outlines are thousands of curves.
    pub curves: usize,
}

#[derive(Clone)]
struct State {
    transform: Affine,
    font: Option<usize>,
    font_size: f64,
    char_spacing: f64,
    word_spacing: f64,
    stretch: f64,
    leading: f64,
    rise: f64,
    pale: bool,
    translucent: bool,
    in_stamp: bool,
}

struct Interpreter<'a, 'f> {
    fonts: &'f mut Fonts<'a>,
    streams: &'f mut Streams,
    state: State,
    text_matrix: Affine,
    line_matrix: Affine,
    /// For each open marked-content sequence, whether it is tagged as a head, foot or watermark.
    marked: Vec<bool>,
    /// The characters that the open marked content stands for, until its first glyph takes them.
    actual_text: Option<String>,
    pen: Point,
    pending_rules: Vec<Rule>,
    fragments: FragmentBuilder,
    drawn: Drawn,
    bytes_left: u64,
}

pub(super) fn draw<'a>(
    page: &PdfPage<'a>,
    fonts: &mut Fonts<'a>,
    streams: &mut Streams,
) -> Result<Drawn> {
    let (width, height) = page.render_dimensions();
    let mut interpreter = Interpreter {
        fonts,
        streams,
        state: State {
            transform: Affine::new(page.initial_transform(true).as_coeffs()),
            font: None,
            font_size: 1.0,
            char_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            pale: false,
            translucent: false,
            in_stamp: false,
        },
        text_matrix: Affine::IDENTITY,
        line_matrix: Affine::IDENTITY,
        marked: Vec::new(),
        actual_text: None,
        pen: Point::ZERO,
        pending_rules: Vec::new(),
        fragments: FragmentBuilder::new(width, height),
        drawn: Drawn {
            page: Page { width, height, ..Page::default() },
            pictures: Vec::new(),
            curves: 0,
        },
        bytes_left: limits::PAGE_CONTENT_BYTES,
    };
    interpreter.run_streams(&losses::contents(page.raw())?, page.resources(), 0)?;
    interpreter.fragments.finish(&mut interpreter.drawn.page);
    Ok(interpreter.drawn)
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
                (b"cm", [_, _, _, _, _, _], _) => state.transform *= Affine::new(numbers),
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
                (b"g" | b"rg" | b"sc" | b"scn", [_] | [_, _, _], _) => {
                    state.pale = numbers[..count].iter().all(|&level| level > 0.6);
                }
                (b"k", ..) => state.pale = numbers.iter().all(|&ink| ink < 0.4),
                (b"gs", _, Some(Object::Name(name))) => {
                    if let Some(opacity) =
                        resources.get_ext_g_state(name).and_then(|dict| dict.get::<f32>(b"ca"))
                    {
                        state.translucent = opacity < 0.65;
                    }
                }
                (b"BMC" | b"BDC", _, tag) => {
                    self.marked.push(tags::is_pagination(tag, objects[1]));
                    self.actual_text = tags::actual_text(objects[1]);
                }
                (b"EMC", ..) => {
                    self.marked.pop();
                    self.actual_text = None;
                }
                (b"m", &[x, y], _) => self.pen = Point::new(x, y),
                (b"l", &[x, y], _) => {
                    self.note_rule(Rect::from_points(self.pen, (x, y)));
                    self.pen = Point::new(x, y);
                }
                (b"re", &[x, y, width, height], _) => {
                    self.note_rule(Rect::new(x, y, x + width, y + height))
                }
                (b"c" | b"v" | b"y", ..) => self.drawn.curves += 1,
                (b"n", ..) => self.pending_rules.clear(),
                (b"f" | b"f*" | b"F" | b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*", ..) => {
                    self.drawn.page.rules.append(&mut self.pending_rules);
                }
                (b"BI", ..) => self.note_picture(None),
                (b"Do", _, Some(Object::Name(name))) => {
                    if let Some(object) = resources.get_x_object(name) {
                        self.draw_object(object, resources, depth)?;
                    } else if losses::is_lost(&resources.x_objects, name) {
                        return Err(unreadable());
                    }
                }
                (
                    b"h" | b"W" | b"W*" | b"w" | b"J" | b"j" | b"M" | b"d" | b"ri" | b"i" | b"G"
                    | b"RG" | b"K" | b"cs" | b"CS" | b"SC" | b"SCN" | b"sc" | b"scn" | b"sh"
                    | b"Tr" | b"MP" | b"DP" | b"BX" | b"EX",
                    ..,
                ) => {}
                _ => is_well_formed = false,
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
        let matrix = state.transform
            * self.text_matrix
            * Affine::new([state.stretch, 0.0, 0.0, 1.0, 0.0, state.rise]);
        let style = Style {
            bold: font.bold,
            italic: font.italic,
            family: font.family,
            faint: state.pale || state.translucent,
            in_stamp: state.in_stamp,
            in_cell: false,
            tagged_furniture: self.marked.iter().rev().take(8).any(|&is_pagination| is_pagination),
        };
        self.fragments.start_run(matrix, state.font_size * f64::from(font.em), style);
        let mut offset = 0.0;
        add(self, &mut offset);
        self.advance(offset);
    }

    fn add_glyphs(&mut self, bytes: &[u8], offset: &mut f64) {
        let state = &self.state;
        let Some(font) = state.font.map(|index| &mut self.fonts.loaded[index]) else { return };
        let mut at = 0;
        while at < bytes.len() {
            let code = font.read_code(bytes, at);
            at += usize::from(code.len.max(1));
            let symbol = font.symbol(code);
            let width = f64::from(symbol.width) * state.font_size;
            let actual = self.actual_text.as_mut().map(std::mem::take);
            self.fragments.add_glyph(
                actual.as_deref().unwrap_or(&symbol.text),
                *offset as f32,
                width as f32,
            );
            *offset += width
                + state.char_spacing
                + if code.len == 1 && code.value == 32 { state.word_spacing } else { 0.0 };
        }
    }

    fn note_rule(&mut self, shape: Rect) {
        let shape = self.state.transform.transform_rect_bbox(shape);
        if shape.height() < 2.5 && shape.width() > 30.0 {
            self.pending_rules.push(Rule {
                left: shape.x0 as f32,
                right: shape.x1 as f32,
                y: shape.y0 as f32,
            });
        }
    }

    fn share_of_page(&self, shape: Rect) -> f32 {
        self.state.transform.transform_rect_bbox(shape).area() as f32
            / (self.drawn.page.width * self.drawn.page.height)
    }

    fn note_picture(&mut self, object: Option<ObjectIdentifier>) {
        self.drawn.pictures.push((object, self.share_of_page(Rect::new(0.0, 0.0, 1.0, 1.0))));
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
            self.note_picture(Some(object.obj_id()));
        } else if depth < MAX_FORM_DEPTH {
            let outer = (self.state.clone(), self.text_matrix, self.line_matrix);
            self.state.transform *=
                dict.get::<[f64; 6]>(b"Matrix").map_or(Affine::IDENTITY, Affine::new);
            if let Some([x0, y0, x1, y1]) = dict.get::<[f64; 4]>(b"BBox") {
                self.state.in_stamp |= self.share_of_page(Rect::new(x0, y0, x1, y1)) < 0.06;
            }
            let own_resources = dict.get::<Dict>(b"Resources").map(Resources::new);
            self.run_streams(&[object], own_resources.as_ref().unwrap_or(resources), depth + 1)?;
            (self.state, self.text_matrix, self.line_matrix) = outer;
        }
        Ok(())
    }
}

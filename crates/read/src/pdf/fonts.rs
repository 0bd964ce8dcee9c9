//! Fonts, as far as text needs them: each code's characters and width, worked out once.

use std::sync::Arc;

use hayro_font::hayro_cmap::{BfString, load_embedded};
use hayro_font::hayro_syntax::object::{Array, Dict, Name, ObjectIdentifier, Stream};
use hayro_font::{
    CMapResolverFn, CharCode, Font, FontCache, FontGlyph, FontQuery, FontResolverFn, StandardFont,
};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::losses;
use super::streams::Streams;
use crate::problem::{Problem, Result};
use crate::prose::garble::is_legacy_font;
use crate::prose::setting::Family;
use crate::prose::typing::push_plain;

/// What a character code prints.
#[derive(Clone)]
pub(super) struct Symbol {
    /// Its characters, with ligatures spelt out. U+FFFD if the font does not say.
    pub text: SmolStr,
    /// Its advance, as a share of the font size.
    pub width: f32,
    is_known: bool,
}

pub(super) struct TextFont<'a> {
    font: Font<'a>,
    /// `None` if a page names a font that is not there.
    dict: Option<Dict<'a>>,
    pub bold: bool,
    pub italic: bool,
    pub family: Family,
    /// Whether it puts an Indian script on Latin codes.
    pub is_legacy: bool,
    /// The height of an em, as a share of the font size. Only Type 3 fonts choose their own.
    pub em: f32,
    symbols: Vec<Option<Symbol>>,
}

pub(super) struct Fonts<'a> {
    cache: FontCache<'a>,
    standard_fonts: FontResolverFn,
    cmaps: CMapResolverFn,
    by_object: FxHashMap<ObjectIdentifier, Option<usize>>,
    pub loaded: Vec<TextFont<'a>>,
}

impl<'a> Fonts<'a> {
    pub fn new() -> Self {
        Self {
            cache: FontCache::new(),
            standard_fonts: Arc::new(|query| match query {
                FontQuery::Standard(font) => Some(font.get_font_data()),
                FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
            }),
            cmaps: Arc::new(load_embedded),
            by_object: FxHashMap::default(),
            loaded: Vec::new(),
        }
    }

    /// The index in `loaded` of a font that a page's resources name.
    pub fn find(&mut self, resources: &Dict<'a>, name: &Name<'_>) -> Option<usize> {
        let object = resources.get_ref(name).map(ObjectIdentifier::from);
        if let Some(known) = object.and_then(|object| self.by_object.get(&object)) {
            return *known;
        }
        let index = self.load(resources.get::<Dict>(name));
        self.by_object.extend(object.map(|object| (object, index)));
        index
    }

    /// Fails if damage to a font has left some of the text unknown.
    pub fn check(&self, streams: &mut Streams) -> Result<()> {
        for font in &self.loaded {
            let map = font.dict.as_ref().and_then(|dict| dict.get::<Stream>(b"ToUnicode"));
            if let Some(map) = map {
                streams.unpack(&map, &mut Vec::new())?;
            }
            if font.symbols.iter().flatten().any(|symbol| !symbol.is_known)
                && font.dict.as_ref().is_none_or(losses::is_font_damaged)
            {
                return Err(Problem::damaged("PDF", "one of its fonts cannot be read"));
            }
        }
        Ok(())
    }

    fn load(&mut self, found: Option<Dict<'a>>) -> Option<usize> {
        let dict = &found.clone().unwrap_or_default();
        let font = self.cache.font(dict, &self.standard_fonts, &self.cmaps);
        let font = font
            .or_else(|| self.cache.standard_font(StandardFont::Helvetica, &self.standard_fonts))?;
        let name = dict.get::<Name>(b"BaseFont");
        let name = name.as_ref().map_or("", Name::as_str);
        let (bold, family) = (name.contains("Bold"), Family::named(name));
        let italic = name.contains("Ital") || name.contains("Oblique") || is_slanted(dict);
        let mut font = TextFont {
            font,
            dict: found,
            bold,
            italic,
            family,
            is_legacy: is_legacy_font(name),
            em: 1.0,
            symbols: Vec::new(),
        };
        if dict.contains_key(b"CharProcs") {
            let widths = (0..256)
                .map(|value| font.font.code_advance(CharCode { value, len: 1 }).x as f32 / 1000.0);
            let widest = widths.fold(0.0, f32::max);
            if widest > 0.0 && !(0.4..1.6).contains(&widest) {
                font.em = widest;
            }
        }
        self.loaded.push(font);
        Some(self.loaded.len() - 1)
    }
}

impl TextFont<'_> {
    pub fn read_code(&self, bytes: &[u8], offset: usize) -> CharCode {
        self.font.read_code(bytes, offset)
    }

    pub fn symbol(&mut self, code: CharCode) -> &Symbol {
        // Longer codes share one slot, which is filled afresh each time.
        const LONG: usize = 1 << 16;
        let slot = (code.value as usize).min(LONG);
        if slot >= self.symbols.len() {
            self.symbols.resize(slot + 1, None);
        } else if slot == LONG {
            self.symbols[slot] = None;
        }
        self.symbols[slot].get_or_insert_with(|| look_up(&self.font, code))
    }
}

fn is_slanted(font: &Dict) -> bool {
    let descendant =
        font.get::<Array>(b"DescendantFonts").and_then(|fonts| fonts.iter::<Dict>().next());
    let descriptor = descendant.as_ref().unwrap_or(font).get::<Dict>(b"FontDescriptor");
    descriptor.and_then(|own| own.get::<f32>(b"ItalicAngle")).is_some_and(|angle| angle.abs() > 5.0)
}

fn look_up(font: &Font, code: CharCode) -> Symbol {
    let unicode = match font.glyph(font.map_code(code), code) {
        FontGlyph::Outline(glyph) => glyph.as_unicode(),
        FontGlyph::Type3(glyph) => glyph.as_unicode(),
    };
    let is_known = unicode.is_some();
    let raw = match unicode {
        Some(BfString::Char(character)) => character.to_string(),
        Some(BfString::String(string)) => string,
        None if code.len == 1 && (32..127).contains(&code.value) => {
            char::from(code.value as u8).to_string()
        }
        None => '\u{fffd}'.to_string(),
    };
    let mut text = String::new();
    // A soft hyphen that is drawn is a hyphen.
    push_plain(&mut text, &raw.replace('\u{ad}', "-"));
    let text = if text.trim().is_empty() && !text.is_empty() { " ".into() } else { text.into() };
    Symbol { text, width: font.code_advance(code).x as f32 / 1000.0, is_known }
}

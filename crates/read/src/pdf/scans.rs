//! Finds the pages without a usable text layer, and renders them for OCR.

use hayro_font::hayro_syntax::Pdf;
use peshkar_document::Judgment;
use rustc_hash::FxHashMap;

use super::content::Drawn;
use super::watchdog::Watchdog;
use crate::layout::{self, page::Page};
use crate::problem::{Problem, Result};
use crate::{language, limits, ocr};

/// A scan may carry this much real text, in stamps and running heads.
const STAMP_BYTES: usize = 400;

pub(super) struct Scanner<'a> {
    pub pdf: &'a Pdf,
    pub watchdog: &'a Watchdog,
    pub enabled: bool,
}

impl Scanner<'_> {
    /// The pages, with OCR in place of each text layer that is missing or has no known characters.
    pub fn fill_in(&self, drawn: Vec<Drawn>) -> Result<Vec<Page>> {
        let has_text_layer = drawn
            .iter()
            .any(|drawn| text_bytes(&drawn.page) > STAMP_BYTES && !is_unmapped(&drawn.page));
        // A picture that several pages of a typeset file share is an emblem, not a scan.
        let mut uses = FxHashMap::<_, usize>::default();
        for object in
            drawn.iter().flat_map(|drawn| &drawn.pictures).filter_map(|(object, _)| *object)
        {
            *uses.entry(object).or_default() += 1;
        }
        let mut pages = Vec::with_capacity(drawn.len());
        let mut illegible = 0;
        for (index, Drawn { page, pictures, curves }) in drawn.into_iter().enumerate() {
            let own = pictures.iter().filter(|(object, _)| {
                object.is_none_or(|object| uses[&object] == 1 || !has_text_layer)
            });
            let covered: f32 = own.map(|(_, share)| share).sum();
            let bytes = if is_unmapped(&page) { 0 } else { text_bytes(&page) };
            let is_scan = is_unmapped(&page)
                || bytes <= STAMP_BYTES && covered > 0.6
                || bytes <= STAMP_BYTES / 10 && (covered > 0.25 || curves > 2000);
            // A page with some real text, in a typeset file, may be only a pasted exhibit or a signature.
            let is_optional = has_text_layer && (bytes > 0 || !self.enabled);
            pages.push(match is_scan.then(|| self.recognise(index)) {
                Some(Ok((scanned, is_legible))) if text_bytes(&scanned) >= bytes * 3 / 2 => {
                    illegible += usize::from(!is_legible);
                    scanned
                }
                Some(Err(problem)) if !(is_optional && problem.kind == "needs_ocr") => {
                    return Err(problem);
                }
                _ => Page { scanned: covered > 0.85, ..page },
            });
            if illegible >= 3 && illegible == pages.len() {
                break;
            }
        }
        if illegible * 2 > pages.len() && !has_text_layer {
            Err(ocr::illegible())
        } else {
            Ok(pages)
        }
    }

    /// For a text layer that is gibberish: the whole judgment by OCR, if one page reads as English.
    pub fn whole_if_english(&self) -> Option<Judgment> {
        let count = self.pdf.pages().len();
        let (sample, is_legible) = self.recognise((count - 1) / 2).ok()?;
        let sample = layout::judgment(vec![sample]).text;
        if !is_legible || sample.is_empty() || language::check(&sample).is_err() {
            return None;
        }
        let pages = (0..count).map(|index| self.recognise(index).ok().map(|(page, _)| page));
        Some(layout::judgment(pages.collect::<Option<_>>()?))
    }

    fn recognise(&self, index: usize) -> Result<(Page, bool)> {
        let subject = format!("page {} is a scan or has no usable text", index + 1);
        ocr::require(self.enabled, &subject)?;
        self.watchdog.allow(limits::OCR_PAGE_TIME * 5)?;
        ocr::page(self.render(index).ok_or_else(|| {
            Problem::new("needs_ocr", subject + ", and this build lacks the `ocr` feature")
        })?)
    }

    #[cfg(feature = "ocr")]
    fn render(&self, index: usize) -> Option<ocr::Bitmap> {
        const DOTS_PER_INCH: f32 = 300.0;
        const LONGEST_SIDE: f32 = 4200.0;
        let page = &self.pdf.pages()[index];
        let (width, height) = page.render_dimensions();
        let scale = (DOTS_PER_INCH / 72.0).min(LONGEST_SIDE / width.max(height));
        let bg_color = hayro::vello_cpu::color::palette::css::WHITE;
        let settings = hayro::hayro_interpret::InterpreterSettings {
            render_content: hayro::hayro_interpret::RenderContent::PAGE,
            ..Default::default()
        };
        let size = hayro::PixmapSettings { x_scale: scale, y_scale: scale, bg_color };
        let pixmap =
            hayro::render(page, &hayro::RenderCache::new(), &settings, &Default::default(), &size);
        Some(ocr::Bitmap {
            width: pixmap.width().into(),
            grey: pixmap.data().iter().map(|pixel| pixel.g).collect(),
        })
    }

    #[cfg(not(feature = "ocr"))]
    fn render(&self, _: usize) -> Option<ocr::Bitmap> {
        None
    }
}

fn text_bytes(page: &Page) -> usize {
    page.fragments.iter().map(|fragment| fragment.text.len()).sum()
}

/// Whether the fonts do not say which characters most of the page's glyphs are.
fn is_unmapped(page: &Page) -> bool {
    let texts = || page.fragments.iter().map(|fragment| fragment.text.as_str());
    let unknown: usize =
        texts().filter(|text| !text.is_ascii()).map(|text| text.matches('\u{fffd}').count()).sum();
    unknown > 40 && unknown * 2 > texts().map(|text| text.chars().count()).sum()
}

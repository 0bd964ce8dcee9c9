//! Fills the gaps in a text layer by OCR. Without OCR, it marks them or refuses the file.

use hayro_font::hayro_syntax::Pdf;
use hayro_font::kurbo::Rect;
use peshkar_document::UNREADABLE;

use super::deadline::Guard;
use super::gaps::{Gaps, area_of, paper};
use crate::layout::page::{Fragment, Page, usual_size};
use crate::limits;
use crate::ocr::bitmap::Bitmap;
use crate::ocr::{self, Reading};
use crate::problem::{Problem, Result};
use crate::prose::cues::{leads_in, lower_case_words};

/// The resolutions at which a page is looked at for lines of text, and read.
const GLANCE_DPI: f32 = 130.0;
const OCR_DPI: f32 = 300.0;

/// Type larger than this, in points, is a watermark, and the picture under it is kept.
const LARGEST_TYPE: f32 = 24.0;

/// Without OCR, words that fill less of a page than this are marked, if the judgment goes on after them.
const SMALL_SHARE: f64 = 0.33;

/// A file whose first pages are all illegible is given up after this many.
const ILLEGIBLE_PAGES: usize = 3;

pub(super) struct Scanner<'a> {
    pub pdf: &'a Pdf,
    pub guard: &'a Guard,
    pub enabled: bool,
}

impl Scanner<'_> {
    pub fn fill_in(&self, found: Vec<(Page, Gaps)>) -> Result<Vec<Page>> {
        if found.iter().all(|(_, gaps)| gaps.pictures.is_empty() && gaps.garbled.is_empty()) {
            return Ok(found.into_iter().map(|(page, _)| page).collect());
        }
        let typed = || {
            found.iter().flat_map(|(page, _)| &page.fragments).filter(|fragment| is_prose(fragment))
        };
        let mut bytes_left: usize = typed().map(|fragment| fragment.text.len()).sum();
        let is_typed =
            found.iter().any(|(page, gaps)| !gaps.is_scan && page.fragments.iter().any(is_prose));
        let size = is_typed.then(|| usual_size(typed()));
        let (mut pages, mut illegible, mut in_extract) = (Vec::new(), 0, false);
        for (index, (mut page, gaps)) in found.into_iter().enumerate() {
            let areas = self.areas_with_words(index, &page, &gaps);
            let top = areas.iter().map(|area| area.y0 as f32).fold(f32::MAX, f32::min);
            let above = || {
                page.fragments
                    .iter()
                    .filter(|fragment| fragment.baseline < top + 2.0 && is_prose(fragment))
            };
            let last = above().max_by(|a, b| a.baseline.total_cmp(&b.baseline));
            in_extract = last.map_or(in_extract, |last| {
                page.fragments.iter().any(|own| {
                    (last.baseline..top + 2.0).contains(&own.baseline) && leads_in(&own.text)
                })
            });
            let bytes_after = bytes_left
                - above().map(|fragment| fragment.text.len()).sum::<usize>().min(bytes_left);
            bytes_left -= page
                .fragments
                .iter()
                .filter(|own| is_prose(own))
                .map(|own| own.text.len())
                .sum::<usize>();
            if !areas.is_empty() {
                let is_small =
                    areas.iter().map(Rect::area).sum::<f64>() < SMALL_SHARE * paper(&page).area();
                let is_inside = ocr::may_be_marked(in_extract, is_small, bytes_after);
                let reading = match self.recognise(index, &page, &areas, &gaps) {
                    Err(problem) if problem.kind == "needs_ocr" && is_inside => None,
                    reading => Some(reading?).filter(|reading| reading.is_legible),
                };
                illegible += usize::from(reading.is_none());
                fill(&mut page, reading, &areas, size);
            }
            pages.push(page);
            if !is_typed && illegible >= ILLEGIBLE_PAGES && illegible == pages.len() {
                break;
            }
        }
        if !is_typed && illegible * 2 > pages.len() { Err(ocr::illegible()) } else { Ok(pages) }
    }

    fn areas_with_words(&self, index: usize, page: &Page, gaps: &Gaps) -> Vec<Rect> {
        let mut areas = gaps.pictures.clone();
        // A scan with nothing typed on it need not be looked at first, unless it may be a blank last page.
        let is_bare_scan =
            gaps.is_scan && page.fragments.is_empty() && (self.enabled || index == 0);
        if !areas.is_empty() && !is_bare_scan {
            match self.render(index, GLANCE_DPI, page, &areas) {
                Some((bitmap, scale)) => {
                    areas.retain(|area| bitmap.crop(dots(*area, scale)).shows_words(scale as f32))
                }
                None => areas.retain(|area| area.area() > SMALL_SHARE * paper(page).area()),
            }
        }
        areas.extend(
            gaps.garbled
                .iter()
                .map(|fragment| area_of(fragment).inflate(fragment.size.into(), 1.0)),
        );
        areas
    }

    fn recognise(&self, index: usize, page: &Page, areas: &[Rect], gaps: &Gaps) -> Result<Reading> {
        let fault = match gaps {
            Gaps { is_scan: true, .. } => "is a scan",
            Gaps { garbled, .. } if !garbled.is_empty() => "has garbled text",
            _ => "has words in a picture",
        };
        let subject = format!("page {} {fault}", index + 1);
        ocr::require(self.enabled, &subject)?;
        let lacking =
            || Problem::new("needs_ocr", subject + ", and this build lacks the `ocr` feature");
        let (bitmap, _) = self.render(index, OCR_DPI, page, areas).ok_or_else(lacking)?;
        let reading = ocr::page(bitmap, page.width);
        self.guard.allow(limits::PAGE_TIME);
        reading
    }

    /// The areas of a page without the typed text on them, and the dots to a point.
    fn render(&self, index: usize, dpi: f32, page: &Page, areas: &[Rect]) -> Option<(Bitmap, f64)> {
        self.guard.allow(limits::OCR_PAGE_TIME);
        let (mut bitmap, scale) = paint(&self.pdf.pages()[index], dpi)?;
        (0..(4 - page.turns) % 4).for_each(|_| bitmap = bitmap.turned());
        bitmap.keep_only(&areas.iter().map(|area| dots(*area, scale)).collect::<Vec<_>>());
        for typed in
            page.fragments.iter().filter(|typed| typed.size < LARGEST_TYPE && !typed.style.faint)
        {
            bitmap.erase(dots(area_of(typed).inflate(1.0, 0.0), scale));
        }
        Some((bitmap, scale))
    }
}

fn is_prose(fragment: &Fragment) -> bool {
    lower_case_words(&fragment.text) >= 3
}

fn dots(area: Rect, scale: f64) -> [usize; 4] {
    [area.x0, area.y0, area.x1, area.y1].map(|points| (points * scale).round() as usize)
}

/// Puts what was read on the page, in the `size` of the file's typed text, or marks the areas as unread.
fn fill(page: &mut Page, reading: Option<Reading>, areas: &[Rect], size: Option<f32>) {
    let Some(Reading { page: mut read, .. }) = reading else {
        let mark = |area: &Rect| {
            let size = size.unwrap_or(12.0);
            Fragment::plain(
                UNREADABLE.into(),
                area.x0 as f32,
                area.x1 as f32,
                area.center().y as f32,
                size,
            )
        };
        return page.fragments.extend(areas.iter().map(mark));
    };
    if let Some(size) = size {
        let scale = size / usual_size(&read.fragments);
        read.fragments.iter_mut().for_each(|fragment| fragment.size *= scale);
    }
    page.scanned |= !read.fragments.is_empty();
    if read.turns == 0 || read.text_bytes() < page.text_bytes() {
        // A sideways extract is put where its picture stood.
        let (top, height) = (areas[0].y0 as f32, areas[0].height() as f32);
        for fragment in read.fragments.iter_mut().filter(|_| read.turns != 0) {
            fragment.baseline = top + height * fragment.baseline / read.height;
            fragment.size *= height / read.height;
        }
        page.fragments.append(&mut read.fragments);
    } else {
        *page = read;
    }
}

#[cfg(feature = "ocr")]
fn paint(page: &hayro_font::hayro_syntax::page::Page, dpi: f32) -> Option<(Bitmap, f64)> {
    const LONGEST_INCHES: f32 = 14.0;
    let (width, height) = page.render_dimensions();
    let scale = (dpi / 72.0).min(dpi * LONGEST_INCHES / width.max(height));
    let bg_color = hayro::vello_cpu::color::palette::css::WHITE;
    let settings = hayro::hayro_interpret::InterpreterSettings {
        render_content: hayro::hayro_interpret::RenderContent::PAGE,
        ..Default::default()
    };
    let size = hayro::PixmapSettings { x_scale: scale, y_scale: scale, bg_color };
    let pixmap =
        hayro::render(page, &hayro::RenderCache::new(), &settings, &Default::default(), &size);
    let grey = pixmap.data().iter().map(|pixel| pixel.g).collect();
    Some((Bitmap::new(pixmap.width().into(), grey), scale.into()))
}

#[cfg(not(feature = "ocr"))]
fn paint(_: &hayro_font::hayro_syntax::page::Page, _: f32) -> Option<(Bitmap, f64)> {
    None
}

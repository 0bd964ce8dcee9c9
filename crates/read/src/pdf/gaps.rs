//! Finds the parts of a page whose words are not in its text layer.

use hayro_font::kurbo::Rect;
use rustc_hash::FxHashMap;

use super::content::Drawn;
use super::pictures::Picture;
use crate::layout::page::{Fragment, Page};
use crate::ocr;
use crate::prose::garble;

/// Where typed letters cover more of a picture than this, it is a background or has its own text layer.
const TYPED_SHARE: f64 = 0.09;

/// More curves than this on a page may be letters that were turned into outlines.
const MOST_CURVES: usize = 2000;

/// The share of a page that a scan covers.
const SCAN_SHARE: f64 = 0.6;

#[derive(Default)]
pub(super) struct Gaps {
    /// Pictures that may show words.
    pub pictures: Vec<Rect>,
    /// Whether they fill the page.
    pub is_scan: bool,
    /// The lines whose text was garbled, and has been taken out.
    pub garbled: Vec<Fragment>,
}

/// Each page without its garbled lines, and its gaps.
pub(super) fn find(drawn: Vec<Drawn>) -> Vec<(Page, Gaps)> {
    // A picture that comes back in the same place is an emblem or a letterhead.
    let likeness =
        |picture: &Picture| (picture.fingerprint, picture.area.x0 as i32, picture.area.y0 as i32);
    let mut uses = FxHashMap::<_, usize>::default();
    for picture in drawn.iter().flat_map(|drawn| &drawn.pictures) {
        *uses.entry(likeness(picture)).or_default() += 1;
    }
    let is_typed =
        drawn.iter().any(|drawn| typed_share(&drawn.page, paper(&drawn.page)) > TYPED_SHARE / 2.0);
    let gaps = |Drawn { mut page, pictures, curves }| {
        let paper = paper(&page);
        let own = pictures.iter().filter(|picture| uses[&likeness(picture)] == 1 || !is_typed);
        let mut areas: Vec<Rect> = own.map(|picture| picture.area.intersect(paper)).collect();
        let covered = areas.iter().map(Rect::area).sum::<f64>() / paper.area();
        page.scanned = covered > 0.85;
        join_strips(&mut areas);
        areas.extend((curves > MOST_CURVES).then_some(paper));
        areas.retain(|area| {
            ocr::has_room_for_words(area.width() as f32, area.height() as f32)
                && typed_share(&page, *area) < TYPED_SHARE
        });
        let is_scan = covered > SCAN_SHARE && !areas.is_empty();
        let garbled = take_garbled(&mut page);
        (page, Gaps { pictures: areas, is_scan, garbled })
    };
    drawn.into_iter().map(gaps).collect()
}

/// A page without its text layer, to be read as a scan.
pub(super) fn whole_page(Drawn { page, .. }: Drawn) -> (Page, Gaps) {
    let gaps = Gaps { pictures: vec![paper(&page)], is_scan: true, garbled: Vec::new() };
    (Page { fragments: Vec::new(), ..page }, gaps)
}

pub(super) fn paper(page: &Page) -> Rect {
    Rect::new(0.0, 0.0, page.width.into(), page.height.into())
}

/// The box round a fragment's letters.
pub(super) fn area_of(fragment: &Fragment) -> Rect {
    let Fragment { left, right, baseline, size, .. } = *fragment;
    Rect::new(
        left.into(),
        (baseline - 0.9 * size).into(),
        right.into(),
        (baseline + 0.3 * size).into(),
    )
}

fn typed_share(page: &Page, area: Rect) -> f64 {
    let typed = page.fragments.iter().filter(|fragment| !fragment.style.faint);
    typed.map(|fragment| area_of(fragment).intersect(area).area()).sum::<f64>() / area.area()
}

/// Printers and scanners cut a picture into strips.
fn join_strips(areas: &mut Vec<Rect>) {
    areas.dedup_by(|next, area| {
        let touches = area.inflate(1.0, 1.0).overlaps(*next)
            && area.union(*next).area() < 1.1 * (area.area() + next.area());
        *area = if touches { area.union(*next) } else { *area };
        touches
    });
}

fn take_garbled(page: &mut Page) -> Vec<Fragment> {
    let mut text = String::with_capacity(page.text_bytes() + page.fragments.len());
    page.fragments.iter().for_each(|fragment| text.extend([&fragment.text, " "]));
    let mut passages = garble::passages(&text);
    passages.retain(|passage| !garble::is_legacy_script(&text[passage.clone()]));
    // A short line beside a garbled passage has too few letters to show that it is garbled too.
    let is_mostly = passages.iter().map(|passage| passage.len()).sum::<usize>() * 2 > text.len()
        || garble::is_throughout(&text);
    let mut start = 0;
    let is_garbled = |fragment: &mut Fragment| {
        let own = start..start + fragment.text.len();
        start = own.end + 1;
        is_mostly
            || passages.iter().any(|passage| passage.start < own.end && own.start < passage.end)
    };
    page.fragments.extract_if(.., is_garbled).collect()
}

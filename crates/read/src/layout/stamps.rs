//! Furniture that can lie anywhere on a page: watermarks, signature stamps and margin letters.

use std::hash::BuildHasher;

use peshkar_document::{REDACTED, UNREADABLE};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::page::{ASCENT, Fragment, Page};
use crate::prose::cues::has_neutral_citation;

/// Places are compared on a grid of this many points.
const GRID: f32 = 4.0;

/// Type as a share of the body's: a watermark's is larger, the body's not smaller, and a stamp's smaller.
const WATERMARK_TYPE: f32 = 1.7;
const BODY_TYPE: f32 = 0.85;
const STAMP_TYPE: f32 = 0.8;

/// Type below this many points is too small for a note in the margin.
const TINY_TYPE: f32 = 6.5;

/// The part of a page's height that is clear of its heads and feet.
const AMID_TEXT: std::ops::Range<f32> = 0.15..0.85;

/// A line of more bytes than this shows where the margins are.
const LONG_LINE: usize = 25;

/// The greatest share of the page's width that a stamp takes.
const WIDEST_STAMP: f32 = 0.4;

/// The ems between a stamp's lines, and by which a stamp overlaps the text under it.
const STACK_GAP: f32 = 1.2;
const OVERLAP: f32 = 0.4;

/// Margin letters are fewer than this to a page's height, and their steps differ by less than this factor.
const MOST_MARGIN_LETTERS: f32 = 20.0;
const EVEN_STEP: f32 = 1.4;

/// The most bytes in one line of a stamp or watermark.
const LONGEST_STAMP: usize = 80;

/// A page with more small print than this has no stamp that can be told from it.
const MOST_SMALL_FRAGMENTS: usize = 300;

pub(super) fn remove(pages: &mut [Page], body_size: f32, is_order_sheet: bool) {
    let place = |fragment: &Fragment| {
        FxBuildHasher.hash_one((
            &fragment.text,
            (fragment.left / GRID) as i32,
            (fragment.baseline / GRID) as i32,
        ))
    };
    let mut pages_with = FxHashMap::<u64, usize>::default();
    for fragment in pages
        .iter()
        .flat_map(|page| &page.fragments)
        .filter(|fragment| fragment.text.len() <= LONGEST_STAMP)
    {
        *pages_with.entry(place(fragment)).or_default() += 1;
    }
    let (several, most) = ((pages.len() / 2).clamp(2, 8), (pages.len() * 4).div_ceil(5).max(3));
    let margins = margins(pages.iter().flat_map(|page| &page.fragments), body_size);
    for (index, page) in pages.iter_mut().enumerate() {
        let page_is_first = index == 0;
        page.fragments.retain(|fragment| {
            let is_large = fragment.size > WATERMARK_TYPE * body_size;
            let count =
                if fragment.text.len() <= LONGEST_STAMP { pages_with[&place(fragment)] } else { 1 };
            let is_odd = is_large || fragment.style.faint || fragment.style.in_stamp;
            // What recurs near an edge is left for the heads and feet, which go by whole rows.
            let is_amid_text =
                fragment.text.len() > 5 && AMID_TEXT.contains(&(fragment.baseline / page.height));
            let is_stamp = is_large && fragment.style.faint
                || is_odd && count >= several
                || is_amid_text && count >= most && !is_order_sheet;
            !is_stamp
                || page_is_first && has_neutral_citation(&fragment.text)
                || fragment.text.contains(REDACTED)
                || fragment.text.contains(UNREADABLE)
        });
        remove_small_print(page, body_size, margins);
        remove_margin_letters(page);
    }
}

/// The left and right edges of the body text.
fn margins<'a>(fragments: impl Iterator<Item = &'a Fragment>, body_size: f32) -> (f32, f32) {
    let long = fragments.filter(|fragment| {
        fragment.size > BODY_TYPE * body_size && fragment.text.len() > LONG_LINE
    });
    let (mut lefts, mut rights): (Vec<f32>, Vec<f32>) =
        long.map(|fragment| (fragment.left, fragment.right)).unzip();
    if lefts.is_empty() {
        return (f32::MIN, f32::MAX);
    }
    let tenth = lefts.len() / 10;
    (
        *lefts.select_nth_unstable_by(tenth, f32::total_cmp).1,
        *rights.select_nth_unstable_by(tenth, |a, b| b.total_cmp(a)).1,
    )
}

/// A stamp is a narrow stack of small print that is boxed, lies over the text, or tells when it was signed.
fn remove_small_print(page: &mut Page, body_size: f32, (left_margin, right_margin): (f32, f32)) {
    let fragments = &page.fragments;
    let is_small =
        |fragment: &Fragment| fragment.size < STAMP_TYPE * body_size || fragment.style.in_stamp;
    let is_marker = |fragment: &Fragment| fragment.text.len() <= 3;
    let is_footnote = |at: usize| {
        let opening = fragments[at].text.split(' ').next().unwrap_or_default();
        opening.trim_end_matches('.').parse::<u16>().is_ok()
            || at > 0
                && fragments[at - 1].text.parse::<u16>().is_ok()
                && (fragments[at - 1].baseline - fragments[at].baseline).abs() < fragments[at].size
    };
    let is_loose = |at: usize| {
        !is_marker(&fragments[at])
            && !is_footnote(at)
            && fragments[at].right - fragments[at].left < WIDEST_STAMP * page.width
    };
    let mut free: Vec<usize> = (0..fragments.len())
        .filter(|&at| fragments[at].style.in_stamp || is_small(&fragments[at]) && is_loose(at))
        .collect();
    if free.len() > MOST_SMALL_FRAGMENTS {
        return;
    }
    let mut stamped = vec![false; fragments.len()];
    while let Some(seed) = free.pop() {
        let mut stack = vec![seed];
        let mut next = 0;
        while let Some(member) = stack.get(next).map(|&at| &fragments[at]) {
            stack.extend(free.extract_if(.., |at| touches(member, &fragments[*at], STACK_GAP)));
            next += 1;
        }
        let members = || stack.iter().map(|&at| &fragments[at]);
        let extent = |edge: fn(&Fragment) -> f32| {
            members()
                .map(edge)
                .fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let (left, right, (top, bottom)) =
            (extent(|f| f.left).0, extent(|f| f.right).1, extent(|f| f.baseline));
        let is_stacked = bottom - top > ASCENT * fragments[seed].size
            && right - left < WIDEST_STAMP * page.width;
        let is_outside = right < left_margin || left > right_margin;
        let is_tiny = members().all(|member| member.size < TINY_TYPE);
        let is_boxed = members().all(|member| member.style.in_stamp);
        let has_time = members()
            .any(|member| member.text.split(' ').any(|word| word.matches(':').count() >= 2));
        let says =
            |words: &str| members().any(|member| member.text.to_ascii_lowercase().contains(words));
        let is_signed = has_time && says("sign") || is_stacked && says("signed by");
        let lies_over_text = || {
            members().any(|member| {
                fragments.iter().any(|other| !is_small(other) && touches(member, other, -OVERLAP))
            })
        };
        if is_outside && is_tiny
            || is_signed
            || is_stacked && (is_boxed && (is_outside || has_time) || lies_over_text())
        {
            stack.iter().for_each(|&at| stamped[at] = true);
        }
    }
    let mut stamped = stamped.into_iter();
    page.fragments.retain(|_| stamped.next() != Some(true));
}

/// Whether two fragments come within `reach` ems of each other. A negative reach demands overlap.
fn touches(a: &Fragment, b: &Fragment, reach: f32) -> bool {
    let reach = reach * a.size.min(b.size);
    a.left < b.right + reach
        && b.left < a.right + reach
        && a.baseline - ASCENT * a.size < b.baseline + reach
        && b.baseline - ASCENT * b.size < a.baseline + reach
}

/// Law reports letter their margins from A to H, down the whole page.
fn remove_margin_letters(page: &mut Page) {
    let is_letter =
        |fragment: &Fragment| matches!(fragment.text.as_bytes(), [b'A'..=b'H' | b'a'..=b'h']);
    if page.fragments.iter().filter(|fragment| is_letter(fragment)).count() < 4 {
        return;
    }
    let (left, right) = margins(page.fragments.iter(), 0.0);
    let is_in_margin = |fragment: &Fragment| {
        is_letter(fragment) && (fragment.right < left || fragment.left > right)
    };
    let heights = page
        .fragments
        .iter()
        .filter(|fragment| is_in_margin(fragment))
        .map(|fragment| fragment.baseline);
    let mut heights: Vec<f32> = heights.collect();
    heights.sort_by(f32::total_cmp);
    // A lettered list follows its paragraphs; margin letters are evenly spaced.
    let steps: Vec<f32> = heights.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let least = steps.iter().copied().fold(f32::MAX, f32::min);
    let even = steps.iter().filter(|&&step| step < EVEN_STEP * least).count();
    if steps.len() >= 3 && least > page.height / MOST_MARGIN_LETTERS && even * 3 >= steps.len() * 2
    {
        page.fragments.retain(|fragment| !is_in_margin(fragment));
    }
}

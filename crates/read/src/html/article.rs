//! Chooses the passages of a page that are the judgment.

use super::parse::{Element, Passage};
use crate::prose::paragraphs::Block;

/// Words that tell a cause title, an order or a note from a site's own text.
const JUDICIAL_WORDS: &[&str] = &[
    "court",
    "tribunal",
    "appeal",
    "appellant",
    "petition",
    "respondent",
    "versus",
    " vs",
    " v. ",
    "coram",
    "bench",
    "justice",
    "judge",
    " j.",
    "dated",
    "costs",
    "allowed",
    "dismissed",
    "disposed",
    "reportable",
    "insc",
    " scc ",
];

/// This many links or parts of the site, and the judgment does not go on beyond them.
const MENU_ITEMS: usize = 5;

pub(super) fn select(passages: Vec<Passage>, elements: &[Element]) -> Vec<Block> {
    let plain_bytes =
        |passage: &Passage| passage.block.text.len().saturating_sub(passage.link_bytes);
    let sizes =
        sizes_of(elements, passages.iter().map(|passage| (passage.element, plain_bytes(passage))));
    // A wrapper called "with-sidebar" holds the judgment too, so only smaller parts are taken at their word.
    let mut is_site = vec![false; elements.len()];
    for (at, element) in elements.iter().enumerate() {
        is_site[at] =
            is_site[element.parent] || element.looks_like_site && sizes[at] * 10 < sizes[0] * 6;
    }
    let is_link = |passage: &Passage| passage.link_bytes * 10 > passage.block.text.len() * 6;
    let is_foreign = |passage: &Passage| {
        is_site[passage.element] || is_link(passage) || is_legal_notice(&passage.block.text)
    };

    let own = passages.iter().filter(|passage| !is_foreign(passage));
    let sizes = sizes_of(elements, own.map(|passage| (passage.element, plain_bytes(passage))));
    let core = (0..elements.len()).rfind(|&at| sizes[at] * 10 >= sizes[0] * 7).unwrap_or(0);
    // One long paragraph is not the judgment's container.
    let is_leaf = elements.get(core + 1).is_none_or(|next| next.parent != core);
    let core = if is_leaf { elements[core].parent } else { core };
    let after_core =
        (core + 1..elements.len()).find(|&at| elements[at].parent < core).unwrap_or(elements.len());
    let is_in_core =
        |passage: &Passage| (core..after_core).contains(&passage.element) && !is_foreign(passage);
    let (Some(first), Some(last)) =
        (passages.iter().position(is_in_core), passages.iter().rposition(is_in_core))
    else {
        return Vec::new();
    };

    // The cause title and the closing order may stand in boxes of their own.
    let reach = |outward: &mut dyn Iterator<Item = usize>| {
        let mut foreign = 0;
        let before_menu = outward.take(200).take_while(|&at| {
            foreign += usize::from(is_foreign(&passages[at]));
            foreign < MENU_ITEMS
        });
        before_menu
            .filter(|&at| !is_foreign(&passages[at]) && is_judicial(&passages[at].block.text))
            .last()
    };
    let (first, last) = (
        reach(&mut (0..first).rev()).unwrap_or(first),
        reach(&mut (last + 1..passages.len())).unwrap_or(last),
    );
    // Inside the judgment, a line that is all link is a citation unless it stands in a row of links.
    let is_all_link = |at: usize| plain_bytes(&passages[at]) <= 3;
    let is_menu = |at: usize| {
        is_link(&passages[at])
            && is_all_link(at)
            && (is_all_link(at - 1) || is_all_link(at + 1))
            && !passages[at].block.text.contains(char::is_numeric)
    };
    let kept: Vec<bool> = (0..passages.len())
        .map(|at| (first..=last).contains(&at) && !is_site[passages[at].element] && !is_menu(at))
        .collect();
    passages
        .into_iter()
        .zip(kept)
        .filter_map(|(passage, is_kept)| is_kept.then_some(passage.block))
        .collect()
}

/// The bytes under each element.
fn sizes_of(elements: &[Element], passages: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut sizes = vec![0; elements.len()];
    passages.for_each(|(element, bytes)| sizes[element] += bytes);
    for at in (1..elements.len()).rev() {
        sizes[elements[at].parent] += sizes[at];
    }
    sizes
}

fn is_judicial(text: &str) -> bool {
    let lower = text.to_lowercase();
    JUDICIAL_WORDS.iter().any(|word| lower.contains(word))
}

fn is_legal_notice(text: &str) -> bool {
    text.len() < 300 && (text.contains('©') || text.to_lowercase().contains("all rights reserved"))
}

//! Chooses the passages of a page that are the judgment.

use super::page::{Element, Passage, Purpose};
use crate::prose::cues::{ends_sentence, is_role, is_versus, starts_with_enumerator};
use crate::prose::paragraphs::Paragraph;
use crate::prose::title_cues::{is_order, is_signature};
use rustc_hash::FxHashSet;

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

/// What a link or button that unfolds the text says.
const FOLD_LINKS: [&str; 8] = [
    "read more",
    "read less",
    "show more",
    "show less",
    "see more",
    "view more",
    "continue reading",
    "read full",
];

pub(super) fn select(mut passages: Vec<Passage>, elements: &[Element]) -> Vec<Paragraph> {
    drop_previews(&mut passages);
    // A numbered paragraph or an order is the judgment's, though it is all a link.
    for passage in passages
        .iter_mut()
        .filter(|passage| passage.link_bytes > 0 && is_own_sentence(&passage.paragraph.text))
    {
        passage.link_bytes = 0;
    }
    let plain_bytes =
        |passage: &Passage| passage.paragraph.text.len().saturating_sub(passage.link_bytes);
    let sizes =
        sizes_of(elements, passages.iter().map(|passage| (passage.element, plain_bytes(passage))));
    // A wrapper called "with-sidebar" holds the judgment too, so only smaller parts are taken at their word.
    let telling = passages.iter().filter(|passage| {
        let text = passage.paragraph.text.trim();
        passage.link_bytes == 0
            && (is_own_sentence(text)
                || text.lines().any(|line| {
                    is_versus(line)
                        || ends_in_role(line)
                        || line.ends_with(" J.") && is_signature(line)
                }))
    });
    let telling = sizes_of(elements, telling.map(|passage| (passage.element, 1)));
    let mut is_site = vec![false; elements.len()];
    for (at, element) in elements.iter().enumerate() {
        let looks_like_site = element.purpose == Purpose::Site
            || element.purpose == Purpose::Margin && telling[at] == 0;
        is_site[at] = is_site[element.parent] || looks_like_site && sizes[at] * 10 < sizes[0] * 6;
    }
    let is_link = |passage: &Passage| passage.link_bytes * 10 > passage.paragraph.text.len() * 6;
    let is_foreign = |passage: &Passage| {
        is_site[passage.element] || is_link(passage) || is_legal_notice(&passage.paragraph.text)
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
            .filter(|&at| {
                !is_foreign(&passages[at])
                    && (is_judicial(&passages[at].paragraph.text)
                        || is_own_sentence(&passages[at].paragraph.text))
            })
            .last()
    };
    let (first, last) = (
        reach(&mut (0..first).rev()).unwrap_or(first),
        reach(&mut (last + 1..passages.len())).unwrap_or(last),
    );
    // Inside the judgment, a line that is all link is a citation unless it stands in a row of links.
    let is_all_link = |at: usize| plain_bytes(&passages[at]) <= 3 && passages[at].link_bytes > 0;
    let is_menu = |at: usize| {
        is_link(&passages[at])
            && is_all_link(at)
            && (is_all_link(at - 1) || is_all_link(at + 1))
            && !passages[at].paragraph.text.contains(char::is_numeric)
    };
    let kept: Vec<bool> = (0..passages.len())
        .map(|at| (first..=last).contains(&at) && !is_site[passages[at].element] && !is_menu(at))
        .collect();
    passages
        .into_iter()
        .zip(kept)
        .filter_map(|(passage, is_kept)| is_kept.then_some(passage.paragraph))
        .collect()
}

/// Drops the links that unfold a text, and the opening that was shown in its place.
fn drop_previews(passages: &mut Vec<Passage>) {
    const OPENING_BYTES: usize = 60;
    let opening = |passage: &Passage| {
        passage
            .paragraph
            .text
            .get(..OPENING_BYTES)
            .unwrap_or(passage.paragraph.text.trim())
            .to_owned()
    };
    let folded: Vec<_> =
        passages.iter().filter(|passage| passage.was_folded).map(opening).collect();
    let is_whole_copy = folded.iter().any(|own| {
        own.len() == OPENING_BYTES
            && passages
                .iter()
                .take(200)
                .any(|shown| !shown.was_folded && shown.paragraph.text.starts_with(own))
    });
    let folded: FxHashSet<String> = folded.into_iter().filter(|_| is_whole_copy).collect();
    passages.retain(|passage| {
        let text = passage.paragraph.text.trim_matches(|c: char| !c.is_alphabetic());
        let is_fold_link =
            text.len() < 30 && FOLD_LINKS.iter().any(|link| text.to_lowercase().starts_with(link));
        !is_fold_link && (passage.was_folded || !folded.contains(&opening(passage)))
    });
}

fn is_own_sentence(text: &str) -> bool {
    ends_sentence(text.trim())
        && (is_order(text)
            || starts_with_enumerator(text)
                && text.matches(' ').count() >= 3
                && !text.split(' ').any(is_versus))
}

fn ends_in_role(line: &str) -> bool {
    line.rsplit_once(['.', '…']).is_some_and(|(_, role)| is_role(role))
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

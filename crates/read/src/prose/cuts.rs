//! Takes furniture out of a text, and mends the sentence that it had parted.

use std::ops::Range;

use super::cues::{
    ends_mid_phrase, ends_sentence, lower_case_words, starts_lower_case, starts_with_enumerator,
};
use super::marks::is_mark;
use super::rewriter::Rewriter;

pub(super) fn cut(text: &str, mut cuts: Vec<Range<usize>>, out: &mut Rewriter) {
    cuts.sort_unstable_by_key(|cut| cut.start);
    let mut cuts = cuts.into_iter().filter(|cut| !cut.is_empty()).peekable();
    let mut done = 0;
    while let Some(Range { start, mut end }) = cuts.next() {
        while let Some(next) =
            cuts.next_if(|next| next.start <= end || text[end..next.start].trim().is_empty())
        {
            end = end.max(next.end);
        }
        let start = done + text[done..start.max(done)].trim_end().len();
        let rest = text[end..].trim_start();
        done = text.len() - rest.len();
        let (before, removed) = (out.copy_to(start), &text[start..done]);
        let is_inside = !before.is_empty() && !rest.is_empty();
        let mut mended = if is_inside { seam(before, removed, rest) } else { "" }.to_owned();
        mended.extend(removed.chars().filter(|&character| is_mark(character)));
        out.replace(start..done, &mended);
    }
}

fn seam(before: &str, removed: &str, after: &str) -> &'static str {
    let line = before[before.floor_char_boundary(before.len().saturating_sub(80))..]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    let is_ended = ends_sentence(line) || line.ends_with(';');
    let is_numbered = starts_with_enumerator(after);
    if is_numbered && is_ended {
        "\n\n"
    } else if !removed.contains('\n')
        || !is_ended
            && (ends_mid_phrase(line)
                || !is_numbered && (starts_lower_case(after) || lower_case_words(line) >= 5))
    {
        " "
    } else if removed.contains("\n\n") {
        "\n\n"
    } else {
        "\n"
    }
}

//! Takes furniture out of a text, and mends the sentence that it had parted.

use std::ops::Range;

use super::{
    ends_mid_phrase, ends_sentence, is_mark, lower_case_words, starts_lower_case,
    starts_with_enumerator,
};

pub(super) fn cut(text: &str, mut cuts: Vec<Range<usize>>) -> String {
    cuts.sort_unstable_by_key(|cut| cut.start);
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    let mut cuts = cuts.into_iter().filter(|cut| !cut.is_empty()).peekable();
    while let Some(Range { start, mut end }) = cuts.next() {
        while let Some(next) =
            cuts.next_if(|next| next.start <= end || text[end..next.start].trim().is_empty())
        {
            end = end.max(next.end);
        }
        let kept = text[done..start.max(done)].trim_end();
        let rest = text[end..].trim_start();
        out.push_str(kept);
        let removed = &text[done + kept.len()..text.len() - rest.len()];
        if !out.is_empty() && !rest.is_empty() {
            out.push_str(seam(&out, removed, rest));
        }
        out.extend(removed.chars().filter(|&character| is_mark(character)));
        done = text.len() - rest.len();
    }
    out + &text[done..]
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

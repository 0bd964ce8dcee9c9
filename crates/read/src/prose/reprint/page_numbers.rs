//! Page numbers that stand in the text with no head beside them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{COUNTER, PAGE_BYTES, Text, Word, is_plain_word};

impl Text<'_> {
    /// "Page 7 of 12" and a law report's "PG NO 713", unless a sentence cites them.
    pub(super) fn page_labels(&self) -> Vec<Range<usize>> {
        let length = |at: usize| match &self.words[at..] {
            [page, number, of, total, ..] if page.text == "Page" && of.text == "of" => {
                let is_cited = at > 0
                    && ["at", "on", "in", "see"]
                        .iter()
                        .any(|own| own.eq_ignore_ascii_case(self.words[at - 1].text));
                (number.key == COUNTER && total.key == COUNTER && !is_cited).then_some(4)
            }
            [page, no, number, ..] if page.text == "PG" && no.text == "NO" => {
                number.text.parse::<u16>().ok().and(Some(3))
            }
            _ => None,
        };
        (0..self.words.len())
            .filter_map(|at| Some(at..at + length(at)?))
            .flat_map(|place| self.bytes_to_cut(place))
            .collect()
    }

    /// Page numbers with no head: "-7-" anywhere, or a run of bare numbers a page apart.
    pub(super) fn lone_page_numbers(&self) -> Vec<Range<usize>> {
        let is_dashed = |word: &Word| {
            let near = &self.text[self.text.floor_char_boundary(word.span.start.saturating_sub(3))
                ..self.text.floor_char_boundary(word.span.end + 3)];
            near.contains(['-', ':', '/', '.', '~', '{'])
                && [
                    "-{}-", " - {} - ", "-: {} :-", ":{}:", ":: {} ::", "// {} //", " .{}.",
                    "..{}..", ": {} :", "~{}~", "~ {} ~", "{{}}",
                ]
                .iter()
                .any(|form| {
                    near.contains(form.replace("{}", &word.number.to_string()).trim_start())
                })
                && near.contains(word.text)
        };
        // The longest run that ends in each number.
        let mut runs: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        for (at, word) in
            self.words.iter().enumerate().filter(|(at, word)| word.key == COUNTER && *at > 0)
        {
            let is_bare = word.text.bytes().all(|byte| byte.is_ascii_digit());
            let is_unasked = word.number >= 100
                && is_bare
                && is_plain_word(self.words[at - 1].text)
                && ![
                    "section",
                    "sections",
                    "article",
                    "rule",
                    "page",
                    "paragraph",
                    "para",
                    "and",
                    "or",
                    "to",
                ]
                .contains(&self.words[at - 1].text);
            let is_alone = is_bare
                && self.text[word.span.end..].starts_with('\n')
                && (self.before(&(at..at + 1)).ends_with('\n') || word.number >= 100);
            if word.number > 0 && (is_unasked || is_alone || is_dashed(word)) {
                let follows = |run: &&Vec<usize>| {
                    run.last().is_some_and(|&last| {
                        (PAGE_BYTES.start..2 * PAGE_BYTES.end)
                            .contains(&(word.span.start - self.words[last].span.start))
                    })
                };
                let earlier = (1..=2).find(|step| {
                    runs.get(&word.number.wrapping_sub(*step)).filter(follows).is_some()
                });
                let mut run =
                    earlier.and_then(|step| runs.remove(&(word.number - step))).unwrap_or_default();
                run.push(at);
                if runs.get(&word.number).is_none_or(|other| other.len() <= run.len()) {
                    runs.insert(word.number, run);
                }
            }
        }
        let is_certain = |run: &Vec<usize>| {
            run.len() >= 4
                || run
                    .iter()
                    .all(|&at| self.words[at].text.starts_with('-') && is_dashed(&self.words[at]))
        };
        runs.into_values()
            .filter(is_certain)
            .flatten()
            .flat_map(|at| self.bytes_to_cut(at..at + 1))
            .collect()
    }
}

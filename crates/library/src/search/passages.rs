//! Chooses the sentences that best show why a judgment was found.

use peshkar_document::json::Offsets;

use super::filter::Filter;
use crate::card::Passage;
use crate::index::class::Class;
use crate::index::outline::Outline;
use crate::words;

/// A shorter sentence is seldom more than a heading.
const FULL_SENTENCE: f32 = 12.0;

/// What a sentence gains for each sought thing that directly follows another.
const TOGETHER: f32 = 0.5;

/// Words of a judgment that were sought.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    /// The number of the first word.
    pub word: u32,
    pub length: u32,
    /// Which sought thing it is. A sentence gains once for each.
    pub thing: u32,
    pub weight: f32,
}

pub(crate) fn best(
    text: &str,
    outline: &Outline,
    mut marks: Vec<Mark>,
    filter: &Filter,
    most: usize,
) -> Vec<Passage> {
    marks.sort_unstable_by_key(|mark| (mark.word, mark.thing));
    let (mut rest, mut scored, mut things) = (marks.as_slice(), Vec::new(), Vec::new());
    for (stretch, words) in outline.stretches() {
        let count = rest.iter().take_while(|mark| mark.word < words.end).count();
        let own = rest.split_off(..count).unwrap_or_default();
        if own.is_empty() || !filter.admits(&stretch) || text.get(stretch.span.clone()).is_none() {
            continue;
        }
        things.clear();
        for (index, mark) in own.iter().enumerate() {
            let before = own[..index].last().filter(|before| before.thing < mark.thing);
            let is_together =
                before.is_some_and(|before| mark.word <= before.word + before.length + 1);
            things.push((mark.thing, mark.weight * if is_together { 1.0 + TOGETHER } else { 1.0 }));
        }
        things.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        things.dedup_by_key(|thing| thing.0);
        let size =
            (words.len() as f32 / FULL_SENTENCE).min(1.0) / (1.0 + words.len() as f32 / 300.0);
        let weight = (Class::new(stretch.role, stretch.voice).weight() * size).sqrt();
        scored.push((
            weight * things.iter().map(|thing| thing.1).sum::<f32>(),
            stretch,
            words.start,
            own,
        ));
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let offsets = Offsets::new(text);
    let best = scored.into_iter().take(most).map(|(_, stretch, first, marks)| {
        let start = stretch.span.start;
        let spans: Vec<_> = words::spans(&text[stretch.span.clone()]).collect();
        let bytes = |mark: &Mark| {
            let from = (mark.word - first) as usize;
            let to = (from + mark.length as usize).min(spans.len());
            Some(start + spans.get(from)?.start..start + spans[to - 1].end)
        };
        let heaviest = marks.iter().rev().max_by(|a, b| a.weight.total_cmp(&b.weight));
        let focus = heaviest.and_then(bytes).map_or(start, |span| span.start);
        let mut marks: Vec<_> = marks.iter().filter_map(bytes).collect();
        marks.dedup_by(|next, last| {
            let overlaps = next.start < last.end;
            last.end = if overlaps { last.end.max(next.end) } else { last.end };
            overlaps
        });
        stretch.passage(text, &offsets, focus, &marks)
    });
    best.collect()
}

//! Checks each quotation from a case whose text the library has.

use std::cell::OnceCell;

use peshkar_document::{Document, Quotation, Source as Origin, Span};
use peshkar_library::{Card, Error, Library, Passage, Result, Standing};

use crate::alignment::{Alignment, Source};
use crate::difference::{self, Side};
use crate::report::{Finding, Kind, spans};
use crate::wording::{self, Word};

/// A shorter quotation is a term, and may be anybody's.
const FEWEST_WORDS: usize = 6;

/// A piece is from a place in a judgment if it has this share of its words there.
const FOUND: f32 = 0.4;

/// How many of the cases mentioned nearest to a quotation are tried as its source.
const MOST_TRIED: usize = 4;

/// Within how many bytes a case is named before its quotation, and after it.
const LEAD_IN: usize = 400;
const FOLLOWING: usize = 50;

/// How many differences a message spells out, and how many words of each.
const MOST_TOLD: usize = 3;
const MOST_WORDS_TOLD: usize = 14;

/// A cited case whose text the library has.
struct Cited<'a> {
    precedent: usize,
    card: &'a Card,
    standing: &'a Standing,
    text: OnceCell<(Document, Source)>,
}

impl Cited<'_> {
    fn read(&self, library: &Library) -> Result<&(Document, Source)> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let judgment = library
            .judgment_of(self.standing)?
            .ok_or_else(|| Error::NotFound(self.card.id.clone()))?;
        let source = Source::new(wording::words(&judgment.text, 0..judgment.text.len()));
        Ok(self.text.get_or_init(|| (judgment, source)))
    }
}

pub(crate) fn check(
    draft: &Document,
    standings: &[Standing],
    library: &Library,
) -> Result<Vec<Finding>> {
    let cards = standings
        .iter()
        .enumerate()
        .filter_map(|(index, standing)| Some((index, standing.case.as_ref()?.card.as_ref()?)));
    let cited = cards.filter(|(_, card)| card.has_text).map(|(precedent, card)| Cited {
        precedent,
        card,
        standing: &standings[precedent],
        text: OnceCell::new(),
    });
    let cited: Vec<_> = cited.collect();
    let of_cases = draft
        .quotations
        .iter()
        .filter(|quotation| matches!(quotation.source, None | Some(Origin::Precedent)));
    of_cases
        .filter_map(|quotation| check_one(draft, quotation, &cited, library).transpose())
        .collect()
}

fn check_one(
    draft: &Document,
    quotation: &Quotation,
    cited: &[Cited],
    library: &Library,
) -> Result<Option<Finding>> {
    let mut pieces = wording::pieces(&draft.text, quotation.span.clone());
    pieces.retain(|piece| piece.len() >= FEWEST_WORDS);
    let named = named_source(draft, quotation);
    let length: usize = pieces.iter().map(Vec::len).sum();
    let distance = |case: &&Cited| {
        let mentions = spans(draft, &draft.precedents[case.precedent].mentions);
        (
            named != Some(case.precedent),
            mentions.map(|span| span.end.abs_diff(quotation.span.start)).min(),
        )
    };
    let mut nearest: Vec<_> = cited.iter().filter(|_| length > 0).collect();
    nearest.sort_by_cached_key(distance);
    let mut best: Option<(usize, &Cited, Vec<Alignment>)> = None;
    for case in nearest.iter().take(MOST_TRIED) {
        let (_, source) = case.read(library)?;
        let most: usize = pieces.iter().map(|piece| source.most_matched(piece)).sum();
        let worth_aligning = pieces.iter().filter(|_| most as f32 >= FOUND * length as f32);
        let alignments: Vec<_> = worth_aligning.map(|piece| source.align(piece)).collect();
        let matched = alignments.iter().map(|alignment| alignment.matched).sum();
        if best.as_ref().is_none_or(|best| matched > best.0) {
            best = Some((matched, case, alignments));
        }
        if matched == length {
            break;
        }
    }
    let Some((matched, case, alignments)) = best else { return Ok(None) };
    let finding = |message| Finding::new(draft, Kind::Misquoted, quotation.span.clone(), message);
    if (matched as f32) < FOUND * length as f32 {
        let case = nearest.first().filter(|case| named == Some(case.precedent));
        return Ok(case.map(|Cited { card, .. }| {
            finding(format!("These words are not in your library's text of {}.", card.title))
                .shown_by(Some(card), None)
        }));
    }
    // The words of a case that the library lacks may be those that the two both quote.
    if named.is_some_and(|named| cited.iter().all(|case| case.precedent != named)) {
        return Ok(None);
    }
    let (judgment, source) = case.read(library)?;
    let (differences, place) = differences(draft, &pieces, &alignments, judgment, source);
    if differences.is_empty() {
        return Ok(None);
    }
    let passage = place.and_then(|span| Passage::around(judgment, span));
    let pinpoint = passage
        .as_ref()
        .and_then(Passage::pinpoint)
        .map(|at| format!(", {at}"))
        .unwrap_or_default();
    let more = match differences.len().saturating_sub(MOST_TOLD) {
        0 => String::new(),
        more => format!("; and {more} more"),
    };
    let told = differences[..differences.len().min(MOST_TOLD)].join("; ");
    let message =
        format!("The quotation differs from {}{pinpoint}: {told}{more}.", case.card.title);
    Ok(Some(finding(message).shown_by(Some(case.card), passage)))
}

/// The case that a quotation is said to be from. Drafts, unlike judgments, often name it afterwards.
fn named_source(draft: &Document, quotation: &Quotation) -> Option<usize> {
    let Span { start, end } = quotation.span;
    let mentions = draft
        .precedents
        .iter()
        .enumerate()
        .flat_map(|(index, case)| spans(draft, &case.mentions).map(move |span| (index, span)));
    let is_joined = |from: usize, to: usize, reach: usize| {
        (from..from + reach).contains(&to)
            && !draft.text[from..to].lines().skip(1).any(|line| line.trim().is_empty())
    };
    let lead_in = draft.text[..start].trim_end();
    let is_led_in = lead_in.ends_with([':', '-', '—'])
        || mentions.clone().any(|(_, span)| is_joined(span.end, start, LEAD_IN));
    let after = mentions
        .filter(|(_, span)| is_joined(end, span.start, FOLLOWING))
        .min_by_key(|(_, span)| span.start);
    let is_same_line = |(_, span): &(usize, Span)| !draft.text[end..span.start].contains('\n');
    after
        .filter(is_same_line)
        .filter(|_| !is_led_in)
        .map(|(index, _)| index)
        .or(quotation.precedent)
}

/// Each difference in words, and where the first stands in the judgment.
fn differences(
    draft: &Document,
    pieces: &[Vec<Word>],
    alignments: &[Alignment],
    judgment: &Document,
    source: &Source,
) -> (Vec<String>, Option<Span>) {
    let (mut told, mut place) = (Vec::new(), None);
    for (piece, alignment) in pieces.iter().zip(alignments) {
        if (alignment.matched as f32) < FOUND * piece.len() as f32 {
            let words = shown(&Side { document: draft, words: piece });
            told.push(format!("the judgment does not have “{words}”"));
            continue;
        }
        for change in &alignment.changes {
            let sides = difference::sides(change, (draft, piece), (judgment, source));
            let (opens, closes) = (change.quoted.start == 0, change.quoted.end == piece.len());
            // Several passages are often quoted as one.
            let is_elsewhere = || {
                let words = sides[0].words;
                words.len() >= FEWEST_WORDS && source.align(words).matched * 4 >= words.len() * 3
            };
            if (opens || closes) && difference::is_trimming(&sides[0], opens)
                || !difference::matters(&sides, source)
                || is_elsewhere()
            {
                continue;
            }
            let next = source.words.get(change.source.start).map(|word| word.span.clone());
            place = place.or(sides[1].span()).or(next);
            let before = &piece[change.quoted.start.saturating_sub(3)..change.quoted.start];
            let after = match shown(&Side { document: draft, words: before }).as_str() {
                "" => String::new(),
                words => format!(" after “{words}”"),
            };
            told.push(match sides.each_ref().map(shown) {
                [own, other] if own.is_empty() => format!("the draft leaves out “{other}”{after}"),
                [own, other] if other.is_empty() => format!("the draft adds “{own}”{after}"),
                [own, other] => format!("the draft has “{own}” where the judgment has “{other}”"),
            });
        }
    }
    (told, place)
}

fn shown(side: &Side) -> String {
    let words = side.span().map_or("", |span| side.document.slice(&span)).split_whitespace();
    let cut = words.clone().nth(MOST_WORDS_TOLD).map(|_| "…");
    words.take(MOST_WORDS_TOLD).chain(cut).collect::<Vec<_>>().join(" ")
}

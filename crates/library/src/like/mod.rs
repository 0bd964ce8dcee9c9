//! Prior cases for a judgment, or for a description of facts.

mod evidence;
mod phrasing;
mod profile;
mod vocabulary;
pub(crate) mod weights;

use peshkar_document::Document;
use rustc_hash::FxHashSet;

use crate::card::Card;
use crate::error::Result;
use crate::index::outline::Outline;
use crate::index::snapshot::Snapshot;
use crate::index::terms::Tag;
use crate::key::Key;
use crate::search::filter::Filter;
use crate::search::passages::Mark;
use crate::search::request::{Results, Search};
use crate::search::{self, page};
use crate::words;
use evidence::{Evidence, Listed};
use profile::Profile;
use weights::Signs;

/// How many judgments are weighed in full, unless more are asked for.
const SHORTLIST: usize = 200;

/// What a case gains by being cited in the text. The weights are fitted with citations masked.
const CITED: f32 = 3.0;

pub(crate) fn like(snapshot: &Snapshot, document: &Document, search: &Search) -> Result<Results> {
    let (filter, profile) = (Filter::new(snapshot, search)?, Profile::new(document));
    let evidence = gather(snapshot, document, &profile, search, &filter)?;
    let weights = weights::for_text(&profile);
    let score = |&Listed { address, signs, is_cited }: &Listed| {
        let sum: f32 = signs.iter().zip(weights).map(|(sign, weight)| sign * weight).sum();
        (sum + if is_cited { CITED } else { 0.0 }, address)
    };
    let marks = |_, text: &str, outline: &Outline| {
        Ok(shared_words(&profile, &evidence.phrase_weights, text, outline))
    };
    page::of(
        snapshot,
        search,
        &filter,
        evidence.shortlist.iter().map(score).collect(),
        Some(&marks),
    )
}

/// The shortlist for a text, before it is weighed.
pub(crate) fn signs(snapshot: &Snapshot, document: &Document) -> Result<Vec<(Card, Signs)>> {
    let search = Search::default();
    let evidence = gather(
        snapshot,
        document,
        &Profile::new(document),
        &search,
        &Filter::new(snapshot, &search)?,
    )?;
    evidence
        .shortlist
        .iter()
        .map(|listed| Ok((snapshot.card(listed.address)?, listed.signs)))
        .collect()
}

fn gather(
    snapshot: &Snapshot,
    document: &Document,
    profile: &Profile,
    search: &Search,
    filter: &Filter,
) -> Result<Evidence> {
    let own = snapshot.tagged(Tag::Key(Key::of(document)))?;
    let mut allowed = search::matching(snapshot, search, filter)?;
    allowed.retain(|address| !own.contains(address));
    let most = SHORTLIST.max(search.skip.saturating_add(search.top));
    evidence::gather(snapshot, document, profile, allowed, most)
}

/// The phrases that a judgment shares with the text, or its words if it shares no phrase.
fn shared_words(profile: &Profile, weights: &[f32], text: &str, outline: &Outline) -> Vec<Mark> {
    let (mut trail, mut places, mut word) = (Vec::new(), Vec::new(), 0);
    for (stretch, _) in outline.stretches() {
        words::each(text.get(stretch.span).unwrap_or_default(), |_, stem| {
            trail.extend(stem.mark);
            places.extend(stem.mark.map(|_| word));
            word += 1;
        });
    }
    let mut marks = Vec::new();
    profile.each_shared(trail.iter().copied(), |end, thing, _| {
        let word = places[end + 1 - profile.phrases[thing as usize].length];
        marks.push(Mark {
            word,
            length: places[end] + 1 - word,
            thing,
            weight: weights[thing as usize],
        });
    });
    if marks.is_empty() {
        let sought: FxHashSet<_> = profile.trail.iter().collect();
        let shared = trail.iter().zip(places).filter(|(mark, _)| sought.contains(mark));
        marks.extend(shared.map(|(&mark, word)| Mark {
            word,
            length: 1,
            thing: mark.into(),
            weight: 1.0,
        }));
    }
    marks
}

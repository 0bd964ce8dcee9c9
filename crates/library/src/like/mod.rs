//! Prior cases for a judgment, or for a description of facts.

pub(crate) mod evidence;
mod phrasing;
pub(crate) mod profile;
mod vocabulary;

use peshkar_document::Document;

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
use profile::Profile;

/// How many judgments are weighed in full, unless more are asked for.
pub(crate) const SHORTLIST: usize = 200;

pub(crate) fn like(snapshot: &Snapshot, document: &Document, search: &Search) -> Result<Results> {
    let filter = Filter::new(snapshot, search)?;
    let own = snapshot.tagged(Tag::Key(Key::of(document)))?;
    let mut allowed = search::matching(snapshot, search, &filter)?;
    allowed.retain(|address| !own.contains(address));
    let profile = Profile::new(document);
    let most = SHORTLIST.max(search.skip.saturating_add(search.top));
    let evidence = evidence::gather(snapshot, document, &profile, &allowed, most)?;
    let scored =
        evidence.shortlist.iter().map(|(at, signs)| (signs[signs.len() - 1].1, *at)).collect();
    let marks = |_, text: &str, outline: &Outline| {
        Ok(shared_phrases(&profile, &evidence.phrasing.rarities, text, outline))
    };
    page::of(snapshot, search, &filter, scored, Some(&marks))
}

fn shared_phrases(profile: &Profile, rarities: &[f32], text: &str, outline: &Outline) -> Vec<Mark> {
    let (mut trail, mut places, mut word) = (Vec::new(), Vec::new(), 0);
    for (stretch, _) in outline.stretches() {
        words::each(text.get(stretch.span).unwrap_or_default(), |_, stem| {
            trail.extend(stem.mark);
            places.extend(stem.mark.map(|_| word));
            word += 1;
        });
    }
    let mut marks = Vec::new();
    profile.each_shared(trail.into_iter(), |end, thing, _| {
        let word = places[end + 1 - profile.phrases[thing as usize].length];
        marks.push(Mark {
            word,
            length: places[end] + 1 - word,
            thing,
            weight: rarities[thing as usize].powi(2),
        });
    });
    marks
}

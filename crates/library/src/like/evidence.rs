//! Shortlists judgments for a text, and gathers what speaks for each.

use peshkar_document::Document;
use rustc_hash::FxHashMap;

use super::phrasing::Phrasing;
use super::profile::Profile;
use super::vocabulary::{self, Vocabulary};
use crate::error::Result;
use crate::index::entry::era;
use crate::index::schema::Number;
use crate::index::snapshot::{Address, Snapshot};

/// Phrases are sought in this many words of the library, in the judgments nearest in vocabulary.
const MOST_SCANNED: u64 = 40_000_000;

/// How many of the best matches lend their precedents to the shortlist.
const NEIGHBOURS: usize = 15;

/// A judgment that has this share of the text's phrases, and no more than twice its words, is it.
const SAME_TEXT: f32 = 0.7;

pub(crate) struct Evidence {
    pub phrasing: Phrasing,
    pub shortlist: Vec<(Address, Vec<(&'static str, f32)>)>,
}

pub(crate) fn gather(
    snapshot: &Snapshot,
    document: &Document,
    profile: &Profile,
    allowed: &[Address],
    most: usize,
) -> Result<Evidence> {
    let vocabulary = Vocabulary::new(snapshot, document, profile)?;
    let mut scanned: Vec<_> =
        allowed.iter().copied().filter(|&at| vocabulary.of(at).words > 0.0).collect();
    scanned.sort_by(|&a, &b| vocabulary.of(b).words.total_cmp(&vocabulary.of(a).words));
    let mut words = 0;
    scanned.retain(|&at| {
        let is_within = words < MOST_SCANNED;
        words += snapshot.number(Number::Words, at);
        is_within
    });
    scanned.sort_unstable();
    let phrasing = Phrasing::new(snapshot, profile, &scanned)?;
    let length = |at| snapshot.number(Number::Words, at) as f32;
    let borrowed: Vec<_> = scanned
        .iter()
        .enumerate()
        .map(|(i, &at)| phrasing.borrowed(profile, i, snapshot.number(Number::Era, at)))
        .collect();
    let is_itself = |i: usize| {
        profile.trail.len() > 200
            && borrowed[i].share > SAME_TEXT
            && length(scanned[i]) < 4.0 * profile.trail.len() as f32
    };
    let mut order: Vec<_> = (0..scanned.len()).filter(|&i| !is_itself(i)).collect();
    let rough = |i: usize| {
        let phrases =
            borrowed[i].phrases.iter().sum::<f32>() + 2.0 * borrowed[i].near.iter().sum::<f32>();
        (1.0 + vocabulary.of(scanned[i]).words).ln() * 2.0 + (30.0 + phrases).ln()
            - 0.5 * length(scanned[i]).ln()
    };
    let roughs: Vec<_> = (0..scanned.len()).map(rough).collect();
    order.sort_by(|&a, &b| roughs[b].total_cmp(&roughs[a]));
    let neighbours: Vec<_> = order.iter().take(NEIGHBOURS).map(|&i| scanned[i]).collect();
    let mut votes: FxHashMap<Address, f32> = FxHashMap::default();
    for (rank, &neighbour) in neighbours.iter().enumerate() {
        let links = snapshot.sheet(neighbour)?.links()?;
        for link in links.iter().take(100) {
            for at in vocabulary::cited(snapshot, link.name.as_deref(), &link.citations)? {
                *votes.entry(at).or_default() += if at == neighbour {
                    0.0
                } else {
                    3.0 / (3.0 + rank as f32) / (1.0 + links.len() as f32 / 20.0)
                };
            }
        }
    }
    let mut named = Vec::new();
    for precedent in &document.precedents {
        named.extend(vocabulary::cited(snapshot, precedent.name.as_deref(), &precedent.citations)?);
    }
    let mut rank = 0;
    order.retain(|&i| {
        rank += 1;
        rank <= most || votes.contains_key(&scanned[i]) || named.contains(&scanned[i])
    });
    let windows: Vec<_> = order.iter().map(|&i| phrasing.windows(profile, i)).collect();
    let mut totals = vec![[0.0f32; 2]; windows.first().map_or(0, Vec::len)];
    for (own, &i) in windows.iter().zip(&order) {
        let scale = length(scanned[i]).powf(-0.25) * 8.0;
        for (total, sum) in totals.iter_mut().zip(own) {
            *total = [total[0].max(sum * scale), total[1] + (sum * scale).powi(3)];
        }
    }
    let mut rarities = vec![0.0; 1 << 15];
    vocabulary.rarities.iter().for_each(|&(mark, rarity)| rarities[usize::from(mark)] = rarity);
    let own_era = era(document) as f32;
    let mut shortlist = Vec::new();
    for (&i, windows) in order.iter().zip(&windows) {
        let (at, b) = (scanned[i], borrowed[i]);
        let (shared, sheet) = (vocabulary.of(at), snapshot.sheet(at)?);
        let card = sheet.card()?;
        let scale = length(at).powf(-0.25) * 8.0;
        let pairs = || windows.iter().map(|sum| sum * scale).zip(&totals);
        let (mut sum, mut best, mut head) = (0.0, 0.0f32, 0.0);
        let trail: Vec<_> = sheet.trail().collect();
        let mut counts: FxHashMap<u16, u32> = FxHashMap::default();
        for (place, &mark) in trail.iter().enumerate() {
            let weight = rarities[usize::from(mark)];
            if weight > 0.0 {
                let count = counts.entry(mark).or_default();
                sum += if *count == 0 { weight } else { 0.0 };
                *count += 1;
            }
            if place >= 250
                && let old = trail[place - 250]
                && rarities[usize::from(old)] > 0.0
            {
                let count = counts.entry(old).or_default();
                *count -= 1;
                sum -= if *count == 0 { rarities[usize::from(old)] } else { 0.0 };
            }
            best = best.max(sum);
            head = if place < 500 { best } else { head };
        }
        let citers = vocabulary::citers(snapshot, card.parties(), &card.citations)?;
        shortlist.push((
            at,
            vec![
                ("words", shared.words),
                ("rare_words", shared.rare_words),
                ("near_words", shared.near_words),
                ("provisions", shared.provisions),
                ("precedents", shared.precedents),
                ("p2", b.phrases[0]),
                ("p3", b.phrases[1]),
                ("p4", b.phrases[2]),
                ("n2", b.near[0]),
                ("n3", b.near[1]),
                ("n4", b.near[2]),
                ("scarce", b.scarce),
                ("own", b.own),
                ("first", b.first),
                ("window", pairs().map(|(sum, _)| sum).fold(0.0, f32::max)),
                ("lead", pairs().map(|(sum, total)| sum / (total[0] + 100.0)).fold(0.0, f32::max)),
                ("won", pairs().map(|(sum, total)| sum.powi(3) / (total[1] + 1e6)).sum()),
                ("stretch", best),
                ("head", head),
                ("length", length(at)),
                ("cited", citers.iter().filter(|&&c| c != at).count() as f32),
                ("votes", votes.get(&at).copied().unwrap_or_default()),
                ("named", f32::from(named.contains(&at))),
                ("era", snapshot.number(Number::Era, at) as f32),
                ("own_era", own_era),
                ("links", sheet.links()?.len() as f32),
                ("rough", roughs[i]),
            ],
        ));
    }
    Ok(Evidence { phrasing, shortlist })
}

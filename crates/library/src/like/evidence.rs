//! Shortlists judgments for a text, and gathers what speaks for each.

use peshkar_document::Document;
use rustc_hash::{FxHashMap, FxHashSet};

use super::phrasing::{Borrowed, Phrasing};
use super::profile::Profile;
use super::vocabulary::{self, Shared, Vocabulary};
use super::weights::Signs;
use crate::error::Result;
use crate::index::entry::era;
use crate::index::schema::Number;
use crate::index::snapshot::{Address, Snapshot};

/// Phrases are sought in this many words of the library, in the judgments nearest in vocabulary.
const MOST_SCANNED: u64 = 30_000_000;

/// How many of the best matches vote for the cases that they cite, and for how many each.
const VOTERS: usize = 15;
const MOST_VOTES: usize = 100;

/// A judgment is the text itself if it has this share of its phrases, and not twice its length.
const SAME_TEXT: f32 = 0.7;

pub(crate) struct Evidence {
    /// The weight of each of the profile's phrases.
    pub phrase_weights: Vec<f32>,
    pub shortlist: Vec<Listed>,
}

pub(crate) struct Listed {
    pub address: Address,
    pub signs: Signs,
    /// Whether the text cites it.
    pub is_cited: bool,
}

struct Candidate {
    address: Address,
    /// Its number among those scanned for phrases.
    number: usize,
    length: f32,
    shared: Shared,
    borrowed: Borrowed,
}

/// Lists the `most` judgments of `allowed` that match best, and those that they or the text cite.
pub(crate) fn gather(
    snapshot: &Snapshot,
    document: &Document,
    profile: &Profile,
    allowed: Vec<Address>,
    most: usize,
) -> Result<Evidence> {
    let vocabulary = Vocabulary::new(snapshot, document, profile)?;
    let mut cited = FxHashSet::default();
    for precedent in &document.precedents {
        cited.extend(vocabulary::cited(snapshot, precedent.name.as_deref(), &precedent.citations)?);
    }
    let scanned = nearest_in_words(snapshot, &vocabulary, &cited, allowed);
    let phrasing = Phrasing::new(snapshot, profile, &scanned)?;
    let candidate = |(number, address)| Candidate {
        address,
        number,
        length: snapshot.number(Number::Words, address) as f32,
        shared: vocabulary.of(address),
        borrowed: phrasing.borrowed(profile, number),
    };
    let candidates = scanned.into_iter().enumerate().map(candidate);
    let mut candidates: Vec<_> = candidates.filter(|candidate| !candidate.is(profile)).collect();
    candidates.sort_by_cached_key(|candidate| -(candidate.promise() * 1e4) as i64);
    let votes = votes(snapshot, &candidates)?;
    let mut ranks = 0..;
    candidates.retain(|Candidate { address, .. }| {
        ranks.next() < Some(most) || votes.contains_key(address) || cited.contains(address)
    });

    let own_era = era(document) as f32;
    let mut shortlist = Vec::new();
    for (candidate, [window, lead]) in
        candidates.iter().zip(best_windows(profile, &phrasing, &candidates))
    {
        let &Candidate { address, shared, borrowed, length, .. } = candidate;
        let card = snapshot.card(address)?;
        let citers = vocabulary::citers(snapshot, card.parties(), &card.citations)?;
        let era = snapshot.number(Number::Era, address) as f32;
        let years_later = if era > 0.0 && own_era > 0.0 { era - own_era } else { 0.0 };
        let signs = [
            shared.words.ln_1p(),
            shared.rare_words.ln_1p(),
            shared.near_words.ln_1p(),
            (shared.provisions / 5.0).ln_1p(),
            (shared.precedents / 5.0).ln_1p(),
            (borrowed.pairs / 30.0).ln_1p(),
            (borrowed.near / 30.0).ln_1p(),
            (window / 30.0).ln_1p(),
            lead.sqrt(),
            (length / 4000.0).ln(),
            (citers.iter().filter(|&&citer| citer != address).count() as f32).ln_1p(),
            votes.get(&address).map_or(0.0, |votes| votes.sqrt()),
            years_later.clamp(0.0, 3.0) / 3.0,
            (-years_later).clamp(0.0, 10.0).ln_1p(),
        ];
        shortlist.push(Listed { address, signs, is_cited: cited.contains(&address) });
    }
    Ok(Evidence { phrase_weights: phrasing.weights, shortlist })
}

impl Candidate {
    fn is(&self, profile: &Profile) -> bool {
        // About half of all words are telling. A sentence or two may well stand in another case.
        let telling = profile.trail.len();
        telling > 100 && self.borrowed.share > SAME_TEXT && self.length < 4.0 * telling as f32
    }

    /// A first guess at its score.
    fn promise(&self) -> f32 {
        let phrases = 30.0 + self.borrowed.pairs + 3.0 * self.borrowed.near;
        2.0 * self.shared.words.ln_1p() + phrases.ln() - 0.4 * self.length.ln()
    }
}

/// As many as there is time to scan, in the order in which they are stored.
fn nearest_in_words(
    snapshot: &Snapshot,
    vocabulary: &Vocabulary,
    cited: &FxHashSet<Address>,
    mut judgments: Vec<Address>,
) -> Vec<Address> {
    judgments.retain(|&address| vocabulary.of(address).words > 0.0);
    judgments.sort_by(|&a, &b| vocabulary.of(b).words.total_cmp(&vocabulary.of(a).words));
    let mut words = 0;
    judgments.retain(|address| {
        let is_within = words < MOST_SCANNED;
        words += snapshot.number(Number::Words, *address);
        is_within || cited.contains(address)
    });
    judgments.sort_unstable();
    judgments
}

/// Cases that the best matches cite. A vote counts less from further down, and from a long list.
fn votes(snapshot: &Snapshot, ranked: &[Candidate]) -> Result<FxHashMap<Address, f32>> {
    let mut votes = FxHashMap::default();
    for (rank, voter) in ranked.iter().take(VOTERS).enumerate() {
        let links = snapshot.sheet(voter.address)?.links()?;
        let vote = 3.0 / (3.0 + rank as f32) / (1.0 + links.len() as f32 / 20.0);
        for link in links.iter().take(MOST_VOTES) {
            let cited = vocabulary::cited(snapshot, link.name.as_deref(), &link.citations)?;
            for address in cited.into_iter().filter(|&address| address != voter.address) {
                *votes.entry(address).or_default() += vote;
            }
        }
    }
    Ok(votes)
}

/// For each: the most that it has of any window of the text, and the nearest that it comes to
/// having the most of one. A judgment cites each case for one point, in one place.
fn best_windows(profile: &Profile, phrasing: &Phrasing, candidates: &[Candidate]) -> Vec<[f32; 2]> {
    let windows = |candidate: &Candidate| {
        let scale = 8.0 * candidate.length.powf(-0.25);
        phrasing.windows(profile, candidate.number).into_iter().map(move |sum| sum * scale)
    };
    let mut leaders = Vec::new();
    for candidate in candidates {
        let own = windows(candidate);
        leaders.resize(own.len(), 0.0);
        leaders.iter_mut().zip(own).for_each(|(leader, sum)| *leader = sum.max(*leader));
    }
    let best = |candidate| {
        let pairs = windows(candidate).zip(&leaders);
        pairs.fold([0.0; 2], |[most, lead], (sum, leader)| {
            [sum.max(most), (sum / (leader + 100.0)).max(lead)]
        })
    };
    candidates.iter().map(best).collect()
}

//! Classes of words, as bits, so that one pass tells which of them each piece has.
//! The quotation model depends on their order.

use std::sync::LazyLock;

use peshkar_text::{Key, Segments, keys};
use rustc_hash::FxHashMap;

/// A set of classes.
pub(crate) type Cues = u32;

const CLASSES: [&[Key]; 26] = [
    keys!("j cj cji jj acj justice member jm am per"),
    keys!("judgment judgement order opinion dissent dissenting majority delivered headnote"),
    keys!(
        "held observed observations observation opined ruled laid stated states said says noted
         remarked explained summarised summarized concluded recorded deposed"
    ),
    keys!(
        "reads read reproduced reproduce extracted extract extracts quoted quote quoting runs
         provides defines defined excerpt excerpts passage verbatim prayer prayers reliefs"
    ),
    keys!("relevant portion portions paragraph paragraphs para paras reference"),
    keys!("v vs versus scc air scr"),
    keys!("supra"),
    keys!("section sections rule rules article articles regulation regulations clause act proviso"),
    keys!("we our us"),
    keys!("i my me"),
    keys!("counsel advocate submitted submits submission submissions contended argued urged"),
    keys!("appellant appellants petitioner petitioners respondent respondents applicant"),
    keys!("shall"),
    keys!("aforesaid above aforementioned afore foregoing abovementioned"),
    keys!("emphasis underlining"),
    keys!(".. ** xxx xx xxxx"),
    keys!("impugned"),
    keys!("present instant hand herein"),
    keys!("direct directions directed conclusions conclude hold summarise summarize"),
    keys!("question questions issue issues points"),
    keys!("perusal reading clear evident apparent manifest"),
    keys!("decision decisions bench case reiterated followed relied reliance"),
    keys!("court tribunal"),
    keys!("provided explanation notwithstanding means prescribed thereof"),
    keys!("words terms language effect manner"),
    keys!(
        "conditions allowed disposed bail facts brief briefly directions direct directed submissions"
    ),
];

/// A word that may follow or lead to a judge's name.
pub(crate) const JUDGE: Cues = 1;
/// A word that brings in someone's words.
pub(crate) const QUOTING: Cues = 1 << 2 | 1 << 3 | 1 << 4;
/// Of those, one that says that they are copied.
pub(crate) const COPYING: Cues = 1 << 3;
/// A word that may bring in someone's words, or a list of the judge's own.
pub(crate) const LEADING: Cues = 1 << 24;
/// A word that brings in such a list.
pub(crate) const LISTING: Cues = 1 << 25;

static OF_KEY: LazyLock<FxHashMap<Key, Cues>> = LazyLock::new(|| index(CLASSES));

/// The classes of each word of some classes.
pub(crate) fn index<const N: usize>(classes: [&[Key]; N]) -> FxHashMap<Key, Cues> {
    let mut cues = FxHashMap::default();
    for (class, keys) in classes.iter().enumerate() {
        keys.iter().for_each(|&key| *cues.entry(key).or_default() |= 1 << class);
    }
    cues
}

/// The classes of each distinct word.
pub(crate) fn of_words(segments: &Segments) -> Vec<Cues> {
    let of_key = &*OF_KEY;
    segments.words.iter().map(|word| of_key.get(&word.key).copied().unwrap_or(0)).collect()
}

/// The number of each class in a set.
pub(crate) fn each(mut cues: Cues) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let class = (cues != 0).then(|| cues.trailing_zeros())?;
        cues &= cues - 1;
        Some(class.into())
    })
}

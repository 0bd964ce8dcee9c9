//! What can be measured of each sentence before any learning: place, role and centrality.

use std::ops::Range;

use peshkar_document::Document;
use peshkar_text::{Gap, Kind, Segments, Word};

/// How many buckets words are hashed into.
pub const WORD_BUCKETS: usize = 1 << 14;
/// How many buckets pairs of words are hashed into.
pub const PAIR_BUCKETS: usize = 1 << 16;
/// How many numbers describe a sentence.
pub const MEASURES: usize = OWN + ROLES.len() + 2;
const OWN: usize = 16;

/// The roles that the model tells apart, each with its names in both schemes.
const ROLES: [&[&str]; 10] = [
    &["PREAMBLE", "NONE"],
    &["FAC", "Facts"],
    &["RLC", "Ruling by Lower Court"],
    &["ISSUE"],
    &["ARG_PETITIONER", "ARG_RESPONDENT", "Argument"],
    &["ANALYSIS", "Ratio of the decision"],
    &["STA", "Statute"],
    &["PRE_RELIED", "PRE_NOT_RELIED", "Precedent"],
    &["RATIO"],
    &["RPC", "Ruling by Present Court"],
];
/// The places of the measures that are read again.
const CENTRALITY: usize = 5;
const CAPITALS: usize = 10;
const NUMBERS: usize = 11;

/// The measures of one judgment's sentences.
#[derive(Debug, Default)]
pub struct Sheet {
    /// Each sentence's measures.
    pub measures: Vec<[f32; MEASURES]>,
    /// Each sentence's part of `words` and `pairs`.
    pub extents: Vec<Range<usize>>,
    /// Each sentence's tokens.
    pub(crate) tokens: Vec<Range<usize>>,
    /// Each sentence's length in words, as a reader would count them.
    pub(crate) lengths: Vec<usize>,
    /// The bucket of each word of the text, without the marks.
    pub words: Vec<u16>,
    /// A hash of each word with the one before it.
    pub pairs: Vec<u32>,
}

/// How often a word occurs in the judgment, and in its opening and closing fifths.
#[derive(Clone, Copy, Default)]
struct Usage {
    key: u32,
    is_word: bool,
    capital: u8,
    digits: u8,
    counts: [f32; 3],
    rarity: f32,
}

impl Usage {
    fn new(word: &Word, rarity: &[u8]) -> Self {
        let key = (word.key ^ word.key >> 32) as u32;
        Self {
            key,
            is_word: word.kind != Kind::Mark,
            capital: word.is_capitalised().into(),
            digits: (word.kind == Kind::Number).into(),
            counts: [0.0; 3],
            rarity: f32::from(rarity[key as usize % WORD_BUCKETS]) / 16.0,
        }
    }
}

/// Counts the words and weighs them by rarity. Returns the length of each of the three vectors.
fn weigh(usages: &mut [Usage], ids: &[u32]) -> [f32; 3] {
    let fifth = ids.len() / 5;
    for (part, ids) in [ids, &ids[..fifth], &ids[ids.len() - fifth..]].into_iter().enumerate() {
        ids.iter().for_each(|&id| usages[id as usize].counts[part] += 1.0);
    }
    let mut norms = [1e-6f32; 3];
    for usage in usages {
        usage.counts = usage.counts.map(|count| count.sqrt() * usage.rarity);
        (0..3).for_each(|part| norms[part] += usage.counts[part].powi(2));
    }
    norms.map(f32::sqrt)
}

impl Sheet {
    /// Where the role's measures stand, so that training can hide them.
    pub const ROLES: Range<usize> = OWN..OWN + ROLES.len();

    /// Measures a document. `rarity` is each bucket's inverse document frequency, in sixteenths.
    pub fn new(document: &Document, segments: &Segments, rarity: &[u8]) -> Self {
        let mut usages: Vec<Usage> =
            segments.words.iter().map(|word| Usage::new(word, rarity)).collect();
        let mut sheet = Self::default();
        let ids = sheet.read(document, segments, &usages);

        let norms = weigh(&mut usages, &ids);
        sheet.measure(document, &usages, ids, norms);
        sheet.add_neighbours();
        sheet
    }

    /// Fills all but the measures, and returns the distinct word of each of `words`.
    fn read(&mut self, document: &Document, segments: &Segments, usages: &[Usage]) -> Vec<u32> {
        let tokens = &segments.tokens;
        let mut ids = vec![0; tokens.len() + 1];
        self.words = vec![0; ids.len()];
        let (mut next, mut filled) = (0, 0);
        for sentence in &document.sentences {
            while tokens.get(next).is_some_and(|token| token.start() < sentence.span.start) {
                next += 1;
            }
            let (start, first_token, mut length) = (filled, next, 0);
            while let Some(token) =
                tokens.get(next).filter(|token| token.start() < sentence.span.end)
            {
                // A mark is written and then overwritten, which is quicker than a branch.
                let usage = &usages[token.word as usize];
                ids[filled] = token.word;
                self.words[filled] = (usage.key as usize % WORD_BUCKETS) as u16;
                filled += usize::from(usage.is_word);
                length += usize::from(token.gap != Gap::None);
                next += 1;
            }
            self.extents.push(start..filled);
            self.tokens.push(first_token..next);
            self.lengths.push(length.max(1));
        }
        self.words.truncate(filled);
        ids.truncate(filled);
        ids
    }

    /// Fills each sentence's own measures.
    fn measure(&mut self, document: &Document, usages: &[Usage], ids: Vec<u32>, norms: [f32; 3]) {
        // Each id gives way to its pair once it has been read, which saves a long text's memory.
        self.pairs = ids;
        let pair_of = |last: &mut u32, id: u32| {
            let key = usages[id as usize].key;
            std::mem::replace(last, key).rotate_left(13) ^ key
        };
        let mask = self.pair_mask();
        let mut pair_counts = vec![[0u8; 2]; mask + 1];
        for extent in &self.extents {
            let mut last = 0;
            for &id in &self.pairs[extent.clone()] {
                let [count, _] = &mut pair_counts[pair_of(&mut last, id) as usize & mask];
                *count = count.saturating_add(1);
            }
        }
        self.measures.reserve_exact(self.extents.len());

        let count = self.extents.len() as f32;
        for (index, extent) in self.extents.iter().enumerate() {
            let (mut likeness, mut rarity, mut squares) = ([0.0f32; 3], 0.0, 1e-6f32);
            let (mut capitals, mut digits) = (0u32, 0u32);
            for usage in self.pairs[extent.clone()].iter().map(|&id| &usages[id as usize]) {
                (0..3).for_each(|part| likeness[part] += usage.counts[part] * usage.rarity);
                (rarity, squares) = (rarity + usage.rarity, squares + usage.rarity.powi(2));
                (capitals, digits) =
                    (capitals + u32::from(usage.capital), digits + u32::from(usage.digits));
            }
            let (mut repeated, mut common, mut seen) = (0u32, 0u32, 0u32);
            let mut last = 0;
            for pair in &mut self.pairs[extent.clone()] {
                *pair = pair_of(&mut last, *pair);
                let [count, is_seen] = &mut pair_counts[*pair as usize & mask];
                (repeated, common) =
                    (repeated + u32::from(*count > 1), common + u32::from(*count > 3));
                seen += u32::from(std::mem::replace(is_seen, 1));
            }
            let (place, size) = (index as f32, extent.len().max(1) as f32);
            let cosine = |part: usize| 4.0 * likeness[part] / (norms[part] * squares.sqrt());
            let own: [f32; OWN] = [
                2.0 * place / count - 1.0,
                place.ln_1p() / 2.0 - 2.0,
                (count - place).ln() / 2.0 - 2.0,
                count.ln() - 4.7,
                size.ln() - 3.0,
                cosine(0) - 1.0,
                cosine(1) - 1.0,
                cosine(2) - 1.0,
                rarity / size - 1.0,
                (likeness[0] / squares).ln_1p(),
                4.0 * capitals as f32 / size,
                4.0 * digits as f32 / size,
                4.0 * repeated as f32 / size - 2.0,
                4.0 * common as f32 / size - 1.0,
                4.0 * seen as f32 / size - 1.0,
                f32::from(document.slice(&document.sentences[index].span).ends_with(['.', '?'])),
            ];
            let mut measures = [0.0; MEASURES];
            measures[..OWN].copy_from_slice(&own);
            let role = document.sentences[index].role.as_str();
            if let Some(role) = ROLES.iter().position(|names| names.contains(&role)) {
                measures[OWN + role] = 1.0;
            }
            self.measures.push(measures);
        }
    }

    /// Adds the centrality of the sentences around each.
    fn add_neighbours(&mut self) {
        for index in 0..self.measures.len() {
            for (slot, reach) in [(MEASURES - 2, 1), (MEASURES - 1, 5)] {
                let near = &self.measures[self.around(index, reach)];
                self.measures[index][slot] =
                    near.iter().map(|other| other[CENTRALITY]).sum::<f32>() / near.len() as f32;
            }
        }
    }

    /// The sentences within `reach` of one.
    pub fn around(&self, index: usize, reach: usize) -> Range<usize> {
        index.saturating_sub(reach)..self.extents.len().min(index + reach + 1)
    }

    /// The share of a sentence's words that are numbers.
    pub(crate) fn share_of_numbers(&self, index: usize) -> f32 {
        self.measures[index][NUMBERS] / 4.0
    }

    /// The share of a sentence's words that are capitalised.
    pub(crate) fn share_of_capitals(&self, index: usize) -> f32 {
        self.measures[index][CAPITALS] / 4.0
    }

    /// The mask of a table in which the text's pairs seldom collide.
    pub(super) fn pair_mask(&self) -> usize {
        (self.pairs.len() * 8).next_power_of_two().min(1 << 22) - 1
    }
}

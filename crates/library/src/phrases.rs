//! Which words of one text stand in phrases that another shares.

use rustc_hash::FxHashMap;

/// The marks of this many telling words fill one number, and seldom agree by chance.
pub(crate) const LENGTH: usize = 4;

/// Each phrase of a trail, as the marks of its words side by side, the last lowest.
pub(crate) fn of(trail: impl Iterator<Item = u16>) -> impl Iterator<Item = u64> {
    let roll = |phrase: &mut u64, mark| {
        *phrase = *phrase << 16 | u64::from(mark);
        Some(*phrase)
    };
    trail.scan(0, roll).skip(LENGTH - 1)
}

/// A phrase's word and bit in a sieve whose length is a power of two.
fn place(phrase: u64, length: usize) -> (usize, u64) {
    let hash = phrase.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    ((hash >> 6) as usize & (length - 1), 1 << (hash % 64))
}

/// The phrases of one text, for comparing with others.
pub(crate) struct Phrases {
    /// A number for each distinct phrase.
    numbers: FxHashMap<u64, u32>,
    /// The number of the phrase that starts at each word.
    in_order: Vec<u32>,
    /// A bit for each phrase, which rules out most of another text without a look-up.
    sieve: Vec<u64>,
    words: usize,
}

impl Phrases {
    pub fn new(trail: &[u16]) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |phrase| {
            let next = numbers.len() as u32;
            *numbers.entry(phrase).or_insert(next)
        };
        let in_order = of(trail.iter().copied()).map(number).collect();
        let mut sieve = vec![0; (numbers.len() / 4).next_power_of_two()];
        for &phrase in numbers.keys() {
            let (word, bit) = place(phrase, sieve.len());
            sieve[word] |= bit;
        }
        Self { numbers, in_order, sieve, words: trail.len() }
    }

    /// For each telling word of this text, whether it stands in a phrase that `other` has too.
    pub fn covered_by(&self, other: impl Iterator<Item = u16>) -> Vec<bool> {
        let mut is_shared = vec![false; self.numbers.len()];
        let passes = |&phrase: &u64| {
            let (word, bit) = place(phrase, self.sieve.len());
            self.sieve[word] & bit != 0
        };
        of(other)
            .filter(passes)
            .filter_map(|phrase| self.numbers.get(&phrase))
            .for_each(|&n| is_shared[n as usize] = true);
        let mut covered = vec![false; self.words];
        for (start, _) in self.in_order.iter().enumerate().filter(|&(_, &n)| is_shared[n as usize])
        {
            covered[start..start + LENGTH].fill(true);
        }
        covered
    }
}

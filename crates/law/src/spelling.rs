//! Compares Indian names, which are spelt in many ways in English.

/// A word in lower case, with the differences of transliteration ironed out.
pub fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    let mut last = ' ';
    for letter in word.chars().flat_map(char::to_lowercase) {
        match (last, letter) {
            ('e', 'e') | ('o', 'o') => {
                folded.pop();
                folded.push(if letter == 'e' { 'i' } else { 'u' });
            }
            _ if last == letter && word.len() > 3 => {}
            ('b' | 'd' | 'g' | 'j' | 'k' | 's' | 't', 'h') if word.len() > 3 => {}
            (_, 'w') if word.len() > 2 => folded.push('v'),
            (_, 'y') if !folded.is_empty() && word.len() > 3 => folded.push('i'),
            (_, 'e') if word.len() > 4 => folded.push('i'),
            _ => folded.push(letter),
        }
        last = letter;
    }
    folded
}

/// Whether two folded words are one, allowing a slip in a long word.
pub fn alike(a: &str, b: &str) -> bool {
    let slips = match a.len().min(b.len()) {
        0..5 => 0,
        5..7 => return a.trim_end_matches(['a', 's']) == b.trim_end_matches(['a', 's']),
        7..11 => 1,
        _ => 2,
    };
    a == b
        || slips > 0
            && a.as_bytes()[0] == b.as_bytes()[0]
            && a.len().abs_diff(b.len()) <= slips
            && strsim::levenshtein(a, b) <= slips
}

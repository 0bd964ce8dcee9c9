//! Fields that number paragraphs. Word works some out afresh each time, and stores no result.

use rustc_hash::FxHashMap;

use crate::prose::numerals::Numerals;

/// The levels of the list that `LISTNUM` uses by default, with the signs round each number.
const LIST_LEVELS: [(&str, Numerals, &str); 6] = [
    ("", Numerals::Decimal, ")"),
    ("", Numerals::LowerLetter, ")"),
    ("", Numerals::LowerRoman, ")"),
    ("(", Numerals::Decimal, ")"),
    ("(", Numerals::LowerLetter, ")"),
    ("(", Numerals::LowerRoman, ")"),
];

#[derive(Default)]
pub(super) struct Fields {
    /// The open fields: each one's instruction, and whether it has a stored result.
    open: Vec<(String, bool)>,
    /// The count at each level of each sequence.
    counts: FxHashMap<String, Vec<usize>>,
}

impl Fields {
    pub fn begin(&mut self, instruction: String) {
        self.open.push((instruction, false));
    }

    pub fn instruct(&mut self, text: &str) {
        if let Some((instruction, _)) = self.open.last_mut() {
            instruction.push_str(text);
        }
    }

    pub fn note_result(&mut self) {
        self.open.iter_mut().for_each(|(_, has_result)| *has_result = true);
    }

    /// Ends a field, and gives its number if it has one that the file does not store.
    pub fn end(&mut self) -> Option<String> {
        let (instruction, has_result) = self.open.pop()?;
        let words: Vec<&str> = instruction.split_whitespace().collect();
        let after =
            |switch: &str| words.windows(2).find(|pair| pair[0] == switch).map(|pair| pair[1]);
        let number = |switch: &str| after(switch).and_then(|value| value.parse::<usize>().ok());
        let name = words
            .get(1)
            .filter(|name| !name.starts_with('\\'))
            .map_or("", |name| name.trim_matches('"'));
        let numerals = match after("\\*") {
            Some("alphabetic") => Numerals::LowerLetter,
            Some("ALPHABETIC") => Numerals::UpperLetter,
            Some("roman") => Numerals::LowerRoman,
            Some("ROMAN" | "Roman") => Numerals::UpperRoman,
            _ => Numerals::Decimal,
        };
        let field = words.first()?.to_ascii_uppercase();
        let mut count = |depth: usize, start: Option<usize>| {
            let counts = self.counts.entry(format!("{field} {name}")).or_default();
            counts.resize(depth + 1, 0);
            counts[depth] =
                start.unwrap_or(counts[depth].saturating_add(usize::from(!words.contains(&"\\c"))));
            counts.clone()
        };
        let text = match field.as_str() {
            "AUTONUMOUT" => Numerals::UpperRoman.write(count(0, None)[0]) + ".",
            "AUTONUM" | "AUTONUMLGL" => {
                let end = if words.contains(&"\\e") { "" } else { after("\\s").unwrap_or(".") };
                numerals.write(count(0, None)[0]) + end
            }
            "SEQ" => Some(numerals.write(count(0, number("\\r"))[0]))
                .filter(|_| !words.contains(&"\\h"))?,
            "LISTNUM" => {
                let depth = number("\\l").unwrap_or(1).clamp(1, LIST_LEVELS.len()) - 1;
                let (counts, (open, numerals, close)) =
                    (count(depth, number("\\s")), LIST_LEVELS[depth]);
                match name {
                    "LegalDefault" => {
                        counts.iter().map(|count| format!("{}.", count.max(&1))).collect()
                    }
                    _ => format!("{open}{}{close}", numerals.write(counts[depth])),
                }
            }
            _ => return None,
        };
        (!has_result).then_some(text)
    }
}

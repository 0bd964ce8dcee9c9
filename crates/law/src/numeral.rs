//! Roman numerals, which number orders, chapters and volumes.

const ROMAN: [(u32, &str); 7] =
    [(90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV")];

pub fn roman(mut value: u32) -> String {
    let mut numeral = String::new();
    for (worth, letters) in ROMAN {
        while value >= worth {
            numeral.push_str(letters);
            value -= worth;
        }
    }
    numeral + &"I".repeat(value as usize)
}

/// The value of a Roman numeral, in either case.
pub fn roman_value(numeral: &str) -> Option<u32> {
    let plausible =
        (1..=8).contains(&numeral.len()) && numeral.bytes().all(|c| b"IVXLivxl".contains(&c));
    let upper = plausible.then(|| numeral.to_ascii_uppercase())?;
    let (mut rest, mut value) = (upper.as_str(), 0);
    for (worth, letters) in ROMAN {
        while let Some(after) = rest.strip_prefix(letters) {
            (rest, value) = (after, value + worth);
        }
    }
    Some(value + rest.len() as u32).filter(|&value| roman(value) == upper)
}

//! The numbers that Word and browsers put before the items of a list.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Numerals {
    #[default]
    Decimal,
    TwoDigits,
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
    Ordinal,
    None,
}

impl Numerals {
    pub fn write(self, number: usize) -> String {
        match self {
            Self::UpperLetter => Self::LowerLetter.write(number).to_uppercase(),
            Self::UpperRoman => Self::LowerRoman.write(number).to_uppercase(),
            Self::LowerLetter if (1..=260).contains(&number) => {
                char::from(b'a' + ((number - 1) % 26) as u8).to_string().repeat(number.div_ceil(26))
            }
            Self::LowerRoman if (1..400).contains(&number) => {
                const TENS: [&str; 10] =
                    ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
                const UNITS: [&str; 10] =
                    ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
                "c".repeat(number / 100) + TENS[number / 10 % 10] + UNITS[number % 10]
            }
            Self::Ordinal => {
                let unit = if number % 100 / 10 == 1 { 0 } else { number % 10 };
                format!("{number}{}", ["th", "st", "nd", "rd"].get(unit).unwrap_or(&"th"))
            }
            Self::None => String::new(),
            Self::TwoDigits => format!("{number:02}"),
            _ => number.to_string(),
        }
    }
}

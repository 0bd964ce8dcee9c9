//! The numbers that Word and browsers put before the items of a list.

const WORDS: &str = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen \
    Fifteen Sixteen Seventeen Eighteen Nineteen Twenty";
const ORDINAL_WORDS: &str = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth \
    Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth";

fn word(words: &str, number: usize) -> String {
    words.split(' ').nth(number - 1).unwrap_or_default().to_owned()
}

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
    Word,
    OrdinalWord,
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
            Self::Word if (1..=20).contains(&number) => word(WORDS, number),
            Self::OrdinalWord if (1..=20).contains(&number) => word(ORDINAL_WORDS, number),
            Self::None => String::new(),
            Self::TwoDigits => format!("{number:02}"),
            _ => number.to_string(),
        }
    }
}

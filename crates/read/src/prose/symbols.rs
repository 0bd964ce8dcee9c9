//! The characters of symbol fonts, whose codes are not the ones that they print.

/// Adobe's Symbol encoding, from code 0x20 and from 0xA0. A space stands for a part of a large sign.
const SYMBOL: [&str; 2] = [
    " !∀#∃%&∋()∗+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
];

/// What a character prints in a font.
pub(crate) fn in_font(font: &str, character: char) -> char {
    // Word files a symbol font's text under private code points.
    let code = match character as usize {
        code @ 0xf020..=0xf0ff => code - 0xf000,
        code => code,
    };
    let is = |name: &str| font.get(..name.len()).is_some_and(|own| own.eq_ignore_ascii_case(name));
    match code {
        0x21..=0x7e | 0xa1..=0xff if font.eq_ignore_ascii_case("symbol") => {
            SYMBOL[code >> 7].chars().nth((code & 0x7f) - 0x20).unwrap_or(' ')
        }
        0xfc | 0xfe if is("wingdings") => '✓',
        0xfb | 0xfd if is("wingdings") => '✗',
        0x21..=0xff if is("wingdings") || is("webdings") => '•',
        0x60 if is("rupee") => '₹',
        _ => character,
    }
}

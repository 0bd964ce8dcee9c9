//! The values of CSS properties, which web pages and Word's older pictures both use.

use simplecss::DeclarationTokenizer;

/// A length in points, where an em is `em` points and 100% is `whole`.
pub(crate) fn length(value: &str, em: f32, whole: f32) -> Option<f32> {
    let digits = value.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let unit = match &value[digits.len()..] {
        "pt" => 1.0,
        "px" | "" => 0.75,
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 7.2 / 2.54,
        "em" | "rem" => em,
        "%" => whole / 100.0,
        _ => return None,
    };
    Some(digits.parse::<f32>().ok()? * unit).filter(|points| points.is_finite())
}

/// One length of a `style` attribute, in points; 0 if it has none.
pub(crate) fn length_in(style: &str, name: &str) -> f32 {
    let declaration = DeclarationTokenizer::from(style).find(|own| own.name == name);
    declaration.and_then(|own| length(own.value, 0.0, 0.0)).unwrap_or(0.0)
}

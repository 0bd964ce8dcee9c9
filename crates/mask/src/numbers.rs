//! Finds personal numbers, by their form or by the words that lead in to them.

use std::sync::LazyLock;

use peshkar_text::{Gap, Key, keys};
use regex::bytes::{Regex, RegexBuilder};

use crate::secret::{Category, Secret};
use crate::words::Words;

/// Numbers whose form leaves no doubt. Where two match, the first says what the number is.
const FORMS: [(Category, &str); 6] = [
    (Category::Email, r"[\w.+-]+@[\w-]+(\.[\w-]+)*\.(com|in|org|net|edu)\b"),
    (Category::Pan, r"\b[A-Z]{5} ?\d{4} ?[A-Z]\b"),
    (Category::Phone, r"(\+ ?91[ -]?|\b0|\b)[6-9]\d{4}[ -]?\d{5}\b|\b0\d{2,4}-\d{6,8}\b"),
    (Category::Aadhaar, r"\b[2-9]\d{3}[ -]\d{4}[ -]\d{4}\b"),
    (Category::Account, r"\b\d{9,18}\b|\b\d{4}([ -]\d{4}){3}\b"),
    (
        Category::Vehicle,
        r"(?x) \b(A[NPRS]|BR|C[GH]|D[DLN]|G[AJ]|H[PR]|J[HK]|K[AL]|L[AD]|M[HLNPZ]|NL|O[DR]|P[BY]|RJ|SK
          |T[GNRS]|U[AKP]|WB) [\s./-]{0,3} \d{1,2} [\s./-]{0,3}
          ([A-NP-Z]([\s.-]?[A-Z]){0,2}) [\s./-]{0,3} \d{3,4}\b",
    ),
];

const LEAD_INS: [(Category, &[Key]); 6] = [
    (
        Category::Phone,
        keys!("mobile mob phone ph telephone tel cell cellphone sim whatsapp contact"),
    ),
    (Category::Aadhaar, keys!("aadhaar aadhar adhaar adhar uid")),
    (Category::Pan, keys!("pan")),
    (Category::Account, keys!("account accounts acc card")),
    (
        Category::Vehicle,
        keys!(
            "registration regn regd vehicle car truck lorry bus jeep van taxi tractor trolley tempo \
             motorcycle motorbike bike cycle scooter scooty rickshaw autorickshaw auto"
        ),
    ),
    (
        Category::Number,
        keys!("passport licence license voter epic imei policy roll chassis engine"),
    ),
];
/// What may stand between a lead-in and its number.
const FILLERS: &[Key] = keys!("no nos number numbers bearing having being is was id . : - , (");
/// A number after a lead-in has at least this many digits.
const FEWEST_DIGITS: usize = 3;

pub(crate) fn find(words: &Words) -> Vec<Secret> {
    static PATTERNS: LazyLock<[(Category, Regex); FORMS.len()]> = LazyLock::new(|| {
        let compile = |form| RegexBuilder::new(form).unicode(false).build().expect("a valid form");
        FORMS.map(|(kind, form)| (kind, compile(form)))
    });
    let text = &words.document.text;
    let mut secrets: Vec<_> = (0..words.len()).filter_map(|at| after_lead_in(words, at)).collect();
    for (kind, pattern) in PATTERNS.iter() {
        let spans = pattern.find_iter(text.as_bytes()).map(|found| found.range());
        let spans = spans.filter(|span| !is_money(words, words.segments.tokens_in(span).start));
        secrets.extend(spans.map(|span| Secret::spelt(text, span, *kind)));
    }
    secrets
}

fn is_money(words: &Words, at: usize) -> bool {
    let lead = at.wrapping_sub(1 + usize::from(words.is(at.wrapping_sub(1), keys!("."))));
    words.is(lead, keys!("rs inr rupees")) || lead < words.len() && words.spelling(lead) == "₹"
}

fn after_lead_in(words: &Words, lead: usize) -> Option<Secret> {
    if !words.is(lead + 1, FILLERS) && !words.is_number(lead + 1) {
        return None;
    }
    let is_account = words.is(lead, keys!("c")) && words.is(lead.wrapping_sub(2), keys!("a"));
    let listed = LEAD_INS.iter().find(|(_, cues)| words.is(lead, cues)).map(|(kind, _)| *kind);
    let kind = listed.or(is_account.then_some(Category::Account))?;
    let start = (lead + 1..lead + 8).find(|&at| !words.is(at, FILLERS))?;

    let is_piece = |at: usize| {
        let is_code =
            |at| words.spelling(at).len() <= 5 && !words.spelling(at).contains(char::is_lowercase);
        words.is_number(at)
            || words.is_capitalised(at) && is_code(at) && !words.is(at, keys!("of and"))
    };
    let goes_on = |&at: &usize| {
        let is_joint = words.is(at, keys!("- /"))
            || words.is(at, keys!(".")) && words.segments.gap(at + 1) == Gap::None;
        (is_piece(at) || is_joint) && words.segments.gap(at) < Gap::Blank
    };
    let end = (start..start + 16).take_while(goes_on).filter(|&at| words.is_number(at)).last()? + 1;
    let end = end + usize::from(is_piece(end) && words.segments.gap(end) == Gap::None);
    let digits = (start..end).filter(|&at| words.is_number(at)).map(|at| words.spelling(at).len());
    // Without "No.", a short number is more likely a year or a paragraph's.
    let is_announced = (lead..start).any(|at| words.is(at, keys!("no nos number numbers")));
    let fewest = if is_announced { FEWEST_DIGITS } else { 3 * FEWEST_DIGITS };
    // Deeds and trade marks are registered too, but only under numbers.
    let is_other = words.is(lead, keys!("registration regn regd")) && !words.is_capitalised(start);
    (digits.sum::<usize>() >= fewest && !is_other).then(|| words.secret(&(start..end), kind))
}

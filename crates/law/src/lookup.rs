//! Reads Acts and provisions from a few typed words, with no model and no judgment.

use std::sync::LazyLock;

use peshkar_document::{Document, Entity, Provision, Span};
use peshkar_text::Segments;

use crate::cues::{Cue, Lexicon};
use crate::statute::{self, Acts, FORGOTTEN, KnownAct, PRESENT, Statutes};
use crate::words::Words;
use crate::{criminal_codes, provision};

static ACTS: LazyLock<Acts> = LazyLock::new(|| Acts::new(Vec::new()));

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    lexicon.add(Cue::Law, statute::SORT_WORDS);
    lexicon.add(Cue::Acronym, &ACTS.acronym_starts);
    lexicon.add(Cue::Provision, &provision::Unit::keywords());
    lexicon
});

/// The built-in Acts that a name or short form may mean: every edition, unless it has a year.
pub fn acts_named(name: &str) -> Vec<&'static KnownAct> {
    ACTS.named(name)
}

/// The last section or article of a provision's Act, if the provision's number lies beyond it.
pub fn past_the_end(provision: &Provision) -> Option<u16> {
    let mut editions = acts_named(provision.statute.as_deref()?);
    let newest = editions.iter().filter_map(|act| act.year).max();
    editions
        .retain(|act| act.year == newest || newest.is_some_and(|year| PRESENT < year + FORGOTTEN));
    // The Constitution alone has no year, and counts in articles.
    let unit =
        if editions.first()?.title().starts_with("Constitution") { "article" } else { "section" };
    let is_past = editions.iter().all(|act| act.ends_before(&provision.number));
    editions
        .iter()
        .filter_map(|act| act.last_section)
        .max()
        .filter(|_| is_past && provision.kind == unit)
}

/// The provisions in a few typed words, each with the byte range of its number and its Act.
///
/// ```
/// let (span, provision) = &peshkar_law::provisions_in("bail under s. 438 crpc")[0];
/// assert_eq!((span.clone(), provision.to_string()), (11..22, "Section 438".into()));
/// assert_eq!(provision.counterparts[0].number, "482");
/// ```
pub fn provisions_in(text: &str) -> Vec<(Span, Provision)> {
    // People who type a query leave out the capitals that mark a name in print.
    let is_short_form = |word: &str| {
        let is_listed = |name: &str| !ACTS.forms_of(name).is_empty();
        is_listed(word) || word.len() <= 4 && is_listed(&format!("{word} Act"))
    };
    let restore =
        |word: &str| if is_short_form(word) { word.to_ascii_uppercase() } else { word.into() };
    let text: String = text.split_inclusive(' ').map(restore).collect();
    let segments = Segments::new(&text);
    // They also leave out "section", so any number may be one.
    let numbers = segments.tokens.iter().map(|token| token.span());
    let numbers =
        numbers.filter(|span| text[span.clone()].bytes().all(|byte| byte.is_ascii_digit()));
    let marked = |span| Entity { span, label: "PROVISION".into(), confidence: 1.0 };
    let entities = numbers.map(marked).collect();
    let document = Document { text, entities, ..Document::default() };

    let words = Words::new(&document, &segments);
    let cues = LEXICON.find(&words);
    let mut statutes = Statutes::find(&words, &cues, &ACTS, PRESENT);
    let cited = provision::find(&words, &cues, &ACTS, &mut statutes, None);
    let with_act = |mut cited: provision::Cited| {
        let named = cited.tie.map_or(&cited.run, |tie| &statutes.mentions[tie].run);
        let span = words.span(&(cited.run.start.min(named.start)..cited.run.end.max(named.end)));
        cited.provision.statute = cited.law.map(|law| statutes.laws[law].name.clone());
        criminal_codes::fill(&mut cited.provision);
        (span, cited.provision)
    };
    cited.into_iter().map(with_act).collect()
}

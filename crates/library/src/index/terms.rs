//! The index's terms that are not words.

use peshkar_document::Provision;
use tantivy::Term;

use super::schema::TAGS;
use crate::key::Key;
use crate::store::pack::Place;

/// Something by which an entry is looked up.
#[derive(Clone, Copy)]
pub(crate) enum Tag<'a> {
    Key(Key),
    Id(&'a str),
    Pack(u64),
    Place(Place),
    /// A hash of its words, which spacing, case and punctuation do not change.
    Wording(u128),
    /// Its date with the digits of its case number.
    Docket(&'a str),
    /// The fingerprint of the models that analysed it.
    Analyzer(&'a str),
    /// The key of one of its own citations.
    Reported(&'a str),
    /// A telling word of its parties' names.
    Party(&'a str),
    /// All of those words.
    Named(&'a [String]),
    /// The stem of any word of its title.
    Title(&'a str),
    /// It overrules or disapproves some case.
    Adverse,
    /// The key of a citation in it.
    Cites(&'a str),
    /// A telling word of the name of a case that it cites.
    CitesParty(&'a str),
    /// All of those words.
    CitesNamed(&'a [String]),
}

impl Tag<'_> {
    pub fn text(self) -> String {
        match self {
            Self::Key(key) => format!("k{key}"),
            Self::Id(id) => format!("i{id}"),
            Self::Pack(pack) => format!("p{pack}"),
            Self::Place(place) => format!("p{}+{}", place.pack, place.offset),
            Self::Wording(hash) => format!("w{hash:x}"),
            Self::Docket(docket) => format!("d{docket}"),
            Self::Analyzer(fingerprint) => format!("a{fingerprint}"),
            Self::Reported(key) => format!("r{key}"),
            Self::Party(word) => format!("n{word}"),
            Self::Named(words) => format!("N{}", words.join(" ")),
            Self::CitesNamed(words) => format!("M{}", words.join(" ")),
            Self::Title(stem) => format!("t{stem}"),
            Self::Adverse => "!".into(),
            Self::Cites(key) => format!("c{key}"),
            Self::CitesParty(word) => format!("m{word}"),
        }
    }

    pub fn term(self) -> Term {
        Term::from_field_text(TAGS, &self.text())
    }
}

/// The term that stands among the words wherever a citation does.
pub(crate) fn citation(key: &str) -> String {
    format!("@{key}")
}

fn provision_term(statute: &str, kind: &str, number: &str) -> String {
    format!("§{statute}§{kind}§{number}").to_lowercase()
}

fn full_number(provision: &Provision) -> String {
    let rule = provision.rule.as_ref().map(|rule| format!("({rule}"));
    format!("{}{}", provision.number, rule.unwrap_or_default())
}

/// The terms that stand wherever a provision does: `13(1)(d)` is also `13(1)` and `13`, each with
/// its Act and without.
pub(crate) fn provision_mentioned(provision: &Provision) -> Vec<String> {
    let number = full_number(provision);
    let ends = number.match_indices('(').map(|(at, _)| at).chain([number.len()]);
    let statutes = || provision.statute.as_deref().into_iter().chain([""]);
    let terms = |end| {
        let number = &number[..end];
        statutes().map(move |statute| provision_term(statute, &provision.kind, number))
    };
    ends.flat_map(terms).collect()
}

/// The terms that a search for a provision looks for: its own, then its counterparts'.
pub(crate) fn provision_sought(provision: &Provision) -> Vec<String> {
    let statute = provision.statute.as_deref().unwrap_or_default();
    let own = provision_term(statute, &provision.kind, &full_number(provision));
    let others = provision.counterparts.iter();
    let others = others.map(|other| provision_term(&other.statute, &provision.kind, &other.number));
    std::iter::once(own).chain(others).collect()
}

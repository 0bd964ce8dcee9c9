//! A case as someone names it, and whether two such names mean one case.

use peshkar_document::Precedent;
use peshkar_law::{CaseName, Citation, Likeness};

use crate::card::{Card, Cited};
use crate::index::link::Link;

/// A report may come out this many years after the decision.
const LAG: u16 = 2;

/// Whether a citation is of the Supreme Court; `None` for a series that reports every court.
pub(crate) fn is_supreme_court(citation: &Citation) -> Option<bool> {
    let series = citation.reporter();
    let is_own = ["SCC", "SCC (Cri)", "SCC (L&S)", "SCR", "INSC", "SCALE", "JT"].contains(&series);
    if is_own || citation.key().split(' ').any(|part| matches!(part, "SC" | "SCW")) {
        return Some(true);
    }
    let is_of_others = citation.is_neutral() || ["AIR", "ILR", "SCC OnLine"].contains(&series);
    is_of_others.then_some(false)
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Reference {
    pub printed: Option<String>,
    pub name: Option<CaseName>,
    pub citations: Vec<Citation>,
    /// The year of decision, where that is known.
    pub decided: Option<u16>,
    /// A year that was typed with the name.
    pub about: Option<u16>,
    /// Whether its card says that it is the Supreme Court's.
    pub is_supreme: Option<bool>,
}

impl Reference {
    pub fn new(name: Option<&str>, citations: &[String]) -> Self {
        Self {
            printed: name.map(str::to_owned),
            name: name.map(CaseName::parse),
            citations: citations.iter().filter_map(|citation| citation.parse().ok()).collect(),
            ..Self::default()
        }
    }

    pub fn of_precedent(precedent: &Precedent) -> Self {
        Self::new(precedent.name.as_deref(), &precedent.citations).dated(&precedent.date)
    }

    pub fn of_link(link: &Link) -> Self {
        Self::new(link.name.as_deref(), &link.citations).dated(&link.date)
    }

    fn dated(self, date: &Option<String>) -> Self {
        Self { decided: date.as_ref().and_then(|date| date.get(..4)?.parse().ok()), ..self }
    }

    pub fn of_card(card: &Card) -> Self {
        let is_supreme = card.court.as_deref().map(|court| court == "Supreme Court of India");
        Self { decided: card.year(), is_supreme, ..Self::new(card.parties(), &card.citations) }
    }

    /// Reads a name, citations, or both, or a name and a year.
    pub fn typed(typed: &str) -> Self {
        let (mut name, mut citations) = ("", Vec::from_iter(typed.parse().ok()));
        if citations.is_empty() {
            let found = Citation::find_all(typed);
            name = &typed[..found.first().map_or(typed.len(), |(span, _)| span.start)];
            citations.extend(found.into_iter().map(|(_, citation)| citation));
        }
        let marks: &[char] = &[' ', ',', ':', '(', ')', '[', ']'];
        let name = name.trim_matches(marks);
        let (before, last) = name.rsplit_once(marks).unwrap_or_default();
        let about = last.parse().ok().filter(|year| (1700..2200).contains(year));
        let name = if about.is_some() { before.trim_matches(marks) } else { name };
        Self { citations, about, ..Self::new(Some(name).filter(|name| !name.is_empty()), &[]) }
    }

    pub fn year(&self) -> Option<u16> {
        self.decided
            .or(self.about)
            .or_else(|| self.citations.iter().filter_map(Citation::year).min())
    }

    pub fn is_supreme(&self) -> Option<bool> {
        self.is_supreme.or_else(|| self.citations.iter().filter_map(is_supreme_court).max())
    }

    pub fn shares_a_citation(&self, other: &Self) -> bool {
        self.citations.iter().any(|citation| other.citations.contains(citation))
    }

    /// Whether both are named, and the names have nothing in common.
    pub fn is_named_otherwise(&self, other: &Self) -> bool {
        let names = self.name.as_ref().zip(other.name.as_ref());
        names.is_some_and(|(a, b)| !a.shares_a_name(b) && a.likeness(b) == Likeness::Different)
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let names = self.name.as_ref().zip(other.name.as_ref());
        names.map_or(Likeness::Different, |(a, b)| a.likeness(b))
    }

    /// Whether a decision of `year` could be the one meant.
    pub fn may_be_of(&self, year: u16) -> bool {
        match self.decided {
            Some(decided) => decided == year,
            None => self
                .year()
                .is_none_or(|reported| (year.saturating_sub(1)..=year + LAG).contains(&reported)),
        }
    }

    /// Whether their years and courts agree, as far as they are known.
    pub fn is_contemporary(&self, other: &Self) -> bool {
        let years_agree = match (self.decided, other.decided) {
            (_, Some(year)) => self.may_be_of(year),
            (Some(year), _) => other.may_be_of(year),
            _ => self.year().zip(other.year()).is_none_or(|(a, b)| a.abs_diff(b) <= LAG),
        };
        years_agree && self.is_supreme().zip(other.is_supreme()).is_none_or(|(a, b)| a == b)
    }

    /// Whether they stand at different pages of one series.
    pub fn is_reported_apart(&self, other: &Self) -> bool {
        let clashes =
            |own: &Citation| other.citations.iter().any(|c| c.reporter() == own.reporter());
        self.citations.iter().any(clashes) && !self.shares_a_citation(other)
    }

    /// Whether they have the same page of one series, or the same year and a page one digit apart.
    pub fn is_near(&self, other: &Self) -> bool {
        let numbers = |key: &str| -> Vec<String> {
            key.split(|c: char| !c.is_ascii_digit())
                .filter(|number| !number.is_empty())
                .map(Into::into)
                .collect()
        };
        let pairs = self.citations.iter().flat_map(|a| other.citations.iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.reporter() == b.reporter()).any(|(a, b)| {
            let (a, b) = (numbers(a.key()), numbers(b.key()));
            let page = |numbers: &[String]| numbers.last().cloned().unwrap_or_default();
            let (own, other) = (page(&a), page(&b));
            let slips = own.bytes().zip(other.bytes()).filter(|(a, b)| a != b).count();
            own == other
                || a.first() == b.first() && own.len() == other.len() && own.len() > 1 && slips == 1
        })
    }

    /// Takes in what another name for the same case adds.
    pub fn absorb(&mut self, other: &Self) {
        for citation in &other.citations {
            if !self.citations.contains(citation) {
                self.citations.push(citation.clone());
            }
        }
        if self.name.is_none() {
            (self.name, self.printed) = (other.name.clone(), other.printed.clone());
        }
        (self.decided, self.is_supreme) =
            (self.decided.or(other.decided), self.is_supreme.or(other.is_supreme));
    }

    pub fn to_cited(&self, card: Option<Card>) -> Cited {
        let citations = self.citations.iter().map(Citation::to_string).collect();
        Cited { name: self.printed.clone(), citations, year: self.year(), card }
    }
}

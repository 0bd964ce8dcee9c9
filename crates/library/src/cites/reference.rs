//! A case as someone names it, and whether two such names mean one case.

use peshkar_document::Precedent;
use peshkar_law::Citation;

use super::name::{Fit, Name};
use crate::card::{Card, Cited};
use crate::index::link::Link;

/// A report may come out this many years after the decision.
const LAG: u16 = 2;

/// Few reports are longer.
const USUAL_PAGES: u32 = 40;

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

pub(crate) fn page(citation: &Citation) -> &str {
    citation.key().rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default()
}

/// Whether a citation may give a page within the report that starts at another.
pub(crate) fn is_within(citation: &Citation, start: &Citation) -> bool {
    let [own, first] = [citation, start]
        .map(|it| (it.key().trim_end_matches(page(it)), page(it).parse::<u32>().unwrap_or(0)));
    own.0 == first.0
        && (first.1..first.1.saturating_add(USUAL_PAGES)).contains(&own.1)
        && !citation.is_neutral()
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Reference {
    pub name: Option<Name>,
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
            name: name.map(Name::new),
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
        names.is_some_and(|(a, b)| a.is_unrelated(b))
    }

    pub fn fit(&self, other: &Self) -> Fit {
        let names = self.name.as_ref().zip(other.name.as_ref());
        names.map_or(Fit::None, |(a, b)| a.fit(b))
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

    /// Whether a citation may be a slip for the other's in its series, or a page within that report.
    pub fn is_near(&self, other: &Self) -> bool {
        let pairs = self.citations.iter().flat_map(|a| other.citations.iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.reporter() == b.reporter()).any(|(a, b)| {
            let (own, start) = (page(a), page(b));
            let slips = own.bytes().zip(start.bytes()).filter(|(a, b)| a != b).count();
            let is_slip = own.len().abs_diff(start.len()) + slips == 1 && start.len() > 1;
            own == start || a.year() == b.year() && is_slip || is_within(a, b)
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
            self.name = other.name.clone();
        }
        (self.decided, self.is_supreme) =
            (self.decided.or(other.decided), self.is_supreme.or(other.is_supreme));
    }

    pub fn to_cited(&self, card: Option<Card>) -> Cited {
        let citations = self.citations.iter().map(Citation::to_string).collect();
        Cited {
            name: self.name.as_ref().map(|name| name.printed.clone()),
            citations,
            year: self.year(),
            card,
        }
    }
}

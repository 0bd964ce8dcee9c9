//! Where a judgment names the cases that it cites, and how old each is.

use peshkar_document::{Document, Precedent, Span};

pub(crate) struct CitedName {
    pub span: Span,
    /// The latest year in its citations.
    pub year: Option<u16>,
}

/// Every mention of a cited case, in order.
pub(crate) struct CitedNames(Vec<CitedName>);

impl CitedNames {
    pub fn of(document: &Document) -> Self {
        let mut names = Vec::new();
        for precedent in &document.precedents {
            let entities =
                precedent.mentions.iter().filter_map(|&index| document.entities.get(index));
            let year = year_of(precedent);
            names.extend(entities.map(|entity| CitedName { span: entity.span.clone(), year }));
        }
        names.sort_by_key(|name| name.span.start);
        Self(names)
    }

    /// Those that start within a span.
    pub fn within(&self, span: Span) -> &[CitedName] {
        let before = |offset| self.0.partition_point(|name| name.span.start < offset);
        &self.0[before(span.start)..before(span.end.max(span.start))]
    }
}

pub(crate) fn year_of(precedent: &Precedent) -> Option<u16> {
    // A page's number may look like a year, but comes after it.
    let first_year = |citation: &String| {
        let numbers = citation.split(|c: char| !c.is_ascii_digit());
        numbers.filter_map(|digits| digits.parse().ok()).find(|year| (1800..2100).contains(year))
    };
    precedent.citations.iter().filter_map(first_year).max()
}

//! One place where a case is cited.

use crate::citation::Cite;
use crate::names::Party;
use crate::words::Run;

/// How a reference names its case.
#[derive(Debug, Clone)]
pub enum Name {
    Parties(Party, Party),
    /// "Rao (supra)", "Rao's case".
    Short(Party),
    /// "In re Rao", or a name of one party that the tagger found.
    Sole(Party),
    None,
}

#[derive(Debug, Clone)]
pub struct Reference {
    /// The name and the citations beside it.
    pub run: Run,
    pub name: Name,
    pub citations: Vec<Cite>,
    /// Its other places: the citations in a footnote to the name, and the uses of a defined short name.
    pub notes: Vec<Run>,
    pub certain: bool,
}

impl Reference {
    pub fn new(run: Run, name: Name, certain: bool) -> Self {
        Self { run, name, citations: Vec::new(), notes: Vec::new(), certain }
    }

    /// Whether it names its case in full.
    pub fn is_whole(&self) -> bool {
        match &self.name {
            Name::Sole(party) => party.is_in_re(),
            name => matches!(name, Name::Parties(..)),
        }
    }

    pub fn parties(&self) -> impl Iterator<Item = &Party> {
        let parties = match &self.name {
            Name::Parties(first, second) => [Some(first), Some(second)],
            Name::Short(party) | Name::Sole(party) => [Some(party), None],
            Name::None => [None, None],
        };
        parties.into_iter().flatten()
    }

    /// Whether a citation could be a parallel report of the same case.
    pub fn admits(&self, citation: &Cite) -> bool {
        self.citations.len() < 12
            && self.citations.iter().all(|own| own.citation.may_parallel(&citation.citation))
    }
}

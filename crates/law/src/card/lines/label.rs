//! What a phrase of a cause title or a sign-off may be.

use peshkar_document::Side;

use super::phrase::Phrase;

#[derive(Debug, Clone)]
pub struct Labelled {
    pub phrase: Phrase,
    pub label: Label,
    /// For a phrase of a name, the probability that it is in such a name; in a title, 1.
    pub sureness: f32,
}

/// The part of a title in which a phrase stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Region {
    /// One side's parties, with their addresses and "... Appellant".
    Party(Side),
    /// The judges, with their titles.
    Coram,
    /// The advocates for one side, or for neither.
    Counsel(Option<Side>),
    /// The court's name.
    Court,
    /// The numbers of the cases decided.
    Number,
    /// The case or order from which this one arises.
    Below,
    /// The "versus" or "and" between the sides.
    Versus,
    /// A date, with the words that say what happened on it.
    Date,
    /// What the petition asks for.
    Prayer,
    /// The judgment itself.
    Body,
    /// Headings, stamps, page heads and the like.
    Other,
}

/// A phrase's place in a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// It is in no name.
    Outside,
    /// A name starts with it.
    First,
    /// It adds to the last name of its region.
    Further,
}

/// The regions, under their names in training data. The first [`NAMING`] hold names.
const REGIONS: [(&str, Region); 16] = [
    ("petitioner", Region::Party(Side::Petitioner)),
    ("respondent", Region::Party(Side::Respondent)),
    ("coram", Region::Coram),
    ("for_petitioner", Region::Counsel(Some(Side::Petitioner))),
    ("for_respondent", Region::Counsel(Some(Side::Respondent))),
    ("counsel", Region::Counsel(None)),
    // What comes before a party's name, such as "Petitioner :", "2." or "Smt."
    ("before_petitioner", Region::Party(Side::Petitioner)),
    ("before_respondent", Region::Party(Side::Respondent)),
    ("court", Region::Court),
    ("number", Region::Number),
    ("below", Region::Below),
    ("versus", Region::Versus),
    ("date", Region::Date),
    ("prayer", Region::Prayer),
    ("body", Region::Body),
    ("other", Region::Other),
];
const NAMING: usize = 6;

/// A state of the line model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label(pub usize);

impl Label {
    /// How many there are.
    pub const COUNT: usize = REGIONS.len() + 2 * NAMING;

    pub(super) fn of(region: Region, naming: Naming) -> Option<Self> {
        (0..Self::COUNT).map(Self).find(|it| it.region() == region && it.naming() == naming)
    }

    fn place(self) -> usize {
        self.0.checked_sub(REGIONS.len()).map_or(self.0, |name| name / 2)
    }

    /// The part of the title.
    pub fn region(self) -> Region {
        REGIONS[self.place()].1
    }

    /// The region's name in training data.
    pub fn region_name(self) -> &'static str {
        REGIONS[self.place()].0
    }

    /// The place in a name.
    pub fn naming(self) -> Naming {
        match self.0.checked_sub(REGIONS.len()) {
            None => Naming::Outside,
            Some(name) if name % 2 == 0 => Naming::First,
            Some(_) => Naming::Further,
        }
    }
}

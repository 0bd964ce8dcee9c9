//! A citation in its standard form.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::reporters;
use crate::words::Run;

/// A page of a law report, or a court's own number for a judgment.
///
/// It displays in the form that a document's `citations` have. Two are equal if their
/// [keys](Self::key) are.
///
/// ```
/// use peshkar_law::Citation;
///
/// let citation: Citation = "[1966] 60 I.T.R. 118 (SC)".parse()?;
/// assert_eq!(citation.to_string(), "(1966) 60 ITR 118");
/// assert_eq!(citation, "60 ITR 118".parse()?);
/// # Ok::<(), peshkar_law::NotACitation>(())
/// ```
#[derive(Debug, Clone)]
pub struct Citation {
    pub(super) text: String,
    pub(super) key: String,
    pub(super) reporter: String,
    /// The reporter with the court inside the citation, such as `AIR SC`.
    pub(super) series: String,
    pub(super) year: Option<u16>,
    /// The volume, unless it is a supplement.
    pub(super) volume: Option<u32>,
    pub(super) is_neutral: bool,
}

impl Citation {
    /// What every citation of this page has in common, and no other: the standard form without
    /// padding, a bench's suffix, or a year that the volume implies. It is fit to be stored.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The year, if the citation gives one.
    pub fn year(&self) -> Option<u16> {
        self.year
    }

    /// The series of reports, such as `SCC`, `SCC (Cri)` or `AIR`, or the court's code.
    pub fn reporter(&self) -> &str {
        &self.reporter
    }

    /// Whether a court gave it, and not a publisher.
    pub fn is_neutral(&self) -> bool {
        self.is_neutral
    }

    /// Whether both could report one case: in different series, at about the same time.
    pub fn may_parallel(&self, other: &Self) -> bool {
        self == other
            || self.reporter != other.reporter
                && self.year.zip(other.year).is_none_or(|(a, b)| a.abs_diff(b) <= 2)
    }

    /// Why no such report can exist by `this_year`. `None` does not mean that it does exist.
    pub fn impossibility(&self, this_year: u16) -> Option<String> {
        let year = self.year?;
        if year > this_year {
            return Some(format!("{year} is in the future."));
        }
        let (name, run) = [&self.series, &self.reporter]
            .into_iter()
            .find_map(|name| Some((name, reporters::periods(name)?)))?;
        let (first, last) = (*run.first()?.years.start(), *run.last()?.years.end());
        match run.iter().find(|period| period.years.contains(&year)) {
            None if year < first => Some(format!("{name} begins in {first}.")),
            None => Some(format!("{name} ends in {last}.")),
            Some(period) => {
                let volume = self.volume.filter(|volume| !period.volumes.contains(volume))?;
                Some(format!("{name} has no volume {volume} for {year}."))
            }
        }
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl PartialEq for Citation {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Citation {}

impl Hash for Citation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

/// A citation at one place in a text.
#[derive(Debug, Clone)]
pub struct Cite {
    pub run: Run,
    pub citation: Citation,
    /// Whether the table has the series. Another counts only straight after a case's name.
    pub is_listed: bool,
}

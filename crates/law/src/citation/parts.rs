//! The parts of a report's citation, and the one way to write them.

use super::reporters::{self, Series, Style};
use super::standard::Citation;

/// A higher volume of the Indian Law Reports is counted from the series' start, not the year's.
const MOST_VOLUMES_A_YEAR: u32 = 4;

#[derive(Default, Clone, Copy)]
pub struct Parts<'a> {
    pub year: Option<u16>,
    pub volume: Option<u32>,
    pub supplement: bool,
    pub court: Option<&'a str>,
}

impl Parts<'_> {
    pub fn citation(&self, (name, style): Series, page: u32) -> Citation {
        let reporter = match self.court {
            Some(court) if name == "SCC OnLine" => format!("{name} {court}"),
            Some(court) if style != Style::Leading => format!("{name} ({court})"),
            _ => name.to_string(),
        };
        let series = match self.court {
            Some(court) if style == Style::Leading => format!("{name} {court}"),
            _ => reporter.clone(),
        };
        let text = self.written((&reporter, style), page);
        let key = self.essentials((&reporter, style)).written((&reporter, style), page);
        let volume = self.volume.filter(|_| !self.supplement);
        Citation {
            text,
            key,
            reporter,
            series,
            year: self.year,
            volume,
            is_neutral: name == "INSC",
        }
    }

    /// The parts that no citation of the page can leave out.
    fn essentials(mut self, (name, style): Series) -> Self {
        let runs_on = |volume| {
            style == Style::Serial
                || name == "ILR" && volume > MOST_VOLUMES_A_YEAR && !self.has_yearly_volumes()
        };
        let is_sole_volume = |year| {
            let mut periods = reporters::periods(name).into_iter().flatten();
            periods.any(|period| period.years.contains(&year) && period.volumes == (1..=1))
        };
        if self.volume.is_some_and(runs_on) {
            self.year = None;
        } else if self.volume == Some(1)
            && (self.supplement || self.year.is_some_and(is_sole_volume))
        {
            self.volume = None;
        }
        self
    }

    /// The States' series of the Indian Law Reports have since gone over to volumes within a year.
    fn has_yearly_volumes(&self) -> bool {
        self.year.is_some_and(|year| year > 1965)
    }

    fn written(&self, (name, style): Series, page: u32) -> String {
        let year = self.year.map_or(String::new(), |year| match style {
            Style::Square => format!("[{year}] "),
            Style::Leading => format!("{year} "),
            _ if self.volume.is_none() || self.supplement => format!("{year} "),
            _ => format!("({year}) "),
        });
        let volume = match (self.volume, self.supplement) {
            (Some(volume), true) => format!("Supp ({volume}) "),
            (Some(volume), _) if style == Style::Leading && self.year.is_some() => {
                format!("({volume}) ")
            }
            (Some(volume), _) => format!("{volume} "),
            (None, supplement) => if supplement { "Supp " } else { "" }.into(),
        };
        match (style, self.court) {
            (Style::Leading, Some(court)) => format!("{name} {year}{volume}{court} {page}"),
            (Style::Leading, None) => format!("{name} {year}{volume}{page}"),
            _ => format!("{year}{volume}{name} {page}"),
        }
    }
}

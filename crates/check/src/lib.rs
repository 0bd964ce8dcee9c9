//! Checks the authorities of a draft: its citations, its quotations and its provisions.
//!
//! ```
//! use peshkar_check::{Kind, check};
//!
//! let analyzer = peshkar::Analyzer::new(peshkar::Options::default())?;
//! let draft = analyzer.analyze_text("It is settled by Nair v. State of Goa, (1950) 3 SCC 101.");
//! let report = check(&draft, &peshkar_library::Library::open("no-such-library"))?;
//! assert_eq!(report.findings[0].kind, Kind::Impossible);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alignment;
mod difference;
mod precedents;
mod provisions;
mod quotations;
mod report;
mod wording;

use peshkar_document::Document;
use peshkar_document::json::Offsets;
use peshkar_library::{Library, Result, Standings};

pub use report::{Finding, Kind, Report, Source};

/// Checks an analysed draft. With an empty library, it still finds what cannot exist and what the
/// new criminal codes replaced.
pub fn check(draft: &Document, library: &Library) -> Result<Report> {
    let Standings { each: standings, library_size } = library.standings(draft)?;
    let mut findings = precedents::check(draft, &standings, library_size);
    findings.extend(quotations::check(draft, &standings, library)?);
    findings.extend(provisions::check(draft));
    findings.sort_by_key(|finding| (finding.start, finding.kind));
    let offsets = Offsets::new(&draft.text);
    for finding in &mut findings {
        [finding.start, finding.end] = [finding.start, finding.end].map(|at| offsets.to_char(at));
    }
    Ok(Report {
        id: draft.id.clone(),
        authorities: draft.precedents.len() + draft.provisions.len(),
        cases_found: standings.iter().filter(|standing| standing.case.is_some()).count(),
        cases: standings.len(),
        library_size,
        findings,
    })
}

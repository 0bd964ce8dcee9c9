//! The report for people: the card and brief, then the judgment in passages under their roles.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use peshkar_document::labels::{self, Part};
use peshkar_document::{Document, Failure, Opinion, Sentence, Span, Voice};

use crate::note;
use crate::quoting::quotation_of;
use crate::wrap::{self, Lines, WIDTH, printable};

const INDENT: &str = "  ";
const QUOTED_INDENT: &str = "  > ";
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub(crate) fn write(out: &mut Vec<u8>, document: &Document, colour: bool) -> io::Result<()> {
    let mut report = Report::new(out, colour);
    report.title(&document.id)?;
    let mut front = Vec::new();
    note::write_plain(&mut front, document)?;
    writeln!(report.out, "{}\n", String::from_utf8_lossy(&front).trim_end())?;

    let (bold, dim) = (report.style(BOLD), report.style(DIM));
    writeln!(report.out, "{bold}The judgment, by role{bold:#}\n{dim}{}{dim:#}", "─".repeat(WIDTH))?;
    let gap = |a: &Sentence, b: &Sentence| &document.text[a.span.end..b.span.start];
    let notes = document.footnotes.first().map_or(usize::MAX, |note| note.span.start);
    let is_note = |sentence: &Sentence| sentence.span.start >= notes;
    let opinion_of = |sentence: &Sentence| {
        document.opinion_at(sentence.span.start).filter(|_| document.opinions.len() > 1)
    };
    let adjoin = |a: &Sentence, b: &Sentence| {
        let same_voice = (a.quoted, opinion_of(a), quotation_of(document, a))
            == (b.quoted, opinion_of(b), quotation_of(document, b));
        let same_heading = same_voice && (a.quoted || a.role == b.role);
        is_note(a) || !is_note(b) && same_heading && gap(a, b).trim().is_empty()
    };
    let mut opinion = None;
    for passage in document.sentences.chunk_by(adjoin) {
        let own = opinion_of(&passage[0]);
        if let Some(own) = own.filter(|_| std::mem::replace(&mut opinion, own) != own) {
            report.opinion(own)?;
        }
        if is_note(&passage[0]) {
            writeln!(report.out, "\n{bold}Footnotes{bold:#}")?;
        } else {
            report.heading(document, passage)?;
        }
        report.indent = if passage[0].quoted { QUOTED_INDENT } else { INDENT };
        let same_paragraph = |a: &Sentence, b: &Sentence| {
            a.paragraph == b.paragraph
                && (b.span.start < document.title_end || gap(a, b).matches('\n').count() < 2)
                && (a.span.start < document.title_end) == (b.span.start < document.title_end)
        };
        for (index, paragraph) in passage.chunk_by(same_paragraph).enumerate() {
            if index > 0 {
                writeln!(report.out)?;
            }
            let span = paragraph[0].span.start..paragraph[paragraph.len() - 1].span.end;
            if span.start < document.title_end {
                report.cause_title(document, span)?;
            } else {
                report.paragraph(document, span)?;
            }
        }
    }
    Ok(())
}

pub(crate) fn write_dates(out: &mut Vec<u8>, document: &Document, colour: bool) -> io::Result<()> {
    Report::new(out, colour).title(&document.id)?;
    note::write_plain_dates(out, document)
}

pub(crate) fn write_failure(out: &mut Vec<u8>, failure: &Failure, colour: bool) -> io::Result<()> {
    Report::new(out, colour).title(&failure.id)?;
    wrap::wrapped(out, "Not analysed: ", "", &failure.message)
}

struct Report<'a> {
    out: &'a mut Vec<u8>,
    colour: bool,
    indent: &'static str,
}

impl<'a> Report<'a> {
    fn new(out: &'a mut Vec<u8>, colour: bool) -> Self {
        Self { out, colour, indent: INDENT }
    }

    fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }

    fn title(&mut self, id: &str) -> io::Result<()> {
        let (bold, dim) = (self.style(BOLD), self.style(DIM));
        let id = if id == "-" { "Standard input".into() } else { printable(id) };
        writeln!(self.out, "{bold}{id}{bold:#}\n{dim}{}{dim:#}\n", "═".repeat(WIDTH))
    }

    fn opinion(&mut self, opinion: &Opinion) -> io::Result<()> {
        let (bold, dim) = (self.style(BOLD), self.style(DIM));
        let heading = printable(&opinion.heading());
        writeln!(self.out, "\n{bold}{heading}{bold:#}\n{dim}{}{dim:#}", "─".repeat(WIDTH))
    }

    /// A quotation is headed by its source, and a separate opinion's role says that it is one.
    fn heading(&mut self, document: &Document, passage: &[Sentence]) -> io::Result<()> {
        let first = &passage[0];
        let role = labels::plain_name(&first.role);
        let voice = document.opinion_at(first.span.start).map_or(Voice::Court, Opinion::voice);
        let name = match quotation_of(document, first) {
            Some(quotation) => document.quoted_from(quotation),
            None if first.quoted => Voice::Quotation.plain_name().into(),
            None if voice == Voice::Court => role.into(),
            None if first.part() == Some(Part::Decision) => {
                format!("{}: Conclusion", voice.plain_name())
            }
            None => format!("{}: {role}", voice.plain_name()),
        };
        let style = self.style(if first.quoted { BOLD } else { role_style(&first.role) });
        let dim = self.style(DIM);
        write!(self.out, "\n{style}{}{style:#}", printable(&name))?;
        let paragraphs = extent("para", passage.iter().filter_map(|s| s.paragraph.as_ref()));
        let pages = extent("page", passage.iter().filter_map(|sentence| sentence.page));
        let place: Vec<_> = paragraphs.into_iter().chain(pages).collect();
        if !place.is_empty() {
            write!(self.out, " {dim}({}){dim:#}", printable(&place.join(", ")))?;
        }
        writeln!(self.out)
    }

    /// A cause title's line breaks carry meaning, so they stay, except within a name.
    fn cause_title(&mut self, document: &Document, span: Span) -> io::Result<()> {
        let breaks = document.slice(&span).match_indices('\n').map(|(at, _)| span.start + at);
        let in_entity = |at: &usize| {
            let before = document.entities_in(&(0..*at));
            document.entities[before].last().is_some_and(|entity| entity.span.contains(at))
        };
        let mut start = span.start;
        for end in breaks.filter(|at| !in_entity(at)).chain([span.end]) {
            if wrap::words(&document.text[start..end]).next().is_some() {
                self.paragraph(document, start..end)?;
            }
            start = end;
        }
        Ok(())
    }

    fn paragraph(&mut self, document: &Document, span: Span) -> io::Result<()> {
        let plain = Style::new();
        let mut pieces = Vec::new();
        let mut at = span.start;
        for entity in &document.entities[document.entities_in(&span)] {
            let end = entity.span.end.min(span.end);
            let name = labels::plain_name(&entity.label);
            let words = &document.text[entity.span.start..end];
            pieces.push((&document.text[at..entity.span.start], plain));
            if self.colour {
                let style = entity_style(&entity.label);
                pieces.extend([(words, style), (" [", DIM), (name, DIM), ("]", DIM)]);
            } else {
                pieces.extend(["[", words, " | ", name, "]"].map(|piece| (piece, plain)));
            }
            at = end;
        }
        pieces.push((&document.text[at..span.end], plain));
        fill(self.out, self.indent, &pieces)
    }
}

/// Wraps styled pieces of text. A word may run across pieces.
fn fill(out: &mut impl Write, indent: &str, pieces: &[(&str, Style)]) -> io::Result<()> {
    let mut lines = Lines::start(out, indent, indent)?;
    let (mut word, mut width) = (String::new(), 0);
    for (text, style) in pieces.iter().chain(&[(" ", Style::new())]) {
        for (index, part) in text.split(wrap::is_break).enumerate() {
            if index > 0 && width > 0 {
                lines.word(&word, std::mem::take(&mut width))?;
                word.clear();
            }
            if !part.is_empty() {
                write!(word, "{style}{part}{style:#}").map_err(io::Error::other)?;
                width += part.chars().count();
            }
        }
    }
    lines.end()
}

/// "page 2" or "pages 2 to 4".
fn extent<T: std::fmt::Display + PartialEq>(
    unit: &str,
    mut places: impl DoubleEndedIterator<Item = T>,
) -> Option<String> {
    let first = places.next()?;
    Some(match places.next_back().filter(|last| *last != first) {
        Some(last) => format!("{unit}s {first} to {last}"),
        None => format!("{unit} {first}"),
    })
}

fn role_style(role: &str) -> Style {
    let colour = match labels::term(role).and_then(|term| term.part) {
        Some(Part::Facts) => AnsiColor::Blue,
        Some(Part::Issues) => AnsiColor::Magenta,
        Some(Part::Arguments) => AnsiColor::Yellow,
        Some(Part::Reasoning) => AnsiColor::Cyan,
        Some(Part::Decision) => AnsiColor::Green,
        Some(Part::Formal) | None => return BOLD,
    };
    colour.on_default().bold()
}

fn entity_style(label: &str) -> Style {
    let colour = match label {
        "STATUTE" | "PROVISION" => AnsiColor::Green,
        "PRECEDENT" | "CASE_NUMBER" => AnsiColor::Magenta,
        "COURT" | "ORG" | "GPE" => AnsiColor::Blue,
        "DATE" => AnsiColor::Yellow,
        _ => AnsiColor::Cyan,
    };
    colour.on_default()
}

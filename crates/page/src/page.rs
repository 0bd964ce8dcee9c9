//! One HTML file for any number of judgments, written as they come.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use peshkar_document::{Document, Failure};

use crate::privacy::{message, source};
use crate::{SCRIPTS, STYLE, View};

/// Forbids every request, so that opening a page tells nobody anything.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// Everything up to the body's content.
pub(crate) fn opening(title: &str, style: &str) -> Markup {
    html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="generator" content={ "peshkar " (env!("CARGO_PKG_VERSION")) };
            link rel="icon" href="data:,";
            title { (title) }
            style { (PreEscaped(style)) }
        }
        (PreEscaped("<body><main>\n"))
    }
}

pub(crate) const CLOSING: &str = "</main></body></html>\n";

/// The modules as one, since a script within a page cannot import another.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|(_, source)| source.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// Writes judgments to one self-contained page, keeping only a line of contents for each.
pub struct Page<W> {
    out: W,
    contents: Vec<Markup>,
}

impl<W: Write> Page<W> {
    /// Starts a page. Its title is that of the first judgment.
    pub fn new(out: W) -> Self {
        Self { out, contents: Vec::new() }
    }

    /// Adds a judgment.
    pub fn document(&mut self, document: &Document) -> io::Result<()> {
        let view = View::new(document).with_id(self.next_id());
        let outcome = document.case.outcome.map(|outcome| outcome.plain_name());
        self.add(&view.title(), outcome, &view.html())
    }

    /// Adds a notice in place of an input that could not be read.
    pub fn failure(&mut self, failure: &Failure) -> io::Result<()> {
        let name = source(&failure.id);
        let notice = html! {
            article.failure id=(self.next_id()) { h1 { (name) } p { (message(failure)) } }
        };
        self.add(name, Some("Not read"), &notice.0)
    }

    /// Ends the page, and hands back the writer.
    pub fn finish(mut self) -> io::Result<W> {
        if self.contents.is_empty() {
            self.out.write_all(opening("No judgments", STYLE).0.as_bytes())?;
        }
        // The contents are known only now. The script, or else the style sheet, moves them up.
        let ending = html! {
            nav.contents id="contents" aria-label="Contents" hidden[self.contents.len() == 1] {
                h2 { (self.contents.len()) " judgments" }
                ol { @for line in &self.contents { (line) } }
            }
            script type="module" { (PreEscaped(script())) }
            (PreEscaped(CLOSING))
        };
        self.out.write_all(ending.0.as_bytes())?;
        Ok(self.out)
    }

    fn next_id(&self) -> String {
        format!("d{}", self.contents.len() + 1)
    }

    fn add(&mut self, title: &str, remark: Option<&str>, article: &str) -> io::Result<()> {
        if self.contents.is_empty() {
            self.out.write_all(opening(title, STYLE).0.as_bytes())?;
        }
        self.contents.push(html! {
            li {
                a href={ "#" (self.next_id()) } { (title) }
                @if let Some(remark) = remark { " " small { (remark) } }
            }
        });
        writeln!(self.out, "{article}")
    }
}

//! Explanations as text for people.

use std::collections::BTreeSet;
use std::io::{self, Write};

use peshkar_document::json::Offsets;
use peshkar_document::{Contribution, Explanation, Explanations, LabelProfile, Span, labels};
use peshkar_write::{printable, wrapped};

/// The words shown on each side of an entity, in bytes.
const CONTEXT: usize = 100;
/// More marks than this make the words hard to read.
const REASONS_MARKED: usize = 5;

pub fn write_explanations(
    out: &mut impl Write,
    explanations: &Explanations,
    text: &str,
    top: usize,
) -> io::Result<()> {
    match &explanations.role {
        Some(role) => write_explanation(out, "Sentence", role, text, role.span.clone(), top)?,
        None => writeln!(out, "The roles model gives no reasons here.")?,
    }
    for (subject, why) in [("Entity", &explanations.entity), ("Treatment", &explanations.treatment)]
    {
        let Some(why) = why else { continue };
        writeln!(out)?;
        write_explanation(out, subject, why, text, surroundings(text, &why.span), top)?;
    }
    Ok(())
}

fn named(label: &str) -> String {
    match labels::plain_name(label) {
        peshkar::NOTHING => "no entity".to_owned(),
        name if name == label => printable(label),
        name => format!("{name} ({label})"),
    }
}

/// A span widened by a few whole words.
fn surroundings(text: &str, span: &Span) -> Span {
    let start = text.floor_char_boundary(span.start.saturating_sub(CONTEXT));
    let end = text.ceil_char_boundary(span.end + CONTEXT);
    let first_space = text[start..span.start].find(char::is_whitespace).filter(|_| start > 0);
    let last_space = text[span.end..end].rfind(char::is_whitespace).filter(|_| end < text.len());
    start + first_space.unwrap_or(0)..last_space.map_or(end, |space| span.end + space)
}

fn write_explanation(
    out: &mut impl Write,
    subject: &str,
    explanation: &Explanation,
    text: &str,
    excerpt: Span,
    top: usize,
) -> io::Result<()> {
    let Explanation { span, label, runner_up, margin, contributions, reasons } = explanation;
    let Span { start, end } = Offsets::new(text).to_chars(span);
    let (shown, rest) = contributions.split_at(top.min(contributions.len()));
    let words =
        if *span == excerpt { String::new() } else { format!(" “{}”", &text[span.clone()]) };
    let (label, runner_up) = (named(label), named(runner_up));
    let lead = match reasons.first() {
        Some(reason) if reason.rule => "by a rule".to_owned(),
        _ => format!("by {margin:.2}"),
    };
    let verdict =
        format!("{subject}{words} at {start}..{end} is {label} rather than {runner_up}, {lead}.");
    wrapped(out, "", "", &verdict)?;
    reasons.iter().try_for_each(|reason| wrapped(out, "  - ", "    ", &reason.text))?;
    writeln!(out)?;
    wrapped(out, "  ", "  ", &marked(text, excerpt, shown))?;
    writeln!(out)?;
    for (index, reason) in shown.iter().enumerate() {
        write_weight(out, &(index + 1).to_string(), reason.weight, &reason.feature)?;
    }
    if !rest.is_empty() {
        let weight = rest.iter().map(|reason| reason.weight).sum();
        write_weight(out, "", weight, &format!("smaller reasons ({})", rest.len()))?;
    }
    write_weight(out, "=", *margin, "in all")
}

/// The excerpt with the words behind the strongest reasons in brackets, and the reasons' numbers.
fn marked(text: &str, excerpt: Span, reasons: &[Contribution]) -> String {
    let inside = |s: &&Span| excerpt.start <= s.start && s.end <= excerpt.end && **s != excerpt;
    let with_words = reasons.iter().enumerate().filter(|r| r.1.spans.iter().any(|s| inside(&s)));
    let mut marks = Vec::new();
    for (index, reason) in with_words.take(REASONS_MARKED) {
        let spans = reason.spans.iter().filter(inside).filter(|span| !span.is_empty());
        marks.extend(spans.map(|span| (span.clone(), index + 1)));
    }
    marks.sort_by_key(|(span, _)| span.start);
    let (mut result, mut done) = (String::new(), excerpt.start);
    let mut marks = marks.into_iter().peekable();
    while let Some((mut span, number)) = marks.next() {
        // Marks that overlap share one pair of brackets.
        let mut numbers = BTreeSet::from([number]);
        while let Some((more, number)) = marks.next_if(|(next, _)| next.start < span.end) {
            span.end = span.end.max(more.end);
            numbers.insert(number);
        }
        let numbers = numbers.into_iter().map(superscript).collect::<Vec<_>>().join(",");
        result.extend([&text[done..span.start], "[", &text[span.clone()], "]", &numbers]);
        done = span.end;
    }
    result + &text[done..excerpt.end]
}

fn superscript(number: usize) -> String {
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
    number.to_string().bytes().filter_map(raised).collect()
}

pub fn write_profile(out: &mut impl Write, profile: &LabelProfile, top: usize) -> io::Result<()> {
    writeln!(out, "{}", named(&profile.label))?;
    let lists = [
        ("For", &profile.features_for, top),
        ("Against", &profile.features_against, top),
        ("Transitions", &profile.transitions, usize::MAX),
    ];
    for (heading, reasons, most) in lists.into_iter().filter(|list| !list.1.is_empty()) {
        writeln!(out, "\n{heading}")?;
        for reason in reasons.iter().take(most) {
            write_weight(out, "", reason.weight, &reason.feature)?;
        }
    }
    Ok(())
}

fn write_weight(out: &mut impl Write, number: &str, weight: f32, words: &str) -> io::Result<()> {
    let lead = format!("{number:>4} {weight:>+7.2}  ");
    wrapped(out, &lead, &" ".repeat(lead.len()), words)
}

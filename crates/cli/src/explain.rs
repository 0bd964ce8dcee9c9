//! `peshkar explain`: why a label was given, and what a model has learnt of a label.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use peshkar::Analyzer;
use peshkar_document::json::{self, Offsets};
use peshkar_document::{Contribution, Document, Explanation, Judgment, LabelProfile, Span, labels};
use peshkar_write::{printable, wrapped};

use crate::options::{ModelOptions, ReadOptions};
use crate::usage;

/// The words shown on each side of an entity, in bytes.
const CONTEXT: usize = 100;
/// More marks than this make the words hard to read.
const REASONS_MARKED: usize = 5;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("question").required(true).args(["at", "find", "label"])))]
pub struct Args {
    /// The judgment, or - for standard input
    #[arg(required_unless_present = "label", conflicts_with = "label")]
    input: Option<PathBuf>,
    /// Explain the sentence and the entity at this offset, in characters as `analyze` counts them
    #[arg(long, value_name = "OFFSET")]
    at: Option<usize>,
    /// Explain the sentence and the entity where these words first stand
    #[arg(long, value_name = "WORDS")]
    find: Option<String>,
    /// List what the model has learnt of this role or entity type
    #[arg(long)]
    label: Option<String>,
    /// The judgment's id, when the input holds several
    #[arg(long, requires = "input")]
    id: Option<String>,
    /// The most reasons in each list of the text format
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// A report for people, or JSON with every reason
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    format: String,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let analyzer = args.models.analyzer()?;
    let out = &mut io::stdout().lock();
    let as_json = args.format == "json";
    let Some(input) = &args.input else {
        let profile = profile(&analyzer, args.label.as_deref().unwrap_or_default())?;
        return if as_json {
            write_json(out, &profile)
        } else {
            Ok(write_profile(out, &profile, args.top)?)
        };
    };

    let document = analyzer.analyze(read(input.clone(), &args)?);
    let offset = offset(&document, &args)?;
    let mut explanations = analyzer.explain(&document, offset);
    if document.sentence_at(offset).is_none() {
        // An offset between sentences stands for the next one, or else the last.
        let next = document.sentences.iter().find(|sentence| sentence.span.start > offset);
        let nearest = next.or(document.sentences.last());
        explanations.role = nearest.and_then(|s| analyzer.explain(&document, s.span.start).role);
    }
    if as_json {
        return write_json(out, &json::explanations(&explanations, &document.text));
    }
    let text = &document.text;
    match &explanations.role {
        Some(role) => write_explanation(out, "Sentence", role, text, role.span.clone(), args.top)?,
        None => writeln!(out, "The roles model gives no reasons here.")?,
    }
    if let Some(entity) = &explanations.entity {
        writeln!(out)?;
        write_explanation(out, "Entity", entity, text, surroundings(text, &entity.span), args.top)?;
    }
    Ok(())
}

fn read(input: PathBuf, args: &Args) -> anyhow::Result<Judgment> {
    let options = args.reading.to_options();
    let Some(id) = &args.id else {
        return peshkar_read::read_file(&input, &options).map_err(|failure| match failure.kind {
            "many_documents" => {
                usage(format!("{} holds several judgments; choose one with --id", failure.id))
            }
            _ => failure.into(),
        });
    };
    let item = peshkar_read::inputs(vec![input.clone()], &options).find(|item| item.id() == *id);
    Ok(item
        .with_context(|| format!("{} holds no judgment with the id {id}", input.display()))?
        .read()?)
}

/// The byte offset that the user asks about.
fn offset(document: &Document, args: &Args) -> anyhow::Result<usize> {
    let text = &document.text;
    if let Some(wanted) = &args.find {
        // Lines break anywhere, so any white space matches any other.
        let mut words = wanted.split_whitespace();
        let first = words.next().ok_or_else(|| usage("--find needs some words"))?;
        let goes_on = |start: &usize| {
            let rest = &text[start + first.len()..];
            words
                .clone()
                .try_fold(rest, |rest, word| rest.trim_start().strip_prefix(word))
                .is_some()
        };
        let found = text.match_indices(first).map(|(start, _)| start).find(goes_on);
        return found
            .with_context(|| format!("{} does not have the words {wanted:?}", document.id));
    }
    let (offsets, at) = (Offsets::new(text), args.at.unwrap_or_default());
    offsets.to_byte(at).filter(|&byte| byte < text.len()).ok_or_else(|| {
        usage(format!(
            "--at {at} is past the end of {}, which has {} characters",
            document.id,
            offsets.char_count()
        ))
    })
}

fn profile(analyzer: &Analyzer, wanted: &str) -> anyhow::Result<LabelProfile> {
    let known = || analyzer.role_labels().iter().chain(analyzer.entity_labels());
    let label = (known().find(|label| *label == wanted))
        .or_else(|| known().find(|label| label.eq_ignore_ascii_case(wanted)))
        .or_else(|| known().find(|label| labels::plain_name(label).eq_ignore_ascii_case(wanted)));
    let Some(label) = label else {
        let known: Vec<_> = known().map(|label| label.as_str()).collect();
        return Err(usage(format!(
            "the models have no label {wanted}; they have {}",
            known.join(", ")
        )));
    };
    let profile = analyzer.explain_label(label).filter(|profile| !profile.features_for.is_empty());
    profile
        .with_context(|| format!("the model that gives {label} has no weights to list; try --at"))
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?)
}

fn named(label: &str) -> String {
    match labels::plain_name(label) {
        "O" => "no entity".to_owned(),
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
    let Explanation { span, label, runner_up, margin, contributions } = explanation;
    let Span { start, end } = Offsets::new(text).to_chars(span);
    let (shown, rest) = contributions.split_at(top.min(contributions.len()));
    let words =
        if *span == excerpt { String::new() } else { format!(" “{}”", &text[span.clone()]) };
    let (label, runner_up) = (named(label), named(runner_up));
    let verdict = format!(
        "{subject}{words} at {start}..{end} is {label} rather than {runner_up}, by {margin:.2}."
    );
    wrapped(out, "", "", &verdict)?;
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
    let mut numbers: BTreeMap<(usize, usize), Vec<String>> = BTreeMap::new();
    for (index, reason) in with_words.take(REASONS_MARKED) {
        for span in reason.spans.iter().filter(inside).filter(|span| !span.is_empty()) {
            numbers.entry((span.start, span.end)).or_default().push(superscript(index + 1));
        }
    }
    let mut marks = Vec::new();
    for ((start, end), numbers) in numbers.into_iter().rev() {
        marks.push((start, true, "[".to_owned()));
        marks.push((end, false, format!("]{}", numbers.join(","))));
    }
    marks.sort_by_key(|&(offset, opens, _)| (offset, opens));
    let (mut result, mut done) = (String::new(), excerpt.start);
    for (offset, _, mark) in marks {
        result.extend([&text[done..offset], &mark]);
        done = offset;
    }
    result + &text[done..excerpt.end]
}

fn superscript(number: usize) -> String {
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
    number.to_string().bytes().filter_map(raised).collect()
}

fn write_profile(out: &mut impl Write, profile: &LabelProfile, top: usize) -> io::Result<()> {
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

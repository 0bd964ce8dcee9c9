//! `peshkar explain`: why a label was given, and what a model has learnt of a label.

mod report;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use peshkar::Analyzer;
use peshkar_document::json::{self, Offsets};
use peshkar_document::{Document, Judgment, LabelProfile, labels};

use crate::options::{ModelOptions, ReadOptions};
use crate::usage;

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
            Ok(report::write_profile(out, &profile, args.top)?)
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
    Ok(report::write_explanations(out, &explanations, &document.text, args.top)?)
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
    let Some(label) = labels::find(known(), wanted) else {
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

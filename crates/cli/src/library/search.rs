//! `peshkar search`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use peshkar::Analyzer;
use peshkar_document::{Document, Outcome, Voice};
use peshkar_library::{Count, Counts, Hit, Library, Order, Results, Search};
use peshkar_write::wrapped;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::option::{LibraryOption, failed};
use super::print::{self, Format, Out, counted};
use crate::exit::say;
use crate::options::{ModelOptions, ReadOptions};

const EXAMPLES: &str = "\
Examples:
  peshkar search anticipatory bail parity
  peshkar search '\"rarest of rare\" NOT terrorism' --role reasoning --from 2010
  peshkar search 's. 438 CrPC' --court Kerala --outcome allowed --counts
  peshkar search --like petition.docx";

/// How many values of each kind `--counts` lists as text.
const MOST_COUNTS: usize = 8;

/// A shorter `--like` that is no file is more likely a mistyped name than a description.
const FEWEST_WORDS: usize = 5;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Words, "phrases", provisions and citations, with AND, OR, NOT and brackets
    words: Vec<String>,
    /// Find prior cases for this: a file, - for standard input, an id in the library, or the facts
    #[arg(long, value_name = "INPUT")]
    like: Option<PathBuf>,
    /// How many judgments to give
    #[arg(short = 'n', long, value_name = "N", default_value_t = Search::default().top)]
    top: usize,
    /// How many to pass over first
    #[arg(long, alias = "offset", value_name = "N", default_value_t = 0)]
    skip: usize,
    /// How many passages to give of each
    #[arg(long, value_name = "N", default_value_t = Search::default().passages)]
    passages: usize,
    /// Which come first
    #[arg(long, default_value = "relevance", value_parser = named::<Order>(&["relevance", "newest", "oldest", "added"]))]
    order: Order,
    /// Count all that match by court, year, outcome, judge and Act
    #[arg(long)]
    counts: bool,
    /// The shape of the output
    #[arg(short, long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryOption,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    models: ModelOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters (repeat one for any of several values)")]
struct Filters {
    /// Count words only in facts, issues, arguments, reasoning or decision, or a role such as ratio
    #[arg(long, alias = "roles", value_delimiter = ',')]
    role: Vec<String>,
    /// Count words only in this voice
    #[arg(long, value_delimiter = ',')]
    #[arg(value_parser = named::<Voice>(&["court", "concurrence", "dissent", "split", "separate", "quotation"]))]
    voice: Vec<Voice>,
    /// Words of the court's name
    #[arg(long)]
    court: Vec<String>,
    /// Words of a judge's name
    #[arg(long)]
    judge: Vec<String>,
    /// The first year of decision
    #[arg(long, value_name = "YEAR")]
    from: Option<u16>,
    /// The last year of decision
    #[arg(long, value_name = "YEAR")]
    to: Option<u16>,
    /// One year of decision, or a span such as 2015-2020
    #[arg(long, alias = "year", conflicts_with_all = ["from", "to"], value_parser = years)]
    years: Option<[Option<u16>; 2]>,
    /// What the court did
    #[arg(long, value_delimiter = ',')]
    #[arg(value_parser = named::<Outcome>(&["allowed", "partly_allowed", "dismissed", "remanded", "withdrawn", "disposed"]))]
    outcome: Vec<Outcome>,
    /// An Act that it cites, by name or short form
    #[arg(long)]
    act: Vec<String>,
    /// A provision that it cites, such as "438 CrPC"; a bare number is of --act
    #[arg(long)]
    section: Vec<String>,
}

/// Reads one of the names that a type has in JSON.
fn named<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &[&'static str],
) -> impl TypedValueParser<Value = T> + use<T> {
    PossibleValuesParser::new(names)
        .try_map(|name| -> Result<T, value::Error> { T::deserialize(name.into_deserializer()) })
}

fn years(typed: &str) -> Result<[Option<u16>; 2], &'static str> {
    let (from, to) =
        typed.split_once("..").or(typed.split_once(['-', '–', ':'])).unwrap_or((typed, typed));
    let year = |year: &str| match year.trim() {
        "" => Ok(None),
        year => year
            .parse()
            .ok()
            .filter(|&year| year >= 1000)
            .map(Some)
            .ok_or("give a year, or two, as in 2015-2020"),
    };
    Ok([year(from)?, year(to)?])
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (library, filters) = (args.library.open()?, &args.filters);
    let [from, to] = filters.years.unwrap_or([filters.from, filters.to]);
    let search = Search {
        words: args.words.join(" "),
        roles: filters.role.clone(),
        voices: filters.voice.clone(),
        courts: filters.court.clone(),
        judges: filters.judge.clone(),
        from,
        to,
        outcomes: filters.outcome.clone(),
        acts: filters.act.clone(),
        sections: filters.section.clone(),
        order: args.order,
        top: args.top,
        skip: args.skip,
        passages: args.passages,
        counts: args.counts,
    };
    let results = match &args.like {
        Some(input) => library.like(&example(&library, input, &args)?, &search),
        None => library.search(&search),
    };
    let results = results.map_err(failed)?;
    if results.library_size == 0 {
        say(format_args!(
            "there are no judgments in {}: `peshkar library add` keeps some",
            library.folder().display()
        ));
    }
    Ok(args.format.write(&results, &results.hits, |out| report(out, &results, &args))?)
}

/// The text for which prior cases are sought.
fn example(library: &Library, input: &PathBuf, args: &Args) -> anyhow::Result<Document> {
    let typed = input.to_string_lossy();
    let is_file = input.exists() || typed == "-";
    if !is_file && let Ok(card) = library.find_exactly(&typed) {
        return Ok(library.document(card.key)?);
    }
    let judgment = match is_file
        || typed.split_whitespace().count() < FEWEST_WORDS
        || input.extension().is_some_and(|e| (3..5).contains(&e.len()))
    {
        true => peshkar_read::read_file(input, &args.reading.to_options())?,
        false => peshkar_read::read_text("--like", typed.into_owned())?,
    };
    // The larger models would take longer than the search, and it uses little that they add.
    let options = peshkar::Options { fast: true, ..args.models.to_options()? };
    Ok(Analyzer::new(options)?.analyze(judgment))
}

fn report(out: &mut Out, results: &Results, args: &Args) -> io::Result<()> {
    for (rank, Hit { card, passages, .. }) in (args.skip.saturating_add(1)..).zip(&results.hits) {
        print::card(out, &format!("{rank}. "), card)?;
        passages.iter().try_for_each(|passage| print::passage(out, passage))?;
        writeln!(out)?;
    }
    if let Some(Counts { courts, years, outcomes, judges, acts }) = &results.counts {
        let kinds = [
            ("Courts: ", courts),
            ("Years: ", years),
            ("Outcomes: ", outcomes),
            ("Judges: ", judges),
            ("Acts: ", acts),
        ];
        for (label, counts) in kinds.into_iter().filter(|(_, counts)| !counts.is_empty()) {
            let most = if label == "Years: " { counts.len() } else { MOST_COUNTS };
            let shown =
                counts.iter().take(most).map(|Count { value, count }| format!("{value} ({count})"));
            wrapped(out, label, "  ", &shown.collect::<Vec<_>>().join("; "))?;
        }
    }
    let library = counted(results.library_size, "judgment");
    let total = indicatif::HumanCount(results.total as u64);
    match (&args.like, results.relaxed) {
        (Some(_), _) => writeln!(out, "The nearest of {library} in this library."),
        (None, true) => {
            writeln!(out, "None has all the words. Found some in {total} of {library}.")
        }
        (None, false) => writeln!(out, "Found {total} of {library}."),
    }
}

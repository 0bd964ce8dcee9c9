//! The peshkar command, as a library, so that the Python wheel installs the same one.

mod analyze;
mod evaluate;
mod exit;
mod explain;
mod learning;
pub mod library;
mod manual;
mod mask;
pub mod options;
mod pretrain;
mod progress;
mod reproduce;
mod serve;
mod train;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

pub(crate) use exit::usage;

/// Reads Indian court judgments and gives their structure: roles, entities, authorities, a brief.
///
/// Everything runs on this machine. Exit status: 0 all done; 1 some input failed, and the rest is
/// written; 2 a wrong call.
#[derive(Parser)]
#[command(name = "peshkar", bin_name = "peshkar", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Analyse judgments: files, folders, archives or standard input
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Keep judgments in a library, to search and to cite from
    Library(library::manage::Args),
    /// Search the library by words, or for prior cases like a text
    Search(library::search::Args),
    /// List the judgments in the library that cite a case, and how they treat it
    Cites(library::cites::Args),
    /// Check a draft's citations, quotations and provisions
    Check(library::check::Args),
    /// Let an assistant read the library: an MCP server on standard input and output
    Mcp(library::mcp::Args),
    /// Write a copy of a judgment with private people masked
    Mask(mask::Args),
    /// Say why a label was given, or what a model has learnt of a label
    Explain(explain::Args),
    /// Test whether one recipe or model beats another
    Compare(reproduce::CompareArgs),
    /// Run a paper's experiments, and print its tables beside the published figures
    Reproduce(reproduce::Args),
    /// Run the review page and the HTTP API
    Serve(serve::Args),
    /// Train a model on labelled judgments, or adapt one to corrections
    Train(train::Args),
    /// Score a model, or cross-validate a recipe
    Evaluate(evaluate::Args),
    /// Learn word vectors from unlabelled judgments
    Pretrain(pretrain::Args),
    /// Print a script that completes this command in your shell
    Completions(manual::CompletionsArgs),
    /// Write the man pages
    Man(manual::ManArgs),
}

/// Runs the command line, whose first word is the program's name, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(error) => {
            error.print().ok();
            return if error.use_stderr() { exit::WRONG_CALL } else { exit::DONE };
        }
    };
    exit::status(match command {
        Command::Analyze(args) => analyze::run(args),
        Command::Library(args) => library::manage::run(args),
        Command::Search(args) => library::search::run(args),
        Command::Cites(args) => library::cites::run(args),
        Command::Check(args) => library::check::run(args),
        Command::Mcp(args) => library::mcp::run(args),
        Command::Mask(args) => mask::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Compare(args) => reproduce::compare(args),
        Command::Reproduce(args) => reproduce::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Train(args) => train::run(args),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Pretrain(args) => pretrain::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(args),
    })
}

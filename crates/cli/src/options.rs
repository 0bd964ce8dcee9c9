//! Groups of options that several subcommands share.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use peshkar::{Analyzer, Scheme};
use peshkar_law::{Act, BriefLength, OptionError};

use crate::usage;

/// The options that make an [`Analyzer`].
#[derive(Debug, Clone, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Models")]
pub struct ModelOptions {
    /// Use the linear models alone: much faster, a little less accurate
    #[arg(long)]
    pub fast: bool,
    /// The set of roles: BUILD's 13 or AILA's 7
    #[arg(long, default_value = "build", value_parser = scheme(), ignore_case = true)]
    #[arg(conflicts_with = "roles_model")]
    pub scheme: Scheme,
    /// An entities model from `peshkar train`
    #[arg(long, value_name = "MODEL")]
    pub entities_model: Option<PathBuf>,
    /// A roles model from `peshkar train`
    #[arg(long, value_name = "MODEL")]
    pub roles_model: Option<PathBuf>,
    /// The brief's length: words (300), a share of the judgment (10%) or auto
    #[arg(long, value_name = "LENGTH", default_value = "auto")]
    pub brief: BriefLength,
    /// A table of your own Acts: a full name and its short forms on each line
    #[arg(long, value_name = "FILE")]
    pub acts: Option<PathBuf>,
}

impl ModelOptions {
    /// Loads the models. A file that will not load makes the call a wrong one.
    pub fn analyzer(&self) -> anyhow::Result<Analyzer> {
        Analyzer::new(self.to_options()?).map_err(usage)
    }

    /// The same, for a caller that builds the analyser itself.
    pub fn to_options(&self) -> anyhow::Result<peshkar::Options> {
        let load = |path: &Option<PathBuf>| {
            path.as_ref()
                .map(peshkar_papers::load_model)
                .transpose()
                .map_err(|e| usage(anyhow::Error::from(e)))
        };
        let acts = self.acts.as_deref().map(load_acts).transpose().map_err(usage)?;
        Ok(peshkar::Options {
            fast: self.fast,
            scheme: self.scheme,
            entities_model: load(&self.entities_model)?,
            roles_model: load(&self.roles_model)?,
            law: peshkar_law::Options { brief: self.brief, acts: acts.unwrap_or_default() },
        })
    }

    /// The files that these options name, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.entities_model, &self.roles_model, &self.acts]
            .into_iter()
            .flatten()
            .cloned()
            .collect()
    }
}

/// Parses a scheme, and lists the choices for help and completion.
pub fn scheme() -> impl TypedValueParser<Value = Scheme> {
    PossibleValuesParser::new(["build", "aila"]).try_map(|name| name.parse::<Scheme>())
}

fn load_acts(path: &Path) -> anyhow::Result<Vec<Act>> {
    let load = || anyhow::Ok(parse_acts(&std::fs::read(path)?)?);
    load().with_context(|| path.display().to_string())
}

/// Reads a table of Acts from its file's bytes.
pub fn parse_acts(bytes: &[u8]) -> Result<Vec<Act>, OptionError> {
    Act::parse_table(&encoding_rs::UTF_8.decode(bytes).0)
}

/// The options of the readers.
#[derive(Debug, Clone, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Reading")]
pub struct ReadOptions {
    /// The column or JSON key that holds the judgment [default: text, or a usual synonym]
    #[arg(long, value_name = "NAME")]
    pub text_column: Option<String>,
    /// The column or JSON key that names the judgment [default: id, or a usual synonym]
    #[arg(long, value_name = "NAME")]
    pub id_column: Option<String>,
    /// Report scanned judgments as failures rather than read them with Tesseract
    #[arg(long)]
    pub no_ocr: bool,
}

impl ReadOptions {
    /// The same, for `peshkar_read`.
    pub fn to_options(&self) -> peshkar_read::Options {
        peshkar_read::Options {
            text_column: self.text_column.clone(),
            id_column: self.id_column.clone(),
            ocr: !self.no_ocr,
            ..Default::default()
        }
    }
}

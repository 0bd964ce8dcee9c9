//! `peshkar pretrain`.

use std::cell::Cell;
use std::path::PathBuf;

use peshkar::Pretraining;

use crate::exit::{InputsFailed, say};
use crate::learning::{Meter, check_output};
use crate::options::ReadOptions;
use crate::usage;

#[derive(clap::Args)]
pub struct Args {
    /// Unlabelled judgments: files, folders or archives, as for `analyze`
    #[arg(required = true)]
    corpus: Vec<PathBuf>,
    /// The file of word vectors to write, for `train --from`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many of the commonest words get vectors
    #[arg(long, default_value_t = Pretraining::default().words)]
    words: usize,
    /// Passes over the corpus
    #[arg(long, default_value_t = Pretraining::default().epochs)]
    epochs: usize,
    /// The same seed and corpus give the same vectors
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if args.corpus.iter().any(|path| path.as_os_str() == "-") {
        return Err(usage("the corpus is read several times, so it cannot be standard input"));
    }
    check_output(&args.output, &args.corpus)?;
    let (meter, passes, failed) = (Meter::new(), Cell::new(0), Cell::new(false));
    let texts = || {
        passes.update(|passes| passes + 1);
        peshkar_read::inputs(args.corpus.clone(), &args.reading.to_options()).filter_map(|item| {
            let judgment = item.read().inspect_err(|failure| {
                failed.set(true);
                if passes.get() == 1 {
                    meter.say(failure);
                }
            });
            judgment.ok().map(|judgment| judgment.text)
        })
    };
    let options = Pretraining { words: args.words, epochs: args.epochs, seed: args.seed };
    peshkar::pretrain(texts, options, |event| meter.show("", &event))?.save(&args.output)?;
    drop(meter);
    say(format_args!("wrote {}", args.output.display()));
    if failed.get() { Err(InputsFailed.into()) } else { Ok(()) }
}

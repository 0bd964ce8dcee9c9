//! `peshkar train`.

use std::path::{Path, PathBuf};

use peshkar::{Dataset, Event, Model, Scheme, Task, Training, Unit};
use peshkar_papers::{find_recipe, recipe_of};

use crate::exit::say;
use crate::learning::Meter;
use crate::usage;

#[derive(clap::Args)]
pub struct Args {
    /// What the model labels: entities or roles
    task: Task,
    /// Label Studio JSON, peshkar's JSON, JSON Lines or CSV, tab-separated sentences, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Go on from the checkpoint that an interrupted run left beside the output
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    training: TrainingOptions,
}

/// The options of one training run.
#[derive(clap::Args)]
pub struct TrainingOptions {
    /// A built-in recipe or a TOML file [default: that of --from, or else default]
    #[arg(long, value_name = "RECIPE")]
    pub recipe: Option<String>,
    /// A model to adapt (embedded, embedded-fast or a file), or word vectors from `peshkar pretrain`
    #[arg(long, value_name = "MODEL")]
    pub from: Option<PathBuf>,
    /// Documents labelled by a teacher model, to learn from first
    #[arg(long, value_name = "DATA")]
    pub silver: Vec<PathBuf>,
    /// The same seed, data and recipe give the same model
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

impl TrainingOptions {
    pub fn prepare(&self, data: &Dataset) -> anyhow::Result<Training> {
        let start = self.from.as_deref().map(|name| find_model(name, data)).transpose()?;
        let adapted = start.as_ref().filter(|model| model.info().task == Some(data.task));
        let recipe = match (&self.recipe, adapted) {
            (None, Some(model)) => recipe_of(model, data.task),
            (name, _) => find_recipe(data.task, name.as_deref().unwrap_or("default")),
        };
        let mut training = Training::new(recipe.map_err(usage)?);
        training.recipe.notice().iter().for_each(say);
        (training.seed, training.start) = (self.seed, start);
        if !self.silver.is_empty() {
            training.silver = Some(Dataset::read(data.task, &self.silver)?);
        }
        Ok(training)
    }
}

/// A model file, or by its name the embedded model that suits the data.
pub fn find_model(name: &Path, data: &Dataset) -> anyhow::Result<Model> {
    peshkar_papers::find_model(name, data.task, Scheme::of(&data.labels())).map_err(usage)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut inputs = [&args.data[..], &args.training.silver].concat();
    inputs.extend(args.training.recipe.iter().map(PathBuf::from));
    crate::learning::check_output(&args.output, &inputs)?;
    let data = Dataset::read(args.task, &args.data)?;
    let mut training = args.training.prepare(&data)?;
    let checkpoint = args.output.with_added_extension("checkpoint");
    if args.resume && checkpoint.exists() {
        training.resume = Some(Model::load(&checkpoint)?);
    }
    say(format_args!(
        "training on {} documents with {} labels",
        data.documents.len(),
        data.labels().len()
    ));

    let meter = Meter::new();
    let model = peshkar::train(&data, &training, |event| {
        if let Event::Checkpoint(model) = event
            && let Err(error) = model.save(&checkpoint)
        {
            meter.say(format_args!("no checkpoint: {error}"));
        }
        meter.show("", &event)
    })?;
    drop(meter);
    model.save(&args.output)?;
    std::fs::remove_file(&checkpoint).ok();
    if let Some(before) = training.start.filter(|start| start.info().task.is_some()) {
        report_change(data, &before, &model)?;
    }
    say(format_args!("wrote {}", args.output.display()));
    Ok(())
}

/// Says what an adapted model has learnt, and what it has forgotten.
fn report_change(data: Dataset, before: &Model, after: &Model) -> anyhow::Result<()> {
    let taught = data.labels();
    let data = data.completed_by(before);
    let [old, new] = [before, after].map(|model| peshkar::evaluate(&data, model, Unit::Span));
    let (old, new) = (old?.scores, new?.scores);
    let mut lines = vec![format!(
        "micro F1 on these labels: {:.3} before, {:.3} after; `evaluate` scores other documents",
        old.micro.f1, new.micro.f1
    )];
    let mut unseen = Vec::new();
    for label in &before.info().labels {
        match new.labels.get(label.as_str()).filter(|score| score.support > 0) {
            _ if taught.contains(label) => {}
            Some(score) => lines.push(format!(
                "{label} is kept: of the {} found before in these texts, {:.0} are forgotten",
                score.support,
                score.support as f64 * (1.0 - score.recall)
            )),
            None if after.info().labels.contains(label) => unseen.push(label.as_str()),
            None => lines.push(format!("{label} is gone, since the new roles take its place")),
        }
    }
    if !unseen.is_empty() {
        lines.push(format!(
            "kept, with nothing in these texts to check them on: {}",
            unseen.join(", ")
        ));
    }
    say(lines.join("\n"));
    Ok(())
}

//! Runs a paper's rows through the ordinary `train` and `evaluate`.

mod picture;
mod plan;
mod report;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use peshkar::compare::{Contender, Progress, Protocol, gains, relay};
use peshkar::statistics::Estimate;
use peshkar::{Dataset, Error, Evaluation, Model, Recipe, Scheme, Score, Scores, Training, Unit};

pub use self::picture::confusion_picture;
pub use self::plan::Paper;
use self::plan::{Corpus, FOLDS, Plan, PlannedRow, PlannedTable};
pub use self::report::{Figures, Measured, Report, Row, Table};
use crate::method::parse_recipe;
use crate::model::{find_model, with_rules};
use crate::recipe::System;

/// The version of the JSON form of a [`Report`].
const VERSION: u32 = 1;

/// The choices of a reproduction.
#[derive(Debug, Clone)]
pub struct Options {
    /// The folder that holds `entities/`, `roles/build/` and `roles/aila/`.
    pub data: PathBuf,
    /// The rows to run, in which `*` stands for anything. Without any, all are run.
    pub rows: Vec<String>,
    /// How often a cross-validated recipe that draws on chance is run.
    pub seeds: usize,
    /// spaCy's attributes and lemmas for the texts.
    pub conllu: Option<PathBuf>,
}

/// Runs the chosen rows. A row that fails holds its error, and the others still run.
pub fn reproduce(paper: Paper, options: &Options, progress: Progress) -> Result<Report, Error> {
    let (plan, names) = (paper.plan(), paper.rows());
    if let Some(pattern) =
        options.rows.iter().find(|pattern| !names.iter().any(|name| matches(pattern, name)))
    {
        return Err(Error::Setting(format!(
            "no row is named '{pattern}'; the rows are {}",
            names.join(", ")
        )));
    }
    let is_chosen = |row: &&PlannedRow| {
        options.rows.is_empty() || options.rows.iter().any(|it| matches(it, &row.name))
    };
    let scratch =
        tempfile::tempdir().map_err(|cause| Error::Io { path: std::env::temp_dir(), cause })?;
    let mut bench = Bench {
        plan: &plan,
        options,
        progress,
        scratch,
        corpora: BTreeMap::new(),
        models: Vec::new(),
        runs: BTreeMap::new(),
        notes: vec![plan.note.clone()],
    };
    let tables: Vec<_> =
        plan.table.iter().filter(|table| table.row.iter().any(|row| is_chosen(&row))).collect();
    // Missing data is found before an hour is spent on the first table.
    tables.iter().try_for_each(|table| bench.corpus(table.data).map(drop))?;
    let tables = tables
        .into_iter()
        .flat_map(|table| bench.tables(table, table.row.iter().filter(is_chosen)))
        .collect();
    Ok(Report { version: VERSION, title: plan.title.clone(), notes: bench.notes, tables })
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == name };
    name.strip_prefix(start)
        .is_some_and(|rest| (0..=rest.len()).any(|skip| matches(pattern, &rest[skip..])))
}

/// What rows share: data, models that differ only in their rules, and one another's results.
struct Bench<'a> {
    plan: &'a Plan,
    options: &'a Options,
    progress: Progress<'a>,
    scratch: tempfile::TempDir,
    corpora: BTreeMap<Corpus, Rc<Protocol>>,
    models: Vec<Model>,
    runs: BTreeMap<String, Rc<Vec<Evaluation>>>,
    notes: Vec<String>,
}

impl<'a> Bench<'a> {
    /// A table, and after it a table by label for each row that the paper has one for.
    fn tables(
        &mut self,
        table: &PlannedTable,
        chosen: impl Iterator<Item = &'a PlannedRow>,
    ) -> Vec<Table> {
        let mut tables =
            vec![Table { title: table.title.clone(), note: table.note.clone(), rows: Vec::new() }];
        for planned in chosen {
            let mut row = Row {
                name: planned.name.clone(),
                published: planned.published.unwrap_or_default(),
                ..Row::default()
            };
            if planned.conllu.as_deref() == Some("lemmas") && self.options.conllu.is_none() {
                row.skipped = Some("it needs --conllu".into());
            } else {
                match self.measure(table, planned, &mut row) {
                    Ok(rows) if rows.is_empty() => {}
                    Ok(rows) => tables.push(Table {
                        title: format!("{}, by label", planned.name),
                        note: None,
                        rows,
                    }),
                    Err(error) => row.error = Some(error.to_string()),
                }
            }
            tables[0].rows.push(row);
        }
        tables
    }

    /// Fills in a row, and returns its rows by label.
    fn measure(
        &mut self,
        table: &PlannedTable,
        planned: &PlannedRow,
        row: &mut Row,
    ) -> Result<Vec<Row>, Error> {
        let (protocol, runs) = (self.corpus(table.data)?, self.run(&planned.name)?);
        let by_run: Vec<Vec<Scores>> = runs.iter().map(|run| parts(&protocol, run)).collect();
        let mean = |score: &dyn Fn(&Scores) -> f64| {
            let of_run =
                |parts: &Vec<Scores>| parts.iter().map(score).sum::<f64>() / parts.len() as f64;
            Estimate::of(&by_run.iter().map(of_run).collect::<Vec<_>>())
        };
        let figures = |score: &dyn Fn(&Scores) -> Score| Figures {
            precision: Some(mean(&|scores| score(scores).precision).mean),
            recall: Some(mean(&|scores| score(scores).recall).mean),
            f1: Some(mean(&|scores| score(scores).f1).mean),
        };
        let f1 = mean(&|scores| scores.macro_average.f1);
        let variance = mean(&|scores| (scores.macro_average.f1 - f1.mean).powi(2)).mean;
        let test = |other: &String| {
            let [_, macro_gain] = gains(&protocol.data, [&self.run(other)?, &runs]);
            Ok::<_, Error>((other.clone(), macro_gain))
        };
        row.measured = Some(Measured {
            seeds: runs.len(),
            f1_margin: f1.margin,
            fold_deviation: protocol.training.is_none().then(|| variance.sqrt()),
            micro_f1: mean(&|scores| scores.micro.f1).mean,
            against: planned.against.as_ref().map(test).transpose()?,
            confusion: runs[0].scores.confusion.clone(),
        });
        row.ours = figures(&|scores| scores.macro_average);
        let by_label = planned.labels.iter().map(|(label, &published)| {
            let ours = figures(&|scores| scores.labels.get(label).copied().unwrap_or_default());
            Row { name: label.clone(), published, ours, ..Row::default() }
        });
        Ok(by_label.collect())
    }

    fn corpus(&mut self, corpus: Corpus) -> Result<Rc<Protocol>, Error> {
        if !self.corpora.contains_key(&corpus) {
            self.corpora.insert(corpus, corpus.read(&self.options.data)?.into());
        }
        Ok(self.corpora[&corpus].clone())
    }

    /// A row's evaluations, one for each seed.
    fn run(&mut self, name: &str) -> Result<Rc<Vec<Evaluation>>, Error> {
        if let Some(runs) = self.runs.get(name) {
            return Ok(runs.clone());
        }
        (self.progress)(name);
        let (table, row) = self.plan.row(name);
        let protocol = self.corpus(table.data)?;
        let runs = if protocol.training.is_some() {
            let model = self.model(name)?;
            let respelt = table.as_tagged.then(|| as_tagged(&protocol.data, &model)).transpose()?;
            vec![peshkar::evaluate(respelt.as_ref().unwrap_or(&protocol.data), &model, Unit::Span)?]
        } else {
            let protocol = Protocol {
                seeds: if row.once { 1 } else { self.options.seeds },
                ..(*protocol).clone()
            };
            let recipe = Contender::Recipe(self.recipe(name)?);
            protocol.run(&recipe, &|stage| (self.progress)(&format!("{name}: {stage}")))?
        };
        Ok(self.runs.entry(name.into()).or_insert(runs.into()).clone())
    }

    /// The model of a row whose corpus has a training set.
    fn model(&mut self, name: &str) -> Result<Model, Error> {
        let (table, row) = self.plan.row(name);
        let protocol = self.corpus(table.data)?;
        let (Some(data), None) = (&protocol.training, &row.embedded) else {
            let (name, data) = (row.embedded.as_deref().unwrap_or("embedded"), &protocol.data);
            return find_model(name.as_ref(), data.task, Scheme::of(&data.labels()));
        };
        let recipe = self.recipe(name)?;
        if let Some(model) = self.models.iter().find_map(|model| with_rules(model, &recipe)) {
            return model;
        }
        let progress = |stage: &str| (self.progress)(&format!("{name}: {stage}"));
        let model = peshkar::train(data, &Training::new(recipe), |event| relay(&progress, event))?;
        self.models.push(model.clone());
        Ok(model)
    }

    fn recipe(&mut self, name: &str) -> Result<Recipe, Error> {
        let (table, row) = self.plan.row(name);
        let mut keys = row.recipe.clone();
        if let Some((key, file)) = row.conllu.clone().zip(self.options.conllu.as_ref()) {
            keys.insert(key, file.display().to_string().into());
        }
        if let Some(tagger) = &row.masked_by {
            let file = self.scratch.path().join(tagger);
            if !file.exists() {
                self.model(tagger)?.save(&file)?;
            }
            keys.insert("entity_model".into(), file.display().to_string().into());
        }
        let recipe = parse_recipe(self.corpus(table.data)?.data.task, name, &keys.to_string())?;
        let notice = recipe
            .notice()
            .filter(|_| row.conllu.is_some())
            .map(|notice| format!("Without --conllu, {notice}."));
        self.notes.extend(notice.filter(|notice| !self.notes.contains(notice)));
        Ok(recipe)
    }
}

/// The scores that a paper averages: each fold's, or those of the one dev set.
fn parts(protocol: &Protocol, run: &Evaluation) -> Vec<Scores> {
    if protocol.training.is_some() {
        return vec![run.scores.clone()];
    }
    let folds = protocol.data.folds(FOLDS);
    let of_fold =
        |fold| run.comparisons.iter().filter(|it| folds[it.document] == fold).cloned().collect();
    (0..FOLDS).map(|fold| Evaluation::new(of_fold(fold)).scores).collect()
}

/// The data with its entities as a window CRF's tokens can spell them.
fn as_tagged(data: &Dataset, model: &Model) -> Result<Dataset, Error> {
    let mut respelt = data.clone();
    let recipe = crate::recipe::Recipe::parse(&model.info().recipe).and_then(Result::ok);
    if let Some(System::WindowCrf(settings)) = recipe.map(|recipe| recipe.system) {
        let documents: Vec<_> = data.documents.iter().map(|labelled| &labelled.document).collect();
        for (labelled, entities) in
            respelt.documents.iter_mut().zip(settings.as_tagged(&documents, &data.labels())?)
        {
            labelled.document.entities = entities;
        }
    }
    Ok(respelt)
}

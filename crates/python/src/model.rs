//! Models: their files, their training and their scores.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc;

use peshkar::{Dataset, Error, Event, Scheme, Task, Training, Unit};
use pyo3::prelude::*;

use crate::{errors, interrupt};

/// A trained model.
#[pyclass(frozen, module = "peshkar._native")]
pub struct Model(pub peshkar::Model);

#[pymethods]
impl Model {
    #[new]
    fn new(file: &[u8]) -> PyResult<Self> {
        peshkar_papers::model_from_bytes(file).map(Self).map_err(errors::model)
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        peshkar_papers::load_model(path).map(Self).map_err(errors::model)
    }

    #[staticmethod]
    fn embedded(task: &str, scheme: &str, fast: bool) -> PyResult<Self> {
        let model = peshkar::Model::embedded(parse_task(task)?, parse_scheme(scheme)?, fast);
        model.map(Self).map_err(errors::model)
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).map_err(errors::model)
    }

    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn info(&self) -> PyResult<String> {
        serde_json::to_string(self.0.info()).map_err(errors::value)
    }

    /// Its scores on labelled files, as JSON.
    fn evaluate(&self, py: Python<'_>, task: &str, data: Vec<PathBuf>) -> PyResult<String> {
        let (task, model) = (parse_task(task)?, self.0.clone());
        let work = move || peshkar::evaluate(&Dataset::read(task, &data)?, &model, Unit::Span);
        let evaluation = interrupt::run(py, work)?.map_err(errors::model)?;
        serde_json::to_string(&evaluation.scores).map_err(errors::value)
    }
}

fn parse_task(name: &str) -> PyResult<Task> {
    name.parse().map_err(errors::value)
}

pub fn parse_scheme(name: &str) -> PyResult<Scheme> {
    name.parse().map_err(errors::value)
}

/// The arguments that training and cross-validation share.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Plan {
    task: String,
    data: Vec<PathBuf>,
    recipe: String,
    seed: u64,
    start: Option<Py<Model>>,
    progress: Option<Py<PyAny>>,
}

type Report<'a> = &'a (dyn Fn(Event) -> ControlFlow<()> + Sync);

impl Plan {
    /// Progress comes back over a channel. When an exception ends the wait, the channel closes, and
    /// that stops the training.
    fn run<O: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Dataset, &Training, Report) -> Result<O, Error> + Send + 'static,
    ) -> PyResult<O> {
        let task = parse_task(&self.task)?;
        let mut training =
            Training::new(peshkar_papers::find_recipe(task, &self.recipe).map_err(errors::model)?);
        training.seed = self.seed;
        training.start = self.start.map(|model| model.get().0.clone());
        let (news, inbox) = mpsc::channel();
        let report = move |event: Event| match event {
            Event::Progress { stage, done, .. } if news.send((stage.to_owned(), done)).is_err() => {
                ControlFlow::Break(())
            }
            _ => ControlFlow::Continue(()),
        };
        let tell = || match (inbox.try_iter().last(), &self.progress) {
            (Some(latest), Some(progress)) => progress.call1(py, latest).map(drop),
            _ => Ok(()),
        };
        let work = move || work(&Dataset::read(task, &self.data)?, &training, &report);
        let result = interrupt::run_with_tick(py, work, tell)?.map_err(errors::model)?;
        tell().map(|()| result)
    }
}

/// Trains a model.
#[pyfunction]
pub fn train(py: Python<'_>, plan: Plan) -> PyResult<Model> {
    plan.run(py, |data, training, report| peshkar::train(data, training, report)).map(Model)
}

/// A recipe's scores by cross-validation, as JSON.
#[pyfunction]
pub fn cross_validate(py: Python<'_>, plan: Plan, folds: usize) -> PyResult<String> {
    let evaluation = plan.run(py, move |data, training, report| {
        peshkar::cross_validate(data, training, (folds, Unit::Span), |_, event| report(event))
    })?;
    serde_json::to_string(&evaluation.scores).map_err(errors::value)
}

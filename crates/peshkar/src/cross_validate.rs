//! Scores a recipe by cross-validation.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::recipe::Plan;
use crate::{Dataset, Error, Evaluation, Event, Model, Scheme, Training, Unit, evaluate, train};

/// Trains on all folds but one and predicts that one, for each fold, and scores all the
/// predictions together. Folds run side by side; `report` hears which fold each event is of.
pub fn cross_validate(
    data: &Dataset,
    training: &Training,
    (folds, unit): (usize, Unit),
    report: impl Fn(usize, Event) -> ControlFlow<()> + Sync,
) -> Result<Evaluation, Error> {
    let fold_of = data.folds(folds.max(1));
    if folds < 2 || !fold_of.contains(&(folds - 1)) {
        let wrong =
            format!("{folds} folds cannot be made: it takes at least 2, and a judgment for each");
        return Err(Error::Setting(wrong));
    }
    let mut training = training.clone();
    if training.start.as_ref().is_some_and(|model| model.count_seen(data) > 0) {
        return Err(Error::Setting("the starting model was trained on some of this data".into()));
    }
    match &mut training.recipe.0 {
        // An embedded model that has learnt these very documents would give their labels away.
        Plan::Crf(settings) if settings.inherit && training.start.is_none() => {
            settings.inherit =
                Model::embedded(data.task, Scheme::Build, false)?.count_seen(data) == 0;
        }
        Plan::Crf(_) => {}
        Plan::PlugIn(method) => method.prepare(data, &mut |event| report(0, event))?,
    }
    let run = |fold: usize| {
        let (rest, held_out) = data.split(folds, fold);
        let model = train(&rest, &training, |event| report(fold, event))?;
        let places: Vec<_> = (0..fold_of.len()).filter(|&at| fold_of[at] == fold).collect();
        let mut comparisons = evaluate(&held_out, &model, unit)?.comparisons;
        comparisons
            .iter_mut()
            .for_each(|comparison| comparison.document = places[comparison.document]);
        Ok(comparisons)
    };
    let mut comparisons =
        (0..folds).into_par_iter().map(run).collect::<Result<Vec<_>, Error>>()?.concat();
    comparisons.sort_by_key(|comparison| comparison.document);
    Ok(Evaluation::new(comparisons))
}

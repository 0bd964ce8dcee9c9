//! The papers' recipes, trained and scored through peshkar's public interface on made-up data.

mod classifiers;
mod experiments;
mod recipes;
mod stored;
mod tagger;

use std::ops::ControlFlow;
use std::path::Path;

use peshkar::{
    Analyzer, Dataset, Document, Error, Labelled, Model, Options, Sentence, Task, Training,
};
use peshkar_papers::{model_from_bytes, parse_recipe};

const NAMES: [&str; 6] =
    ["Meera Rao", "Anil Nair", "Farid Khan", "Leela Das", "Vikram Shah", "Tara Bose"];

fn train(data: &Dataset, toml: &str) -> Result<Model, Error> {
    let training = Training::new(parse_recipe(data.task, "under test", toml)?);
    peshkar::train(data, &training, |_| ControlFlow::Continue(()))
}

/// An analyser with a model that has been through its file.
fn analyzer(model: &Model) -> Analyzer {
    let model = model_from_bytes(model.as_bytes()).unwrap();
    let (entities, roles) = match model.info().task {
        Some(Task::Entities) => (Some(model), None),
        _ => (None, Some(model)),
    };
    Analyzer::new(Options {
        fast: true,
        entities_model: entities,
        roles_model: roles,
        ..Options::default()
    })
    .unwrap()
}

fn judgment(lines: &[(String, &str)]) -> Document {
    let mut document = Document::default();
    for (words, role) in lines {
        let span = document.text.len()..document.text.len() + words.len();
        document.text.extend([words, "\n"]);
        document.sentences.push(Sentence { span, role: (*role).into(), ..Sentence::default() });
    }
    document
}

/// Thirty short judgments, each of whose roles has its own words.
fn roles() -> Dataset {
    let one = |number: usize| {
        let name = NAMES[number % NAMES.len()];
        Labelled::new(judgment(&[
            (format!("Coram and parties, cause list item {number}."), "PREAMBLE"),
            (format!("{name} bought land near the village market."), "FAC"),
            (format!("The land near the market was sold in {}.", 1950 + number), "FAC"),
            ("Counsel argued that the notice was void.".into(), "ARG_PETITIONER"),
            ("The appeal is dismissed with costs.".into(), "RPC"),
        ]))
    };
    Dataset { task: Task::Roles, documents: (0..30).map(one).collect() }
}

/// A recipe's key for a file, as TOML.
fn file_key(key: &str, path: &Path) -> String {
    format!("{key} = '{}'\n", path.display())
}

//! Model files of each released version, which every later build must read as that release did.
//! They were trained on fictional orders. Never write them again; add a folder for a new version.

use std::ops::ControlFlow::Continue;

use peshkar::{Analyzer, Dataset, Labelled, Model, Options, Recipe, Task, Training};

const TEXT: &str = "The vessel Kaveri is arrested in port. Costs shall be paid to Nalini within a \
                    month. The vessel Nalini sailed within a month.";

fn stored(name: &str) -> Model {
    Model::load(format!("{}/tests/stored/{name}.model", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn analyzer(entities: &str, roles: &str) -> Analyzer {
    let (entities_model, roles_model) = (Some(stored(entities)), Some(stored(roles)));
    Analyzer::new(Options { entities_model, roles_model, ..Options::default() }).unwrap()
}

/// Checks each entity, then each sentence. Faster arithmetic may round a confidence another way.
fn assert_labels(analyzer: &Analyzer, confidences: [f32; 6]) {
    let document = analyzer.analyze_text(TEXT);
    let entities = document.entities.iter().map(|it| (it.label.as_str(), it.confidence));
    let roles = document.sentences.iter().map(|it| (it.role.as_str(), it.confidence));
    let (labels, found): (Vec<_>, Vec<_>) = entities.chain(roles).unzip();
    assert_eq!(labels, ["SHIP", "PAYEE", "SHIP", "ARREST", "COSTS", "COSTS"]);
    assert!(found.iter().zip(confidences).all(|(a, b)| (a - b).abs() < 0.004), "{found:?}");
}

#[test]
fn version_1_models_give_the_labels_that_they_gave() {
    assert_labels(&analyzer("v1/entities", "v1/roles"), [0.995, 0.997, 0.864, 0.997, 0.996, 0.963]);
}

#[test]
fn version_2_models_give_the_labels_that_they_gave() {
    assert_labels(&analyzer("v2/entities", "v2/roles"), [0.997, 0.969, 0.697, 0.999, 0.997, 0.956]);
}

/// Its gazetteer knows "Nalini" for a payee, even after "The vessel".
#[test]
fn a_version_3_model_gives_the_labels_that_it_gave() {
    let entities = analyzer("v3/entities", "v2/roles").analyze_text(TEXT).entities;
    assert_eq!(Vec::from_iter(entities.iter().map(|it| &it.label)), ["SHIP", "PAYEE", "PAYEE"]);
    assert!((entities[2].confidence - 0.865).abs() < 0.004, "{entities:?}");
}

#[test]
fn version_1_models_and_vectors_can_be_trained_further() {
    let document = analyzer("v1/entities", "v1/roles").analyze_text(TEXT);
    let data = Dataset { task: Task::Entities, documents: vec![Labelled::new(document)] };
    let recipe = Recipe::of(&stored("v1/entities"), Task::Entities).unwrap();
    assert!(recipe.to_toml().contains("depth = 1"));
    for start in ["v1/entities", "v1/vectors"] {
        let training = Training { start: Some(stored(start)), ..Training::new(recipe.clone()) };
        let model = peshkar::train(&data, &training, |_| Continue(())).unwrap();
        assert_eq!(model.info().labels, ["PAYEE", "SHIP"]);
    }
}

/// The fuzzer altered this model's transitions, so that an entity may end twice.
#[test]
fn entities_stay_apart_whatever_moves_a_file_allows() {
    let text = "The vessel Nila is arrested in port. Costs shall be paid to Meera Rao.";
    let entities = analyzer("fuzzed/overlap", "v1/roles").analyze_text(text).entities;
    let spans: Vec<_> = entities.into_iter().map(|entity| entity.span).collect();
    assert_eq!(spans, [31..36, 49..51, 60..69, 69..70]);
}

use std::ops::ControlFlow::{Break, Continue};

use peshkar::{
    Analyzer, Dataset, Document, Entity, Error, Event, Labelled, Model, Options, Pretraining,
    Recipe, Scheme, Sentence, Task, Training, Unit, cross_validate, evaluate, pretrain, train,
};

use crate::{JUDGMENT, scratch};

/// Fictional orders, labelled with roles and entity types that no embedded model knows.
fn orders(task: Task, count: usize, seed: u64) -> Dataset {
    let mut random = fastrand::Rng::with_seed(seed);
    let order = |_| {
        let mut document = Document::default();
        for _ in 0..6 {
            let name: String = [random.uppercase()]
                .into_iter()
                .chain((0..5).map(|_| random.lowercase()))
                .collect();
            let (before, label, after, role) = match random.bool() {
                true => ("The vessel ", "SHIP", " is arrested in port.", "ARREST"),
                false => ("Costs shall be paid to ", "PAYEE", " within a month.", "COSTS"),
            };
            let start = document.text.len();
            let span = start + before.len()..start + before.len() + name.len();
            document.text.extend([before, &name, after, " "]);
            document.entities.push(Entity { span, label: label.into(), confidence: 1.0 });
            let span = start..document.text.len() - 1;
            document.sentences.push(Sentence { span, role: role.into(), ..Sentence::default() });
        }
        Labelled::new(document)
    };
    Dataset { task, documents: (0..count).map(order).collect() }
}

fn trained(data: &Dataset, recipe: &str, seed: u64) -> Model {
    let training = Training { seed, ..Training::new(Recipe::find(data.task, recipe).unwrap()) };
    train(data, &training, |_| Continue(())).unwrap()
}

fn f1(data: &Dataset, model: &Model) -> f64 {
    evaluate(data, model, Unit::Span).unwrap().scores.micro.f1
}

#[test]
fn each_recipe_learns_a_new_label_set() {
    for task in [Task::Entities, Task::Roles] {
        for recipe in ["default", "fast"] {
            let (data, unseen) = (orders(task, 12, 1), orders(task, 10, 2));
            let model = trained(&data, recipe, 0);
            assert_eq!(model.info().labels, data.labels());
            assert_eq!(model.info().fingerprint, data.fingerprint());
            assert!(f1(&unseen, &model) > 0.95, "{task:?} {recipe}: {}", f1(&unseen, &model));
        }
    }
}

#[test]
fn a_seed_repeats_a_model() {
    let data = orders(Task::Entities, 30, 1);
    let bytes = |seed| trained(&data, "fast", seed).as_bytes().to_vec();
    assert!(bytes(1) == bytes(1) && bytes(1) != bytes(2));
}

#[test]
fn a_saved_model_loads_and_a_damaged_one_is_named() {
    let model = trained(&orders(Task::Roles, 8, 1), "fast", 0);
    let (_folder, path) = scratch("roles.model", "");
    model.save(&path).unwrap();
    let loaded = Model::load(&path).unwrap();
    assert_eq!(
        Recipe::of(&loaded, Task::Roles).unwrap(),
        Recipe::find(Task::Roles, "fast").unwrap()
    );
    let wrong_task = Analyzer::new(Options { entities_model: Some(loaded), ..Options::default() });
    assert!(wrong_task.unwrap_err().to_string().contains("this file holds roles"));

    std::fs::write(&path, &model.as_bytes()[..1000]).unwrap();
    let message = Model::load(&path).unwrap_err().to_string();
    assert!(message.contains("roles.model: the model file is damaged"), "{message}");
}

#[test]
fn cross_validation_predicts_each_document_from_the_others() {
    let mut data = orders(Task::Roles, 9, 1);
    data.documents[4].document.sentences.iter_mut().for_each(|s| s.role = "ONLY_HERE".into());
    let training = Training::new(Recipe::find(Task::Roles, "fast").unwrap());
    let scores =
        cross_validate(&data, &training, (3, Unit::Span), |_, _| Continue(())).unwrap().scores;
    assert_eq!(scores.micro.support, 54);
    assert_eq!(scores.labels["ONLY_HERE"].recall, 0.0);
    assert!(scores.labels["COSTS"].recall > 0.7);
}

#[test]
fn a_teacher_teaches_what_the_labels_leave_out() {
    let mut gold = orders(Task::Entities, 4, 1);
    for labelled in &mut gold.documents {
        labelled.checked =
            Some(labelled.document.entities.iter().map(|e| e.span.clone()).collect());
    }
    let vectors =
        pretrain(|| vec![JUDGMENT.to_owned(); 5], Pretraining::default(), |_| Continue(()));
    let small = "inherit = false\nencoder = { width = 64, hidden = 16 }";
    let training = Training {
        start: Some(vectors.unwrap()),
        silver: Some(orders(Task::Entities, 60, 3)),
        ..Training::new(Recipe::parse(Task::Entities, "small", small).unwrap())
    };
    let model = train(&gold, &training, |_| Continue(())).unwrap();
    assert!(f1(&orders(Task::Entities, 10, 2), &model) > 0.95);
}

#[test]
fn training_stops_when_asked_and_a_wrong_key_is_named() {
    let training = Training::new(Recipe::find(Task::Roles, "fast").unwrap());
    assert!(matches!(
        train(&orders(Task::Roles, 5, 1), &training, |_| Break(())),
        Err(Error::Stopped)
    ));
    let message = Recipe::parse(Task::Roles, "mine.toml", "epoch = 3").unwrap_err().to_string();
    assert!(
        message.contains("mine.toml") && message.contains("unknown field `epoch`"),
        "{message}"
    );
}

#[test]
fn a_stopped_run_goes_on_from_its_checkpoint() {
    let data = orders(Task::Entities, 12, 1);
    let mut training = Training::new(Recipe::find(Task::Entities, "fast").unwrap());
    let (mut rounds, mut checkpoint) = (0, None);
    let stopped = train(&data, &training, |event| {
        match event {
            Event::Checkpoint(model) => checkpoint = Some(model.clone()),
            _ => rounds += 1,
        }
        if rounds < 11 { Continue(()) } else { Break(()) }
    });
    assert!(matches!(stopped, Err(Error::Stopped)));

    training.resume = checkpoint;
    let resumed = train(&data, &training, |_| {
        rounds += 1;
        Continue(())
    });
    // The one slow round that is left could not have learnt this alone.
    assert_eq!(rounds, 12);
    assert!(f1(&orders(Task::Entities, 10, 2), &resumed.unwrap()) > 0.95);

    let other = train(&orders(Task::Entities, 12, 5), &training, |_| Continue(()));
    assert!(other.unwrap_err().to_string().contains("the checkpoint is of other data"));
}

#[test]
fn a_taught_model_still_finds_entities_in_small_letters() {
    const FAR: &str = "The court is told that, once all these costs have been paid in full, the ";
    let [gold, silver, unseen] = [(8, 1), (60, 2), (10, 3)].map(|(count, seed)| {
        let mut data = orders(Task::Entities, count, seed);
        for Labelled { document, .. } in &mut data.documents {
            let start = document.text.len() + FAR.len();
            document.text.extend([FAR, "dhow is free to sail."]);
            let span = start..start + "dhow".len();
            document.entities.push(Entity { span, label: "SHIP".into(), confidence: 1.0 });
            document
                .entities
                .iter()
                .for_each(|e| document.text[e.span.clone()].make_ascii_lowercase());
        }
        data
    });
    let recipe = Recipe::find(Task::Entities, "fast").unwrap();
    let training = Training { silver: Some(silver), ..Training::new(recipe) };
    assert!(f1(&unseen, &train(&gold, &training, |_| Continue(())).unwrap()) > 0.95);
}

#[test]
fn a_deeper_encoder_starts_from_all_that_a_shallower_one_knows() {
    let data = orders(Task::Entities, 12, 1);
    let fit = |depth, start, keys| {
        let toml = format!("encoder = {{ width = 16, hidden = 16, depth = {depth} }}\n{keys}");
        let recipe = Recipe::parse(Task::Entities, "small", &toml).unwrap();
        train(&data, &Training { start, ..Training::new(recipe) }, |_| Continue(())).unwrap()
    };
    let shallow = fit(1, None, "inherit = false\npace.named_rate = 0.0\npace.layer_rate = 0.02");
    let deep = fit(3, Some(shallow), "adapting.epochs = 0");
    assert!(f1(&data, &deep) > 0.95);
}

#[test]
fn authorities_neither_replace_nor_count_against_a_users_own_types() {
    let mut data = orders(Task::Entities, 40, 1);
    for Labelled { document, .. } in &mut data.documents {
        let start = document.text.len() + "He is charged under ".len();
        document.text += "He is charged under Section 420 of the Indian Penal Code.";
        let span = start..start + "Section 420".len();
        document.entities.push(Entity { span, label: "CHARGE".into(), confidence: 1.0 });
    }
    let scores = evaluate(&data, &trained(&data, "fast", 0), Unit::Span).unwrap().scores;
    assert_eq!(Vec::from_iter(scores.labels.keys()), ["CHARGE", "PAYEE", "SHIP"]);
    assert_eq!(scores.micro.f1, 1.0);
}

/// Orders with a date, a court and a sum of money, of which only the sum is marked.
fn sums(count: usize, seed: u64) -> Dataset {
    let mut random = fastrand::Rng::with_seed(seed);
    let order = |_| {
        let court = random.choice(["Kerala", "Delhi", "Gujarat", "Karnataka"]).unwrap();
        let (day, sum) = (random.u8(10..28), format!("Rs. {},000", random.u8(1..99)));
        let before = format!("On {day}.03.2019 the High Court of {court} awarded ");
        let span = before.len()..before.len() + sum.len();
        let entities = vec![Entity { span, label: "AMOUNT".into(), confidence: 1.0 }];
        Labelled::new(Document {
            text: before + &sum + " as costs.",
            entities,
            ..Document::default()
        })
    };
    Dataset { task: Task::Entities, documents: (0..count).map(order).collect() }
}

#[test]
fn teaching_a_new_type_keeps_the_types_that_the_data_never_uses() {
    for (recipe, fast) in [("default", false), ("fast", true)] {
        let start = Model::embedded(Task::Entities, Default::default(), fast).ok();
        let training =
            Training { start, ..Training::new(Recipe::find(Task::Entities, recipe).unwrap()) };
        let entities_model = train(&sums(25, 1), &training, |_| Continue(())).ok();
        let analyzer = Analyzer::new(Options { entities_model, ..Options::default() }).unwrap();
        let text = "On 02.11.2021 the High Court of Madras, per Justice K. Ramani, awarded Rs. 7,000 as costs.";
        let document = analyzer.analyze_text(text);
        let labels: Vec<_> = document.entities.iter().map(|entity| entity.label.as_str()).collect();
        assert_eq!(labels, ["DATE", "COURT", "JUDGE", "AMOUNT"], "{recipe}");
    }
}

#[test]
fn a_model_file_spells_out_ordinary_words_and_no_name() {
    for task in [Task::Entities, Task::Roles] {
        let mut data = orders(task, 12, 1);
        for Labelled { document, .. } in &mut data.documents {
            let payee = document.entities.iter().filter(|entity| entity.label == "PAYEE");
            payee.for_each(|entity| document.text.replace_range(entity.span.clone(), "Zubair"));
        }
        let model = trained(&data, "fast", 0);
        let file = String::from_utf8_lossy(model.as_bytes()).to_lowercase();
        assert!(
            file.contains("'vessel'") && !file.contains("zub") && !file.contains("'air'"),
            "{task:?}"
        );
    }
}

/// Names that only their spelling tells apart: ships and payees stand in the same words.
fn named(names: impl Iterator<Item = usize>) -> Dataset {
    let order = |number: usize| {
        let mut random = fastrand::Rng::with_seed(number as u64);
        let name: String = ['K'].into_iter().chain((0..7).map(|_| random.lowercase())).collect();
        let label = if random.bool() { "SHIP" } else { "PAYEE" };
        let entities = vec![Entity { span: 8..16, label: label.into(), confidence: 1.0 }];
        Labelled::new(Document {
            text: format!("We name {name} here."),
            entities,
            ..Document::default()
        })
    };
    Dataset { task: Task::Entities, documents: names.map(order).collect() }
}

#[test]
fn a_taught_model_knows_more_names_than_it_has_features_and_keeps_them_when_adapted() {
    let recipe =
        Recipe::parse(Task::Entities, "few", "base = 'fast'\nmost_named = 40\nswap = 0.0").unwrap();
    let silver = Some(named((0..900).map(|at| at % 300)));
    let (gold, others) = (named(0..20), named(20..300));
    let taught = Training { silver, ..Training::new(recipe.clone()) };
    let taught = train(&gold, &taught, |_| Continue(())).unwrap();
    assert!(f1(&others, &taught) > 0.95, "{}", f1(&others, &taught));
    let adapting = Training { start: Some(taught), ..Training::new(recipe) };
    assert!(f1(&others, &train(&gold, &adapting, |_| Continue(())).unwrap()) > 0.95);
}

#[test]
fn a_taught_model_reads_the_whole_of_a_long_entity() {
    const WHY: &str = "Kept in port for want of any proof that the dues of the crew and of the harbour were paid by Nila";
    let [gold, silver, unseen] = [(8, 1), (60, 2), (10, 3)].map(|(count, seed)| {
        let mut data = orders(Task::Entities, count, seed);
        for Labelled { document, .. } in &mut data.documents {
            let span = document.text.len()..document.text.len() + WHY.len();
            document.text.extend([WHY, "."]);
            document.entities.push(Entity { span, label: "REASON".into(), confidence: 1.0 });
        }
        data
    });
    let recipe = Recipe::find(Task::Entities, "fast").unwrap();
    let training = Training { silver: Some(silver), ..Training::new(recipe) };
    assert!(f1(&unseen, &train(&gold, &training, |_| Continue(())).unwrap()) > 0.95);
}

#[test]
fn aila_roles_start_from_their_counterparts_in_build() {
    let aila = Analyzer::new(Options { scheme: Scheme::Aila, ..Options::default() }).unwrap();
    let data =
        Dataset { task: Task::Roles, documents: vec![Labelled::new(aila.analyze_text(JUDGMENT))] };
    let untaught = "transfer.epochs = 0\ntuning.epochs = 0\nguesser.epochs = 0";
    let training = Training::new(Recipe::parse(Task::Roles, "untaught", untaught).unwrap());
    let roles_model = Some(train(&data, &training, |_| Continue(())).unwrap());
    let document = Analyzer::new(Options { roles_model, ..Options::default() })
        .unwrap()
        .analyze_text(JUDGMENT);
    for (words, role) in
        [("She paid interest", "Facts"), ("In the result", "Ruling by Present Court")]
    {
        let sentence = document.sentence_at(JUDGMENT.find(words).unwrap()).unwrap();
        assert_eq!(document.sentences[sentence].role, role);
    }
}

use std::collections::BTreeMap;

use peshkar::Task;
use peshkar::compare::{Contender, Protocol, compare};
use peshkar_papers::parse_recipe;
use peshkar_papers::{Options, Paper, confusion_picture, reproduce};

use crate::roles;

#[test]
fn only_a_recipe_that_draws_on_chance_is_run_for_each_seed() {
    let recipe = |keys| Contender::Recipe(parse_recipe(Task::Roles, "", keys).unwrap());
    let (weak, good) = (
        recipe("base = 'loutal-bow'\nfeatures.max_terms = 1"),
        recipe("base = 'mixup-tfidf-logistic'"),
    );
    let protocol = Protocol { data: roles(), training: None, folds: 2, seeds: 2 };
    let verdict = compare([("weak", &weak), ("good", &good)], &protocol, &|_| {}).unwrap();
    let [first, second] = &verdict.systems;
    assert_eq!((first.seeds, second.seeds, second.micro.mean), (1, 2, 1.0));
}

#[test]
fn reproduce_runs_the_chosen_rows_beside_the_published_figures() {
    let folder = tempfile::tempdir().unwrap();
    for (number, labelled) in roles().documents.iter().enumerate() {
        let document = &labelled.document;
        let lines = document
            .sentences
            .iter()
            .map(|it| format!("{}\t{}\n", document.slice(&it.span), it.role));
        std::fs::write(folder.path().join(format!("{number}.txt")), lines.collect::<String>())
            .unwrap();
    }
    let run = |paper, rows: &[&str]| {
        let rows = rows.iter().map(|row| row.to_string()).collect();
        reproduce(
            paper,
            &Options { data: folder.path().into(), rows, seeds: 2, conllu: None },
            &|_| {},
        )
    };
    let report = run(Paper::Mixup, &["tfidf-svm", "tf*-b*s"]).unwrap();
    assert_eq!(
        report.rows().map(|row| row.name.as_str()).collect::<Vec<_>>(),
        ["tfidf-svm", "tfidf-bayes"]
    );
    let row = &serde_json::to_value(&report).unwrap()["tables"][0]["rows"][0];
    assert!(
        row["published"]["f1"] == 0.4146
            && row["ours"]["f1"] == 1.0
            && row["confusion"]["FAC"]["FAC"] == 60
    );
    assert!(
        report.to_string().contains("0.483 0.390 0.415   1.000 1.000 1.000          +0.585"),
        "{report}"
    );

    assert!(run(Paper::Mixup, &["svm"]).unwrap_err().to_string().contains("no row is named 'svm'"));
    assert!(
        run(Paper::Loutal, &["bow"]).unwrap_err().to_string().contains("train.json is missing")
    );
}

#[test]
fn a_picture_shades_by_row_and_keeps_labels_as_text() {
    let confusion =
        BTreeMap::from([("<b>&".into(), BTreeMap::from([("<b>&".into(), 3), ("O".into(), 1)]))]);
    let picture = confusion_picture("row", &confusion);
    assert!(picture.contains("&lt;b>&amp;") && !picture.contains("<b>"));
    assert!(picture.contains("fill-opacity='0.750'") && picture.contains("fill-opacity='0.250'"));
}

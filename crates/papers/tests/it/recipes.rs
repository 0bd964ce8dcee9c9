use peshkar::Task;
use peshkar_papers::{find_recipe, parse_recipe};

#[test]
fn every_built_in_recipe_survives_being_written_out() {
    let kinds =
        ["svm", "knn", "tree", "forest", "adaboost", "bayes", "boosting", "logistic", "mlp"];
    let mixup = ["tfidf", "labse", "legal"]
        .into_iter()
        .flat_map(|features| kinds.map(|kind| format!("mixup-{features}-{kind}")));
    for name in mixup.chain(["loutal-crf", "loutal-bow", "loutal-sbert"].map(String::from)) {
        let task = if name.ends_with("crf") { Task::Entities } else { Task::Roles };
        let recipe = find_recipe(task, &name).unwrap();
        assert_eq!(parse_recipe(task, &name, &recipe.to_toml()).unwrap(), recipe);
        assert_eq!(recipe.notice().is_some(), name.ends_with("crf"));
    }
}

#[test]
fn parts_of_different_papers_combine() {
    let keys = "base = 'loutal-bow'\nclassifier.kind = 'mlp'\nmixup.alpha = 1\nsmoothing.neighbours = true";
    let toml = parse_recipe(Task::Roles, "mine", keys).unwrap().to_toml();
    for key in ["max_terms = 5000", "hidden = 100", "alpha = 1.0", "neighbours = true"] {
        assert!(toml.contains(key), "{toml}");
    }
}

#[test]
fn a_wrong_recipe_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("base = 'loutal-crf'", "it is for entities, not roles"),
        ("base = 'loutal-bag'", "loutal-bow"),
        ("base = 'loutal-bow'\nmask = true", "unknown field `mask`"),
        ("base = 'loutal-bow'\nclassifier.kind = 'svn'", "unknown variant `svn`"),
        ("base = 'mixup-tfidf-svm'\nmixup.alpha = 0.3", "blended labels"),
        ("base = 'mixup-tfidf-mlp'\nmixup.alpha = 0", "`alpha` must be above 0"),
        ("base = 'loutal-bow'\nsearch.grid.classifier.c = [1, -1]", "`c` must be above 0"),
        ("base = 'loutal-bow'\nsearch.grid.classifier.c = 1", "must be a list"),
    ] {
        let refusal = parse_recipe(Task::Roles, "mine.toml", keys).unwrap_err().to_string();
        assert!(refusal.contains("mine.toml") && refusal.contains(cause), "{refusal}");
    }
}

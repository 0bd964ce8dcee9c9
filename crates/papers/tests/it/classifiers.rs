use peshkar::{Judgment, Model, Task, Unit};
use peshkar_papers::{find_recipe, model_from_bytes, parse_recipe, recipe_of, with_rules};

use crate::{analyzer, file_key, judgment, roles, train};

fn roles_of(model: &Model, lines: &[&str]) -> Vec<String> {
    let document = judgment(&lines.iter().map(|line| (line.to_string(), "")).collect::<Vec<_>>());
    let sentences = Some(document.sentences.iter().map(|sentence| sentence.span.clone()).collect());
    let found =
        analyzer(model).analyze(Judgment { sentences, ..Judgment::from_text("", document.text) });
    found.sentences.iter().map(|sentence| sentence.role.to_string()).collect()
}

#[test]
fn every_lexical_recipe_learns_and_explains_itself() {
    let data = roles();
    let kinds =
        ["svm", "knn", "tree", "forest", "adaboost", "bayes", "boosting", "logistic", "mlp"];
    for name in
        kinds.map(|kind| format!("mixup-tfidf-{kind}")).into_iter().chain(["loutal-bow".into()])
    {
        let model = train(&data, &format!("base = '{name}'")).unwrap();
        assert_eq!(
            peshkar::evaluate(&data, &model, Unit::Span).unwrap().scores.micro.f1,
            1.0,
            "{name}"
        );
        assert_eq!(
            recipe_of(&model, Task::Roles).unwrap(),
            find_recipe(Task::Roles, &name).unwrap()
        );

        let analyzer = analyzer(&model);
        let why = analyzer
            .explain(&analyzer.analyze_text("The appeal is dismissed with costs."), 0)
            .role
            .unwrap();
        assert!(why.label == "RPC" && why.margin > 0.0, "{name}: {why:?}");
        let sum: f32 = why.contributions.iter().map(|part| part.weight).sum();
        assert!((sum - why.margin).abs() < 1e-3 * why.margin, "{name}: {why:?}");
        if name.ends_with("knn") {
            let quoted = "a near sentence labelled RPC: \"The appeal is dismissed with costs.\"";
            assert_eq!(why.contributions[0].feature, quoted);
        }
    }
}

#[test]
fn smoothing_follows_the_papers_rules() {
    let (title, fact, argument, order) =
        ("Coram and parties", "land near market", "Counsel argued", "appeal dismissed");
    let mark = "JUDGMENT land near market";
    let lines = [fact, mark, fact, mark, fact, order, fact, argument, fact, title, order];
    let model = train(&roles(), "base = 'loutal-bow'\nclassifier.c = 100").unwrap();
    let smoothed = |keys: &str| {
        let recipe = parse_recipe(
            Task::Roles,
            "",
            &format!("base = 'loutal-bow'\nclassifier.c = 100\n{keys}"),
        )
        .unwrap();
        roles_of(&with_rules(&model, &recipe).unwrap().unwrap(), &lines)
            .iter()
            .map(|role| &role[..1])
            .collect::<String>()
    };
    assert_eq!(smoothed(""), "FFFFFRFAFPR");
    assert_eq!(smoothed("smoothing.neighbours = true"), "FFFFFFFAFPR");
    assert_eq!(smoothed("smoothing.preamble = 'first'"), "PPFFFRFAFFR");
    assert_eq!(smoothed("smoothing = { preamble = 'last', neighbours = true }"), "PPPPFFFAFFR");
    assert!(with_rules(&model, &find_recipe(Task::Roles, "loutal-bow").unwrap()).is_none());
}

fn terms_for(model: &Model, role: &str) -> Vec<String> {
    model.profile(role).unwrap().features_for.into_iter().map(|it| it.feature).collect()
}

#[test]
fn masking_replaces_names_and_travels_inside_the_model() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("names.model");
    train(&crate::tagger::entities(), "base = 'loutal-crf'").unwrap().save(&path).unwrap();
    let keys =
        format!("base = 'loutal-bow'\nmask_entities = true\n{}", file_key("entity_model", &path));
    let model = train(&roles(), &keys).unwrap();
    drop(folder);
    let terms = terms_for(&model_from_bytes(model.as_bytes()).unwrap(), "FAC").join(" ");
    assert!(terms.contains("'witness bought'") && !terms.contains("meera"), "{terms}");
}

#[test]
fn lemmas_come_from_the_conllu_file() {
    let mut data = roles();
    data.documents.truncate(2);
    data.documents[0].document = judgment(&[("Rao bought it.".into(), "FAC")]);
    data.documents[1].document = judgment(&[("Appeals fail.".into(), "RPC")]);
    let conllu = "# newdoc\n1 Rao Rao _ _ _ 2 _ _ NERLength=1\n2 bought buy _ _ _ 0 _ _ _\n3 it it _ _ _ 2 _ _ _\n\
        4 . . _ _ _ 2 _ _ _\n\n# newdoc\n1 Appeals appeal _ _ _ 2 _ _ _\n2 fail fail _ _ _ 0 _ _ _\n3 . . _ _ _ 2 _ _ _\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, conllu.replace(' ', "\t").replace("#\t", "# ")).unwrap();
    let model =
        train(&data, &format!("base = 'loutal-bow'\n{}", file_key("lemmas", file.path()))).unwrap();
    assert_eq!(terms_for(&model, "FAC"), ["the term 'buy'"]);
}

#[test]
fn legal_features_come_from_an_entity_models_encoder() {
    let keys =
        "inherit = false\nheld_out = 0.0\nencoder = { width = 16, hidden = 16 }\nfresh.epochs = 1";
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    train(&crate::tagger::entities(), keys).unwrap().save(&file).unwrap();
    let model =
        train(&roles(), &format!("base = 'mixup-legal-knn'\n{}", file_key("entity_model", &file)))
            .unwrap();
    let lines = ["The appeal is dismissed with costs.", "Counsel argued that the notice was void."];
    assert_eq!(roles_of(&model, &lines), ["RPC", "ARG_PETITIONER"]);

    let refusal = train(&roles(), "base = 'mixup-legal-knn'\nentity_model = 'fast'").unwrap_err();
    assert!(refusal.to_string().contains("fast has none"));
}

#[test]
fn the_grid_search_keeps_the_best_point() {
    let keys = "base = 'loutal-bow'\n[search.grid]\nfeatures.max_terms = [1, 50]\nclassifier.c = [1e-6, 10]";
    let chosen = recipe_of(&train(&roles(), keys).unwrap(), Task::Roles).unwrap();
    let best = "base = 'loutal-bow'\nfeatures.max_terms = 50\nclassifier.c = 10";
    assert_eq!(chosen, parse_recipe(Task::Roles, "", best).unwrap());
}

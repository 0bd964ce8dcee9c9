//! The papers' models as released versions wrote them. Never write them again.

use peshkar::{Analyzer, Model, Options};

#[test]
fn released_models_give_the_labels_that_they_gave() {
    let text = "The vessel Kaveri is arrested in port. Costs shall be paid to Nalini within a \
                month. The vessel Nalini sailed within a month.";
    for (version, expected) in [
        ("v1", "SHIP 0.221, PAYEE 0.230, ARREST 0.976, COSTS 0.984, COSTS 0.740"),
        ("v2", "SHIP 0.236, PAYEE 0.208, SHIP 0.209, ARREST 0.898, COSTS 0.944, COSTS 0.675"),
    ] {
        let path =
            |name| format!("{}/tests/stored/{version}/{name}.model", env!("CARGO_MANIFEST_DIR"));
        let [entities_model, roles_model] = ["loutal-crf", "loutal-bow"]
            .map(|name| Some(peshkar_papers::load_model(path(name)).unwrap()));
        let analyzer = Analyzer::new(Options { entities_model, roles_model, ..Options::default() });
        let document = analyzer.unwrap().analyze_text(text);
        let entities = document.entities.iter().map(|it| (&it.label, it.confidence));
        let all = entities.chain(document.sentences.iter().map(|it| (&it.role, it.confidence)));
        let all: Vec<_> =
            all.map(|(label, confidence)| format!("{label} {confidence:.3}")).collect();
        assert_eq!(all.join(", "), expected);

        let refusal = Model::load(path("loutal-bow")).unwrap_err().to_string();
        assert!(refusal.contains("loutal-bow.model") && refusal.contains("peshkar-papers"));
    }
}

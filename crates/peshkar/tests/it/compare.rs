use peshkar::compare::{Contender, Protocol, compare};
use peshkar::{
    Dataset, Document, Label, Labelled, Model, Outline, PlugIn, RoleTagger, Sentence, Tagger, Task,
};

/// Gives the sentences these roles in turn.
struct InTurn([&'static str; 2]);

impl Tagger for InTurn {}

impl RoleTagger for InTurn {
    fn roles(&self, outline: Outline) -> Vec<(Label, f32)> {
        self.0.iter().cycle().take(outline.spans.len()).map(|&role| (role.into(), 1.0)).collect()
    }
}

#[test]
fn a_real_gain_is_found_and_no_other() {
    let judgment = |number| {
        let sentence =
            |span, role: &str| Sentence { span, role: role.into(), ..Sentence::default() };
        let sentences = vec![sentence(0..12, "FAC"), sentence(13..23, "RPC")];
        let text = format!("Suit No. {number}. Dismissed.");
        Labelled::new(Document { text, sentences, ..Document::default() })
    };
    let data = Dataset { task: Task::Roles, documents: (10..40).map(judgment).collect() };
    let protocol = Protocol { data, training: None, folds: 2, seeds: 2 };
    let [half, whole] = [["FAC", "FAC"], ["FAC", "RPC"]].map(|roles| {
        let tagger = PlugIn::Roles(Box::new(InTurn(roles)));
        Contender::Model(
            Model::plug_in("in turn", vec!["FAC".into(), "RPC".into()], tagger).unwrap(),
        )
    });
    let verdict = compare([("half", &half), ("whole", &whole)], &protocol, &|_| {}).unwrap();
    assert!((verdict.micro.gain - 0.5).abs() < 1e-9);
    assert!((verdict.macro_average.gain - 2.0 / 3.0).abs() < 1e-9);
    assert!(verdict.to_string().contains("p < 0.001: better"), "{verdict}");

    let verdict = compare([("half", &half), ("same", &half)], &protocol, &|_| {}).unwrap();
    assert_eq!((verdict.micro.gain, verdict.micro.p_value), (0.0, 1.0));
}

#[test]
fn a_plug_in_is_scored_without_peshkars_rules() {
    let quotation = "The Supreme Court went on to hold as follows:\n\n“12. The appeal must therefore \
                     be allowed. The conviction of the accused is set aside.”\n\n7. I have gone";
    let text = &crate::JUDGMENT.replace("7. I have gone", quotation);
    let tagger = PlugIn::Roles(Box::new(InTurn(["RPC", "RPC"])));
    let labels = ["ANALYSIS", "PRE_RELIED", "RPC"].map(Label::from).into();
    let model = Model::plug_in("rulings", labels, tagger).unwrap();
    let options = peshkar::Options { roles_model: Some(model.clone()), ..Default::default() };
    let mut document = peshkar::Analyzer::new(options).unwrap().analyze_text(text);
    assert!(document.sentences.iter().any(|sentence| sentence.quoted && sentence.role != "RPC"));

    document.sentences.iter_mut().for_each(|sentence| sentence.role = "RPC".into());
    let data = Dataset { task: Task::Roles, documents: vec![Labelled::new(document)] };
    assert_eq!(peshkar::evaluate(&data, &model, peshkar::Unit::Span).unwrap().scores.micro.f1, 1.0);
}

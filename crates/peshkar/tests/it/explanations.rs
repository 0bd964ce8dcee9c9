use peshkar::{Explanation, Footnote, Judgment};

use crate::{JUDGMENT, analyzers};

/// The margin comes from the tagger's scores and each part from its weights, so a part that is
/// missing or counted twice shows here.
#[test]
fn the_parts_sum_to_the_taggers_own_margin() {
    for analyzer in analyzers() {
        let document = analyzer.analyze_text(JUDGMENT);
        for entity in &document.entities {
            let why = analyzer.explain(&document, entity.span.start);
            for why in [why.entity.unwrap(), why.role.unwrap()] {
                let sum: f32 = why.contributions.iter().map(|part| part.weight).sum();
                assert!((sum - why.margin).abs() < 1e-2, "{sum} for {why:?}");
                assert!(why.margin > -1e-3 || why.reasons[0].rule, "{why:?}");
                assert_ne!(why.label, why.runner_up);
                assert_whole_words(&why);
            }
        }
        let profile = analyzer.explain_label("RPC").unwrap();
        assert!(profile.features_for.iter().any(|part| part.feature.contains("dismissed")));
    }
}

fn assert_whole_words(why: &Explanation) {
    assert!(why.reasons.len() <= 3, "{why:?}");
    for span in why.reasons.iter().flat_map(|reason| &reason.spans) {
        let splits = |at: usize| {
            JUDGMENT[..at].ends_with(char::is_alphabetic)
                && JUDGMENT[at..].starts_with(char::is_alphabetic)
        };
        assert!(!splits(span.start) && !splits(span.end), "{why:?}");
    }
}

#[test]
fn reasons_quote_the_words_that_tell() {
    for analyzer in analyzers() {
        let document = analyzer.analyze_text(JUDGMENT);
        let why =
            analyzer.explain(&document, JUDGMENT.find("In the result").unwrap()).role.unwrap();
        assert!(
            why.reasons.iter().any(|reason| reason.text.contains("allowed")),
            "{:?}",
            why.reasons
        );
    }
}

#[test]
fn a_rule_gives_its_own_reason() {
    let [analyzer, _] = analyzers();
    let text = format!("{JUDGMENT}\n1 The appeal against it was dismissed.");
    let note = Footnote { span: JUDGMENT.len() + 1..text.len(), anchor: None };
    let judgment = Judgment { footnotes: vec![note], ..Judgment::from_text("", &text) };
    let mut document = analyzer.analyze(judgment);
    let why = analyzer.explain(&document, text.len() - 1).role.unwrap();
    assert!(why.reasons[0].rule && why.reasons[0].text.contains("footnote"), "{why:?}");

    let at = text.rfind("Meera Raghavan").unwrap();
    let reason = analyzer.explain(&document, at).entity.unwrap().reasons.remove(0);
    assert!(reason.rule && reason.text.starts_with("The cause title names"), "{reason:?}");
    assert!(reason.spans[0].end <= document.title_end);

    // No rule takes the credit for what a person has changed.
    document.entities.iter_mut().find(|entity| entity.span.start == at).unwrap().label =
        "JUDGE".into();
    let reason = analyzer.explain(&document, at).entity.unwrap().reasons.remove(0);
    assert!(!reason.rule && reason.text.contains("not peshkar's own"), "{reason:?}");
}

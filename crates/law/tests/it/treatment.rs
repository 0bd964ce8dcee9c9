use peshkar_document::Citer::{Counsel, Court, Quotation};
use peshkar_document::Treatment::{
    self, Disapproved, Distinguished, Followed, Overruled, Referred,
};
use peshkar_document::{Document, Opinion, OpinionKind};
use peshkar_law::{Clerk, Options};

use crate::{annotated, segmented};

const FIRST: &str = "Mohan Iyer v. State of Kerala, (1998) 2 SCC 45";
const SECOND: &str = "Ravi Menon v. Lotus Traders, AIR 1975 Mad 210";

/// A judgment with a passage in its middle, in which `{A}` and `{B}` stand for two cases.
fn text_with(passage: &str) -> String {
    let filler = "The appellant was appointed as a clerk and later became a cashier. ".repeat(30);
    let passage = passage.replace("{A}", FIRST).replace("{B}", SECOND);
    format!("{filler}{passage} {filler}The appeal is allowed.")
}

fn treatments(document: &Document) -> Vec<Treatment> {
    document.precedents.iter().filter_map(|case| case.treatment).collect()
}

#[test]
fn plain_words_give_their_treatment() {
    let mut wrong = Vec::new();
    for (passage, expected) in [
        ("For these reasons {A} is overruled.", &[Overruled][..]),
        ("We are constrained to overrule {A}.", &[Overruled]),
        (
            "In {A} a notice was thought needless. That view is erroneous and is hereby overruled.",
            &[Overruled],
        ),
        ("In our opinion {A} does not lay down the correct law.", &[Disapproved]),
        ("We cannot, with respect, agree with the reasoning in {B}.", &[Disapproved]),
        ("We do not think that the decision in {B} is correct.", &[Disapproved]),
        ("The ruling in {A} is plainly distinguishable.", &[Distinguished]),
        ("Mr. Sen relied on {A}. That decision is of no help to him.", &[Distinguished]),
        (
            "The case of {A}, cited by the respondent, does not apply to these facts.",
            &[Distinguished],
        ),
        ("We respectfully agree with {A}.", &[Followed]),
        ("The point is squarely covered by {A}.", &[Followed]),
        (
            "We approve the decision in {A} and overrule the decision in {B}.",
            &[Followed, Overruled],
        ),
        (
            "The decision in {A} is correct, and the decision in {B} is not good law.",
            &[Followed, Disapproved],
        ),
        ("The decisions in {A} and {B} are overruled.", &[Overruled, Overruled]),
    ] {
        let found = treatments(&annotated(&text_with(passage)));
        wrong.extend((found != expected).then(|| format!("{found:?}: {passage}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_words_of_others_treat_nothing() {
    let mut wrong = Vec::new();
    for passage in [
        "Learned counsel submitted that {A} was wrongly decided and must be overruled.",
        &format!(
            "It was submitted that the decision in {{A}}, {}is not correct.",
            "which was given on a reference made by Tribunal-I, ".repeat(8)
        ),
        "Counsel for the State contends that {A} is distinguishable.",
        "The decision in {A} was later overruled by a Constitution Bench.",
        "A Full Bench held that {A} was not good law.",
        "The High Court did not agree with {A}.",
        "The question before us is whether {A} should be overruled.",
        "The Full Bench said: “We are unable to agree with {A}, which is overruled.”",
        "It cannot be said that {A} was wrongly decided.",
        "The order of the Tribunal is contrary to {A} and cannot be sustained.",
        "The High Court erred in ignoring {A}.",
        "For the reasons given in {A} we overrule the objection.",
    ] {
        let found = treatments(&annotated(&text_with(passage)));
        let is_right = matches!(found[..], [Referred | Followed]);
        wrong.extend((!is_right).then(|| format!("{found:?}: {passage}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_case_is_disapproved_pages_later_by_the_name_of_its_court() {
    let between = "The section has three parts, each with its own purpose. ".repeat(40);
    let said = "We are unable to agree with the contrary view of the Madras High Court.";
    let document =
        annotated(&text_with(&format!("A contrary view was taken in {{B}}. {between}{said}")));
    let case = &document.precedents[0];
    let sentence = &document.sentences[case.treatment_sentence.unwrap()];
    assert_eq!((case.treatment, document.slice(&sentence.span)), (Some(Disapproved), said));
}

#[test]
fn a_dissent_overrules_nothing() {
    let text = text_with("For these reasons {A} is overruled.");
    let (mut document, segments) = segmented(&text, Vec::new());
    let clerk = Clerk::new(Options::default());
    clerk.annotate(&mut document, &segments);
    let kind = Some(OpinionKind::Dissenting);
    document.opinions = vec![Opinion { span: 0..text.len(), kind, ..Opinion::default() }];
    clerk.relink(&mut document, &segments);
    assert_eq!(
        (treatments(&document), document.precedents[0].treatment_sentence),
        (vec![Referred], None)
    );
}

#[test]
fn a_case_that_the_order_only_names_is_not_followed() {
    let text = text_with("The complaint titled {A} is still pending.");
    let (mut document, segments) = segmented(&text, Vec::new());
    document.sentences.iter_mut().for_each(|sentence| sentence.role = "RPC".into());
    Clerk::new(Options::default()).annotate(&mut document, &segments);
    assert_eq!(treatments(&document), [Referred]);
}

#[test]
fn a_case_knows_who_cites_it() {
    for (passage, expected) in [
        ("The point arose in {A}.", &[Court][..]),
        ("Learned counsel for the appellant relied on {A}.", &[Counsel]),
        (
            "Learned counsel relied on {A}. That decision has no application here.",
            &[Counsel, Court],
        ),
        ("The Full Bench said: “The point arose long ago in {A} and is settled.”", &[Quotation]),
    ] {
        assert_eq!(annotated(&text_with(passage)).precedents[0].cited_by, expected, "{passage}");
    }
}

#[test]
fn an_overruled_case_is_not_shown_as_relied_on() {
    let text = text_with("We follow {B}. For these reasons {A} is overruled.");
    let (mut document, segments) = segmented(&text, Vec::new());
    document.sentences.iter_mut().for_each(|sentence| sentence.role = "PRE_RELIED".into());
    Clerk::new(Options::default()).annotate(&mut document, &segments);
    let roles: Vec<_> = document.precedents.iter().map(|case| &case.roles[..]).collect();
    assert_eq!(roles, [["PRE_RELIED"], ["PRE_NOT_RELIED"]]);
}

#[test]
fn the_parts_of_an_explanation_add_up_to_the_models_margin() {
    let text = text_with("Mr. Sen relied on {A}. That decision is of no help to him.");
    let (mut document, segments) = segmented(&text, Vec::new());
    let clerk = Clerk::new(Options::default());
    clerk.annotate(&mut document, &segments);
    let why = clerk.explain_treatment(&document, &segments, text.find(FIRST).unwrap()).unwrap();
    let sum: f32 = why.contributions.iter().map(|part| part.weight).sum();
    assert!(why.label == "distinguished" && why.margin > 0.0 && (sum - why.margin).abs() < 1e-3);
    assert_eq!(why.reasons[0].text, "The court says: “That decision is of no help to him.”");
    assert_eq!(clerk.explain_treatment(&document, &segments, 0), None);
}

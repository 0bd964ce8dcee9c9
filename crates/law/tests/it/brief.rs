use peshkar_document::Document;
use peshkar_law::{BriefLength, Clerk, Options};

use crate::segmented;

const SENTENCES: [(&str, &str); 8] = [
    ("FAC", "The appellant was dismissed from service after an inquiry held in his absence."),
    ("FAC", "His cousin, who lived in the next village, came to visit him that same week."),
    ("ISSUE", "The question is whether an inquiry held without notice can sustain a dismissal."),
    ("ARG_PETITIONER", "It was contended that the inquiry offended the rules of natural justice."),
    ("NONE", "This line is a stray note of the registry and no part of the reasons."),
    (
        "RATIO",
        "An inquiry held without notice offends natural justice and cannot sustain a dismissal.",
    ),
    ("ANALYSIS", "We are obliged to learned counsel, Mr. Bedi and Mr. Iyer, for their assistance."),
    ("RPC", "The appeal is allowed."),
];

fn briefed(brief: BriefLength, role: impl Fn(&'static str) -> &'static str) -> Document {
    brief_of(&SENTENCES.map(|(own, text)| (role(own), text)), brief)
}

fn brief_of(sentences: &[(&str, &str)], brief: BriefLength) -> Document {
    let text = sentences.iter().map(|(_, text)| *text).collect::<Vec<_>>().join(" ");
    let (mut document, segments) = segmented(&text, Vec::new());
    assert_eq!(document.sentences.len(), sentences.len());
    for (sentence, &(role, _)) in document.sentences.iter_mut().zip(sentences) {
        sentence.role = role.into();
    }
    Clerk::new(Options { brief, ..Options::default() }).annotate(&mut document, &segments);
    document
}

fn headings(document: &Document) -> Vec<&'static str> {
    document.brief().iter().map(|section| section.heading).collect()
}

#[test]
fn the_brief_covers_each_part_within_its_length() {
    let document = briefed("58".parse().unwrap(), |role| role);
    assert_eq!(headings(&document), ["Facts", "Issues", "Arguments", "Reasoning", "Decision"]);
    assert_eq!(document.summary, [0, 2, 3, 5, 7]);
    assert_eq!(briefed(BriefLength::Words(5), |role| role).summary, [7]);
    assert!(briefed(BriefLength::Words(0), |role| role).summary.is_empty());
    assert_eq!(briefed("100%".parse().unwrap(), |role| role).summary, [0, 1, 2, 3, 5, 6, 7]);
}

#[test]
fn the_holding_outranks_courtesies_even_under_a_users_own_roles() {
    let document = briefed(BriefLength::Auto, |_| "MINE");
    assert!(document.sentences[5].salience > document.sentences[6].salience);
    assert_eq!(headings(&document), ["Key sentences", "Decision"]);
}

#[test]
fn a_wrong_length_is_refused() {
    for text in ["short", "-3", "120%", ""] {
        assert!(text.parse::<BriefLength>().is_err(), "{text}");
    }
}

#[test]
fn tables_stock_phrases_and_another_courts_order_stay_out() {
    let sentences = [
        (
            "FAC",
            "Invoice 9400 01-12-15 873 258 Invoice 9401 02-12-15 225 66 Total 1098 324 in rupees.",
        ),
        SENTENCES[0],
        ("RPC", "“In the result the claim of the workman is dismissed on contest.”"),
        ("ANALYSIS", "We have heard both sides and perused the record of the inquiry."),
        ("RPC", "The dismissal is set aside and the bail bonds are cancelled."),
        SENTENCES[7],
        ("RPC", "There shall be no order as to costs."),
    ];
    assert_eq!(brief_of(&sentences, BriefLength::Share(1.0)).summary, [1, 4, 5]);
}

#[test]
fn both_sides_and_the_court_below_are_heard() {
    let mut sentences = vec![SENTENCES[0]; 4];
    sentences.extend([("RLC", "The tribunal threw the claim out."), SENTENCES[3], SENTENCES[3]]);
    sentences.push(("ARG_RESPONDENT", "The employer stood by his order."));
    sentences.extend([SENTENCES[5]; 6]);
    let document = brief_of(&sentences, BriefLength::Words(60));
    assert!(
        document.summary.contains(&4) && document.summary.contains(&7),
        "{:?}",
        document.summary
    );
}

#[test]
fn the_statement_of_the_case_opens_the_brief_whatever_its_role() {
    for statement in [
        "In this writ petition, the petitioner has challenged the order that closed her ferry.",
        "The petitioner seeks bail in connection with a case of theft from a ferry.",
    ] {
        let courtesy =
            "Learned counsel appears for the State and waives service of the notice today.";
        let sentences = [("NONE", courtesy), ("PREAMBLE", statement), SENTENCES[0], SENTENCES[7]];
        let document = brief_of(&sentences, BriefLength::Share(1.0));
        assert_eq!(document.brief()[0].sentences, [1, 2], "{statement}");
    }
}

#[test]
fn provisional_bail_is_no_outcome_but_is_the_briefs_decision() {
    let order = "Considering the time that he has spent in custody, let the petitioner be released \
        on provisional bail till further orders, on his giving a bail bond with two sureties to the \
        satisfaction of the trial court, subject to these conditions:";
    let document = brief_of(&[SENTENCES[0], ("RPC", order)], BriefLength::Share(1.0));
    assert_eq!(document.case.outcome, None);
    assert_eq!(headings(&document), ["Facts", "Decision"]);
}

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
    let (mut document, segments) =
        segmented(&SENTENCES.map(|(_, text)| text).join(" "), Vec::new());
    for (sentence, (own, _)) in document.sentences.iter_mut().zip(SENTENCES) {
        sentence.role = role(own).into();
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

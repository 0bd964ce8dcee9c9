//! What a person says wins: on the card, in the brief and the authorities, and in a search.

use peshkar_document::Document;
use serde_json::{Value, json};

use crate::{Desk, JUDGMENT, example};

fn set_answers(desk: &Desk, answers: Value) {
    assert_eq!(desk.send(&json!({"action": "set_answers", "answers": answers})).status, 200);
}

fn parsed(desk: &Desk) -> Document {
    serde_json::from_value(desk.document()).unwrap()
}

fn brief(desk: &Desk) -> String {
    let document = parsed(desk);
    document.summary.iter().map(|&index| document.quotation(index).0).collect()
}

#[test]
fn an_answer_that_is_set_reaches_the_card_the_search_and_the_export() {
    let desk = Desk::new(&example("judgment.txt"));
    set_answers(&desk, json!({"date": ["12.06.2016"], "outcome": ["remanded"], "judges": []}));
    let document = parsed(&desk);
    assert_eq!(document.case.date.as_deref(), Some("2016-06-12"));
    assert_eq!(document.slice(document.case.evidence_for("date", 0).unwrap()), "12.06.2016");
    assert!(document.case.judges.is_empty() && document.case.evidence_for("outcome", 0).is_none());
    assert_eq!(desk.found(&json!({"outcomes": ["remanded"], "to": 2016})), 1);
    assert_eq!(desk.found(&json!({"judges": ["Menon"]})), 0);
    assert_eq!(desk.server.ok("GET /api/export", "")["case"]["outcome"], "remanded");
    desk.post("undo");
    assert_eq!(desk.found(&json!({"outcomes": ["allowed"], "from": 2021})), 1);
}

#[test]
fn an_answer_can_be_pointed_at_other_words() {
    let desk = Desk::new(&example("judgment.txt"));
    let bond = "Her bail bond stands cancelled.";
    desk.correct("point_answer", "on 12.06.2016", json!({"field": "date"}));
    desk.correct("point_answer", "Suresh Babu", json!({"field": "respondents"}));
    desk.correct("point_answer", bond, json!({"field": "outcome", "value": "disposed"}));
    let document = parsed(&desk);
    assert_eq!(document.case.date.as_deref(), Some("2016-06-12"));
    assert_eq!(document.case.respondents, ["State of Kerala", "Suresh Babu"]);
    assert_eq!(document.slice(document.case.evidence_for("outcome", 0).unwrap()), bond);
    assert!(brief(&desk).contains(bond));
}

#[test]
fn a_name_that_is_deleted_or_marked_changes_the_card() {
    let desk = Desk::new(&example("judgment.txt"));
    let court = "HIGH COURT OF KERALA AT ERNAKULAM";
    for words in ["Thomas Varkey", "A. B. MENON", "State of Kerala", court] {
        desk.correct("delete_entity", words, json!({}));
    }
    let case = parsed(&desk).case;
    assert_eq!((case.court, case.judges.len(), case.respondents.len()), (None, 0, 0));
    assert_eq!((case.lawyers, case.counsel.len()), (vec!["Leela Pillai".to_owned()], 1));

    desk.correct("set_entity", "Leela Pillai", json!({"label": "RESPONDENT"}));
    set_answers(&desk, json!({"petitioners": ["M. Raghavan"]}));
    desk.correct("set_entity", "Thomas Varkey", json!({"label": "PETITIONER"}));
    let case = parsed(&desk).case;
    assert_eq!([case.respondents, case.lawyers], [vec!["Leela Pillai"], vec![]]);
    assert_eq!(case.petitioners, ["M. Raghavan", "Thomas Varkey"]);
}

#[test]
fn what_a_person_marks_is_listed_with_the_treatment_that_they_give() {
    let desk = Desk::new(JUDGMENT);
    desk.correct("delete_entity", "Section 420", json!({}));
    desk.correct("set_entity", "Section 420", json!({"label": "PROVISION"}));
    desk.correct("set_entity", "blue heron mill", json!({"label": "PRECEDENT"}));
    desk.correct("set_treatment", "Nair v. Union", json!({"treatment": "overruled"}));
    let document = desk.document();
    assert_eq!(document["provisions"][0]["statute"], "Indian Penal Code, 1860");
    assert!(document["precedents"].to_string().contains("blue heron mill"));
    let cited = desk.server.ok("GET /api/cites?case=(2004)+3+SCC+101", "");
    assert_eq!(cited["citing"][0]["treatment"], "overruled");
}

#[test]
fn words_marked_as_a_quotation_or_a_dissent_are_no_longer_the_courts() {
    let desk = Desk::new(&example("judgment.txt"));
    let text = &desk.text;
    let holding = &text[text.find("8. Applying").unwrap()..text.find("\n\n9.").unwrap()];
    let in_voice = |voice| desk.found(&json!({"words": "\"failed to prove\"", "voices": [voice]}));
    assert!(brief(&desk).contains("failed to prove"));

    desk.correct("set_quotation", holding, json!({"source": "order"}));
    assert!(!brief(&desk).contains("failed to prove"));
    assert_eq!([in_voice("court"), in_voice("quotation")], [0, 1]);
    desk.correct("delete_quotation", holding, json!({}));
    assert!(brief(&desk).contains("failed to prove"));

    desk.correct("set_opinion", holding, json!({"kind": "dissenting"}));
    assert!(!brief(&desk).contains("failed to prove"));
    assert_eq!([in_voice("court"), in_voice("dissent")], [0, 1]);
}

#[test]
fn sentences_are_cut_and_joined() {
    let desk = Desk::new(JUDGMENT);
    desk.correct("set_sentence", "never delivered it.", json!({}));
    desk.correct("set_sentence", "1. She paid ₹40,000 for a loom. The blue heron mill", json!({}));
    let document = parsed(&desk);
    let own = document.sentences.iter().filter(|it| it.paragraph.as_deref() == Some("1"));
    assert_eq!(
        Vec::from_iter(own.map(|sentence| document.slice(&sentence.span))),
        ["1. She paid ₹40,000 for a loom. The blue heron mill", "never delivered it."]
    );
}

#[test]
fn a_correction_that_does_not_fit_changes_nothing() {
    let desk = Desk::new(JUDGMENT);
    let before = desk.document();
    let [start, end] = desk.range("never");
    for correction in [
        json!({"action": "set_role", "start": start, "end": end, "label": "FAC"}),
        json!({"action": "set_entity", "start": 5, "end": 9999, "label": "ORG"}),
        json!({"action": "set_entity", "start": 9, "end": 5, "label": "ORG"}),
        json!({"action": "set_entity", "start": end, "end": end + 1, "label": "ORG"}),
        json!({"action": "set_entity", "start": start, "end": end, "label": ""}),
        json!({"action": "delete_entity", "start": start, "end": end}),
        json!({"action": "delete_quotation", "start": start, "end": end}),
        json!({"action": "set_treatment", "start": start, "end": end, "treatment": "followed"}),
        json!({"action": "point_answer", "start": start, "end": end, "field": "date"}),
        json!({"action": "set_answers", "answers": {"date": ["2021-02-30"]}}),
        json!({"action": "set_answers", "answers": {"outcome": ["won"]}}),
        json!({"action": "set_answers", "answers": {"court": ["One", "Two"]}}),
        json!({"action": "rewrite", "start": start, "end": end}),
    ] {
        assert_eq!(desk.send(&correction).refusal(), "400 bad_request", "{correction}");
    }
    assert_eq!(desk.document(), before);
}

#[test]
fn any_corrections_leave_a_valid_document_and_can_be_undone() {
    let desk = Desk::new(JUDGMENT);
    let original = desk.document();
    let (mut random, mut made) = (fastrand::Rng::with_seed(11), 0);
    for _ in 0..70 {
        let label = ["PROVISION", "STATUTE", "PRECEDENT", "JUDGE", "RPC"][random.usize(..5)];
        let mut correction = random
            .choice([
                json!({"action": "set_role", "label": label}),
                json!({"action": "set_entity", "label": label}),
                json!({"action": "delete_entity"}),
                json!({"action": "confirm"}),
                json!({"action": "set_sentence"}),
                json!({"action": "set_quotation", "source": "precedent"}),
                json!({"action": "delete_quotation"}),
                json!({"action": "set_opinion", "kind": "dissenting"}),
                json!({"action": "set_treatment", "treatment": "overruled"}),
                json!({"action": "point_answer", "field": "outcome", "value": "dismissed"}),
            ])
            .unwrap();
        let start = random.usize(..JUDGMENT.len());
        (correction["start"], correction["end"]) =
            (json!(start), json!(start + random.usize(..90)));
        let reply = desk.send(&correction);
        assert!([200, 400].contains(&reply.status), "{correction}: {}", reply.body);
        made += usize::from(reply.status == 200);
        parsed(&desk);
    }
    assert!(made > 25);
    (0..made).for_each(|_| drop(desk.post("undo")));
    assert_eq!(desk.document(), original);
}

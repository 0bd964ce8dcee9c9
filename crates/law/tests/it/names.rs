use peshkar_document::{Document, Entity};
use peshkar_law::names::{self, Likeness, Party, PersonName};

#[test]
fn names_agree_through_titles_spelling_and_initials() {
    for (a, b, likeness) in [
        ("Smt. Meera Rao", "MIRA RAO", Likeness::Same),
        ("A.K. Rao", "Anil Kumar Rao", Likeness::Same),
        ("Kiran.G", "G. Kiran", Likeness::Same),
        ("Ramkumar", "Ram Kumar", Likeness::Same),
        ("Anil Rao", "Anil Kumar Rao", Likeness::Shortened),
        ("A.K. Rao", "B.K. Rao", Likeness::Different),
        ("A.K. Rao", "K.A. Rao", Likeness::Different),
        ("Ram Singh", "Ramesh Singh", Likeness::Different),
        ("A. K.", "Anil Kumar", Likeness::Different),
    ] {
        assert_eq!(PersonName::new(a).likeness(&PersonName::new(b)), likeness, "{a}, {b}");
    }
}

#[test]
fn a_party_is_known_without_its_trimmings() {
    let party = Party::new("M/s. Tara Mills (P) Ltd. and 3 others");
    assert_eq!(party.name, "M/s. Tara Mills (P) Ltd.");
    assert_eq!(party.key(), Party::new("TARA MILLS PRIVATE LIMITED").key());
    assert_eq!(Party::new("U.O.I. & Ors.").likeness(&Party::new("UOI")), Likeness::Same);
    assert!(Party::new("State of U.P.").is_common && !party.is_common);
}

#[test]
fn a_judge_has_one_form() {
    let supreme = Some("Supreme Court of India");
    for (printed, court, standard) in [
        ("HON'BLE MR. JUSTICE A.B.MENON", None, "A. B. Menon"),
        ("AB Menon, J.", None, "A. B. Menon"),
        ("OM PRAKASH D'SOUZA", None, "Om Prakash D'Souza"),
        ("Dr. Dhananjaya Y. Chandrachud", supreme, "D. Y. Chandrachud"),
        ("DHANANJAYA CHANDRACHUD", supreme, "D. Y. Chandrachud"),
        ("Y.V. CHANDRACHUD", supreme, "Y. V. Chandrachud"),
        ("Kiran Ramaswamy", supreme, "Kiran Ramaswamy"),
        ("Chandrachud", supreme, "Chandrachud"),
        ("S.K. Kaul", supreme, "Sanjay Kishan Kaul"),
        ("S.K. Kaul", Some("High Court of Delhi"), "S. K. Kaul"),
    ] {
        assert_eq!(names::judge(printed, court), standard);
    }
}

fn people(mentions: &[(&str, &str)]) -> Vec<(String, String, Vec<usize>)> {
    let mut document = Document::default();
    for (name, label) in mentions {
        let span = document.text.len()..document.text.len() + name.len();
        document.text += &format!("{name}; ");
        document.entities.push(Entity { span, label: (*label).into(), confidence: 0.9 });
    }
    let people = names::people(&document).into_iter();
    people.map(|person| (person.name, person.label.to_string(), person.mentions)).collect()
}

#[test]
fn mentions_join_only_where_one_person_fits() {
    let found = people(&[
        ("Smt. Meera Rao @ Munni", "PETITIONER"),
        ("State of Kerala", "RESPONDENT"),
        ("Suresh Babu", "WITNESS"),
        ("Anil Rao", "OTHER_PERSON"),
        ("Munni", "OTHER_PERSON"),
        ("Suresh", "OTHER_PERSON"),
        ("Rao", "OTHER_PERSON"),
        ("S. Babu", "LAWYER"),
    ]);
    let expected = [
        ("Meera Rao @ Munni", "PETITIONER", vec![0, 4]),
        ("Suresh Babu", "WITNESS", vec![2, 5]),
        ("Anil Rao", "OTHER_PERSON", vec![3]),
        ("Rao", "OTHER_PERSON", vec![6]),
        ("S. Babu", "LAWYER", vec![7]),
    ];
    assert_eq!(found, expected.map(|(name, label, at)| (name.into(), label.into(), at)));
}

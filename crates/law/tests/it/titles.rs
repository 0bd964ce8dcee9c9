//! Whole cause titles in the styles of many courts, from `titles.txt`.

use peshkar_document::{Case, Entity};
use peshkar_law::{Clerk, Options};

use crate::{annotated, segmented};

const BODY: &str = "1. This matter arises from an order by which the claim that had been made was \
    turned down, and we have gone through the whole of the record with the help of both sides.\n\n\
    2. There is nothing in it that would call for any interference at this stage, and so we do not \
    think it right to go into the other points that were raised. The petition is dismissed.";

fn field(case: &Case, name: &str) -> String {
    match name {
        "court" => case.court.clone().unwrap_or_default(),
        "date" => case.date.clone().unwrap_or_default(),
        "numbers" => case.case_numbers.join("; "),
        "petitioners" => case.petitioners.join("; "),
        "respondents" => case.respondents.join("; "),
        "judges" => case.judges.join("; "),
        "counsel" => {
            let with_side = |it: &peshkar_document::Counsel| format!("{} {:?}", it.name, it.side);
            case.counsel.iter().map(with_side).collect::<Vec<_>>().join("; ").replace("Some", "")
        }
        _ => panic!("no field {name}"),
    }
}

#[test]
fn each_style_gives_its_card() {
    let mut wrong = Vec::new();
    for example in include_str!("titles.txt").split("\n=== ").skip(1) {
        let (name, rest) = example.split_once('\n').unwrap();
        let (text, answers) = rest.split_once("\n>>>\n").unwrap();
        let case = annotated(&text.replace("{body}", BODY)).case;
        for (key, expected) in answers.lines().filter_map(|line| line.split_once(':')) {
            let found = field(&case, key);
            if found != expected.trim() {
                wrong.push(format!("{name}: {key}: {found}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_list_is_cut_short() {
    let name = |number: usize| {
        let syllable = |place: usize| {
            let at = number / place % 15;
            ["b", "k", "l", "m", "r"][at % 5].to_owned() + ["i", "o", "u"][at / 5]
        };
        format!("{}{}{} Nair", syllable(225).to_uppercase(), syllable(15), syllable(1))
    };
    let parties: String = (1..=3000)
        .map(|number| {
            format!("{number}. {}, S/o Gopal Nair,\nR/o Hill Road, Kochi.\n", name(number))
        })
        .collect();
    let numbers: String =
        (1..=300).map(|number| format!("W.P.(C) No. {number} of 2020\nWITH\n")).collect();
    let counsel: String = (1..=300).map(|number| format!("Mr. {}, Adv.\n", name(number))).collect();
    let case = annotated(&format!(
        "IN THE HIGH COURT OF KERALA\n\n{numbers}W.P.(C) No. 301 of 2020\n\n{parties}...Petitioners\n\n\
         Versus\n\n{parties}...Respondents\n\nFor the Petitioners : {counsel}\nJUDGMENT\n\n{BODY}"
    ))
    .case;
    let sizes = [
        case.petitioners.len(),
        case.respondents.len(),
        case.case_numbers.len(),
        case.lawyers.len(),
    ];
    assert_eq!(sizes, [3000, 3000, 301, 300]);
    assert_eq!(case.respondents[2999], name(3000));
}

#[test]
fn every_answer_has_words_in_any_shuffle_of_lines() {
    let lines: Vec<&str> = include_str!("titles.txt").lines().collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let start = random.usize(..lines.len() - 30);
        let mut some = lines[start..start + 30].to_vec();
        (0..random.usize(..8)).for_each(|_| some.swap(random.usize(..30), random.usize(..30)));
        let document = annotated(&some.join(["\n", " ", "\n\n"][random.usize(..3)]));
        let case = &document.case;
        for (name, list) in [
            ("petitioners", &case.petitioners),
            ("judges", &case.judges),
            ("lawyers", &case.lawyers),
        ] {
            for index in 0..list.len() {
                assert!(!document.slice(case.evidence_for(name, index).unwrap()).trim().is_empty());
            }
        }
    }
}

#[test]
fn a_long_list_of_parties_gives_every_one_an_entity() {
    let parties: String = (0..25u8)
        .map(|at| {
            format!(
                "{}. Smt. {}. Meera Nair, W/o Gopal Nair,\nR/o Kochi.\n",
                at + 1,
                char::from(b'A' + at)
            )
        })
        .collect();
    let text = format!(
        "IN THE HIGH COURT OF KERALA\n\nW.P.(C) No. 3 of 2020\n\n{parties}...Petitioners\n\nVersus\n\n\
         State of Kerala ...Respondent\n\nJUDGMENT\n\n{BODY}"
    );
    let (mut document, segments) = segmented(&text, Vec::new());
    let start = text.find("A. Meera").unwrap();
    let span = start..start + "A. Meera Nair".len();
    document.entities = vec![Entity { span, label: "PETITIONER".into(), confidence: 0.9 }];
    Clerk::new(Options::default()).annotate(&mut document, &segments);
    let names: Vec<_> = document.people.iter().map(|person| person.name.as_str()).collect();
    assert_eq!((names.len(), names[24]), (25, "Y. Meera Nair"));
}

/// The title's entities once the clerk has been through, if the tagger gave these.
fn settled(clerk: &Clerk, tagged: &[(&str, &str, f32)]) -> Vec<String> {
    let text = format!(
        "S U P R E M E  C O U R T  O F  I N D I A\n\nCivil Appeal No. 3 of 2020\n\n\
         Smt. Meera Nair ...Appellant\n\nVersus\n\n1. Gopal Das\n2. Sita Das ...Respondents\n\n\
         For the Appellant: Mr. Thomas Varkey, Advocate\n\nJUDGMENT\n\n{BODY}"
    );
    let (mut document, segments) = segmented(&text, Vec::new());
    let entity = |&(words, label, confidence): &(&str, &str, f32)| {
        let start = text.find(words).unwrap();
        Entity { span: start..start + words.len(), label: label.into(), confidence }
    };
    document.entities = tagged.iter().map(entity).collect();
    clerk.annotate(&mut document, &segments);
    document
        .entities
        .iter()
        .map(|it| format!("{}: {}", it.label, document.slice(&it.span)))
        .collect()
}

#[test]
fn the_layout_gives_a_missed_name_its_entity_and_a_doubtful_one_its_side() {
    let tagged = [("Gopal Das", "PETITIONER", 0.6), ("Sita Das", "PETITIONER", 0.95)];
    let all = [
        "COURT: S U P R E M E  C O U R T  O F  I N D I A",
        "PETITIONER: Meera Nair",
        "RESPONDENT: Gopal Das",
        "PETITIONER: Sita Das",
        "LAWYER: Thomas Varkey",
    ];
    assert_eq!(settled(&Clerk::new(Options::default()), &tagged), all);
}

#[test]
fn a_title_gets_no_type_that_the_tagger_lacks_and_keeps_the_users_own() {
    let clerk =
        Clerk::new(Options::default()).with_entity_types(&["HEIR".into(), "RESPONDENT".into()]);
    assert_eq!(
        settled(&clerk, &[("Gopal Das", "HEIR", 0.5)]),
        ["HEIR: Gopal Das", "RESPONDENT: Sita Das"]
    );
}

#[test]
fn a_name_that_is_partly_redacted_gets_no_entity() {
    let document = annotated(&format!(
        "IN THE HIGH COURT OF KERALA\n\nW.P.(C) No. 3 of 2020\n\nSmt. [redacted] Devi ...Petitioner\n\n\
         Versus\n\nGopal Das ...Respondent\n\nJUDGMENT\n\n{BODY}"
    ));
    assert_eq!(
        Vec::from_iter(document.entities.iter().map(|it| document.slice(&it.span))),
        ["Gopal Das"]
    );
}

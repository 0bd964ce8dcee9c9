use peshkar::{Document, Treatment};
use peshkar_library::{Error, Library, record};
use serde_json::json;

use crate::{analysed, example, examples, library_of};

fn citers(library: &Library, case: &str) -> Vec<String> {
    let mut ids: Vec<_> =
        library.cites(case).unwrap().citing.into_iter().map(|citing| citing.card.id).collect();
    ids.sort();
    ids
}

fn row(id: &str, name: &str, date: &str, citation: &str) -> Document {
    record(id, &json!({"name": name, "date": date, "citation": citation}).to_string()).unwrap()
}

#[test]
fn a_case_is_found_by_id_name_or_any_parallel_citation() {
    let (_folder, library) = examples();
    for case in [
        "nair",
        "(2004) 3 SCC 9101",
        "A.I.R. 2004 S.C. 9870",
        "leela nair vs state of goa",
        "Leela Nair (2004)",
    ] {
        assert_eq!(citers(&library, case), ["khan", "pillai"], "{case}");
    }
    assert!(matches!(library.cites("(2004) 3 SCC 9102"), Err(Error::NotFound(_))));
}

#[test]
fn an_overruling_comes_first_with_its_sentence() {
    let mut khan = example("khan");
    let sentence = khan.sentence_at(khan.text.find("hereby overruled").unwrap());
    (khan.precedents[0].treatment, khan.precedents[0].treatment_sentence) =
        (Some(Treatment::Overruled), sentence);
    let later = analysed("later", &example("pillai").text.replace("2011", "2022"));
    let (_folder, library) = library_of(&[example("nair"), khan, later]);
    let cited = library.cites("nair").unwrap();
    let passage = cited.citing[0].passage.as_ref().unwrap();
    assert_eq!(
        (cited.citing[0].treatment, passage.paragraph.as_deref()),
        (Treatment::Overruled, Some("4"))
    );
    assert!(cited.quoted[0].passage.text.contains("refusal of bail") && cited.quoted[0].count == 1);
}

#[test]
fn a_case_without_an_entry_is_known_from_those_that_cite_it() {
    let (_folder, library) = library_of(&[example("pillai"), example("khan")]);
    for case in ["(2004) 3 SCC 9101", "Leela Nair v. State of Goa"] {
        assert_eq!(citers(&library, case), ["khan", "pillai"], "{case}");
    }
}

#[test]
fn a_record_resolves_a_citation_and_namesakes_are_told_apart() {
    let first = row("first", "LEELA NAIR v. STATE OF GOA", "04/03/2004", "[2004] 2 S.C.R. 9055");
    let second = row("second", "Leela Nair v. State of Goa", "1996-01-09", "(1996) 1 SCC 9007");
    let (_folder, library) = library_of(&[first, second, example("pillai")]);
    assert_eq!(citers(&library, "[2004] 2 SCR 9055"), ["pillai"]);
    assert!(citers(&library, "Leela Nair v. State of Goa, 1996").is_empty());
    let Err(Error::Ambiguous { candidates, .. }) = library.cites("Leela Nair v. State of Goa")
    else {
        panic!()
    };
    assert_eq!(candidates.len(), 2);
    assert_eq!(library.links(&example("pillai")).unwrap()[0].as_ref().unwrap().id, "first");

    library.add(&example("nair")).unwrap();
    assert_eq!(library.find("[2004] 2 SCR 9055").unwrap().id, "nair");
    let info = library.info().unwrap();
    assert_eq!((info.judgments, info.records), (2, 2));
}

#[test]
fn names_may_be_misspelt_but_a_shared_respondent_is_not_enough() {
    let case = row(
        "case",
        "Kamalakanta Misra v. The Coastal Tolls Tribunal",
        "1 February 1990",
        "[1990] 1 SCR 9001",
    );
    let citing = |id: &str, name| {
        analysed(id, &format!("We rely on {name}, (1990) 2 SCC 9{}, and allow it.", id.len()))
    };
    let misspelt = citing("misspelt", "Kamla Kanta Mishra v. Coastal Toll Tribunal");
    let (_folder, library) =
        library_of(&[case, misspelt, citing("other", "Sen v. The Coastal Tolls Tribunal")]);
    assert_eq!(citers(&library, "case"), ["misspelt"]);
    assert_eq!(library.find("case").unwrap().date.as_deref(), Some("1990-02-01"));
}

#[test]
fn the_high_courts_judgment_between_the_same_parties_is_another_case() {
    let below = analysed(
        "below",
        "We rely on Leela Nair v. State of Goa, AIR 2003 Bom 9012, and allow the petition.",
    );
    let (_folder, library) = library_of(&[example("nair"), below]);
    assert!(citers(&library, "nair").is_empty());
}

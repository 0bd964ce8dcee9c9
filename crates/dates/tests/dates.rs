//! Dates as they are written, and whose they are.

use peshkar_dates::{Date, list_of_dates};
use peshkar_document::Document;
use serde_json::{Value, json};

/// A document of sentences with roles. Words in braces name a cited case.
fn document(sentences: &[(&str, &str)]) -> Document {
    let (mut text, mut rows, mut entities) = (String::new(), Vec::<Value>::new(), Vec::new());
    for (role, marked) in sentences {
        let start = text.chars().count();
        for (index, piece) in marked.split(['{', '}']).enumerate() {
            let at = text.chars().count();
            text.push_str(piece);
            if index % 2 == 1 {
                entities
                    .push(json!({"start": at, "end": text.chars().count(), "label": "PRECEDENT"}));
            }
        }
        rows.push(json!({"start": start, "end": text.chars().count(), "role": role}));
        text.push(' ');
    }
    let cited = |index| json!({"mentions": [index], "citations": ["(2004) 3 SCC 101"]});
    let precedents: Value = (0..entities.len()).map(cited).collect();
    let row = json!({
        "text": text, "sentences": rows, "entities": entities, "precedents": precedents,
        "case": {"date": "2021-03-04"},
    });
    serde_json::from_value(row).unwrap()
}

fn listed(sentences: &[(&str, &str)]) -> Vec<String> {
    list_of_dates(&document(sentences)).iter().map(|event| event.date.to_string()).collect()
}

#[test]
fn every_usual_form_is_found_without_a_tagger() {
    for form in [
        "5.3.2019",
        "05/03/19",
        "05-03-\n2019",
        "5. 3. 2019",
        "5 3 2019",
        "5.3.20 19",
        "2019-03-05",
        "5th March, 2019",
        "the 5 th day of March 2019",
        "05-Mar-19",
        "March 5, 2019",
        "MARCH, 5th 2019",
        "Mar. 5,2019",
    ] {
        assert_eq!(listed(&[("FAC", &format!("She left on {form}."))]), ["2019-03-05"], "{form}");
    }
}

#[test]
fn a_date_may_be_spelt_out() {
    let (date, _) = Date::read("Twenty-Fifth day of June two thousand and twenty four").unwrap();
    assert_eq!(date.in_words(), "25 June 2024");
}

#[test]
fn days_may_share_a_month() {
    assert_eq!(listed(&[("FAC", "On the night of 31/01.04.2019")]), ["2019-03-31", "2019-04-01"]);
    assert_eq!(listed(&[("FAC", "Heard on 2nd and 9th May, 2019.")]), ["2019-05-02", "2019-05-09"]);
    assert_eq!(listed(&[("FAC", "For 1.4.2018-31.3.2019.")]), ["2018-04-01", "2019-03-31"]);
}

#[test]
fn a_short_year_is_never_long_after_the_judgment() {
    assert_eq!(
        listed(&[("FAC", "Born on 2.1.38, he died on 2.1.20.")]),
        ["1938-01-02", "2020-01-02"]
    );
}

#[test]
fn numbers_of_the_same_shape_are_not_dates() {
    for words in [
        "See clause 4.2.10 and para 5.1.12.",
        "4.2.11 The next point.",
        "Letter No. 12/3/2010 and F.14/4/2/2010-Estt were read.",
        "It was 31.04.2019, or 29.02.2019, or in March 2019.",
        "Sections 7, 10, 11 apply, and Rs. 5.10.20 is due.",
    ] {
        assert_eq!(listed(&[("FAC", words)]), [""; 0], "{words}");
    }
}

#[test]
fn cited_cases_and_the_laws_history_are_left_out() {
    let sentences = [
        ("FAC", "The plaint under Section 6 was amended on 9.9.2015."),
        ("FAC", "The proviso was inserted with effect from 1.4.1984."),
        ("ARG_PETITIONER", "Counsel cites {Sen v. Das}, decided on 3.2.2011."),
        ("PRE_RELIED", "We follow {Nair v. State, (2004) 3 SCC 101}."),
        ("ANALYSIS", "In that case the arrest was on 6.6.1999."),
        ("ANALYSIS", "In the present case the arrest was on 7.7.1999."),
        ("ANALYSIS", "It was after 1.4.1984."),
        ("ARG_RESPONDENT", "Counsel points to a circular dated 2.4.1982."),
        ("FAC", "Signed by the Registrar Date: 21-Jul-2021 11:14:53"),
        ("NONE", "Downloaded on 08/08/2021"),
    ];
    assert_eq!(listed(&sentences), ["1999-07-07", "2015-09-09"]);
}

#[test]
fn a_date_comes_once_with_the_sentence_that_tells_its_event() {
    let document = document(&[
        ("ARG_PETITIONER", "The order dated 2.2.2020 is bad."),
        ("FAC", "On 2nd February 2020 the Collector cancelled the lease."),
    ]);
    let [event] = &list_of_dates(&document)[..] else { panic!("not one event") };
    assert!(document.slice(&event.words).ends_with("cancelled the lease."));
    assert_eq!(event.sentences, [0, 1]);
}

#[test]
fn spans_hold_on_any_text() {
    let pieces =
        ["1", "05", "2019", ".", "/", "-", " ", "\n", "₹", "th", "May", "on", "–", "{a v. b}", "é"];
    let mut random = fastrand::Rng::with_seed(11);
    let mut found = 0;
    for _ in 0..300 {
        let mut words =
            || (0..400).fold("A".to_owned(), |all, _| all + pieces[random.usize(..15)]) + ".";
        let document = document(&[("FAC", &words()), ("NONE", &words())]);
        let events = list_of_dates(&document);
        assert!(events.is_sorted_by(|a, b| a.date < b.date));
        for event in events {
            assert!(document.slice(&event.words).contains(document.slice(&event.span)));
            found += 1;
        }
    }
    assert!(found > 20, "{found}");
}

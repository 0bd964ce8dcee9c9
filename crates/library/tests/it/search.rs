use peshkar::{Outcome, Voice};
use peshkar_library::{Count, Error, Order, Search};

use crate::{analysed, example, examples, found, ids, library_of};

#[test]
fn words_phrases_and_operators() {
    let (_folder, library) = examples();
    for (words, expected) in [
        ("evicting tenants", "thomas"),
        ("anticipatory bail", "khan nair pillai"),
        ("\"refusal of bail\"", "nair pillai"),
        ("“bail of refusal”", ""),
        ("bakery OR visas", "dsouza thomas"),
        ("anticipatory NOT cashier", "khan pillai"),
        ("anticipatory -\"chit fund\" -cashier", "khan"),
        ("(cashier OR accountant) AND forgery", "khan"),
        ("NOT bail", "thomas"),
        ("(2004) 3 S.C.C. 9101", "nair pillai"),
    ] {
        assert_eq!(found(&library, Search::of(words)), expected, "{words}");
    }
}

#[test]
fn what_does_not_parse_is_plain_words() {
    let (_folder, library) = examples();
    let deep = format!("{}bakery", "(".repeat(5000));
    for words in ["(bakery", "bakery OR", "\"bakery", "bakery) NOT", "bakery: *", &deep] {
        assert_eq!(found(&library, Search::of(words)), "thomas", "{words}");
    }
    let pieces =
        ["(", ")", "\"", " ", "-", "OR ", "NOT ", "AND ", "bail", "s. 438", "é", "the", "7"];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let words: String = (0..8).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(library.search(&Search::of(&words)).unwrap().total <= 5, "{words}");
    }
}

#[test]
fn some_of_the_words_do_when_none_has_all() {
    let (_folder, library) = examples();
    let results = library.search(&Search::of("bakery spaceship")).unwrap();
    assert_eq!((ids(&results), results.relaxed), (vec!["thomas"], true));
    assert_eq!(found(&library, Search::of("bakery AND spaceship")), "");
}

#[test]
fn a_provision_is_found_in_every_spelling_and_in_the_new_code() {
    let (_folder, library) = examples();
    for words in ["s. 438 CrPC", "438 crpc", "Section 482 BNSS"] {
        assert_eq!(found(&library, Search::of(words)), "dsouza khan nair pillai", "{words}");
    }
    assert_eq!(found(&library, Search::of("section 482 CrPC")), "");
    let search =
        Search { acts: vec!["CrPC".into()], sections: vec!["438".into()], ..Search::default() };
    assert_eq!(found(&library, search), "dsouza khan nair pillai");
}

#[test]
fn the_court_outranks_a_quotation_of_it_however_long_its_judgment() {
    let mut long = example("nair").text;
    long.extend(
        (0..400).map(|n| {
            format!("\n\nThe ledger of account {n} was read out and proved by the auditor.")
        }),
    );
    let (_folder, library) =
        library_of(&[analysed("nair", &long), example("pillai"), example("thomas")]);
    for words in ["\"cannot possibly meet\"", "cannot possibly meet is a refusal"] {
        let results = library.search(&Search::of(words)).unwrap();
        assert_eq!(ids(&results), ["nair", "pillai"], "{words}");
        let voices = results.hits.iter().map(|hit| hit.passages[0].voice).collect::<Vec<_>>();
        assert_eq!(voices, [Voice::Court, Voice::Quotation]);
    }
}

#[test]
fn a_passage_points_to_its_words_in_code_points() {
    let text = "1. The fine of ₹500 — “a trifle” — was paid.\n\n2. The café’s licence is restored.";
    let (_folder, library) = library_of(&[analysed("cafe", text)]);
    let results = library.search(&Search::of("licences")).unwrap();
    let passage = &results.hits[0].passages[0];
    let slice = |start, end| text.chars().take(end).skip(start).collect::<String>();
    assert_eq!(slice(passage.start, passage.end), passage.text);
    assert_eq!(slice(passage.marks[0][0], passage.marks[0][1]), "licence");
    assert_eq!(passage.pinpoint().as_deref(), Some("para 2"));
}

#[test]
fn filters_narrow_and_counts_tell() {
    let (_folder, library) = examples();
    let all = Search::default;
    assert_eq!(found(&library, Search { courts: vec!["kerala".into()], ..all() }), "pillai thomas");
    assert_eq!(
        found(&library, Search { judges: vec!["Justice Rao".into()], ..all() }),
        "khan nair"
    );
    assert_eq!(
        found(&library, Search { from: Some(2011), to: Some(2016), ..all() }),
        "pillai thomas"
    );
    assert_eq!(
        found(&library, Search { outcomes: vec![Outcome::Dismissed], ..all() }),
        "dsouza thomas"
    );
    assert_eq!(found(&library, Search { acts: vec!["ipc".into()], ..all() }), "nair pillai");
    assert_eq!(
        found(&library, Search { voices: vec![Voice::Quotation], ..Search::of("refusal") }),
        "pillai"
    );
    let results =
        library.search(&Search { counts: true, top: 1, ..Search::of("anticipatory") }).unwrap();
    let supreme = Count { value: "Supreme Court of India".into(), count: 2 };
    let counts = results.counts.unwrap();
    assert_eq!((results.total, &counts.courts[0], counts.years.len()), (3, &supreme, 3));
}

#[test]
fn a_role_filter_takes_built_in_roles_and_a_users_own() {
    let mut document = analysed("own", "The well ran dry. The pump broke. The crop failed.");
    for (sentence, role) in document.sentences.iter_mut().zip(["FAC", "CAUSE", "HARM"]) {
        sentence.role = role.into();
    }
    let (_folder, library) = library_of(&[document]);
    let within = |role: &str, words| Search { roles: vec![role.into()], ..Search::of(words) };
    for (role, words, expected) in [
        ("facts", "well", "own"),
        ("facts", "pump", ""),
        ("cause", "pump", "own"),
        ("cause", "crop", ""),
    ] {
        assert_eq!(found(&library, within(role, words)), expected, "{role} {words}");
    }
    assert!(matches!(library.search(&within("nonsense", "well")), Err(Error::Usage(_))));
}

#[test]
fn pages_neither_repeat_nor_miss() {
    let (_folder, library) = examples();
    let page = |skip| {
        library.search(&Search { order: Order::Newest, top: 2, skip, ..Search::default() }).unwrap()
    };
    let pages = [0, 2, 4, usize::MAX].map(page);
    assert_eq!(
        pages.iter().flat_map(ids).collect::<Vec<_>>(),
        ["dsouza", "khan", "thomas", "pillai", "nair"]
    );
}

#[test]
fn prior_cases_are_found_from_facts_and_from_a_judgment() {
    let (_folder, library) = examples();
    let facts = analysed(
        "facts",
        "A landlord wants her shop back from the tenant, so that her son can open a bakery.",
    );
    assert_eq!(ids(&library.like(&facts, &Search::default()).unwrap())[0], "thomas");
    let results = library.like(&example("pillai"), &Search::default()).unwrap();
    assert_eq!(ids(&results)[0], "nair");
    assert!(!ids(&results).contains(&"pillai"));
    assert!(results.hits[0].passages[0].text.contains("refusal of bail"));
}

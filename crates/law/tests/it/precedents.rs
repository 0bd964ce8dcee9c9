use peshkar_document::{Document, Entity, Footnote};
use peshkar_law::{Clerk, Options};

use crate::{annotated, segmented};

/// Enough prose for a passage to be read as part of a whole judgment.
fn in_a_judgment(passage: &str) -> Document {
    let filler = "The question has been much discussed by writers on the subject. ".repeat(40);
    annotated(&format!("{filler}{passage}"))
}

fn rows(document: &Document) -> Vec<String> {
    document.precedents.iter().map(ToString::to_string).collect()
}

#[test]
fn a_row_has_the_whole_name_and_its_citations() {
    for (passage, row) in [
        (
            "It was so held in Reliance Ferries v. ITO, 261 ITR 51/128 Taxman 34.",
            "Reliance Ferries v. ITO, 261 ITR 51 : 128 Taxman 34",
        ),
        (
            "We doubt a judgment cited by Mr. Kalra, Veeru Kumar v. Needle Works, 2001 SCC OnLineDel 92.",
            "Veeru Kumar v. Needle Works, 2001 SCC OnLine Del 92",
        ),
        (
            "The Court in Union of India and Anr. Vs. Sanjay V Deshmukh, (2014) 13 SCC 991 so held.",
            "Union of India v. Sanjay V Deshmukh, (2014) 13 SCC 991",
        ),
        (
            "See also Mahipal v. Ramesh @ Golu (supra) (2020) 2 SCC 918.",
            "Mahipal v. Ramesh @ Golu, (2020) 2 SCC 918",
        ),
        (
            "It was so held in Trust Scheme No. 1 v. Gurdial Singh, (1997) 2 SCC 26.",
            "Trust Scheme No. 1 v. Gurdial Singh, (1997) 2 SCC 26",
        ),
        (
            "It was so held in 20th Century Cold Storage v. State of Goa.",
            "20th Century Cold Storage v. State of Goa",
        ),
        (
            "It was so held in Ward No. 14 Residents v. Abohar Council.",
            "Ward No. 14 Residents v. Abohar Council",
        ),
        (
            "See In Re: Noise at Temple Festivals (2009) 5 SCC 655, 661 : AIR 2009 SC 784.",
            "In re Noise at Temple Festivals, (2009) 5 SCC 655 : AIR 2009 SC 784",
        ),
        (
            "It was so held in Special Reference No. 9 of 1988, Re, (1989) 7 SCC 39.",
            "In re Special Reference No. 9 of 1988, (1989) 7 SCC 39",
        ),
        (
            "He relies on a judgment of this Court Leela Nair v. union of India.",
            "Leela Nair v. union of India",
        ),
        (
            "It was so held in the case of Tara Mills Ltd., 381 ITR 117.",
            "Tara Mills Ltd., 381 ITR 117",
        ),
        (
            "It was so held in Leela v. State by The Drug Inspector4 and we agree.\n4\n[(2011) 3 SCC 26]",
            "Leela v. State by The Drug Inspector, (2011) 3 SCC 26",
        ),
        (
            "It was so held in Leela v. State (3-Judge Bench)4 and we agree.\n4 (2011) 3 SCC 26",
            "Leela v. State, (2011) 3 SCC 26",
        ),
    ] {
        assert_eq!(rows(&in_a_judgment(passage)), [row], "{passage}");
    }
}

#[test]
fn two_names_under_one_citation_stay_two_cases() {
    let document = in_a_judgment(
        "In Mohan Lal v. State of Punjab, (1980) 2 SCC 984, bail was given. \
         In Ravi Shankar v. Union of India, (1980) 2 SCC 984, the levy failed.",
    );
    assert_eq!(document.precedents.len(), 2);
}

#[test]
fn padding_does_not_split_a_case() {
    let document = in_a_judgment(
        "In Mohan Lal v. State of Punjab, 2023:PHHC:037643, bail was given. \
         We follow Mohan Lal v. State of Punjab, 2023:PHHC:37643.",
    );
    assert_eq!(rows(&document), ["Mohan Lal v. State of Punjab, 2023:PHHC:037643"]);
}

#[test]
fn an_unreported_case_keeps_its_number_court_and_date() {
    for (passage, row) in [
        (
            "The Kerala High Court in the case of Leela Nair v. Anil Nair in Bail Application No.5927/2024 dated 13.08.2024 agreed.",
            "Leela Nair v. Anil Nair, Bail Application No.5927/2024, High Court of Kerala, 2024-08-13",
        ),
        (
            "See Leela Nair v. Anil Nair CS (OS) 1177/2003, decided on 4th May, 2012 by the High Court of Delhi.",
            "Leela Nair v. Anil Nair, CS (OS) 1177/2003, High Court of Delhi, 2012-05-04",
        ),
        (
            "It arose in CWP No. 8456 of 2020 titled Leela Nair v. Anil Nair.",
            "Leela Nair v. Anil Nair, CWP No. 8456 of 2020",
        ),
        (
            "Following Leela Nair v. Anil Nair, the Bombay High Court dismissed the suit on 4.5.2012.",
            "Leela Nair v. Anil Nair",
        ),
    ] {
        assert_eq!(rows(&in_a_judgment(passage)), [row], "{passage}");
    }
}

#[test]
fn a_short_name_that_the_judgment_defines_joins_its_case() {
    let document = in_a_judgment(
        "The point arose in Clean Rivers v. Union of India, (2018) 5 SCC 1 (Clean Rivers-1). It arose \
         again in Clean Rivers v. Union of India, (2021) 7 SCC 9, by a judgment dated 8th September \
         2021 [hereinafter referred to as “Clean Rivers (2021)”]. The basis of Clean Rivers (2021) is \
         gone. But Clean Rivers-1 (supra) stands, and Clean Rivers (2021) did not doubt it.",
    );
    let sentences: Vec<_> = document.precedents.iter().map(|case| &case.sentences[..]).collect();
    assert_eq!(sentences, [&[40, 43][..], &[41, 42, 43]]);
}

#[test]
fn notes_that_have_lost_their_numbers_pair_off_only_if_they_are_as_many_as_the_names() {
    let body =
        "We follow Leela Nair v. Anil Nair3 and Tara Mills v. State of Goa4 on this point, and the";
    let paired = in_a_judgment(&format!("{body} (2004) 3 SCC 101 (1999) 1 SCC 7 appeal fails."));
    assert_eq!(
        rows(&paired),
        ["Leela Nair v. Anil Nair, (2004) 3 SCC 101", "Tara Mills v. State of Goa, (1999) 1 SCC 7"]
    );
    let unpaired = in_a_judgment(&format!("{body} (2004) 3 SCC 101 appeal fails."));
    assert_eq!(rows(&unpaired), ["Leela Nair v. Anil Nair", "(2004) 3 SCC 101"]);
}

#[test]
fn a_notes_marker_shows_where_a_name_ends() {
    let body = "This Court in Leela Nair v. Coffee Board, Bangalore has held that it is so.";
    let text = format!("{body}\n\n1 (2004) 3 SCC 101");
    let note = Footnote { span: body.len() + 2..text.len(), anchor: body.find(" has held") };
    let (mut document, segments) = segmented(&text, vec![note]);
    Clerk::new(Options::default()).annotate(&mut document, &segments);
    assert_eq!(rows(&document), ["Leela Nair v. Coffee Board, Bangalore, (2004) 3 SCC 101"]);
}

#[test]
fn the_judgments_own_stamp_is_no_precedent() {
    assert!(
        in_a_judgment("The petitioner came NC: 2025:KHC-D:3581 there at noon.")
            .precedents
            .is_empty()
    );
}

#[test]
fn whatever_a_person_marks_is_listed() {
    let text =
        "As in Warden's case (1604) 5 Coke 91, para 4 of the Ferry Relief Scheme binds them.";
    let (mut document, segments) = segmented(text, Vec::new());
    let marked = |(words, label): (&str, &str)| {
        let start = text.find(words).unwrap();
        Entity { span: start..start + words.len(), label: label.into(), confidence: 1.0 }
    };
    document.entities = [
        ("Warden's case (1604) 5 Coke 91", "PRECEDENT"),
        ("para 4", "PROVISION"),
        ("Ferry Relief Scheme", "STATUTE"),
    ]
    .map(marked)
    .into();
    Clerk::new(Options::default()).relink(&mut document, &segments);
    assert_eq!(rows(&document), ["Warden's case (1604) 5 Coke 91"]);
    assert_eq!(document.precedents[0].sentences, [0]);
    assert_eq!(document.provisions[0].to_string(), "Para 4");
    assert_eq!(document.statutes[0].name, "Ferry Relief Scheme");
}

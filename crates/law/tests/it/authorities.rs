use peshkar_document::{Document, Entity, Footnote};
use peshkar_law::{Act, Clerk, Options};
use serde_json::Value;

use crate::{annotated, annotated_with, segmented};

fn pairs(document: &Document) -> Vec<String> {
    let pair = |provision: &peshkar_document::Provision| {
        format!("{provision} @ {}", provision.statute.as_deref().unwrap_or("?"))
    };
    document.provisions.iter().map(pair).collect()
}

fn group_of(document: &Document, piece: &str) -> Option<usize> {
    let start = document.text.find(piece).expect("the piece is in the text");
    document.precedents.iter().position(|precedent| {
        let mut spans = precedent.mentions.iter().map(|&mention| &document.entities[mention].span);
        spans.any(|span| span.start < start + piece.len() && start < span.end)
    })
}

fn is_right(document: &Document, expect: &Value) -> bool {
    if let Some(expected) = expect["provisions"].as_array() {
        let is_found = |pair: &Value| {
            document.provisions.iter().any(|own| {
                let statute = own.statute.as_ref().map(|name| name.to_lowercase());
                let linked = pair[1].as_str().map_or(statute.is_none(), |words| {
                    statute.is_some_and(|name| name.contains(words))
                });
                linked && own.to_string().eq_ignore_ascii_case(pair[0].as_str().unwrap())
            })
        };
        return expected.len() == document.provisions.len() && expected.iter().all(is_found);
    }
    if let Some(groups) = expect["precedents"].as_array() {
        let pieces = groups.iter().enumerate().flat_map(|(index, group)| {
            group.as_array().unwrap().iter().map(move |piece| (index, piece))
        });
        return pieces
            .into_iter()
            .all(|(index, piece)| group_of(document, piece.as_str().unwrap()) == Some(index));
    }
    serde_json::to_value(document.case.outcome).unwrap() == expect["outcome"]
}

#[test]
fn passages_link_as_expected_however_their_lines_break() {
    let mut wrong = Vec::new();
    for line in include_str!("passages.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let text = row["text"].as_str().unwrap();
        let wrap = |(at, char): (usize, char)| if char == ' ' && at % 5 == 0 { '\n' } else { char };
        let wrapped: String = text.char_indices().map(wrap).collect();
        for variant in [text, &wrapped] {
            let mut document = annotated(variant);
            document.text = text.into();
            if !is_right(&document, &row["expect"]) {
                wrong.push(format!("{variant:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn citations_take_one_form() {
    for (written, standard) in [
        ("(2011)7SCC350", "(2011) 7 SCC 350"),
        ("2011 (7) S.C.C. 350", "(2011) 7 SCC 350"),
        ("1995 SCC (2) 127", "(1995) 2 SCC 127"),
        ("A. I. R. 1966 S. C. 904", "AIR 1966 SC 904"),
        ("AIR 1977 Supreme Court 2421", "AIR 1977 SC 2421"),
        ("1987 AIR 1399", "AIR 1987 SC 1399"),
        ("(1969) 2 S.C.R. 177", "[1969] 2 SCR 177"),
        ("1992 Supp. (1) SCC 335", "1992 Supp (1) SCC 335"),
        ("(2007) 2 SCC (Crl.) 214", "(2007) 2 SCC (Cri) 214"),
        ("2021 SCC Online Madras 1873", "2021 SCC OnLine Mad 1873"),
        ("1976 Cr.L.J. 449", "1976 Cri LJ 449"),
        ("[1980] 123 I.T.R. 825 (All)", "(1980) 123 ITR 825"),
        ("223 (2015) DLT 343", "(2015) 223 DLT 343"),
        ("JT 1999 (5) SC 630", "JT 1999 (5) SC 630"),
        ("2023 INSC 412", "2023 INSC 412"),
        ("2024:AHC-LKO:47402-DB", "2024:AHC-LKO:47402-DB"),
        ("MANU/SC/0272/2021", "MANU/SC/0272/2021"),
        ("1980 RLR 44", "1980 RLR 44"),
    ] {
        let document = annotated(&format!(
            "In Leela Nair v. Union of India & Ors., {written}, the point was settled."
        ));
        let found: Vec<_> = document.precedents.iter().map(ToString::to_string).collect();
        assert_eq!(found, [format!("Leela Nair v. Union of India, {standard}")], "{written}");
    }
}

#[test]
fn a_footnote_gives_its_citation_to_the_name_that_it_marks() {
    let body = "We follow Leela Nair v. Union of India on this point. Nothing else arises.";
    let text = format!("{body}\n\n1 (2004) 3 SCC 101");
    let note = Footnote { span: body.len() + 2..text.len(), anchor: body.find(" on this") };
    let (mut document, segments) = segmented(&text, vec![note]);
    (document.sentences[0].role, document.sentences[0].paragraph) =
        ("PRE_RELIED".into(), Some("7".into()));
    Clerk::new(Options::default()).annotate(&mut document, &segments);
    let [precedent] = &document.precedents[..] else { panic!("{:?}", document.precedents) };
    assert_eq!(precedent.to_string(), "Leela Nair v. Union of India, (2004) 3 SCC 101");
    assert_eq!(
        (&precedent.paragraphs[..], &precedent.roles[..]),
        (&["7".to_string()][..], &["PRE_RELIED".to_string()][..])
    );
}

#[test]
fn a_note_left_in_the_flow_of_the_text_is_found_by_its_number() {
    let document =
        annotated("In Leela Nair v. Union of India3 the levy was\n3 (2004) 3 SCC 101\nupheld.");
    let found: Vec<_> = document.precedents.iter().map(ToString::to_string).collect();
    assert_eq!(found, ["Leela Nair v. Union of India, (2004) 3 SCC 101"]);
}

#[test]
fn a_short_name_that_fits_two_cases_joins_neither() {
    let document = annotated(
        "In Anil Rao v. State of Goa, (2001) 1 SCC 5 and in Sunita Rao v. State of Goa, (2003) 2 SCC 9, \
         delay was excused. But Rao (supra) turned on its facts.",
    );
    assert_eq!((document.precedents.len(), group_of(&document, "Rao (supra)")), (2, None));
}

#[test]
fn short_forms_merge_under_one_name() {
    let document = annotated(
        "Section 302 IPC, Section 34 of the I.P.C. and Section 201 of the Penal Code were invoked.",
    );
    let [statute] = &document.statutes[..] else { panic!("{:?}", document.statutes) };
    assert_eq!((statute.name.as_str(), statute.mentions.len()), ("Indian Penal Code, 1860", 3));
}

#[test]
fn the_date_of_the_judgment_tells_editions_apart() {
    for (year, name) in
        [(1980, "Companies Act, 1956"), (2015, "Companies Act"), (2024, "Companies Act, 2013")]
    {
        let text = format!(
            "A. Rao vs B. Nair on 4 March, {year}\n\nJUDGMENT\n\nThe claim is under Section 10 of the Companies Act."
        );
        assert_eq!(pairs(&annotated(&text)), [format!("Section 10 @ {name}")], "{year}");
    }
}

#[test]
fn numbers_shared_between_two_codes_stay_unlinked() {
    assert_eq!(
        pairs(&annotated("He is charged u/s 323/115 of IPC/BNS.")),
        ["Section 323 @ ?", "Section 115 @ ?"]
    );
}

#[test]
fn a_users_table_adds_acts_however_it_is_saved() {
    for table in [
        "Kerala Ferries Act, 1950 | KFA | Ferry Law",
        "\u{feff}fullforms,shortforms\r\n\"Kerala Ferries Act, 1950\",KFA\r\n",
        "# mine\nKerala Ferries Act, 1950, K.F.A.\n\n",
        "Act;Short form\nKerala Ferries Act, 1950;KFA;;",
        "Kerala Ferries Act, 1950\tKFA",
    ] {
        let options = Options { acts: Act::parse_table(table).unwrap(), ..Options::default() };
        let document = annotated_with("A licence is needed under Section 4 KFA.", options);
        assert_eq!(pairs(&document), ["Section 4 @ Kerala Ferries Act, 1950"], "{table}");
    }
    let error =
        Act::parse_table("Kerala Ferries Act, 1950 | KFA\nKTA | Kerala Tolls Act").unwrap_err();
    assert!(error.to_string().starts_with("line 2:"), "{error}");
    assert!(Act::parse_table("# version 2\nKerala Ferries Act, 1950").is_err());
}

#[test]
fn relinking_respects_corrected_entities() {
    let (mut document, segments) =
        segmented("Section 302 IPC and Section 25 of the Arms Act apply.", Vec::new());
    let kept = vec![Entity { span: 0..11, label: "PROVISION".into(), confidence: 1.0 }];
    document.entities = kept.clone();
    Clerk::new(Options::default()).relink(&mut document, &segments);
    assert_eq!(pairs(&document), ["Section 302 @ Indian Penal Code, 1860"]);
    assert_eq!(document.entities, kept);
}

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
        ("44 I.T.R. 891", "44 ITR 891"),
        ("381 U.S. 618", "381 US 618"),
        ("[1986 Supp SCC 20]", "1986 Supp SCC 20"),
        ("(1871-72) 14 MIA 605", "(1871) 14 MIA 605"),
        ("(1929) LR 57 IA 96", "(1929) 57 IA 96"),
        ("(2013) 22 ITR (Trib.) 1", "(2013) 22 ITR (Trib) 1"),
        ("II (2005) DMC 345", "(2005) 2 DMC 345"),
        ("(1996) IILLJ 797", "(1996) 2 LLJ 797"),
        ("1996 VIAD SC 780", "(1996) 6 AD (SC) 780"),
        ("2004-II-LLJ-123", "(2004) 2 LLJ 123"),
        ("2023-INSC-412", "2023 INSC 412"),
        ("2023 : KER : 4410", "2023:KER:4410"),
        ("2023 DHC 4410", "2023:DHC:4410"),
        ("2019-TIOL-221-SC-CX", "2019-TIOL-221-SC-CX"),
        ("(2004) 3 scc 101", "(2004) 3 SCC 101"),
        ("air 1966 sc 904", "AIR 1966 SC 904"),
        ("AIR1972SC1410", "AIR 1972 SC 1410"),
        ("2019SCCOnLineKer512", "2019 SCC OnLine Ker 512"),
        ("I.L.R. 39 Cal. 232", "ILR 39 Cal 232"),
        ("(1911) I.L.R. 33 All. 356", "ILR 1911 (33) All 356"),
        ("[1949] L.R. 77 I.A. 5", "(1949) 77 IA 5"),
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
        "Short form,Full name\nKFA,\"Kerala Ferries Act, 1950\"",
        "KF Act, KFA, Kerala Ferries Act, 1950",
        "No.;Year;Short form;Act\n1;1950;KFA;Kerala Ferries Act",
        "Kerala Ferries Act,KFA,1950",
        "# version 1\rKerala Ferries Act, 1950\0 | KFA\r",
    ] {
        let options = Options { acts: Act::parse_table(table).unwrap(), ..Options::default() };
        let document = annotated_with("A licence is needed under Section 4 KFA.", options);
        assert_eq!(pairs(&document), ["Section 4 @ Kerala Ferries Act, 1950"], "{table}");
    }
    let error = Act::parse_table("Kerala Ferries Act, 1950 | KFA\nKTA | Tolls").unwrap_err();
    assert!(error.to_string().starts_with("line 2:"), "{error}");
    assert!(Act::parse_table("Act,Short form\nFerries,KFA\nKerala Tolls Act,KTA").is_err());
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

#[test]
fn a_cited_name_is_whole_and_no_more() {
    for (written, name) in [
        ("Leela Nair and 26 others vs. State of Goa", "Leela Nair v. State of Goa"),
        ("Commissioner of Income- tax v. Tara Mills", "Commissioner of Income-tax v. Tara Mills"),
        ("Leela Nair v. Anil Nair, FAO 52 of 2015", "Leela Nair v. Anil Nair"),
        ("Leela Nair v. Hon'ble the Speaker", "Leela Nair v. Hon'ble the Speaker"),
        ("Leela Nair, In re, (1998) 7 SCC 248", "In re Leela Nair"),
    ] {
        let document = annotated(&format!("The point was settled in {written}; it binds us."));
        let names: Vec<_> = document.precedents.iter().map(|case| case.name.as_deref()).collect();
        assert_eq!(names, [Some(name)], "{written}");
    }
}

#[test]
fn citations_in_a_row_are_one_case_only_if_their_years_agree() {
    let filler = "The question has been much discussed by writers on the subject. ".repeat(40);
    for (cited, cases) in
        [("(2014) 4 SCC 257, 2014 INSC 75", 1), ("(2016) 9 SCC 608; AIR 2021 SC 1405", 2)]
    {
        let document = annotated(&format!("{filler}The point is settled: see {cited}."));
        assert_eq!(document.precedents.len(), cases, "{cited}");
    }
}

#[test]
fn a_book_cited_supra_is_no_precedent() {
    let filler = "The question has been much discussed by writers on the subject. ".repeat(40);
    let names = |cited: &str| -> Vec<_> {
        let document = annotated(&format!("{filler}The answer is given in {cited} and we agree."));
        document.precedents.into_iter().filter_map(|precedent| precedent.name).collect()
    };
    assert_eq!(names("Leela Nair (supra)"), ["Leela Nair"]);
    assert!(names("Leela Nair (supra) 117").is_empty());
}

#[test]
fn a_judgment_lists_the_provisions_of_its_cause_title() {
    let title = "IN THE HIGH COURT OF ORISSA\n\nAn appeal under Section 374(2) of the Cr.P.C.\n\n\
                 Meera Rao ... Appellant\nVersus\nState ... Respondent\n\nJUDGMENT\n\n";
    let body = "The witnesses were believed by the trial court, and rightly so. ".repeat(12);
    assert_eq!(
        pairs(&annotated(&format!("{title}{body}"))),
        ["Section 374(2) @ Code of Criminal Procedure, 1973"]
    );
    assert!(
        annotated(title).entities.iter().all(|it| it.label != "PROVISION" && it.label != "STATUTE")
    );
}

fn decided_in_2025(body: &str) -> Document {
    annotated(&format!(
        "A. Rao vs B. Nair on 4 March, 2025\n\nJUDGMENT\n\nThe facts are not in dispute. {body}"
    ))
}

#[test]
fn a_wrong_act_is_never_asserted() {
    for (body, expected) in [
        (
            "It fell under Section 244 of the Code of Civil Procedure, 1882.",
            "Section 244 @ Code of Civil Procedure, 1882",
        ),
        (
            "It fell under Section 302 of the Indian Penal Code, 1960.",
            "Section 302 @ Indian Penal Code, 1860",
        ),
        (
            "The Penal Code is silent. It fell under Section 17 of the Code on Wages, 2019.",
            "Section 17 @ Code on Wages, 2019",
        ),
        (
            "The Penal Code is silent. It fell under Section 7 of the Code on Ferry Tolls, 2021.",
            "Section 7 @ Code on Ferry Tolls, 2021",
        ),
        (
            "The Penal Code is silent. It fell under Section 7 of the Code of Conduct.",
            "Section 7 @ ?",
        ),
        ("The appeal is under Section 30 of the E.C. Act.", "Section 30 @ E.C. Act"),
        (
            "The workman appeals under Section 30 of the E.C. Act.",
            "Section 30 @ Employees' Compensation Act, 1923",
        ),
        (
            "Kerosene was seized under Section 7 of the E.C. Act.",
            "Section 7 @ Essential Commodities Act, 1955",
        ),
        (
            "They rank first under Section 529A of the Companies Act.",
            "Section 529A @ Companies Act, 1956",
        ),
        ("It was quashed under Section 561A Cr.P.C.", "Section 561A @ Code of Criminal Procedure"),
        ("The Arms Act, 1959 was invoked. Section 138 was not.", "Section 138 @ ?"),
        ("The charge is underSection 302IPC.", "Section 302 @ Indian Penal Code, 1860"),
        (
            "The charge is under Section34 of the IndianPenal Code.",
            "Section 34 @ Indian Penal Code, 1860",
        ),
    ] {
        assert_eq!(pairs(&decided_in_2025(body)), [expected], "{body}");
    }
}

#[test]
fn loose_short_forms_join_their_act() {
    let document = decided_in_2025(
        "It is under Section 10 of the Insolvency and Bankruptcy Code, 2016. Section 4 of the Sick \
         Industrial Companies (Special Provisions) Repeal Act, 2003 is clear. Section 4 of the SICA \
         Repeal Act, 2003 was challenged. Section 10 of the IBC Code applies. The I & B Act, 2016 \
         applies. The Statement of Objects and Reasons of NDPS Act is clear.",
    );
    let names: Vec<_> = document.statutes.iter().map(|statute| &statute.name[..8]).collect();
    assert_eq!(names, ["Insolven", "Sick Ind", "Narcotic"], "{:?}", document.statutes);
}

#[test]
fn provisions_of_the_criminal_codes_have_their_counterparts() {
    let document = decided_in_2025(
        "The charge is under Sections 420 and 377 IPC and Section 25 of the Arms Act.",
    );
    let found = document.provisions.iter().map(|own| (own.counterparts.len(), own.no_counterpart));
    assert_eq!(found.collect::<Vec<_>>(), [(1, false), (0, true), (0, false)]);
}

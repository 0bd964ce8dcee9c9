use peshkar_document::{Entity, Outcome, Side};
use peshkar_law::{Clerk, Options};

use crate::{annotated, segmented};

const BODY: &str = "1. The appellant challenges the order dated 12.01.2018 by which the High Court of \
    Kerala allowed the petition and quashed the demand that had been raised against him.\n\n\
    2. We find no reason to differ from that view of the matter. The appeal is dismissed.\n\n";

fn supreme_court() -> String {
    format!(
        "2021 INSC 88\nREPORTABLE\n\nIN THE SUPREME COURT OF INDIA\nCIVIL APPELLATE JURISDICTION\n\n\
         CIVIL APPEAL NO. 412 OF 2021\n(Arising out of SLP (C) No. 977 of 2019)\n\n\
         MEERA RAO & ANR.   ...APPELLANT(S)\n\nVERSUS\n\nSTATE OF KERALA   ...RESPONDENT(S)\n\n\
         J U D G M E N T\n\nA. B. Menon, J.\n\n{BODY}\
         ..........J.\n(A. B. MENON)\n\n..........J.\n(KAVITA SETHI)\n\nNew Delhi;\nMarch 04, 2021"
    )
}

#[test]
fn a_supreme_court_card_is_the_same_with_or_without_line_breaks() {
    let text = supreme_court();
    for text in [
        text.clone(),
        text.split_whitespace().collect::<Vec<_>>().join(" "),
        text.replace('\n', "\r\n"),
    ] {
        let case = annotated(&text).case;
        assert_eq!(case.court.as_deref(), Some("Supreme Court of India"));
        assert_eq!(case.date.as_deref(), Some("2021-03-04"));
        assert_eq!(case.neutral_citation.as_deref(), Some("2021 INSC 88"));
        assert_eq!(case.case_numbers, ["CIVIL APPEAL NO. 412 OF 2021"]);
        assert_eq!(case.title().as_deref(), Some("MEERA RAO v. STATE OF KERALA"));
        assert_eq!(case.judges, ["A. B. MENON", "KAVITA SETHI"]);
        assert_eq!(case.outcome, Some(Outcome::Dismissed));
    }
}

#[test]
fn every_answer_points_to_its_words() {
    let document = annotated(&supreme_court());
    let words = |field| document.slice(document.case.evidence_for(field, 0).unwrap());
    assert_eq!(words("date"), "March 04, 2021");
    assert_eq!(words("court"), "SUPREME COURT OF INDIA");
    assert_eq!(words("outcome"), "The appeal is dismissed.");
}

#[test]
fn a_high_court_card_has_counsel_with_their_sides() {
    let case = annotated(&format!(
        "* IN THE HIGH COURT OF DELHI AT NEW DELHI\nReserved on: 13.01.2025\nPronounced on: 07.03.2025\n\n\
         + W.P.(C) 690/2018\nGANGA PAPER MILLS LTD. .....Petitioner\nThrough: Mr. Arun Bedi, Advocate\n\
         versus\nUNION OF INDIA & ORS. .....Respondents\nThrough: Ms. Tara Iyer, Advocate\n\n\
         CORAM:\nHON'BLE MS. JUSTICE LATA KAPUR\n\nJUDGMENT\n\n{BODY}::: Downloaded on - 15/12/2025 18:04:26 :::"
    ))
    .case;
    assert_eq!(
        (case.court.as_deref(), case.date.as_deref()),
        (Some("High Court of Delhi"), Some("2025-03-07"))
    );
    assert_eq!(case.case_numbers, ["W.P.(C) 690/2018"]);
    assert_eq!(case.title().as_deref(), Some("GANGA PAPER MILLS LTD. v. UNION OF INDIA"));
    assert_eq!(case.judges, ["LATA KAPUR"]);
    let counsel: Vec<_> =
        case.counsel.iter().map(|counsel| (counsel.name.as_str(), counsel.side)).collect();
    assert_eq!(
        counsel,
        [("Arun Bedi", Some(Side::Petitioner)), ("Tara Iyer", Some(Side::Respondent))]
    );
}

#[test]
fn numbered_parties_lose_their_addresses() {
    let case = annotated(&format!(
        "IN THE HIGH COURT OF KARNATAKA AT BENGALURU\n\nDATED THIS THE 7TH DAY OF FEBRUARY, 2025\n\nBEFORE\n\
         THE HON'BLE MR. JUSTICE C D HEGDE\n\nCRIMINAL PETITION NO.1037/2024\n\nBETWEEN:\n\n\
         1. OM PRAKASH S/O VEERAPPA,\nAGE: 24 YEARS, GADAG ROAD.\n2. LALITA BAI W/O OM PRAKASH,\nGADAG ROAD.\n\
         ...PETITIONERS\n(BY SRI V. M. KAMATH, ADVOCATE)\n\nAND:\n\nTHE STATE OF KARNATAKA,\nBY TOWN POLICE.\n\
         ...RESPONDENT\n\nORDER\n\n{BODY}"
    ))
    .case;
    assert_eq!(case.petitioners, ["OM PRAKASH", "LALITA BAI"]);
    assert_eq!(case.respondents, ["THE STATE OF KARNATAKA"]);
    assert_eq!(case.date.as_deref(), Some("2025-02-07"));
}

#[test]
fn a_law_report_and_an_old_record_give_their_cards() {
    let report = annotated(&format!(
        "[2024] 7 S.C.R. 316 : 2024 INSC 493\n\nMeera Rao\nv.\nState of Kerala\n\n(Civil Appeal No. 1188 of 2015)\n\n\
         09 July 2024\n\n[Anil Menon* and Kavita Sethi, JJ.]\n\nIssue for Consideration\n\n{BODY}"
    ));
    let record = annotated(&format!(
        "PETITIONER:\nMeera Rao\n\nVs.\n\nRESPONDENT:\nState of Kerala\n\nDATE OF JUDGMENT09/07/2024\n\n\
         BENCH:\nMENON, ANIL (J)\nSETHI, KAVITA (J)\n\nACT:\n\nHEADNOTE:\n\nJUDGMENT:\n\n{BODY}"
    ));
    for case in [report.case, record.case] {
        assert_eq!(
            (case.court.as_deref(), case.date.as_deref()),
            (Some("Supreme Court of India"), Some("2024-07-09"))
        );
        assert_eq!(case.title().as_deref(), Some("Meera Rao v. State of Kerala"));
        assert_eq!(case.judges.join(", ").to_lowercase(), "anil menon, kavita sethi");
    }
}

#[test]
fn a_court_or_date_that_is_only_mentioned_is_not_the_cards() {
    let case = annotated(BODY).case;
    assert_eq!((case.court, case.date, case.petitioners.len()), (None, None, 0));
    let case = annotated(&format!(
        "Writ Petition No. 4 of 2020\n\nMeera Rao ...Petitioner\n\nVersus\n\nHigh Court of Kerala ...Respondent\n\nORDER\n\n{BODY}"
    ))
    .case;
    assert_eq!(case.court, None);
}

#[test]
fn a_corrected_name_overrules_the_layout() {
    let text = supreme_court().replace("MEERA RAO", "RAO, NAIR AND SONS");
    let (mut document, segments) = segmented(&text, Vec::new());
    let span = text.find("RAO,").unwrap()..text.find(" & ANR").unwrap();
    document.entities = vec![Entity { span, label: "PETITIONER".into(), confidence: 1.0 }];
    Clerk::new(Options::default()).relink(&mut document, &segments);
    assert_eq!(document.case.petitioners, ["RAO, NAIR AND SONS"]);
}

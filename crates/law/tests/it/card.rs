use peshkar_document::{Case, Entity, Outcome, Side};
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
        assert_eq!(case.judges, ["A. B. Menon", "Kavita Sethi"]);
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
    assert_eq!(case.judges, ["Lata Kapur"]);
    let counsel: Vec<_> =
        case.counsel.iter().map(|counsel| (counsel.name.as_str(), counsel.side)).collect();
    assert_eq!(
        counsel,
        [("Arun Bedi", Some(Side::Petitioner)), ("Tara Iyer", Some(Side::Respondent))]
    );
}

#[test]
fn counsel_named_before_their_side_have_it() {
    for last in ["for res.No.1.", "for the Respondents.\n....."] {
        let case = card_of(&format!(
            "IN THE HIGH COURT OF JUDICATURE AT BOMBAY\n\n{SIDES}\n\nThrough Mr. Arun Bedi, Advocate for \
             the Petitioner.\nMs. Tara Iyer, Advocate {last}\nCORAM : LATA KAPUR, J."
        ));
        let iyer = case.counsel.iter().find(|counsel| counsel.name == "Tara Iyer").unwrap();
        assert_eq!(iyer.side, Some(Side::Respondent), "{last}");
    }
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

/// The card after a person has marked the first place of some words.
fn corrected(text: &str, marks: &[(&str, &str)]) -> Case {
    let (mut document, segments) = segmented(text, Vec::new());
    for (words, label) in marks {
        let start = text.find(words).unwrap();
        let (span, label) = (start..start + words.len(), (*label).into());
        document.entities.push(Entity { span, label, confidence: 1.0 });
    }
    Clerk::new(Options::default()).relink(&mut document, &segments);
    document.case
}

#[test]
fn the_card_says_exactly_what_a_person_marked() {
    let text = supreme_court().replace("MEERA RAO", "RAO, NAIR AND SONS");
    let case = corrected(&text, &[("RAO, NAIR AND SONS", "PETITIONER"), ("STATE", "RESPONDENT")]);
    assert_eq!(case.title().as_deref(), Some("RAO, NAIR AND SONS v. STATE"));

    let case = corrected(&text, &[("STATE OF KERALA", "LAWYER"), ("KAVITA SETHI", "OTHER_PERSON")]);
    assert!(case.respondents.is_empty());
    assert_eq!((case.lawyers, case.counsel.len()), (vec!["STATE OF KERALA".to_owned()], 1));
    assert_eq!(case.judges, ["A. B. Menon"]);

    let case =
        corrected(BODY, &[("The appellant", "PETITIONER"), ("High Court of Kerala", "COURT")]);
    assert_eq!(case.petitioners, ["The appellant"]);
    assert_eq!(case.court.as_deref(), Some("High Court of Kerala"));
    // A court that is confirmed in the body is only mentioned there.
    let case = corrected(&text, &[("High Court of Kerala", "COURT")]);
    assert_eq!(case.court.as_deref(), Some("Supreme Court of India"));
}

fn card_of(title: &str) -> Case {
    annotated(&format!("{title}\n\nJUDGMENT\n\n{BODY}")).case
}

const SIDES: &str = "Meera Rao ... Plaintiff\n\nVersus\n\nAnil Nair ... Defendant";

#[test]
fn a_judgment_gives_its_own_reports_and_does_not_cite_them() {
    let document = annotated(&format!(
        "Meera Rao vs State of Kerala on 1 February, 1983\n\
         Equivalent citations: 1983 AIR 308, 1983 SCR (2) 328\n\nJUDGMENT\n\n{BODY}[1983] 2 S.C.R. 328"
    ));
    assert_eq!(document.case.citations, ["AIR 1983 SC 308", "[1983] 2 SCR 328"]);
    assert!(document.precedents.is_empty());
    let report = card_of("[2024] 7 S.C.R. 316 : 2024 INSC 493\n\nMeera Rao\nv.\nState of Kerala");
    assert_eq!(report.citations, ["[2024] 7 SCR 316"]);
}

#[test]
fn a_district_court_has_short_years_and_a_judge_with_degrees() {
    let case = card_of(&format!(
        "IN THE COURT OF THE CIVIL JUDGE, MYSURU\n\nPresent: Sri. Kiran.G B.A. LLB.\nCivil Judge\n\n\
         FIR No. 20/11\nSuit No. 194/12\n\n{SIDES}\nHouse No. 4/10, J.P. Nagar\n\n\
         Date of Institution: 5.9.12\nDate of Decision: 1.5.14"
    ));
    assert_eq!(case.case_numbers, ["Suit No. 194/12"]);
    assert_eq!(case.date.as_deref(), Some("2014-05-01"));
    assert_eq!(case.judges, ["Kiran G."]);
}

#[test]
fn a_court_is_known_however_its_heading_is_set() {
    for (heading, court) in [
        ("1\nITEM NO.62\nS U P R E M E C O U R T O F I N D I A", "Supreme Court of India"),
        ("IN THE PUNJAB & HARYANA HIGH COURT AT CHANDIGARH", "High Court of Punjab and Haryana"),
        ("APHC010583722024", "High Court of Andhra Pradesh"),
    ] {
        let case = card_of(&format!("{heading}\n\nWrit Petition No. 4 of 2020\n\n{SIDES}"));
        assert_eq!(case.court.as_deref(), Some(court));
        assert_eq!(case.title().as_deref(), Some("Meera Rao v. Anil Nair"), "{heading}");
    }
}

#[test]
fn the_lead_parties_are_found_in_each_layout() {
    for sides in [
        "1.Meera Rao\n2.Lalita Bai ... Appellants\nVs\nAnil Nair ... Respondent",
        "Meera Rao ..Petitioner\nAnil Nair and two others ...Respondents",
        "REVIEW PETITIONER/APPELLANT:\nMeera Rao\n\nRESPONDENT/RESPONDENT:\nAnil Nair",
        "Petitioner/Appellant/Defendant\nMeera Rao\n\nRespondent/Respondent/Plaintiff\nAnil Nair",
        "Meera Rao (In MACA No.4/2019)\n\nAnil Nair (In MACA No.5/2019)\n... Appellants\n-versus-\n\
         Anil Nair (In MACA No.4/2019)\n... Respondents",
        "Meera Rao Vs. Anil Nair\nFIR No. 5/2019",
    ] {
        let case =
            card_of(&format!("IN THE HIGH COURT OF KERALA\n\nAppeal No. 4 of 2019\n{sides}"));
        assert_eq!(case.title().as_deref(), Some("Meera Rao v. Anil Nair"), "{sides}");
    }
}

#[test]
fn a_coram_under_the_heading_is_the_bench() {
    let case = annotated(&format!(
        "ORISSA HIGH COURT\n\n{SIDES}\n\nJUDGMENT\n\nCORAM :\nJUSTICE ANIL MENON\nJUSTICE K.S. SETHI\n\n{BODY}"
    ));
    assert_eq!(case.case.judges, ["Anil Menon", "K. S. Sethi"]);
}

#[test]
fn a_tax_tribunals_table_gives_the_parties_and_whose_appeal_failed() {
    let case = annotated(
        "IN THE INCOME TAX APPELLATE TRIBUNAL\n\nSr. No. I.T.A. No. & A.Y. Appellant Respondent\n\
         1. 41/Mum/2008 2003-04 DCIT, Mumbai M/s. Tara Mills Ltd.\n\
         2. 42/Mum/2008 2004-05 M/s. Tara Mills Ltd. DCIT, Mumbai\n\nAppellant by : None\n\nORDER\n\n\
         These are appeals by both sides against the same order, and were heard together. \
         The appeal of the assessee is allowed. The appeal of the Revenue is dismissed.",
    )
    .case;
    assert_eq!(case.case_numbers, ["41/Mum/2008", "42/Mum/2008"]);
    assert_eq!(case.title().as_deref(), Some("DCIT, Mumbai v. M/s. Tara Mills Ltd."));
    assert_eq!(case.outcome, Some(Outcome::Dismissed));
}

#[test]
fn admission_ends_an_insolvency_petition() {
    let outcome = |court: &str| {
        let order =
            "The default is established, and no dispute was raised. The petition is admitted.";
        annotated(&format!("IN THE {court}\n\n{SIDES}\n\nORDER\n\n{order}")).case.outcome
    };
    assert_eq!(outcome("NATIONAL COMPANY LAW TRIBUNAL"), Some(Outcome::Allowed));
    assert_eq!(outcome("HIGH COURT OF KERALA"), None);
}

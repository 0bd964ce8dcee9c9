//! Files with several cause titles: other cases, order sheets and copies.

use crate::fixtures::{all, kind, prose, text};
use crate::pdf_writer::*;

fn title(number: u32, party: &str) -> Vec<String> {
    let (case, party) =
        (format!("Bail Application No. {number} of 2021"), format!("{party} ... Petitioner"));
    ["IN THE HIGH COURT OF KERALA", &case, &party, "Versus", "State of Kerala ... Respondent"]
        .map(String::from)
        .into()
}

fn order(title: &[String], date: &str, words: &str) -> Vec<String> {
    [title, &[date.into()], &wrap(words, 58), &["A. B. MENON, J.".into()]].concat()
}

fn sheet(lines: &[String]) -> Sheet {
    Sheet::default().lines(LEFT, 60.0, lines).clone()
}

const ALLOWED: &str =
    "The petitioner has been in custody for ninety days. The application is allowed.";
const DISMISSED: &str =
    "The petitioner has threatened two of the witnesses. The application is dismissed.";

#[test]
fn two_cases_give_two_judgments() {
    let first = order(&title(11, "Ravi Varma"), "04.03.2021", ALLOWED);
    let second = order(&title(12, "Sunil Dev"), "04.03.2021", DISMISSED);
    for sheets in
        [vec![sheet(&first), sheet(&second)], vec![sheet(&[&first[..], &second].concat())]]
    {
        let [one, two] = &all("a.pdf", pdf(&sheets))[..] else { panic!("not two") };
        assert!(
            one.starts_with("a.pdf#1=IN THE HIGH")
                && one.contains(ALLOWED)
                && !one.contains("Sunil"),
            "{one}"
        );
        assert!(
            two.starts_with("a.pdf#2=IN THE HIGH")
                && two.contains(DISMISSED)
                && !two.contains("Ravi"),
            "{two}"
        );
        assert_eq!(kind("a.pdf", pdf(&sheets)), "many_documents");
    }
}

#[test]
fn cases_from_different_sources_are_parted() {
    let report = ["Rao Traders vs State on 4 March, 1990", "(1990) 2 XYZ 14"].map(String::from);
    let first = order(&report, "", ALLOWED);
    let tribunal = [
        "IN THE INCOME TAX APPELLATE TRIBUNAL",
        "ITA No.2207/Bang/2024",
        "Sunil Dev",
        "Vs.",
        "Officer",
    ];
    let second = order(&tribunal.map(String::from), "", DISMISSED);
    assert_eq!(all("a.pdf", pdf(&[sheet(&first), sheet(&second)])).len(), 2);

    let copy = |id: u32| {
        sheet(&first).text(LEFT, 800.0, 8.0, &format!("https://law.example/doc/{id}")).clone()
    };
    assert_eq!(all("a.pdf", pdf(&[copy(1), copy(2)])).len(), 2);
}

#[test]
fn connected_cases_a_record_of_proceedings_and_a_quoted_order_stay_one() {
    let (first, second) = (title(11, "Ravi Varma"), title(12, "Sunil Dev"));
    let whole = order(&first, "04.03.2021", ALLOWED);
    let other = order(&second, "04.03.2021", DISMISSED);
    let record = [&second[..1], &["RECORD OF PROCEEDINGS".into()], &other[1..]].concat();
    let lead_in =
        [first.clone(), wrap("The order that the petitioner relies on reads as under:", 58)]
            .concat();
    let both =
        [&first[..2], &["with Bail Application No. 12 of 2021".into()], &whole[2..]].concat();
    for pages in [[&first, &other], [&whole, &record], [&lead_in, &other], [&both, &other]] {
        let text = text("a.pdf", pdf(&pages.map(|lines| sheet(lines))));
        assert!(text.contains("Ravi Varma") && text.contains("Sunil Dev"), "{text}");
    }
}

#[test]
fn an_order_sheet_keeps_its_title_once_and_every_order() {
    let orders = [
        ("04.01.2021", "List it on the next date."),
        ("04.02.2021", "List it on the next date."),
        ("04.03.2021", ALLOWED),
    ];
    let sheets = orders.map(|(date, words)| sheet(&order(&title(11, "Ravi Varma"), date, words)));
    let text = text("a.pdf", pdf(&sheets));
    assert!(text.starts_with(&title(11, "Ravi Varma").join("\n")), "{text}");
    assert_eq!(text.matches("Ravi Varma").count(), 1);
    assert_eq!(text.matches("next date").count(), 2);
    assert!(
        orders.iter().all(|(date, words)| text.contains(date) && text.contains(words)),
        "{text}"
    );
}

#[test]
fn copies_of_one_order_are_read_once() {
    let mut copy = vec![sheet(&[title(11, "Ravi Varma"), wrap(&prose(1, 100), 58)].concat())];
    copy.extend(flow(&[prose(2, 100)]));
    assert_eq!(text("a.pdf", pdf(&[&copy[..]; 3].concat())), text("a.pdf", pdf(&copy)));
}

#[test]
fn a_neutral_citation_of_any_form_stays_once_from_the_head_or_the_foot() {
    for citation in ["2031/MHC/4812", "2031 INSC 77", "Neutral Citation No: 2031/DHC/000123"] {
        for y in [40.0, 800.0] {
            let mut sheets = flow(&[prose(1, 900)]);
            sheets.iter_mut().for_each(|sheet| _ = sheet.text(250.0, y, SIZE, citation));
            assert_eq!(text("a.pdf", pdf(&sheets)), format!("{citation}\n\n{}", prose(1, 900)));
        }
    }
}

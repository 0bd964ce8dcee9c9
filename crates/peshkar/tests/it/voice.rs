//! Whose words the roles, the outcome and the brief are drawn from.

use peshkar_document::{Document, OpinionKind, Outcome, Source};

use crate::analyzers;

macro_rules! case {
    ($name:literal) => {
        include_str!(concat!("../voice/", $name, ".txt"))
    };
}

fn each(text: &str, check: impl Fn(&Document)) {
    analyzers().iter().for_each(|analyzer| check(&analyzer.analyze_text(text)));
}

fn words(document: &Document, sentences: &[usize]) -> String {
    sentences.iter().map(|&index| document.slice(&document.sentences[index].span)).collect()
}

fn kinds(document: &Document) -> Vec<Option<OpinionKind>> {
    document.opinions.iter().map(|opinion| opinion.kind).collect()
}

fn paragraphs(document: &Document) -> String {
    let mut numbers: Vec<_> =
        document.sentences.iter().filter_map(|each| each.paragraph.as_deref()).collect();
    numbers.dedup();
    numbers.join(" ")
}

const TITLE: &str = "IN THE SUPREME COURT OF INDIA\nCIVIL APPEAL NO. 12 OF 2024\n\nMOHAN MINES LTD. ...APPELLANT\n\
    VERSUS\nSTATE OF ODISHA ...RESPONDENT\n\n";
const FOR: &str = "A. K. RAO, J.\n\n1. The appellant challenges a cess that the State levied on its leases.\n\n\
    2. In my view the cess is beyond the power of the State.\n\n3. I would allow the appeal.\n\n";

#[test]
fn a_dissent_has_a_brief_of_its_own_and_no_line_in_the_courts() {
    each(case!("dissent"), |document| {
        assert_eq!(kinds(document), [Some(OpinionKind::Majority), Some(OpinionKind::Dissenting)]);
        assert_eq!(document.case.outcome, Some(Outcome::Dismissed));
        assert_eq!(document.case.division.as_deref(), Some("2:1"));
        let brief = words(document, &document.summary);
        assert!(brief.contains("We hold that the cess") && !brief.contains("I allow"), "{brief}");
        assert!(words(document, &document.opinions[1].summary).contains("I allow the appeal"));
    });
}

#[test]
fn a_dissent_may_come_first_and_never_use_the_word() {
    let text = format!(
        "{TITLE}CORAM: HON'BLE MR. JUSTICE A. K. RAO\nHON'BLE MR. JUSTICE B. L. SEN\nHON'BLE MS. JUSTICE C. D. NAIR\n\n\
         JUDGMENT\n\n{FOR}B. L. SEN, J.\n\n1. We have read the judgment of our learned brother with the care that it \
         deserves.\n\n2. We think that the cess is valid.\n\n3. The appeal is dismissed."
    );
    each(&text, |document| {
        assert_eq!(kinds(document), [Some(OpinionKind::Dissenting), Some(OpinionKind::Majority)]);
        assert_eq!(document.opinions[1].joined_by, ["C. D. Nair"]);
        assert_eq!(document.case.outcome, Some(Outcome::Dismissed));
    });
}

#[test]
fn a_split_verdict_has_no_winner() {
    let text = format!(
        "{TITLE}CORAM: HON'BLE MR. JUSTICE A. K. RAO\nHON'BLE MR. JUSTICE B. L. SEN\n\nJUDGMENT\n\n{FOR}\
         B. L. SEN, J.\n\n1. I regret that I am unable to agree with my learned brother on the main point.\n\n\
         2. I would dismiss the appeal."
    );
    each(&text, |document| {
        assert_eq!(kinds(document), [Some(OpinionKind::Split); 2]);
        assert_eq!((document.case.outcome, document.case.division.as_deref()), (None, Some("1:1")));
        assert!(!words(document, &document.summary).contains("I would"));
    });
}

#[test]
fn a_quoted_ratio_is_not_this_courts() {
    each(case!("quoted-ratio"), |document| {
        let quotation = &document.quotations[0];
        assert_eq!((quotation.source, quotation.precedent), (Some(Source::Precedent), Some(0)));
        let mut quoted = document.sentences.iter().filter(|sentence| sentence.quoted).peekable();
        assert!(quoted.peek().is_some());
        assert!(quoted.all(|sentence| !["RATIO", "RPC"].contains(&sentence.role.as_str())));
        let brief = words(document, &document.summary);
        assert!(
            brief.contains("we reduce the sentence") && !brief.contains("600 grams"),
            "{brief}"
        );
        assert_eq!(paragraphs(document), "1 2 3 4 5");
    });
}

#[test]
fn a_persons_quotations_and_opinions_stand_and_the_rest_follows_them() {
    let [analyzer, _] = analyzers();
    let mut document = analyzer.analyze_text(case!("dissent"));
    document.opinions[0].kind = Some(OpinionKind::Dissenting);
    document.opinions[1].kind = Some(OpinionKind::Majority);
    analyzer.annotate(&mut document);
    assert_eq!(kinds(&document), [Some(OpinionKind::Dissenting), Some(OpinionKind::Majority)]);
    assert_eq!(document.case.outcome, Some(Outcome::Allowed));
    assert!(document.opinions[1].summary.is_empty() && !document.opinions[0].summary.is_empty());
}

#[test]
fn no_paragraph_number_is_lost() {
    each(case!("lost-numbers"), |document| assert_eq!(paragraphs(document), "1 2 3 4 5 6 7"));
    each(case!("number-after-rules"), |document| assert_eq!(paragraphs(document), "1 2 3 4"));
    each(case!("abbreviations"), |document| {
        assert!(
            document
                .sentences
                .iter()
                .any(|each| document.slice(&each.span).contains("Sess. Judge relied"))
        );
    });
}

#[test]
fn relief_outranks_disposed_of_and_admission_is_a_tribunals_relief() {
    for text in [case!("bail-then-disposed"), case!("admitted")] {
        each(text, |document| assert_eq!(document.case.outcome, Some(Outcome::Allowed)));
    }
}

#[test]
fn an_overruling_is_in_the_brief() {
    each(case!("overruled"), |document| {
        assert!(words(document, &document.summary).contains("is overruled"))
    });
}

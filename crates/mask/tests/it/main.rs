//! Masking, on a fictional judgment.

use std::sync::LazyLock;

use peshkar::Analyzer;
use peshkar_mask::{Category, Format, Masked, Options, mask};

const JUDGMENT: &str = include_str!("judgment.txt");

fn masked_with(text: &str, options: &Options) -> Masked {
    static ANALYZER: LazyLock<Analyzer> =
        LazyLock::new(|| Analyzer::new(Default::default()).unwrap());
    mask(&ANALYZER.analyze_text(text), options)
}

fn masked(text: &str) -> Masked {
    masked_with(text, &Options::default())
}

fn label_of<'a>(masked: &'a Masked, form: &str) -> &'a str {
    let item = masked.masked.iter().find(|item| item.forms.iter().any(|it| it.contains(form)));
    &item.unwrap_or_else(|| panic!("{form} is not in {:#?}", masked.masked)).label
}

#[test]
fn no_private_name_address_or_number_is_left() {
    let text = masked(JUDGMENT).text.to_lowercase();
    let secrets = "devendra bunty tambe shankarrao lakshmi laxmi gokhale rose fernandes wadekar \
                   yashodabai zopadwadi shantivan 411038 98220 abcpt 2345 5678 50100234567891 4321 \
                   gmail d.t. devinder";
    for secret in secrets.split_whitespace() {
        assert!(!text.contains(secret), "{secret} is left in {text}");
    }
}

#[test]
fn judges_counsel_bodies_acts_and_cited_cases_stay() {
    let text = masked(JUDGMENT).text;
    for public in [
        "HIGH COURT OF JUDICATURE AT BOMBAY",
        "The State of Maharashtra",
        "Mr. Anil Karandikar, Advocate",
        "Mr. Karandikar submits",
        "CORAM : P. R. DESHMUKH, J.",
        "(P. R. DESHMUKH, J.)",
        "Section 354 of the Indian Penal Code",
        "Harbhajan Sodhi v. State of Punjab, (2011) 4 SCC 77",
        "Harbhajan Sodhi (supra)",
        "State Bank of India",
        "Rs. 250000000",
        "aged 34 years",
    ] {
        assert!(text.contains(public), "{public} is gone from {text}");
    }
}

#[test]
fn one_person_has_one_label_in_every_spelling() {
    let masked = masked(JUDGMENT);
    for form in ["Bunty", "Devendra", "D.T."] {
        assert_eq!(label_of(&masked, form), "Petitioner 1", "{form}");
    }
    assert_eq!(label_of(&masked, "Lakshmi"), label_of(&masked, "Laxmi"));
    assert!(label_of(&masked, "Rose").starts_with("Witness"));
    assert_ne!(label_of(&masked, "Rose"), label_of(&masked, "Lakshmi"));
}

#[test]
fn each_number_is_named_for_what_it_is() {
    let masked = masked(JUDGMENT);
    for (form, kind) in [
        ("98220 12345", Category::Phone),
        ("ABCPT1234K", Category::Pan),
        ("2345 6789 5678", Category::Aadhaar),
        ("50100234567891", Category::Account),
        ("MH-12-AB-4321", Category::Vehicle),
        ("dtambe@gmail.com", Category::Email),
    ] {
        let item = masked.masked.iter().find(|item| item.forms == [form]);
        assert_eq!(item.map(|item| item.kind), Some(kind), "{form}");
    }
}

#[test]
fn the_user_has_the_last_word() {
    let options = Options {
        mask: vec!["state bank of  INDIA".into(), "Anil Karandikar".into(), String::new()],
        keep: vec!["Rose Fernandes".into()],
    };
    let text = masked_with(JUDGMENT, &options).text;
    assert!(!text.contains("State Bank") && !text.contains("Karandikar"), "{text}");
    assert!(text.contains("Rose Fernandes") && text.contains("Rose has stood"), "{text}");
    assert!(
        text.contains("The State of Maharashtra") && text.contains("Indian Penal Code"),
        "{text}"
    );
}

#[test]
fn what_may_be_a_name_and_stays_is_listed() {
    let masked = masked("The goods were sent through QZTL to the depot, and the claim fails.");
    assert!(masked.text.contains("QZTL"));
    assert_eq!(masked.doubtful[0].word, "QZTL");
    assert!(masked.doubtful[0].context.contains("sent through QZTL to"));
}

#[test]
fn a_passage_in_another_script_is_masked_whole() {
    let text = masked("The report says: \"मेरा नाम सीमा है, उम्र 14 वर्ष\". It was proved.").text;
    assert_eq!(text, "The report says: \"[Passage 1]\". It was proved.");
}

#[test]
fn a_page_holds_the_masked_text_as_text_and_nothing_else() {
    let masked = masked("Smt. Kamini Deshpande wrote <script>alert(1)</script> on the wall.");
    let page = String::from_utf8(masked.write(Format::Html).unwrap()).unwrap();
    assert!(
        page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("Kamini")
    );
    assert!("pdf".parse::<Format>().unwrap_err().contains("text, html or docx"));
}

/// Any cut of the judgment starts and ends in mid-name or mid-cue.
#[test]
fn the_copy_is_the_judgment_with_only_the_listed_words_replaced() {
    let mut random = fastrand::Rng::with_seed(1);
    let words: Vec<_> = JUDGMENT.split_inclusive([' ', '.', '/']).collect();
    for _ in 0..150 {
        let mut piece = || {
            let start = random.usize(..words.len());
            words[start..words.len().min(start + random.usize(1..25))].concat()
        };
        let text = piece() + "é₹" + &piece();
        let masked = masked(&text);
        let labels = masked
            .masked
            .iter()
            .map(|item| masked.text.matches(&format!("[{}]", item.label)).count());
        assert!(labels.eq(masked.masked.iter().map(|item| item.count)), "{text}");
        let mut rest = text.as_str();
        for kept in masked.text.split(['[', ']']).step_by(2) {
            rest = rest.split_once(kept).unwrap_or_else(|| panic!("{kept:?} of {text:?}")).1;
        }
    }
}

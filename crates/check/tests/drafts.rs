//! Drafts checked against the fictional judgments of `examples/library`.

use std::path::Path;
use std::sync::LazyLock;

use peshkar::{Analyzer, Judgment, Options};
use peshkar_check::{Kind, Report, check};
use peshkar_library::Library;

static ANALYZER: LazyLock<Analyzer> =
    LazyLock::new(|| Analyzer::new(Options { fast: true, ..Options::default() }).unwrap());

const NAIR: &str = "Leela Nair v. State of Goa, (2004) 3 SCC 9101";
const KHAN: &str = "Rafi Khan v. State of Bihar, 2019 INSC 9033";

fn checker() -> impl Fn(&str) -> Report {
    let folder = tempfile::tempdir().unwrap();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/library");
    let read = |name| std::fs::read_to_string(examples.join(format!("{name}.txt"))).unwrap();
    let judgments =
        ["nair", "pillai", "khan"].map(|id| ANALYZER.analyze(Judgment::from_text(id, read(id))));
    Library::open(folder.path()).add_all(&judgments).unwrap();
    move |draft| check(&ANALYZER.analyze_text(draft), &Library::open(folder.path())).unwrap()
}

fn faults(report: &Report) -> Vec<Kind> {
    report.findings.iter().filter(|finding| finding.fault).map(|finding| finding.kind).collect()
}

#[test]
fn citations_are_checked() {
    let check = checker();
    for (cited, expected) in [
        (KHAN, &[][..]),
        ("Rafi Khan & Ors. vs. The State of Bihar", &[]),
        (NAIR, &[Kind::Overruled]),
        ("Leela Nair v. State of Goa, AIR 2004 SC 9870", &[Kind::Overruled]),
        ("Mohan Verma v. State of Bihar, 2019 INSC 9033", &[Kind::Mismatch]),
        ("Salim Khan v. State of Bihar, 2019 INSC 9033", &[Kind::Mismatch]),
        ("Mohan Verma v. State of Goa, AIR 2004 SC 9870", &[Kind::Mismatch]),
        ("Rafi Khan v. State of Bihar, 2019 INSC 771", &[Kind::Mismatch]),
        ("Mohan Verma v. State of Goa, (1950) 3 SCC 12", &[Kind::Impossible]),
        ("Mohan Verma v. State of Goa, (2090) 3 SCC 12", &[Kind::Impossible]),
    ] {
        assert_eq!(
            faults(&check(&format!("The petitioner relies on {cited}."))),
            expected,
            "{cited}"
        );
    }
}

#[test]
fn what_the_library_lacks_is_no_fault_and_nor_is_an_overruling_that_the_draft_admits() {
    let check = checker();
    let draft = format!(
        "₹5 is due. See Usha Rao v. Anil Sen, (2012) 5 SCC 9440. The decision in {NAIR} has been overruled."
    );
    let report = check(&draft);
    let kinds: Vec<_> = report.findings.iter().map(|finding| finding.kind).collect();
    assert_eq!((kinds, report.is_clean()), (vec![Kind::NotInLibrary, Kind::Overruled], true));
    let first = &report.findings[0];
    assert_eq!(draft.chars().take(first.end).skip(first.start).collect::<String>(), first.text);
    assert!(report.findings[1].message.contains("is hereby overruled"));
}

#[test]
fn a_quotation_is_compared_word_by_word() {
    let check = checker();
    let message = |words: &str| {
        let report = check(&format!("In {KHAN}, the Court held that \"{words}\"."));
        report.findings.first().map(|finding| finding.message.clone()).unwrap_or_default()
    };
    for faithful in [
        "anticipatory bail ordinarily lasts until the end of the trial",
        "[A]nticipatory bail ordinarily lasts until the end of the trial … records a special reason to shorten it",
        "Anticipatory Bail ordi-\nnarily lasts untill the end of trial, unless the Court records",
    ] {
        assert_eq!(message(faithful), "", "{faithful}");
    }
    for (words, told) in [
        (
            "anticipatory bail always lasts until the end of the trial",
            "has “always” where the judgment has “ordinarily”",
        ),
        ("anticipatory bail lasts until the end of the trial", "leaves out “ordinarily”"),
        ("bail ordinarily lasts not until the end of the trial, unless", "adds “not”"),
        (
            "anticipatory bail ordinarily lasts until the end of the appeal",
            "has “appeal” where the judgment has “trial”",
        ),
        (
            "and Article 22 of the Constitution forbids us to add one",
            "has “22” where the judgment has “21”",
        ),
        (
            "no accused who owns land may ever be arrested by the police",
            "are not in your library's text",
        ),
    ] {
        assert!(message(words).contains(told), "{words}: {}", message(words));
    }
}

#[test]
fn provisions_are_checked_with_no_library() {
    let check =
        |draft| check(&ANALYZER.analyze_text(draft), &Library::open("no-such-library")).unwrap();
    assert_eq!(
        faults(&check("He is charged under Section 612 of the Indian Penal Code.")),
        [Kind::Impossible]
    );
    let replaced = check("On 3 March 2025 he was arrested under Section 420 IPC.");
    assert!(replaced.findings[0].message.contains("318(4)") && !replaced.is_clean());
    let older = check("On 3 March 2021 he was arrested under Section 420 IPC.");
    assert_eq!((older.findings[0].kind, older.is_clean()), (Kind::Replaced, true));
    assert_eq!(
        check("He is charged under Section 420 IPC, now Section 318(4) of the BNS.").findings,
        []
    );
}

use peshkar::{Analyzer, Document, Footnote, Judgment, Options, PageStart, Scheme, Sentence};

use crate::{JUDGMENT, analyzers};

fn sentence<'a>(document: &'a Document, words: &str) -> &'a Sentence {
    &document.sentences[document.sentence_at(document.text.find(words).unwrap()).unwrap()]
}

fn labels<'a>(document: &'a Document, words: &str) -> Vec<&'a str> {
    let named = document.entities.iter().filter(|entity| document.slice(&entity.span) == words);
    named.map(|entity| entity.label.as_str()).collect()
}

#[test]
fn the_example_gets_its_roles_and_entities() {
    for analyzer in analyzers() {
        let document = analyzer.analyze_text(JUDGMENT);
        let roles = [
            ("Versus", "PREAMBLE"),
            ("She paid interest", "FAC"),
            ("The question for", "ISSUE"),
            ("In the result", "RPC"),
        ];
        for (words, role) in roles {
            assert_eq!(sentence(&document, words).role, role, "{words}");
        }
        assert_eq!(labels(&document, "12.06.2016"), ["DATE"]);
        assert_eq!(labels(&document, "Thomas Varkey"), ["LAWYER"]);
        assert_eq!(sentence(&document, "Such conduct").paragraph.as_deref(), Some("7"));
    }
}

#[test]
fn a_person_keeps_one_label_through_the_judgment() {
    let text =
        JUDGMENT.replace("Such conduct", "The office was in the house of Raghavan. Such conduct");
    let document = analyzers()[0].analyze_text(&text);
    assert_eq!(labels(&document, "Meera Raghavan"), ["PETITIONER", "PETITIONER"]);
    assert_eq!(labels(&document, "Raghavan"), ["PETITIONER"]);
    assert_eq!(labels(&document, "Suresh Babu"), ["WITNESS", "WITNESS"]);
}

#[test]
fn line_ends_and_curly_quotes_change_no_label() {
    let all = |document: Document| {
        let roles = document.sentences.into_iter().map(|s| (s.role, s.confidence));
        roles
            .chain(document.entities.into_iter().map(|e| (e.label, e.confidence)))
            .collect::<Vec<_>>()
    };
    let saved = JUDGMENT.replace('\n', "\r\n").replace('\'', "’").replace(" the ", "\u{a0}the ");
    for analyzer in analyzers() {
        assert_eq!(all(analyzer.analyze_text(&saved)), all(analyzer.analyze_text(JUDGMENT)));
    }
}

#[test]
fn the_aila_scheme_gives_aila_roles() {
    let analyzer = Analyzer::new(Options { scheme: Scheme::Aila, ..Options::default() }).unwrap();
    assert_eq!(
        sentence(&analyzer.analyze_text(JUDGMENT), "In the result").role,
        "Ruling by Present Court"
    );
}

#[test]
fn a_footnote_takes_its_callers_paragraph_and_its_own_page() {
    let text = format!("{JUDGMENT}\n1 See the earlier order of the same bench.");
    let note = Footnote { span: JUDGMENT.len() + 1..text.len(), anchor: text.find("Per contra") };
    let pages = [(0, 1), (text.find("6. Section").unwrap(), 2), (note.span.start, 1)];
    let pages = pages.map(|(offset, number)| PageStart { offset, number }).into();
    let judgment = Judgment { pages, footnotes: vec![note], ..Judgment::from_text("", text) };
    let document = analyzers()[0].analyze(judgment);
    let note = sentence(&document, "See the earlier");
    assert_eq!(
        (note.role.as_str(), note.paragraph.as_deref(), note.page),
        ("NONE", Some("4"), Some(1))
    );
    assert_eq!(sentence(&document, "In the result").page, Some(2));
}

#[test]
fn random_text_gives_sound_spans_and_confidences() {
    let mut pieces: Vec<_> = JUDGMENT.split_inclusive([' ', '\n']).collect();
    pieces.extend(["₹", "न्याय।", "“", "…", "\r\n", "\u{ad}", "é", "😀"].repeat(20));
    let (mut random, analyzers) = (fastrand::Rng::with_seed(1), analyzers());
    for round in 0..400 {
        let text: String =
            (0..random.usize(..60)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let analyzer = &analyzers[round % 2];
        let document = analyzer.analyze_text(&text);
        // Reading a document back checks that its spans are in order, apart and inside the text.
        let read: Document =
            serde_json::from_str(&serde_json::to_string(&document).unwrap()).unwrap();
        assert_eq!(read.text, text);
        let confidences = document.sentences.iter().map(|s| s.confidence);
        assert!(
            confidences
                .chain(document.entities.iter().map(|e| e.confidence))
                .all(|p| (0.0..=1.0).contains(&p))
        );
        let offset = random.usize(..=text.len());
        assert_eq!(
            analyzer.explain(&document, offset).role.is_some(),
            document.sentence_at(offset).is_some()
        );
    }
}

#[test]
fn a_cause_title_quoted_in_mid_judgment_is_no_preamble() {
    let title = &JUDGMENT[..JUDGMENT.find("Versus").unwrap()];
    let text = JUDGMENT.replace("6. Section", &format!("\n{title}\n\n6. Section"));
    for analyzer in analyzers() {
        let document = analyzer.analyze_text(&text);
        let later = document.sentence_at(text.find("The question for").unwrap()).unwrap();
        for sentence in &document.sentences[later..] {
            assert_ne!(sentence.role, "PREAMBLE");
            let why = analyzer.explain(&document, sentence.span.start).role.unwrap();
            assert!(why.margin > -1e-3 || why.reasons[0].text.contains("already begun"), "{why:?}");
        }
    }
}

#[test]
fn the_fingerprint_changes_with_whatever_changes_the_documents() {
    use peshkar_law::{Act, BriefLength};
    let law =
        |brief, acts| Options { law: peshkar_law::Options { brief, acts }, ..Options::default() };
    let act = Act { name: "Tea Act, 1953".into(), short_forms: vec!["TA".into()] };
    let fingerprint = |options| Analyzer::new(options).unwrap().fingerprint().to_owned();
    let all = [
        Options::default(),
        Options { fast: true, ..Options::default() },
        Options { scheme: peshkar::Scheme::Aila, ..Options::default() },
        law(BriefLength::Words(50), vec![]),
        law(BriefLength::Auto, vec![act]),
    ];
    assert_eq!(std::collections::BTreeSet::from(all.map(fingerprint)).len(), 5);
    let fast = |task| peshkar::Model::embedded(task, peshkar::Scheme::Build, true).ok();
    let (entities_model, roles_model) = (fast(peshkar::Task::Entities), fast(peshkar::Task::Roles));
    assert_eq!(
        fingerprint(Options { entities_model, roles_model, ..Options::default() }),
        fingerprint(Options { fast: true, ..Options::default() })
    );
}

#[test]
fn words_that_were_redacted_or_unreadable_get_no_label() {
    let text = "1. Smt. [redacted] Rao (PW-1) told Mr. [unreadable text] of it on 03.05.2019.\n\n\
                2. [unreadable text]\n\n3. The appeal is dismissed.";
    let document = Analyzer::new(Options::default()).unwrap().analyze_text(text);
    let entities: Vec<_> = document.entities.iter().map(|it| document.slice(&it.span)).collect();
    assert!(
        entities.contains(&"03.05.2019")
            && !entities.iter().any(|it| it.contains("ed") || it.contains("text"))
    );
    let gap = document.sentence_at(text.rfind("[unreadable").unwrap()).unwrap();
    assert_eq!(document.sentences[gap].role, "NONE");
}

#[test]
fn a_provision_keeps_its_clauses_however_many_brackets_they_take() {
    for provision in ["Section 195(1)(b)(ii)", "clause (a) of sub-section (1) of Section 53"] {
        let text = format!(
            "It was then urged that the bar under {provision} would not apply to a case of this kind."
        );
        for analyzer in analyzers() {
            assert_eq!(
                labels(&analyzer.analyze_text(&text), provision),
                ["PROVISION"],
                "{provision}"
            );
        }
    }
}

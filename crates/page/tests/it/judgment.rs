use peshkar_document::{
    Case, Counterpart, Document, Entity, Failure, Footnote, Opinion, OpinionKind, Outcome,
    Precedent, Provision, Quotation, Sentence, Source, Span, Statute, Treatment,
};
use peshkar_page::{Page, View};

use crate::{between, text_of};

const TEXT: &str = "Meera Rao v. State\n\n1. She was charged under Section 420 IPC.\n\n\
                    2. Nair v. Das applies. The appeal is allowed.";

fn find(words: &str) -> Span {
    let start = TEXT.find(words).unwrap();
    start..start + words.len()
}

fn document() -> Document {
    let sentence = |words, role: &str, paragraph: Option<&str>| Sentence {
        span: find(words),
        role: role.into(),
        paragraph: paragraph.map(Into::into),
        ..Sentence::default()
    };
    let entity =
        |words, label: &str| Entity { span: find(words), label: label.into(), confidence: 1.0 };
    let penal_code = "Indian Penal Code, 1860".to_owned();
    Document {
        id: "rao.txt".into(),
        text: TEXT.into(),
        title_end: 18,
        sentences: vec![
            sentence("Meera Rao v. State", "PREAMBLE", None),
            sentence("1. She was charged under Section 420 IPC.", "FAC", Some("1")),
            sentence("2. Nair v. Das applies.", "PRE_RELIED", Some("2")),
            sentence("The appeal is allowed.", "RPC", Some("2")),
        ],
        entities: vec![
            entity("Section 420", "PROVISION"),
            entity("IPC", "STATUTE"),
            entity("Nair v. Das", "PRECEDENT"),
        ],
        case: Case {
            date: Some("2021-03-04".into()),
            petitioners: vec!["Meera Rao".into()],
            respondents: vec!["State".into()],
            outcome: Some(Outcome::Allowed),
            ..Case::default()
        },
        statutes: vec![Statute { name: penal_code.clone(), mentions: vec![1] }],
        provisions: vec![Provision {
            kind: "section".into(),
            number: "420".into(),
            statute: Some(penal_code),
            mentions: vec![0],
            ..Provision::default()
        }],
        precedents: vec![Precedent {
            name: Some("Nair v. Das".into()),
            mentions: vec![2],
            ..Precedent::default()
        }],
        summary: vec![1, 3],
        ..Document::default()
    }
}

fn page(documents: &[Document], failures: &[Failure]) -> String {
    let mut page = Page::new(Vec::new());
    documents.iter().for_each(|document| page.document(document).unwrap());
    failures.iter().for_each(|failure| page.failure(failure).unwrap());
    String::from_utf8(page.finish().unwrap()).unwrap()
}

#[test]
fn shows_the_card_the_brief_and_the_authorities() {
    let html = page(&[document()], &[]);
    let part = |opening, closing| text_of(between(&html, opening, closing)[0]);
    assert_eq!(part("<title>", "</title>"), "Meera Rao v. State");
    assert!(part("id=\"d1-card\"", "</header>").contains("AllowedDecided4 March 2021"));
    assert!(
        part("id=\"d1-brief\">", "</section>")
            .contains("DecisionThe appeal is allowed. ¶\u{a0}2Facts")
    );
    assert_eq!(
        part("id=\"d1-authorities\">", "</aside>").replace('\u{a0}', ""),
        "Cases citedNair v. Das  ¶2LegislationIndian Penal Code, 1860 ¶1Section 420 ¶1"
    );
}

#[test]
fn says_whose_words_are_whose_and_what_became_of_each_authority() {
    let mut document = document();
    let opinion = |span, kind, author: &str| Opinion {
        span,
        kind: Some(kind),
        author: Some(author.into()),
        ..Opinion::default()
    };
    let second = find("2. Nair").start;
    document.opinions = vec![
        Opinion { summary: vec![1], ..opinion(20..second, OpinionKind::Dissenting, "B. L. Sen") },
        opinion(second..TEXT.len(), OpinionKind::Majority, "A. K. Rao"),
    ];
    document.summary = vec![3];
    document.case.division = Some("2:1".into());
    let span = find("2. Nair v. Das applies.");
    document.quotations =
        vec![Quotation { span, source: Some(Source::Precedent), precedent: Some(0) }];
    document.sentences[2].quoted = true;
    document.precedents[0].treatment = Some(Treatment::Overruled);
    document.precedents[0].treatment_sentence = Some(3);
    let statute = "Bharatiya Nyaya Sanhita, 2023".into();
    document.provisions[0].counterparts = vec![Counterpart { statute, number: "318(4)".into() }];

    let html = View::new(&document).html();
    let part =
        |opening, closing| text_of(between(&html, opening, closing)[0]).replace('\u{a0}', " ");
    assert!(part("id=\"d1-card\"", "</header>").contains("Bench divided 2:1"));
    assert!(
        part("id=\"d1-brief\">", "</section>").contains("¶ 2Dissent of B. L. SenShe was charged")
    );
    let authorities = part("id=\"d1-authorities\">", "</aside>");
    assert!(authorities.contains("Section 420 ¶ 1 (dissenting) now s. 318(4)"), "{authorities}");
    assert!(authorities.contains("Overruled ¶ 2"));
    assert_eq!(
        between(&html, " data-per=\"", "\""),
        ["B. L. Sen, J., dissenting", "A. K. Rao, J., for the court"]
    );
    assert!(between(&html, " data-name=\"", "\"").contains(&"Quoted from Nair v. Das"));
}

#[test]
fn a_mention_in_a_footnote_is_listed_where_its_marker_stands() {
    let mut document = document();
    let start = TEXT.len() + 2;
    document.text.push_str("\n\n7 Nair v. Das");
    let span = start..document.text.len();
    document.footnotes = vec![Footnote { span: span.clone(), anchor: Some(find("charged").end) }];
    document.entities.push(Entity { span: start + 2..span.end, ..document.entities[2].clone() });
    document.sentences.push(Sentence { span, ..document.sentences[1].clone() });
    document.precedents[0].mentions = vec![2, 3];
    let authorities =
        text_of(between(&View::new(&document).html(), "Cases cited", "Legislation")[0]);
    assert_eq!(authorities.replace('\u{a0}', " "), "Nair v. Das  ¶ 1 n. 7 ¶ 2");
}

#[test]
fn every_link_leads_to_one_place_on_the_page() {
    let failure = Failure { id: "locked.pdf".into(), kind: "encrypted", message: "Locked.".into() };
    let html = page(&[document(), document()], &[failure]);
    let (ids, links) = (between(&html, " id=\"", "\""), between(&html, " href=\"", "\""));
    assert!(links.contains(&"#d3"));
    for link in links.into_iter().filter(|link| *link != "data:,") {
        assert_eq!(ids.iter().filter(|id| link == format!("#{id}")).count(), 1, "{link}");
    }
}

#[test]
fn markup_stays_text() {
    let markup = "\"><img src=x></title></script>";
    let mut document = document();
    document.id = markup.into();
    document.text.push_str(markup);
    document.footnotes = vec![Footnote { span: TEXT.len()..document.text.len(), anchor: Some(30) }];
    document.case.petitioners = vec![markup.into(); 9];
    document.case.date = Some(markup.into());
    document.sentences[1].role = markup.into();
    document.sentences[1].paragraph = Some(markup.into());
    document.entities[0].label = markup.into();
    document.statutes[0].name = markup.into();
    document.provisions[0].number = markup.into();
    document.precedents[0].citations = vec![markup.into()];
    let html =
        page(&[document], &[Failure { id: markup.into(), kind: "io", message: markup.into() }]);
    assert!(!html.contains("<img"));
    assert_eq!(html.matches("</script>").count(), 1);
    assert!(text_of(&html).contains(markup));
}

#[test]
fn a_correction_changes_only_its_own_paragraph() {
    let (before, mut after) = (document(), document());
    after.entities[2].label = "ORG".into();
    let changes = View::new(&after).changes_since(&View::new(&before));
    let ids: Vec<_> = changes.iter().map(|html| between(html, " id=\"", "\"")[0]).collect();
    assert_eq!(ids, ["d1-filters", "d1-p63"]);
}

#[test]
fn a_page_does_not_give_away_the_senders_folders() {
    let html = page(&[Document { id: "/home/clients/rao.txt".into(), ..document() }], &[]);
    assert!(html.contains(">rao.txt<") && !html.contains("clients"));
    let message = "cannot read /home/my clients/rao.pdf, or write '/home/clients/x.png'".into();
    let html = page(&[], &[Failure { id: "/home/my clients/rao.pdf".into(), kind: "io", message }]);
    assert!(html.contains("cannot read rao.pdf, or write 'x.png'") && !html.contains("clients"));
}

#[test]
fn a_page_of_nothing_is_still_a_page() {
    assert!(page(&[], &[]).contains("0 judgments"));
    assert!(page(&[Document::default()], &[]).ends_with("</html>\n"));
}

#[test]
fn paragraphs_hold_the_whole_text_at_its_offsets() {
    let parts = ["a", "word", " ", "\n", "\r\n", "\n\n", ".", "<", "&", "é", "𝔘", "\0", "\u{a0}"];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let text: String =
            (0..random.usize(..80)).map(|_| parts[random.usize(..parts.len())]).collect();
        let mut spans = || -> Vec<Span> {
            let cuts: Vec<_> =
                text.char_indices().map(|c| c.0).filter(|_| random.u8(..6) == 0).collect();
            cuts.windows(2).filter(|_| random.bool()).map(|pair| pair[0]..pair[1]).collect()
        };
        let document = Document {
            sentences: spans()
                .into_iter()
                .map(|span| Sentence { span, ..Sentence::default() })
                .collect(),
            entities: spans()
                .into_iter()
                .map(|span| Entity { span, ..Entity::default() })
                .collect(),
            quotations: spans()
                .into_iter()
                .map(|span| Quotation { span, ..Quotation::default() })
                .collect(),
            opinions: spans()
                .into_iter()
                .map(|span| Opinion { span, ..Opinion::default() })
                .collect(),
            title_end: spans().first().map_or(0, |span| span.end),
            text: text.clone(),
            ..Document::default()
        };
        let mut unseen: Vec<_> =
            text.replace('\r', " ").replace('\0', "\u{fffd}").chars().collect();
        for paragraph in between(&View::new(&document).html(), " id=\"d1-p", "</p>") {
            let start: usize = between(paragraph, "data-start=\"", "\"")[0].parse().unwrap();
            for (offset, shown) in text_of(paragraph).chars().enumerate() {
                assert_eq!(std::mem::replace(&mut unseen[start + offset], ' '), shown, "{text:?}");
            }
        }
        assert!(unseen.iter().all(|c| c.is_whitespace()), "{text:?}");
    }
}

//! The structure stage, through its public interface.

use peshkar_document::{Block, Document, OpinionKind, Sentence, Source};
use peshkar_structure::Structure;
use peshkar_text::Segments;

fn filed(text: &str, layout: &[Block]) -> Document {
    let segments = Segments::new(text);
    let sentence = |tokens| Sentence { span: segments.span(tokens), ..Sentence::default() };
    let sentences = segments.sentences.iter().map(sentence).collect();
    let mut document = Document { text: text.into(), sentences, ..Document::default() };
    Structure::find(text, &segments, layout).file(&mut document);
    document
}

fn quotations(text: &str, layout: &[Block]) -> Vec<(String, Option<Source>)> {
    let document = filed(text, layout);
    let words = |span| document.slice(span).split_whitespace().collect::<Vec<_>>().join(" ");
    document.quotations.iter().map(|each| (words(&each.span), each.source)).collect()
}

fn paragraphs(document: &Document) -> Vec<&str> {
    let mut numbers: Vec<_> =
        document.sentences.iter().filter_map(|each| each.paragraph.as_deref()).collect();
    numbers.dedup();
    numbers
}

const PASSAGE: &str = "23. A sentence above the minimum can be examined by the higher courts. We \
    therefore uphold the sentence that the trial court imposed on the appellant.";

fn quoting(lead_in: &str, passage: &str) -> String {
    format!(
        "1. The appellant was convicted of theft and sent to prison for twelve years.\n\n\
         2. {lead_in}\n\n{passage}\n\n3. No reason was given in this case, and we reduce the \
         sentence.\n\n4. The appeal is partly allowed."
    )
}

const CITING: &str = "In Rafi Khan v. State of Bihar, the Supreme Court observed as under:";

#[test]
fn a_quotation_is_found_whichever_marks_are_lost() {
    for (opening, closing) in
        [("“", "”"), ("\"", "\""), ("“", " ”"), ("“", ""), ("", "”"), ("", "")]
    {
        let passage = format!("{opening}{PASSAGE}{closing}");
        let text = quoting(CITING, &passage);
        assert_eq!(quotations(&text, &[]), [(passage, Some(Source::Precedent))]);
        assert_eq!(paragraphs(&filed(&text, &[])), ["1", "2", "3", "4"]);
    }
}

#[test]
fn text_that_has_lost_its_line_breaks_gives_the_same() {
    let text = quoting(CITING, &format!("“{PASSAGE}”"));
    assert_eq!(quotations(&text.replace('\n', " "), &[]), quotations(&text, &[]));
}

#[test]
fn a_files_own_tag_makes_a_quotation() {
    let passage = "The rent falls due on the first day of each month.";
    let text = quoting("The parties had a lease.", passage);
    let start = text.find(passage).unwrap();
    let block = Block { span: start..start + passage.len(), block_quote: true, ..Block::default() };
    assert_eq!(quotations(&text, &[block])[0].0, passage);
    assert!(quotations(&text, &[]).is_empty());
}

#[test]
fn the_lead_in_names_the_source() {
    for (lead_in, source) in [
        ("Section 9 of the Act reads thus:", Source::Statute),
        ("The impugned order of the High Court says:", Source::Order),
        ("The relevant part of the agreement is as follows:", Source::Record),
    ] {
        let text =
            quoting(lead_in, "“No claim lies after a year has passed from the day of the loss.”");
        assert_eq!(quotations(&text, &[])[0].1, Some(source), "{lead_in}");
    }
}

#[test]
fn a_term_in_marks_and_the_courts_own_conditions_are_no_quotations() {
    let conditions =
        "(i) The petitioner shall attend on every date.\n\n(ii) He shall not leave the State.";
    let text = quoting(
        "The “First Petition” is allowed, and bail is granted on these conditions:",
        conditions,
    );
    assert_eq!(quotations(&text, &[]), []);
}

const LEAD: &str = "A. K. RAO, J. (for himself and B. L. Sen, J.)\n\n1. The appellant challenges a cess \
    that the State levied on his mining leases.\n\n2. We hold that the cess is valid.\n\n3. The appeal is dismissed.";

#[test]
fn each_opinion_has_its_author_and_its_own_numbers() {
    let text = format!(
        "{LEAD}\n\nC. D. NAIR, J. (dissenting)\n\n1. I have read the opinion of my learned brother, and \
         regret that I am unable to agree with it.\n\n2. I would allow the appeal.\n\n\
         ORDER OF THE COURT\n\nIn view of the opinion of the majority, the appeal is dismissed."
    );
    let document = filed(&text, &[]);
    let found = document.opinions.iter().map(|each| (each.author.as_deref(), each.kind));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            (Some("A. K. RAO"), None),
            (Some("C. D. NAIR"), Some(OpinionKind::Dissenting)),
            (None, Some(OpinionKind::Majority))
        ]
    );
    assert_eq!(document.opinions[0].joined_by, ["B. L. Sen"]);
    assert_eq!(paragraphs(&document), ["1", "2", "3", "1", "2"]);
    assert_eq!(document.sentences.last().unwrap().paragraph, None);
}

#[test]
fn signatures_cited_judges_and_a_bare_assent_start_no_opinion() {
    for rest in [
        "A. K. RAO, J.\n\nB. L. SEN, J.\nNew Delhi\nMarch 5, 2024",
        "4. Nair, J. said in that case that he could not agree with his learned brother at all.",
        "C. D. NAIR, J.\n\nI agree.",
    ] {
        assert_eq!(filed(&format!("{LEAD}\n\n{rest}"), &[]).opinions.len(), 1, "{rest}");
    }
}

#[test]
fn a_reporters_notes_and_counsel_are_in_no_opinion() {
    let text = "HEADNOTE:\nThe tenant was evicted for want of rent. ".to_owned()
        + &"It was held that the notice which the landlord gave him was good in law. ".repeat(6)
        + "\n\nR. Pal, J. M. Sen and A. Iyer, for the respondents in both of these appeals.\n\n\
           The following Judgments were delivered DESAI, J. A tenant who is under a decree of \
           eviction is the appellant in this appeal, which must fail for want of any merit.";
    let document = filed(&text, &[]);
    let authors: Vec<_> = document.opinions.iter().map(|each| each.author.as_deref()).collect();
    assert_eq!(authors, [Some("DESAI")]);
    assert!(document.slice(&document.opinions[0].span).starts_with("DESAI"));
}

#[test]
fn random_text_gives_spans_in_order_and_apart() {
    let pieces: Vec<_> = "“|”|\"|'|:|:-|.| | |\n|\n\n|\n     |1.|2.|(3)|RAO, J.|JUDGMENT|ORDER|I agree|my brother|(for himself and|)|held as under|the appeal is dismissed|delivered by|é|Page 1 of 2|Per|\u{ad}"
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..6000 {
        let mut piece =
            |_| [pieces[random.usize(..pieces.len())], [" ", ""][random.usize(..2)]].concat();
        let text: String = (0..60).map(&mut piece).collect();
        let document = filed(&text, &[]);
        let quoted: Vec<_> = document.quotations.iter().map(|each| each.span.clone()).collect();
        let written: Vec<_> = document.opinions.iter().map(|each| each.span.clone()).collect();
        for spans in [quoted, written] {
            assert!(
                spans
                    .iter()
                    .all(|span| text.get(span.clone()).is_some_and(|words| !words.is_empty())),
                "{text:?}"
            );
            assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "{text:?}");
        }
    }
}

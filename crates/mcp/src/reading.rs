//! One judgment: its card and brief, and its paragraphs.

use peshkar_document::{Document, labels};
use serde_json::{Value, json};

use crate::answers::short;

/// About how many bytes of a judgment one answer holds.
const PAGE_BYTES: usize = 6000;

/// How many names of each kind, and sentences under each heading, the card and brief list.
const MOST_LISTED: usize = 12;

fn first<T>(items: &[T]) -> &[T] {
    &items[..items.len().min(MOST_LISTED)]
}

pub(crate) fn card_and_brief(document: &Document) -> Value {
    let sentences = |indices: &[usize]| {
        let sentence = |&index: &usize| {
            let ((words, pinpoint), voice) = (document.quotation(index), document.voice(index));
            json!({"text": short(words), "pinpoint": pinpoint, "sentence": index, "whose_words": voice.plain_name()})
        };
        first(indices)
            .iter()
            .filter(|&&index| index < document.sentences.len())
            .map(sentence)
            .collect::<Vec<_>>()
    };
    let brief =
        document.brief().into_iter().map(|section| (section.heading.to_owned(), section.sentences));
    let separate =
        document.separate_briefs().map(|opinion| (opinion.heading(), opinion.summary.clone()));
    let brief = brief
        .chain(separate)
        .map(|(heading, indices)| json!({"heading": heading, "sentences": sentences(&indices)}));
    let mut precedents: Vec<_> = document.precedents.iter().collect();
    precedents.sort_by_key(|precedent| std::cmp::Reverse(precedent.mentions.len()));
    let precedents = first(&precedents).iter().map(|precedent| {
        json!({"case": precedent.to_string(), "treatment": precedent.treatment, "paragraphs": first(&precedent.paragraphs)})
    });
    let case = &document.case;
    json!({
        "title": case.title(),
        "court": case.court,
        "date": case.date,
        "case_numbers": first(&case.case_numbers),
        "neutral_citation": case.neutral_citation,
        "citations": first(&case.citations),
        "judges": case.judges,
        "outcome": case.outcome,
        "division": case.division,
        "note": document.text.is_empty().then_some("The library has a record of this case, but not its text."),
        "brief": brief.collect::<Vec<_>>(),
        "acts": first(&document.statutes).iter().map(|act| &act.name).collect::<Vec<_>>(),
        "cases_cited": document.precedents.len(),
        "most_cited_cases": precedents.collect::<Vec<_>>(),
    })
}

/// Whether a paragraph's number is among those of a list such as `3, 7-9`. `7` takes in `7.1`.
fn is_listed(list: &str, paragraph: &str) -> bool {
    let whole = paragraph.split('.').next().and_then(|number| number.parse::<u32>().ok());
    list.split(',').map(str::trim).any(|item| {
        let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
        let range = first.trim().parse().ok().zip(last.trim().parse().ok());
        item == paragraph
            || range
                .zip(whole)
                .is_some_and(|((first, last), whole)| (first..=last).contains(&whole))
    })
}

pub(crate) fn paragraphs(
    document: &Document,
    wanted: Option<&str>,
    offset: usize,
) -> Result<Value, String> {
    let is_wanted = |&index: &usize| {
        let paragraph = document.sentences[index].paragraph.as_deref();
        wanted.is_none_or(|list| paragraph.is_some_and(|paragraph| is_listed(list, paragraph)))
    };
    let mut indices = (offset..document.sentences.len()).filter(is_wanted).peekable();
    if indices.peek().is_none() {
        let last =
            document.sentences.iter().rev().find_map(|sentence| sentence.paragraph.as_deref());
        return Err(match (last, document.sentences.len()) {
            (_, 0) => "the library has a record of this case, but not its text".into(),
            (None, count) => format!(
                "this judgment does not number its paragraphs: give an `offset` below {count}"
            ),
            (Some(last), count) => format!(
                "nothing is there: its last paragraph is {last}, and it has {count} sentences"
            ),
        });
    }
    let (mut shown, mut bytes) = (Vec::new(), 0);
    while let Some(index) = indices.next_if(|_| bytes < PAGE_BYTES) {
        // Each sentence may need a label of its own.
        bytes += document.sentences[index].span.len() + 40;
        shown.push(index);
    }
    let label = |index: usize| {
        let sentence = &document.sentences[index];
        (document.quotation(index).1, document.voice(index), labels::plain_name(&sentence.role))
    };
    let passages = shown.chunk_by(|&a, &b| a + 1 == b && label(a) == label(b)).map(|run| {
        let ((pinpoint, voice, role), start) = (label(run[0]), document.sentences[run[0]].span.start);
        let end = document.sentences[run[run.len() - 1]].span.end;
        let cut = document.text.floor_char_boundary(end.min(start + 3 * PAGE_BYTES));
        json!({
            "text": document.slice(&(start..cut)).split_whitespace().collect::<Vec<_>>().join(" "),
            "partial": (cut < end).then_some(true),
            "pinpoint": pinpoint,
            "sentence": run[0],
            "whose_words": voice.plain_name(),
            "quoted_from": document.quotation_at(start).map(|quotation| document.quoted_from(quotation)),
            "role": role,
        })
    });
    Ok(
        json!({"title": document.case.title(), "passages": passages.collect::<Vec<_>>(), "next_offset": indices.next()}),
    )
}

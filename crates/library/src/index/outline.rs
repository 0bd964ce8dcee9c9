//! A judgment's sentences by the numbers of their words: enough to turn positions into passages
//! without reading its analysis.

use peshkar_document::json::Offsets;
use peshkar_document::{Document, Label, Span, Voice};
use serde::{Deserialize, Serialize};

use crate::card::Passage;

/// A longer sentence is shown in part.
const LONGEST_PASSAGE: usize = 700;

/// A sentence, or words that lie between two.
#[derive(Debug, Clone)]
pub(crate) struct Stretch<'a> {
    pub span: Span,
    pub sentence: usize,
    pub role: &'a str,
    pub voice: Voice,
    pub paragraph: Option<&'a str>,
    pub page: Option<u32>,
}

impl<'a> Stretch<'a> {
    pub fn of_sentence(document: &'a Document, index: usize) -> Self {
        let sentence = &document.sentences[index];
        Self {
            span: sentence.span.clone(),
            sentence: index,
            role: &sentence.role,
            voice: document.voice(index),
            paragraph: sentence.paragraph.as_deref(),
            page: sentence.page,
        }
    }

    /// Stretches that hold every word of a document between them, in order.
    pub fn all(document: &'a Document) -> Vec<Self> {
        let between = |span: Span, sentence| {
            let (voice, has_words) =
                (Voice::Court, document.slice(&span).contains(char::is_alphanumeric));
            has_words.then_some(Self {
                span,
                sentence,
                role: "",
                voice,
                paragraph: None,
                page: None,
            })
        };
        let (mut stretches, mut end) = (Vec::with_capacity(document.sentences.len() + 1), 0);
        for (index, sentence) in document.sentences.iter().enumerate() {
            stretches.extend(between(end.min(sentence.span.start)..sentence.span.start, index));
            stretches.push(Self::of_sentence(document, index));
            end = sentence.span.end;
        }
        stretches
            .extend(between(end..document.text.len(), document.sentences.len().saturating_sub(1)));
        stretches
    }

    /// Its words, or those around `focus` if it is long. `marks` are byte ranges of `text`.
    pub fn passage(&self, text: &str, offsets: &Offsets, focus: usize, marks: &[Span]) -> Passage {
        let mut span = self.span.clone();
        if span.len() > LONGEST_PASSAGE {
            let start = focus.saturating_sub(LONGEST_PASSAGE / 3);
            let start =
                text.floor_char_boundary(start.clamp(span.start, span.end - LONGEST_PASSAGE));
            let end = text.ceil_char_boundary(start + LONGEST_PASSAGE).min(span.end);
            let cut = |at: Option<usize>, is_cut: bool| at.filter(|_| is_cut).map(|at| start + at);
            let first =
                cut(text[start..end].find(' '), start > span.start).map_or(start, |at| at + 1);
            let last = cut(text[start..end].rfind(' '), end < span.end).unwrap_or(end);
            span = if first < last { first..last } else { start..end };
        }
        let within = marks.iter().filter(|mark| span.start <= mark.start && mark.end <= span.end);
        Passage {
            start: offsets.to_char(span.start),
            end: offsets.to_char(span.end),
            text: text[span.clone()].to_owned(),
            partial: span != self.span,
            sentence: self.sentence,
            paragraph: self.paragraph.map(str::to_owned),
            page: self.page,
            role: self.role.to_owned(),
            voice: self.voice,
            marks: within
                .map(|mark| [mark.start, mark.end].map(|at| offsets.to_char(at)))
                .collect(),
        }
    }
}

impl Passage {
    /// The sentence of a document in which a byte range starts, with that range marked.
    pub fn around(document: &Document, span: Span) -> Option<Self> {
        let stretch = Stretch::of_sentence(document, document.sentence_at(span.start)?);
        Some(stretch.passage(&document.text, &Offsets::new(&document.text), span.start, &[span]))
    }
}

/// Stretches that agree in all but their extent.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Run(Label, Voice, Option<Label>, Option<u32>);

/// Differences rather than offsets, which compress to a few bytes a sentence.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outline {
    /// Each run, with the number of its first stretch.
    runs: Vec<(usize, Run)>,
    /// For each stretch: the bytes before it, its bytes, its words, and sentences since the last.
    sizes: Vec<[u32; 4]>,
    #[serde(skip)]
    last: (usize, usize),
}

impl Outline {
    pub fn push(&mut self, stretch: &Stretch, words: u32) {
        let run = Run(
            stretch.role.into(),
            stretch.voice,
            stretch.paragraph.map(Into::into),
            stretch.page,
        );
        if self.runs.last().is_none_or(|(_, last)| *last != run) {
            self.runs.push((self.sizes.len(), run));
        }
        let (end, sentence) = self.last;
        let (gap, step) = (stretch.span.start.saturating_sub(end), stretch.sentence - sentence);
        self.sizes.push([gap as u32, stretch.span.len() as u32, words, step as u32]);
        self.last = (stretch.span.end, stretch.sentence);
    }

    /// Each stretch with the numbers of its words.
    pub fn stretches(&self) -> impl Iterator<Item = (Stretch<'_>, std::ops::Range<u32>)> {
        let (mut end, mut word, mut sentence, mut run) = (0, 0, 0, 0);
        self.sizes.iter().enumerate().map(move |(index, &[gap, bytes, words, step])| {
            run += usize::from(self.runs.get(run + 1).is_some_and(|next| next.0 == index));
            let Run(role, voice, paragraph, page) = &self.runs[run].1;
            let start = end + gap as usize;
            (end, word, sentence) =
                (start + bytes as usize, word + words, sentence + step as usize);
            let (voice, paragraph, page) = (*voice, paragraph.as_deref(), *page);
            (
                Stretch { span: start..end, sentence, role, voice, paragraph, page },
                word - words..word,
            )
        })
    }
}

//! Runs the line model over a text's passages.

use std::sync::LazyLock;

use peshkar_document::Span;
use peshkar_learn::file::{FileError, Reader, Writer};
use peshkar_learn::{Input, Lattice, Tagger, include_model};

use super::features::Features;
use super::label::{Label, Labelled, Naming, Region};
use super::passage::{self, Passage, Place};
use super::sides;
use crate::card::head::Head;
use crate::cues::Cues;
use crate::words::{At, Words};

/// The name of the tagger in its file. The number changes whenever the features do.
const SECTION: &str = "title-lines.1";
const BEAM: f32 = 13.0;
/// A title whose last phrases are still in one of its lists is read on, this many times as far.
const FURTHER: At = 3;
const LAST_PHRASES: usize = 8;

/// The model that labels the lines of a cause title.
#[derive(Clone)]
pub struct LineModel(Tagger);

impl std::fmt::Debug for LineModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("LineModel")
    }
}

#[derive(Debug, Default)]
pub struct Lines {
    pub title: Vec<Labelled>,
    pub sign_off: Vec<Labelled>,
    /// Read only if the title names no counsel.
    pub introductions: Vec<Labelled>,
}

impl LineModel {
    /// Takes a tagger with a state for each [`Label`].
    pub fn new(tagger: Tagger) -> Self {
        Self(tagger)
    }

    /// Opens a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Self::open(&Reader::new(bytes)?)
    }

    /// The model as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Writer::default();
        self.0.write(&mut file, SECTION);
        file.finish()
    }

    fn open(file: &Reader) -> Result<Self, FileError> {
        Tagger::read(file, SECTION, Label::COUNT).map(Self)
    }

    pub(crate) fn embedded() -> &'static Self {
        static MODEL: LazyLock<LineModel> = LazyLock::new(|| {
            let file = Reader::embedded(include_model!("../../../data/title-lines.bin"));
            file.and_then(|file| LineModel::open(&file)).expect("the embedded model is whole")
        });
        &MODEL
    }

    pub(crate) fn read(&self, words: &Words, cues: &Cues, head: &Head) -> Lines {
        let (mut end, mut title_end) = (head.reach.min(words.notes), head.lines_end);
        let mut features;
        let mut title = loop {
            features = Features::default();
            let passage = Passage::new(words, 0..end, Place::Title(title_end));
            let title = self.label(words, &mut features, vec![passage]);
            let last = &title[title.len().saturating_sub(LAST_PHRASES)..];
            let is_listing = |line: &Labelled| {
                !matches!(line.label.region(), Region::Body | Region::Other | Region::Date)
            };
            if end >= words.notes || end <= head.lines_end || !last.iter().all(is_listing) {
                break title;
            }
            (end, title_end) = ((end * FURTHER).min(words.notes), end);
        };
        sides::settle(words, &mut title);
        let sign_off = self.label(words, &mut features, passage::sign_offs(words, cues, title_end));
        let names_counsel = title.iter().any(|line| {
            matches!(line.label.region(), Region::Counsel(_))
                && line.label.naming() != Naming::Outside
                && line.phrase.run.start < title_end
        });
        let introductions = match names_counsel {
            true => Vec::new(),
            false => {
                self.label(words, &mut features, passage::introductions(words, cues, title_end))
            }
        };
        Lines { title, sign_off, introductions }
    }

    fn label(
        &self,
        words: &Words,
        features: &mut Features,
        passages: Vec<Passage>,
    ) -> Vec<Labelled> {
        features.input.clear();
        passages.iter().for_each(|passage| features.add(words, passage));
        let (chain, scores) = (&self.0.chain, self.0.scores(&features.input));
        let (mut lattice, mut lines) =
            (Lattice::default(), Vec::with_capacity(features.input.positions()));
        for (passage, sequence) in passages.into_iter().zip(&features.input.sequences) {
            lattice.build(
                chain,
                &scores[sequence.start * chain.width()..sequence.end * chain.width()],
                BEAM,
            );
            let path = lattice.best_path(chain);
            // A title's own layout leaves little doubt, so the time is saved.
            let is_title = matches!(passage.place, Place::Title(_));
            if !is_title {
                lattice.sum(chain);
            }
            for (position, (phrase, state)) in passage.phrases.into_iter().zip(path).enumerate() {
                let label = Label(state);
                let agrees = |other: Label| match (label.region(), other.region()) {
                    _ if other.naming() == Naming::Outside => false,
                    (Region::Counsel(_), Region::Counsel(_)) => true,
                    (own, other) => own == other,
                };
                let sureness = match label.naming() {
                    Naming::Outside => 0.0,
                    _ if is_title => 1.0,
                    _ => {
                        let agreeing = lattice.marginals(position).filter(|it| agrees(Label(it.0)));
                        agreeing.map(|(_, share)| share as f32).sum()
                    }
                };
                lines.push(Labelled { phrase, label, sureness });
            }
        }
        lines
    }
}

/// The features of every passage that the model may read, and the bytes of each position's phrase.
/// Each sequence has a last position with no phrase.
pub fn examples(words: &Words, cues: &Cues, head: &Head) -> (Input, Vec<Span>) {
    let end = head.reach.min(words.notes);
    let mut passages = vec![Passage::new(words, 0..end, Place::Title(head.lines_end))];
    passages.extend(passage::sign_offs(words, cues, head.lines_end));
    passages.extend(passage::introductions(words, cues, head.lines_end));
    let (mut features, mut spans) = (Features::default(), Vec::new());
    for passage in &passages {
        features.add(words, passage);
        spans.extend(passage.phrases.iter().map(|phrase| words.span(&phrase.run)));
        spans.push(0..0);
    }
    (features.input, spans)
}

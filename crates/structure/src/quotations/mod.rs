//! Finds quotations with a CRF over the pieces of the body, which the `train` example teaches.

mod features;
mod marks;
mod source;

use std::sync::LazyLock;

use peshkar_learn::file::{FileError, Reader};
use peshkar_learn::{Input, Lattice, Tagger};
use peshkar_text::Kind;

use marks::{Marked, Numbered};
pub(crate) use source::with_sources;

use crate::setting::Setting;
use crate::{Body, Run};

/// How many states the CRF has. See [`state`].
pub const STATES: usize = 4;
/// The name of its tagger in the model file.
pub const NAME: &str = "quotations";
/// Fewer words than this in marks are a term or a name.
const FEWEST_WORDS: usize = 7;
/// What is held against a quotation that nothing announces. Training hides more marks than judges lose.
const CAUTION: f32 = 2.5;
/// A score that no features outweigh.
const CERTAIN: f32 = 12.0;

static MODEL: &[u8] = peshkar_learn::include_model!("../../data/quotations.model");

/// A piece's state. It tells of the piece before too, so that features can speak of where a
/// quotation starts and ends.
pub fn state(follows_quoted: bool, is_quoted: bool) -> usize {
    usize::from(follows_quoted) * 2 + usize::from(is_quoted)
}

/// What the CRF is told of a body's pieces, as one sequence.
pub fn input(body: &Body) -> Input {
    let numbered = marks::numbered(body);
    features::input(body, &numbered, &marks::marked(body, &numbered))
}

/// A model of quotations.
pub struct Finder(Tagger);

impl Finder {
    /// The model that ships.
    pub fn embedded() -> &'static Self {
        static FINDER: LazyLock<Finder> = LazyLock::new(|| {
            Reader::embedded(MODEL)
                .and_then(|file| Finder::read(&file))
                .expect("the embedded model is whole")
        });
        &FINDER
    }

    /// Opens the model in a file.
    pub fn read(file: &Reader) -> Result<Self, FileError> {
        Tagger::read(file, NAME, STATES).map(Self)
    }

    /// Whether each piece is quoted.
    pub fn label(&self, body: &Body) -> Vec<bool> {
        if body.pieces.is_empty() {
            return Vec::new();
        }
        let mut lattice = Lattice::default();
        let numbered = marks::numbered(body);
        let marked = marks::marked(body, &numbered);
        let mut scores = self.0.scores(&features::input(body, &numbered, &marked));
        for (index, row) in scores.chunks_exact_mut(self.0.chain.width()).enumerate() {
            let is_set_in = body.settings.get(index).is_none_or(|setting| setting.indent > 2);
            // No quotation runs past a number that only the judge's own paragraph can have.
            let is_own = numbered[index] == Numbered::Own
                && !(marked[index] == Marked::InDoubtfulPair && is_set_in);
            let doubt = if is_own { CERTAIN } else { 0.0 };
            // Without a mark or a colon, what is set apart is more often a table or a list.
            let lead_in = body.pieces[..index].last().filter(|piece| piece.leads_in(body.segments));
            let caution = match lead_in {
                _ if marked[index] != Marked::No => 0.0,
                Some(lead_in) if lead_in.may_open_list() => 2.0 * CAUTION,
                Some(lead_in) if lead_in.copies() || !body.opens_item(index) => 0.0,
                _ => CAUTION,
            };
            row[state(false, true)] -= doubt + caution;
            row[state(true, true)] -= doubt;
        }
        lattice.build(&self.0.chain, &scores, f32::INFINITY);
        let is_quoted = |(index, state): (usize, usize)| {
            let setting = body.settings.get(index);
            state % 2 == 1 || setting.is_some_and(|setting| setting.traits & Setting::TAGGED != 0)
        };
        lattice.best_path(&self.0.chain).into_iter().enumerate().map(is_quoted).collect()
    }

    /// The runs of quoted tokens, in order and apart.
    pub(crate) fn find(&self, body: &Body) -> Vec<Run> {
        let labels = self.label(body);
        let mut runs: Vec<Run> = Vec::new();
        let mut inline = body.segments.between_marks().into_iter().peekable();
        for (index, piece) in body.pieces.iter().enumerate() {
            let Run { start, end } = piece.tokens;
            match runs.last_mut() {
                Some(last) if labels[index] && index > 0 && labels[index - 1] => last.end = end,
                _ if labels[index] => runs.push(start..end),
                _ => {}
            }
            while let Some(run) = inline.next_if(|run| run.start < end) {
                if !labels[index] && start <= run.start && run.end <= end && is_passage(body, &run)
                {
                    runs.push(run);
                }
            }
        }
        runs.retain(|run| run.clone().filter(|&at| body.kind(at) != Kind::Mark).nth(2).is_some());
        runs
    }
}

/// Whether some words in marks say something, as a case's name or a title does not.
fn is_passage(body: &Body, run: &Run) -> bool {
    let words = run.clone().filter(|&at| body.kind(at) != Kind::Mark).count();
    words >= FEWEST_WORDS && body.prose_in(run.clone()) * 2 > words
}

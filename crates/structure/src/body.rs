//! A judgment's body, with all that is known of it before its quotations are.

use peshkar_document::Block;
use peshkar_text::{Key, Kind, Segments};

use crate::Run;
use crate::pieces::{self, Piece};
use crate::setting::{self, Setting};

/// The text between the cause title and the footnotes, in pieces.
pub struct Body<'a> {
    pub(crate) text: &'a str,
    pub(crate) segments: &'a Segments,
    pub(crate) tokens: Run,
    /// The pieces, in order.
    pub pieces: Vec<Piece>,
    /// The setting of each piece; empty if the text shows nothing of it.
    pub settings: Vec<Setting>,
}

impl<'a> Body<'a> {
    /// Cuts a text into pieces and measures them.
    pub fn new(text: &'a str, segments: &'a Segments, layout: &[Block]) -> Self {
        let tokens = segments.title..segments.notes;
        let pieces = pieces::cut(segments, &tokens, layout);
        let settings = setting::of_pieces(text, segments, &pieces, layout);
        Self { text, segments, tokens, pieces, settings }
    }

    /// A token's key; 0 outside the text.
    pub(crate) fn key(&self, token: usize) -> Key {
        self.segments.get(token).map_or(0, |word| word.key)
    }

    pub(crate) fn kind(&self, token: usize) -> Kind {
        self.segments.get(token).map_or(Kind::Mark, |word| word.kind)
    }

    pub(crate) fn is(&self, token: usize, keys: &[Key]) -> bool {
        keys.contains(&self.key(token))
    }

    pub(crate) fn any(&self, mut tokens: Run, keys: &[Key]) -> bool {
        tokens.any(|token| self.is(token, keys))
    }

    /// How many words in small letters some tokens have.
    pub(crate) fn prose_in(&self, tokens: Run) -> usize {
        let end = tokens.end.min(self.tokens.end);
        (tokens.start..end).filter(|&token| self.kind(token) == Kind::Lower).count()
    }

    /// Whether a piece opens as an item of a list does, with a bracket or a small letter.
    pub(crate) fn opens_item(&self, piece: usize) -> bool {
        let first = self.pieces[piece].tokens.start;
        self.kind(first) == Kind::Lower || matches!(self.segments.mark(first), b'(' | b'[')
    }

    /// The index of the piece that holds a token, or of the next.
    pub(crate) fn piece_at(&self, token: usize) -> usize {
        self.pieces.partition_point(|piece| piece.tokens.end <= token)
    }
}

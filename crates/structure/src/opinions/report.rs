//! A law report's note of who wrote what: "The Judgment of Rao and Sen, JJ. was delivered by Rao,
//! J. Nair, J. gave a dissenting opinion."

use peshkar_document::OpinionKind;
use peshkar_text::keys;

use super::byline::{self, Byline};
use crate::{Body, Run};

/// The note has no more tokens than this.
const LONGEST: usize = 130;

/// Whether such a note ends shortly before a token.
pub(super) fn ends_near(body: &Body, token: usize) -> bool {
    let tells = |at: usize| {
        body.is(at, keys!("delivered livered gave"))
            && (body.any(at + 1..at + 4, keys!("by separate dissenting concurring : judgment"))
                || at + 2 >= token)
    };
    (token.saturating_sub(14)..token).any(tells)
}

/// Adds to a byline what the note before the first opinion says of its author.
pub(super) fn complete(body: &Body, first_opinion: usize, byline: &mut Byline) {
    let note = first_opinion.saturating_sub(LONGEST)..first_opinion;
    let surname = body.key(byline.author.end - 1);
    for verb in note.clone().filter(|&at| body.is(at, keys!("delivered livered gave"))) {
        if body.is(verb + 1, keys!("by")) {
            let author = byline::names(body, verb + 2..note.end.min(verb + 16)).next();
            let of = (note.start..verb).rfind(|&at| {
                body.is(at, keys!("of")) && body.is(at.wrapping_sub(1), keys!("judgment opinion"))
            });
            let Some(of) =
                of.filter(|_| author.is_some_and(|name| body.key(name.end - 1) == surname))
            else {
                continue;
            };
            if body.is(of.wrapping_sub(2), keys!("dissenting")) {
                byline.kind = Some(OpinionKind::Dissenting);
            }
            if byline.joined_by.is_empty() {
                let is_other = |name: &Run| body.key(name.end - 1) != surname;
                byline.joined_by = byline::names(body, of + 1..verb).filter(is_other).collect();
            }
        } else if body.any(verb + 1..verb + 5, keys!("dissenting")) {
            let subject = byline::names(body, verb.saturating_sub(7)..verb).last();
            if subject.is_some_and(|name| body.key(name.end - 1) == surname) {
                byline.kind = Some(OpinionKind::Dissenting);
            }
        }
    }
}

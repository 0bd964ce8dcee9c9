//! A paragraph of the judgment, with its sentences and quotations marked.

use maud::{Markup, html};
use peshkar_document::Span;
use peshkar_document::spans::covers;

use crate::layout::{Paragraph, Piece, Zone};
use crate::words::{Marked, Verbatim, percent};
use crate::{View, voices};

pub(crate) fn paragraph(view: &View, paragraph: &Paragraph) -> Markup {
    let (document, zone) = (view.document, paragraph.zone);
    let Span { start, end } = paragraph.span;
    let is_quoted = |piece: &Piece| piece.sentence.is_some_and(|at| document.sentences[at].quoted);
    let next_starts = paragraph.pieces.iter().skip(1).map(|piece| piece.span.start).chain([end]);
    let stands_at = view.called_at(start);
    html! {
        p.title[zone == Zone::Title].note[matches!(zone, Zone::Footnote(_))]
            .quotation[paragraph.pieces.iter().all(is_quoted)]
            id=(view.paragraph_id(start)) data-start=(view.offsets.to_char(start))
            data-opinion=[voices::separate_at(document, stands_at).map(voices::kind_label)]
            data-per=[voices::attribution(document, stands_at)] {
            @for (piece, next_start) in paragraph.pieces.iter().zip(next_starts) {
                @let words = words(view, zone, &piece.span);
                @match piece.sentence {
                    Some(index) => (sentence(view, index, zone, &words)),
                    None => span.loose { (words) },
                }
                (Verbatim { view, zone, span: piece.span.end..next_start })
            }
        }
    }
}

fn sentence(view: &View, index: usize, zone: Zone, words: &Markup) -> Markup {
    let document = view.document;
    let sentence = &document.sentences[index];
    let previous = index.checked_sub(1).map(|index| &document.sentences[index]);
    let in_note = matches!(zone, Zone::Footnote(_));
    let turned = previous.is_some_and(|previous| previous.page != sentence.page) && !in_note;
    let swatch = view.roles.of(index);
    let quotation = voices::quotations_in(document, &sentence.span).iter();
    let quotation = quotation.max_by_key(|it| it.span.len()).filter(|_| sentence.quoted);
    let name = match (quotation, voices::separate_at(document, sentence.span.start)) {
        (Some(quotation), _) => &document.quoted_from(quotation),
        (None, Some(opinion)) => &voices::role_in(opinion, swatch),
        (None, None) => &swatch.name,
    };
    let continues = previous.is_some_and(|previous| match quotation {
        Some(quotation) => previous.quoted && quotation.span.start < previous.span.end,
        None => !previous.quoted && previous.role == sentence.role,
    });
    let chars = view.offsets.to_chars(&sentence.span);
    let voice = voices::voice_label(document, index);
    html! {
        @if let Some(page) = sentence.page.filter(|_| turned) { span.page data-page=(page) {} }
        span.s.(swatch.class).opens[!continues].apart[voices::is_apart(document, index)]
            .checked[covers(view.checked_roles, &sentence.span)]
            .entities-checked[covers(view.checked_entities, &sentence.span)]
            id=(view.sentence_id(index)) data-label=(swatch.label.as_str()) data-name=(name)
            data-voice=[(voice != "court").then_some(voice)] data-pin=[view.pinpoint(index)]
            data-start=(chars.start) data-end=(chars.end)
            data-confidence=(percent(sentence.confidence)) { (words) }
    }
}

/// Words, with those that are taken from elsewhere set apart.
fn words(view: &View, zone: Zone, span: &Span) -> Markup {
    let quotations = voices::quotations_in(view.document, span);
    let inside = |offset: usize| offset.clamp(span.start, span.end);
    let own_starts = [span.start].into_iter().chain(quotations.iter().map(|it| it.span.end));
    let rest = quotations.last().map_or(span.start, |last| inside(last.span.end));
    html! {
        @for (quotation, own_start) in quotations.iter().zip(own_starts) {
            @let Span { start, end } = quotation.span;
            (Marked { view, zone, span: own_start..inside(start) })
            span.q data-source=(voices::source_label(quotation))
                data-from=(view.document.quoted_from(quotation)) {
                (Marked { view, zone, span: inside(start)..inside(end) })
            }
        }
        (Marked { view, zone, span: rest..span.end })
    }
}

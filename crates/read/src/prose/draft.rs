//! Mends a reader's text, and turns its marks into offsets.

use peshkar_document::{Block, Footnote, Judgment, PageStart};

use super::marks::{ANCHOR_MARKS, PAGE_MARKS};
use super::rewriter::Tracked;
use super::{cuts, garble, hyphens, reprint, setting, signatures, spacing};
use crate::problem::Result;

#[derive(Default)]
pub(crate) struct Draft {
    pub body: String,
    /// How the body's printed lines or paragraphs were set, in order and apart.
    pub layout: Vec<Block>,
    /// Each with its number first.
    pub notes: Vec<String>,
    /// Whether it is a web site's copy, which may have the original's furniture in its sentences.
    pub is_reprint: bool,
}

impl Draft {
    pub fn finish(self) -> Result<Judgment> {
        let Self { body, mut layout, notes, is_reprint } = self;
        let offsets = layout.iter().flat_map(|block| [block.span.start, block.span.end]).collect();
        let mut draft = Tracked { text: body, offsets };
        if is_reprint {
            // A head of two lines may hide behind its other half.
            for _ in 0..2 {
                let length = draft.text.len();
                draft.rewrite(|text, out| cuts::cut(text, reprint::furniture(text), out));
                if draft.text.len() == length {
                    break;
                }
            }
        }
        draft.rewrite(|text, out| cuts::cut(text, signatures::stamps(text), out));
        for note in &notes {
            draft.text.push_str("\n\n");
            draft.offsets.push(draft.text.len());
            draft.text.push_str(note.trim_end());
            draft.offsets.push(draft.text.len());
        }
        let unread = garble::unread(&draft.text)?;
        draft.rewrite(|text, out| garble::mark(text, unread, out));
        draft.rewrite(hyphens::resolve);
        draft.rewrite(spacing::close_up);
        let (pages, anchors) = take_marks(&mut draft, notes.len());

        let Tracked { text, offsets } = draft;
        let mut spans = offsets.chunks_exact(2).map(|ends| ends[0]..ends[1]);
        layout.iter_mut().zip(&mut spans).for_each(|(block, span)| block.span = span);
        let footnotes = spans.zip(anchors).map(|(span, anchor)| Footnote { span, anchor });
        Ok(Judgment {
            pages,
            footnotes: footnotes.collect(),
            layout: setting::by_line(&text, &layout),
            text,
            ..Judgment::default()
        })
    }
}

/// Where each page starts, and where each note's marker stood.
fn take_marks(draft: &mut Tracked, notes: usize) -> (Vec<PageStart>, Vec<Option<usize>>) {
    let (mut pages, mut anchors) = (Vec::<PageStart>::new(), vec![None; notes]);
    draft.rewrite(|text, out| {
        // Only marks have these first bytes in UTF-8, apart from some tags and variation selectors.
        for at in memchr::memchr2_iter(0xF3, 0xF4, text.as_bytes()) {
            let (code, offset) =
                (text[at..].chars().next().map_or(0, u32::from), out.copy_to(at).len());
            if code >= ANCHOR_MARKS {
                if let Some(anchor) = anchors.get_mut((code - ANCHOR_MARKS) as usize) {
                    anchor.get_or_insert(offset);
                }
            } else if code >= PAGE_MARKS {
                pages.pop_if(|page| page.offset == offset);
                if pages.last().is_none_or(|page| page.number != code - PAGE_MARKS) {
                    pages.push(PageStart { offset, number: code - PAGE_MARKS });
                }
            }
            out.replace(at..at + 4, "");
        }
    });
    (pages, anchors)
}

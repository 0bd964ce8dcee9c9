//! A web page as passages of text, each with the element that holds it.

use crate::prose::paragraphs::Paragraph;

#[derive(Default)]
pub(super) struct Page {
    pub title: String,
    pub elements: Vec<Element>,
    pub passages: Vec<Passage>,
    pub notes: Vec<String>,
    /// Whether it shows a PDF or another page in a frame.
    pub frames_document: bool,
}

/// Elements are stored in document order, so a parent comes before its children. The first is the root.
#[derive(Default)]
pub(super) struct Element {
    pub parent: usize,
    pub purpose: Purpose,
}

/// What an element is for, by its tag and labels.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Purpose {
    #[default]
    Content,
    /// A header or a footer, which may be the site's or the judgment's.
    Margin,
    Site,
}

#[derive(Default)]
pub(super) struct Passage {
    pub paragraph: Paragraph,
    pub element: usize,
    pub link_bytes: usize,
    /// Whether it was behind "read more".
    pub was_folded: bool,
}

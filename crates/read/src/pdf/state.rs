//! What a page's instructions have set, at one point of its drawing.

use hayro_font::kurbo::Affine;

use super::graphics::Paint;

#[derive(Clone)]
pub(super) struct State {
    pub paint: Paint,
    pub font: Option<usize>,
    pub font_size: f64,
    pub char_spacing: f64,
    pub word_spacing: f64,
    pub stretch: f64,
    pub leading: f64,
    pub rise: f64,
    /// Whether the text is drawn without ink, as a scan's text layer is.
    pub is_invisible: bool,
    pub in_stamp: bool,
}

impl State {
    pub fn new(transform: Affine) -> Self {
        Self {
            paint: Paint::new(transform),
            font: None,
            font_size: 1.0,
            char_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            is_invisible: false,
            in_stamp: false,
        }
    }
}

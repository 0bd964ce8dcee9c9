//! The pages on which people read an analysed judgment, or a model's scores.
//!
//! A page is one file that asks for nothing else. It reads and prints without its script, which
//! adds only filtering and navigation.

mod authorities;
mod card;
mod evaluation;
mod filters;
mod layout;
mod map;
mod page;
mod palette;
mod text;
mod view;

pub use evaluation::{Cell, Evaluation, Example, LabelScore, Score, evaluation_page};
pub use page::Page;
pub use palette::{Swatch, role_swatches, type_swatches};
pub use view::View;

/// The style sheet of a [`View`].
pub const STYLE: &str =
    concat!(include_str!("../assets/base.css"), include_str!("../assets/judgment.css"));

/// The JavaScript module that filters and navigates every [`View`] on a page.
pub const SCRIPT: &str = include_str!("../assets/page.js");

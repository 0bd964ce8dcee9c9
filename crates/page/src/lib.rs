//! The pages on which people read an analysed judgment, or a model's scores.
//!
//! A page is one file that asks for nothing else. It reads and prints without its script, which
//! adds filtering, navigation and clean copies.

mod article;
mod authorities;
mod brief;
mod card;
mod evaluation;
mod filters;
mod layout;
mod map;
mod page;
mod palette;
mod privacy;
mod text;
mod view;
mod voices;
mod words;

pub use evaluation::{Cell, Evaluation, Example, LabelScore, Score, evaluation_page};
pub use page::Page;
pub use palette::{Swatch, role_swatches, type_swatches};
pub use view::View;

/// The style sheet of a [`View`].
pub const STYLE: &str = concat!(
    include_str!("../assets/base.css"),
    include_str!("../assets/judgment.css"),
    include_str!("../assets/text.css"),
    include_str!("../assets/media.css"),
);

/// The JavaScript modules that serve every [`View`] on a page, as (file name, source). Each
/// imports only from those before it, and no two declare the same name.
pub const SCRIPTS: [(&str, &str); 7] = [
    ("dom.js", include_str!("../assets/dom.js")),
    ("filters.js", include_str!("../assets/filters.js")),
    ("places.js", include_str!("../assets/places.js")),
    ("mentions.js", include_str!("../assets/mentions.js")),
    ("map.js", include_str!("../assets/map.js")),
    ("copy.js", include_str!("../assets/copy.js")),
    ("page.js", include_str!("../assets/page.js")),
];

//! The opinions, paragraphs and quotations of a judgment.

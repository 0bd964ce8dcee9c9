//! The page on which people read an analysed judgment.

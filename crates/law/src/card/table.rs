//! The card's word lists.

pub const TABLE: &str = include_str!("../../data/card-words.txt");

//! Reads the tables in `data/`.

/// The trimmed cells of each row.
pub fn rows(table: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim))
}

/// The runs of letters and digits in a name.
pub fn words_of(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The keys of one list in `data/authorities.txt`.
macro_rules! wording {
    ($list:literal) => {
        keys!(peshkar_text::section($crate::table::AUTHORITIES, $list))
    };
}
pub(crate) use wording;

pub const AUTHORITIES: &str = include_str!("../data/authorities.txt");

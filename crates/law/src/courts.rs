//! The courts and tribunals of `data/courts.txt`.

use std::sync::LazyLock;

use peshkar_text::{Key, key};

use crate::table::rows;

pub struct Court {
    pub name: &'static str,
    /// The words that mark it, as the table spells them and as keys.
    pub spelling: &'static str,
    pub words: Vec<Key>,
    codes: Vec<Key>,
    act: Option<&'static str>,
}

impl Court {
    pub fn is_high(&self) -> bool {
        self.name.starts_with("High Court")
    }
}

pub static COURTS: LazyLock<Vec<Court>> = LazyLock::new(|| {
    let keys = |cell: Option<&str>| cell.unwrap_or_default().split_whitespace().map(key).collect();
    let court = |row| {
        let cells: Vec<&'static str> = Iterator::collect(row);
        let cell = |index: usize| cells.get(index).copied();
        Court {
            name: cells[0],
            spelling: cells[1],
            words: keys(cell(1)),
            codes: keys(cell(2)),
            act: cell(3),
        }
    };
    rows(include_str!("../data/courts.txt")).map(court).collect()
});

/// The court for which a code such as `DHC` stands.
pub fn of_code(code: &str) -> Option<&'static str> {
    let code = key(code);
    COURTS.iter().find(|court| court.codes.contains(&code)).map(|court| court.name)
}

/// The Act under which a tribunal sits, which its orders call "the Act" without naming it.
pub fn act_of(name: &str) -> Option<&'static str> {
    COURTS.iter().find(|court| court.name == name)?.act
}

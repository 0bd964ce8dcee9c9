//! The commands that work on a library: `library`, `search`, `cites`, `check` and `mcp`.

pub(crate) mod cites;
pub mod job;
pub(crate) mod manage;
mod option;
mod print;
pub(crate) mod search;

pub use option::LibraryOption;

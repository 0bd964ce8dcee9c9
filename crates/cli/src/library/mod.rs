//! The commands that work on a library: `library`, `search`, `cites`, `check` and `mcp`.

pub(crate) mod check;
pub(crate) mod cites;
pub mod job;
pub(crate) mod manage;
pub(crate) mod mcp;
mod option;
mod print;
pub(crate) mod search;

pub use option::LibraryOption;

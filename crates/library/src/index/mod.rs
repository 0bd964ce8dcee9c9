//! The tantivy index, which holds one document for each judgment.

pub(crate) mod class;
pub(crate) mod entry;
pub(crate) mod link;
pub(crate) mod outline;
pub(crate) mod schema;
pub(crate) mod sheet;
pub(crate) mod snapshot;
pub(crate) mod stream;
pub(crate) mod terms;
pub(crate) mod writer;

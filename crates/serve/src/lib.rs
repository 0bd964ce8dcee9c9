//! The review page and the HTTP API: a thin shell over one [`peshkar::Analyzer`].
//!
//! Sockets are served on one thread. Analysis runs on a fixed pool behind a bounded queue.
//! Nothing about a review stays in memory between requests: the [`Store`] is the only state.

mod api;
mod assets;
mod corrections;
mod error;
mod guard;
mod server;
mod store;
mod upload;
mod workers;

pub use server::{Server, Settings, StartError};
pub use store::{Store, StoreError};

/// What every request handler shares.
struct App {
    analyzer: peshkar::Analyzer,
    reading: peshkar_read::Options,
    store: Store,
    uploads: upload::Limits,
    analysts: workers::Workers,
    /// A pool of its own, so that a correction never waits behind a long analysis.
    clerks: workers::Workers,
}

type Shared = std::sync::Arc<App>;

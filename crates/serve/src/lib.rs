//! The research page and the HTTP API: a thin shell over one [`peshkar::Analyzer`] and one library.
//!
//! Sockets are served on one thread. Analysis runs on a fixed pool behind a bounded queue.
//! Nothing about a judgment stays in memory between requests: the [`Store`] is the only state.

mod api;
mod app;
mod assets;
mod connections;
mod corrections;
mod guard;
mod reply;
mod schema;
mod server;
mod store;
mod upload;
mod workers;

pub use server::{Server, Settings, StartError};
pub use store::Store;

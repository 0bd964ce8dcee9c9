//! What every request handler shares.

use std::sync::Arc;

use axum::extract::FromRef;

use crate::reply::Result;
use crate::store::Store;
use crate::upload::Limits;
use crate::workers::Workers;

pub(crate) struct App {
    pub store: Store,
    pub reading: peshkar_read::Options,
    pub uploads: Limits,
    pub analysts: Workers,
    /// A pool of its own, so that a search or a correction never waits behind a long analysis.
    pub clerks: Workers,
}

pub(crate) type Shared = Arc<App>;

pub(crate) trait Job: FnOnce(&App) -> Result + Send + 'static {}

impl<F: FnOnce(&App) -> Result + Send + 'static> Job for F {}

impl App {
    pub async fn by_analyst(self: Shared, job: impl Job) -> Result {
        Arc::clone(&self).analysts.run(move || job(&self)).await
    }

    pub async fn by_clerk(self: Shared, job: impl Job) -> Result {
        Arc::clone(&self).clerks.run(move || job(&self)).await
    }
}

impl FromRef<Shared> for Limits {
    fn from_ref(app: &Shared) -> Self {
        app.uploads.clone()
    }
}

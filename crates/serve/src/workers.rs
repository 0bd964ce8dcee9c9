//! A fixed pool of threads behind a bounded queue.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::{Semaphore, oneshot};

use crate::reply::{Refusal, Result};

pub(crate) struct Workers {
    pool: rayon::ThreadPool,
    places: Arc<Semaphore>,
}

impl Workers {
    pub fn new(threads: usize, queue: usize) -> io::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let places = Arc::new(Semaphore::new(queue.min(Semaphore::MAX_PERMITS)));
        Ok(Self { pool: pool.map_err(io::Error::other)?, places })
    }

    /// Runs a job in its turn, or refuses at once if the queue is full.
    pub async fn run(&self, job: impl FnOnce() -> Result + Send + 'static) -> Result {
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| Refusal::busy())?;
        let (reply, replied) = oneshot::channel();
        self.pool.spawn(move || {
            // A client that has hung up is owed nothing.
            let outcome = (!reply.is_closed()).then(|| catch_unwind(AssertUnwindSafe(job)));
            drop(place);
            if let Some(Ok(result)) = outcome {
                let _ = reply.send(result);
            }
        });
        let message = "peshkar failed on this request; the server's standard error says where";
        replied.await.map_err(|_| Refusal::internal(message))?
    }
}

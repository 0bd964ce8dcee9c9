//! What a thread does with one input.

use std::io;
use std::sync::Arc;

use peshkar_document::{Document, Failure};
use peshkar_read::Item;
use peshkar_write::Record;

use crate::Pipeline;
use crate::resume::{Origin, Reusable, Stored};

#[derive(Clone)]
pub(crate) struct Work {
    pub pipeline: Pipeline,
    pub write: peshkar_write::Options,
    pub aliases: Vec<(String, String)>,
    /// Where the output keeps a ledger, the results that it already holds.
    pub reusable: Option<Arc<Reusable>>,
}

pub(crate) struct Done {
    pub position: u64,
    pub origin: Option<Origin>,
    /// An earlier run's result for the same content, in place of `results`.
    pub stored: Option<Stored>,
    /// One, or one for each case of a file that holds several.
    pub results: Vec<Encoded>,
}

pub(crate) struct Encoded {
    pub id: String,
    pub record: io::Result<Record>,
    pub failure: Option<Failure>,
}

impl Work {
    pub fn run(&self, mut item: Item) -> Done {
        let position = item.position();
        let origin = self.reusable.as_ref().map(|_| Origin::of(&mut item, |id| self.rename(id)));
        let stored = self.reusable.as_ref().zip(origin.as_ref());
        let stored = stored.and_then(|(reusable, origin)| reusable.find(origin));
        let judgments = if stored.is_some() { Vec::new() } else { item.read_all() };
        let results = judgments.into_iter().map(|judgment| {
            let mut result = judgment.and_then(|judgment| self.pipeline.process(judgment));
            let (Ok(Document { id, .. }) | Err(Failure { id, .. })) = &mut result;
            self.rename(id);
            let (id, failure) = (id.clone(), result.as_ref().err().cloned());
            Encoded { id, record: self.write.encode(result), failure }
        });
        Done { position, origin, stored, results: results.collect() }
    }

    fn rename(&self, id: &mut String) {
        if let Some((old, new)) = self.aliases.iter().find(|(old, _)| id.starts_with(old)) {
            id.replace_range(..old.len(), new);
        }
    }
}

//! Fills in the entity types that some labelled texts never use.

use peshkar_document::Entity;

use super::Dataset;
use crate::text::Text;
use crate::{Model, Task};

impl Dataset {
    /// The same documents, with a model's own entities of each type that they never use.
    ///
    /// People who teach a model a new type mark only that. Left so, the texts would also teach that
    /// a date is no date. A review stays as it is, since there a person has seen every type.
    pub fn completed_by(mut self, model: &Model) -> Self {
        let used = self.labels();
        let has_unused = model.info().labels.iter().any(|label| !used.contains(label));
        let Ok(tagger) = model.entity_tagger() else { return self };
        if self.task != Task::Entities || !has_unused {
            return self;
        }
        for labelled in self.documents.iter_mut().filter(|labelled| labelled.checked.is_none()) {
            let document = &mut labelled.document;
            let own = &document.entities;
            let is_clear = |found: &Entity| {
                let next = own.partition_point(|entity| entity.span.end <= found.span.start);
                own.get(next).is_none_or(|entity| found.span.end <= entity.span.start)
            };
            let mut found = tagger.entities(&Text::new(&document.text, &document.footnotes));
            found.retain(|entity| !used.contains(&entity.label) && is_clear(entity));
            document.entities.extend(found);
            document.entities.sort_by_key(|entity| entity.span.start);
        }
        self
    }
}

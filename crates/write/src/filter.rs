//! Keeps only some roles or entity types.

use peshkar_document::{Document, Label, Voice};

/// Whoever asks for these wants what binds: neither a separate opinion's nor a quotation's.
const COURTS_OWN: [&str; 4] = ["RATIO", "RPC", "Ratio of the decision", "Ruling by Present Court"];

/// Which labels to keep. An empty list keeps them all.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Filter {
    /// Keep the sentences with these roles, and only the entities in them.
    pub roles: Vec<Label>,
    /// Keep the entities of these types.
    pub entities: Vec<Label>,
}

impl Filter {
    /// Drops what is not wanted, and renumbers what refers to the rest. An authority goes with its
    /// last mention; the text and the case card stay whole.
    pub fn apply(&self, document: &mut Document) {
        if self.roles.is_empty() && self.entities.is_empty() {
            return;
        }
        let is_wanted: Vec<_> =
            (0..document.sentences.len()).map(|index| self.wants(document, index)).collect();
        let mut is_wanted = is_wanted.into_iter();
        let sentences = retain(&mut document.sentences, |_| is_wanted.next() == Some(true));
        let mut kept = std::mem::take(&mut document.entities);
        let entities = retain(&mut kept, |entity| {
            allows(&self.entities, &entity.label)
                && (self.roles.is_empty() || document.sentence_at(entity.span.start).is_some())
        });
        document.entities = kept;

        renumber(&mut document.summary, &sentences);
        document.statutes.retain_mut(|statute| renumber(&mut statute.mentions, &entities));
        document.provisions.retain_mut(|provision| renumber(&mut provision.mentions, &entities));
        document.people.retain_mut(|person| renumber(&mut person.mentions, &entities));
        for opinion in &mut document.opinions {
            renumber(&mut opinion.summary, &sentences);
        }
        let precedents = retain(&mut document.precedents, |precedent| {
            renumber(&mut precedent.sentences, &sentences);
            precedent.treatment_sentence = moved(precedent.treatment_sentence, &sentences);
            renumber(&mut precedent.mentions, &entities)
        });
        for quotation in &mut document.quotations {
            quotation.precedent = moved(quotation.precedent, &precedents);
        }
    }

    fn wants(&self, document: &Document, index: usize) -> bool {
        let role = &document.sentences[index].role;
        let is_the_courts = || document.voice(index) == Voice::Court;
        self.roles.is_empty()
            || self.roles.contains(role) && (!COURTS_OWN.contains(&&**role) || is_the_courts())
    }
}

fn allows(wanted: &[Label], label: &Label) -> bool {
    wanted.is_empty() || wanted.contains(label)
}

/// Drops items, and returns the new position of each old one.
fn retain<T>(items: &mut Vec<T>, mut keep: impl FnMut(&mut T) -> bool) -> Vec<Option<usize>> {
    let mut next = 0..;
    let mut positions = Vec::with_capacity(items.len());
    items.retain_mut(|item| {
        let kept = keep(item);
        positions.push(if kept { next.next() } else { None });
        kept
    });
    positions
}

/// Moves indices to their new positions, and says whether any is left.
fn renumber(indices: &mut Vec<usize>, positions: &[Option<usize>]) -> bool {
    *indices = indices.iter().filter_map(|&index| moved(Some(index), positions)).collect();
    !indices.is_empty()
}

fn moved(index: Option<usize>, positions: &[Option<usize>]) -> Option<usize> {
    *positions.get(index?)?
}

//! Turns an authority's list of mentions round: from each entity to what it cites.

use peshkar_document::{Document, Precedent, Provision, Statute};

/// What one entity cites.
#[derive(Debug, Clone, Default)]
pub(crate) struct Link<'a> {
    pub statute: Option<&'a Statute>,
    /// One mention may list several, as in "Sections 302 and 34".
    pub provisions: Vec<&'a Provision>,
    pub precedent: Option<&'a Precedent>,
}

/// A link for each of the document's entities.
pub(crate) fn links(document: &Document) -> Vec<Link<'_>> {
    let mut links = vec![Link::default(); document.entities.len()];
    for statute in &document.statutes {
        statute.mentions.iter().for_each(|&index| links[index].statute = Some(statute));
    }
    for provision in &document.provisions {
        provision.mentions.iter().for_each(|&index| links[index].provisions.push(provision));
    }
    for precedent in &document.precedents {
        precedent.mentions.iter().for_each(|&index| links[index].precedent = Some(precedent));
    }
    links
}

impl Link<'_> {
    /// The authority's full name. Provisions are worded by `word`, and set apart by semicolons.
    pub fn name(&self, word: impl Fn(&Provision) -> String) -> Option<String> {
        if self.provisions.is_empty() {
            let statute = self.statute.map(|statute| statute.name.clone());
            return self.precedent.map(Precedent::to_string).or(statute);
        }
        Some(self.provisions.iter().map(|provision| word(provision)).collect::<Vec<_>>().join("; "))
    }
}

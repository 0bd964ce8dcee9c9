//! Members of an archive that only point to another member.
//!
//! An archive is streamed, so a link's target has passed by the time it is met. The links are
//! gathered, and a second pass over the input reads their targets alone.

use std::collections::BTreeMap;

/// The ids of links, under the id of their target.
#[derive(Default)]
pub(super) struct Links(BTreeMap<String, Vec<String>>);

impl Links {
    pub fn add(&mut self, link: String, target: String) {
        self.0.entry(target).or_default().push(link);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The links to this member, which are then forgotten.
    pub fn take(&mut self, target: &str) -> Option<Vec<String>> {
        self.0.remove(target)
    }

    /// Whether a target lies in this member, which is then an archive itself.
    pub fn lead_into(&self, member: &str) -> bool {
        let prefix = format!("{member}!");
        self.0.range(prefix.clone()..).next().is_some_and(|(target, _)| target.starts_with(&prefix))
    }

    /// Each link with its target.
    pub fn into_pairs(self) -> impl Iterator<Item = (String, String)> {
        let pairs = |(target, links): (String, Vec<String>)| {
            links.into_iter().map(move |link| (link, target.clone()))
        };
        self.0.into_iter().flat_map(pairs)
    }
}

//! Gathers the statutes, provisions and precedents, and files them in the document.

use peshkar_document::{Document, Precedent, Provision, Statute};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::claims::{self, Claim};
use crate::precedent::{self, Group};
use crate::provision::Cited;
use crate::statute::{Statutes, Way};
use crate::words::{Run, Words};

/// Each authority, with the words that cite it.
#[derive(Default)]
pub struct Authorities {
    statutes: Vec<(Statute, Vec<Claim>)>,
    provisions: Vec<(Provision, Vec<Claim>)>,
    precedents: Vec<(Precedent, Vec<Claim>)>,
}

impl Authorities {
    pub fn gather(
        words: &Words,
        statutes: &Statutes,
        cited: Vec<Cited>,
        groups: Vec<Group>,
    ) -> Self {
        // A cause title alone may end in lists of cases, which the corpus leaves unlabelled.
        let is_prose =
            |at: isize| words.is_lower(at) && words.is_lower(at + 1) && words.is_lower(at + 2);
        let prose = if words.title == 0 {
            0
        } else {
            (words.title..words.end)
                .find(|&at| is_prose(at))
                .map_or(words.end, |at| words.sentence(at).start)
        };
        let claim = |run: &Run, label, certain| Claim {
            span: words.span(run),
            label,
            certain: certain && run.start >= prose.max(words.title),
        };
        let mut all = Self::default();

        let mut meanings = statutes.meanings.clone();
        let mut has_provision = vec![false; statutes.mentions.len()];
        let mut is_sure = vec![false; statutes.laws.len()];
        for (cited, tie) in cited.iter().filter_map(|cited| Some((cited, cited.tie?))) {
            (meanings[tie], has_provision[tie]) = (meanings[tie].or(cited.law), true);
        }
        let known =
            || meanings.iter().enumerate().filter_map(|(index, law)| Some((index, (*law)?)));
        // Where each Act is first named, as a sentence.
        let mut introduced = vec![usize::MAX; statutes.laws.len()];
        for (index, law) in known().filter(|&(index, _)| statutes.mentions[index].is_named()) {
            is_sure[law] |= has_provision[index] || statutes.mentions[index].certain;
            if introduced[law] == usize::MAX {
                introduced[law] = words.sentence_index(statutes.mentions[index].run.start);
            }
        }
        let named = statutes
            .laws
            .iter()
            .map(|law| Statute { name: law.name.clone(), mentions: Vec::new() });
        all.statutes = named.map(|statute| (statute, Vec::new())).collect();
        for (index, law) in known() {
            let mention = &statutes.mentions[index];
            let certain = match mention.way {
                Way::Name | Way::Acronym => is_sure[law],
                Way::This => false,
                _ => is_sure[law] && introduced[law] < words.sentence_index(mention.run.start),
            };
            all.statutes[law].1.push(claim(&mention.run, "STATUTE", certain));
        }

        let mut places = FxHashMap::default();
        for Cited { run, certain, mut provision, law, .. } in cited {
            let key =
                (provision.kind.clone(), provision.number.clone(), provision.rule.clone(), law);
            let place = *places.entry(key).or_insert(all.provisions.len());
            if place == all.provisions.len() {
                provision.statute = law.map(|law| statutes.laws[law].name.clone());
                all.provisions.push((provision, Vec::new()));
            }
            all.provisions[place].1.push(claim(&run, "PROVISION", certain));
        }

        for group in groups {
            let is_bare =
                group.second.is_none() && !group.citations.is_empty() && group.places.len() == 1;
            let claims = match &group.places[..] {
                [(run, _)] if is_bare => {
                    let citations = group.citations[0].run.start
                        ..group.citations[group.citations.len() - 1].run.end;
                    let is_wanted = words.end > crate::EXTRACT || words.tagged_at(citations.end - 1, "PRECEDENT").is_some();
vec![claim(run, "PRECEDENT", false), claim(&citations, "CASE_NUMBER", is_wanted)]
                }
                places => {
                    places.iter().map(|(run, certain)| claim(run, "PRECEDENT", *certain)).collect()
                }
            };
            let name = group.name();
            let citations = group.citations.into_iter().map(|citation| citation.text).collect();
            all.precedents.push((Precedent { name, citations, ..Precedent::default() }, claims));
        }
        all
    }

    /// Every claim that any authority makes.
    pub fn claims(&self) -> Vec<Claim> {
        let statutes = self.statutes.iter().map(|(_, claims)| claims);
        let provisions = self.provisions.iter().map(|(_, claims)| claims);
        let precedents = self.precedents.iter().map(|(_, claims)| claims);
        precedents.chain(statutes).chain(provisions).flatten().cloned().collect()
    }

    /// Keeps the authorities that some entity bears out.
    pub fn file(self, document: &mut Document) {
        let mentions = |claims: &[Claim]| claims::mentions(&document.entities, claims);
        let provisions = self
            .provisions
            .into_iter()
            .map(|(provision, claims)| Provision { mentions: mentions(&claims), ..provision });
        let provisions: Vec<_> =
            provisions.filter(|provision| !provision.mentions.is_empty()).collect();

        let used: FxHashSet<_> =
            provisions.iter().filter_map(|provision| provision.statute.as_ref()).collect();
        let statutes = self
            .statutes
            .into_iter()
            .map(|(statute, claims)| Statute { mentions: mentions(&claims), ..statute });
        let mut statutes: Vec<_> = statutes
            .filter(|statute| !statute.mentions.is_empty() || used.contains(&statute.name))
            .collect();
        statutes.sort_by_key(|statute| statute.mentions.first().copied().unwrap_or(usize::MAX));

        let precedents = self
            .precedents
            .into_iter()
            .map(|(precedent, claims)| Precedent { mentions: mentions(&claims), ..precedent });
        let precedents = precedents.filter(|precedent| !precedent.mentions.is_empty());
        let precedents = precedents.map(|precedent| with_places(document, precedent)).collect();
        (document.statutes, document.provisions, document.precedents) =
            (statutes, provisions, precedents);
    }
}

fn with_places(document: &Document, precedent: Precedent) -> Precedent {
    let sentences = precedent::citing_sentences(document, &precedent.mentions);
    let citing = || sentences.iter().map(|&index| &document.sentences[index]);
    let paragraphs = distinct(citing().filter_map(|sentence| sentence.paragraph.as_deref()));
    let roles = distinct(citing().map(|sentence| sentence.role.as_str()));
    Precedent { paragraphs, roles, sentences, ..precedent }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    names.filter(|name| !name.is_empty() && seen.insert(*name)).map(String::from).collect()
}

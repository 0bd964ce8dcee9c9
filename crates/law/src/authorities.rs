//! Gathers the statutes, provisions and precedents, and files them in the document.

use peshkar_document::{Document, Precedent, Provision, Statute};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::claims::{self, Claim};
use crate::criminal_codes;
use crate::precedent::{self, Group, Particulars};
use crate::provision::Cited;
use crate::statute::{Statutes, Way};
use crate::words::{At, Run, Words};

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
        is_decided: bool,
    ) -> Self {
        let claimer = Claimer::new(words, is_decided);
        Self {
            statutes: claim_statutes(&claimer, statutes, &cited),
            provisions: claim_provisions(&claimer, statutes, cited),
            precedents: claim_precedents(&claimer, groups),
        }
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
        let precedents =
            precedents.map(|precedent| precedent::with_places(document, precedent)).collect();
        (document.statutes, document.provisions, document.precedents) =
            (statutes, provisions, precedents);
    }
}

/// How many tokens a text may have after its cause title, and still be no more than a title.
const SHORTEST_BODY: At = 100;

struct Claimer<'a> {
    words: &'a Words<'a>,
    /// Where prose begins. The corpus labels no authority in a title, nor in lists that end one.
    prose: At,
    /// Whether a judgment follows the title, whose provisions must then be listed too.
    has_body: bool,
}

impl<'a> Claimer<'a> {
    fn new(words: &'a Words<'a>, is_decided: bool) -> Self {
        let is_prose = |&at: &At| words.title == 0 || (at..at + 3).all(|at| words.is_lower(at));
        let prose = (words.title..words.end)
            .find(is_prose)
            .map_or(words.end, |at| words.sentence(at).start);
        let prose = prose.max(words.title);
        Self { words, prose, has_body: is_decided || words.end - prose > SHORTEST_BODY }
    }

    /// A claim on a provision that is tied to its Act, or on that Act. It holds in a title too.
    fn claim_tied(&self, run: &Run, label: &'static str, certain: bool) -> Claim {
        let certain = certain && (self.has_body || run.start >= self.prose);
        Claim { certain, ..self.claim(run, label, certain) }
    }

    fn claim(&self, run: &Run, label: &'static str, certain: bool) -> Claim {
        Claim {
            span: self.words.span(run),
            label,
            certain: certain && run.start >= self.prose,
            case: 0,
        }
    }
}

fn claim_statutes(
    claimer: &Claimer,
    statutes: &Statutes,
    cited: &[Cited],
) -> Vec<(Statute, Vec<Claim>)> {
    let words = claimer.words;
    let mut meanings = statutes.meanings.clone();
    let mut has_provision = vec![false; statutes.mentions.len()];
    let mut is_sure = vec![false; statutes.laws.len()];
    for (cited, tie) in cited.iter().filter_map(|cited| Some((cited, cited.tie?))) {
        (meanings[tie], has_provision[tie]) = (meanings[tie].or(cited.law), true);
    }
    let known = || meanings.iter().enumerate().filter_map(|(index, law)| Some((index, (*law)?)));
    // Where each Act is first named, as a sentence.
    let mut introduced = vec![usize::MAX; statutes.laws.len()];
    for (index, law) in known().filter(|&(index, _)| statutes.mentions[index].is_named()) {
        is_sure[law] |= has_provision[index] || statutes.mentions[index].certain;
        if introduced[law] == usize::MAX {
            introduced[law] = words.sentence_index(statutes.mentions[index].run.start);
        }
    }
    let named =
        statutes.laws.iter().map(|law| Statute { name: law.name.clone(), mentions: Vec::new() });
    let mut all: Vec<_> = named.map(|statute| (statute, Vec::new())).collect();
    for (index, law) in known() {
        let mention = &statutes.mentions[index];
        let certain = match mention.way {
            Way::Name | Way::Acronym => is_sure[law],
            Way::This => false,
            _ => is_sure[law] && introduced[law] < words.sentence_index(mention.run.start),
        };
        let claim = if has_provision[index] { Claimer::claim_tied } else { Claimer::claim };
        all[law].1.push(claim(claimer, &mention.run, "STATUTE", certain));
    }

    all
}

fn claim_provisions(
    claimer: &Claimer,
    statutes: &Statutes,
    cited: Vec<Cited>,
) -> Vec<(Provision, Vec<Claim>)> {
    let mut all = Vec::new();
    let mut places = FxHashMap::default();
    for Cited { run, certain, mut provision, law, tie, .. } in cited {
        let key = (provision.kind.clone(), provision.number.clone(), provision.rule.clone(), law);
        let place = *places.entry(key).or_insert(all.len());
        if place == all.len() {
            provision.statute = law.map(|law| statutes.laws[law].name.clone());
            criminal_codes::fill(&mut provision);
            all.push((provision, Vec::new()));
        }
        let claim = if tie.is_some() { Claimer::claim_tied } else { Claimer::claim };
        all[place].1.push(claim(claimer, &run, "PROVISION", certain));
    }

    all
}

fn claim_precedents(claimer: &Claimer, groups: Vec<Group>) -> Vec<(Precedent, Vec<Claim>)> {
    let (words, mut all) = (claimer.words, Vec::new());
    for group in groups {
        let is_bare =
            !group.has_whole_name() && !group.citations.is_empty() && group.places.len() == 1;
        let mut claims: Vec<_> = match &group.places[..] {
            [(run, _)] if is_bare => {
                let citations = group.citations[0].run.start
                    ..group.citations[group.citations.len() - 1].run.end;
                let is_wanted = !words.is_extract();
                vec![
                    claimer.claim(run, "PRECEDENT", false),
                    claimer.claim(&citations, "CASE_NUMBER", is_wanted),
                ]
            }
            places => places
                .iter()
                .map(|(run, certain)| claimer.claim(run, "PRECEDENT", *certain))
                .collect(),
        };
        claims.iter_mut().for_each(|claim| claim.case = all.len() + 1);
        let name = group.name();
        let citations = group.citations.into_iter().map(|cite| cite.citation.to_string()).collect();
        let Particulars { case_number, court, date } = group.particulars;
        all.push((
            Precedent { name, citations, case_number, court, date, ..Precedent::default() },
            claims,
        ));
    }
    all
}

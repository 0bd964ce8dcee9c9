//! Finds, for each cited case, the sentences that may say how the court treats it.

use std::collections::BTreeMap;

use peshkar_document::{Precedent, Voice};
use peshkar_text::{Key, key};
use rustc_hash::FxHashMap;

use super::remark::{Remark, Target};
use super::stand::{Attitude, Speaker, Stand};
use crate::citation::court_named;
use crate::cues::{Cue, Cues};
use crate::names::is_body;
use crate::precedent::{anchor_of, is_stray_note};
use crate::table::words_of;
use crate::words::{Run, STATES, Words};

/// How many of the court's own sentences after a mention may still be about the case.
const REACH: usize = 14;
/// The same for a sentence that has no phrase of the table.
const SILENT_REACH: usize = 1;
/// How many cases may be named in between.
const MOST_BETWEEN: usize = 4;
/// One sentence is weighed for no more cases than this, which keeps the time linear.
const MOST_CASES: usize = 40;

/// How a sentence is tied to a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Names,
    /// It comes this many of the court's sentences after a mention, and after so many that name
    /// other cases.
    After {
        distance: usize,
        between: usize,
    },
    /// It comes straight before a mention.
    Before,
    /// It has a word of the case's name.
    Recalls,
    /// It names the High Court that decided the case.
    SameCourt,
    /// It speaks of "the contrary view", which the case was said to take.
    Contrary,
}

/// The sentences of a judgment that bear on its precedents.
pub struct Reading {
    pub remarks: BTreeMap<usize, Remark>,
    /// For each case, its sentences in the court's own voice.
    pub links: Vec<Vec<(usize, Link)>>,
    /// For each case, the short name of its court, such as `SC` or `Bom`.
    pub courts: Vec<Option<&'static str>>,
    /// For each case, whether it is said to take a contrary view.
    pub is_contrary: Vec<bool>,
}

impl Reading {
    pub fn new(words: &Words, cues: &Cues) -> Self {
        let precedents = &words.document.precedents;
        let mut reader = Reader::new(words, cues);
        let named: Vec<usize> = reader.mentions.keys().copied().collect();
        let mut links = vec![Vec::new(); precedents.len()];
        for (place, &sentence) in named.iter().enumerate() {
            reader.link_around(sentence, &named[place + 1..], &mut links);
        }
        let courts =
            precedents.iter().enumerate().map(|(case, own)| reader.court_of(case, own)).collect();
        let is_contrary = precedents.iter().map(|own| reader.is_contrary(own)).collect();
        let mut reading = Self { remarks: BTreeMap::new(), links, courts, is_contrary };
        reading.link_from_afar(&mut reader, named.first().copied().unwrap_or(usize::MAX));
        reading.remarks = reader.remarks;
        reading
    }

    /// Links the sentences that disapprove or distinguish a case pages after it was named.
    fn link_from_afar(&mut self, reader: &mut Reader, first: usize) {
        let words = reader.words;
        let precedents = &words.document.precedents;
        let mut by_court: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (case, court) in self.courts.iter().enumerate() {
            by_court.entry(court.unwrap_or_default()).or_default().push(case);
        }
        let contrary: Vec<_> =
            (0..precedents.len()).filter(|&case| self.is_contrary[case]).collect();
        let is_against =
            |stand: &Stand| stand.speaker == Speaker::Court && stand.attitude.is_against();
        let against =
            reader.stands.range(first..).filter(|(_, stands)| stands.iter().any(is_against));
        for sentence in against.map(|(&sentence, _)| sentence).collect::<Vec<_>>() {
            if words.document.voice(sentence) != Voice::Court {
                continue;
            }
            let remark = reader.remark(sentence);
            let mut found: Vec<(&[usize], Link)> = Vec::new();
            for (index, (run, target)) in remark.targets.iter().enumerate() {
                // "The Bombay High Court in A v. B" is about that case alone.
                let next = remark.targets.get(index + 1);
                let has_case = next.is_some_and(|(next, target)| {
                    !matches!(target, Target::Court(_)) && next.start < run.end + 14
                });
                match target {
                    Target::Recalled(case) => {
                        found.push((std::slice::from_ref(case), Link::Recalls))
                    }
                    Target::Court(court) if !has_case => {
                        found.extend(by_court.get(court).map(|cases| (&cases[..], Link::SameCourt)))
                    }
                    _ => {}
                }
            }
            if remark.stands.iter().any(|stand| stand.attitude == Attitude::Conflicts) {
                found.push((&contrary, Link::Contrary));
            }
            for (cases, link) in found {
                for &case in cases.iter().take(MOST_CASES) {
                    let sentences = &precedents[case].sentences;
                    let is_later = sentences.first().is_some_and(|&first| first <= sentence);
                    if is_later && self.links[case].last() != Some(&(sentence, link)) {
                        self.links[case].push((sentence, link));
                    }
                }
            }
        }
    }
}

/// The case that each word recalls, where it opens the name of a party to just one.
fn recalling_words(precedents: &[Precedent]) -> FxHashMap<Key, Option<usize>> {
    let mut cases = FxHashMap::default();
    for (case, precedent) in precedents.iter().enumerate() {
        let is_telling =
            |word: &&str| word.len() > 4 && !STATES.contains(&key(word)) && !is_body(word);
        let parties = precedent.name.iter().flat_map(|name| name.split(" v. "));
        for word in parties.flat_map(|party| words_of(party).filter(is_telling).take(2)) {
            let own = cases.entry(key(word)).or_insert(Some(case));
            *own = own.filter(|&own| own == case);
        }
    }
    cases
}

/// Reads sentences as they are asked for.
struct Reader<'a> {
    words: &'a Words<'a>,
    mentions: BTreeMap<usize, Vec<(Run, usize)>>,
    stands: BTreeMap<usize, Vec<Stand>>,
    recalling: FxHashMap<Key, Option<usize>>,
    remarks: BTreeMap<usize, Remark>,
}

impl<'a> Reader<'a> {
    fn new(words: &'a Words<'a>, cues: &Cues) -> Self {
        let document = words.document;
        let mut mentions: BTreeMap<usize, Vec<(Run, usize)>> = BTreeMap::new();
        for (case, precedent) in document.precedents.iter().enumerate() {
            for span in precedent.mentions.iter().map(|&mention| &document.entities[mention].span) {
                let (offset, run) = match anchor_of(document, span.start) {
                    Some(anchor) => (anchor, words.at_offset(anchor)..words.at_offset(anchor)),
                    None => (span.start, words.run(span)),
                };
                if let Some(sentence) =
                    document.sentence_at(offset).filter(|_| !is_stray_note(words, &run))
                {
                    mentions.entry(sentence).or_default().push((run, case));
                }
            }
        }
        mentions.values_mut().for_each(|all| all.sort_by_key(|(run, _)| run.start));

        let first = mentions
            .keys()
            .next()
            .map_or(usize::MAX, |&first| document.sentences[first.saturating_sub(1)].span.start);
        let mut stands: BTreeMap<usize, Vec<Stand>> = BTreeMap::new();
        let mut sentence = 0;
        for at in cues.of(Cue::Treatment) {
            let offset = words.span(&(at..at + 1)).start;
            while document.sentences.get(sentence).is_some_and(|own| own.span.end <= offset) {
                sentence += 1;
            }
            let Some(own) = document.sentences.get(sentence) else { break };
            if offset >= first.max(own.span.start)
                && !own.quoted
                && document.quotation_at(offset).is_none()
                && let Some(stand) = Stand::read(words, at, words.at_offset(own.span.start))
            {
                stands.entry(sentence).or_default().push(stand);
            }
        }
        Self {
            words,
            mentions,
            stands,
            recalling: recalling_words(&document.precedents),
            remarks: BTreeMap::new(),
        }
    }

    fn remark(&mut self, sentence: usize) -> &Remark {
        self.remarks.entry(sentence).or_insert_with(|| {
            let run = self.words.run(&self.words.document.sentences[sentence].span);
            let words = self.words;
            let stands: Vec<_> = self
                .stands
                .get(&sentence)
                .into_iter()
                .flatten()
                .take(MOST_CASES)
                .cloned()
                .collect();
            let mentions = self.mentions.get(&sentence).into_iter().flatten().take(MOST_CASES);
            let mut targets: Vec<_> =
                mentions.map(|(run, case)| (run.clone(), Target::Case(*case))).collect();
            for at in run
                .clone()
                .filter(|&at| !stands.is_empty() && words.is_capital(at))
                .take(MOST_CASES)
            {
                let is_short_name = words.any(at + 1..at + 6, keys!("case cases supra decision"))
                    || words.is(at - 1, keys!("in overrule rule"));
                if is_short_name
                    && targets.iter().all(|(run, _)| !(run.start..run.end + 2).contains(&at))
                    && let Some(&Some(case)) = self.recalling.get(&words.key(at))
                {
                    targets.push((at..at + 1, Target::Recalled(case)));
                }
            }
            Remark::read(words, run, stands, targets)
        })
    }

    /// Links a sentence that names cases, and those around it, to those cases.
    fn link_around(&mut self, named: usize, later: &[usize], links: &mut [Vec<(usize, Link)>]) {
        let document = self.words.document;
        let mut cases: Vec<_> = self.remark(named).cases().map(|(_, case)| case).collect();
        cases.sort_unstable();
        cases.dedup();
        let is_courts = |sentence: &usize| document.voice(*sentence) == Voice::Court;
        if !is_courts(&named) {
            return;
        }
        let mut found = vec![(named, Link::Names)];
        let before = named.checked_sub(1).filter(|before| {
            self.stands.contains_key(before) && !self.mentions.contains_key(before)
        });
        found.extend(before.filter(is_courts).map(|before| (before, Link::Before)));
        let after = (named + 1..document.sentences.len()).take(8 * REACH).filter(is_courts);
        for (distance, sentence) in (1..=REACH).zip(after) {
            let passed = later.iter().take_while(|&&other| other < sentence);
            let between = passed.filter(|other| is_courts(other)).count();
            if between > MOST_BETWEEN {
                break;
            }
            let is_silent = distance <= SILENT_REACH && !self.mentions.contains_key(&sentence);
            if is_silent || self.stands.contains_key(&sentence) {
                found.push((sentence, Link::After { distance, between }));
            }
        }
        for (sentence, link) in found {
            self.remark(sentence);
            for &case in &cases {
                // A later mention of the case takes over from this one.
                let own = &document.precedents[case].sentences;
                let names = |other: &&usize| {
                    self.mentions
                        .get(other)
                        .is_some_and(|all| all.iter().any(|&(_, own)| own == case))
                };
                let next = own[own.partition_point(|&other| other <= named)..].iter().find(names);
                if next.is_none_or(|&next| sentence < next || !is_courts(&next)) {
                    links[case].push((sentence, link));
                }
            }
        }
    }

    /// A case's court, from its citations or else from the words before its name.
    fn court_of(&self, case: usize, precedent: &Precedent) -> Option<&'static str> {
        let of_citation = |citation: &String| {
            words_of(citation).find_map(|word| match word {
                "SCR" | "INSC" | "SCALE" => Some("SC"),
                "SCC" if !citation.contains("OnLine") => Some("SC"),
                "AC" | "KB" | "QB" | "QBD" | "WLR" | "US" | "IA" | "Ch" => Some("PC"),
                "All" if citation.contains(" ER") => Some("PC"),
                "Cri" | "Civ" | "Tax" | "Cr" => None,
                _ => court_named(word),
            })
        };
        let said = |sentence: &usize| {
            let remark = self.remarks.get(sentence)?;
            let (run, _) = remark.cases().find(|&(_, own)| own == case)?;
            remark.courts().rfind(|&(at, _)| at < run.start).map(|(_, court)| court)
        };
        precedent
            .citations
            .iter()
            .find_map(of_citation)
            .or_else(|| precedent.sentences.iter().find_map(said))
    }

    fn is_contrary(&self, precedent: &Precedent) -> bool {
        let conflicts =
            |stands: &Vec<Stand>| stands.iter().any(|stand| stand.attitude == Attitude::Conflicts);
        precedent.sentences.iter().any(|sentence| self.stands.get(sentence).is_some_and(conflicts))
    }
}

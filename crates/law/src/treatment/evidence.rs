//! Describes each case, and each sentence that may treat it, as features for the model.

use peshkar_document::{Outcome, Precedent};

use super::feature::{Fact, Feature, bucket, fact, mix};
use super::reading::{Link, Reading};
use super::remark::Remark;
use super::stand::{Attitude, Speaker, Stand};
use crate::words::{At, Run, Words};

/// The treatments that the model scores against "referred to": followed, distinguished, and
/// disapproved or overruled.
pub const CLASSES: usize = 3;

pub const ANY_CASE: Fact = fact!("any case");

/// The model's row that every case has.
pub fn bias_row() -> usize {
    Feature::new([ANY_CASE], 0..0).bucket()
}

/// What is known of one cited case.
#[derive(Debug, Clone)]
pub struct Evidence {
    /// The features of the case as a whole.
    pub features: Vec<Feature>,
    /// The sentences that may say how it is treated.
    pub candidates: Vec<Candidate>,
}

/// A sentence in the court's own voice that may say how a case is treated.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// Its index in the document.
    pub sentence: usize,
    /// What it says, and how it is tied to the case.
    pub features: Vec<Feature>,
    /// For each class, whether the sentence has words that can bear it out.
    pub allows: [bool; CLASSES],
    /// Whether it names the case.
    pub names: bool,
    pub(super) overrules: bool,
}

/// The model's rows for a sentence's own words and pairs of words, each with its tokens.
pub fn wording<'a>(
    words: &'a Words,
    remark: &'a Remark,
    names: bool,
) -> impl Iterator<Item = (usize, Run)> + 'a {
    let is_plain = |at: At| words.is_lower(at) || words.is_capital(at) && at == remark.run.start;
    let plain = remark.run.clone().take(160).filter(move |&at| is_plain(at));
    plain.flat_map(move |at| {
        let word = mix(u64::from(names) + 1, words.key(at));
        let pair = is_plain(at + 1).then(|| (bucket(mix(word, words.key(at + 1))), at..at + 2));
        std::iter::once((bucket(word), at..at + 1)).chain(pair)
    })
}

impl Evidence {
    pub(super) fn new(words: &Words, reading: &Reading, case: usize) -> Self {
        let origin = origin(words, reading.courts[case]);
        let candidate = |&(sentence, link): &(usize, Link)| {
            let remark = &reading.remarks[&sentence];
            let is_counsels = remark.is_counsels(words.document, sentence);
            (!is_counsels).then(|| Candidate::new(words, remark, (sentence, link), case, origin))?
        };
        let candidates: Vec<_> = reading.links[case].iter().filter_map(candidate).collect();
        let features =
            if candidates.is_empty() { Vec::new() } else { of_case(words, reading, case, origin) };
        Self { features, candidates }
    }
}

fn origin(words: &Words, court: Option<&str>) -> Fact {
    let is_supreme =
        words.document.case.court.as_deref().is_none_or(|own| own.starts_with("Supreme"));
    match court {
        Some("SC") if is_supreme => fact!("the case is this court's own"),
        // The model learns from the Supreme Court, for which a higher court's word is the Privy Council's.
        Some("SC" | "PC" | "FC") => fact!("the case is of a higher or foreign court"),
        Some(_) => fact!("the case is a High Court's"),
        None => fact!("the case's court is not given"),
    }
}

fn of_case(words: &Words, reading: &Reading, case: usize, origin: Fact) -> Vec<Feature> {
    let document = words.document;
    let own: &Precedent = &document.precedents[case];
    let mut facts = vec![ANY_CASE, origin];
    facts.push(match own.sentences.len() {
        0..2 => fact!("it is cited once"),
        2 => fact!("it is cited twice"),
        3..6 => fact!("it is cited several times"),
        _ => fact!("it is cited many times"),
    });
    facts.push(match document.precedents.len() {
        0..3 => fact!("the judgment cites one or two cases"),
        3..6 => fact!("the judgment cites a few cases"),
        6..12 => fact!("the judgment cites several cases"),
        12..25 => fact!("the judgment cites many cases"),
        _ => fact!("the judgment cites dozens of cases"),
    });
    let is_late = own.sentences.last().is_some_and(|&last| last * 5 > document.sentences.len() * 4);
    facts.extend(is_late.then_some(fact!("it is cited near the end")));
    facts.extend(reading.is_contrary[case].then_some(fact!("it is said to take a contrary view")));
    let is_allowed = matches!(document.case.outcome, Some(Outcome::Allowed));
    for &sentence in own.sentences.iter().take(16) {
        let Some(remark) = reading.remarks.get(&sentence) else { continue };
        let has = |keys| words.any(remark.run.clone(), keys);
        if remark.has_counsel_citing || remark.is_counsels(document, sentence) {
            facts.push(fact!("counsel cites it"));
            let role = &document.sentences[sentence].role;
            let for_respondent = has(keys!("respondent respondents")) || role == "ARG_RESPONDENT";
            let for_petitioner = has(keys!("appellant appellants petitioner petitioners"))
                || role == "ARG_PETITIONER";
            if for_respondent != for_petitioner && document.case.outcome.is_some() {
                let has_won = for_petitioner == is_allowed;
                facts.push(if has_won {
                    fact!("the side that won cites it")
                } else {
                    fact!("the side that lost cites it")
                });
            }
        }
        if remark.has_court_below && has(keys!("relied relying following followed reliance")) {
            facts.push(if is_allowed {
                fact!("the reversed court relied on it")
            } else {
                fact!("the court below relied on it")
            });
        }
        let is_quoted = document.sentences.get(sentence + 1).is_some_and(|next| next.quoted);
        facts.extend(is_quoted.then_some(fact!("it is quoted")));
    }
    facts.sort_by_key(|fact| fact.key);
    facts.dedup();
    let alone = facts.iter().map(|&fact| Feature::new([fact], 0..0));
    let with_origin = facts
        .iter()
        .filter(|&&fact| fact != origin)
        .map(|&fact| Feature::new([fact, origin], 0..0));
    alone.chain(with_origin).collect()
}

impl Candidate {
    fn new(
        words: &Words,
        remark: &Remark,
        (sentence, link): (usize, Link),
        case: usize,
        origin: Fact,
    ) -> Option<Self> {
        let names = link == Link::Names;
        let is_about_it = |stand: &&Stand| {
            let objects = remark.objects(words, stand);
            if names {
                objects.iter().any(|&(_, own)| own == case)
            } else {
                objects.is_empty() || matches!(link, Link::SameCourt | Link::Contrary)
            }
        };
        let stands: Vec<&Stand> = remark.stands.iter().filter(is_about_it).take(6).collect();
        if stands.is_empty() && !matches!(link, Link::Names | Link::After { distance: 1, .. }) {
            return None;
        }
        let (tie, reach) = describe(link);
        let subject = subject(remark);
        let mut features = vec![
            Feature::new([tie], 0..0),
            Feature::new([tie, subject], 0..0),
            Feature::new([reach, subject], 0..0),
        ];
        let context = context(words, remark, sentence);
        features.extend(context.iter().map(|&fact| Feature::new([fact, tie], 0..0)));
        for (index, stand) in stands.iter().enumerate() {
            let (attitude, run) = (attitude(stand), stand.run.clone());
            let phrase = Fact { words: stand.phrase.text, key: stand.phrase.key };
            features.push(Feature::new([attitude, phrase], run.clone()));
            features.push(Feature::new([attitude, phrase, tie], run.clone()));
            if stands[..index].iter().all(|&earlier| self::attitude(earlier) != attitude) {
                features.push(Feature::new([attitude], run.clone()));
                let others =
                    [tie, reach, origin, subject].into_iter().chain(context.iter().copied());
                features.extend(others.map(|fact| Feature::new([attitude, fact], run.clone())));
                features.push(Feature::new([attitude, tie, subject], run.clone()));
                features.push(Feature::new([attitude, tie, origin], run));
            }
        }
        let own = || stands.iter().filter(|stand| stand.speaker == Speaker::Court);
        let is_about_a_case = names
            || remark.has_ruling
            || remark.points_back
            || !remark.courts.is_empty()
            || link == Link::Recalls
            || !remark.has_argument;
        let rejects = own().any(|stand| stand.attitude.is_negative()) && is_about_a_case;
        let distinguishes = own().any(|stand| stand.attitude == Attitude::Distinguishes);
        let is_near = matches!(link, Link::Names | Link::After { .. } | Link::Before);
        let supports =
            own().any(|stand| matches!(stand.attitude, Attitude::Approves | Attitude::Applies));
        let is_overturned = stands.iter().any(|stand| stand.attitude.is_negative());
        let allows = [
            is_near && (supports || names && !is_overturned && !distinguishes),
            distinguishes
                || is_near && !supports && (names || remark.points_back || remark.points_to_many),
            rejects,
        ];
        let overrules = own().any(|stand| stand.attitude == Attitude::Overrules);
        allows.contains(&true).then_some(Self { sentence, features, allows, names, overrules })
    }
}

/// How a sentence is tied to a case, and from how far.
fn describe(link: Link) -> (Fact, Fact) {
    let tie = match link {
        Link::Names => fact!("the sentence names the case"),
        Link::After { between: 0, distance: ..4 } => {
            fact!("the sentence comes soon after the case")
        }
        Link::After { between: 0, .. } => fact!("the case is the last one named"),
        Link::After { .. } => fact!("other cases are named in between"),
        Link::Before => fact!("the sentence leads up to the case"),
        Link::Recalls => fact!("the sentence has the case's short name"),
        Link::SameCourt => fact!("the sentence names the case's court"),
        Link::Contrary => fact!("the sentence speaks of the contrary view, which the case took"),
    };
    let reach = match link {
        Link::After { between: 2.., .. } => fact!("several cases later"),
        Link::After { distance: 1, .. } => fact!("in the next sentence"),
        Link::After { distance: 2..4, .. } => fact!("two or three sentences later"),
        Link::After { distance: 4..8, .. } => fact!("some sentences later"),
        Link::After { .. } => fact!("many sentences later"),
        _ => fact!("at any distance"),
    };
    (tie, reach)
}

/// What a sentence seems to be about.
fn subject(remark: &Remark) -> Fact {
    match () {
        _ if remark.points_to_many => fact!("it speaks of “these decisions”"),
        _ if remark.points_back => fact!("it speaks of “that decision”"),
        _ if !remark.courts.is_empty() => fact!("it speaks of a High Court by name"),
        _ if remark.has_argument => fact!("it speaks of an argument"),
        _ if remark.has_ruling => fact!("it speaks of a view or decision"),
        _ => fact!("it speaks of no decision"),
    }
}

fn context(words: &Words, remark: &Remark, sentence: usize) -> Vec<Fact> {
    let role = match words.document.sentences[sentence].role.as_str() {
        "RATIO" | "RPC" => Some(fact!("it is part of the court's conclusion")),
        "FAC" | "RLC" | "PREAMBLE" => Some(fact!("it is part of the case's history")),
        "ARG_PETITIONER" | "ARG_RESPONDENT" => Some(fact!("it is among the arguments")),
        _ => None,
    };
    let facts = [
        (remark.has_bench, fact!("the judges speak of themselves")),
        (remark.has_court_below, fact!("it speaks of the court below")),
        (remark.has_counsel_citing, fact!("it says that counsel cited a case")),
        (remark.mentions.len() > 2, fact!("it names several cases")),
        (
            words.any(remark.run.clone(), keys!("respect respectful respectfully")),
            fact!("it speaks with respect"),
        ),
    ];
    facts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)).chain(role).collect()
}

fn attitude(stand: &Stand) -> Fact {
    match (stand.speaker, stand.attitude) {
        (Speaker::Court, Attitude::Overrules) => fact!("the court overrules"),
        (Speaker::Court, Attitude::Disapproves) if stand.is_negated => {
            fact!("the court does not agree")
        }
        (Speaker::Court, Attitude::Disapproves) => fact!("the court finds fault"),
        (Speaker::Court, Attitude::Approves) => fact!("the court agrees"),
        (Speaker::Court, Attitude::Distinguishes) if stand.is_negated => {
            fact!("the court says that it does not apply")
        }
        (Speaker::Court, Attitude::Distinguishes) => fact!("the court sets it apart"),
        (Speaker::Court, Attitude::Applies) => fact!("the court says that it applies"),
        (_, Attitude::Conflicts) => fact!("views are said to differ"),
        (Speaker::Court, Attitude::Spares) => fact!("the court declines to fault it"),
        (_, Attitude::Approves | Attitude::Applies | Attitude::Spares) => fact!("others agree"),
        (_, Attitude::Distinguishes) => fact!("others set it apart"),
        _ => fact!("others find fault"),
    }
}

//! Describes a case, and a sentence that may treat it, as features for the model.

use peshkar_document::{Outcome, Precedent};

use super::feature::{Fact, Feature, fact};
use super::reading::{Link, Reading};
use super::remark::{Remark, Topic};
use super::stand::{Attitude, Speaker, Stand};
use crate::words::Words;

pub const ANY_CASE: Fact = fact!("any case");

pub fn origin(words: &Words, court: Option<&str>) -> Fact {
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

pub fn of_case(words: &Words, reading: &Reading, case: usize, origin: Fact) -> Vec<Feature> {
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
    let holds = |sentence: &usize| {
        document.sentences[*sentence..]
            .iter()
            .take(4)
            .any(|own| own.role == "RATIO" || own.role == "RPC")
    };
    facts.extend(
        own.sentences
            .iter()
            .take(16)
            .any(holds)
            .then_some(fact!("it is cited just before a conclusion")),
    );
    let has_stand = |is_it: fn(Attitude) -> bool| {
        let mut named = reading.links[case].iter().filter(|(_, link)| {
            matches!(link, Link::Names | Link::After { between: 0, distance: ..4 })
        });
        named.any(|(sentence, _)| {
            reading.remarks[sentence].own_stands().any(|stand| is_it(stand.attitude))
        })
    };
    facts.extend(
        has_stand(|own| own == Attitude::Approves)
            .then_some(fact!("the court agrees with something near it")),
    );
    facts.extend(
        has_stand(Attitude::is_negative)
            .then_some(fact!("the court disagrees with something near it")),
    );
    facts.extend(
        has_stand(|own| own == Attitude::Distinguishes)
            .then_some(fact!("the court sets something apart near it")),
    );
    let share = own.sentences.first().map_or(0, |first| first * 4 / document.sentences.len());
    facts.push(
        [
            fact!("it is first cited early"),
            fact!("it is first cited before the middle"),
            fact!("it is first cited after the middle"),
            fact!("it is first cited late"),
        ][share],
    );
    facts.push(match document.sentences.len() {
        0..80 => fact!("the judgment is short"),
        80..200 => fact!("the judgment is of middling length"),
        200..500 => fact!("the judgment is long"),
        _ => fact!("the judgment is very long"),
    });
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

pub fn of_sentence(
    words: &Words,
    remark: &Remark,
    (sentence, link): (usize, Link),
    stands: &[(&Stand, Topic)],
    origin: Fact,
) -> Vec<Feature> {
    let ((tie, reach), subject) = (describe(link), subject(remark));
    let context = context(words, remark, sentence);
    let mut features = vec![
        Feature::new([tie], 0..0),
        Feature::new([tie, subject], 0..0),
        Feature::new([reach], 0..0),
    ];
    features.extend(context.iter().map(|&fact| Feature::new([fact], 0..0)));
    for (index, &(stand, topic)) in stands.iter().enumerate() {
        let (attitude, run) = (attitude(stand), &stand.run);
        let phrase = Fact { words: stand.phrase.text, key: stand.phrase.key };
        features.push(Feature::new([attitude, phrase], run.clone()));
        if stands[..index].iter().all(|(earlier, _)| self::attitude(earlier) != attitude) {
            let topic = match topic {
                Topic::Ruling => fact!("the words are about a view or decision"),
                Topic::Judge => fact!("the words are about its judges"),
                Topic::Argument => fact!("the words are about an argument"),
                Topic::Unstated | Topic::Other => fact!("the words do not say what they are about"),
            };
            features.push(Feature::new([attitude], run.clone()));
            let others =
                [tie, reach, origin, subject, topic].into_iter().chain(context.iter().copied());
            features.extend(others.map(|fact| Feature::new([attitude, fact], run.clone())));
        }
    }
    features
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
        _ if remark.courts().next().is_some() => fact!("it speaks of a High Court by name"),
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
        // One is changed to the other by the treatment, so the model must not tell them apart.
        "PRE_RELIED" | "PRE_NOT_RELIED" => Some(fact!("it discusses a precedent")),
        _ => None,
    };
    let facts = [
        (remark.has_bench, fact!("the judges speak of themselves")),
        (remark.has_court_below, fact!("it speaks of the court below")),
        (remark.has_counsel_citing, fact!("it says that counsel cited a case")),
        (remark.cases().count() > 2, fact!("it names several cases")),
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

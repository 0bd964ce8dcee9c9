//! Weighs the opinions of a bench: who wrote and joined each, which prevails, and by how many.

mod stance;

use peshkar_document::{Case, Document, Opinion, OpinionKind};

use crate::card::{self, Closing};
use crate::names::{self, Likeness, PersonName};
use crate::words::{Run, Words, only};
use stance::Stance;

/// One opinion, as it is weighed.
struct Ballot {
    opinion: Opinion,
    stance: Stance,
    /// Whether it is for the party who brought the case.
    grants: Option<bool>,
    length: usize,
}

impl Ballot {
    fn disagrees(&self) -> bool {
        !self.stance.disagreements.is_empty()
    }

    fn differs(&self) -> bool {
        let disagrees = self.stance.dissents || self.disagrees() && !self.stance.accepts_result;
        self.opinion.kind.map_or(disagrees, |kind| kind == OpinionKind::Dissenting)
    }

    /// Whether it answers another opinion, rather than states the case.
    fn is_reply(&self) -> bool {
        self.disagrees()
            || !self.stance.agreements.is_empty()
            || matches!(self.opinion.kind, Some(OpinionKind::Dissenting | OpinionKind::Concurring))
    }
}

/// The order that the whole bench signs after its opinions.
pub fn is_closing_order(document: &Document, index: usize) -> bool {
    let opinion = &document.opinions[index];
    index > 0 && opinion.author.is_none() && opinion.kind == Some(OpinionKind::Majority)
}

/// The document's opinions with their kinds, and their judges under the card's names.
pub fn weigh(closing: &Closing, case: &Case) -> Vec<Opinion> {
    let (words, document) = (closing.words, closing.words.document);
    let mut opinions = document.opinions.clone();
    for opinion in &mut opinions {
        opinion
            .author
            .iter_mut()
            .chain(&mut opinion.joined_by)
            .for_each(|name| *name = on_bench(name, case));
    }
    let written = opinions.len()
        - usize::from(opinions.len() > 1 && is_closing_order(document, opinions.len() - 1));
    let order = opinions.split_off(written);
    if let [only] = &mut opinions[..] {
        only.author = only.author.take().or_else(|| self::only(case.judges.iter().cloned()));
        if only.author.is_some() {
            let silent = silent(&[&*only], case);
            only.joined_by.extend(silent);
        }
    } else if !opinions.is_empty() {
        let ballot = |opinion: Opinion| {
            let run = words.run(&opinion.span);
            let stance = Stance::read(words, closing.quotations, &run);
            Ballot { opinion, stance, grants: closing.grants(&run), length: run.len() }
        };
        let mut ballots: Vec<_> = opinions.into_iter().map(ballot).collect();
        let result = order.first().and_then(|order| closing.grants(&words.run(&order.span)));
        let result = result.or_else(|| closing.reported().and_then(|it| card::grants(it.value)));
        let names_majority = |order: &Opinion| words.any(words.run(&order.span), keys!("majority"));
        count(words, &mut ballots, case, result, order.first().is_some_and(names_majority));
        opinions = ballots.into_iter().map(|ballot| ballot.opinion).collect();
    }
    opinions.extend(order);
    opinions
}

/// How the bench divided, such as `3:2`, if it did and every judge can be counted.
pub fn division(document: &Document) -> Option<String> {
    let opinions = (0..document.opinions.len()).filter(|&index| !is_closing_order(document, index));
    let opinions: Vec<_> = opinions.map(|index| &document.opinions[index]).collect();
    let votes = |kinds: &[OpinionKind]| -> usize {
        let of_kind = opinions
            .iter()
            .filter(|opinion| opinion.kind.is_some_and(|kind| kinds.contains(&kind)));
        of_kind.map(|opinion| 1 + opinion.joined_by.len()).sum()
    };
    let split = votes(&[OpinionKind::Split]);
    let ayes = votes(&[OpinionKind::Majority, OpinionKind::Concurring]) + split / 2;
    let noes = votes(&[OpinionKind::Dissenting]) + split / 2;
    let is_sound = if split > 0 { split % 2 == 0 } else { ayes > noes };
    (noes > 0 && is_sound && ayes + noes >= document.case.judges.len())
        .then(|| format!("{ayes}:{noes}"))
}

/// A judge's name as the card has it.
fn on_bench(printed: &str, case: &Case) -> String {
    let name = PersonName::new(printed);
    let is_like = |judge: &&String| PersonName::new(judge).likeness(&name) != Likeness::Different;
    only(case.judges.iter().filter(is_like))
        .cloned()
        .unwrap_or_else(|| names::judge(printed, case.court.as_deref()))
}

/// The judges of the bench who neither wrote nor are said to join.
fn silent(opinions: &[&Opinion], case: &Case) -> Vec<String> {
    let named: Vec<_> = opinions
        .iter()
        .flat_map(|opinion| opinion.author.iter().chain(&opinion.joined_by))
        .collect();
    let silent = case.judges.iter().filter(|judge| !named.contains(judge));
    // A name that is not on the bench may be any of them, misspelt.
    let is_sure = named.iter().all(|name| case.judges.contains(name));
    silent.filter(|_| is_sure).cloned().collect()
}

fn names_author(words: &Words, tokens: Run, opinion: &Opinion) -> bool {
    let surname = opinion.author.as_deref().and_then(|author| author.rsplit([' ', '.']).next());
    surname.is_some_and(|surname| words.any(tokens, &[peshkar_text::key(surname)]))
}

/// Parts the opinions into two camps, and gives each opinion its kind. `result` is whether the
/// court is known to have granted the case, and `is_divided` whether it speaks of a majority.
fn count(
    words: &Words,
    ballots: &mut [Ballot],
    case: &Case,
    result: Option<bool>,
    is_divided: bool,
) {
    let all = 0..ballots.len();
    let lead = all.clone().max_by_key(|&at| {
        (
            !ballots[at].differs(),
            !ballots[at].is_reply(),
            ballots[at].stance.is_plural,
            std::cmp::Reverse(at),
        )
    });
    let lead = lead.unwrap_or(0);
    // To disagree with a third judge is not to oppose the lead.
    let authors: Vec<_> = ballots.iter().map(|ballot| ballot.opinion.clone()).collect();
    for (at, ballot) in ballots.iter_mut().enumerate() {
        ballot.stance.disagreements.retain(|run| {
            let names =
                |other: usize| other != at && names_author(words, run.clone(), &authors[other]);
            names(lead) || !all.clone().any(names)
        });
    }
    let own_camp =
        |ballot: &Ballot| match (ballot.opinion.kind, ballot.grants.zip(ballots[lead].grants)) {
            (Some(OpinionKind::Dissenting), _) => true,
            (_, Some((own, leading))) if own != leading => {
                ballot.disagrees() || !ballot.stance.accepts_result
            }
            (_, Some(_)) => {
                ballot.stance.dissents || ballot.differs() && ballot.stance.agreements.is_empty()
            }
            _ => ballot.differs(),
        };
    let mut opposes: Vec<bool> =
        all.clone().map(|at| at != lead && own_camp(&ballots[at])).collect();
    // "I agree with Nair, J." follows him into his camp.
    for at in all.clone().filter(|&at| at != lead && ballots[at].opinion.kind.is_none()) {
        let is_named = |&other: &usize| {
            other != at
                && ballots[at]
                    .stance
                    .agreements
                    .iter()
                    .any(|run| names_author(words, run.clone(), &ballots[other].opinion))
        };
        let followed = only(all.clone().filter(is_named).map(|other| opposes[other]));
        opposes[at] |= followed == Some(true)
            && ballots[at].grants.is_none_or(|own| Some(own) != ballots[lead].grants);
    }

    if is_divided && !opposes.contains(&true) {
        let distance =
            |&at: &usize| (ballots[at].disagrees(), ballots[at].stance.agreements.is_empty());
        all.clone()
            .filter(|&at| at != lead)
            .max_by_key(distance)
            .into_iter()
            .for_each(|at| opposes[at] = true);
    }

    // Judges who wrote nothing are with the opinion that says "we".
    let silent = silent(&ballots.iter().map(|ballot| &ballot.opinion).collect::<Vec<_>>(), case);
    let is_open = |&at: &usize| {
        ballots[at].opinion.joined_by.is_empty()
            && ballots[at].opinion.kind != Some(OpinionKind::Dissenting)
    };
    let speaks_for = |&at: &usize| {
        let ballot = &ballots[at];
        (
            result.is_none() || ballot.grants.is_none() || ballot.grants == result,
            ballot.stance.is_plural,
            at == lead,
        )
    };
    let spokesman = all.clone().filter(is_open).max_by_key(speaks_for).unwrap_or(lead);
    let unnamed = case
        .judges
        .len()
        .saturating_sub(ballots.iter().map(|ballot| 1 + ballot.opinion.joined_by.len()).sum());
    let unnamed = if case.judges.len() < ballots.len() {
        usize::from(ballots[spokesman].stance.is_plural)
    } else {
        unnamed
    };
    let votes: Vec<_> = all
        .clone()
        .map(|at| {
            1 + ballots[at].opinion.joined_by.len() + if at == spokesman { unnamed } else { 0 }
        })
        .collect();
    if ballots[spokesman].opinion.author.is_some() {
        ballots[spokesman].opinion.joined_by.extend(silent);
    }

    let camp = |side: bool| all.clone().filter(|&at| opposes[at] == side).collect::<Vec<_>>();
    let grants = |side| camp(side).iter().find_map(|&at| ballots[at].grants);
    let declares = |side, kind| camp(side).iter().any(|&at| ballots[at].opinion.kind == Some(kind));
    let standing = [false, true].map(|side| {
        let by_result =
            result.zip(grants(side)).map_or(0, |(result, own)| if result == own { 1 } else { -1 });
        let votes: usize = camp(side).iter().map(|&at| votes[at]).sum();
        let is_even_bench = case.judges.len() == 2 && ballots.len() == 2;
        (votes > 0, !is_even_bench && !declares(side, OpinionKind::Dissenting), by_result, votes)
    });
    let winner = (standing[0] != standing[1]).then_some(standing[1] > standing[0]);
    let weight = |&at: &usize| {
        (
            ballots[at].opinion.kind == Some(OpinionKind::Majority),
            votes[at],
            ballots[at].stance.agreements.is_empty(),
            ballots[at].length,
        )
    };
    let court = winner.and_then(|side| camp(side).into_iter().max_by_key(weight));
    for (at, ballot) in ballots.iter_mut().enumerate() {
        ballot.opinion.kind = match winner {
            None => (case.judges.len().is_multiple_of(2) && opposes.len().is_multiple_of(2))
                .then_some(OpinionKind::Split),
            Some(_) if court == Some(at) => Some(OpinionKind::Majority),
            // An opinion that takes no side and makes no order may be a dissent all the same.
            Some(_)
                if at != lead && !opposes[at] && !ballot.is_reply() && ballot.grants.is_none() =>
            {
                None
            }
            Some(side) if opposes[at] == side => Some(OpinionKind::Concurring),
            Some(_) => Some(OpinionKind::Dissenting),
        };
    }
}

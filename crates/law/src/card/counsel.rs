//! The advocates, and the side for which each appeared.

use peshkar_document::Side;

use super::Answer;
use super::lines::Region;
use super::named::Named;
use crate::names::{Likeness, PersonName, Roll, is_body};

/// How sure the model must be of an advocate in the body.
const SURE: f32 = 0.8;

pub fn find(title: &[Named], body: &[Named], judges: &[Answer]) -> Vec<(Answer, Option<Side>)> {
    let judges: Vec<_> = judges.iter().map(|judge| PersonName::new(&judge.value)).collect();
    let mut counsel: Vec<(Answer, Option<Side>)> = Vec::new();
    let mut roll = Roll::default();
    for named in title.iter().chain(body.iter().filter(|name| name.sureness >= SURE)) {
        let Region::Counsel(side) = named.region else { continue };
        let name = PersonName::new(&named.answer.value);
        let is_judge = judges.iter().any(|judge| judge.likeness(&name) == Likeness::Same);
        if is_judge || name.words().all(|word| word.len() < 3) || is_body(&named.answer.value) {
            continue;
        }
        // "Mr. Rao" is the Rao already named, but "Anil Rao" need not be "Anil Kumar Rao".
        let is_one =
            |&(_, likeness): &(usize, Likeness)| likeness == Likeness::Same || name.fullness() <= 3;
        match roll.find(&name).into_iter().find(is_one) {
            Some((known, _)) => counsel[known].1 = counsel[known].1.or(side),
            None => {
                roll.add(name, counsel.len());
                counsel.push((named.answer.clone(), side));
            }
        }
    }
    counsel
}

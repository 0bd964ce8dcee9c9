//! The sentences that can bear out each treatment of a case.

use peshkar_document::labels::{self, Part};

use super::facts::{ANY_CASE, of_case, of_sentence, origin};
use super::feature::{Fact, Feature, bucket, mix};
use super::reading::{Link, Reading};
use super::remark::{Remark, Target, Topic};
use super::stand::{Attitude, Speaker, Stand};
use crate::words::{At, Run, Words};

/// The treatments that the model scores against "referred to": followed, distinguished, and
/// disapproved or overruled.
pub const CLASSES: usize = 3;
/// The last of them.
pub const NEGATIVE: usize = 2;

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
    /// Whether its words are so plain that the case is not followed, whatever the model says.
    pub(super) is_decisive: bool,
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
        let target = |link| match link {
            Link::Names => Some(Target::Case(case)),
            Link::Recalls => Some(Target::Recalled(case)),
            Link::SameCourt => reading.courts[case].map(Target::Court),
            _ => None,
        };
        let candidate = |&(sentence, link): &(usize, Link)| {
            let remark = &reading.remarks[&sentence];
            let is_counsels = remark.is_counsels(words.document, sentence);
            (!is_counsels)
                .then(|| Candidate::new(words, remark, (sentence, link), target(link), origin))?
        };
        let candidates: Vec<_> = reading.links[case].iter().filter_map(candidate).collect();
        let features =
            if candidates.is_empty() { Vec::new() } else { of_case(words, reading, case, origin) };
        Self { features, candidates }
    }
}

impl Candidate {
    /// `target` is what stands for the case in the sentence, if anything does.
    fn new<'a>(
        words: &Words,
        remark: &'a Remark,
        (sentence, link): (usize, Link),
        target: Option<Target>,
        origin: Fact,
    ) -> Option<Self> {
        let names = link == Link::Names;
        let about_it = |stand: &'a Stand| {
            let (objects, topic) = (remark.objects(words, stand), remark.topic(words, stand));
            let is_about_it = match target {
                Some(target) => {
                    let is_of_argument = topic == Topic::Argument && stand.attitude.is_negative();
                    !is_of_argument && objects.iter().any(|&(_, own)| own == target)
                }
                None if link == Link::Contrary => {
                    objects.iter().all(|(_, own)| matches!(own, Target::Court(_)))
                        && topic == Topic::Ruling
                }
                None => objects.is_empty() && !matches!(topic, Topic::Argument | Topic::Other),
            };
            is_about_it.then_some((stand, topic))
        };
        let stands: Vec<(&Stand, Topic)> =
            remark.stands.iter().filter_map(about_it).take(6).collect();
        if stands.is_empty() && !matches!(link, Link::Names | Link::After { distance: 1, .. }) {
            return None;
        }
        let own = || {
            stands.iter().map(|(stand, _)| stand).filter(|stand| stand.speaker == Speaker::Court)
        };
        let distinguishes = own().any(|stand| stand.attitude == Attitude::Distinguishes);
        let supports = own().any(|stand| {
            matches!(stand.attitude, Attitude::Approves | Attitude::Applies | Attitude::Spares)
        });
        let is_overturned = stands.iter().any(|(stand, _)| stand.attitude.is_negative());
        let is_near = matches!(link, Link::Names | Link::After { .. } | Link::Before);
        // To name a case in the facts or in the order is not to follow it.
        let part = labels::term(&words.document.sentences[sentence].role).and_then(|it| it.part);
        let reasons_from_it = names && !matches!(part, Some(Part::Facts | Part::Decision));
        let allows = [
            is_near && (supports || reasons_from_it && !is_overturned && !distinguishes),
            distinguishes
                || is_near && !supports && (names || remark.points_back || remark.points_to_many),
            own().any(|stand| stand.attitude.is_negative())
                && !(supports && target.is_none() && link != Link::Contrary),
        ];
        let overrules = own().any(|stand| stand.attitude == Attitude::Overrules);
        // "Not good law" and "wrongly decided", but not an order that is "bad in law".
        let condemns = |stand: &&Stand| {
            stand.attitude.is_negative()
                && words.is(stand.run.end - 1, keys!("law decided"))
                && !words.is(stand.run.end - 2, keys!("in"))
        };
        let is_next = link == Link::After { distance: 1, between: 0 } && remark.points_back;
        let is_decisive =
            allows[NEGATIVE] && (names || is_next) && (overrules || own().any(condemns));
        let features = allows
            .contains(&true)
            .then(|| of_sentence(words, remark, (sentence, link), &stands, origin))?;
        Some(Self { sentence, features, allows, names, overrules, is_decisive })
    }
}

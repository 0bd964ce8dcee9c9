//! Why a case got its treatment.

use peshkar_document::{Contribution, Explanation, Label, Reason, Treatment};

use super::evidence::{self, NEGATIVE};
use super::facts::ANY_CASE;
use super::feature::Feature;
use super::model::{Model, WORD_VALUE};
use super::reading::Reading;
use super::weigh::{Scales, TREATMENTS, Weighed};
use crate::cues::Cues;
use crate::words::{Run, Words};

/// The reasons for the treatment of the case that is cited at a byte offset, or treated there.
pub fn explain(words: &Words, cues: &Cues, offset: usize) -> Option<Explanation> {
    let document = words.document;
    let mention = document.entities.iter().position(|entity| entity.span.contains(&offset));
    let sentence = document.sentence_at(offset);
    let mut precedents = document.precedents.iter();
    let cited = precedents
        .clone()
        .position(|own| mention.is_some_and(|mention| own.mentions.contains(&mention)));
    let case = cited.or_else(|| {
        precedents.position(|own| sentence.is_some() && own.treatment_sentence == sentence)
    })?;
    let precedent = &document.precedents[case];

    let reading = Reading::new(words, cues);
    let weighed = Scales::new(words, &reading).weigh(case);
    let (treatment, said_at) = weighed.verdict();
    let (mut ranking, is_by_rule) = (weighed.ranking(), weighed.overriding().is_some());
    ranking.sort_by_key(|&(class, _)| !(is_by_rule && class == Some(NEGATIVE)));
    let ((best, score), (next, next_score)) =
        (ranking[0], ranking.get(1).copied().unwrap_or((None, 0.0)));
    let parts = [(best, 1.0), (next, -1.0)]
        .into_iter()
        .filter_map(|(class, sign)| Some(parts(words, &reading, &weighed, class?, sign)));
    let runner_up = next
        .map_or(if best.is_some() { Treatment::Referred } else { Treatment::Followed }, |class| {
            TREATMENTS[class]
        });
    let span = document.entities
        [mention.filter(|_| cited.is_some()).or(precedent.mentions.first().copied())?]
    .span
    .clone();
    let mut why = Explanation::new(
        span,
        [treatment, runner_up].map(label),
        score - next_score,
        parts.flatten(),
    );

    if precedent.treatment != Some(treatment) {
        why.decided_by_rule("This treatment is not peshkar's own.", Vec::new());
    } else if let Some(sentence) = said_at.map(|index| &document.sentences[index]) {
        let said = document.slice(&sentence.span).split_whitespace().collect::<Vec<_>>().join(" ");
        let quoted = Reason {
            text: format!("The court says: “{said}”"),
            spans: vec![sentence.span.clone()],
            rule: is_by_rule,
        };
        let is_plain = |part: &&Contribution| {
            part.weight > 0.0
                && !part.feature.contains([';', '“'])
                && part.feature != ANY_CASE.words
        };
        let reason = |part: &Contribution| {
            let text = format!("{}{}.", part.feature[..1].to_uppercase(), &part.feature[1..]);
            Reason { text, spans: part.spans.clone(), rule: false }
        };
        why.reasons = std::iter::once(quoted)
            .chain(why.contributions.iter().filter(is_plain).map(reason))
            .take(3)
            .collect();
    } else if ranking.len() == 1 {
        why.decided_by_rule(
            "No sentence in the court's own voice takes a stand on it.",
            Vec::new(),
        );
    } else {
        let text =
            "The court's own words do not clearly follow, distinguish or disapprove it.".into();
        why.reasons = vec![Reason { text, ..Reason::default() }];
    }
    Some(why)
}

fn label(treatment: Treatment) -> Label {
    treatment.plain_name().trim_end_matches(" to").to_lowercase().into()
}

/// The parts of one class's score.
fn parts(
    words: &Words,
    reading: &Reading,
    weighed: &Weighed,
    class: usize,
    sign: f32,
) -> Vec<Contribution> {
    let Some(candidate) = weighed.candidate(class) else { return Vec::new() };
    let part = |feature, row, value: f32, run: &Run| Contribution {
        feature,
        weight: sign * value * Model::embedded().sum(std::iter::once(row))[class],
        spans: Vec::from_iter((!run.is_empty()).then(|| words.span(run))),
    };
    let of_feature =
        |feature: &Feature| part(feature.describe(), feature.bucket(), 1.0, &feature.run);
    let wording = evidence::wording(words, &reading.remarks[&candidate.sentence], candidate.names);
    let wording =
        wording.map(|(row, run)| part(format!("“{}”", words.written(&run)), row, WORD_VALUE, &run));
    weighed
        .evidence
        .features
        .iter()
        .chain(&candidate.features)
        .map(of_feature)
        .chain(wording)
        .collect()
}

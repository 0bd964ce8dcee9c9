//! The case card as lists of answers, so that every field is corrected in one way.

use std::collections::BTreeMap;

use peshkar_dates::Date;
use peshkar_document::{Case, Counsel, Document, Evidence, Outcome, Span};
use peshkar_law::names::{Likeness, PersonName};
use serde_json::{Value, json};

use super::act::Field;
use super::spans::overlap;

/// Each field, with the type of the entities that name its answers.
const FIELDS: [(Field, &str); 11] = [
    (Field::Court, "COURT"),
    (Field::Date, "DATE"),
    (Field::Outcome, ""),
    (Field::Division, ""),
    (Field::NeutralCitation, ""),
    (Field::CaseNumbers, "CASE_NUMBER"),
    (Field::Citations, ""),
    (Field::Petitioners, "PETITIONER"),
    (Field::Respondents, "RESPONDENT"),
    (Field::Judges, "JUDGE"),
    (Field::Lawyers, "LAWYER"),
];

#[derive(Debug, Clone)]
struct Answer {
    value: String,
    /// The words that it rests on.
    span: Option<Span>,
}

pub struct Card {
    answers: BTreeMap<Field, Vec<Answer>>,
    /// The fields that a person has set. Only a person adds to these.
    settled: Vec<Field>,
}

impl Field {
    /// As the document's JSON spells it.
    fn name(self) -> String {
        json!(self).as_str().unwrap_or_default().to_owned()
    }

    fn is_list(self) -> bool {
        self >= Self::CaseNumbers
    }

    /// A value in the form that the card keeps.
    fn normalised(self, words: &str) -> Result<String, &'static str> {
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        match self {
            _ if words.is_empty() => Err("needs a value"),
            Self::Date => date_in(&words).ok_or("is not a date with its day, month and year"),
            Self::Outcome if serde_json::from_value::<Outcome>(json!(words)).is_err() => {
                Err("is not an outcome")
            }
            _ => Ok(words),
        }
    }
}

fn date_in(words: &str) -> Option<String> {
    let starts = words.char_indices().map(|(at, _)| at);
    let mut starts = starts.filter(|&at| !words[..at].ends_with(char::is_alphanumeric));
    starts.find_map(|at| Date::read(&words[at..])).map(|(date, _)| date.to_string())
}

impl Card {
    pub fn of(case: &Case) -> Self {
        let fields = json!(case);
        let answers = |field: Field| {
            let name = field.name();
            let values = &fields[&name];
            let values = values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice);
            let answer = |(index, value): (usize, &Value)| {
                let span = case.evidence_for(&name, index).cloned();
                Some(Answer { value: value.as_str()?.to_owned(), span })
            };
            (field, values.iter().enumerate().filter_map(answer).collect())
        };
        Self { answers: FIELDS.iter().map(|&(field, _)| answers(field)).collect(), settled: vec![] }
    }

    pub fn values(&self) -> BTreeMap<Field, Vec<String>> {
        let values = |answers: &[Answer]| answers.iter().map(|it| it.value.clone()).collect();
        self.answers.iter().map(|(&field, answers)| (field, values(answers))).collect()
    }

    /// Gives a field just these values. Each rests on its old words, or the first that spell it.
    pub fn set(
        &mut self,
        document: &Document,
        field: Field,
        values: &[String],
    ) -> Result<(), &'static str> {
        if values.len() > 1 && !field.is_list() {
            return Err("takes one value");
        }
        let old = &self.answers[&field];
        let answer = |value: &String| -> Result<Answer, &'static str> {
            let value = field.normalised(value)?;
            let kept = old.iter().find(|old| old.value == value).and_then(|old| old.span.clone());
            Ok(Answer { span: kept.or_else(|| spelt(document, field, &value)), value })
        };
        self.answers.insert(field, values.iter().map(answer).collect::<Result<_, _>>()?);
        self.settled.push(field);
        Ok(())
    }

    /// Rests an answer on some words, in place of any that had its value or rested on them.
    pub fn point(&mut self, field: Field, value: &str, span: Span) -> Result<(), &'static str> {
        let new = Answer { value: field.normalised(value)?, span: Some(span.clone()) };
        let answers = self.answers.entry(field).or_default();
        let gives_way =
            |old: &Answer| !field.is_list() || old.value == new.value || rests_on(old, &span);
        let place = answers.iter().position(gives_way).unwrap_or(answers.len());
        answers.retain(|old| !gives_way(old));
        answers.insert(place, new);
        Ok(())
    }

    /// Drops the answers that rest on an entity that a person has deleted or given another type.
    pub fn unmark(&mut self, document: &Document, span: &Span, label: &str) {
        let stands_again =
            |it: &peshkar_document::Entity| it.label == label && overlap(&it.span, span) > 0;
        if document.entities.iter().any(stands_again) {
            return;
        }
        // The card may have taken a name in the cause title from the signature.
        let name = (span.start < document.title_end).then(|| PersonName::new(document.slice(span)));
        for (field, _) in FIELDS.iter().filter(|(_, own)| *own == label) {
            let is_named = |answer: &Answer| {
                let is_same = |name: &PersonName| {
                    name.likeness(&PersonName::new(&answer.value)) == Likeness::Same
                };
                matches!(field, Field::Judges | Field::Lawyers)
                    && name.as_ref().is_some_and(is_same)
            };
            self.answers
                .entry(*field)
                .or_default()
                .retain(|it| !rests_on(it, span) && !is_named(it));
        }
    }

    /// Takes in a name marked in the cause title after its field was set. Any other field has it.
    pub fn mark(&mut self, document: &Document, span: &Span, label: &str) {
        let field = FIELDS.iter().find(|(field, own)| *own == label && field.is_list());
        if let Some(&(field, _)) = field
            && self.settled.contains(&field)
            && span.start < document.title_end
            && !self.answers[&field].iter().any(|answer| rests_on(answer, span))
        {
            self.point(field, document.slice(span), span.clone()).ok();
        }
    }

    pub fn file(self, case: &mut Case) {
        let mut fields = json!(case);
        let mut evidence = Vec::new();
        for (field, answers) in &self.answers {
            let values: Vec<_> = answers.iter().map(|answer| &answer.value).collect();
            fields[field.name()] =
                if field.is_list() { json!(values) } else { json!(values.first()) };
            evidence.extend(answers.iter().enumerate().filter_map(|(index, answer)| {
                Some(Evidence { field: field.name(), index, span: answer.span.clone()? })
            }));
        }
        let Ok(corrected) = serde_json::from_value::<Case>(fields) else { return };
        let counsel = |name: &String| {
            let known = case.counsel.iter().find(|counsel| counsel.name == *name).cloned();
            known.unwrap_or_else(|| Counsel { name: name.clone(), side: None })
        };
        *case = Case {
            evidence,
            counsel: corrected.lawyers.iter().map(counsel).collect(),
            ..corrected
        };
    }
}

fn rests_on(answer: &Answer, span: &Span) -> bool {
    answer.span.as_ref().is_some_and(|own| overlap(own, span) > 0)
}

/// The first words that spell a value. No words spell an outcome.
fn spelt(document: &Document, field: Field, value: &str) -> Option<Span> {
    let spells = |span: &Span| {
        field.normalised(document.slice(span)).is_ok_and(|words| words.eq_ignore_ascii_case(value))
    };
    let entity = document.entities.iter().map(|entity| entity.span.clone()).find(spells);
    let verbatim = || document.text.find(value).map(|start| start..start + value.len());
    entity.or_else(verbatim).filter(|_| !matches!(field, Field::Outcome | Field::Division))
}

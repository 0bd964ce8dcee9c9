//! Counts judgments by court, year, outcome, judge and Act.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::request::Counts;
use crate::card::Count;
use crate::error::Result;
use crate::index::schema::{Names, Number, OUTCOMES};
use crate::index::snapshot::{Address, Snapshot};

/// How many judges and Acts are listed.
const MOST_NAMES: usize = 30;

pub(crate) fn of(snapshot: &Snapshot, judgments: &[Address]) -> Result<Counts> {
    let by_number = |column, name: fn(u64) -> Option<String>, unit: u64| {
        let mut counts = BTreeMap::new();
        for &address in judgments {
            *counts.entry(snapshot.number(column, address) / unit).or_insert(0) += 1;
        }
        let known = counts.into_iter().filter(|&(number, _)| number > 0);
        known.filter_map(|(number, count)| Some(Count { value: name(number)?, count })).collect()
    };
    let outcome = |code| {
        let name = serde_json::to_value(OUTCOMES.get(code as usize - 1)?).ok()?;
        name.as_str().map(str::to_owned)
    };
    Ok(Counts {
        courts: by_name(snapshot, judgments, Names::Court, usize::MAX)?,
        years: by_number(Number::Date, |year| Some(year.to_string()), 10_000),
        outcomes: commonest(by_number(Number::Outcome, outcome, 1), usize::MAX),
        judges: by_name(snapshot, judgments, Names::Judge, MOST_NAMES)?,
        acts: by_name(snapshot, judgments, Names::Act, MOST_NAMES)?,
    })
}

pub(crate) fn by_name(
    snapshot: &Snapshot,
    judgments: &[Address],
    column: Names,
    most: usize,
) -> Result<Vec<Count>> {
    let mut counts = BTreeMap::new();
    for (number, segment) in snapshot.segments.iter().enumerate() {
        let Some((column, names)) = segment.names(column)? else { continue };
        let mut tally = vec![0; names.len()];
        for &Address(_, doc) in judgments.iter().filter(|address| address.0 == number) {
            column.term_ords(doc).for_each(|ord| tally[ord as usize] += 1);
        }
        for (name, count) in names.into_iter().zip(tally).filter(|&(_, count)| count > 0) {
            // "A.K. RAO" and "A. K. Rao" are one judge.
            let known =
                counts.entry(spelling(&name)).or_insert(Count { value: name.clone(), count: 0 });
            known.count += count;
            known.value = name.max(std::mem::take(&mut known.value));
        }
    }
    Ok(commonest(counts.into_values().collect(), most))
}

/// What is left of a name without case, spaces and marks.
pub(crate) fn spelling(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn commonest(mut counts: Vec<Count>, most: usize) -> Vec<Count> {
    counts.sort_by_key(|count| Reverse(count.count));
    counts.truncate(most);
    counts
}

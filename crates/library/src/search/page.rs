//! Turns scored judgments into one page of results.

use peshkar_document::json::rounded;

use super::counts;
use super::filter::Filter;
use super::passages::{self, Mark};
use super::request::{Hit, Order, Results, Search};
use crate::error::Result;
use crate::index::outline::Outline;
use crate::index::schema::Number;
use crate::index::snapshot::{Address, Snapshot};

/// Gives the sought words of one judgment.
type Marker<'a> = &'a dyn Fn(Address, &str, &Outline) -> Result<Vec<Mark>>;

pub(crate) fn of(
    snapshot: &Snapshot,
    search: &Search,
    filter: &Filter,
    mut scored: Vec<(f32, Address)>,
    marks: Option<Marker>,
) -> Result<Results> {
    let addresses = || scored.iter().map(|&(_, address)| address).collect::<Vec<_>>();
    let counts = search.counts.then(|| counts::of(snapshot, &addresses())).transpose()?;
    let total = scored.len();
    keep_first(snapshot, search.order, &mut scored, search.skip.saturating_add(search.top));
    let mut hits = Vec::new();
    for (score, address) in scored.into_iter().skip(search.skip) {
        let sheet = snapshot.sheet(address)?;
        let mut passages = Vec::new();
        if let Some(marks) = marks.filter(|_| search.passages > 0) {
            let Some(text) = snapshot.text(address)? else { continue };
            let outline = sheet.outline()?;
            let marks = marks(address, &text, &outline)?;
            passages = passages::best(&text, &outline, marks, filter, search.passages);
        }
        hits.push(Hit { card: sheet.card()?, score: rounded(score), passages });
    }
    Ok(Results { total, library_size: snapshot.size().0, relaxed: false, hits, counts })
}

/// Ties go to the last added, so that pages neither repeat nor miss a judgment.
fn keep_first(snapshot: &Snapshot, order: Order, scored: &mut Vec<(f32, Address)>, count: usize) {
    let date = |address| snapshot.number(Number::Date, address);
    let compare = |&(score, a): &(f32, Address), &(other, b): &(f32, Address)| {
        let by_order = match order {
            Order::Relevance => other.total_cmp(&score),
            Order::Newest => date(b).cmp(&date(a)),
            // The undated wrap round to the end.
            Order::Oldest => date(a).wrapping_sub(1).cmp(&date(b).wrapping_sub(1)),
            Order::Added => std::cmp::Ordering::Equal,
        };
        by_order.then_with(|| snapshot.place(b).cmp(&snapshot.place(a)))
    };
    if count < scored.len() {
        scored.select_nth_unstable_by(count, compare);
        scored.truncate(count);
    }
    scored.sort_unstable_by(compare);
}

//! The sections of the Penal Code, the Code of Criminal Procedure and the Evidence Act, and those
//! of the codes that replaced them in 2023.

use std::sync::LazyLock;

use peshkar_document::{Counterpart, Provision};
use rustc_hash::FxHashMap;

use crate::table::rows;

/// The words of an entry in `data/criminal-codes.txt` that are no section.
const NOTHING: &str = "-";
const SAME_PARTS: &str = "=";

/// A section or a part of one, and one counterpart of it.
struct Link {
    from: &'static str,
    to: Option<&'static str>,
    /// Whether its sub-sections keep their numbers.
    same_parts: bool,
}

/// One code's sections, as they lead to the other's.
#[derive(Default)]
struct Concordance {
    from: &'static str,
    to: &'static str,
    /// The links of each section, whole sections first.
    links: FxHashMap<&'static str, Vec<Link>>,
    /// For a new code, its last section. One before it that no link reaches is new.
    last_section: u16,
}

impl Concordance {
    fn add(&mut self, from: &'static str, to: &'static str, same_parts: bool) {
        if from != NOTHING {
            let links = self.links.entry(section_of(from)).or_default();
            let place = links.partition_point(|link| depth(link.from) <= depth(from));
            links
                .insert(place, Link { from, to: Some(to).filter(|&to| to != NOTHING), same_parts });
        }
    }

    fn numbers(&self, number: &str) -> Option<Vec<String>> {
        let Some(links) = self.links.get(section_of(number)) else {
            let is_new = (1..=self.last_section).contains(&section_of(number).parse().ok()?);
            return is_new.then(Vec::new);
        };
        let around = || links.iter().filter(|link| is_within(number, link.from));
        let nearest = around().map(|link| link.from.len()).max();
        let mut numbers = Vec::new();
        for link in around().filter(|link| Some(link.from.len()) == nearest) {
            let parts = &number[link.from.len()..];
            // A new code has numbered afresh what was inserted as "(1A)".
            let is_kept = link.same_parts && !parts.contains(char::is_uppercase);
            numbers.extend(link.to.map(|to| format!("{to}{}", if is_kept { parts } else { "" })));
        }
        // Of "376" and "376(3)", the second says more.
        let all = numbers.clone();
        numbers.retain(|own| all.iter().all(|other| other == own || !is_within(other, own)));
        let inside =
            links.iter().filter(|link| link.from != number && is_within(link.from, number));
        for to in inside.filter_map(|link| link.to) {
            if !numbers.iter().any(|own| is_within(to, own)) {
                numbers.push(to.into());
            }
        }
        Some(numbers)
    }
}

fn section_of(number: &str) -> &str {
    number.split('(').next().unwrap_or(number)
}

fn depth(number: &str) -> usize {
    number.matches('(').count()
}

/// Whether `part` is `whole`, or one of its sub-sections.
fn is_within(part: &str, whole: &str) -> bool {
    part.strip_prefix(whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
}

static CONCORDANCES: LazyLock<Vec<[Concordance; 2]>> = LazyLock::new(|| {
    let mut all: Vec<[Concordance; 2]> = Vec::new();
    for row in rows(include_str!("../data/criminal-codes.txt")) {
        let cells: Vec<_> = row.collect();
        if let [">", old, new] = cells[..] {
            let way = |from, to| Concordance { from, to, ..Concordance::default() };
            all.push([way(old, new), way(new, old)]);
            continue;
        }
        let Some([forward, back]) = all.last_mut() else { continue };
        for entry in cells {
            let mut numbers = entry.split(' ').filter(|&word| word != SAME_PARTS);
            let (old, same_parts) =
                (numbers.next().unwrap_or(NOTHING), entry.ends_with(SAME_PARTS));
            for new in numbers {
                forward.add(old, new, same_parts);
                back.add(new, old, same_parts);
                back.last_section = back.last_section.max(section_of(new).parse().unwrap_or(0));
            }
        }
    }
    all
});

/// The sections that replaced this one in 2023, or that it replaced. The list is empty if there
/// are none, and `None` if the statute is none of the six codes or has no such section.
///
/// ```
/// let found = peshkar_law::counterparts("Indian Penal Code, 1860", "420").unwrap();
/// assert_eq!((&*found[0].statute, &*found[0].number), ("Bharatiya Nyaya Sanhita, 2023", "318(4)"));
/// ```
pub fn counterparts(statute: &str, number: &str) -> Option<Vec<Counterpart>> {
    let concordance = CONCORDANCES.iter().flatten().find(|way| way.from == statute)?;
    let counterpart = |number| Counterpart { statute: concordance.to.into(), number };
    Some(concordance.numbers(number)?.into_iter().map(counterpart).collect())
}

/// Gives a provision its counterparts.
pub fn fill(provision: &mut Provision) {
    let statute = provision.statute.as_deref().filter(|_| provision.kind == "section");
    if let Some(found) = statute.and_then(|statute| counterparts(statute, &provision.number)) {
        (provision.no_counterpart, provision.counterparts) = (found.is_empty(), found);
    }
}

//! The court, under its standard name, and its neutral citation of the judgment.

use peshkar_text::{Gap, Key};

use super::Answer;
use super::head::{BELOW, Head};
use super::{person, report};
use crate::casing::title_case;

use crate::courts::{self, COURTS};
use crate::words::{At, Run, Words, only};

pub fn find(words: &Words, head: &Head, neutral: Option<&Answer>) -> Option<Answer> {
    let by_code = || {
        let neutral = neutral?;
        let name = courts::of_code(words.raw(words.past(neutral.run.start + 1, keys!(": /"))))?;
        Some(Answer { value: name.into(), run: neutral.run.clone() })
    };
    heading(words, head)
        .or_else(by_code)
        .or_else(|| by_reports(words, head))
        .or_else(|| by_registry_number(words, head))
        .or_else(|| by_house_style(words, head))
        .or_else(|| in_front_matter(words))
}

/// The first court that the title names as its own, and not as a party or the court below.
pub fn heading(words: &Words, head: &Head) -> Option<Answer> {
    in_words(words, head).or_else(|| letter_spaced(words, head))
}

fn in_words(words: &Words, head: &Head) -> Option<Answer> {
    let forums =
        (0..head.run.end.min(400)).filter(|&at| words.is(at, keys!("court tribunal commission")));
    forums.filter(|&at| words.is_capital(at) && !head.in_caption(at)).find_map(|at| {
        let found = listed(words, at).or_else(|| unlisted(words, at))?;
        let start = found.run.start;
        // "Before the Madurai Bench of Madras High Court".
        let start = if words.reads(start - 2, keys!("bench of")) { start - 3 } else { start };
        let lead = (start - 3..start)
            .rfind(|&at| !words.is(at, keys!("the hon ble '")))
            .unwrap_or(start - 3);
        let announced = words.is(lead, keys!("in before")) && words.is_capital(lead);
        let line = words.line(start, 12);
        let opens_line = (line.start..start).all(|at| {
            words.is_mark(at) && words.mark(at) != b'.' || at < 0 || words.is(at, keys!("the"))
        });
        let after_parties = (0..start).any(|at| {
            words.is(
                at,
                keys!("versus petitioner petitioners appellant appellants respondent between"),
            ) && !head.in_caption(at)
        });
        let is_below = words.any(start - 14..start, BELOW);
        (!is_below && (announced || !after_parties && (opens_line || start < 8))).then_some(found)
    })
}

/// "I N T H E H I G H C O U R T O F K E R A L A".
fn letter_spaced(words: &Words, head: &Head) -> Option<Answer> {
    let opens =
        |&at: &At| words.reads(at, keys!("h i g h")) || words.reads(at, keys!("s u p r e m e"));
    let start = (0..head.run.end.min(200)).find(opens)?;
    let run = start..(start..start + 80).find(|&at| words.size(at) > 2).unwrap_or(start + 80);
    let letters: String = run.clone().map(|at| words.raw(at).to_ascii_lowercase()).collect();
    let court = COURTS.iter().find(|court| match court.is_high() {
        true => court.spelling.split(' ').any(|place| letters.contains(place)),
        false => letters.starts_with(&court.spelling.replace(' ', "")),
    })?;
    Some(Answer { value: court.name.into(), run })
}

/// The court's code in the case's registry number, as in "APHC010583722024".
fn by_registry_number(words: &Words, head: &Head) -> Option<Answer> {
    let is_number =
        |&at: &At| words.is_upper(at) && words.size(at + 1) == 12 && words.touches(at + 1);
    let at = (0..head.reach.min(200)).find(is_number)?;
    Some(Answer { value: courts::of_code(words.raw(at))?.into(), run: at..at + 2 })
}

fn listed(words: &Words, at: At) -> Option<Answer> {
    if words.is(at - 1, keys!("high")) {
        return high_court(words, at);
    }
    COURTS.iter().filter(|court| !court.is_high()).find_map(|court| {
        let position = court.words.iter().position(|&word| word == words.key(at))?;
        let mut start = at;
        for &word in court.words[..position].iter().rev() {
            start = Some(words.word_before(start)).filter(|&at| words.key(at) == word)?;
        }
        let rest = &court.words[position + 1..];
        words
            .reads(at + 1, rest)
            .then(|| Answer { value: court.name.into(), run: start..at + 1 + rest.len() as At })
    })
}

fn high_court(words: &Words, at: At) -> Option<Answer> {
    let place = |at: At| COURTS.iter().find(|court| court.is_high() && words.is(at, &court.words));
    let after = (at + 1..at + 10)
        .take_while(|&at| !words.is_digits(at))
        .find(|&at| place(at).is_some())
        .unwrap_or(at);
    let before = at - 2 - At::from(words.is(at - 2, keys!("pradesh")));
    let is_pair = words.is(before - 1, keys!("and &")) && place(before - 2).is_some();
    let before = if is_pair { before - 2 } else { before };
    let (court, run) = match (place(before), place(after)) {
        (Some(court), _) if !words.opens_line(at - 1) => (court, before..at + 1),
        (_, Some(court)) => (court, at - 1..words.past(after + 1, keys!("pradesh"))),
        _ => return None,
    };
    Some(Answer { value: court.name.into(), run })
}

/// "In the Court of Sh. A. Rao, District Judge, Saket", without the judge's name.
fn unlisted(words: &Words, at: At) -> Option<Answer> {
    let is_heading = words.is(at, keys!("court"))
        && words.is(at + 1, keys!("of"))
        && words.is(at - 1, keys!("the in"));
    let tagged = || words.tagged(&(at - 8..at + 16), "COURT").find(|run| run.end > at);
    let run: Run = if is_heading {
        let office = (at + 2..at + 20).find(|&at| words.is(at, person::OFFICES));
        let named = words.is(at + 2, person::TITLES)
            || words.tagged(&(at + 2..at + 5), "JUDGE").next().is_some();
        let start = if named { office.or(tagged().map(|run| run.start))? } else { at };
        let ends = |&next: &At| {
            words.gap(next) == Gap::Blank
                || words
                    .is(next, keys!("dated present presided no case in cs cc sc suit fir before"))
        };
        let end = (start + 2..start + 32).find(ends).unwrap_or(words.line(start, 32).end);
        let end = tagged()
            .map(|run| run.end)
            .filter(|&tagged| tagged > start + 2)
            .map_or(end, |tagged| tagged.min(end + 4));
        start..end
    } else {
        let run = words.tagged_at(at, "COURT")?;
        Some(run).filter(|run| {
            run.end - run.start > 2 && !words.any(run.clone(), keys!("high supreme no"))
        })?
    };
    let run = run.start..run.clone().rfind(|&at| !words.is_mark(at) || words.is_closing(at))? + 1;
    let value = title_case(&words.written(&run));
    (run.end > at).then_some(Answer { value, run: if is_heading { at..run.end } else { run } })
}

/// "Equivalent citations: [1988]71STC401(AP)".
fn by_reports(words: &Words, head: &Head) -> Option<Answer> {
    let line = (0..head.reach.min(200)).find_map(|at| report::list_after(words, at))?;
    let named = line
        .clone()
        .filter(|&at| words.is_upper(at) || words.is_opening(at - 1))
        .filter_map(|at| {
            let code = match () {
                _ if words.reads(at, keys!("p & h")) => "PH",
                _ if words.reads(at - 2, keys!("air")) && words.is(at, keys!("supreme"))
                    || words.is(at, keys!("scc scr")) =>
                {
                    "SC"
                }
                _ if words.is_opening(at - 1) || words.is(at - 2, keys!("air")) => words.raw(at),
                _ => return None,
            };
            courts::of_code(code)
        });
    only(named).map(|name| Answer { value: name.into(), run: line })
}

/// A scraper's `court: "Allahabad High Court"`.
fn in_front_matter(words: &Words) -> Option<Answer> {
    let field = (0..60).find(|&at| words.reads(at, keys!("court :")) && words.opens_line(at))?;
    (field + 2..words.line(field, 12).end)
        .find_map(|at| listed(words, at).filter(|_| words.is(at, keys!("court"))))
}

/// Layouts that only one court uses, each as two phrases near the top.
const HOUSE_STYLES: [(&str, &[Key], &[Key]); 4] = [
    ("AHC", keys!("court no . -"), keys!("case : -")),
    ("AHC", keys!("dated : allahabad"), keys!("hon")),
    ("UHC", keys!("court ' s or"), keys!("judges ' s orders")),
    ("SC", keys!("respondent :"), keys!("date of judgment")),
];

fn by_house_style(words: &Words, head: &Head) -> Option<Answer> {
    HOUSE_STYLES.iter().find_map(|(code, first, second)| {
        let opens = |at: At, phrase| words.reads(at, phrase) && words.is_capital(at);
        let start = (0..head.run.end.min(200)).find(|&at| opens(at, first))?;
        let next = (start..start + 32).find(|&at| opens(at, second))?;
        // The Supreme Court's old records go on to a bench and a headnote; other courts' do not.
        let is_own = *code != "SC"
            || (next..next + 16).any(|at| words.raw(at) == "BENCH" && words.mark(at + 1) == b':');
        is_own.then_some(Answer {
            value: courts::of_code(code)?.into(),
            run: start..next + second.len() as At,
        })
    })
}

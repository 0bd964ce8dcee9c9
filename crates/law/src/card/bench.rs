//! The judges, from their signatures, the coram and the line that names the author.

use peshkar_text::Gap;

use super::head::{BELOW, Head};
use super::parties::Parties;
use super::person::{self, People};
use super::{Answer, signature};
use crate::words::{At, Run, Words};

pub fn find(words: &Words, head: &Head, parties: &Parties, signatures: Vec<Answer>) -> Vec<Answer> {
    let is_signed = !signatures.is_empty();
    let mut bench = People::default();
    for name in signatures {
        bench.add(name);
    }
    let is_clear = |run: &Run| {
        let is_party = parties.blocks.iter().any(|block| block.contains(&run.start))
            || head.in_caption(run.start);
        !is_party && !words.any(words.line(run.start, 14).start..run.start, BELOW)
    };
    let coram = (0..head.reach).flat_map(|at| announced(words, head, at));
    let mut named: Vec<_> = coram.filter(is_clear).map(|run| Answer::written(words, run)).collect();
    // The last list is the court's own; a website's comes first, and is often cut short.
    let lists = (0..head.reach).rev().filter(|&at| {
        words.reads(at, keys!("bench :"))
            && (words.opens_line(at)
                || words.is_upper(at)
                    && (words.is(at - 1, keys!(". )")) || words.is_digits(at - 1)))
    });
    let listed = lists.map(|at| listed(words, at + 2)).find(|names| !names.is_empty());
    named.extend(listed.into_iter().flatten());
    if !is_signed && (head.reach > 0 || words.end > 300) {
        named.extend(signature::closing(words));
    }
    let is_unnamed = named.is_empty() && !is_signed;
    let is_in_coram = |run: &Run| words.any(run.start - 24..run.start, keys!("coram"));
    let tagged = words.tagged(&head.run, "JUDGE").filter(|run| {
        (is_unnamed || is_in_coram(run)) && is_clear(run) && !parties.extent.contains(&run.start)
    });
    let tagged = tagged.filter_map(|run| person::read(words, run.start, run.end + 2));
    named.extend(tagged.map(|run| Answer::written(words, run)));
    let signed = bench.names.len();
    for name in named {
        // Beside two signatures, a name that matches neither is a misprint of one.
        if signed < 2 || bench.position(&name.value).is_some() {
            bench.add(name);
        }
    }
    bench.names
}

/// The judges whom the word at `at` announces.
fn announced(words: &Words, head: &Head, at: At) -> Vec<Run> {
    if !words.is_capital(at) {
        return Vec::new();
    }
    let in_title = at < head.run.end;
    let is_titled = |at: At| words.is(words.past_marks(at), person::TITLES);
    let leads = in_title
        && (words.is(at, keys!("justice hon honble honourable"))
            || words.is(at, keys!("before coram present"))
                && is_titled(at + 1)
                && !words.is(words.past_marks(at + 1), keys!("the"))
                && (!words.is(at, keys!("present"))
                    || words.any(at..at + 48, keys!("judge magistrate member"))
                        && !words.any(at..at + 16, keys!("advocate counsel for")))
            || words.reads(at, keys!("court of"))
                && is_titled(at + 2)
                && !words.is(at + 2, keys!("the")));
    if in_title
        && (words.is(at, keys!("presided"))
            || words.is(at, keys!("presiding")) && is_titled(at + 2))
    {
        return Vec::from_iter(person::read(
            words,
            words.past_all(at + 1, keys!("over by officer")),
            head.run.end,
        ));
    }
    if leads {
        let first =
            person::read(words, at + 1 + At::from(words.is(at, keys!("court"))), head.run.end + 2);
        // "Before Shri A, Accountant Member and Shri B, Judicial Member".
        let second =
            first.as_ref().filter(|_| words.is(at, keys!("before coram"))).and_then(|first| {
                let and = (first.end..first.end + 8)
                    .find(|&at| words.is(at, keys!("and &")) && is_titled(at + 1))?;
                person::read(words, and + 1, head.run.end)
            });
        return first.into_iter().chain(second).collect();
    }
    before_rank(words, head, at)
}

/// The judges named before "J.", "JJ." or "Member" at `at`.
fn before_rank(words: &Words, head: &Head, at: At) -> Vec<Run> {
    let in_title = at < head.run.end;
    // The "J." of "J.P. Nagar" is an initial.
    let is_initial = words.mark(at + 1) == b'.'
        && words.is_initial(at + 2)
        && !words.is(at + 2, keys!("j"))
        && words.mark(at + 3) == b'.'
        && !words.opens_line(at + 2);
    let is_rank = words.is(at, keys!("j jj jjj cj cji acj")) && !is_initial
        || words.reads(at, keys!("c . j"))
        || in_title && words.is(at, keys!("member")) && !words.is(at + 1, keys!("of"));
    let follows = words.mark(at - 1) == b','
        || words.is(at, keys!("member")) && words.opens_line(at)
        || words.is_closing(at + 2);
    let Some(mut name) = (is_rank && follows).then(|| person::before(words, at)).flatten() else {
        return Vec::new();
    };
    if words.is(at, keys!("member"))
        && !words.is(words.word_before(name.start), person::TITLES)
        && !words.any(name.start - 3..name.start, keys!("coram"))
    {
        return Vec::new();
    }
    // On one line with the title, the author's name would take in the heading.
    if name.start < head.run.end && at > head.run.end {
        let Some(author) = person::read(words, head.run.end, at) else { return Vec::new() };
        name = author;
    }
    let mut names = vec![name.clone()];
    // "[A, B and C, JJ.]".
    while words.is(at, keys!("jj jjj")) && names.len() < 15 {
        let untitled = (name.start - 6..name.start)
            .rfind(|&at| !words.is(at, person::TITLES) && words.mark(at) != b'.');
        let Some(comma) = untitled.filter(|&at| words.is(at, keys!(", and &"))) else { break };
        let rank = (comma - 3..comma).find(|&at| words.is(at, keys!("cji cj")));
        let Some(earlier) = person::before(words, rank.unwrap_or(comma)) else { break };
        names.insert(0, earlier.clone());
        name = earlier;
    }
    let lead = names[0].start - 1;
    let in_prose = !in_title
        && lead > head.run.end + 3
        && !words.opens_line(lead + 1)
        && !words.is(lead, keys!("by"));
    if in_prose { Vec::new() } else { names }
}

/// The names after "BENCH:", a judge a line as "RAY, G.N. (J)", or all on one with commas.
fn listed(words: &Words, start: At) -> Vec<Answer> {
    let mut names = Vec::new();
    let mut at = start;
    while at < start + 120
        && words.is_capital(at)
        && words.mark(at + 1) != b':'
        && !words.is(at, keys!("citation judgment act order"))
    {
        let line = at..words.line(at, 80).end;
        let line = at..line.clone().find(|&at| words.mark(at + 1) == b':').unwrap_or(line.end);
        let mut pieces: Vec<Run> = Vec::new();
        while at < line.end {
            let end =
                (at..line.end).find(|&at| words.is(at, keys!(", & ( and"))).unwrap_or(line.end);
            let first = (at..end).find(|&at| words.is_capital(at) && !words.is(at, person::TITLES));
            let last =
                (at..end).rfind(|&at| words.is_letters(at) && !words.is(at, keys!("cj cji jj")));
            let is_rank = words.mark(at - 1) == b'(' || end - at <= 2 && words.is(at, keys!("j"));
            if let Some((first, last)) = first.zip(last).filter(|_| !is_rank) {
                pieces.push(
                    first
                        ..last
                            + 1
                            + At::from(words.is_initial(last) && words.mark(last + 1) == b'.'),
                );
            }
            at = end + 1;
        }
        names.extend(paired(words, pieces));
        at = line.end;
        if words.gap(at) == Gap::Blank && !words.is_upper(start - 2) || !words.is_upper(at) {
            break;
        }
    }
    names
}

/// Turns "RAY", "G.N." into "G.N. RAY". Where a line break is lost, the next name follows on.
fn paired(words: &Words, mut pieces: Vec<Run>) -> Vec<Answer> {
    let mut names = Vec::new();
    pieces.reverse();
    while let Some(piece) = pieces.pop() {
        let is_initials = |run: &Run| run.clone().all(|at| words.size(at) == 1);
        let is_inverted = |given: &mut Run| {
            words.mark(piece.end) == b',' && (piece.end - piece.start == 1 || is_initials(given))
        };
        let Some(mut given) = pieces.pop_if(is_inverted) else {
            names.extend((!is_initials(&piece)).then(|| Answer::written(words, piece)));
            continue;
        };
        let word = given.clone().find(|&at| words.size(at) > 1).filter(|&at| at > given.start);
        if let Some(word) = word.filter(|_| {
            words.size(given.end - 1) == 1 || words.mark(given.end) == b',' && !pieces.is_empty()
        }) {
            pieces.push(word..given.end);
            given.end = word;
        }
        let value = format!("{} {}", words.written(&given), words.written(&piece));
        names.push(Answer { value, run: piece.start..given.end });
    }
    names
}

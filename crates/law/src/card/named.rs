//! Puts labelled phrases together into names.

use peshkar_text::{Gap, Key, section};

use super::Answer;
use super::lines::{COMMA, Class, INCORPORATED, Labelled, Naming, Phrase, Region};
use super::table::TABLE;
use crate::words::{At, Run, Words};

const SHORTENED: &[Key] = keys!(section(TABLE, "shortened"));
const NO_NAME: &[Key] = keys!(section(TABLE, "no name"));
/// How many phrases may part the pieces of a name: "... Appellant", or the column beside it.
const APART: usize = 10;

/// A party, a judge or an advocate.
pub struct Named {
    pub answer: Answer,
    pub region: Region,
    /// The place of its first phrase among the lines.
    pub line: usize,
    pub sureness: f32,
}

pub fn find(words: &Words, lines: &[Labelled]) -> Vec<Named> {
    let mut names: Vec<Vec<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let is_near = |name: &&mut Vec<usize>| name[name.len() - 1] + APART >= index;
        let is_own = |name: &&mut Vec<usize>| lines[name[0]].label.region() == line.label.region();
        let open = names.iter_mut().rev().take(2).filter(is_near).find(is_own);
        // No name ends in "of", or in the "Sri" of "Rama Sri Rao".
        let is_unfinished = |name: &Vec<usize>| {
            let last = &lines[name[name.len() - 1]].phrase;
            name[name.len() - 1] + 1 == index
                && (last.class == Class::Address || words.is(last.run.end - 1, keys!("of the")))
                && line.phrase.class >= Class::Office
                && !last.after.has(!0)
        };
        match (line.label.naming(), open) {
            (_, Some(name)) if is_unfinished(name) => name.push(index),
            (_, Some(name))
                if name[name.len() - 1] + 1 == index
                    && is_middle_name(words, &lines[name[0]], line) =>
            {
                name.push(index)
            }
            (Naming::Outside, _) => {}
            (Naming::Further, Some(name)) => name.push(index),
            (Naming::First, Some(name))
                if line
                    .phrase
                    .run
                    .clone()
                    .all(|at| words.is_mark(at) || words.is(at, INCORPORATED)) =>
            {
                name.push(index)
            }
            _ => names.push(vec![index]),
        }
    }
    names.iter().filter_map(|name| put_together(words, lines, name)).collect()
}

/// The "Sri" of "Rama Sri Rao", as against that of the next name on the line.
fn is_middle_name(words: &Words, first: &Labelled, line: &Labelled) -> bool {
    let Phrase { run, before, after, .. } = &line.phrase;
    words.is(run.start, keys!("sri kumari"))
        && first.phrase.terms.len() == 1
        && [before, after].iter().all(|at| at.gap < Gap::Wide && !at.has(!0))
        && words.mark(run.end) != b'.'
}

fn put_together(words: &Words, lines: &[Labelled], name: &[usize]) -> Option<Named> {
    let is_telling = |&index: &usize| {
        let phrase = &lines[index].phrase;
        let is_rank = phrase.class == Class::Office
            && lines[index].label.region() == Region::Coram
            && phrase.before.has(COMMA);
        !is_rank
            && !matches!(phrase.class, Class::Joining | Class::Others | Class::For | Class::Versus)
    };
    let name = &name[name.iter().position(is_telling)?..=name.iter().rposition(is_telling)?];
    let (first, region) = (&lines[name[0]], lines[name[0]].label.region());
    // An old record has "RAO, A.K." for a judge.
    let is_inverted = region == Region::Coram
        && name.len() == 2
        && first.phrase.after.has(COMMA)
        && first.phrase.run.clone().all(|at| words.size(at) > 1);
    let piece = |piece: &[usize]| {
        closed(
            words,
            lines[piece[0]].phrase.run.start..lines[piece[piece.len() - 1]].phrase.run.end,
        )
    };
    let mut pieces: Vec<Run> =
        name.chunk_by(|a, b| a + 1 == *b && !is_inverted).map(piece).collect();
    let run = pieces[0].start..pieces[usize::from(is_inverted)].end;
    if is_inverted {
        pieces.reverse();
    }
    let value = pieces.iter().map(|run| words.written(run)).collect::<Vec<_>>().join(" ");
    let says_something = |at: At| {
        words.is_letters(at) && !words.is(at, NO_NAME) && Class::of(words.key(at)) != Class::Place
    };
    let has_letters = pieces.iter().any(|piece| piece.clone().any(says_something));
    has_letters.then_some(Named {
        answer: Answer { value, run },
        region,
        line: name[0],
        sureness: first.sureness,
    })
}

/// Some words with the marks that close them: a bracket that they open, or a shortening's stop.
pub fn closed(words: &Words, run: Run) -> Run {
    let last = run.end - 1;
    let is_short = words.is_initial(last) || words.is(last, SHORTENED);
    let end = run.end + At::from(is_short && words.mark(run.end) == b'.');
    let is_open = |end: At| {
        let opening = (run.start..end).rfind(|&at| words.is_opening(at));
        opening.filter(|&opening| !(opening..end).any(|at| words.is_closing(at)))
    };
    match (
        is_open(end),
        (end..end + 2).take_while(|&at| words.is_mark(at)).find(|&at| words.is_closing(at)),
    ) {
        (Some(_), Some(closing)) => run.start..closing + 1,
        (Some(opening), None) => run.start..words.word_before(opening).max(run.start) + 1,
        (None, _) => run.start..end,
    }
}

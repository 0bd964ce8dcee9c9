//! The words that name an opinion's author: "A. K. RAO, J. (for himself and B. L. Sen, J.)".

use peshkar_document::OpinionKind;
use peshkar_text::{Gap, Key, Kind, key, keys};

use crate::{Body, Run};

const TITLES: &[Key] =
    keys!("per hon ble honble honourable mr mrs ms dr sri shri smt justice the chief judge");
/// Words that start sentences about a judge, and lines of other kinds.
const NO_NAME: &[Key] = keys!(
    "in as and of by with but learned brother lord judgment judgement order court see that thus
     however while when mr shri sri part annexure exhibit schedule for sd the author bench coram"
);
const LONGEST_NAME: usize = 12;

#[derive(Debug, Clone)]
pub(super) struct Byline {
    /// From its first word to the opinion's own.
    pub(super) tokens: Run,
    pub(super) author: Run,
    pub(super) joined_by: Vec<Run>,
    pub(super) kind: Option<OpinionKind>,
    /// Whether it opens with "Per", as a reporter's note does too.
    pub(super) is_per: bool,
}

/// The byline that starts at a token.
pub(super) fn read(body: &Body, start: usize) -> Option<Byline> {
    let bracketed = matches!(body.segments.mark(start), b'(' | b'[');
    let first = start + usize::from(bracketed);
    let is_per = body.is(first, keys!("per"));
    let name_start = past_titles(body, first);
    let (author, office_end) = name(body, name_start)?;
    let is_titled = is_per && body.any(first..name_start, keys!("justice"));
    if office_end == author.end && !is_titled
        || bracketed && !is_per
        || body.kind(first) == Kind::Lower && !is_per
    {
        return None;
    }
    // "Rao and Sen, JJ." names a bench.
    if body.is(office_end - 1, keys!("jj")) {
        return None;
    }
    let mut byline =
        Byline { tokens: start..office_end, author, joined_by: Vec::new(), kind: None, is_per };
    let mut end = past_marks(body, office_end);
    while let Some(close) = remark_end(body, end) {
        byline.read_remark(body, end..close)?;
        end = past_marks(body, close);
    }
    // Otherwise the name is the subject of a sentence, or an initial is taken for "J."
    let is_closed = body.segments.gap(end) >= Gap::Line
        || body.segments.gap(office_end) >= Gap::Line
        || body.any(office_end..end, keys!("- -- :"))
        || body.kind(end) == Kind::Number
        || body.is(byline.author.end, keys!(","))
        || body.kind(end + 1) == Kind::Lower
        || body.kind(byline.author.end - 1) == Kind::Upper;
    let opens = body.kind(end) != Kind::Lower
        && !matches!(body.segments.mark(end), b',' | b'&' | b'\'' | b';');
    byline.tokens.end = end;
    (is_closed && opens && end < body.tokens.end).then_some(byline)
}

impl Byline {
    /// Takes in a remark in brackets; `None` if it shows that a judge is only being cited.
    fn read_remark(&mut self, body: &Body, remark: Run) -> Option<()> {
        if body.any(remark.clone(), keys!("then was page pp scc scr air supra")) {
            return None;
        }
        if body.any(remark.clone(), keys!("dissenting dissent dissents contra minority")) {
            self.kind = Some(OpinionKind::Dissenting);
        } else if body.any(remark.clone(), keys!("concurring concurrence concurs supplementing")) {
            self.kind = Some(OpinionKind::Concurring);
        } else if body.any(remark.clone(), keys!("majority")) {
            self.kind = Some(OpinionKind::Majority);
        }
        if body.any(remark.clone(), keys!("for behalf")) {
            self.joined_by.extend(names(body, remark));
        }
        Some(())
    }
}

/// The judges' names among some tokens.
pub(super) fn names<'a>(body: &'a Body, tokens: Run) -> impl Iterator<Item = Run> + 'a {
    let mut at = tokens.start;
    std::iter::from_fn(move || {
        while at < tokens.end {
            at = past_titles(body, at);
            let found = name(body, at).filter(|(name, _)| name.end <= tokens.end);
            at = found.as_ref().map_or(at + 1, |(_, end)| *end);
            if let Some((name, _)) = found {
                return Some(name);
            }
        }
        None
    })
}

fn past_titles(body: &Body, start: usize) -> usize {
    let mut at = start;
    while at < start + 12 && (body.is(at, TITLES) || at > start && body.is(at, keys!(". ' : -"))) {
        at += 1;
    }
    at
}

fn past_marks(body: &Body, start: usize) -> usize {
    (start..start + 6).find(|&at| !body.is(at, keys!(". : ; - -- ) ] _"))).unwrap_or(start + 6)
}

/// The end of a remark in brackets, unless it is a paragraph's number.
fn remark_end(body: &Body, start: usize) -> Option<usize> {
    let is_remark = matches!(body.segments.mark(start), b'(' | b'[')
        && body
            .segments
            .get(start + 1)
            .is_some_and(|word| word.is_alphabetic() && word.span.len() > 1);
    let closes = |&at: &usize| matches!(body.segments.mark(at), b')' | b']');
    is_remark.then(|| (start..start + 110).find(closes)).flatten().map(|close| close + 1)
}

/// A name, and the end of the office after it, which is the name's own end if it has none.
fn name(body: &Body, start: usize) -> Option<(Run, usize)> {
    let is_part =
        |at| matches!(body.kind(at), Kind::Capitalised | Kind::Upper) && !body.is(at, NO_NAME);
    let is_surname = |at| is_part(at) && body.segments.word(at).span.len() > 2;
    let is_spelt_out =
        (start..start + 4).all(|at| is_part(at) && body.segments.word(at).span.len() == 1);
    if is_spelt_out
        || !is_part(start)
        || body.is(start, keys!("himself herself myself on jj cji cj"))
    {
        return None;
    }
    let mut end = None;
    for at in start..start + LONGEST_NAME {
        if let Some(end) = end.filter(|&end| at <= end + 1)
            && let Some(office_end) = office(body, at + usize::from(body.is(at, keys!(", ("))))
        {
            return Some((start..end, office_end));
        }
        if at > start && body.segments.gap(at) == Gap::Blank && end == Some(at)
            || !is_part(at) && !body.is(at, keys!(". ' -"))
        {
            break;
        }
        end = if is_surname(at) { Some(at + 1) } else { end };
    }
    end.map(|end| (start..end, end))
}

/// The end of "J.", "C.J.I." or "Member (Judicial)".
fn office(body: &Body, start: usize) -> Option<usize> {
    const SEATS: &[Key] = keys!("judicial technical accountant administrative j t a");
    if body.kind(start) == Kind::Lower {
        return None;
    }
    if body.is(start, keys!("member")) {
        let has_seat = body.segments.mark(start + 1) == b'(' && body.is(start + 2, SEATS);
        return has_seat.then_some(start + 4);
    }
    if body.is(start, SEATS) && body.is(start + 1, keys!("member")) {
        return Some(start + 2);
    }
    let dotted = |letters: &[Key]| {
        let is_letter = |(index, &letter): (usize, &Key)| {
            body.key(start + 2 * index) == letter
                && (index == 0 || body.key(start + 2 * index - 1) == key("."))
        };
        letters.iter().enumerate().all(is_letter).then_some(start + 2 * letters.len() - 1)
    };
    // "J. I agree" is no Chief Justice of India.
    let of_india = dotted(keys!("c j i")).filter(|&end| body.kind(end) != Kind::Lower);
    let spelt = [keys!("a c j") as &[Key], keys!("c j"), keys!("j m"), keys!("a m")];
    let end = of_india
        .or_else(|| spelt.into_iter().filter_map(dotted).find(|&end| body.kind(end) == Kind::Mark));
    end.or(body.is(start, keys!("j jj cj cji acj jm am")).then_some(start + 1))
}

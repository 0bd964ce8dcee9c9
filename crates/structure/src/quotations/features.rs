//! What the CRF is told of each piece. The model depends on the templates' numbers.

use peshkar_learn::Input;
use peshkar_text::{Gap, Kind};

use super::marks::{Marked, Numbered};
use crate::pieces::Piece;
use crate::setting::Setting;
use crate::{Body, cues};

/// How many words before a colon are read.
const LEAD_IN: usize = 9;

struct Bag(Input);

impl Bag {
    fn add<const N: usize>(&mut self, template: u64, facts: [u64; N]) {
        let mix = |hash: u64, fact: u64| {
            (hash.rotate_left(29) ^ fact).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let hash = facts.into_iter().fold(mix(0, template + 1), mix);
        self.0.named.push((mix(hash, 0) >> 32) as u32, 1.0);
    }
}

/// What the pieces since the judgment's last own number have shown.
#[derive(Default)]
struct Context {
    /// The indent of that paragraph's own words.
    own_indent: Option<i16>,
    /// 0 before any colon; then 1, or 2 if a word such as "observed" led to it.
    lead_in: u64,
    since_lead_in: usize,
}

/// The features of all the pieces, as one sequence.
pub(super) fn input(body: &Body, numbered: &[Numbered], marked: &[Marked]) -> Input {
    let (segments, habit) = (body.segments, habit(body, marked));
    let is_numbered = u64::from(numbered.contains(&Numbered::Own));
    let (mut bag, mut context) = (Bag(Input::default()), Context::default());
    for (index, piece) in body.pieces.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| &body.pieces[before]);
        let lead_in = before.filter(|before| before.leads_in(segments));
        let led = lead_in.map_or(0, |lead_in| 1 + u64::from(lead_in.has_quoting_word()));
        if numbered[index] == Numbered::Own {
            let own_indent = body.settings.get(index).map(|setting| setting.indent);
            context = Context { own_indent, ..Context::default() };
        }
        if led > 0 {
            (context.lead_in, context.since_lead_in) = (led, 0);
        }
        context.since_lead_in += 1;

        let (start, end) = (piece.tokens.start, piece.tokens.end);
        let (number, mark) = (numbered[index] as u64, marked[index] as u64);
        let mark_before = index.checked_sub(1).map_or(0, |before| marked[before] as u64);
        let ending = before.map_or(0, |before| ending(body, before));
        let gap = segments.gap(start).max(Gap::Wide) as u64 * 2 + u64::from(piece.opens_sentence);
        let opening = shape(body, start);
        bag.add(0, [mark, mark_before, habit]);
        bag.add(1, [mark, number, is_numbered]);
        bag.add(2, [ending, opening, mark]);
        bag.add(3, [led, number, habit, opening]);
        bag.add(4, [gap, ending, u64::from(body.settings.is_empty())]);
        bag.add(5, [self::ending(body, piece), (end - start).ilog2().into(), mark]);
        bag.add(6, [context.lead_in, context.since_lead_in.ilog2().into(), mark, habit]);
        if let Some(lead_in) = lead_in {
            let is_item = body.opens_item(index) || numbered[index] == Numbered::One;
            bag.add(7, [led, is_item.into(), lead_in.may_open_list().into(), mark]);
        }
        if let Some(setting) = body.settings.get(index) {
            let before = body.settings[index.saturating_sub(1)];
            add_setting(&mut bag, *setting, before, &context, [led, number, gap]);
        }
        // Inside a sound pair of marks, the words can add nothing.
        if marked[index] != Marked::InPair || marked[index.saturating_sub(1)] != Marked::InPair {
            add_wording(&mut bag, body, piece, lead_in, gap);
        }
        bag.0.end_position();
    }
    bag.0.end_sequence();
    bag.0
}

fn add_setting(
    bag: &mut Bag,
    setting: Setting,
    before: Setting,
    context: &Context,
    [led, number, gap]: [u64; 3],
) {
    let step = |characters: i16| {
        [-6, -2, 2, 4, 7, 16].iter().filter(|&&least| characters >= least).count() as u64
    };
    let (traits, shift) = (u64::from(setting.traits), step(setting.indent - before.indent));
    let from_own = context.own_indent.map_or(9, |own| step(setting.indent - own));
    bag.add(10, [step(setting.indent), traits]);
    bag.add(11, [from_own, context.lead_in, traits & 0x21]);
    bag.add(12, [shift, led, gap]);
    bag.add(13, [traits, before.traits.into()]);
    bag.add(14, [shift, number, step(setting.indent)]);
}

fn add_wording(bag: &mut Bag, body: &Body, piece: &Piece, lead_in: Option<&Piece>, gap: u64) {
    let is_word = |&at: &usize| !matches!(body.kind(at), Kind::Mark | Kind::Number);
    let mut words = piece.tokens.clone().filter(is_word).map(|at| body.key(at));
    let [first, second, third] = std::array::from_fn(|_| words.next().unwrap_or(0));
    bag.add(20, [first, gap]);
    bag.add(21, [first, second]);
    bag.add(22, [second, third]);
    cues::each(piece.cues).for_each(|class| bag.add(23, [class]));
    if let Some(lead_in) = lead_in {
        cues::each(lead_in.cues).for_each(|class| bag.add(24, [class]));
        let mut after = 0;
        for at in lead_in.tokens.clone().rev().filter(is_word).take(LEAD_IN) {
            bag.add(25, [body.key(at)]);
            bag.add(26, [body.key(at), std::mem::replace(&mut after, body.key(at))]);
        }
    }
}

/// A token's mark, or else its kind. Any quotation mark that counts is an opening or a closing one.
fn shape(body: &Body, token: usize) -> u64 {
    let word = body.segments.word(token);
    if word.kind != Kind::Mark {
        return word.kind as u64;
    }
    if word.mark != 0 && !matches!(word.mark, b'"' | b'\'') {
        return word.key;
    }
    let marks = &body.segments.quote_marks;
    let mark = marks.binary_search_by_key(&token, |mark| mark.token);
    mark.map_or(word.key, |index| 8 + u64::from(marks[index].opens))
}

/// How a piece ends: its last token, or a quotation mark just before its stop.
fn ending(body: &Body, piece: &Piece) -> u64 {
    let last = piece.tokens.end - 1;
    let is_stop = piece.tokens.len() > 1 && body.segments.mark(last) == b'.';
    shape(body, if is_stop && body.segments.mark(last - 1) == b'"' { last - 1 } else { last })
}

/// How often this judge marks what follows "observed:": 0 if unknown, then 1 to 3.
fn habit(body: &Body, marked: &[Marked]) -> u64 {
    let leads = body.pieces.iter().zip(marked.iter().skip(1));
    let led = leads.filter(|(piece, _)| piece.has_quoting_word() && piece.leads_in(body.segments));
    let (all, unmarked) = led.fold((0, 0), |(all, unmarked), (_, mark)| {
        (all + 1, unmarked + u64::from(*mark == Marked::No))
    });
    if all < 2 { 0 } else { 1 + (3 * (all - unmarked) / all).min(2) }
}

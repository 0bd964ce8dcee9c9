//! What an entity model sees of each token.

use std::ops::Range;

use peshkar_text::{Gap, Kind};

use super::gazetteer::{Class, Gazetteer};
use super::landmarks::{Landmarks, NOWHERE, Surveyor};
use crate::features::{About, Sink, WORD, both, id};
use crate::text::{Form, Shape, Text};

/// In running text, a cue further off than this many tokens says little.
const CUE_REACH: usize = 10;
const VERSUS_REACH: usize = 30;
/// Edges on each side of a passage, so that neighbours need no bounds checks of their own.
const MARGIN: usize = 2;

/// A token as features see it.
#[derive(Clone, Copy)]
struct Seen {
    form: Form,
    /// The word itself if it is a mark or in small letters; otherwise its shape.
    outline: u64,
    gap: Gap,
    class: Class,
}

const EDGE: Seen = Seen { form: Form::EDGE, outline: 0, gap: Gap::Space, class: Class::UNKNOWN };

pub(crate) struct Extractor<'a> {
    text: &'a Text<'a>,
    gazetteer: Option<&'a Gazetteer>,
    for_encoder: bool,
    surveyor: Surveyor,
    seen: Vec<Seen>,
}

impl<'a> Extractor<'a> {
    pub(crate) fn new(
        text: &'a Text<'a>,
        gazetteer: Option<&'a Gazetteer>,
        for_encoder: bool,
    ) -> Self {
        Self { text, gazetteer, for_encoder, surveyor: Surveyor::new(text), seen: Vec::new() }
    }

    /// Reports one position for each token of a passage.
    pub(crate) fn extract(&mut self, tokens: &Range<usize>, sink: &mut impl Sink) {
        let (text, in_title) = (self.text, tokens.start < self.text.segments.title);
        let gazetteer = self.gazetteer;
        self.surveyor.survey(text, tokens);
        self.seen.clear();
        self.seen.extend([EDGE; MARGIN]);
        self.seen.extend(tokens.clone().map(|token| {
            let (mut form, mut gap) = (*text.form(token), text.segments.tokens[token].gap);
            if in_title {
                form.shape = form.shape.folded();
            } else if gap > Gap::Space {
                // Running text is wrapped anywhere, or not at all.
                gap = Gap::Space;
            }
            let spelt = matches!(form.kind, Kind::Lower | Kind::Mark);
            let known = gazetteer.filter(|_| form.is_capitalised());
            let class = known.map_or(Class::UNKNOWN, |gazetteer| gazetteer.class(form.key));
            Seen { form, outline: if spelt { form.key } else { form.shape as u64 }, gap, class }
        }));
        self.seen.extend([EDGE; MARGIN]);
        self.seen[MARGIN].gap = Gap::Space;

        let (seen, landmarks) = (&self.seen[..], &self.surveyor.landmarks[..]);
        for (at, (near, marks)) in seen.array_windows().zip(landmarks).enumerate() {
            let place = Place {
                text,
                gazetteer,
                start: tokens.start,
                at,
                in_title,
                near,
                marks,
                seen,
                landmarks,
            };
            place.own_word(sink);
            if in_title || near[1..4].iter().any(|seen| seen.form.shape != Shape::Small) {
                place.neighbours(sink);
                if in_title || near[2].form.shape != Shape::Small {
                    place.name_like(sink);
                }
                if in_title { place.layout(sink) } else { place.citation(sink) }
            }
            if self.for_encoder {
                place.for_encoder(sink);
            }
            sink.end_position();
        }
    }
}

/// One token in its passage.
struct Place<'a> {
    text: &'a Text<'a>,
    gazetteer: Option<&'a Gazetteer>,
    start: usize,
    at: usize,
    in_title: bool,
    /// The token, with two on each side.
    near: &'a [Seen; 2 * MARGIN + 1],
    marks: &'a Landmarks,
    seen: &'a [Seen],
    landmarks: &'a [Landmarks],
}

/// Reports a feature. Its description quotes the tokens at the positions listed, in its `{}`s.
macro_rules! feature {
    ($place:ident, $sink:ident, $template:expr, $fact:expr, $words:expr $(, $how:ident($at:expr))*) => {
        $sink.named(id($template + 100 * u64::from($place.in_title), $fact), 1.0, || {
            $place.about($words, &[$((Quote::$how, $at)),*])
        })
    };
}

enum Quote {
    Word,
    Outline,
    Shape,
    Prefix,
    Suffix,
    Class,
}

impl Place<'_> {
    /// The position `offset` tokens away; past an edge, one that holds no token.
    fn by(&self, offset: i32) -> u32 {
        (self.at as u32).wrapping_add_signed(offset)
    }

    #[inline(always)]
    fn key_at(&self, position: u32) -> u64 {
        self.seen.get(position as usize + MARGIN).map_or(0, |seen| seen.form.key)
    }

    #[inline(always)]
    fn cue_at(&self, position: u32) -> u64 {
        self.landmarks.get(position as usize).map_or(0, |marks| marks.cue.into())
    }

    #[inline(always)]
    fn within(&self, position: u32, reach: usize) -> u32 {
        if (position as usize).abs_diff(self.at) <= reach { position } else { NOWHERE }
    }

    #[inline(always)]
    fn shape(&self) -> u64 {
        self.near[2].form.shape as u64
    }

    #[inline(always)]
    fn gaps(&self) -> u64 {
        self.near[2].gap as u64 * 8 + self.near[3].gap as u64
    }

    #[inline(always)]
    fn own_word(&self, sink: &mut impl Sink) {
        let [_, before, own, after, _] = self.near;
        feature!(self, sink, 2, own.form.key, "the word is {}", Word(self.by(0)));
        feature!(self, sink, 3, before.form.key, "it follows {}", Word(self.by(-1)));
        feature!(self, sink, 4, after.form.key, "it comes before {}", Word(self.by(1)));
        let shapes =
            [before, own, after].iter().fold(0, |all, seen| all * 16 + seen.form.shape as u64);
        let words = "it is {}, between {} and {}";
        feature!(
            self,
            sink,
            5,
            shapes,
            words,
            Shape(self.by(0)),
            Shape(self.by(-1)),
            Shape(self.by(1))
        );
    }

    #[inline(always)]
    fn neighbours(&self, sink: &mut impl Sink) {
        let [far_before, before, own, after, far_after] = self.near;
        let (here, last, next) = (self.by(0), self.by(-1), self.by(1));
        let words = "it is {} after {}";
        feature!(self, sink, 6, both(before.form.key, own.form.key), words, Word(here), Word(last));
        let words = "it is {} before {}";
        feature!(self, sink, 7, both(own.form.key, after.form.key), words, Word(here), Word(next));
        let fact = both(both(far_before.form.key, before.outline), self.shape());
        let words = "it is {} after {} and {}";
        feature!(self, sink, 8, fact, words, Shape(here), Word(self.by(-2)), Outline(last));
        let fact = both(both(far_after.form.key, after.outline), self.shape());
        let words = "it is {} before {} and {}";
        feature!(self, sink, 9, fact, words, Shape(here), Outline(next), Word(self.by(2)));
        let fact = both(both(both(before.outline, own.outline), after.outline), self.gaps());
        let words = "it is {}, spaced as it is between {} and {}";
        feature!(self, sink, 10, fact, words, Outline(here), Outline(last), Outline(next));
    }

    #[inline(always)]
    fn name_like(&self, sink: &mut impl Sink) {
        let (own, here) = (&self.near[2].form, self.by(0));
        let Landmarks { small_words: [small_before, small_after], run: [first, last], .. } =
            *self.marks;
        if own.is_capitalised() {
            feature!(self, sink, 11, own.prefix, "it starts with {}", Prefix(here));
            feature!(self, sink, 12, own.suffix, "it ends in {}", Suffix(here));
            let words = "its capitalised words start with {}";
            feature!(
                self,
                sink,
                13,
                both(self.key_at(first), (first == here).into()),
                words,
                Word(first)
            );
            let words = "its capitalised words end in {}";
            feature!(
                self,
                sink,
                14,
                both(self.key_at(last), (last == here).into()),
                words,
                Word(last)
            );
            // Names are the same in the cause title and out of it.
            sink.named(id(WORD, own.key), 1.0, || {
                self.about("the word is {}", &[(Quote::Word, here)])
            });
        }
        if own.is_capitalised() && self.gazetteer.is_some() {
            self.classes(sink);
        }
        let kind = if own.is_capitalised() { Kind::Capitalised } else { own.kind } as u64;
        let words = "the last word in small letters is {}";
        feature!(self, sink, 15, both(self.key_at(small_before), kind), words, Word(small_before));
        let words = "the next word in small letters is {}";
        feature!(self, sink, 16, both(self.key_at(small_after), kind), words, Word(small_after));
    }

    /// The outline of a token, or its class in the gazetteer if it is a capitalised word.
    #[inline(always)]
    fn class_at(&self, position: u32) -> u64 {
        let seen = self.seen.get(position.wrapping_add(MARGIN as u32) as usize).unwrap_or(&EDGE);
        if seen.form.is_capitalised() { 16 + seen.class.fact() } else { seen.outline }
    }

    /// What the gazetteer says of a capitalised word, its neighbours and the ends of its run.
    #[inline(always)]
    fn classes(&self, sink: &mut impl Sink) {
        let (here, last, next) = (self.by(0), self.by(-1), self.by(1));
        let [first, end] = self.marks.run;
        let place = u64::from(first == here) * 2 + u64::from(end == here);
        let own = self.class_at(here);
        let fact = both(both(own, self.class_at(last)), self.shape());
        feature!(self, sink, 37, fact, "it is {} after {}", Class(here), Class(last));
        let fact = both(both(own, self.class_at(next)), self.shape());
        feature!(self, sink, 38, fact, "it is {} before {}", Class(here), Class(next));
        let fact = both(both(self.class_at(first), self.class_at(end)), place);
        let words = "its capitalised words run from {} to {}";
        feature!(self, sink, 39, fact, words, Class(first), Class(end));
    }

    /// Cues close by in running text.
    #[inline(always)]
    fn citation(&self, sink: &mut impl Sink) {
        let [before, after] = self.marks.cues.map(|cue| self.within(cue, CUE_REACH));
        let distance = |at: u32| u64::from((at as usize).abs_diff(self.at).max(1).ilog2());
        if before != NOWHERE {
            let fact = (self.cue_at(before) * 16 + distance(before)) * 16 + self.shape();
            feature!(self, sink, 17, fact, "{} stands a little before it", Word(before));
        }
        if after != NOWHERE {
            let fact = (self.cue_at(after) * 16 + distance(after)) * 16 + self.shape();
            feature!(self, sink, 18, fact, "{} stands a little after it", Word(after));
        }
        for (side, words) in
            [(0, "it follows the {} of a case"), (1, "it leads to the {} of a case")]
        {
            let versus = self.within(self.marks.versus[side], VERSUS_REACH);
            if versus != NOWHERE {
                let unbroken = self.within(
                    self.marks.small_words[side],
                    (versus as usize).abs_diff(self.at).saturating_sub(1),
                ) == NOWHERE;
                let fact = both(self.near[2].outline, distance(versus) * 2 + u64::from(unbroken));
                feature!(self, sink, 19 + side as u64, fact, words, Word(versus));
            }
        }
    }

    /// Where a token stands in the cause title.
    #[inline(always)]
    fn layout(&self, sink: &mut impl Sink) {
        let Landmarks { cues: [before, after], line: [first, last], versus, .. } = *self.marks;
        let (shape, gaps) = (self.shape(), self.gaps());
        let fact = both(self.key_at(before), shape * 8 + gaps / 8);
        feature!(self, sink, 21, fact, "the last cue was {}", Word(before));
        let fact = both(self.key_at(after), shape * 8 + gaps % 8);
        feature!(self, sink, 22, fact, "the next cue is {}", Word(after));
        let side = u64::from(versus[0] != NOWHERE) * 2 + u64::from(versus[1] != NOWHERE);
        let fact = both(
            self.cue_at(before) * 16 + self.cue_at(after),
            side * 2 + u64::from(first == self.by(0)),
        );
        feature!(self, sink, 23, fact, "it stands between {} and {}", Word(before), Word(after));
        feature!(self, sink, 24, self.key_at(first), "the line starts with {}", Word(first));
        feature!(self, sink, 25, self.key_at(last), "the line ends in {}", Word(last));
        let line_before = self.landmarks.get(first.wrapping_sub(1) as usize);
        let [opener, closer] = line_before.map_or([NOWHERE; 2], |marks| marks.line);
        feature!(
            self,
            sink,
            26,
            self.key_at(opener),
            "before it, a line starts with {}",
            Word(opener)
        );
        let fact = both(self.key_at(closer), (first == self.by(0)).into());
        feature!(self, sink, 27, fact, "before it, a line ends in {}", Word(closer));
        let words =
            ["there is no 'versus'", "it stands before 'versus'", "it stands after 'versus'"];
        feature!(self, sink, 28, (side * 16 + shape) * 64 + gaps, words[side.min(2) as usize]);
    }

    #[inline(always)]
    fn for_encoder(&self, sink: &mut impl Sink) {
        let (own, token) = (&self.near[2].form, Some(self.start + self.at));
        let zone = u64::from(self.in_title);
        sink.embedded(id(WORD, own.key), 1.0, token);
        sink.embedded(id(31, self.shape() * 2 + zone), 1.0, None);
        sink.embedded(id(32, (self.gaps() * 16 + self.shape()) * 2 + zone), 1.0, None);
        if own.kind != Kind::Mark && own.kind != Kind::Number {
            sink.embedded(id(33, own.prefix), 1.0, token);
            sink.embedded(id(34, own.suffix), 1.0, token);
        }
        if self.gazetteer.is_some() && own.is_capitalised() {
            sink.embedded(id(30, self.near[2].class.fact()), 1.0, token);
        }
        if self.in_title {
            let Landmarks { cues, versus, .. } = *self.marks;
            let sides = versus.map(|at| u64::from(at != NOWHERE));
            sink.embedded(id(35, self.cue_at(cues[0]) * 2 + sides[0]), 1.0, None);
            sink.embedded(id(36, self.cue_at(cues[1]) * 2 + sides[1]), 1.0, None);
        }
    }

    #[cold]
    fn about(&self, pattern: &str, quotes: &[(Quote, u32)]) -> About {
        let mut about = About::default();
        let mut quotes = quotes.iter();
        for piece in pattern.split("{}") {
            about.words.push_str(piece);
            let Some((how, position)) = quotes.next() else { break };
            let position = *position as usize;
            if position >= self.landmarks.len() {
                about.words.push_str("nothing");
                continue;
            }
            let (form, token) = (self.seen[position + MARGIN].form, self.start + position);
            let letters: Vec<char> = self.text.spelling(token).chars().collect();
            let quoted = match how {
                Quote::Prefix => Some(&letters[..letters.len().min(3)]),
                Quote::Suffix => Some(&letters[letters.len().saturating_sub(3)..]),
                Quote::Word if form.key != form.shape as u64 => Some(&letters[..]),
                Quote::Outline | Quote::Class if matches!(form.kind, Kind::Lower | Kind::Mark) => {
                    Some(&letters[..])
                }
                _ => None,
            };
            match quoted {
                Some(letters) => {
                    about.words += &format!("'{}'", String::from_iter(letters.iter().take(40)))
                }
                None => match self
                    .gazetteer
                    .filter(|_| matches!(how, Quote::Class) && form.is_capitalised())
                {
                    Some(known) => {
                        about.words += &known.describe(self.seen[position + MARGIN].class)
                    }
                    None => about.words.push_str(form.shape.plain_name()),
                },
            }
            about.spans.push(self.text.span(token));
        }
        if self.in_title {
            about.words.insert_str(0, "in the cause title, ");
        }
        about
    }
}

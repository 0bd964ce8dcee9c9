//! What a roles model sees of each sentence: its words, its entities and its place.

use std::ops::Range;

use peshkar_document::{Entity, Opinion, Quotation, Side, Source, labels};
use peshkar_text::{Gap, Kind, Segments, key};

use super::speakers::{Turn, turns};
use crate::features::{About, Sink, WORD, both, id};
use crate::tagger::Outline;
use crate::text::Text;

/// What the stages before have found in a judgment.
#[derive(Clone, Copy)]
pub(crate) struct Findings<'a> {
    pub(crate) entities: &'a [Entity],
    pub(crate) quotations: &'a [Quotation],
    pub(crate) opinions: &'a [Opinion],
}

impl<'a> Findings<'a> {
    pub(crate) fn of(&Outline { entities, quotations, opinions, .. }: &Outline<'a>) -> Self {
        Self { entities, quotations, opinions }
    }
}

/// A judgment's sentences, as the roles models read them.
pub(crate) struct Sentences<'a> {
    pub(crate) text: &'a Text<'a>,
    /// The tokens of each sentence.
    pub(crate) tokens: Vec<Range<usize>>,
    /// The first token of the judgment proper, after the cause title and any headnote.
    opening: usize,
    /// The first token of each opinion after the first.
    later_opinions: Vec<usize>,
    quotations: &'a [Quotation],
    turns: Vec<Turn>,
    /// The tokens of each entity, with its type's hash and name.
    entities: Vec<(Range<usize>, u64, &'a str)>,
}

/// Which of a model's tables take a feature.
#[derive(Clone, Copy)]
pub(crate) struct Tables {
    pub(crate) named: bool,
    pub(crate) embedded: bool,
}

/// One step of a sentence: a token, or a whole entity standing for its type.
#[derive(Clone)]
struct Step<'a> {
    key: u64,
    tokens: Range<usize>,
    label: Option<&'a str>,
}

impl<'a> Sentences<'a> {
    pub(crate) fn new(text: &'a Text, tokens: Vec<Range<usize>>, findings: Findings<'a>) -> Self {
        let Findings { entities, quotations, opinions } = findings;
        let turns = turns(text, &tokens, entities);
        let later_opinions = opinions
            .iter()
            .skip(1)
            .map(|it| text.segments.tokens_in(&(it.span.start..it.span.start)).start)
            .collect();
        let place = |entity: &'a Entity| {
            (text.segments.tokens_in(&entity.span), !key(&entity.label), entity.label.as_str())
        };
        let entities = entities.iter().map(place).filter(|entity| !entity.0.is_empty()).collect();
        Self {
            text,
            tokens,
            opening: opening(&text.segments),
            later_opinions,
            quotations,
            turns,
            entities,
        }
    }

    /// Reports the words of a sentence, singly and in pairs.
    #[inline(always)]
    pub(crate) fn wording(&self, index: usize, to: Tables, sink: &mut impl Sink) {
        let (text, tokens) = (self.text, &self.tokens[index]);
        let value = 2.0 / (tokens.len() as f32 + 3.0).sqrt();
        let mut add = |id, value, words: &str, steps: &[&Step]| {
            if to.named {
                sink.named(id, value, || self.about(words, steps));
            }
            if to.embedded {
                sink.embedded(id, value, steps.last().map(|step| step.tokens.start));
            }
        };
        let first = self.entities.partition_point(|entity| entity.0.start < tokens.start);
        let mut entities = self.entities[first..].iter().peekable();
        let mut before = Step { key: 0, tokens: tokens.start..tokens.start, label: None };
        let (mut opening, mut steps) = (before.clone(), 0);
        while before.tokens.end < tokens.end {
            let token = before.tokens.end;
            let word =
                |token| Step { key: self.word_key(token), tokens: token..token + 1, label: None };
            let step = match entities.next_if(|entity| entity.0.start <= token) {
                Some((span, key, label)) => {
                    let span = token..span.end.clamp(token + 1, tokens.end);
                    // Which court or Act is named tells more than which person.
                    if matches!(*label, "COURT" | "STATUTE" | "PROVISION" | "CASE_NUMBER") {
                        for word in
                            span.clone().filter(|&at| text.form(at).kind != Kind::Mark).map(word)
                        {
                            add(id(WORD, word.key), value * 0.7, "it has", &[&word]);
                        }
                    }
                    Step { key: *key, tokens: span, label: Some(label) }
                }
                None => word(token),
            };
            add(id(WORD, step.key), value, "it has", &[&step]);
            if steps > 0 {
                add(id(41, both(before.key, step.key)), value, "it has", &[&before, &step]);
            }
            // A paragraph's number comes before the words that open it.
            if opening.key != 1
                && (step.label.is_some() || text.segments.word(token).is_alphabetic())
            {
                if opening.key == 0 {
                    add(id(42, step.key), 0.5, "it opens with", &[&step]);
                    opening = step.clone();
                } else {
                    add(
                        id(43, both(opening.key, step.key)),
                        0.5,
                        "it opens with",
                        &[&opening, &step],
                    );
                    opening.key = 1;
                }
            }
            if step.tokens.end == tokens.end {
                add(id(44, step.key), 0.5, "it ends with", &[&step]);
                if steps > 0 {
                    add(id(45, both(before.key, step.key)), 0.5, "it ends with", &[&before, &step]);
                }
            }
            (before, steps) = (step, steps + 1);
        }
    }

    /// Reports where a sentence stands, and how it looks.
    #[inline(always)]
    pub(crate) fn setting(&self, index: usize, to: Tables, sink: &mut impl Sink) {
        let (segments, tokens) = (&self.text.segments, &self.tokens[index]);
        let mut add = |template, fact: usize, words: &dyn Fn() -> String| {
            if to.named {
                sink.named(id(template, fact as u64), 0.5, || About::new(words(), []));
            }
            if to.embedded {
                sink.embedded(id(template, fact as u64), 0.7, None);
            }
        };
        // Places are counted in tokens, which do not depend on how sentences were split.
        let Range { start, end } = self.opinion_around(tokens);
        let (behind, ahead) =
            (tokens.start.saturating_sub(self.opening.max(start)), end - tokens.end);
        let doublings = |count: usize| (count / 16 + 1).ilog2().min(8) as usize;
        let rough = |count: usize| 16usize << doublings(count);
        if tokens.start < self.opening {
            add(50, 0, &|| "it is in the cause title or the headnote".into());
        } else {
            let titled = usize::from(segments.title > 0);
            let words = || format!("it is about {} words into the judgment", rough(behind));
            add(51, doublings(behind) * 2 + titled, &words);
        }
        add(52, doublings(ahead), &|| format!("it is about {} words from the end", rough(ahead)));
        let tenth = (tokens.start - start) * 10 / (end - start).max(1);
        add(53, tenth, &|| format!("it is {}% of the way through", tenth * 10));
        let size = (tokens.len() + 1).ilog2() as usize;
        add(54, size, &|| format!("it has about {} words", 1 << size));
        let small =
            tokens.clone().filter(|&token| self.text.form(token).kind == Kind::Lower).count();
        let fifths = small * 5 / tokens.len().max(1);
        add(55, fifths, &|| format!("{}% of it is words in small letters", fifths * 20));
        let numbered = segments.get(tokens.start).is_some_and(|word| word.kind == Kind::Number);
        if numbered || segments.gap(tokens.start) >= Gap::Line {
            let words = if numbered { "it starts with a number" } else { "it starts a line" };
            add(56, numbered.into(), &|| words.into());
        }
        if segments.mark(tokens.start) == b'"' {
            add(57, 0, &|| "it opens a quotation".into());
        }
        match (self.source_of(index), self.source_of(index + 1)) {
            (Some(source), _) => add(58, source.0, &|| format!("it is quoted{}", source.1)),
            (_, Some(source)) => {
                add(59, source.0, &|| format!("it leads to a quotation{}", source.1))
            }
            _ => {}
        }
        let Turn { side, is_certain, since, is_over } = self.turns[index];
        if let Some(side) = side.filter(|_| !is_over) {
            let whose = if side == Side::Petitioner { "petitioner" } else { "respondent" };
            let words = || format!("the last counsel to be reported is the {whose}'s");
            add(72, side as usize * 2 + usize::from(is_certain), &words);
            add(73, side as usize * 8 + (since + 1).ilog2().min(4) as usize, &words);
        }
    }

    /// Each opinion runs its own course from facts to ruling, so places count within it.
    #[inline(always)]
    fn opinion_around(&self, tokens: &Range<usize>) -> Range<usize> {
        let next = self.later_opinions.partition_point(|&start| start <= tokens.start);
        let start = next.checked_sub(1).map_or(0, |own| self.later_opinions[own]);
        let end = self.later_opinions.get(next).or(self.tokens.last().map(|last| &last.end));
        start..tokens.end.max(end.copied().unwrap_or(0))
    }

    /// If a sentence is quoted, a number and some words for its source.
    #[inline(always)]
    fn source_of(&self, index: usize) -> Option<(usize, &'static str)> {
        let tokens = self.tokens.get(index).filter(|tokens| !tokens.is_empty())?;
        let middle = self.text.span(tokens.start.midpoint(tokens.end - 1)).start;
        let next = self.quotations.partition_point(|quotation| quotation.span.end <= middle);
        Some(match self.quotations.get(next).filter(|it| it.span.start <= middle)?.source {
            None => (0, ""),
            Some(Source::Precedent) => (1, " from another case"),
            Some(Source::Statute) => (2, " from an Act"),
            Some(Source::Order) => (3, " from the decision under challenge"),
            Some(Source::Record) => (4, " from the record"),
        })
    }

    #[inline(always)]
    fn word_key(&self, token: usize) -> u64 {
        let form = self.text.form(token);
        if form.kind == Kind::Number { form.shape as u64 } else { form.key }
    }

    #[cold]
    fn about(&self, words: &str, steps: &[&Step]) -> About {
        let quote = |step: &&Step| match (step.label, self.text.form(step.tokens.start)) {
            (Some(label), _) => format!("[{}]", labels::plain_name(label).to_lowercase()),
            (_, form) if form.kind == Kind::Number => format!("[{}]", form.shape.plain_name()),
            _ => self
                .text
                .spelling(step.tokens.start)
                .chars()
                .take(40)
                .collect::<String>()
                .to_lowercase(),
        };
        let quoted: Vec<_> = steps.iter().map(quote).collect();
        let spans = steps.iter().map(|step| self.text.segments.span(&step.tokens));
        About::new(format!("{words} '{}'", quoted.join(" ")), spans)
    }
}

/// Law reports print a headnote between the cause title and a second heading.
fn opening(segments: &Segments) -> usize {
    let is_headnote = |word: &peshkar_text::Word| {
        word.is_capitalised() && [key("headnote"), key("headnotes")].contains(&word.key)
    };
    let Some(headnote) = segments.words.iter().find(|word| is_headnote(word)) else {
        return segments.title;
    };
    let headnote = segments.tokens_in(&headnote.span).start;
    let is_heading = |&token: &usize| {
        let (word, next) = (segments.word(token), segments.gap(token + 1));
        let closed = next >= Gap::Line || matches!(segments.mark(token + 1), b':' | b'/');
        word.key == key("judgment")
            && word.is_capitalised()
            && segments.gap(token) >= Gap::Line
            && closed
    };
    let heading = (headnote..segments.tokens.len()).find(is_heading);
    let stands_alone = segments.gap(headnote) >= Gap::Line;
    heading
        .filter(|_| stands_alone)
        .map_or(segments.title, |heading| segments.title.max(heading + 1))
}

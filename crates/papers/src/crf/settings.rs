//! The window CRF's part of a recipe, and how it reads a text.

use peshkar::{Document, Entity, Label};
use peshkar_text::Segments;
use serde::{Deserialize, Serialize};

use super::features::{Layout, Sequence};
use super::patterns::Patterns;
use super::tags;
use super::trainer::Trainer;
use crate::conllu::Conllu;
use crate::error::Error;
use crate::token::{OWN_ATTRIBUTES, Token};

const WIDEST_WINDOW: usize = 20;
/// A text with no more sentences than this after its cause title is one sequence, as each of the
/// paper's texts is. A longer one is cut into its title and its sentences.
const MOST_SENTENCES_TOGETHER: usize = 8;

/// The tagger's settings. `recipes/loutal-crf.toml` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrfSettings {
    conllu: Option<String>,
    attributes: Vec<String>,
    own_attributes: Vec<String>,
    window: usize,
    landmarks: bool,
    drop_stop_words: bool,
    drop_punctuation: bool,
    pub(super) drop_texts_without_entities: bool,
    pub(super) trainer: Trainer,
    #[serde(default)]
    pub(crate) patterns: Patterns,
}

impl CrfSettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        if let Some(name) =
            self.own_attributes.iter().find(|name| !OWN_ATTRIBUTES.contains(&name.as_str()))
        {
            return Err(format!(
                "`own_attributes` may hold {}, but not '{name}'",
                OWN_ATTRIBUTES.join(", ")
            ));
        }
        match &self.trainer {
            _ if self.window > WIDEST_WINDOW => {
                Err(format!("`window` must be at most {WIDEST_WINDOW}"))
            }
            Trainer::L2Sgd(sgd) if !(sgd.c2.is_normal() && sgd.c2 > 0.0) => {
                Err("`c2` must be above 0".into())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn notice(&self) -> Option<String> {
        let own = self.own_attributes.join(", ");
        let notice = format!(
            "the recipe names no `conllu` file, so tokens have peshkar's own attributes: {own}"
        );
        self.conllu.is_none().then_some(notice)
    }

    /// Each document's entities as the tagger's tokens can spell them: without stop words and
    /// punctuation at their edges, and fused with their like. The paper scores against these.
    pub fn as_tagged(
        &self,
        documents: &[&Document],
        labels: &[Label],
    ) -> Result<Vec<Vec<Entity>>, Error> {
        let conllu = self.open_conllu(documents)?;
        let respell = |document: &&Document| {
            let mut entities = Vec::new();
            for tokens in self.sequences(&document.text, conllu.as_ref()) {
                let found = tags::decode(&tags::encode(&tokens, &document.entities, labels));
                entities.extend(
                    found.into_iter().map(|(at, label)| entity(&tokens[at], &labels[label], 1.0)),
                );
            }
            entities
        };
        Ok(documents.iter().map(respell).collect())
    }

    pub(super) fn open_conllu(&self, documents: &[&Document]) -> Result<Option<Conllu>, Error> {
        let conllu = self.conllu.as_deref().map(Conllu::open).transpose()?;
        conllu.iter().try_for_each(|file| file.check(documents))?;
        Ok(conllu)
    }

    pub(super) fn layout(&self, labels: &[Label]) -> Layout {
        Layout { tags: tags::count(labels.len()), window: self.window }
    }

    /// The tokens that the CRF sees, in sequences.
    pub(super) fn sequences<'a>(
        &self,
        text: &'a str,
        conllu: Option<&'a Conllu>,
    ) -> Vec<Vec<Token<'a>>> {
        let segments = Segments::new(text);
        let own = || segments.tokens.iter().map(|token| Token::new(text, token.span())).collect();
        let mut tokens: Vec<Token> = conllu.and_then(|file| file.tokens(text)).unwrap_or_else(own);
        tokens.retain(|token| {
            !(self.drop_stop_words && token.is_stop_word()
                || self.drop_punctuation && token.is_punctuation())
        });
        let body = segments.sentences.iter().filter(|sentence| sentence.start >= segments.title);
        let mut starts: Vec<usize> = body.map(|sentence| segments.span(sentence).start).collect();
        if starts.len() <= MOST_SENTENCES_TOGETHER {
            starts.clear();
        }
        let cut = |&start: &usize| {
            tokens.split_off(tokens.partition_point(|token| token.span.start < start))
        };
        let mut sequences: Vec<_> = starts.iter().rev().map(cut).collect();
        sequences.push(tokens);
        sequences.into_iter().rev().filter(|tokens| !tokens.is_empty()).collect()
    }

    /// Spells each value as `attribute=value`, and keeps those that `number` knows.
    pub(super) fn sequence(
        &self,
        tokens: &[Token],
        mut number: impl FnMut(&str) -> Option<u32>,
    ) -> Sequence {
        let mut spelling = String::new();
        let mut number = |name: &str, value: &str| {
            spelling.clear();
            spelling.extend([name, "=", value]);
            number(&spelling)
        };
        let attributes =
            if self.conllu.is_some() { &self.attributes } else { &self.own_attributes };
        let mut values = Vec::with_capacity(tokens.len() * attributes.len());
        for (position, token) in (0..).zip(tokens) {
            let known = attributes.iter().filter_map(|name| number(name, &token.attribute(name)));
            values.extend(known.map(|value| (position, value)));
        }
        let root = tokens.iter().find(|token| token.attribute("head") == token.form);
        let landmarks =
            [("first token", tokens.first()), ("last token", tokens.last()), ("root token", root)];
        let landmarks = landmarks.into_iter().filter(|_| self.landmarks);
        let landmarks = landmarks.filter_map(|(name, token)| number(name, token?.form)).collect();
        Sequence { length: tokens.len(), values, landmarks }
    }
}

pub(super) fn entity(tokens: &[Token], label: &Label, confidence: f32) -> Entity {
    Entity {
        span: tokens[0].span.start..tokens[tokens.len() - 1].span.end,
        label: label.clone(),
        confidence,
    }
}

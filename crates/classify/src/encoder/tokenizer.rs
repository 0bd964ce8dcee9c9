//! BERT's WordPiece tokens, from RTen's parts.

use std::collections::HashMap;

use rten_text::models::{Model, WordPiece};
use rten_text::normalizers::{self, BertOptions, Normalizer};
use rten_text::pre_tokenizers::{self, PreTokenizer};
use serde::Deserialize;

use super::bert::Bert;
use super::error::{Result, file_error};
use super::hub::Source;

pub(super) struct Tokenizer {
    pieces: WordPiece,
    normaliser: normalizers::Bert,
    start: u32,
    end: u32,
    unknown: u32,
    most_tokens: usize,
    lowercase: bool,
}

#[derive(Deserialize)]
struct TokenizerFile {
    normalizer: Casing,
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Casing {
    lowercase: bool,
    strip_accents: Option<bool>,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, u32>,
}

#[derive(Deserialize)]
struct Limit {
    max_seq_length: Option<usize>,
    #[serde(default)]
    do_lower_case: bool,
}

impl Tokenizer {
    pub fn load(source: &mut Source, bert: &Bert) -> Result<Self> {
        let TokenizerFile { normalizer: Casing { lowercase, strip_accents }, model } =
            source.json("tokenizer.json")?;
        let limit: Limit = source.json("sentence_bert_config.json")?;
        let most_tokens = limit.max_seq_length.or_else(|| model_max_length(source));
        let most_tokens =
            most_tokens.unwrap_or(usize::MAX).min(bert.config.max_position_embeddings);
        let fits = most_tokens >= 2
            && model.vocab.values().all(|&id| (id as usize) < bert.config.vocab_size);
        let marks = ["[CLS]", "[SEP]", "[UNK]"].map(|mark| model.vocab.get(mark).copied());
        let (true, [Some(start), Some(end), Some(unknown)]) = (fits, marks) else {
            return Err(file_error(
                &source.file("tokenizer.json")?,
                "not a WordPiece vocabulary for this model",
            ));
        };
        let strip_accents = strip_accents.unwrap_or(lowercase);
        let lowercase = lowercase || limit.do_lower_case;
        Ok(Self {
            pieces: WordPiece::from_vocab(model.vocab, Default::default()),
            normaliser: normalizers::Bert::new(BertOptions { lowercase, strip_accents }),
            start,
            end,
            unknown,
            most_tokens,
            lowercase,
        })
    }

    /// Tells apart cached vectors that the same weights gave under other settings.
    pub fn variant(&self) -> String {
        format!("-{}{}", self.most_tokens, if self.lowercase { "-lower" } else { "" })
    }

    pub fn tokens(&self, text: &str) -> Vec<u32> {
        // These steps can fail only in parts that use a regular expression.
        let (text, _) = self.normaliser.normalize(&clean(text)).unwrap_or_default();
        let mut tokens = vec![self.start];
        for word in pre_tokenizers::Bert::new().pre_tokenize(&text).unwrap_or_default() {
            match self.pieces.encode(word) {
                Ok(pieces) if !pieces.contains(&self.unknown) => tokens.extend(pieces),
                // BERT gives up on the whole word, where RTen keeps the pieces before the fault.
                _ => tokens.push(self.unknown),
            }
        }
        tokens.truncate(self.most_tokens - 1);
        tokens.push(self.end);
        tokens
    }
}

/// Where newer versions of sentence-transformers keep the limit. The file stays out of the
/// fingerprint, which stored models hold.
fn model_max_length(source: &Source) -> Option<usize> {
    let bytes = std::fs::read(source.file("tokenizer_config.json").ok()?).ok()?;
    let config: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
    config["model_max_length"].as_f64().map(|limit| limit as usize)
}

/// The steps of BERT's normaliser that RTen's lacks: invisible and private characters go, and
/// each Chinese character is a word.
fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for letter in text.chars() {
        match u32::from(letter) {
            0x09 | 0x0A | 0x0D => cleaned.push(' '),
            0xAD
            | 0x200B..=0x200F
            | 0x202A..=0x202E
            | 0x2060..=0x206F
            | 0xE000..=0xF8FF
            | 0xFEFF
            | 0xFFFD => {}
            0x3400..=0x4DBF | 0x4E00..=0x9FFF | 0xF900..=0xFAFF | 0x20000..=0x2FA1F => {
                cleaned.extend([' ', letter, ' ']);
            }
            _ if letter.is_control() => {}
            _ => cleaned.push(letter),
        }
    }
    cleaned
}

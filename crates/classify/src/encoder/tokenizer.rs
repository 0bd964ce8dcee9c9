//! BERT's WordPiece tokens, from RTen's parts.

use std::borrow::Cow;
use std::sync::OnceLock;

use rten_text::models::{Model, WordPiece};
use rten_text::normalizers::{self, BertOptions, Normalizer};
use rten_text::pre_tokenizers::{self, PreTokenizer};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::bert::Bert;
use super::error::{Result, file_error};
use super::hub::Source;

pub(super) struct Tokenizer {
    vocabulary: Vocabulary,
    /// Built when first used, which a run on cached vectors never does.
    pieces: OnceLock<WordPiece>,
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
    model: ModelFile,
}

#[derive(Deserialize)]
struct Casing {
    lowercase: bool,
    strip_accents: Option<bool>,
}

#[derive(Deserialize)]
struct ModelFile {
    vocab: Vocabulary,
}

/// The pieces end to end, since LaBSE's half a million are slow to allocate one by one.
#[derive(Default)]
struct Vocabulary {
    letters: String,
    /// Each piece's length and id.
    entries: Vec<(usize, u32)>,
}

#[derive(Deserialize)]
struct Piece<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Vocabulary {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Vocabulary {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a map from pieces to ids")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> std::result::Result<Self, M::Error> {
        while let Some((Piece(piece), id)) = map.next_entry()? {
            self.letters.push_str(&piece);
            self.entries.push((piece.len(), id));
        }
        Ok(self)
    }
}

impl Vocabulary {
    fn pieces(&self) -> impl Iterator<Item = (&str, u32)> {
        self.entries.iter().scan(0, |end, &(length, id)| {
            *end += length;
            Some((&self.letters[*end - length..*end], id))
        })
    }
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
            && model.vocab.entries.iter().all(|&(_, id)| (id as usize) < bert.config.vocab_size);
        let marks = ["[CLS]", "[SEP]", "[UNK]"]
            .map(|mark| Some(model.vocab.pieces().find(|it| it.0 == mark)?.1));
        let (true, [Some(start), Some(end), Some(unknown)]) = (fits, marks) else {
            return Err(file_error(
                &source.file("tokenizer.json")?,
                "not a WordPiece vocabulary for this model",
            ));
        };
        let strip_accents = strip_accents.unwrap_or(lowercase);
        let lowercase = lowercase || limit.do_lower_case;
        Ok(Self {
            vocabulary: model.vocab,
            pieces: OnceLock::new(),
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
        let model = self.pieces.get_or_init(|| {
            let pieces = self.vocabulary.pieces().map(|(piece, id)| (piece.to_owned(), id));
            WordPiece::from_vocab(pieces.collect(), Default::default())
        });
        let mut tokens = vec![self.start];
        for word in pre_tokenizers::Bert::new().pre_tokenize(&text).unwrap_or_default() {
            match model.encode(word) {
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

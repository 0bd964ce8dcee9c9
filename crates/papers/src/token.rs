//! A token and its attributes, whether from a CoNLL-U file or our own.

use std::borrow::Cow;

use peshkar_document::Span;

/// The attributes that need no tagger.
pub(crate) const OWN_ATTRIBUTES: [&str; 6] =
    ["form", "lower", "shape", "prefix", "suffix", "space"];

/// CoNLL-U's mark of an empty field.
pub(crate) const BLANK: &str = "_";

pub(crate) struct Token<'a> {
    pub span: Span,
    pub form: &'a str,
    /// The character before it.
    pub before: Option<char>,
    /// The fields of its CoNLL-U line, with the head's form in place of its number.
    pub fields: [&'a str; 10],
}

impl<'a> Token<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        let before = text[..span.start].chars().next_back();
        Self { form: &text[span.clone()], span, before, fields: [BLANK; 10] }
    }

    pub fn attribute(&self, name: &str) -> Cow<'a, str> {
        let boundaries = || self.form.char_indices().map(|(at, _)| at);
        Cow::Borrowed(match name {
            "lower" => return self.form.to_lowercase().into(),
            "shape" => return self.shape().into(),
            "form" => self.form,
            "prefix" => &self.form[..boundaries().nth(3).unwrap_or(self.form.len())],
            "suffix" => &self.form[boundaries().nth_back(2).unwrap_or(0)..],
            "space" => match self.before {
                None | Some('\n' | '\r') => "line",
                Some(letter) if letter.is_whitespace() => "space",
                Some(_) => "none",
            },
            "lemma" => self.fields[2],
            "upos" => self.fields[3],
            "xpos" => self.fields[4],
            "feats" => self.fields[5],
            "head" => self.fields[6],
            "deprel" => self.fields[7],
            key => self.miscellany(key).unwrap_or(BLANK),
        })
    }

    pub fn is_stop_word(&self) -> bool {
        let own = || peshkar_classify::is_stop_word(&self.form.to_lowercase());
        self.miscellany("Stop").map_or_else(own, |value| value == "Yes")
    }

    pub fn is_punctuation(&self) -> bool {
        let own = || !self.form.chars().any(char::is_alphanumeric);
        self.miscellany("Punct").map_or_else(own, |value| value == "Yes")
    }

    fn miscellany(&self, key: &str) -> Option<&'a str> {
        self.fields[9].split('|').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }

    /// spaCy's shape: "Appeal12" is "Xxxxxdd", since a run stops at four.
    fn shape(&self) -> String {
        let (mut shape, mut last, mut run) = (String::new(), ' ', 0);
        for letter in self.form.chars() {
            let kind = match letter {
                _ if letter.is_uppercase() => 'X',
                _ if letter.is_alphabetic() => 'x',
                _ if letter.is_numeric() => 'd',
                _ => letter,
            };
            (last, run) = (kind, if kind == last { run + 1 } else { 1 });
            shape.extend((run <= 4).then_some(kind));
        }
        shape
    }
}

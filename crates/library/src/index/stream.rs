//! A judgment's stems, written on the thread that analysed it and read back by tantivy's.

use tantivy::tokenizer::{Token, TokenStream, Tokenizer};

use super::class::{self, Class};

/// The next byte gives the class of the words that follow.
const CLASS: u8 = 1;
/// Ends a word.
const WORD: u8 = 2;
/// Ends a term that shares the place of the next word, such as a provision.
const ALIAS: u8 = 3;

#[derive(Default)]
pub(crate) struct Stream {
    pub text: String,
    pub words: u32,
    class: Option<Class>,
}

impl Stream {
    pub fn set_class(&mut self, class: Class) {
        if self.class.replace(class) != Some(class) {
            self.text.extend([CLASS, b'0' + class.0].map(char::from));
        }
    }

    pub fn word(&mut self, stem: &str) {
        self.text.push_str(stem);
        self.text.push(WORD.into());
        self.words += 1;
    }

    pub fn alias(&mut self, term: &str) {
        self.text.extend(term.chars().filter(|c| !c.is_control()).chain([ALIAS.into()]));
    }
}

#[derive(Clone, Default)]
pub(crate) struct StreamTokenizer(Token);

pub(crate) struct Tokens<'a> {
    rest: &'a str,
    token: &'a mut Token,
    words: u32,
    class: Class,
}

impl Tokenizer for StreamTokenizer {
    type TokenStream<'a> = Tokens<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Tokens<'a> {
        Tokens { rest: text, token: &mut self.0, words: 0, class: Class(0) }
    }
}

impl TokenStream for Tokens<'_> {
    fn advance(&mut self) -> bool {
        while let [CLASS, class, ..] = *self.rest.as_bytes() {
            self.class = Class(class - b'0');
            self.rest = &self.rest[2..];
        }
        let Some(end) = self.rest.bytes().position(|byte| byte <= ALIAS) else { return false };
        self.token.text.clear();
        self.token.text.push_str(&self.rest[..end]);
        self.token.position = class::position(self.words, self.class) as usize;
        self.words += u32::from(self.rest.as_bytes()[end] == WORD);
        self.rest = &self.rest[end + 1..];
        true
    }

    fn token(&self) -> &Token {
        self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        self.token
    }
}

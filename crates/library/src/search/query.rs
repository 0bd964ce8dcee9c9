//! Reads what a person types into a search box.

use peshkar_document::{Provision, Span};
use peshkar_law::{Citation, provisions_in};

use crate::index::terms;
use crate::words;

/// Deeper brackets are taken as plain words.
const DEEPEST: usize = 32;

/// One thing to look for: a word, a phrase, a provision or a citation.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Leaf {
    /// The ways in which it may stand, each a run of terms.
    pub forms: Vec<Vec<String>>,
    /// Whether it stands under a NOT.
    pub is_unwanted: bool,
    /// How many words after the leaf before it this one was typed, if nothing else parts them.
    pub follows: Option<u32>,
    /// The key of the citation that it is.
    pub citation: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Node {
    Leaf(usize),
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Query {
    pub root: Node,
    pub leaves: Vec<Leaf>,
    /// Whether it is only words, with no operator or quotation mark.
    pub is_plain: bool,
}

#[derive(Debug, Clone, PartialEq)]
enum Token {
    Leaf(Leaf),
    /// A word such as "the".
    Common(Leaf),
    Phrase(Leaf),
    And,
    Or,
    Not,
    Open,
    Close,
}

impl Query {
    /// Never fails: what does not parse is taken as plain words.
    pub fn parse(typed: &str) -> Self {
        let tokens = tokens(typed);
        let is_telling = |token: &Token| matches!(token, Token::Leaf(_) | Token::Phrase(_));
        let keeps_common = !tokens.iter().any(is_telling);
        let parse = |tokens: &[Token]| {
            let mut parser = Parser { tokens, leaves: Vec::new(), keeps_common, gap: None };
            let root = parser.any(0, false).filter(|_| parser.tokens.is_empty())?;
            let is_word = |token: &Token| matches!(token, Token::Leaf(_) | Token::Common(_));
            Some(Self { root, leaves: parser.leaves, is_plain: tokens.iter().all(is_word) })
        };
        let is_leaf = |token: &&Token| is_telling(token) || matches!(token, Token::Common(_));
        let plain = || parse(&tokens.iter().filter(is_leaf).cloned().collect::<Vec<_>>());
        parse(&tokens).or_else(plain).unwrap_or_else(|| Self::any_of(Vec::new()))
    }

    /// A query for any one of these.
    pub fn any_of(leaves: Vec<Leaf>) -> Self {
        Self {
            root: Node::Any((0..leaves.len()).map(Node::Leaf).collect()),
            leaves,
            is_plain: false,
        }
    }
}

impl Leaf {
    pub fn of_provision(provision: &Provision) -> Self {
        let forms = terms::provision_sought(provision).into_iter().map(|term| vec![term]);
        Self { forms: forms.collect(), ..Self::default() }
    }

    fn of_words(text: &str) -> Self {
        let stems: Vec<_> = words::stems(text).into_iter().map(|stem| stem.text.into()).collect();
        Self { forms: Vec::from_iter((!stems.is_empty()).then_some(stems)), ..Self::default() }
    }

    /// How many words it was typed as.
    pub fn length(&self) -> u32 {
        self.forms.first().map_or(1, |form| form.len() as u32)
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    leaves: Vec<Leaf>,
    keeps_common: bool,
    /// The words since the last leaf began.
    gap: Option<u32>,
}

impl Parser<'_> {
    fn take(&mut self, token: &Token) -> bool {
        let is_next = self.tokens.first() == Some(token);
        if is_next {
            (self.tokens, self.gap) = (&self.tokens[1..], None);
        }
        is_next
    }

    fn any(&mut self, depth: usize, is_unwanted: bool) -> Option<Node> {
        let mut nodes = vec![self.all(depth, is_unwanted)?];
        while self.take(&Token::Or) {
            nodes.push(self.all(depth, is_unwanted)?);
        }
        Some(Node::Any(nodes))
    }

    fn all(&mut self, depth: usize, is_unwanted: bool) -> Option<Node> {
        let mut nodes = Vec::new();
        while !matches!(self.tokens.first(), None | Some(Token::Or | Token::Close)) {
            if let (Some(Token::Common(_)), false) = (self.tokens.first(), self.keeps_common) {
                (self.tokens, self.gap) = (&self.tokens[1..], self.gap.map(|gap| gap + 1));
            } else if !self.take(&Token::And) {
                nodes.push(self.one(depth, is_unwanted)?);
            }
        }
        (!nodes.is_empty()).then_some(Node::All(nodes))
    }

    fn one(&mut self, depth: usize, is_unwanted: bool) -> Option<Node> {
        if depth > DEEPEST {
            return None;
        }
        if self.take(&Token::Not) {
            let node = self.one(depth + 1, !is_unwanted)?;
            self.gap = None;
            return Some(Node::Not(node.into()));
        }
        if self.take(&Token::Open) {
            return self.any(depth + 1, is_unwanted).filter(|_| self.take(&Token::Close));
        }
        let (Token::Leaf(leaf) | Token::Common(leaf) | Token::Phrase(leaf)) =
            self.tokens.split_off_first()?
        else {
            return None;
        };
        self.leaves.push(Leaf {
            is_unwanted,
            follows: self.gap.replace(leaf.length()),
            ..leaf.clone()
        });
        Some(Node::Leaf(self.leaves.len() - 1))
    }
}

fn tokens(typed: &str) -> Vec<Token> {
    let parts: Vec<_> = typed.split(['"', '“', '”']).collect();
    let mut tokens = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        // A quotation mark that is never closed opens nothing.
        if index % 2 == 1 && index + 1 < parts.len() {
            let phrase = Some(Leaf::of_words(part)).filter(|leaf| !leaf.forms.is_empty());
            tokens.extend(phrase.map(Token::Phrase));
            continue;
        }
        // An operator must not be read as a part of "section 302 OR 304".
        let (mut start, mut at) = (0, 0);
        for piece in part.split_inclusive(char::is_whitespace) {
            if let Some(operator) = operator(piece.trim_end()) {
                unquoted(&part[start..at], &mut tokens);
                tokens.push(operator);
                start = at + piece.len();
            }
            at += piece.len();
        }
        unquoted(&part[start..], &mut tokens);
    }
    tokens
}

/// The doubled forms are Indian Kanoon's.
fn operator(word: &str) -> Option<Token> {
    match word {
        "AND" | "ANDD" => Some(Token::And),
        "OR" | "ORR" => Some(Token::Or),
        "NOT" | "NOTT" => Some(Token::Not),
        _ => None,
    }
}

fn unquoted(text: &str, tokens: &mut Vec<Token>) {
    let mut end = 0;
    for (span, leaf) in authorities(text) {
        plain(&text[end.min(span.start)..span.start], tokens);
        tokens.push(Token::Leaf(leaf));
        end = end.max(span.end);
    }
    plain(&text[end..], tokens);
}

/// The citations and provisions in a few words, in order.
fn authorities(text: &str) -> Vec<(Span, Leaf)> {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (span, citation) in Citation::find_all(text) {
        let mut leaf = Leaf::of_words(&text[span.clone()]);
        leaf.forms.push(vec![terms::citation(citation.key())]);
        found.push((span, Leaf { citation: Some(citation.key().into()), ..leaf }));
    }
    let citations: Vec<_> = found.iter().map(|(span, _)| span.clone()).collect();
    for (span, provision) in provisions_in(text) {
        let is_bare = !text[span.clone()].starts_with(|c: char| c.is_alphabetic() || c == '§');
        let is_cited =
            citations.iter().any(|cited| cited.start < span.end && span.start < cited.end);
        if !is_cited && (provision.statute.is_some() || !is_bare) {
            let mut leaf = Leaf::of_provision(&provision);
            if provision.statute.is_none() {
                leaf.forms.extend(Leaf::of_words(&text[span.clone()]).forms);
            }
            found.push((span, leaf));
        }
    }
    found.sort_by_key(|(span, _)| span.start);
    found
}

fn plain(text: &str, tokens: &mut Vec<Token>) {
    let mut end = 0;
    let between = |marks: &str, is_first: bool, tokens: &mut Vec<Token>| {
        let brackets = marks.chars().filter(|c| matches!(c, '(' | ')'));
        tokens.extend(brackets.map(|c| if c == '(' { Token::Open } else { Token::Close }));
        tokens.extend((marks.ends_with(" -") || is_first && marks == "-").then_some(Token::Not));
    };
    words::each(text, |span, stem| {
        between(&text[end..span.start], end == 0, tokens);
        let leaf = Leaf { forms: vec![vec![stem.text.to_string()]], ..Leaf::default() };
        tokens.push(if stem.mark.is_some() { Token::Leaf(leaf) } else { Token::Common(leaf) });
        end = span.end;
    });
    between(&text[end..], end == 0, tokens);
}

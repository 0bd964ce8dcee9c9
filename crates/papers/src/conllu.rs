//! Token attributes from a CoNLL-U file (<https://universaldependencies.org/format.html>).
//!
//! A text is matched to a `# newdoc` by its visible characters, so the file needs no ids or
//! offsets. A file without that comment serves as one document, and as one for each sentence.

use std::ops::Range;
use std::sync::Once;

use peshkar_document::Document;
use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::token::{BLANK, Token};

/// Names a file to read in place of the one that a saved model was trained with.
const OVERRIDE: &str = "PESHKAR_CONLLU";

pub(crate) struct Conllu {
    path: String,
    contents: String,
    /// Each document's lines, by its visible characters.
    documents: FxHashMap<String, Range<usize>>,
    warning: Once,
}

fn is_visible(letter: char) -> bool {
    !letter.is_whitespace() && !letter.is_control() && letter != '\u{feff}'
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| is_visible(letter))
}

/// Follows one sentence's ids, to say which lines spell the text.
#[derive(Default)]
struct Surface {
    covered_up_to: usize,
}

impl Surface {
    /// A range such as `3-4` spells its words, and an empty node such as `5.1` spells nothing.
    fn spells(&mut self, id: &str) -> bool {
        match id.split_once('-') {
            Some((_, last)) => last.parse().map(|last| self.covered_up_to = last).is_ok(),
            None => id.parse().is_ok_and(|id: usize| id > self.covered_up_to),
        }
    }
}

impl Conllu {
    pub fn open(path: &str) -> Result<Self, Error> {
        let path =
            std::env::var(OVERRIDE).ok().filter(|path| !path.is_empty()).unwrap_or(path.into());
        let fault = |cause| Error::Conllu { path: path.clone(), cause };
        let bytes = std::fs::read(&path)
            .map_err(|error| fault(format!("{error}; {OVERRIDE} can name another CoNLL-U file")))?;
        let contents = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        let mut documents = FxHashMap::default();
        for part in Self::parts(&contents) {
            let (mut spelling, mut surface) = (String::new(), Surface::default());
            for line in contents[part.clone()].lines().filter(|line| !line.starts_with('#')) {
                let mut fields = line.split('\t');
                match (fields.next(), fields.next(), fields.count()) {
                    _ if line.trim().is_empty() => surface = Surface::default(),
                    (Some(id), Some(form), 8) => {
                        spelling.extend(visible(if surface.spells(id) { form } else { "" }))
                    }
                    _ => {
                        let number =
                            contents.lines().take_while(|other| *other != line).count() + 1;
                        return Err(fault(format!(
                            "line {number} does not have CoNLL-U's ten fields, parted by tabs"
                        )));
                    }
                }
            }
            documents.insert(spelling, part);
        }
        Ok(Self { path, contents, documents, warning: Once::new() })
    }

    fn parts(contents: &str) -> Vec<Range<usize>> {
        let between = |starts: Vec<usize>| {
            let edges = [vec![0], starts, vec![contents.len()]].concat();
            edges.windows(2).map(|pair| pair[0]..pair[1]).collect::<Vec<_>>()
        };
        let after = |mark| contents.match_indices(mark).map(|(at, _)| at + 1).collect::<Vec<_>>();
        match after("\n# newdoc") {
            starts if starts.is_empty() => [between(after("\n1\t")), between(Vec::new())].concat(),
            starts => between(starts),
        }
    }

    /// Fails unless the file covers every document.
    pub fn check(&self, documents: &[&Document]) -> Result<(), Error> {
        let Some(missing) = documents.iter().find(|document| self.lines(&document.text).is_none())
        else {
            return Ok(());
        };
        let opening: String = missing.text.split_whitespace().take(8).collect::<Vec<_>>().join(" ");
        let cause = format!("no document in it spells the text that opens \"{opening}\"");
        Err(Error::Conllu { path: self.path.clone(), cause })
    }

    fn lines(&self, text: &str) -> Option<&str> {
        self.documents
            .get(&visible(text).collect::<String>())
            .map(|part| &self.contents[part.clone()])
    }

    /// The tokens of a text, if the file has it. Analysis cannot fail, so the first miss is reported here.
    pub fn tokens<'a>(&'a self, text: &'a str) -> Option<Vec<Token<'a>>> {
        let Some(lines) = self.lines(text) else {
            self.warning.call_once(|| {
                eprintln!(
                    "peshkar: {} lacks a text, so the model will label it badly; set {OVERRIDE} to a file that has it",
                    self.path
                );
            });
            return None;
        };
        let lines: Vec<&str> = lines.lines().filter(|line| !line.starts_with('#')).collect();
        let mut letters = text.char_indices().filter(|&(_, letter)| is_visible(letter));
        let mut tokens = Vec::with_capacity(lines.len());
        for sentence in lines.split(|line| line.trim().is_empty()) {
            let rows: Vec<[&str; 10]> = sentence.iter().map(|line| fields(line)).collect();
            let words: Vec<_> = rows.iter().filter(|row| !row[0].contains(['-', '.'])).collect();
            let mut surface = Surface::default();
            for row in rows.iter().filter(|row| surface.spells(row[0])) {
                let mut own = letters.by_ref().take(visible(row[1]).count());
                let Some(first) = own.next() else { continue };
                let last = own.last().unwrap_or(first);
                let mut token = Token::new(text, first.0..last.0 + last.1.len_utf8());
                let word = |id: &str| words.get(id.parse::<usize>().ok()?.checked_sub(1)?).copied();
                // A range takes the attributes of its first word, and a root is its own head.
                token.fields = *row[0].split('-').next().and_then(word).unwrap_or(row);
                token.fields[6] = match token.fields[6] {
                    "0" => token.form,
                    head => word(head).map_or(BLANK, |head| head[1]),
                };
                tokens.push(token);
            }
        }
        Some(tokens)
    }
}

fn fields(line: &str) -> [&str; 10] {
    let mut fields = line.split('\t');
    std::array::from_fn(|_| fields.next().unwrap_or(BLANK))
}

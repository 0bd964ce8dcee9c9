//! The masked copy, and the lists that go with it.

use peshkar_document::Span;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::secret::{Category, Secret};

/// The bytes shown on each side of a doubtful word.
const CONTEXT: usize = 40;

/// A masked judgment. Only `text` may be published: the lists hold the real names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Masked {
    /// The judgment, with a label such as `[Witness 2]` for each thing masked.
    pub text: String,
    /// What each label stands for, in order of first use.
    pub masked: Vec<Item>,
    /// Words that were left, though they may be a private person's name.
    pub doubtful: Vec<Doubt>,
}

/// What one label stands for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Item {
    /// The label, such as `Witness 2`.
    pub label: String,
    /// What sort of thing it is.
    pub kind: Category,
    /// Each way in which the judgment spells it.
    pub forms: Vec<String>,
    /// How many times it was masked.
    pub count: usize,
}

/// Words that were left in the copy, for a person to check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Doubt {
    /// The words.
    pub word: String,
    /// How many times they were left.
    pub count: usize,
    /// The text around the first of those.
    pub context: String,
}

impl Masked {
    /// `secrets` are in order and apart.
    pub(crate) fn new(
        source: &str,
        secrets: Vec<Secret>,
        doubtful: impl Iterator<Item = Span>,
    ) -> Self {
        let (mut text, mut masked, mut done) = (String::new(), Vec::<Item>::new(), 0);
        let (mut places, mut counts) = (FxHashMap::default(), FxHashMap::<_, usize>::default());
        for Secret { span, kind, identity } in &secrets {
            let place = *places.entry((kind, identity)).or_insert_with(|| {
                let number = counts.entry(kind).and_modify(|count| *count += 1).or_insert(1);
                let label = format!("{} {number}", name_of(*kind));
                masked.push(Item { label, kind: *kind, forms: Vec::new(), count: 0 });
                masked.len() - 1
            });
            let (item, form) = (&mut masked[place], on_one_line(&source[span.clone()]));
            item.count += 1;
            if !item.forms.contains(&form) {
                item.forms.push(form);
            }
            text.extend([&source[done..span.start], "[", &item.label, "]"]);
            done = span.end;
        }
        text.push_str(&source[done..]);

        let is_left = |span: &Span| {
            let next = secrets.partition_point(|secret| secret.span.end <= span.start);
            secrets.get(next).is_none_or(|secret| span.end <= secret.span.start)
        };
        Self { text, masked, doubtful: doubts(source, doubtful.filter(is_left)) }
    }
}

fn doubts(source: &str, spans: impl Iterator<Item = Span>) -> Vec<Doubt> {
    let (mut doubts, mut places) = (Vec::<Doubt>::new(), FxHashMap::default());
    for span in spans {
        let word = on_one_line(&source[span.clone()]);
        let place = *places.entry(word.to_lowercase()).or_insert_with(|| {
            let start = source.floor_char_boundary(span.start.saturating_sub(CONTEXT));
            let context =
                on_one_line(&source[start..source.ceil_char_boundary(span.end + CONTEXT)]);
            doubts.push(Doubt { word, count: 0, context });
            doubts.len() - 1
        });
        doubts[place].count += 1;
    }
    doubts
}

fn name_of(kind: Category) -> String {
    if kind == Category::Pan { "PAN".into() } else { format!("{kind:?}") }
}

fn on_one_line(words: &str) -> String {
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

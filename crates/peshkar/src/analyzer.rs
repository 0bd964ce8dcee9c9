//! The pipeline: segment, find the structure, find entities, give roles, draw up the answers.

mod explain;

use peshkar_document::{Document, Judgment, Label, PageStart, Sentence, Span};
use peshkar_law::Clerk;
use peshkar_structure::Structure;
use peshkar_text::Segments;
use xxhash_rust::xxh3::xxh3_64;

use crate::tagger::{EntityTagger, Outline, RoleTagger};
use crate::text::Text;
use crate::{Error, Model, Scheme, Task, quoted};

/// How an [`Analyzer`] is made.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Use the linear models alone.
    pub fast: bool,
    /// The roles that the embedded model gives.
    pub scheme: Scheme,
    /// A model to use in place of the embedded entity model.
    pub entities_model: Option<Model>,
    /// A model to use in place of the embedded roles model.
    pub roles_model: Option<Model>,
    /// The brief's length, and more Acts to know.
    pub law: peshkar_law::Options,
}

/// Analyses judgments. It does no I/O, and threads may share it.
#[derive(Debug, Clone)]
pub struct Analyzer {
    entities: Model,
    roles: Model,
    clerk: Clerk,
    fingerprint: String,
}

impl Analyzer {
    /// Fails if a model given is for another task, or if this build lacks an embedded one.
    pub fn new(options: Options) -> Result<Self, Error> {
        let choose = |given: Option<Model>, task| {
            let model =
                given.map_or_else(|| Model::embedded(task, options.scheme, options.fast), Ok)?;
            model.expect(task).map(|()| model)
        };
        let entities = choose(options.entities_model, Task::Entities)?;
        let roles = choose(options.roles_model, Task::Roles)?;
        let (version, models) =
            (env!("CARGO_PKG_VERSION"), [&entities, &roles].map(Model::identity));
        let hash = xxh3_64(format!("{version} {models:?} {:?}", options.law).as_bytes());
        let fingerprint = format!("{hash:016x}");
        let clerk = Clerk::new(options.law).with_entity_types(&entities.info().labels);
        Ok(Self { entities, roles, clerk, fingerprint })
    }

    /// Sixteen hexadecimal digits that stand for the version, the models, the options and the
    /// user's Acts. Analysers with the same fingerprint give the same documents.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// The entity types that it gives.
    pub fn entity_labels(&self) -> &[Label] {
        &self.entities.info().labels
    }

    /// The roles that it gives.
    pub fn role_labels(&self) -> &[Label] {
        &self.roles.info().labels
    }

    /// Analyses a whole judgment, a cause title or a single sentence.
    pub fn analyze_text(&self, text: &str) -> Document {
        self.analyze(Judgment::from_text("", text))
    }

    /// Analyses a judgment with its pages and footnotes, or with sentences of the caller's choice.
    pub fn analyze(&self, judgment: Judgment) -> Document {
        let (mut document, segments) = self.label(judgment);
        quoted::recast(&mut document, self.role_labels(), f32::INFINITY);
        self.clerk.annotate(&mut document, &segments);
        document
    }

    /// The structure and the taggers' own labels, before any rule has read them.
    pub(crate) fn label(&self, judgment: Judgment) -> (Document, Segments) {
        let Judgment { id, text: source, pages, footnotes, sentences: chosen, layout, .. } =
            judgment;
        let text = Text::new(&source, &footnotes);
        let structure = Structure::find(&source, &text.segments, &layout);
        let entities = self.entity_tagger().entities(&text);
        let (spans, tokens): (Vec<_>, Vec<_>) = match chosen {
            Some(spans) => {
                spans.into_iter().map(|s| (s.clone(), text.segments.tokens_in(&s))).unzip()
            }
            None => {
                text.segments.sentences.iter().map(|s| (text.segments.span(s), s.clone())).unzip()
            }
        };
        let outline = Outline {
            text: &text,
            spans: &spans,
            tokens,
            footnotes: &footnotes,
            entities: &entities,
            quotations: &structure.quotations,
            opinions: &structure.opinions,
        };
        let roles = self.role_tagger().roles(outline);
        let sentence = |(span, (role, confidence)): (Span, _)| Sentence {
            page: page_of(&pages, span.start),
            span,
            role,
            confidence,
            ..Sentence::default()
        };
        let sentences = spans.into_iter().zip(roles).map(sentence).collect();
        let segments = text.segments;
        let title_end = segments.title_end();
        let mut document = Document {
            id,
            text: source,
            title_end,
            footnotes,
            sentences,
            entities,
            ..Document::default()
        };
        structure.file(&mut document);
        (document, segments)
    }

    /// Draws up the card, authorities and brief again, from the labels, quotations and opinions
    /// as they stand.
    pub fn annotate(&self, document: &mut Document) {
        let segments = Text::new(&document.text, &document.footnotes).segments;
        // A person's own role has a confidence of 1.
        quoted::recast(document, self.role_labels(), 1.0);
        self.clerk.relink(document, &segments);
    }

    fn entity_tagger(&self) -> &dyn EntityTagger {
        self.entities.entity_tagger().expect("`new` checked the model's task")
    }

    fn role_tagger(&self) -> &dyn RoleTagger {
        self.roles.role_tagger().expect("`new` checked the model's task")
    }
}

fn page_of(pages: &[PageStart], offset: usize) -> Option<u32> {
    Some(pages[pages.partition_point(|page| page.offset <= offset).checked_sub(1)?].number)
}

//! The pipeline: segment, find the structure, find entities, give roles, draw up the answers.

use peshkar_document::labels::AILA_ROLES;
use peshkar_document::{
    Document, Explanations, Judgment, Label, LabelProfile, PageStart, Sentence, Span,
};
use peshkar_law::Clerk;
use peshkar_structure::Structure;
use xxhash_rust::xxh3::xxh3_64;

use crate::labeller::Outline;
use crate::text::Text;
use crate::{Error, Model, Task, quoted};

/// A set of rhetorical roles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scheme {
    /// The 13 roles of the BUILD corpus.
    #[default]
    Build,
    /// The 7 roles of the AILA corpus.
    Aila,
}

impl Scheme {
    /// The scheme that some roles belong to: AILA's if any is, otherwise BUILD's.
    pub fn of(roles: &[Label]) -> Self {
        let in_aila = AILA_ROLES.iter().any(|term| roles.iter().any(|role| role == term.label));
        if in_aila { Self::Aila } else { Self::Build }
    }
}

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
    /// Fails only if a model given is for another task.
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
        Ok(Self { entities, roles, clerk: Clerk::new(options.law), fingerprint })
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
        let Judgment { id, text: source, pages, footnotes, sentences: chosen, layout, .. } =
            judgment;
        let text = Text::new(&source, &footnotes);
        let structure = Structure::find(&source, &text.segments, &layout);
        let entities = self.entities.labeller().entities(&text);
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
        };
        let roles = self.roles.labeller().roles(outline);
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
        quoted::recast(&mut document, self.role_labels());
        self.clerk.annotate(&mut document, &segments);
        document
    }

    /// Draws up the card, authorities and brief again, from the labels, quotations and opinions
    /// as they stand.
    pub fn annotate(&self, document: &mut Document) {
        let segments = Text::new(&document.text, &document.footnotes).segments;
        self.clerk.relink(document, &segments);
    }

    /// Why the sentence and the entity at a byte offset got their labels.
    ///
    /// ```
    /// let analyzer = peshkar::Analyzer::new(peshkar::Options::default())?;
    /// let document = analyzer.analyze_text("The High Court of Kerala dismissed the petition.");
    /// let why = analyzer.explain(&document, 5).entity.expect("a court is named there");
    /// let sum: f32 = why.contributions.iter().map(|part| part.weight).sum();
    /// assert!(why.label == "COURT" && (sum - why.margin).abs() < 1e-3);
    /// # Ok::<(), peshkar::Error>(())
    /// ```
    pub fn explain(&self, document: &Document, offset: usize) -> Explanations {
        let text = Text::new(&document.text, &document.footnotes);
        let entity = document.entities.iter().find(|entity| entity.span.contains(&offset));
        let entity = entity.and_then(|found| self.entities.labeller().explain_entity(&text, found));
        let role = document.sentence_at(offset).and_then(|index| {
            let spans: Vec<_> = document.sentences.iter().map(|s| s.span.clone()).collect();
            // The roles model read the entities before the linker added to them.
            let entities = self.entities.labeller().entities(&text);
            let outline = || Outline {
                text: &text,
                spans: &spans,
                tokens: spans.iter().map(|span| text.segments.tokens_in(span)).collect(),
                footnotes: &document.footnotes,
                entities: &entities,
            };
            let (labeller, sentence) = (self.roles.labeller(), &document.sentences[index]);
            let mut why = labeller.explain_role(outline(), index, sentence)?;
            let given = sentence.quoted.then(|| labeller.roles(outline()).swap_remove(index).0);
            why.reasons.splice(..0, given.and_then(|role| quoted::reason(document, index, &role)));
            why.reasons.truncate(3);
            Some(why)
        });
        Explanations { role, entity, treatment: None }
    }

    /// What the models have learnt of a role or an entity type.
    pub fn explain_label(&self, label: &str) -> Option<LabelProfile> {
        self.roles.profile(label).or_else(|| self.entities.profile(label))
    }
}

fn page_of(pages: &[PageStart], offset: usize) -> Option<u32> {
    Some(pages[pages.partition_point(|page| page.offset <= offset).checked_sub(1)?].number)
}

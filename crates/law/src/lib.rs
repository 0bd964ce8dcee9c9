//! The case card, authorities and brief of a labelled judgment.
//!
//! One pass over the tokens finds cue words. Small parsers read the text around each cue, with the
//! tagger's entities as hints, and what they find is then squared with those entities.

#[macro_use]
extern crate peshkar_text;

mod authorities;
mod brief;
mod card;
mod casing;
mod citation;
mod claims;
mod courts;
mod criminal_codes;
mod cues;
mod error;
mod lookup;
mod marked;
pub mod names;
mod numeral;
mod opinions;
mod options;
mod precedent;
mod provision;
mod quotations;
pub mod salience;
mod spelling;
mod statute;
mod table;
pub mod title_lines;
pub mod treatment;
mod words;

use peshkar_document::{Case, Document, Explanation, Label};
use peshkar_text::Segments;

pub use citation::Citation;
pub use criminal_codes::counterparts;
pub use error::{NotACitation, OptionError};
pub use lookup::{acts_named, past_the_end, provisions_in};
pub use names::Likeness;
pub use options::{BriefLength, Options};
pub use precedent::CaseName;
pub use statute::{Act, KnownAct};

use authorities::Authorities;
use cues::{Cue, Cues, Lexicon};
use quotations::Quotations;
use statute::{Acts, PRESENT, Statutes};
use words::Words;

/// Turns a document's labels into answers.
#[derive(Debug, Clone)]
pub struct Clerk {
    brief: BriefLength,
    acts: Acts,
    lexicon: Lexicon,
    /// In place of the embedded one.
    line_model: Option<card::LineModel>,
    /// The tagger's types, if they may not be all the built-in ones.
    entity_types: Option<Vec<Label>>,
}

/// What the parsers find in one text, before any of it is filed in the document.
struct Findings {
    case: Case,
    names: Vec<card::Mention>,
    authorities: Authorities,
    cues: Cues,
    quotations: Quotations,
}

impl Findings {
    /// Gives the opinions their kinds, and then takes the outcome from the one that prevails.
    fn weigh_opinions(
        &mut self,
        document: &mut Document,
        segments: &Segments,
        model: &card::LineModel,
    ) {
        let (cues, quotations) = (&self.cues, &self.quotations);
        let words = Words::new(document, segments);
        document.opinions =
            opinions::weigh(&card::Closing::new(&words, cues, quotations), &self.case);
        if document.opinions.len() > 1 {
            let (words, head) = titled(document, segments);
            self.case = card::read(&words, cues, &head, model, quotations).0;
        }
    }
}

fn titled<'a>(document: &'a Document, segments: &'a Segments) -> (Words<'a>, card::Head) {
    let mut words = Words::new(document, segments);
    let head = card::Head::find(&words);
    words.title = words.title.max(head.run.end);
    (words, head)
}

impl Clerk {
    /// A clerk with these settings.
    pub fn new(options: Options) -> Self {
        let acts = Acts::new(options.acts);
        let mut lexicon = Lexicon::default();
        lexicon.add(Cue::Law, statute::SORT_WORDS);
        lexicon.add(Cue::Acronym, &acts.acronym_starts);
        lexicon.add(Cue::Provision, &provision::Unit::keywords());
        lexicon.add(Cue::Citation, &citation::keywords());
        lexicon.add(Cue::Versus, precedent::VERSUS);
        lexicon.add(Cue::ShortName, precedent::SHORT_NAME_CUES);
        lexicon.add(Cue::Signature, card::SIGNATURE_CUES);
        lexicon.add(Cue::Counsel, card::COUNSEL_CUES);
        lexicon.add(Cue::Verdict, card::VERDICT_CUES);
        lexicon.add(Cue::Treatment, &treatment::keywords());
        lexicon.add(Cue::Formula, &brief::formula_cues());
        Self { brief: options.brief, acts, lexicon, line_model: None, entity_types: None }
    }

    /// The same clerk, for a tagger of these types. It gives a cause title's names no others.
    pub fn with_entity_types(self, types: &[Label]) -> Self {
        Self { entity_types: Some(types.into()), ..self }
    }

    /// Fills `case`, `statutes`, `provisions`, `precedents`, `summary` and each `salience`.
    ///
    /// Where the words leave no doubt, it also adds or mends the entities that these point to.
    /// `segments` must be those of the document's text.
    pub fn annotate(&self, document: &mut Document, segments: &Segments) {
        let mut findings = self.read(document, segments);
        findings.weigh_opinions(document, segments, self.line_model());
        let types = self.entity_types.as_deref();
        let is_known = |label: &str| types.is_none_or(|all| all.iter().any(|it| it == label));
        card::settle(document, &findings.names, is_known);
        claims::settle(document, findings.authorities.claims());
        self.file(document, segments, findings, false);
    }

    /// Like [`annotate`](Self::annotate), for labels that a person has corrected: it leaves every
    /// entity, quotation and opinion as it is, and lists only the authorities that have one.
    /// An Act, provision or case whose entity has a confidence of 1 is always listed.
    pub fn relink(&self, document: &mut Document, segments: &Segments) {
        let mut findings = self.read(document, segments);
        card::adopt(&mut findings.case, &titled(document, segments).0);
        self.file(document, segments, findings, true);
    }

    /// Why the case that is cited or treated at a byte offset of an annotated document got its treatment.
    pub fn explain_treatment(
        &self,
        document: &Document,
        segments: &Segments,
        offset: usize,
    ) -> Option<Explanation> {
        let words = Words::new(document, segments);
        treatment::explain(&words, &self.lexicon.find(&words), offset)
    }

    fn read(&self, document: &Document, segments: &Segments) -> Findings {
        let (words, head) = titled(document, segments);
        let cues = self.lexicon.find(&words);
        let quotations = Quotations::find(&words);
        let (case, names) = card::read(&words, &cues, &head, self.line_model(), &quotations);
        let mut statutes = Statutes::find(&words, &cues, &self.acts, era(&words, &cues, &case));
        let home_act = case.court.as_deref().and_then(courts::act_of);
        let provisions = provision::find(&words, &cues, &self.acts, &mut statutes, home_act);
        let precedents = precedent::find(&words, &cues, &case);
        let authorities =
            Authorities::gather(&words, &statutes, provisions, precedents, case.outcome.is_some());
        Findings { case, names, authorities, cues, quotations }
    }

    fn file(
        &self,
        document: &mut Document,
        segments: &Segments,
        findings: Findings,
        is_corrected: bool,
    ) {
        let Findings { case, authorities, cues, quotations, .. } = findings;
        document.case = case;
        document.case.division = opinions::division(document);
        authorities.file(document);
        if is_corrected {
            marked::list(document);
        }
        quotations::link(document);
        treatment::file(document, segments, &cues);
        if !is_corrected {
            treatment::recast_roles(document);
        }
        document.people = names::people(document);
        brief::file(document, segments, &cues, &quotations, self.brief);
    }
}

/// The year of the judgment, or else the latest that it mentions.
fn era(words: &Words, cues: &Cues, case: &Case) -> u16 {
    let mentioned = || {
        let dated = cues
            .of(Cue::Citation)
            .filter(|&at| words.is(at - 1, keys!("of , .")) && !words.is_extract());
        dated.filter_map(|at| words.year(at)).filter(|&year| year <= PRESENT).max()
    };
    case.date.as_deref().and_then(words::year_in).or_else(mentioned).unwrap_or(PRESENT)
}

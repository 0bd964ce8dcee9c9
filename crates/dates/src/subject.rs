//! What one mention says of whose date it is: this case's, a cited case's, or the law's.

use peshkar_document::labels::Part;
use peshkar_document::{Document, Sentence, Source, Span};

use crate::cited::{CitedName, CitedNames, year_of};
use crate::cues::Cues;
use crate::mention::{Mention, word_before};

/// How far round a date its sentence is read, in bytes.
const BEFORE: usize = 260;
const AFTER: usize = 140;

/// The words that govern a date lie this near it.
const LEAD: usize = 40;
const CLAUSE: usize = 90;

/// How near a case's name must be to own a date: with a word such as "decided", and without.
const BESIDE: usize = 110;
const NEXT_TO: usize = 16;

/// How long the telling of a cited case may run on after its name, in sentences.
const TELLING: usize = 14;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    /// The date of this judgment, where the card found it.
    Decision,
    /// It stands in this case's title, facts or order.
    ThisCase,
    /// Nothing says. Most such dates are this case's.
    Unstated,
    /// It seems to belong elsewhere, but a role or a quotation's source may be mistaken.
    Doubtful,
    /// It is a cited case's, or is told of one.
    CitedCase,
    /// A law was made or changed on it.
    Law,
    /// A web site or a signer put it there.
    Stamp,
}

/// A mention with the words of its sentence round it.
pub(crate) struct Context<'a> {
    document: &'a Document,
    cited: &'a CitedNames,
    mention: &'a Mention,
    sentence: usize,
}

impl<'a> Context<'a> {
    pub fn new(
        document: &'a Document,
        cited: &'a CitedNames,
        mention: &'a Mention,
        sentence: usize,
    ) -> Self {
        Self { document, cited, mention, sentence }
    }

    pub fn subject(&self) -> Subject {
        let (document, date, own) = (self.document, &self.mention.span, self.own());
        let decided = document.case.evidence_for("date", 0);
        if decided.is_some_and(|span| span.start < date.end && date.start < span.end) {
            return Subject::Decision;
        }
        let quotation = document.quotation_at(date.start);
        let source = quotation.and_then(|quotation| quotation.source);
        let is_statute = matches!(&*own.role, "STA" | "Statute");
        if self.is_a_stamp() {
            Subject::Stamp
        } else if self.dates_a_law() || is_statute && source == Some(Source::Statute) {
            Subject::Law
        } else if own.part() != Some(Part::Decision) && self.dates_a_cited_case() {
            Subject::CitedCase
        } else if source.is_none() && self.before(BEFORE).has_any(Cues::THIS_CASE) {
            Subject::ThisCase
        } else if source == Some(Source::Precedent) {
            let case =
                quotation.and_then(|quotation| document.precedents.get(quotation.precedent?));
            self.if_told_of_a_case_of(case.and_then(year_of))
        } else if is_statute || source == Some(Source::Statute) || self.may_be_law() {
            Subject::Doubtful
        } else if let Some(name) = self.case_being_told().filter(|_| source.is_none()) {
            self.if_told_of_a_case_of(name.year)
        } else if matches!(own.part(), Some(Part::Facts | Part::Decision)) && !own.quoted
            || date.start < document.title_end
        {
            Subject::ThisCase
        } else if self.has_a_precedents_role() {
            Subject::Doubtful
        } else {
            Subject::Unstated
        }
    }

    /// A case cannot tell of what happened after it was reported.
    fn if_told_of_a_case_of(&self, year: Option<u16>) -> Subject {
        match year {
            Some(year) if year < self.mention.date.year() => Subject::Unstated,
            Some(_) => Subject::CitedCase,
            None => Subject::Doubtful,
        }
    }

    /// A digital signature gives its time to the second.
    fn is_a_stamp(&self) -> bool {
        let (before, after) = (
            &self.document.text[..self.mention.span.start],
            &self.document.text[self.mention.span.end..],
        );
        let is_timed =
            matches!(after.trim_start().as_bytes(), [_, _, b':', _, _, b':', b'0'..=b'5', ..]);
        is_timed && word_before(before).1 == "Date" || self.before(LEAD).has_any(Cues::STAMP)
    }

    /// A notification or a cut-off date that is met outside the facts.
    fn may_be_law(&self) -> bool {
        let is_cut_off =
            self.before(LEAD).has_any(Cues::CUT_OFF) && self.before(BEFORE).has_any(Cues::LAW);
        matches!(self.own().part(), Some(Part::Issues | Part::Arguments | Part::Reasoning))
            && (is_cut_off || self.before(CLAUSE).has_any(Cues::INSTRUMENT))
    }

    /// "The proviso was inserted with effect from …", but not "The plaint was amended on …".
    fn dates_a_law(&self) -> bool {
        let (before, clause) = (self.before(BEFORE), self.before(CLAUSE));
        let is_law =
            (before | self.after(AFTER)).has_any(Cues::LAW) && !clause.has_any(Cues::PLEADING);
        let is_made = clause.has_any(Cues::ENACTING)
            || before.has_any(Cues::ENACTING) && self.before(LEAD).has_any(Cues::EFFECT)
            || self.after(LEAD).has_any(Cues::ENACTING) && !self.before(LEAD).has_any(Cues::DATED);
        let names_a_paper =
            self.before(NEXT_TO).has_any(Cues::DATED) && !clause.has_any(Cues::INSTRUMENT);
        let takes_effect = self.before(LEAD).has_any(Cues::EFFECT)
            && self.before(CLAUSE).has_any(Cues::LAW)
            && self.own().part() == Some(Part::Reasoning);
        clause.has_any(Cues::GAZETTED) || is_law && is_made && !names_a_paper || takes_effect
    }

    /// "Nair v. State, decided on …", or "the judgment dated … in Nair v. State".
    fn dates_a_cited_case(&self) -> bool {
        let (text, date, whole) = (&self.document.text, &self.mention.span, &self.own().span);
        let near = date.start.saturating_sub(BESIDE + BEFORE).max(whole.start)
            ..(date.end + BESIDE).min(whole.end);
        let is_dated = self.before(LEAD).has_any(Cues::DATED | Cues::DECIDED);
        let is_cited = self.before(NEXT_TO).has_any(Cues::DECIDED)
            && self.before(BEFORE).has_any(Cues::CITING)
            || is_dated && text[date.end..].trim_start().starts_with("(supra");
        is_cited
            || self.cited.within(near).iter().any(|name| {
                let (between, is_joined) = if name.span.end <= date.start {
                    let between = &text[name.span.end..date.start];
                    (between, is_dated || between.len() < NEXT_TO)
                } else if name.span.start > date.end {
                    (
                        &text[date.end..name.span.start],
                        is_dated && self.before(CLAUSE).has_any(Cues::RULING),
                    )
                } else {
                    return true;
                };
                between.len() < BESIDE
                    && is_joined
                    && !Cues::in_text(between).has_any(Cues::RELYING | Cues::THIS_CASE)
            })
    }

    /// The cited case that the sentences since its name go on telling of.
    fn case_being_told(&self) -> Option<&'a CitedName> {
        let (document, own, end) = (self.document, self.own(), self.mention.span.start);
        let start = document.sentences[self.sentence.saturating_sub(TELLING)].span.start;
        let names = self.cited.within(start.max(end.saturating_sub(TELLING * BEFORE))..end);
        let name = names.last().filter(|name| name.span.end <= end)?;
        let since = Cues::in_text(&document.text[name.span.end..end]);
        let is_told = self.has_a_precedents_role()
            || since.has_any(Cues::THAT_CASE)
                && !matches!(own.part(), Some(Part::Facts | Part::Decision))
            || name.span.start >= own.span.start && own.part() == Some(Part::Reasoning);
        (is_told && !since.has_any(Cues::THIS_CASE)).then_some(name)
    }

    fn has_a_precedents_role(&self) -> bool {
        matches!(&*self.own().role, "PRE_RELIED" | "PRE_NOT_RELIED" | "Precedent")
    }

    fn own(&self) -> &'a Sentence {
        &self.document.sentences[self.sentence]
    }

    fn before(&self, bytes: usize) -> Cues {
        let start = self.mention.span.start;
        self.cues_in(start.saturating_sub(bytes).max(self.own().span.start)..start)
    }

    fn after(&self, bytes: usize) -> Cues {
        let end = self.mention.span.end;
        self.cues_in(end..(end + bytes).min(self.own().span.end).max(end))
    }

    fn cues_in(&self, span: Span) -> Cues {
        let text = &self.document.text;
        Cues::in_text(
            &text[text.ceil_char_boundary(span.start)..text.floor_char_boundary(span.end)],
        )
    }
}

//! Asks the taggers why they gave a label, and names the rule where one gave it instead.

use peshkar_document::{
    Document, Entity, Explanation, Explanations, Judgment, LabelProfile, Reason, Span, labels,
};
use peshkar_law::treatment::not_relied_on;

use super::Analyzer;
use crate::quoted;
use crate::tagger::Outline;
use crate::text::Text;

impl Analyzer {
    /// Why the sentence and the entity at a byte offset got their labels.
    ///
    /// ```
    /// let analyzer = peshkar::Analyzer::new(peshkar::Options::default())?;
    /// let document = analyzer.analyze_text("The High Court of Kerala dismissed the petition.");
    /// let why = analyzer.explain(&document, 5).entity.expect("a court is named there");
    /// assert!(why.label == "COURT" && why.reasons[0].text.contains("Court"));
    /// # Ok::<(), peshkar::Error>(())
    /// ```
    pub fn explain(&self, document: &Document, offset: usize) -> Explanations {
        let text = Text::new(&document.text, &document.footnotes);
        // The roles model read the entities before the linker added to them.
        let found = self.entity_tagger().entities(&text);
        let entity = document.entities.iter().position(|entity| entity.span.contains(&offset));
        let role = document.sentence_at(offset);
        Explanations {
            role: role.and_then(|index| self.explain_role(document, index, &text, &found)),
            entity: entity.and_then(|index| self.explain_entity(document, index, &text, &found)),
            treatment: self.clerk.explain_treatment(document, &text.segments, offset),
        }
    }

    /// What the models have learnt of a role or an entity type.
    pub fn explain_label(&self, label: &str) -> Option<LabelProfile> {
        self.roles.profile(label).or_else(|| self.entities.profile(label))
    }

    fn explain_role(
        &self,
        document: &Document,
        index: usize,
        text: &Text,
        found: &[Entity],
    ) -> Option<Explanation> {
        let spans: Vec<_> = document.sentences.iter().map(|s| s.span.clone()).collect();
        let outline = || Outline {
            text,
            spans: &spans,
            tokens: spans.iter().map(|span| text.segments.tokens_in(span)).collect(),
            footnotes: &document.footnotes,
            entities: found,
            quotations: &document.quotations,
            opinions: &document.opinions,
        };
        let (tagger, sentence) = (self.role_tagger(), &document.sentences[index]);
        let mut why = tagger.explain(outline(), index, sentence)?;
        let given = sentence.quoted.then(|| tagger.roles(outline()).swap_remove(index).0);
        match given.and_then(|role| quoted::reason(document, index, &role)) {
            Some(rule) => why.reasons = vec![rule],
            None if why.margin < 0.0
                && sentence.role == "PRE_NOT_RELIED"
                && let Some(&case) = not_relied_on(document).get(&index) =>
            {
                let case = &document.precedents[case];
                let said =
                    case.treatment_sentence.map(|said| document.sentences[said].span.clone());
                why.decided_by_rule(
                    format!("The court does not follow {case}."),
                    Vec::from_iter(said),
                );
            }
            None if why.margin < 0.0 && !is_by_rule(&why) => disown(&mut why),
            None => {}
        }
        Some(why)
    }

    fn explain_entity(
        &self,
        document: &Document,
        index: usize,
        text: &Text,
        found: &[Entity],
    ) -> Option<Explanation> {
        let entity = &document.entities[index];
        let mut why = self.entity_tagger().explain(text, entity)?;
        let is_among = |all: &[Entity]| {
            all.iter().any(|it| it.span == entity.span && it.label == entity.label)
        };
        let linked = || {
            let footnotes = document.footnotes.clone();
            self.analyze(Judgment { footnotes, ..Judgment::from_text("", text.source) }).entities
        };
        if !is_among(found) && !is_among(&linked()) {
            disown(&mut why);
        } else if (is_by_rule(&why) || !is_among(found))
            && let Some((rule, spans)) = rule_for(document, index)
        {
            why.decided_by_rule(rule, spans);
        }
        Some(why)
    }
}

fn is_by_rule(why: &Explanation) -> bool {
    why.reasons.iter().any(|reason| reason.rule)
}

/// A person, or another model, gave this label.
fn disown(why: &mut Explanation) {
    why.reasons =
        vec![Reason { text: "This label is not peshkar's own.".into(), ..Reason::default() }];
}

/// What the rules that read the whole judgment made of an entity, and the mention that they went by.
fn rule_for(document: &Document, index: usize) -> Option<(String, Vec<Span>)> {
    let Document { entities, statutes, provisions, precedents, people, title_end, .. } = document;
    let another = |mentions: &[usize]| {
        let first = mentions.iter().find(|&&other| other != index);
        Vec::from_iter(first.map(|&other| entities[other].span.clone()))
    };
    if let Some(act) = statutes.iter().find(|act| act.mentions.contains(&index)) {
        return Some((format!("It is a name of the {}.", act.name), another(&act.mentions)));
    }
    if let Some(case) = precedents.iter().find(|case| case.mentions.contains(&index)) {
        return Some((format!("It reads as a reference to {case}."), another(&case.mentions)));
    }
    if let Some(provision) = provisions.iter().find(|it| it.mentions.contains(&index)) {
        return Some((format!("It has the form of a provision: {provision}."), Vec::new()));
    }
    let entity = &entities[index];
    let person = people.iter().find(|person| person.mentions.contains(&index));
    let is_namesake = |other: usize| match person {
        Some(person) => person.mentions.contains(&other),
        None => {
            document.slice(&entities[other].span).eq_ignore_ascii_case(document.slice(&entity.span))
        }
    };
    let source = (0..entities.len())
        .filter(|&other| {
            other != index && entities[other].label == entity.label && is_namesake(other)
        })
        .map(|other| &entities[other])
        .find(|other| other.span.start < *title_end || other.label == "WITNESS")?;
    let name = document.slice(&source.span).split_whitespace().collect::<Vec<_>>().join(" ");
    let place = if source.span.start < *title_end { "The cause title" } else { "Another passage" };
    let role = match entity.label.as_str() {
        "PETITIONER" => "petitioner or appellant".to_owned(),
        label => labels::plain_name(label).to_lowercase(),
    };
    Some((format!("{place} names “{name}” as a {role}."), vec![source.span.clone()]))
}

//! What must hold of any result, whatever the input.

use peshkar::{Document, Span};

/// Each span has words, ends on whole characters and starts after the one before.
pub fn assert_in_order<'a>(text: &str, spans: impl IntoIterator<Item = &'a Span>) {
    let mut end = 0;
    for span in spans {
        assert!(end <= span.start && span.start < span.end, "{span:?} comes after {end}");
        assert!(text.get(span.clone()).is_some(), "{span:?} is no slice of the text");
        end = span.end;
    }
}

/// The spans are sound, and every index and name points to something.
pub fn assert_consistent(document: &Document) {
    let Document { text, sentences, entities, case, statutes, provisions, precedents, .. } =
        document;
    assert_in_order(text, sentences.iter().map(|sentence| &sentence.span));
    assert_in_order(text, entities.iter().map(|entity| &entity.span));
    case.evidence.iter().for_each(|evidence| assert_in_order(text, [&evidence.span]));

    let is_list = |indices: &[usize], length: usize| {
        indices.is_sorted_by(|a, b| a < b) && indices.iter().all(|&index| index < length)
    };
    assert!(is_list(&document.summary, sentences.len()));
    assert!(statutes.iter().all(|statute| is_list(&statute.mentions, entities.len())));
    for provision in provisions {
        assert!(is_list(&provision.mentions, entities.len()) && !provision.number.is_empty());
        let is_listed = |name: &String| statutes.iter().any(|statute| statute.name == *name);
        assert!(provision.statute.as_ref().is_none_or(is_listed), "{provision:?}");
    }
    for precedent in precedents {
        assert!(is_list(&precedent.mentions, entities.len()));
        assert!(is_list(&precedent.sentences, sentences.len()));
        assert!(!precedent.to_string().is_empty());
    }
    assert!(document.people.iter().all(|person| is_list(&person.mentions, entities.len())));
    assert!(document.opinions.iter().all(|opinion| is_list(&opinion.summary, sentences.len())));
    assert!(precedents.iter().flat_map(|it| it.treatment_sentence).all(|at| at < sentences.len()));
    assert!(document.quotations.iter().flat_map(|it| it.precedent).all(|at| at < precedents.len()));
    let names = [&case.petitioners, &case.respondents, &case.judges, &case.lawyers];
    assert!(names.into_iter().flatten().all(|name| !name.is_empty()));
    assert!(sentences.iter().all(|s| s.salience.is_some_and(|score| (0.0..=1.0).contains(&score))));
}

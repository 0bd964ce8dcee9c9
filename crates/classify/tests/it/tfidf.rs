use peshkar_classify::{Capitals, Tfidf, TfidfSettings};

const TEXTS: [&str; 3] =
    ["The High Court heard the appeal.", "An appeal to the High Court, in 1998.", "A writ."];

fn terms(settings: TfidfSettings) -> Vec<String> {
    let (tfidf, rows) = Tfidf::fit(&settings, &TEXTS);
    assert_eq!(tfidf.rows(&TEXTS), rows);
    (0..rows.width()).map(|column| tfidf.term(column).into()).collect()
}

#[test]
fn terms_are_chosen_as_in_each_paper() {
    let loutal = TfidfSettings {
        drop_stop_words: true,
        ngrams: 2,
        max_terms: Some(4),
        ..Default::default()
    };
    assert_eq!(terms(loutal), ["appeal", "court", "high", "high court"]);
    let mixup = TfidfSettings {
        capitals: Capitals::Delete,
        ngrams: 3,
        min_sentences: 2,
        ..Default::default()
    };
    assert_eq!(terms(mixup), ["appeal", "igh", "igh ourt", "ourt", "the"]);
}

#[test]
fn weights_are_counts_times_smoothed_rarity_at_unit_length() {
    let (tfidf, _) = Tfidf::fit(&TfidfSettings::default(), &TEXTS);
    let rows = tfidf.rows(&["Writ appeal, unseen APPEAL", "unseen"]);
    let (appeal, writ) = (2.0 * (1.0 + (4.0f32 / 3.0).ln()), 1.0 + 2f32.ln());
    let found: Vec<_> =
        rows.row(0).entries().map(|(column, value)| (tfidf.term(column), value)).collect();
    assert_eq!((found[0].0, found[1].0, found.len()), ("appeal", "writ", 2));
    assert!((found[0].1 - appeal / appeal.hypot(writ)).abs() < 1e-6);
    assert_eq!(rows.row(1).entries().count(), 0);
}

use peshkar_document::{Entity, Footnote};
use peshkar_law::{Clerk, Options};

use crate::segmented;

const PIECES: &str = "Section s. u/s 302 13 498-A ( ) [ ] (1) (d) , . / & and of the read with Act Code IPC Cr.P.C. \
    1996 19961 said Order VII Rule sub-section clause Article Constitution v. V. vs versus Rao State \
    (supra) 's case In re AIR SCC SC 2023:DHC:1 MANU reported in hereinafter “ ” \" é राम … .... J. JJ. \n \n\n \
    PETITIONER: RESPONDENT: BENCH: BETWEEN AND: ...Appellant Through: Mr. Advocate for HIGH COURT OF DELHI \
    IN THE JUDGMENT CORAM Hon'ble Justice No. Dated 04.03.2021 on 4 March, appeal is allowed dismissed we \
    Entry List Schedule Equivalent citations: 1. 2. S/o Advs. Appellant";
const LABELS: [&str; 8] =
    ["STATUTE", "PROVISION", "PRECEDENT", "PETITIONER", "JUDGE", "LAWYER", "COURT", "ORG"];

#[test]
fn any_text_and_any_entities_give_a_consistent_document() {
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let clerk = Clerk::new(Options::default());
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..6000 {
        let mut text =
            String::from(if round % 3 == 0 { "IN THE HIGH COURT OF DELHI\n\n" } else { "" });
        let mut entities = Vec::new();
        for _ in 0..random.usize(..90) {
            let start = text.len();
            text.push_str(random.choice(&pieces).unwrap());
            if random.usize(..6) == 0 && text.len() > start {
                entities.push(Entity {
                    span: start..text.len(),
                    label: random.choice(LABELS).unwrap().into(),
                    confidence: 0.6,
                });
            }
            text.push_str(random.choice([" ", " ", " ", "", "\n"]).unwrap());
        }
        let note = entities.last().filter(|_| round % 4 == 0).map(|last| Footnote {
            span: last.span.start..text.len(),
            anchor: Some(entities[0].span.start),
        });
        let (mut document, segments) = segmented(&text, Vec::from_iter(note));
        document.entities = entities;
        clerk.annotate(&mut document, &segments);

        let spans: Vec<_> = document.entities.iter().map(|entity| &entity.span).collect();
        assert!(spans.is_sorted_by(|a, b| a.end <= b.start), "{text:?}");
        let evidence = document.case.evidence.iter().map(|item| &item.span);
        assert!(
            evidence
                .chain(spans)
                .all(|span| text.get(span.clone()).is_some_and(|words| !words.is_empty())),
            "{text:?}"
        );
        let statutes = document.statutes.iter().flat_map(|statute| &statute.mentions);
        let provisions = document.provisions.iter().flat_map(|provision| &provision.mentions);
        let precedents = document.precedents.iter().flat_map(|precedent| &precedent.mentions);
        assert!(
            statutes
                .chain(provisions)
                .chain(precedents)
                .all(|&index| index < document.entities.len())
        );
        let is_listed =
            |name: &String| document.statutes.iter().any(|statute| statute.name == *name);
        assert!(
            document
                .provisions
                .iter()
                .filter_map(|provision| provision.statute.as_ref())
                .all(is_listed),
            "{text:?}"
        );
        assert!(
            document.sentences.iter().all(|sentence| sentence
                .salience
                .is_some_and(|score| (0.0..=1.0).contains(&score)))
        );
        assert_eq!(document.case.lawyers.len(), document.case.counsel.len());
    }
}

#[test]
fn a_court_tagged_above_an_unfinished_heading_is_not_its_name() {
    let text = "Rent Bench\n\nIN THE COURT OF Sh.\nDate of";
    let (mut document, segments) = segmented(text, Vec::new());
    document.entities = vec![Entity { span: 0..10, label: "COURT".into(), confidence: 0.6 }];
    Clerk::new(Options::default()).annotate(&mut document, &segments);
    assert_eq!((document.case.court, document.case.evidence), (None, Vec::new()));
}

//! What a quotation is taken from, by the words that lead into it.

use std::sync::LazyLock;

use peshkar_document::{Quotation, Source};
use peshkar_text::{Key, keys};
use rustc_hash::FxHashMap;

use crate::cues::{self, Cues};
use crate::{Body, Run};

/// How many pieces before a quotation are read, and what each counts for against the one after it.
const DEPTH: usize = 4;
const FADING: f32 = 0.55;
/// The least score that names a source, and by how much it must lead the next.
const SURE: f32 = 1.4;
const LEAD: f32 = 1.25;
/// A quotation after fewer tokens than this goes on from the last, unless they name another source.
const BRIDGE: usize = 45;

const SOURCES: [Source; 4] = [Source::Precedent, Source::Statute, Source::Order, Source::Record];

/// Words of a lead-in, and what each group says for its source.
const SIGNS: [(Source, f32, &[Key]); 11] = [
    (Source::Precedent, 5.0, keys!("v vs versus supra scc air scr scale ilr itr")),
    (Source::Precedent, 2.0, keys!("apex supreme lord lords lordships lordship j privy speaking")),
    (Source::Precedent, 1.0, keys!("held observed opined laid bench decision observations")),
    (
        Source::Statute,
        2.0,
        keys!("section sections rule rules article regulation regulations entry s"),
    ),
    (
        Source::Statute,
        1.5,
        keys!("provision provisions proviso provides defines defined definition"),
    ),
    (Source::Statute, 1.0, keys!("act code constitution ipc cpc crpc")),
    (Source::Order, 3.0, keys!("impugned")),
    (
        Source::Order,
        2.0,
        keys!("trial high tribunal single sessions magistrate commission cit ao arbitrator"),
    ),
    (Source::Order, 1.0, keys!("order finding findings operative award reasoning")),
    (
        Source::Record,
        3.0,
        keys!(
            "deposed deposition testimony cross pw dw statement fir complaint letter agreement deed
             contract affidavit plaint prayer prayers reliefs relief email notice advertisement
             mortem injuries tender policy communication resolution memorandum circular averments
             guarantee stipulation minutes memo grounds"
        ),
    ),
    (
        Source::Record,
        1.5,
        keys!("clause report evidence witness application reply annexure exhibit"),
    ),
];

static OF_KEY: LazyLock<FxHashMap<Key, Cues>> =
    LazyLock::new(|| cues::index(SIGNS.map(|sign| sign.2)));

/// The quotations that these runs of tokens are.
pub(crate) fn with_sources(body: &Body, runs: &[Run]) -> Vec<Quotation> {
    let mut quotations: Vec<Quotation> = Vec::with_capacity(runs.len());
    let mut last_end = body.tokens.start;
    for run in runs {
        let carried = quotations
            .last()
            .and_then(|last| last.source)
            .filter(|_| run.start - last_end < BRIDGE);
        let source = source(body, run, last_end, carried);
        quotations.push(Quotation { span: body.segments.span(run), source, precedent: None });
        last_end = run.end;
    }
    quotations
}

fn source(body: &Body, run: &Run, floor: usize, carried: Option<Source>) -> Option<Source> {
    let mut scores = SOURCES.map(|source| if carried == Some(source) { 2.2 } else { 0.0 });
    let mut add = |source: Source, score: f32| scores[source as usize] += score;
    let before = body.pieces[..=body.piece_at(run.start)].iter().rev();
    let leads = before.map(|piece| piece.tokens.start.max(floor)..piece.tokens.end.min(run.start));
    let (mut weight, of_key) = (1.0, &*OF_KEY);
    for lead in leads.take(DEPTH + 1).filter(|lead| lead.len() > 1) {
        let lead = lead.start.max(lead.end.saturating_sub(90))..lead.end;
        let found =
            lead.filter_map(|token| of_key.get(&body.key(token))).fold(0, |all, signs| all | signs);
        for (source, score, _) in cues::each(found).map(|sign| SIGNS[sign as usize]) {
            add(source, score * weight);
        }
        weight *= FADING;
    }
    if (run.start.saturating_sub(25).max(floor)..run.start)
        .any(|at| body.is(at, keys!("this")) && body.is(at + 1, keys!("court")))
    {
        add(Source::Precedent, 2.0);
    }
    // A statute commands, and never speaks of itself as "we".
    let opening = run.start..run.end.min(run.start + 80);
    if body.any(opening.clone(), keys!("we our learned counsel appellant petitioner")) {
        add(Source::Statute, -3.0);
        add(Source::Record, -1.0);
    } else if body.any(opening, keys!("shall means whoever notwithstanding")) {
        add(Source::Statute, 1.0);
    }
    let mut ranked = SOURCES.map(|source| (scores[source as usize], source));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    (ranked[0].0 >= SURE && ranked[0].0 >= ranked[1].0 * LEAD).then_some(ranked[0].1)
}

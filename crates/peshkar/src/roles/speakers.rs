//! Follows whose counsel is being reported. An argument names its side once, and then runs on as
//! "he submits", or with no sign at all.

use std::ops::Range;
use std::sync::LazyLock;

use peshkar_document::{Entity, Side};
use peshkar_text::{Key, Kind, keys, section};
use rustc_hash::FxHashMap;

use crate::text::Text;

const WORDS: &str = include_str!("../../data/speakers.txt");
/// The side stands within this many tokens after the word "counsel".
const REACH: usize = 9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cue {
    Side(Side),
    Government,
    GovernmentCounsel,
    Subject,
    Counsel,
    Saying,
    Court,
}

static CUES: LazyLock<FxHashMap<Key, Cue>> = LazyLock::new(|| {
    let lists: [(&[Key], Cue); 8] = [
        (keys!(section(WORDS, "petitioner")), Cue::Side(Side::Petitioner)),
        (keys!(section(WORDS, "respondent")), Cue::Side(Side::Respondent)),
        (keys!(section(WORDS, "government")), Cue::Government),
        (keys!(section(WORDS, "government's counsel")), Cue::GovernmentCounsel),
        (keys!(section(WORDS, "subject")), Cue::Subject),
        (keys!(section(WORDS, "counsel")), Cue::Counsel),
        (keys!(section(WORDS, "saying")), Cue::Saying),
        (keys!(section(WORDS, "court")), Cue::Court),
    ];
    lists.into_iter().flat_map(|(keys, cue)| keys.iter().map(move |key| (*key, cue))).collect()
});

/// Where a sentence stands in the argument.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Turn {
    /// The side whose counsel was last named.
    pub(crate) side: Option<Side>,
    /// Whether that side was named outright, rather than as "the State" or "the accused".
    pub(crate) is_certain: bool,
    /// The sentences since a submission was last reported; 0 if this one reports one.
    pub(crate) since: usize,
    /// Whether the court has spoken for itself since then.
    pub(crate) is_over: bool,
}

struct Listener<'a> {
    text: &'a Text<'a>,
    cue_of_word: Vec<Option<Cue>>,
    government: Side,
    /// The side of each advocate who has been introduced, by the last word of the name.
    advocates: FxHashMap<Key, Side>,
}

/// The turn of each sentence, given as its tokens.
pub(crate) fn turns(text: &Text, sentences: &[Range<usize>], entities: &[Entity]) -> Vec<Turn> {
    let mut listener = Listener {
        text,
        cue_of_word: text.segments.words.iter().map(|word| CUES.get(&word.key).copied()).collect(),
        government: government_side(text, entities),
        advocates: FxHashMap::default(),
    };
    let (mut turn, mut cues) = (Turn::default(), Vec::new());
    let next = |tokens: &Range<usize>| {
        cues.clear();
        cues.extend(tokens.clone().filter_map(|token| Some((token, listener.cue(token)?))));
        let first = |wanted| cues.iter().find(|(_, cue)| *cue == wanted).map(|(token, _)| *token);
        let (saying, court) = (first(Cue::Saying), first(Cue::Court));
        let named = listener.speaker(tokens, &cues, saying);
        turn.since += 1;
        if court.is_some_and(|court| saying.is_none_or(|saying| court < saying)) {
            turn.is_over = true;
        } else if tokens.start >= text.segments.title && (saying.is_some() || named.is_some()) {
            (turn.since, turn.is_over) = (0, false);
            if let Some((side, is_certain)) = named {
                (turn.side, turn.is_certain) = (Some(side), is_certain);
            }
        }
        turn
    };
    sentences.iter().map(next).collect()
}

impl Listener<'_> {
    #[inline(always)]
    fn cue(&self, token: usize) -> Option<Cue> {
        self.cue_of_word[self.text.segments.tokens[token].word as usize]
    }

    /// The side whose counsel a sentence names, and whether it is certain.
    fn speaker(
        &mut self,
        tokens: &Range<usize>,
        cues: &[(usize, Cue)],
        saying: Option<usize>,
    ) -> Option<(Side, bool)> {
        let mut speaker = None;
        for &(token, cue) in cues {
            if !matches!(cue, Cue::Counsel | Cue::GovernmentCounsel) {
                continue;
            }
            let near =
                cues.iter().filter(|(at, _)| (token.saturating_sub(2)..token + REACH).contains(at));
            let side = near.filter_map(|(_, cue)| self.side_of(*cue)).min_by_key(|(_, sure)| !sure);
            if let (Some((side, true)), Some(name)) = (side, self.name_before(tokens.start, token))
            {
                self.advocates.entry(name).or_insert(side);
            }
            speaker = speaker.or(side.filter(|_| saying.is_none_or(|at| token < at + REACH)));
        }
        speaker.or_else(|| {
            let mut words =
                (tokens.start..tokens.end.min(saying? + REACH)).map(|at| self.text.form(at));
            words.find_map(|word| Some((*self.advocates.get(&word.key)?, true)))
        })
    }

    fn side_of(&self, cue: Cue) -> Option<(Side, bool)> {
        match cue {
            Cue::Side(side) => Some((side, true)),
            Cue::Government | Cue::GovernmentCounsel => Some((self.government, false)),
            Cue::Subject if self.government == Side::Respondent => Some((Side::Petitioner, false)),
            Cue::Subject => Some((Side::Respondent, false)),
            Cue::Counsel | Cue::Saying | Cue::Court => None,
        }
    }

    /// The word before the comma of "Mr. Rao, learned senior counsel".
    fn name_before(&self, start: usize, counsel: usize) -> Option<Key> {
        let near = start.max(counsel.saturating_sub(REACH / 2)) + 1..counsel;
        let comma = near.rev().find(|&token| self.text.segments.mark(token) == b',')?;
        let name = self.text.form(comma - 1);
        (name.kind == Kind::Capitalised && self.cue(comma - 1).is_none()).then_some(name.key)
    }
}

fn government_side(text: &Text, entities: &[Entity]) -> Side {
    let is_official = |label| {
        let title = entities.iter().take_while(|it| it.span.start < text.segments.title_end());
        let party = title.into_iter().find(|entity| entity.label == label);
        let mut tokens = party.map_or(0..0, |party| text.segments.tokens_in(&party.span));
        tokens.any(|token| keys!(section(WORDS, "officials")).contains(&text.form(token).key))
    };
    if is_official("PETITIONER") && !is_official("RESPONDENT") {
        Side::Petitioner
    } else {
        Side::Respondent
    }
}

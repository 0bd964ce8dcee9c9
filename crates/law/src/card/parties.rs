//! The parties to the lead case, from the layout of the cause title and the tagger's names.

use peshkar_document::Side;

use super::head::{Head, side_at};
use super::party::{self, TAX_OFFICERS, is_marker, item_at};
use super::{Answer, sides};
use crate::words::{At, Run, Words, overlaps};

#[derive(Default)]
pub struct Parties {
    pub petitioners: Vec<Answer>,
    pub respondents: Vec<Answer>,
    /// The tokens of each side's names and addresses.
    pub blocks: Vec<Run>,
    /// Both sides, with any counsel listed among them.
    pub extent: Run,
}

impl Parties {
    /// The side that "the Revenue" or "the assessee" is, in a tax case.
    pub fn tax_side(&self, words: &Words, at: At) -> Option<Side> {
        let is_revenue = words.is(at, keys!("revenue department"));
        if !is_revenue && !words.is(at, keys!("assessee assessees")) {
            return None;
        }
        let has_officer = |side: &[Answer]| {
            side.first().is_some_and(|party| words.any(party.run.clone(), TAX_OFFICERS))
        };
        let appeals = has_officer(&self.petitioners);
        let side = if appeals == is_revenue { Side::Petitioner } else { Side::Respondent };
        (appeals != has_officer(&self.respondents)).then_some(side)
    }

    /// Drops the names that the tagger took from the coram.
    pub fn leave_out(&mut self, judges: &[Answer]) {
        for side in [&mut self.petitioners, &mut self.respondents] {
            side.retain(|party| judges.iter().all(|judge| !overlaps(&judge.run, &party.run)));
        }
    }
}

const MOST: usize = 500;

pub fn find(words: &Words, head: &Head) -> Parties {
    let mut parties = Parties::default();
    if let Some([first, second]) = sides::find(words, head) {
        parties.petitioners = names(words, &first, "PETITIONER");
        parties.respondents = names(words, &second, "RESPONDENT");
        let named = |block: &Run| {
            block.start
                ..(block.start + 1..block.end)
                    .find(|&at| side_at(words, at).is_some())
                    .unwrap_or(block.end.min(block.start + 30))
        };
        parties.extent = first.start..second.end;
        parties.blocks = vec![named(&first), named(&second)];
    }
    if parties.petitioners.is_empty()
        && let Some(at) = head.run.clone().find(|&at| words.reads(at, keys!("in re")))
    {
        parties.petitioners.extend(party::read(words, at, head.run.end, "PETITIONER"));
    }
    let captioned = head.captions.first().and_then(|caption| {
        let versus = caption.clone().find(|&at| words.raw(at) == "vs")?;
        Some([
            words.past_marks(caption.start)..versus,
            versus + 1..caption.clone().rfind(|&at| words.raw(at) == "on")?,
        ])
    });
    for (side, (list, label)) in
        [(&mut parties.petitioners, "PETITIONER"), (&mut parties.respondents, "RESPONDENT")]
            .into_iter()
            .enumerate()
    {
        if list.is_empty() {
            list.extend(
                captioned.as_ref().and_then(|sides| {
                    party::read(words, sides[side].start, sides[side].end, label)
                }),
            );
        }
        if list.is_empty() {
            list.extend(
                words.tagged(&head.run, label).take(MOST).map(|run| Answer::written(words, run)),
            );
        }
    }
    parties
}

/// The names in one side's block: its numbered items, or else the first name and the tagger's.
fn names(words: &Words, block: &Run, label: &'static str) -> Vec<Answer> {
    let start = block
        .clone()
        .find(|&at| !words.is_mark(at) || item_at(words, at).is_some())
        .unwrap_or(block.end);
    let is_label = |at: At| {
        side_at(words, at).is_some()
            || words.is(at, keys!("s persons party parties")) && words.raw(at) != "S"
            || words.raw(at) == "in"
            || words.is_mark(at) && item_at(words, at).is_none()
    };
    let start = if side_at(words, start).is_some() {
        (start..block.end).find(|&at| !is_label(at)).unwrap_or(block.end)
    } else {
        start
    };
    let (start, mut number) =
        item_at(words, start).map_or((start, None), |(number, next)| (next, Some(number)));
    let next_item = |from: At, number: u32| {
        (from..block.end).find(|&at| {
            words.opens_line(at)
                && item_at(words, at).is_some_and(|(own, name)| {
                    own == number + 1 && !words.any(name..name + 3, keys!("no"))
                })
        })
    };
    let mut names: Vec<Answer> = Vec::new();
    let mut start = Some(start).filter(|&start| start < block.end);
    while let Some(at) = start.filter(|_| names.len() < MOST) {
        let next = number.and_then(|number| next_item(at, number));
        names.extend(party::read(words, at, next.unwrap_or(block.end), label));
        (start, number) =
            next.and_then(|next| item_at(words, next)).map(|(number, at)| (at, number)).unzip();
    }
    if let [first] = &names[..] {
        let rest = first.run.end
            ..(first.run.end..block.end).find(|&at| is_marker(words, at)).unwrap_or(block.end);
        let more = words
            .tagged(&rest, label)
            .filter(|run| item_at(words, words.line(run.start, 4).start).is_some());
        let more: Vec<_> = more
            .take(MOST)
            .filter_map(|run| party::read(words, run.start, rest.end, label))
            .collect();
        names.extend(more);
    }
    names
}

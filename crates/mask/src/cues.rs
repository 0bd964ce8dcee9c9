//! The words around a name that show whose it is.

use peshkar_text::terms::{ADDRESS, VERSUS};
use peshkar_text::{Key, keys};

use crate::words::{Run, Words};

/// Words in the names of bodies, firms, laws and landmarks.
pub(crate) const BODIES: &[Key] = keys!(include_str!("../data/bodies.txt"));
pub(crate) const KIN: &[Key] = keys!(include_str!("../data/kin.txt"));
/// The parts that private people play in a case.
pub(crate) const ROLES: &[Key] = keys!(include_str!("../data/roles.txt"));
/// Said before a name, besides the usual forms of address.
const STYLES: &[Key] = keys!("master late sk srimathi");
pub(crate) const ALIAS: &[Key] = keys!("@ alias urf aka");
const WITNESS: &[Key] = keys!("pw dw cw rw aw pws dws");
const BEFORE_JUDGES: &[Key] = keys!("justice justices lord lords lordship coram");
const AFTER_JUDGES: &[Key] = keys!("j jj cj cji lj acj jm judge member");
const COUNSEL: &[Key] = keys!(
    "advocate advocates adv advs counsel counsels aor amicus solicitor attorney prosecutor pleader \
     app aga agp asg aag dag spp hcgp"
);
/// Words that may stand between an advocate's name and calling.
const RANKS: &[Key] = keys!(
    ", ( . - : the learned ld senior sr additional addl assistant asst special standing government \
     govt public state central deputy panel proxy"
);
const ARGUING: &[Key] =
    keys!("appearing argued argues contended contends submits urged urges relies relied");
const SIDES: &[Key] =
    keys!("appellant appellants petitioner petitioners respondent respondents state");
/// A cue is looked for across this many marks and numbers.
const REACH: usize = 7;

impl Words<'_> {
    /// The nearest word before a run, past marks and numbers.
    fn word_before(&self, run: &Run) -> Option<usize> {
        (run.start.saturating_sub(REACH)..run.start).rev().find(|&at| self.is_alphabetic(at))
    }

    fn word_after(&self, run: &Run) -> Option<usize> {
        (run.end..run.end + REACH).find(|&at| self.is_alphabetic(at))
    }

    /// The token before a run, or the one before that if a full stop comes between.
    fn lead(&self, start: usize) -> usize {
        let before = start.wrapping_sub(1);
        if self.is(before, keys!(". :")) { before.wrapping_sub(1) } else { before }
    }

    pub(crate) fn is_honorific(&self, at: usize) -> bool {
        self.is(at, ADDRESS) || self.is(at, STYLES)
    }

    /// Whether "s/o", "w/o" or the like starts here.
    pub(crate) fn is_kinship(&self, at: usize) -> bool {
        let short = self.is(at, keys!("s d w c h f m"))
            && self.is(at + 1, keys!("/"))
            && self.is(at + 2, keys!("o"));
        short || self.is(at, KIN) && self.is(at + 1, keys!("of"))
    }

    /// Whether what stands before a token says that a name must start there.
    pub(crate) fn announces_name(&self, at: usize) -> bool {
        let lead = self.lead(at);
        self.is_honorific(lead)
            || self.is(lead, ALIAS)
            || lead
                .checked_sub(2)
                .is_some_and(|at| self.is(at + 1, keys!("/")) && self.is_kinship(at))
    }

    /// Whether the words around show a run to name a person at all.
    pub(crate) fn shows_person(&self, run: &Run) -> bool {
        self.is_honorific(self.lead(run.start)) || self.shows_private(run)
    }

    /// Whether they show it to name a party, a witness or someone's kin.
    pub(crate) fn shows_private(&self, run: &Run) -> bool {
        let before = self.word_before(run).is_some_and(|at| {
            let touches = at + 1 == run.start;
            self.is(at, KIN) && !self.is(at, keys!("law brother"))
                || touches && self.is(at, keys!("accused deceased victim prosecutrix named"))
                || (1..=2).any(|back| at >= back && self.is_kinship(at - back))
        });
        let after = self.word_after(run).is_some_and(|at| {
            self.is_kinship(at) || self.is(at, keys!("aged age")) || self.is(at, ALIAS)
        });
        before || after || self.shows_witness(run) || self.shows_complainant(run)
    }

    fn shows_complainant(&self, run: &Run) -> bool {
        let before = (run.start.saturating_sub(REACH)..run.start).rev();
        let mut words = before.filter(|&at| self.is_alphabetic(at) && !self.is_honorific(at));
        // "For the complainant, Mr. Rao" names counsel.
        words.next().is_some_and(|at| self.is(at, keys!("complainant informant")))
            && !words.any(|at| self.is(at, keys!("for of")))
    }

    pub(crate) fn shows_witness(&self, run: &Run) -> bool {
        let is_dotted = |at: usize| self.is(at, keys!("p d c")) && self.is(at + 2, keys!("w"));
        let no_stop = |from: usize, to: usize| !(from..to).any(|at| self.is(at, keys!("; and")));
        let before = self.word_before(run).is_some_and(|at| {
            (self.is(at, WITNESS) || is_dotted(at.wrapping_sub(2))) && no_stop(at, run.start)
        });
        let after = self.word_after(run).is_some_and(|at| {
            (self.is(at, WITNESS) || is_dotted(at)) && self.is(at - 1, keys!("( -"))
        });
        before || after
    }

    /// Whether they show it to name a judge or an advocate.
    pub(crate) fn shows_official(&self, run: &Run) -> bool {
        let mut lead = self.lead(run.start);
        while self.is_honorific(lead) && !self.is(lead, COUNSEL) {
            lead = self.lead(lead);
        }
        let next = run.end + usize::from(self.is(run.end, keys!(", (")));
        let is_initial = self.is_capitalised(next + 2) && self.is(next + 1, keys!("."));
        let is_chief = self.is(next, keys!("c l")) && self.is(next + 2, keys!("j"));
        let calling = (run.end..run.end + REACH).find(|&at| !self.is(at, RANKS));
        self.is(lead, BEFORE_JUDGES)
            || self.is(lead, COUNSEL)
            || is_chief
            || self.is(next, AFTER_JUDGES) && self.is_capitalised(next) && !is_initial
            || self.is(next, keys!("j")) && self.ends_line(next + 1)
            || calling.is_some_and(|at| self.is(at, COUNSEL))
    }

    /// Whether it is said to argue or to appear for a side, as a party in person may too.
    pub(crate) fn shows_argument(&self, run: &Run) -> bool {
        let Some(next) = self.word_after(run) else { return false };
        let argues = |at| {
            self.is(at, ARGUING)
                || self.is(at, keys!("submitted")) && self.is(at + 1, keys!("that"))
        };
        let side = next + 1 + usize::from(self.is(next + 1, keys!("the")));
        self.is_honorific(self.lead(run.start)) && (next..next + 3).any(argues)
            || self.is(next, keys!("for")) && self.is(side, SIDES) && !self.is(run.end, keys!("'"))
    }

    /// Whether what follows a list of names says that all of them are judges or advocates.
    pub(crate) fn closes_official_list(&self, run: &Run) -> bool {
        let plural = keys!("jj advs advocates counsels");
        self.word_after(run).is_some_and(|at| self.is(at, plural)) || self.shows_argument(run)
    }

    /// Whether two runs stand next to each other in a list.
    pub(crate) fn are_listed_together(&self, first: &Run, second: &Run) -> bool {
        let is_glue = |at| self.is(at, keys!(", . & and with")) || self.is_honorific(at);
        second.start - first.end < REACH && (first.end..second.start).all(is_glue)
    }

    /// Whether two runs are the sides of a case that is given no citation.
    pub(crate) fn are_uncited_sides(&self, first: &Run, second: &Run) -> bool {
        second.start - first.end < REACH
            && (first.end..second.start).any(|at| self.is(at, VERSUS))
            && !(second.end..second.end + 2 * REACH)
                .any(|at| self.is(at, keys!("scc air scr supra")))
    }

    /// Whether they show it to stand for a case.
    pub(crate) fn shows_case(&self, run: &Run) -> bool {
        let after = (run.end..run.end + REACH)
            .find(|&at| !self.is(at, keys!("' s ( [ , . & and ors anr others another")));
        let is_versus = |at: usize| self.is(at, VERSUS) && self.spelling(at) != "V";
        after.is_some_and(|at| {
            is_versus(at) || self.is(at, keys!("supra ibid")) || self.is(at, keys!("case cases"))
        }) || is_versus(self.lead(run.start))
    }

    /// Whether a run is only part of the name of a body, a firm or a landmark.
    pub(crate) fn shows_body(&self, run: &Run) -> bool {
        let goes_on = |&at: &usize| {
            !self.starts_line(at) && (self.is_capitalised(at) || self.is(at, keys!("&")))
        };
        let mut rest = (run.end..run.end + REACH).take_while(goes_on);
        let lead = self.lead(run.start);
        let is_firm = self.is(lead, keys!("s")) && self.is(lead.wrapping_sub(2), keys!("m"));
        let of_body = self.is(lead, keys!("of")) && self.is(lead.wrapping_sub(1), BODIES);
        is_firm || of_body || rest.any(|at| self.is(at, BODIES) && !self.is(at, keys!("village")))
    }
}

//! The phrases that tell what stands around them: "versus", "... Appellant", "Coram" and the like.

use peshkar_text::{Kind, key};

use super::phrase::{COLON, LEADER, Phrase};
use super::term::Term;
use super::vocabulary::Class;

/// The model depends on these numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Landmark {
    #[default]
    None,
    /// "For the petitioner :" before counsel, and "for the petitioner." after them.
    OpensFirstCounsel,
    OpensSecondCounsel,
    ClosesFirstCounsel,
    ClosesSecondCounsel,
    /// "Petitioner :" before the names, and "... Petitioner" after them.
    OpensFirst,
    OpensSecond,
    ClosesFirst,
    ClosesSecond,
    Versus,
    /// "And" on a line of its own.
    And,
    Between,
    CaseNumber,
    Forum,
    Bench,
    Judge,
    Counsel,
    Heading,
    Event,
    Rank,
    /// The rank at the end of a dotted line, under which a judge signs.
    Ruled,
}

impl Landmark {
    pub fn of(phrases: &[Phrase], terms: &[Term], index: usize) -> Self {
        let phrase = &phrases[index];
        let first = &terms[phrase.terms.start];
        let is_set_off = first.kind != Kind::Lower;
        let has = |class: Class| phrase.classes & class.bit() != 0;
        let is_alone =
            phrase.before.is_line() && (phrase.after.is_line() || phrase.after.has(COLON));
        match phrase.class {
            Class::FirstSide | Class::SecondSide => Self::of_side(phrases, terms, index),
            Class::Versus => Self::Versus,
            Class::Joining if is_alone && first.key == key("and") => Self::And,
            Class::Heading if keys!("between matter re").contains(&first.key) => Self::Between,
            Class::Heading if is_set_off && is_alone => Self::Heading,
            Class::Bench if is_set_off => Self::Bench,
            Class::Judicial if is_set_off => Self::Judge,
            Class::Office if is_set_off && phrase.before.has(LEADER) => Self::Ruled,
            Class::Office if is_set_off => Self::Rank,
            Class::Counsel => Self::Counsel,
            Class::Event if is_set_off => Self::Event,
            Class::Plain if has(Class::Forum) && is_set_off => Self::Forum,
            Class::Plain if has(Class::Case) && has(Class::Number) && !has(Class::Place) => {
                Self::CaseNumber
            }
            _ => Self::None,
        }
    }

    fn of_side(phrases: &[Phrase], terms: &[Term], index: usize) -> Self {
        let phrase = &phrases[index];
        let first_key = |phrase: &Phrase| terms[phrase.terms.start].key;
        let before = phrases[..index].iter().rev().take(3);
        let mut before = before.skip_while(|phrase| {
            phrase.class == Class::Number
                || keys!("the of").contains(&first_key(phrase)) && phrase.terms.len() < 3
        });
        let next = phrases.get(index + 1).filter(|_| !phrase.after.is_line());
        let is_counsels = before.next().is_some_and(|phrase| phrase.class == Class::For)
            || next
                .is_some_and(|next| next.class == Class::Counsel || first_key(next) == key("by"));
        let mut rest = phrases[index..].iter().take(5).enumerate();
        let has_colon = rest
            .find(|(_, phrase)| phrase.after.has(COLON) || phrase.after.is_line())
            .is_some_and(|(_, phrase)| phrase.after.has(COLON));
        let is_led = phrase.before.has(LEADER);
        let opens = !is_led && (has_colon || phrase.before.is_line() && next.is_some());
        let [first, second] = match (is_counsels, opens) {
            (true, true) => [Self::OpensFirstCounsel, Self::OpensSecondCounsel],
            (true, false) => [Self::ClosesFirstCounsel, Self::ClosesSecondCounsel],
            (false, true) => [Self::OpensFirst, Self::OpensSecond],
            (false, false) => [Self::ClosesFirst, Self::ClosesSecond],
        };
        // "Appellant/Accused" is of the first side.
        let follows_side =
            index > 0 && phrases[index - 1].class.is_side() && !phrase.before.is_line();
        let is_prose = !is_counsels && !is_led && terms[phrase.terms.start].kind == Kind::Lower;
        match phrase.class {
            _ if follows_side || is_prose => Self::None,
            Class::FirstSide => first,
            _ => second,
        }
    }

    /// Whether it says for whom counsel appear.
    pub fn is_of_counsel(self) -> bool {
        (Self::OpensFirstCounsel..=Self::ClosesSecondCounsel).contains(&self)
    }

    /// Whether it says where a side starts or ends.
    pub fn is_of_sides(self) -> bool {
        (Self::OpensFirst..=Self::Between).contains(&self)
    }
}

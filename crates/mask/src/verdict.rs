//! Decides which names are private. One stays only if the judgment shows it to be public.

use peshkar_text::{Key, keys};
use rustc_hash::FxHashMap;

use crate::lexicon::Usage;
use crate::names::Name;
use crate::secret::Category;
use crate::words::{Tag, Words, keys_of};

/// A word in capitals no longer than this, among small letters, is most likely an acronym.
const ACRONYM: usize = 6;

/// English words end so, and Indian names hardly ever.
const ENDINGS: [&str; 10] =
    ["ology", "ics", "ties", "tion", "tions", "ment", "ness", "ous", "ically", "ive"];

/// Full names, found by any of their words.
#[derive(Default)]
struct Roll(FxHashMap<Key, Vec<Vec<Key>>>);

impl Roll {
    fn add(&mut self, parts: &[Key]) {
        for part in parts {
            let names = self.0.entry(*part).or_default();
            if !names.iter().any(|name| name == parts) {
                names.push(parts.to_vec());
            }
        }
    }

    /// Whether one of the names has all these words.
    fn has(&self, parts: &[Key]) -> bool {
        let fewest = parts.iter().map(|part| self.0.get(part)).min_by_key(|it| it.map(Vec::len));
        let mut names = fewest.flatten().into_iter().flatten();
        names.any(|name| parts.iter().all(|part| name.contains(part)))
    }

    fn has_exactly(&self, parts: &[Key]) -> bool {
        self.0.get(&parts[0]).is_some_and(|names| names.iter().any(|name| name == parts))
    }
}

/// What the judgment as a whole says of its names.
#[derive(Default)]
struct Rolls {
    /// The parties, the witnesses and their kin.
    private: Roll,
    parties: Roll,
    officials: Roll,
    cases: Roll,
    to_mask: Roll,
    to_keep: Roll,
}

enum Verdict {
    Mask(Category),
    Keep,
    /// It stays, and is listed for a person to check.
    Doubt,
}

/// The names to mask, each tagged with its kind, and the doubtful ones that stay.
pub(crate) fn sort(words: &Words, names: Vec<Name>) -> (Vec<Name>, Vec<Name>) {
    let rolls = Rolls::new(words, &names);
    let (mut private, mut doubtful) = (Vec::new(), Vec::new());
    for name in names {
        match rolls.judge(words, &name) {
            Verdict::Mask(kind) => private.push(Name { tag: Tag::Private(kind), ..name }),
            Verdict::Doubt => doubtful.push(name),
            Verdict::Keep => {}
        }
    }
    (private, doubtful)
}

impl Rolls {
    fn new(words: &Words, names: &[Name]) -> Self {
        let (mut rolls, case) = (Self::default(), &words.document.case);
        words.to_mask.iter().for_each(|phrase| rolls.to_mask.add(phrase));
        words.to_keep.iter().for_each(|phrase| rolls.to_keep.add(phrase));
        case.judges
            .iter()
            .chain(&case.lawyers)
            .for_each(|name| rolls.officials.add(&keys_of(name)));
        for Name { run, parts, tag } in names {
            let in_title = words.is_in_title(run.start);
            let is_party = matches!(tag, Tag::Private(Category::Petitioner | Category::Respondent));
            if words.shows_official(run) && !words.shows_private(run) {
                rolls.officials.add(parts);
            } else if is_party && in_title && !words.shows_body(run) {
                rolls.parties.add(parts);
                rolls.private.add(parts);
            } else if words.shows_private(run) && *tag != Tag::CitedCase
                || *tag == Tag::Private(Category::Witness)
            {
                rolls.private.add(parts);
            } else if *tag == Tag::Official && in_title {
                rolls.officials.add(parts);
            } else if *tag == Tag::CitedCase || words.shows_case(run) && !in_title {
                rolls.cases.add(parts);
            } else if words.shows_argument(run) {
                rolls.officials.add(parts);
            }
        }
        // People in one case often have another between them, which would give them away.
        for [first, second] in names.array_windows() {
            let is_known = |name: &Name| rolls.private.has(&name.parts);
            let are_people = [first, second].iter().all(|name| !words.shows_body(&name.run));
            if words.are_uncited_sides(&first.run, &second.run)
                && are_people
                && (is_known(first) || is_known(second))
            {
                rolls.parties.add(&first.parts);
                rolls.parties.add(&second.parts);
            }
        }
        let listed = |a: &Name, b: &Name| words.are_listed_together(&a.run, &b.run);
        for list in names.chunk_by(listed).filter(|list| list.len() > 1) {
            let last = &list[list.len() - 1].run;
            let is_appearance =
                words.is_in_title(last.start) && list.iter().any(|name| name.tag == Tag::Official);
            if is_appearance || words.closes_official_list(last) {
                list.iter().for_each(|name| rolls.officials.add(&name.parts));
            }
        }
        rolls
    }

    fn judge(&self, words: &Words, name: &Name) -> Verdict {
        let Name { run, parts, tag } = name;
        let in_title = words.is_in_title(run.start);
        let is_public = matches!(tag, Tag::CitedCase | Tag::Formal);
        let is_private = self.private.has(parts);
        let is_whole = parts.len() > 1 && is_private || self.private.has_exactly(parts);
        let mask = Verdict::Mask(kind_of(words, name, is_private));
        let doubt_if = |doubtful| if doubtful { Verdict::Doubt } else { Verdict::Keep };
        if self.to_mask.has(parts) && !is_public {
            mask
        } else if self.to_keep.has(parts) && (parts.len() > 1 || !is_private || self.is_lone(parts))
        {
            Verdict::Keep
        } else if words.shows_official(run) && !words.shows_private(run) && !(is_whole && in_title)
        {
            doubt_if(is_whole)
        } else if *tag == Tag::CitedCase || words.shows_case(run) && !in_title {
            // The case below and a page's heading bear this case's own name.
            let is_own =
                self.parties.has_exactly(parts) || parts.len() > 1 && self.parties.has(parts);
            let is_short = *tag != Tag::CitedCase;
            if is_own || is_short && is_whole { mask } else { Verdict::Keep }
        } else if words.shows_private(run) && *tag != Tag::Formal {
            mask
        } else if *tag == Tag::Official && (!is_whole || self.officials.has_exactly(parts)) {
            doubt_if(is_whole || !self.officials.has(parts))
        } else if *tag == Tag::Formal {
            if is_whole && parts.len() > 1 { mask } else { Verdict::Keep }
        } else if words.shows_body(run) && !words.shows_person(run) {
            // A firm may be called after its owner.
            if is_whole { mask } else { doubt_if(is_private) }
        } else if is_private {
            mask
        } else if self.officials.has(parts) || self.names_case(words, name) {
            Verdict::Keep
        } else if may_be_a_thing(words, name) {
            Verdict::Doubt
        } else {
            mask
        }
    }

    /// Whether no private person but one that the user keeps bears a lone word.
    fn is_lone(&self, parts: &[Key]) -> bool {
        self.private.0[&parts[0]].iter().all(|name| self.to_keep.has(name))
    }

    /// A case is often called by one party's name alone, with nothing to show it but "in".
    fn names_case(&self, words: &Words, Name { run, parts, .. }: &Name) -> bool {
        let is_led = words.is(run.start.wrapping_sub(1), keys!("in of see"));
        self.cases.has(parts)
            && !words.shows_person(run)
            && (parts.len() > 1 || is_led || self.cases.has_exactly(parts))
    }
}

fn has_usual_name(words: &Words, name: &Name) -> bool {
    name.run.clone().any(|at| words.usage(at) == Usage::Name && words.spelling(at).len() > 1)
}

/// Whether it looks more like an acronym, a brand or a term of art than like anyone's name.
fn may_be_a_thing(words: &Words, name: &Name) -> bool {
    let (run, spelling) = (&name.run, words.spelling(name.run.start));
    let is_acronym = run.len() == 1
        && spelling.len() <= ACRONYM
        && words.segments.word(run.start).kind == peshkar_text::Kind::Upper
        && !words.is_in_title(run.start);
    let is_small = !words.is_capitalised(run.start);
    let is_noun = words.is(run.start.wrapping_sub(1), keys!("the a an"))
        || run.len() == 1 && ENDINGS.iter().any(|ending| spelling.ends_with(ending))
        || spelling.strip_suffix('s').is_some_and(|stem| !stem.contains(char::is_lowercase));
    !matches!(name.tag, Tag::Private(_))
        && !words.shows_person(run)
        && (is_small
            || !has_usual_name(words, name) && (is_acronym || is_noun || name.tag == Tag::Body))
}

fn kind_of(words: &Words, name: &Name, is_private: bool) -> Category {
    match name.tag {
        Tag::Private(Category::Person) | Tag::None if words.shows_witness(&name.run) => {
            Category::Witness
        }
        Tag::Private(kind) => kind,
        _ if is_private || words.shows_person(&name.run) => Category::Person,
        Tag::Place => Category::Place,
        _ if has_usual_name(words, name) => Category::Person,
        _ => Category::Name,
    }
}

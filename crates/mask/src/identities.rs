//! Gives all the mentions of one person one label.

use peshkar_text::{Key, key_of_chars, keys};
use rustc_hash::FxHashMap;

use crate::names::Name;
use crate::secret::{Category, Secret};
use crate::words::{Run, Tag, Words};

/// Initials that stand for something else in nearly every judgment.
const ABBREVIATIONS: &[Key] = keys!(
    "pw dw cw ps po io up mp ap hp wb tn sc hc am pm ca wp os cc cr pc ipc fir air scc scr cj pp si \
     asi sp dsp mo ms ma ba ia rs ss mlc"
);

/// A name as it sounds, so that "Lakshmi" and "Laxmi" are one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Form {
    sounds: Vec<Key>,
    initials: Vec<char>,
    /// The first letter of every initial and word.
    monogram: Vec<char>,
}

impl Form {
    fn of(words: &Words, name: &Name) -> Self {
        let letter = |at| words.spelling(at).chars().next().unwrap_or(' ').to_ascii_lowercase();
        let is_part = |&at: &usize| name.parts.contains(&words.key(at));
        let run = || name.run.clone();
        Self {
            sounds: run().filter(is_part).map(|at| sound(words.spelling(at))).collect(),
            initials: run().filter(|&at| words.is_initial(at)).map(letter).collect(),
            monogram: run().filter(|at| is_part(at) || words.is_initial(*at)).map(letter).collect(),
        }
    }

    /// The keys of all its first letters, and of the first and last of those.
    fn monograms(&self) -> [Key; 2] {
        let ends = self.monogram.first().into_iter().chain(self.monogram[1..].last());
        [key_of_chars(self.monogram.iter().copied()), key_of_chars(ends.copied())]
    }

    fn shortens(&self, full: &Self) -> bool {
        self.sounds.iter().all(|sound| full.sounds.contains(sound))
            && self.initials.iter().all(|initial| full.monogram.contains(initial))
    }
}

fn sound(word: &str) -> Key {
    const ALIKE: [(&str, &str); 8] = [
        ("x", "ks"),
        ("ee", "i"),
        ("oo", "u"),
        ("h", ""),
        ("w", "v"),
        ("y", "i"),
        ("z", "j"),
        ("q", "k"),
    ];
    let plain = ALIKE.iter().fold(word.to_lowercase(), |word, (from, to)| word.replace(from, to));
    let mut letters: Vec<char> = plain.chars().collect();
    letters.dedup();
    key_of_chars(letters.into_iter())
}

/// The secrets for some private names, for their bare initials, and for the user's own phrases.
pub(crate) fn label(words: &Words, names: &[Name]) -> Vec<Secret> {
    let forms: Vec<Form> = names.iter().map(|name| Form::of(words, name)).collect();
    let person_of = people(&forms);
    let mut kinds = FxHashMap::default();
    for (name, form) in names.iter().zip(&forms) {
        let kind = match name.tag {
            // Only the cause title says for certain who is a party.
            Tag::Private(kind) if !words.is_in_title(name.run.start) => {
                if kind < Category::Witness { Category::Person } else { kind }
            }
            Tag::Private(kind) => kind,
            _ => continue,
        };
        kinds.entry(person_of[form]).and_modify(|old| *old = kind.min(*old)).or_insert(kind);
    }
    let secret = |run: &Run, person: usize| Secret {
        span: words.segments.span(run),
        kind: kinds[&person],
        identity: person as u64,
    };
    let mut secrets: Vec<_> =
        names.iter().zip(&forms).map(|(name, form)| secret(&name.run, person_of[form])).collect();

    let people = forms.iter().filter(|form| kinds[&person_of[form]] <= Category::Person);
    let monograms: FxHashMap<Key, usize> = people
        .flat_map(|form| form.monograms().map(|monogram| (monogram, person_of[form])))
        .filter(|(monogram, _)| !ABBREVIATIONS.contains(monogram))
        .collect();
    let initials = bare_initials(words).into_iter();
    secrets.extend(initials.filter_map(|(run, key)| Some(secret(&run, *monograms.get(&key)?))));
    secrets.extend(words.masked_by_user.iter().map(|run| words.secret(run, Category::Name)));
    secrets
}

/// A number for each form. A short form joins a fuller one only if no one else could bear it.
fn people(forms: &[Form]) -> FxHashMap<&Form, usize> {
    let mut fullest_first: Vec<&Form> = forms.iter().collect();
    fullest_first.sort_by_key(|form| std::cmp::Reverse((form.sounds.len(), form.initials.len())));
    let (mut person_of, mut fullest) = (FxHashMap::default(), Vec::<&Form>::new());
    let mut bearers = FxHashMap::<Key, Vec<usize>>::default();
    for form in fullest_first {
        person_of.entry(form).or_insert_with(|| {
            let fewest =
                form.sounds.iter().map(|it| bearers.get(it)).min_by_key(|it| it.map(Vec::len));
            let fitting = fewest.flatten().into_iter().flatten().copied();
            let fitting: Vec<_> =
                fitting.filter(|&person| form.shortens(fullest[person])).collect();
            let same = fitting.iter().find(|&&person| fullest[person].sounds == form.sounds);
            if let Some(&person) = same.or(fitting.first().filter(|_| fitting.len() == 1)) {
                return person;
            }
            form.sounds.iter().for_each(|&it| bearers.entry(it).or_default().push(fullest.len()));
            fullest.push(form);
            fullest.len() - 1
        });
    }
    person_of
}

/// Initials with no name after them, such as "R.K." or "RK", each with the key of its letters.
fn bare_initials(words: &Words) -> Vec<(Run, Key)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let is_dotted = |&at: &usize| words.is_initial(at) && words.is(at + 1, keys!("."));
        let letters: Vec<usize> = (at..).step_by(2).take_while(is_dotted).collect();
        let end = at + (2 * letters.len()).max(1);
        let is_free = matches!(words.tags[at], Tag::None | Tag::Private(_));
        if is_free && letters.len() > 1 && !words.is_capitalised(end) {
            let key = key_of_chars(letters.iter().flat_map(|&at| words.spelling(at).chars()));
            found.push((at..end, key));
        } else if is_free && is_short_capitals(words, at) {
            found.push((at..end, words.key(at)));
        }
        at = end;
    }
    found
}

fn is_short_capitals(words: &Words, at: usize) -> bool {
    words.segments.word(at).kind == peshkar_text::Kind::Upper
        && (2..=3).contains(&words.spelling(at).len())
        && !words.is_also_small(at)
        && !words.is_in_title(at)
}

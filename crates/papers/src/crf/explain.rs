//! Why the window CRF gave an entity its type, and what it has learnt of a type.

use peshkar::{Contribution, Entity, Explanation, LabelProfile, NOTHING};

use super::{WindowCrf, tags};

impl WindowCrf {
    /// Weighs an entity's type against the next best for the same tokens.
    pub(super) fn weigh(&self, text: &str, entity: &Entity) -> Option<Explanation> {
        let label = self.labels.iter().position(|label| *label == entity.label)?;
        let sequences = self.settings.sequences(text, self.conllu.as_ref());
        let tokens = sequences
            .iter()
            .find(|tokens| tokens[tokens.len() - 1].span.end > entity.span.start)?;
        let start = tokens.partition_point(|token| token.span.end <= entity.span.start);
        let end = tokens.partition_point(|token| token.span.start < entity.span.end);
        let (sequence, scores, lattice) = self.decode(tokens);
        let path = lattice.best_path(&self.chain);
        let names = self.names();

        let spell = |label| {
            let mut path = path.clone();
            (start..end).for_each(|position| path[position] = tags::of(label, position > start));
            path
        };
        let moves = |path: &[usize]| {
            path.windows(2).map(|pair| self.chain.weight(pair[0], pair[1])).sum::<f32>()
        };
        let score = |label| {
            let path = spell(label);
            let own = (start..end).map(|at| scores[at * self.layout.width() + path[at]]);
            own.sum::<f32>() + moves(&path)
        };
        let rivals = (0..self.labels.len()).filter(|other| *other != label).map(Some).chain([None]);
        let rival = rivals.min_by(|a, b| score(*b).total_cmp(&score(*a)))?;
        let (given, other) = (spell(Some(label)), spell(rival));
        let words = "how often these tags follow one another";
        let mut parts = vec![Contribution::new(words, moves(&given) - moves(&other))];
        for position in start..end {
            for (value, row, token) in self.layout.features(&sequence, position) {
                let weight = |path: &[usize]| self.weight(value, row + path[position]);
                parts.push(Contribution {
                    feature: self.describe(names[value as usize], row),
                    weight: weight(&given) - weight(&other),
                    spans: token.map(|at| tokens[at].span.clone()).into_iter().collect(),
                });
            }
        }
        let labels =
            [entity.label.clone(), rival.map_or(NOTHING.into(), |at| self.labels[at].clone())];
        let margin = score(Some(label)) - score(rival);
        let mut why = Explanation::new(entity.span.clone(), labels, margin, parts);
        if margin < 0.0 {
            why.decided_by_rule("It matches one of the recipe's patterns.", Vec::new());
        }
        Some(why)
    }

    /// How far each feature favours a label over no entity, and the label's transitions.
    pub(super) fn weights_of(&self, label: usize) -> LabelProfile {
        let [begin, inside] = [false, true].map(|continues| tags::of(Some(label), continues));
        let mut features = Vec::new();
        for (value, name) in (0..).zip(self.names()) {
            for row in (0..self.layout.block()).step_by(self.layout.width()) {
                let weight = |tag| self.weight(value, row + tag);
                let lead = weight(begin).midpoint(weight(inside)) - weight(tags::OUTSIDE);
                features.extend(
                    (lead != 0.0).then(|| Contribution::new(self.describe(name, row), lead)),
                );
            }
        }
        let others =
            self.labels.iter().enumerate().map(|(other, name)| (Some(other), name.as_str()));
        let transitions = others.chain([(None, "ordinary words")]).flat_map(|(other, name)| {
            [
                Contribution::new(
                    format!("after {name}"),
                    self.chain.weight(tags::of(other, true), begin),
                ),
                Contribution::new(
                    format!("before {name}"),
                    self.chain.weight(inside, tags::of(other, false)),
                ),
            ]
        });
        LabelProfile::new(self.labels[label].clone(), features, transitions.collect())
    }

    fn names(&self) -> Vec<&str> {
        let mut names = vec![""; self.stored.blocks.len()];
        self.stored.values.iter().for_each(|(name, &value)| names[value as usize] = name);
        names
    }

    fn weight(&self, value: u32, place: usize) -> f32 {
        let block = &self.stored.blocks[value as usize];
        block.binary_search_by_key(&place, |entry| entry.0 as usize).map_or(0.0, |at| block[at].1)
    }

    fn describe(&self, name: &str, row: usize) -> String {
        let (attribute, value) = name.split_once('=').unwrap_or_default();
        let (row, window) = (row / self.layout.width(), self.layout.window);
        match row {
            _ if attribute.ends_with(" token") => format!("the {attribute} is '{value}'"),
            _ if row == window => format!("{attribute} '{value}'"),
            _ if row > window => format!("{attribute} '{value}', {} before", row - window),
            _ => format!("{attribute} '{value}', {} after", window - row),
        }
    }
}

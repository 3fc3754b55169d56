//! What kind of puzzle a list of rules makes, and what a reader must be taught to solve it.

use std::collections::BTreeSet;

use super::topics::{TOPICS, Topic};
use crate::constraint::{Argument, Constraint, Glyph, Statement};
use crate::model::Operator;
use crate::puzzle::Puzzle;

/// A name lists no more variants than this.
const MAX_PREFIXES: usize = 3;

/// The note of a choice names no more branches than this, or rules in one.
const MAX_CHOICES: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Genre {
    /// Such as `Thermo Sudoku`.
    pub(super) name: String,
    /// Places in [`TOPICS`].
    pub(super) topics: BTreeSet<usize>,
    /// Whether it has a rule that its note under the grid only sums up.
    pub(super) is_summed_up: bool,
    /// The topics that give it its name. The branches of a choice do not.
    naming: BTreeSet<usize>,
}

pub(super) fn topic_of(keyword: &str) -> Option<usize> {
    (TOPICS.iter()).position(|topic| topic.keywords.contains(&keyword))
}

impl Genre {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let rules = Vec::from_iter(puzzle.constraints().flat_map(|rule| rule.gathered()));
        let is_wall = |glyph: &Glyph<'_>| matches!(glyph, Glyph::Walls(_));
        let has_walls = rules.iter().any(|rule| rule.glyphs().iter().any(is_wall));
        let mut genre = Self {
            name: String::new(),
            topics: BTreeSet::new(),
            is_summed_up: false,
            naming: BTreeSet::new(),
        };
        genre.learn(&rules, puzzle.size(), has_walls, false);
        if genre.topics.is_empty() {
            genre.topics.extend(topic_of("latin"));
        }
        genre.name = genre.spelt();
        genre
    }

    fn learn(&mut self, rules: &[&dyn Constraint], size: usize, has_walls: bool, is_choice: bool) {
        let mut rest = rules;
        while let Some(rule) = rest.first() {
            let group = (rule.built_in().0).map(|rule| {
                (rule.group_statement(rest, size)).unwrap_or_else(|| (rule.statement(), 1))
            });
            rest = &rest[group.as_ref().map_or(1, |&(_, count)| count)..];
            let Some((statement, _)) = group else {
                continue;
            };
            let topics = topics_of(&statement, has_walls);
            self.naming.extend(topics.iter().filter(|_| !is_choice));
            self.topics.extend(topics);
            self.is_summed_up |= match statement.entry.keyword {
                "automaton" => true,
                "or" | "pairs" | "regex" if is_choice => true,
                _ => rule.parts().len() > MAX_CHOICES,
            };
            for branch in rule.parts().iter().map(|part| part.gathered()) {
                self.is_summed_up |= branch.len() > MAX_CHOICES;
                self.learn(&branch, size, has_walls, true);
            }
        }
    }

    fn spelt(&self) -> String {
        let has = |keyword: &&str| topic_of(keyword).is_some_and(|at| self.naming.contains(&at));
        let nouns = ["boxes", "jigsaw", "cage", "towers", "greater", "adjacent"];
        let main = nouns.into_iter().find(has).and_then(topic_of);
        let noun = main.map_or("Latin Square", |main| TOPICS[main].heading);
        let others = self.naming.iter().filter(|&&topic| Some(topic) != main);
        let mut words = Vec::new();
        for Topic { prefix, .. } in others.map(|&topic| &TOPICS[topic]) {
            if !prefix.is_empty() && !words.contains(prefix) {
                words.push(prefix);
            }
        }
        match words.len() {
            0 => noun.to_owned(),
            1..=MAX_PREFIXES => format!("{} {noun}", words.join(" ")),
            _ => format!("Variant {noun}"),
        }
    }
}

fn topics_of(statement: &Statement, has_walls: bool) -> Vec<usize> {
    let keyword = statement.entry.keyword;
    if keyword == "cage" {
        let keywords = cage_keywords(statement, has_walls).iter();
        return keywords.copied().filter_map(topic_of).collect();
    }
    let mut fields = statement.entry.fields.iter().zip(&statement.arguments);
    let narrower = fields.find_map(|(&(name, _), argument)| match *argument {
        Argument::Flag(true) => topic_of(&format!("{keyword} {name}")),
        Argument::Word(word) => topic_of(&format!("{keyword} {word}")),
        _ => None,
    });
    Vec::from_iter(narrower.or_else(|| topic_of(keyword)))
}

fn cage_keywords(cage: &Statement, has_walls: bool) -> &'static [&'static str] {
    match cage.operator("operator") {
        // It reads as a given, in any kind of puzzle.
        _ if cage.cells("cells").len() == 1 => &[],
        Operator::Add if has_walls && cage.flag("distinct") => &["killer"],
        Operator::Hidden | Operator::AddOrMultiply => &["cage", "cage ?"],
        Operator::Modulo => &["cage", "cage %"],
        Operator::Power => &["cage", "cage ^"],
        Operator::Or => &["cage", "cage |"],
        _ => &["cage"],
    }
}

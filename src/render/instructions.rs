//! A puzzle's rules in words, for someone who has its picture before them.

use super::drawing::{Drawing, Palette};
use super::rules::reminder;
use crate::constraint::Glyph;
use crate::model::Operator;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// All the rules, a sentence or two each: those that every solver knows, and then the notes
    /// under its [`Drawing`].
    ///
    /// ```
    /// let puzzle: kenken::Puzzle = "3\n...\n...\n...\nthermo r1c1 r1c2".parse()?;
    /// let instructions = puzzle.instructions();
    /// assert_eq!(instructions[0], "Each row and each column holds 1 to 3, once each.");
    /// assert!(instructions[1].contains("thermometer"));
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn instructions(&self) -> Vec<String> {
        let values = match self.value_set().is_one_to_n() && self.symbols().is_none() {
            true => format!("1 to {}", self.size()),
            false => "all the values".to_owned(),
        };
        let mut all = vec![format!(
            "Each row and each column holds {values}, once each."
        )];
        let mut add = |sentence: String| {
            if !all.contains(&sentence) {
                all.push(sentence);
            }
        };
        let givens = Vec::from_iter(self.givens().map(|(cell, _)| cell));
        for rule in self.constraints().flat_map(|rule| rule.gathered()) {
            let glyphs = rule.glyphs();
            match glyphs[..] {
                [Glyph::Walls(_)] => {
                    add("No value repeats in an area with a thick border.".to_owned())
                }
                [Glyph::Cage(cage)] if matches!(cage.cells(), [cell] if givens.contains(cell)) => {}
                [Glyph::Cage(cage)] => add(of_cage(cage.operator()).to_owned()),
                [Glyph::Marks(_, [_, _, ..])] => {
                    add("A cell with small printed values holds one of them.".to_owned());
                }
                [Glyph::Shade(_), Glyph::Note] => {
                    add(
                        "No value repeats in a region. Each is shaded, and listed below."
                            .to_owned(),
                    );
                }
                _ if rule.text(&|value| self.symbol(value)).is_some() => {}
                _ => {
                    if let Some(text) = reminder(&glyphs, Palette::Grey) {
                        add(format!("{} {}.", text.subject, text.predicate));
                    }
                }
            }
        }
        (Drawing::new(self).notes.into_iter()).for_each(|note| add(note.sentence));
        all
    }
}

fn of_cage(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => {
            "The values in a cage add up to its number, unless another sign follows that."
        }
        Operator::Subtract => "In a − cage, one value less the others is the number.",
        Operator::Multiply => "In a × cage, the values multiply to the number.",
        Operator::Divide => "In a ÷ cage, one value divided by the others is the number.",
        Operator::Equals => "A cage of one cell holds its number.",
        Operator::Hidden => "In a ? cage, the values make the number by one of +, −, × and ÷.",
        Operator::AddOrMultiply => "In a +/× cage, the values add up or multiply to the number.",
        Operator::Modulo => "In a mod cage, one value divided by the other leaves the number over.",
        Operator::Power => {
            "In a ^ cage, the values in some order are a power that makes the number."
        }
        Operator::Or => "In a | cage, the number is the bitwise OR of the values.",
    }
}

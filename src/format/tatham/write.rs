//! Writes the ID of whichever game has the puzzle's rules, within that game's own limits.

use std::ops::RangeInclusive;

use super::strings::{DIRECTIONS, Game, OPERATORS, write_blocks, write_grid};
use crate::constraint::{ADJACENT, APART, BOXES, CAGE, DIAGONALS, Entry, GREATER, JIGSAW, TOWERS};
use crate::format::error::WriteError;
use crate::format::statements::{PuzzleStatement, givens_and_others};
use crate::grid::{Cell, Value};
use crate::model::{Operator, Target};
use crate::puzzle::Puzzle;

/// Keen keeps a clue's operator in the bits above this.
const KEEN_TARGETS: i64 = 1 << 29;

struct Parts<'p> {
    size: usize,
    givens: Vec<Option<Value>>,
    /// The other rules.
    rules: Vec<PuzzleStatement<'p>>,
}

/// The cages of a grid that they cover: each cell's cage, and each cage's clue.
struct Cover {
    owners: Vec<usize>,
    clues: Vec<(Operator, Target)>,
}

pub(in crate::format) fn write(puzzle: &Puzzle) -> Result<String, WriteError> {
    if !puzzle.value_set().is_one_to_n() {
        return Err(WriteError::new("values other than 1 to N"));
    }
    let (givens, rules) = givens_and_others(puzzle)?;
    let parts = Parts {
        size: puzzle.size(),
        givens,
        rules,
    };
    let id = if parts.has(&BOXES) || parts.has(&JIGSAW) {
        parts.solo()
    } else if parts.has(&CAGE) {
        parts.keen()
    } else if parts.has(&TOWERS) {
        parts.towers()
    } else {
        parts.unequal()
    };
    Ok(id? + "\n")
}

fn check_size(size: usize, sizes: RangeInclusive<usize>, game: &str) -> Result<(), WriteError> {
    match sizes.contains(&size) {
        true => Ok(()),
        false => Err(WriteError::new(format!(
            "a grid of size {size}, since {game} takes {} to {}",
            sizes.start(),
            sizes.end()
        ))),
    }
}

impl Parts<'_> {
    fn has(&self, entry: &Entry) -> bool {
        self.rules.iter().any(|rule| rule.is(entry))
    }

    fn grid(&self) -> String {
        write_grid(self.givens.iter().map(|given| given.map(i64::from)))
    }

    fn walls(&self, owners: &[usize], game: Game) -> Result<String, WriteError> {
        write_blocks(owners, self.size, game).map_err(|cell| {
            WriteError::new(format!(
                "the cage or region at {cell}, which is not connected"
            ))
        })
    }

    /// Fails unless the cages that `fit`, and then the givens, cover each cell once.
    fn cover(
        &self,
        cages: &[&PuzzleStatement<'_>],
        fits: impl Fn(Operator, Target, &[Cell], bool) -> bool,
    ) -> Result<Cover, WriteError> {
        let (mut owners, mut clues) = (vec![None; self.givens.len()], Vec::new());
        for &rule in cages {
            if !rule.is(&CAGE) {
                return Err(rule.refusal());
            }
            let (operator, target) = (rule.operator("operator"), rule.target("target"));
            if !fits(operator, target, rule.cells("cells"), rule.flag("distinct")) {
                return Err(rule.refusal());
            }
            for cell in rule.cells("cells") {
                if owners[cell.index(self.size)].replace(clues.len()).is_some() {
                    return Err(rule.refusal());
                }
            }
            clues.push((operator, target));
        }
        let owners = (0..owners.len()).map(|index| match (owners[index], self.givens[index]) {
            (Some(owner), _) => Ok(owner),
            (None, Some(value)) => {
                clues.push((Operator::Add, value.into()));
                Ok(clues.len() - 1)
            }
            (None, None) => Err(WriteError::new(format!(
                "{}, which is in no cage",
                Cell::from_index(index, self.size)
            ))),
        });
        Ok(Cover {
            owners: owners.collect::<Result<_, _>>()?,
            clues,
        })
    }

    fn keen(&self) -> Result<String, WriteError> {
        let cover = self.cover(
            &self.rules.iter().collect::<Vec<_>>(),
            |operator, target, cells, distinct| {
                let has_given = cells
                    .iter()
                    .any(|cell| self.givens[cell.index(self.size)].is_some());
                let is_known = match operator {
                    Operator::Add | Operator::Multiply => true,
                    Operator::Subtract | Operator::Divide => cells.len() == 2,
                    _ => false,
                };
                is_known && (1..KEEN_TARGETS).contains(&target.clamped()) && !distinct && !has_given
            },
        )?;
        check_size(self.size, 3..=9, "Keen")?;
        let letter = |operator| {
            OPERATORS
                .iter()
                .find(|(_, other)| *other == operator)
                .map_or('a', |(letter, _)| *letter)
        };
        let clues: String = cover
            .first_cells()
            .flatten()
            .map(|(operator, target)| format!("{}{target}", letter(operator)))
            .collect();
        Ok(format!(
            "{}:{},{clues}",
            self.size,
            self.walls(&cover.owners, Game::Keen)?
        ))
    }

    fn solo(&self) -> Result<String, WriteError> {
        let (mut parameters, mut description, mut diagonals) = (String::new(), self.grid(), "");
        let mut cages = Vec::new();
        for rule in &self.rules {
            if rule.is(&BOXES) && parameters.is_empty() {
                let (rows, columns) = (rule.number("rows"), rule.number("columns"));
                if rows * columns == self.size && rows.min(columns) > 1 {
                    parameters = format!("{rows}x{columns}");
                } else {
                    cages.push(rule);
                }
            } else if rule.is(&JIGSAW) && parameters.is_empty() {
                parameters = format!("{}j", self.size);
                description += &format!(",{}", self.walls(rule.pieces("pieces"), Game::Solo)?);
            } else if rule.is(&DIAGONALS) {
                diagonals = "x";
            } else {
                cages.push(rule);
            }
        }
        let mut killer = "";
        if !cages.is_empty() {
            let cover = self.cover(&cages, |operator, target, cells, distinct| {
                operator == Operator::Add
                    && distinct
                    && cells.len() <= self.size
                    && (1..=45).contains(&target.clamped())
            })?;
            check_size(self.size, 4..=9, "Killer in Solo")?;
            if let Some(alone) = (0..cover.owners.len()).find(|&cell| {
                cover
                    .owners
                    .iter()
                    .filter(|&&owner| owner == cover.owners[cell])
                    .count()
                    == 1
            }) {
                let cell = Cell::from_index(alone, self.size);
                return Err(WriteError::new(format!(
                    "the one-cell Killer cage at {cell}"
                )));
            }
            let sums = write_grid(
                cover
                    .first_cells()
                    .map(|clue| clue.map(|(_, target)| target.clamped())),
            );
            description += &format!(",{},{sums}", self.walls(&cover.owners, Game::Solo)?);
            killer = "k";
        }
        check_size(self.size, 4..=31, "Solo")?;
        Ok(format!("{parameters}{diagonals}{killer}:{description}"))
    }

    fn towers(&self) -> Result<String, WriteError> {
        let mut clues = vec![String::new(); 4 * self.size];
        for rule in &self.rules {
            if !rule.is(&TOWERS) {
                return Err(rule.refusal());
            }
            let clue = &mut clues[rule.side("side") as usize * self.size + rule.line("line")];
            if !clue.is_empty() {
                return Err(rule.refusal());
            }
            *clue = rule.number("visible").to_string();
        }
        check_size(self.size, 3..=9, "Towers")?;
        let givens = self
            .givens
            .iter()
            .any(Option::is_some)
            .then(|| format!(",{}", self.grid()));
        Ok(format!(
            "{}:{}{}",
            self.size,
            clues.join("/"),
            givens.unwrap_or_default()
        ))
    }

    fn unequal(&self) -> Result<String, WriteError> {
        let size = self.size;
        let has_adjacency = self.has(&ADJACENT) || self.has(&APART);
        let direction = |from: Cell, to: Cell| {
            let step = (
                to.row() as isize - from.row() as isize,
                to.column() as isize - from.column() as isize,
            );
            DIRECTIONS
                .iter()
                .position(|&(_, down, across)| (down, across) == step)
        };
        // For each cell and direction: whether a rule is there, and whether it shows as a flag.
        let mut edges = vec![[None; 4]; size * size];
        for rule in &self.rules {
            let flags = if rule.is(&GREATER) && !has_adjacency {
                [true, false]
            } else if rule.is(&ADJACENT) || rule.is(&APART) {
                [rule.is(&ADJACENT); 2]
            } else {
                return Err(rule.refusal());
            };
            let [a, b] = rule.two_cells("cells");
            for (from, to, flag) in [(a, b, flags[0]), (b, a, flags[1])] {
                let edge =
                    direction(from, to).map(|direction| &mut edges[from.index(size)][direction]);
                if edge.is_none_or(|edge| *edge.get_or_insert(flag) != flag) {
                    return Err(rule.refusal());
                }
            }
        }
        // In adjacent mode a bare edge is a rule too.
        if has_adjacency && edges.iter().flatten().flatten().count() < 4 * size * (size - 1) {
            return Err(WriteError::new("adjacency rules on only some neighbours"));
        }
        check_size(size, 3..=32, "Unequal")?;
        let cell = |(given, edges): (&Option<Value>, &[Option<bool>; 4])| {
            let flags = DIRECTIONS
                .iter()
                .zip(edges)
                .filter(|(_, flag)| **flag == Some(true));
            format!(
                "{}{},",
                given.unwrap_or(0),
                flags.map(|(direction, _)| direction.0).collect::<String>()
            )
        };
        let cells: String = self.givens.iter().zip(&edges).map(cell).collect();
        Ok(format!(
            "{size}{}:{cells}",
            if has_adjacency { "a" } else { "" }
        ))
    }
}

impl Cover {
    /// For each cell in reading order, its cage's clue if it is the cage's first cell.
    fn first_cells(&self) -> impl Iterator<Item = Option<(Operator, Target)>> {
        (self.owners.iter().enumerate()).map(|(cell, owner)| {
            (!self.owners[..cell].contains(owner)).then_some(self.clues[*owner])
        })
    }
}

//! A puzzle's rules as formats state them. This is also their shape in JSON.

use serde::{Deserialize, Serialize};

use super::error::WriteError;
use super::json::{cell, cells, operator, side, target};
use crate::constraint::{
    Adjacency, Constraint, Given, Inequality, Marks, Region, RegionKind, Towers,
};
use crate::grid::{Cell, Side, Value};
use crate::model::{Cage, Operator, Target};
use crate::puzzle::{Puzzle, PuzzleError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Stated {
    Cage {
        #[serde(with = "operator")]
        operator: Operator,
        #[serde(with = "target")]
        target: Target,
        #[serde(with = "cells")]
        cells: Vec<Cell>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        distinct: bool,
    },
    Given {
        #[serde(with = "cell")]
        cell: Cell,
        value: Value,
    },
    Marks {
        #[serde(with = "cell")]
        cell: Cell,
        values: Vec<Value>,
    },
    Boxes {
        rows: usize,
        columns: usize,
    },
    Jigsaw {
        /// The piece of each cell, in reading order.
        pieces: Vec<usize>,
    },
    Diagonals {},
    Region {
        #[serde(with = "cells")]
        cells: Vec<Cell>,
    },
    Greater {
        #[serde(with = "cells")]
        cells: [Cell; 2],
    },
    Adjacent {
        #[serde(with = "cells")]
        cells: [Cell; 2],
    },
    Apart {
        #[serde(with = "cells")]
        cells: [Cell; 2],
    },
    Towers {
        #[serde(with = "side")]
        side: Side,
        /// From 1.
        line: usize,
        visible: usize,
    },
}

impl Stated {
    /// Every rule of a puzzle, in order.
    pub(super) fn all(puzzle: &Puzzle) -> Result<Vec<Self>, WriteError> {
        let rules: Vec<&dyn Constraint> = puzzle.constraints().collect();
        let (mut all, mut rest) = (Vec::new(), &rules[..]);
        while let [rule, ..] = rest {
            let (stated, count) = match rule.downcast_ref::<Region>() {
                Some(region) => Self::of_regions(region, rest, puzzle.size()),
                None => (
                    Self::of(*rule).ok_or_else(|| WriteError::new(rule.describe()))?,
                    1,
                ),
            };
            all.push(stated);
            rest = &rest[count..];
        }
        Ok(all)
    }

    /// The statement that made `first`, and how many of `rules` it made.
    fn of_regions(first: &Region, rules: &[&dyn Constraint], size: usize) -> (Self, usize) {
        let is_alike =
            |rule: &&&dyn Constraint| rule.downcast_ref().map(Region::kind) == Some(first.kind());
        let (stated, count) = match first.kind() {
            RegionKind::Box { rows, columns } => (
                Self::Boxes { rows, columns },
                size * size / (rows * columns),
            ),
            RegionKind::Diagonal => (Self::Diagonals {}, 2),
            RegionKind::Jigsaw => {
                let mut pieces = vec![0; size * size];
                for (piece, rule) in rules.iter().take(size).enumerate() {
                    rule.cells()
                        .iter()
                        .for_each(|cell| pieces[cell.index(size)] = piece);
                }
                (Self::Jigsaw { pieces }, size)
            }
            RegionKind::Extra => (Self::Diagonals {}, 0),
        };
        // A caller may have copied only some of a tiling's regions into another puzzle.
        let mut whole = Puzzle::new(size).expect("it is the size of a puzzle");
        let is_whole = count > 0
            && rules.iter().take_while(is_alike).take(count).count() == count
            && stated.clone().add_to(&mut whole).is_ok()
            && whole
                .constraints()
                .zip(rules)
                .all(|(made, rule)| made.cells() == rule.cells());
        let cells = first.cells().to_vec();
        if is_whole {
            (stated, count)
        } else {
            (Self::Region { cells }, 1)
        }
    }

    fn of(rule: &dyn Constraint) -> Option<Self> {
        let cells = rule.cells();
        if let Some(cage) = rule.downcast_ref::<Cage>() {
            return Some(Self::Cage {
                operator: cage.operator(),
                target: cage.target(),
                cells: cells.to_vec(),
                distinct: cage.is_distinct(),
            });
        }
        if let Some(given) = rule.downcast_ref::<Given>() {
            let (cell, value) = (given.cell(), given.value());
            return Some(Self::Given { cell, value });
        }
        if let Some(marks) = rule.downcast_ref::<Marks>() {
            let (cell, values) = (cells[0], marks.values().to_vec());
            return Some(Self::Marks { cell, values });
        }
        if let Some(towers) = rule.downcast_ref::<Towers>() {
            return Some(Self::Towers {
                side: towers.side(),
                line: towers.line() + 1,
                visible: towers.visible(),
            });
        }
        let cells = cells.try_into().ok()?;
        match rule.downcast_ref().map(Adjacency::is_adjacent) {
            Some(true) => Some(Self::Adjacent { cells }),
            Some(false) => Some(Self::Apart { cells }),
            None => rule.is::<Inequality>().then_some(Self::Greater { cells }),
        }
    }

    pub(super) fn add_to(self, puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
        match self {
            Self::Cage {
                operator,
                target,
                cells,
                distinct,
            } => {
                let cage = Cage::new(operator, target, cells);
                puzzle.add(if distinct { cage.distinct() } else { cage })
            }
            Self::Given { cell, value } => puzzle.add(Given::new(cell, value)),
            Self::Marks { cell, values } => puzzle.add(Marks::new(cell, values)),
            Self::Boxes { rows, columns } => puzzle.add_boxes(rows, columns),
            Self::Jigsaw { pieces } => puzzle.add_jigsaw(&pieces),
            Self::Diagonals {} => {
                puzzle.add_diagonals();
                Ok(())
            }
            Self::Region { cells } => puzzle.add(Region::new(cells)),
            Self::Greater { cells: [a, b] } => puzzle.add(Inequality::new(a, b)),
            Self::Adjacent { cells: [a, b] } => puzzle.add(Adjacency::adjacent(a, b)),
            Self::Apart { cells: [a, b] } => puzzle.add(Adjacency::apart(a, b)),
            Self::Towers {
                side,
                line,
                visible,
            } => puzzle.add(Towers::new(
                puzzle.size(),
                side,
                line.wrapping_sub(1),
                visible,
            )),
        }
    }

    /// The cell and value, if the rule only fixes one cell to a value of the puzzle.
    pub(super) fn as_given(&self, puzzle: &Puzzle) -> Option<(Cell, Value)> {
        let (cell, value) = match self {
            Self::Given { cell, value } => (*cell, *value),
            Self::Cage { target, cells, .. } if cells.len() == 1 => {
                (cells[0], target.clamped().try_into().ok()?)
            }
            _ => return None,
        };
        puzzle.values().contains(&value).then_some((cell, value))
    }

    /// The refusal of a format that cannot hold this rule.
    pub(super) fn refusal(&self) -> WriteError {
        WriteError::new(match self {
            Self::Cage {
                operator,
                target,
                cells,
                ..
            } => {
                format!(
                    "the {target}{} cage at {}",
                    operator.printed_sign(),
                    cells[0]
                )
            }
            Self::Given { cell, .. } => format!("the given at {cell}"),
            Self::Marks { cell, .. } => format!("the pencil marks at {cell}"),
            Self::Boxes { rows, columns } => format!("boxes of {rows}×{columns}"),
            Self::Jigsaw { .. } => "jigsaw regions".to_owned(),
            Self::Diagonals {} => "diagonals".to_owned(),
            Self::Region { cells } => format!("the extra region at {}", cells[0]),
            Self::Greater { cells: [a, b] } => format!("the inequality {a} > {b}"),
            Self::Adjacent { cells: [a, b] } | Self::Apart { cells: [a, b] } => {
                format!("the adjacency rule on {a} and {b}")
            }
            Self::Towers { .. } => "Towers clues".to_owned(),
        })
    }
}

/// Takes the givens out of `rules`, one for each cell in reading order. A second given that
/// disagrees stays among the rules.
pub(super) fn take_givens(rules: &mut Vec<Stated>, puzzle: &Puzzle) -> Vec<Option<Value>> {
    let mut givens = vec![None; puzzle.size() * puzzle.size()];
    rules.retain(|rule| {
        (rule.as_given(puzzle)).is_none_or(|(cell, value)| {
            *givens[cell.index(puzzle.size())].get_or_insert(value) != value
        })
    });
    givens
}

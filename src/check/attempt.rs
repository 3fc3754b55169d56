//! The mistakes in a player's attempt.

use std::fmt;

use serde::Serialize;

use super::clash::Clash;
use super::probe::Probe;
use crate::constraint::{Given, Role};
use crate::grid::{Attempt, Cell, Mask, Value};
use crate::model::Candidates;
use crate::puzzle::Puzzle;
use crate::solve::{GaveUp, Solver, Verdict};
use crate::words::{capitalised, list};

/// Something wrong in an attempt. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    #[serde(rename = "message")]
    sentence: String,
    cells: Vec<Cell>,
    breaks_rule: bool,
}

impl Mistake {
    /// The entries at fault.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether the entries break a rule outright, and do not merely lead nowhere.
    pub fn breaks_rule(&self) -> bool {
        self.breaks_rule
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Puzzle {
    /// The rules that the entries of `attempt` break outright. It takes no search, and so gives
    /// nothing of the solution away, where [`Solver::review`] finds every wrong entry.
    ///
    /// ```
    /// use kenken::Puzzle;
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let attempt = puzzle.read_attempt(".41.\n....\n....\n....".as_bytes())?;
    /// assert_eq!(puzzle.conflicts(&attempt).len(), 1);
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn conflicts(&self, attempt: &Attempt) -> Vec<Mistake> {
        broken_rules(self, attempt)
    }
}

/// The broken rules, and then the entries that no solution has. The puzzle must have a solution.
pub(crate) fn mistakes(
    puzzle: &Puzzle,
    attempt: &Attempt,
    solver: &Solver,
) -> Result<Vec<Mistake>, GaveUp> {
    let mut mistakes = puzzle.conflicts(attempt);
    let entries: Vec<(Cell, Value)> = attempt
        .entries()
        .filter(|(cell, _)| cell.is_inside(puzzle.size()))
        .collect();
    let is_solvable = |entries: &[(Cell, Value)]| {
        let Some(tried) = with_entries(puzzle, entries) else {
            return Ok(false);
        };
        let outcome = solver.solve(&tried);
        outcome
            .gave_up()
            .cloned()
            .map_or(Ok(outcome.count() > 0), Err)
    };
    if mistakes.is_empty() && is_solvable(&entries)? {
        return Ok(mistakes);
    }

    let known = solver.count(puzzle, 2);
    let mut is_explained = !mistakes.is_empty();
    for &(cell, value) in &entries {
        let is_known_good = known.solution().is_some_and(|grid| grid[cell] == value);
        if !is_known_good && (known.verdict() == Verdict::Unique || !is_solvable(&[(cell, value)])?)
        {
            is_explained = true;
            mistakes.push(Mistake {
                sentence: format!(
                    "The {} at {cell} cannot lead to the solution.",
                    puzzle.symbol(value)
                ),
                cells: vec![cell],
                breaks_rule: false,
            });
        }
    }
    // With several solutions, entries may each be possible and still not go together.
    if !is_explained && let Some(tried) = with_entries(puzzle, &entries) {
        let (first, end) = (puzzle.constraints().len(), tried.constraints().len());
        let clash = Clash::among(
            &tried,
            (first..end).collect(),
            vec![true; end],
            &Probe::new(solver, puzzle, 0),
        );
        let cells: Vec<Cell> = clash.cells().collect();
        mistakes.push(Mistake {
            sentence: format!(
                "No solution has the entries at {} together.",
                list(&cells, "and")
            ),
            cells,
            breaks_rule: false,
        });
    }
    Ok(mistakes)
}

fn with_entries(puzzle: &Puzzle, entries: &[(Cell, Value)]) -> Option<Puzzle> {
    let mut tried = puzzle.clone();
    entries
        .iter()
        .try_for_each(|&(cell, value)| tried.add(Given::new(cell, value)))
        .ok()?;
    Some(tried)
}

/// The puzzle's givens, with the entries of `attempt` written over them.
pub(super) fn over_givens(puzzle: &Puzzle, attempt: &Attempt) -> Attempt {
    let mut grid = Attempt::new(puzzle.size());
    for (cell, value) in puzzle.givens().chain(attempt.entries()) {
        grid.set(cell, Some(value));
    }
    grid
}

fn broken_rules(puzzle: &Puzzle, attempt: &Attempt) -> Vec<Mistake> {
    let size = puzzle.size();
    // An entry can repeat a given that the attempt leaves blank.
    let grid = over_givens(puzzle, attempt);

    let mut mistakes = Vec::new();
    for line in 0..size {
        let row: Vec<Cell> = (0..size).map(|i| Cell::new(line, i)).collect();
        let column: Vec<Cell> = (0..size).map(|i| Cell::new(i, line)).collect();
        mistakes.extend(repeats(&format!("row {}", line + 1), &row, &grid, puzzle));
        mistakes.extend(repeats(
            &format!("column {}", line + 1),
            &column,
            &grid,
            puzzle,
        ));
    }
    for (index, rule) in puzzle.constraints().enumerate() {
        if puzzle.is_region(index) {
            mistakes.extend(repeats(
                &puzzle.name_rule(index),
                rule.cells(),
                &grid,
                puzzle,
            ));
            continue;
        }
        for cells in broken_parts(puzzle, index, &grid) {
            let entries = cells
                .iter()
                .filter_map(|&cell| Some(format!("{} at {cell}", puzzle.symbol(grid.get(cell)?))));
            mistakes.push(Mistake {
                sentence: format!(
                    "{} is broken by {}.",
                    capitalised(&puzzle.name_rule(index)),
                    list(entries, "and")
                ),
                cells,
                breaks_rule: true,
            });
        }
    }
    mistakes
}

/// The entries that break rule number `index`, if they do. A rule of the whole grid, or one made of
/// others, is cited for each part of it that is broken.
fn broken_parts(puzzle: &Puzzle, index: usize, grid: &Attempt) -> Vec<Vec<Cell>> {
    let (rule, values) = (puzzle.rule(index), puzzle.value_set());
    let masks = |cells: &[Cell]| {
        let entry = |&cell: &Cell| grid.get(cell).map(|value| values.mask(value));
        let open = |cell| {
            entry(cell)
                .filter(|&mask| mask != 0)
                .unwrap_or(u64::all(values.len()))
        };
        Vec::from_iter(cells.iter().map(open))
    };
    let mut broken = Vec::new();
    let mut blame = |cells: &[Cell]| {
        let (mut cells, _) = Cell::deduplicated(cells);
        cells.retain(|&cell| grid.get(cell).is_some());
        if !cells.is_empty() && !broken.contains(&cells) {
            broken.push(cells);
        }
    };
    if rule.role() == Role::Global || !rule.parts().is_empty() {
        puzzle.lower_rule(index, &mut |primitive| {
            if (primitive.propagate(&mut masks(primitive.cells()), values)).is_err() {
                blame(primitive.cells());
            }
        });
    } else if (rule.enforce(&mut Candidates::new(values, &mut masks(rule.cells())))).is_err() {
        blame(rule.cells());
    }
    broken
}

fn repeats(name: &str, house: &[Cell], grid: &Attempt, puzzle: &Puzzle) -> Vec<Mistake> {
    let repeat = |&value: &Value| {
        let cells: Vec<Cell> = house
            .iter()
            .copied()
            .filter(|&cell| grid.get(cell) == Some(value))
            .collect();
        (cells.len() > 1).then(|| Mistake {
            sentence: format!(
                "{} repeats {} at {}.",
                capitalised(name),
                puzzle.symbol(value),
                list(&cells, "and")
            ),
            cells,
            breaks_rule: true,
        })
    };
    puzzle.values().iter().filter_map(repeat).collect()
}

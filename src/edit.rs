//! Builds a puzzle one given or cage at a time.

use crate::constraint::{Constraint, Given, Role};
use crate::format::CageClue;
use crate::generate::Kind;
use crate::grid::{Cell, Value, squarest_box};
use crate::model::{Cage, Operator};
use crate::puzzle::{Puzzle, PuzzleError};

/// A puzzle that someone is entering.
///
/// A new clue replaces the cages that it overlaps, and any rule about just one of its cells. Every
/// other rule stays. An edit that is refused changes nothing.
///
/// ```
/// use kenken::{Cell, Editor, Format, Kind};
///
/// let mut editor = Editor::new(Kind::KenKen, 3)?;
/// editor.set_cage(&[Cell::new(0, 0), Cell::new(0, 1)], "3+".parse()?)?;
/// editor.set_cage(&[Cell::new(0, 1), Cell::new(0, 2)], "6x".parse()?)?;
/// assert_eq!(editor.puzzle().to_text(Format::Dat)?, "3\n.AA\n...\n...\nA * 6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Editor {
    kind: Kind,
    puzzle: Puzzle,
}

impl Editor {
    /// Starts on an empty grid. A Sudoku or a Killer gets the squarest boxes.
    pub fn new(kind: Kind, size: usize) -> Result<Self, PuzzleError> {
        let mut puzzle = Puzzle::new(size)?;
        if kind.has_boxes() {
            let Some((rows, columns)) = squarest_box(size) else {
                return Err(PuzzleError::Malformed("no boxes fit that size".to_owned()));
            };
            puzzle.add_boxes(rows, columns)?;
        }
        Ok(Self::open(kind, puzzle))
    }

    /// Goes on with a puzzle.
    pub fn open(kind: Kind, puzzle: Puzzle) -> Self {
        Self { kind, puzzle }
    }

    /// The puzzle so far.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Gives a cell its value.
    pub fn set_given(&mut self, cell: Cell, value: Value) -> Result<(), PuzzleError> {
        self.put(Given::new(cell, value))
    }

    /// Makes `cells` a cage. In a Killer it has no repeats, and a bare number is its sum.
    pub fn set_cage(&mut self, cells: &[Cell], clue: CageClue) -> Result<(), PuzzleError> {
        let cage = |unstated| {
            let operator = clue.operator().unwrap_or(unstated);
            Cage::new(operator, clue.target(), cells.iter().copied())
        };
        self.put(match self.kind {
            Kind::Killer => cage(Operator::Add).distinct(),
            _ => cage(Operator::unstated(cells.len())),
        })
    }

    /// Takes away what a new clue on `cells` would replace.
    pub fn clear(&mut self, cells: &[Cell]) {
        let stays = self.survivors(cells);
        self.keep(&stays);
    }

    fn put(&mut self, rule: impl Constraint) -> Result<(), PuzzleError> {
        let mut stays = self.survivors(rule.cells());
        self.puzzle.add(rule)?;
        stays.push(true);
        self.keep(&stays);
        Ok(())
    }

    /// For each rule, whether it stays when `cells` get a new clue.
    fn survivors(&self, cells: &[Cell]) -> Vec<bool> {
        let is_replaced = |rule: &dyn Constraint| {
            (rule.cells().len() == 1 || rule.role() == Role::Cage)
                && rule.cells().iter().any(|cell| cells.contains(cell))
        };
        self.puzzle
            .constraints()
            .map(|rule| !is_replaced(rule))
            .collect()
    }

    fn keep(&mut self, stays: &[bool]) {
        if stays.contains(&false) {
            self.puzzle = self.puzzle.keeping(|index| stays[index]);
        }
    }
}

//! Adds, changes and removes the clues of a puzzle.

use super::displacement::{displaces, remains};
use super::sketch::{DrawnClue, Sketch};
use crate::constraint::{Argument, CAGE, Constraint, Given, Role, Statement};
use crate::format::{CageClue, PuzzleStatement, statements};
use crate::generate::Kind;
use crate::grid::{Cell, Value, squarest_box};
use crate::model::{Cage, Operator};
use crate::puzzle::{Puzzle, PuzzleError};

/// A puzzle that someone is entering.
///
/// A clue from [`set_given`](Self::set_given) or [`set_cage`](Self::set_cage) replaces the cages that
/// it overlaps, and any rule about just one of its cells. [`draw`](Self::draw) takes any built-in
/// rule. An edit that is refused changes nothing.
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

/// These fail on a puzzle with a rule of your own, which no tool draws.
impl Editor {
    /// Every clue and rule. Other methods take their places, which any edit may change.
    pub fn clues(&self) -> Result<Vec<DrawnClue>, PuzzleError> {
        let drawn = |statement| DrawnClue::new(statement, &self.puzzle);
        Ok(self.statements()?.iter().map(drawn).collect())
    }

    /// Adds a clue, and returns those that it replaces: one of its kind in the same place, any sign
    /// on the same edge, and for a cage or a jigsaw piece those that it overlaps. A cage's clue on one
    /// cell of a cage goes to that whole cage.
    ///
    /// ```
    /// use kenken::{Cell, Editor, Format, Kind, Sketch, Tool};
    ///
    /// let (cage, cells) = (Tool::named("cage").unwrap(), [Cell::new(0, 0), Cell::new(0, 1)]);
    /// let mut editor = Editor::new(Kind::KenKen, 2)?;
    /// editor.draw(&Sketch::new(cage, cells).with("clue", "4+"))?;
    /// let replaced = editor.draw(&Sketch::new(cage, [cells[1]]).with("clue", "3+"))?;
    /// assert_eq!(replaced[0].name, "the 4+ cage at r1c1");
    /// assert_eq!(editor.puzzle().to_text(Format::Dat)?, "2\nAA\n..\nA + 3\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(&mut self, sketch: &Sketch) -> Result<Vec<DrawnClue>, PuzzleError> {
        let (clues, mut sketch) = (self.clues()?, sketch.clone());
        if let [cell] = sketch.lists.concat()[..]
            && is_cage(&sketch)
            && let Some(cage) =
                (clues.iter()).find(|clue| is_cage(&clue.sketch) && clue.cells.contains(&cell))
        {
            sketch.lists.clone_from(&cage.sketch.lists);
        }
        self.restate(&sketch, None)
    }

    /// Puts a sketch in the place of a clue, and returns any others that it replaces. A clue that is
    /// made of others keeps them.
    pub fn redraw(&mut self, clue: usize, sketch: &Sketch) -> Result<Vec<DrawnClue>, PuzzleError> {
        self.restate(sketch, Some(clue))
    }

    /// Takes clues away, unless another rule would have no meaning without them.
    pub fn remove(&mut self, clues: &[usize]) -> Result<(), PuzzleError> {
        self.puzzle = self.exchanged(&self.statements()?, clues, &[])?;
        Ok(())
    }

    fn restate(
        &mut self,
        sketch: &Sketch,
        old: Option<usize>,
    ) -> Result<Vec<DrawnClue>, PuzzleError> {
        let all = self.statements()?;
        let mut gone = Vec::from_iter(old);
        let mut parts = Vec::new();
        if sketch.tool.gathers_clues() {
            let old_arguments = old.and_then(|old| all.get(old)?.arguments.last());
            if let Some(Argument::Rules(kept)) = old_arguments {
                parts.clone_from(kept);
            }
            for &clue in sketch.clues.iter().filter(|&&clue| Some(clue) != old) {
                parts.push(Statement::clone(all.get(clue).ok_or_else(no_such_clue)?));
                gone.push(clue);
            }
        }
        let statement = (sketch.statement(&self.puzzle, &parts)).map_err(PuzzleError::Malformed)?;
        let (mut replaced, mut added) = (Vec::new(), Vec::new());
        for (clue, other) in all.iter().enumerate() {
            if !gone.contains(&clue) && !sketch.tool.gathers_clues() && displaces(&statement, other)
            {
                replaced.push(DrawnClue::new(other, &self.puzzle));
                gone.push(clue);
                added.extend(remains(other, &statement, &self.puzzle));
            }
        }
        added.push(statement);
        self.puzzle = self.exchanged(&all, &gone, &added)?;
        Ok(replaced)
    }

    fn exchanged(
        &self,
        all: &[PuzzleStatement<'_>],
        gone: &[usize],
        added: &[Statement],
    ) -> Result<Puzzle, PuzzleError> {
        let mut is_dropped = vec![false; self.puzzle.constraints().len()];
        for &clue in gone {
            is_dropped[all.get(clue).ok_or_else(no_such_clue)?.indices.clone()].fill(true);
        }
        self.puzzle.restated(|index| is_dropped[index], added)
    }

    fn statements(&self) -> Result<Vec<PuzzleStatement<'_>>, PuzzleError> {
        statements(&self.puzzle)
            .map_err(|error| PuzzleError::Malformed(format!("no tool draws {}", error.obstacle())))
    }
}

fn no_such_clue() -> PuzzleError {
    PuzzleError::Malformed("there is no such clue".to_owned())
}

fn is_cage(sketch: &Sketch) -> bool {
    sketch.tool.keyword() == CAGE.keyword
}

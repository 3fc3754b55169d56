//! Makes a drawing of a puzzle, and adds to it what a player or a solver has written.

use super::drawing::{Arrow, Drawing, Highlight, Note, Palette, Square};
use super::rules;
use crate::explain::{Position, Premise, Step};
use crate::grid::{Attempt, Cell, Grid, Value};
use crate::puzzle::Puzzle;
use crate::solve::Survey;
use crate::words::one_line;

impl Drawing {
    /// The puzzle as it is set.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::in_palette(puzzle, Palette::Colour)
    }

    pub(super) fn in_palette(puzzle: &Puzzle, palette: Palette) -> Self {
        let size = puzzle.size();
        let mut drawing = Self {
            title: "A puzzle".to_owned(),
            size,
            values: puzzle.values().to_vec(),
            symbols: puzzle
                .values()
                .iter()
                .map(|&value| puzzle.symbol(value))
                .collect(),
            squares: vec![Square::default(); size * size],
            outside: std::array::from_fn(|_| vec![String::new(); size]),
            slants: Vec::new(),
            figures: Vec::new(),
            lettered: Vec::new(),
            badges: Vec::new(),
            arrows: Vec::new(),
            notes: Vec::new(),
            omits_rules: false,
            least_text: 0.0,
        };
        rules::draw(puzzle, palette, &mut drawing);
        drawing
    }

    /// Fills in the cells.
    #[must_use]
    pub fn solution(self, solution: &Grid) -> Self {
        self.attempt(&solution.into())
    }

    /// Adds a player's entries and pencil marks. An entry covers a given that it disagrees with,
    /// and a cell without the player's marks keeps the puzzle's own.
    #[must_use]
    pub fn attempt(mut self, attempt: &Attempt) -> Self {
        for (cell, value) in attempt.entries() {
            self.write(cell, value);
        }
        for cell in Cell::all(self.size).filter(|&cell| !attempt.marks(cell).is_empty()) {
            self = self.marks(cell, attempt.marks(cell).iter().copied());
        }
        self
    }

    /// Gives a cell these pencil marks, in place of any that it had.
    #[must_use]
    pub fn marks(mut self, cell: Cell, values: impl IntoIterator<Item = Value>) -> Self {
        if cell.is_inside(self.size) {
            let digits = values.into_iter().filter_map(|value| self.digit(value));
            self.at(cell).marks = digits.collect();
        }
        self
    }

    /// The pencil marks that a cell has so far, which at first are the puzzle's own.
    pub fn marks_at(&self, cell: Cell) -> Vec<Value> {
        let square = (cell.is_inside(self.size)).then(|| &self.squares[cell.index(self.size)]);
        let digits = square.iter().flat_map(|square| &square.marks);
        digits.map(|&digit| self.values[digit]).collect()
    }

    /// Gives each cell that has no given its candidates as pencil marks. Those that are still open
    /// have a `?`.
    #[must_use]
    pub fn candidates(mut self, survey: &Survey) -> Self {
        for cell in Cell::all(self.size) {
            self = self.marks(cell, survey.values(cell).chain(survey.open(cell)));
            self.at(cell).doubtful = survey
                .open(cell)
                .filter_map(|value| self.digit(value))
                .collect();
        }
        match self
            .squares
            .iter()
            .any(|square| !square.doubtful.is_empty())
        {
            true => self.note("A ? marks a value that is neither proved nor ruled out."),
            false => self,
        }
    }

    /// Makes cells stand out: in colour, or as text in brackets.
    #[must_use]
    pub fn highlight(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.shade(cells, Highlight::Focus)
    }

    /// Marks cells in a paler way, as those that a step rests on.
    #[must_use]
    pub fn evidence(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.shade(cells, Highlight::Evidence)
    }

    /// Shows a step as it is taken from the position `before` it: the candidates, the evidence,
    /// the arrows of a chain, and what is placed or crossed out.
    ///
    /// ```
    /// use kenken::{Attempt, Drawing, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let mut deductions = Solver::new().deductions(&puzzle, &Attempt::new(4))?;
    /// let before = deductions.position();
    /// let step = deductions.next().unwrap()?;
    /// let svg = Drawing::new(&puzzle).step(&before, &step).to_svg();
    /// assert!(svg.contains("focus"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn step(mut self, before: &Position, step: &Step) -> Self {
        self = self.attempt(before.filled());
        for index in 0..self.squares.len() {
            let cell = Cell::from_index(index, self.size);
            self = self.marks(cell, before.candidates(cell));
        }
        for &(cell, value) in step.removed() {
            self.strike(cell, value);
        }
        if let Some((cell, value)) = step.placed() {
            // Where the step strikes out all other candidates, the reader needs to see them.
            let is_narrowed = |premise: &Premise| match premise {
                Premise::Values { cell: own, values } => *own == cell && values.len() > 1,
                _ => false,
            };
            match step.premises().iter().any(is_narrowed) {
                true => before
                    .candidates(cell)
                    .filter(|&other| other != value)
                    .for_each(|other| self.strike(cell, other)),
                false => self.write(cell, value),
            }
        }
        for link in step.links() {
            self = self.arrow(link.from(), link.to(), link.is_strong());
        }
        let changed = step.removed().iter().copied().chain(step.placed());
        self.evidence(step.cells().iter().copied())
            .highlight(changed.map(|(cell, _)| cell))
    }

    /// Names the picture for screen readers and PDF viewers. The name is not drawn.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.title = one_line(title);
        self
    }

    /// Adds a line directly under the grid, above the notes on its rules. An empty one adds nothing.
    #[must_use]
    pub fn caption(mut self, caption: &str) -> Self {
        let note = Note {
            is_caption: true,
            ..one_line(caption).into()
        };
        if !note.sentence.is_empty() {
            self.notes.insert(0, note);
        }
        self
    }

    /// Adds a line below all the others.
    #[must_use]
    pub fn note(mut self, note: &str) -> Self {
        self.notes.push(one_line(note).into());
        self
    }

    /// Takes away the lines under the grid, for a page that shows
    /// [`Puzzle::instructions`] elsewhere.
    #[must_use]
    pub fn without_notes(mut self) -> Self {
        self.notes.clear();
        self
    }

    /// Adds an arrow from one pencil mark to another: solid for a strong link, and dashed for a
    /// weak one. Text leaves it out.
    #[must_use]
    pub(crate) fn arrow(mut self, from: (Cell, Value), to: (Cell, Value), is_strong: bool) -> Self {
        let end = |(cell, value): (Cell, Value)| {
            (cell.is_inside(self.size)).then_some((cell, self.digit(value)?))
        };
        if let (Some(from), Some(to)) = (end(from), end(to)) {
            let ends = [from, to];
            self.arrows.push(Arrow { ends, is_strong });
        }
        self
    }

    fn shade(mut self, cells: impl IntoIterator<Item = Cell>, highlight: Highlight) -> Self {
        for cell in cells {
            if cell.is_inside(self.size) {
                self.at(cell).highlight = Some(highlight);
            }
        }
        self
    }

    fn digit(&self, value: Value) -> Option<usize> {
        self.values.binary_search(&value).ok()
    }

    fn strike(&mut self, cell: Cell, value: Value) {
        if let Some(digit) = self.digit(value)
            && cell.is_inside(self.size)
        {
            self.at(cell).struck.push(digit);
        }
    }

    fn write(&mut self, cell: Cell, value: Value) {
        if cell.is_inside(self.size) {
            self.at(cell).digit = self.digit(value);
        }
    }
}

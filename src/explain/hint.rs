//! The next thing for a player to see.

use serde::{Serialize, Serializer};

use super::board::Board;
use super::finding::Finding;
use super::step::Step;
use crate::check::{self, ExplainError};
use crate::grid::{Attempt, Cell, Mask};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::technique::Technique;
use crate::words::{capitalised, counted};

/// Help for a player. It serialises as `kenken hint --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// An entry is wrong. That comes before anything else.
    #[non_exhaustive]
    Mistake {
        /// The entries at fault.
        cells: Vec<Cell>,
        /// What is wrong with them.
        message: String,
    },
    /// The way to the next cell that can be filled.
    #[non_exhaustive]
    Next {
        /// Where to look, why, and the value. Show them one at a time.
        stages: [String; 3],
        /// The cells to look at.
        cells: Vec<Cell>,
        /// The deductions that the value rests on. The last one places it.
        steps: Vec<Step>,
    },
    /// The attempt is the solution.
    Solved,
}

impl Hint {
    /// What to show a player who has asked for this many stages, from 1 to 3. A mistake is
    /// shown whole.
    pub fn show(&self, stage_count: usize) -> ShownHint {
        let (status, stages, cells, steps) = match self {
            Self::Mistake { cells, message } => {
                let stages = vec![format!("There is a mistake. {message}")];
                ("mistake", stages, &cells[..], &[][..])
            }
            Self::Next {
                stages,
                cells,
                steps,
            } => {
                // The steps give the value away, as only the last stage may.
                let steps = if stage_count < stages.len() {
                    &[][..]
                } else {
                    steps
                };
                let stages = stages.iter().take(stage_count).cloned().collect();
                ("hint", stages, &cells[..], steps)
            }
            Self::Solved => {
                let stages = vec!["The puzzle is solved.".to_owned()];
                ("solved", stages, &[][..], &[][..])
            }
        };
        ShownHint {
            status,
            stages,
            cells: cells.to_vec(),
            steps: steps.to_vec(),
        }
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.show(usize::MAX).serialize(serializer)
    }
}

/// Any kind of [`Hint`] in one shape, from [`Hint::show`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShownHint {
    status: &'static str,
    stages: Vec<String>,
    cells: Vec<Cell>,
    steps: Vec<Step>,
}

impl ShownHint {
    /// What to say, one stage at a time.
    pub fn stages(&self) -> &[String] {
        &self.stages
    }

    /// The cells to mark.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Solver {
    /// A hint from the player's own position.
    ///
    /// ```
    /// use kenken::{Attempt, Cell, Hint, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    /// let mut attempt = Attempt::new(4);
    /// let Hint::Next { stages, .. } = Solver::new().hint(&puzzle, &attempt)? else { panic!() };
    /// assert_eq!(stages[0], "Look at box 1.");
    ///
    /// attempt.set(Cell::new(0, 1), Some(4));
    /// assert!(matches!(Solver::new().hint(&puzzle, &attempt)?, Hint::Mistake { .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, puzzle: &Puzzle, attempt: &Attempt) -> Result<Hint, ExplainError> {
        let solver = self.started();
        let mut deductions = solver.deductions(puzzle, attempt)?;
        if let Some(mistake) = check::mistakes(puzzle, attempt, &solver)?
            .into_iter()
            .next()
        {
            return Ok(Hint::Mistake {
                cells: mistake.cells().to_vec(),
                message: mistake.to_string(),
            });
        }
        let mut taken = Vec::new();
        while let Some((finding, step)) =
            deductions.advance(|finding, board| (finding.clone(), finding.to_step(board)))?
        {
            if finding.placed.is_some() {
                return Ok(lead_to(&deductions.board, &finding, step, taken));
            }
            taken.push((finding, step));
        }
        Ok(Hint::Solved)
    }
}

/// The hint for a placement, with those of the `earlier` removals that it rests on.
fn lead_to(
    board: &Board<'_>,
    placement: &Finding,
    last: Step,
    earlier: Vec<(Finding, Step)>,
) -> Hint {
    let (cell, digit) = placement.placed.expect("the finding places a digit");
    // For each cell, the digits whose absence matters.
    let mut matters = vec![0; board.open.len()];
    match placement.houses.first() {
        Some(&house) => board.houses[house]
            .cells
            .iter()
            .for_each(|&cell| matters[cell] = u64::only(digit)),
        None => matters[cell] = u64::MAX.only_if(placement.clues.is_empty()),
    }
    let mut needed = Vec::new();
    for (finding, step) in earlier.into_iter().rev() {
        if finding
            .removed
            .iter()
            .any(|&(cell, digits)| matters[cell] & digits != 0)
        {
            let in_houses = finding
                .houses
                .iter()
                .flat_map(|&house| &board.houses[house].cells);
            finding
                .cells
                .iter()
                .chain(in_houses)
                .for_each(|&cell| matters[cell] = u64::MAX);
            needed.push((finding, step));
        }
    }
    needed.reverse();

    let (place, mut cells) = scene(board, placement);
    let look = match needed
        .first()
        .map(|(finding, _)| scene(board, finding))
        .filter(|(first, _)| *first != place)
    {
        Some((first, more)) => {
            cells.extend(more);
            format!("Look at {first}, and then at {place}.")
        }
        None => format!("Look at {place}."),
    };
    let closing = match (placement.technique, placement.houses.first()) {
        (_, Some(_)) => format!("one value has only one place left in {place}"),
        (Technique::NakedSingle, _) => format!("{place} has only one value left"),
        _ => "a cage of one cell holds its own number".to_owned(),
    };
    let mut steps: Vec<Step> = needed.into_iter().map(|(_, step)| step).collect();
    let why = match steps.len() {
        0 => format!("{}.", capitalised(&closing)),
        count => {
            let sentences: String = steps.iter().map(|step| format!("{step}\n")).collect();
            format!(
                "{sentences}After {}, {closing}.",
                if count == 1 {
                    "that".to_owned()
                } else {
                    format!("those {}", counted(count, "step"))
                }
            )
        }
    };
    steps.push(last);
    cells.sort_unstable();
    cells.dedup();
    Hint::Next {
        stages: [
            look,
            why,
            format!("{} is {}.", board.cell(cell), board.symbol(digit)),
        ],
        cells: cells.into_iter().map(|cell| board.cell(cell)).collect(),
        steps,
    }
}

/// Where a finding is, in words and as cells.
fn scene(board: &Board<'_>, finding: &Finding) -> (String, Vec<usize>) {
    match (finding.clues.first(), finding.houses.first()) {
        (Some(&clue), _) => (board.clue_name(clue), board.clues[clue].cells.to_vec()),
        (_, Some(&house)) => (board.house_name(house), board.houses[house].cells.to_vec()),
        _ => (
            board.cell_names(finding.cells.first().copied()),
            finding.cells.to_vec(),
        ),
    }
}

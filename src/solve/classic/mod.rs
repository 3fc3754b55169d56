//! Classic 9×9 Sudoku, without the cost of a [`Puzzle`].

mod boxes;
mod choice;
mod lanes;
mod single;
mod sweep;
mod tally;
mod three;
mod trail;
mod transpose;

use lanes::{Batch, Tally};
pub(super) use single::Single;

use super::leftovers::Leftovers;
use super::simd::Path;
use super::{Algorithm, End, LineOutcome, Solver};
use crate::grid::{Grid, Mask, SudokuLine};
use crate::model::Primitive;
use crate::puzzle::Puzzle;

/// The bytes of a [`SudokuLine`], as the kernel reads and writes them.
type Line = [u8; 81];

/// Each cell's digits, if the puzzle has the nine boxes and `leftovers` takes all but its domains.
fn candidates<'p>(puzzle: &'p Puzzle, leftovers: &mut Leftovers<'p>) -> Option<[u16; 81]> {
    if puzzle.size() != 9 {
        return None;
    }
    let (mut open, mut boxes) = ([u16::all(9); 81], 0);
    let fits = puzzle.lower(|_, primitive| {
        if let Primitive::Domain(cell, digits) = *primitive {
            open[cell.index(9)] &= digits as u16;
        } else if let Some(bit) = primitive.square_box(3) {
            boxes |= bit;
        } else {
            return leftovers.add(primitive);
        }
        true
    });
    (fits && boxes == u64::all(9)).then_some(open)
}

/// The puzzle as a line, if it is a classic Sudoku whose cells are each given or blank.
pub(super) fn to_line(puzzle: &Puzzle) -> Option<SudokuLine> {
    let mut line = [b'.'; 81];
    let no_leftovers = &mut Leftovers::new(puzzle.value_set(), 0);
    for (byte, open) in line.iter_mut().zip(candidates(puzzle, no_leftovers)?) {
        if open != u16::all(9) {
            *byte = (open.len() == 1).then(|| b'1' + open.lowest() as u8)?;
        }
    }
    Some(SudokuLine::new(line))
}

/// The lanes do not pass through the plan, which checks the solutions of every other search.
fn solves(solution: &Line, line: &SudokuLine) -> bool {
    let digits = solution.iter().map(|byte| usize::from(byte - b'1'));
    let puzzle = Puzzle::from(line);
    (puzzle.verify(&Grid::from_digits(puzzle.value_set(), digits))).is_ok()
}

impl Solver {
    /// Counts the solutions of each line up to `limit`.
    pub(super) fn search_lines(
        &self,
        lines: &[SudokuLine],
        limit: u64,
        keeps_solutions: bool,
    ) -> impl Iterator<Item = LineOutcome> {
        let mut tallies = vec![Tally::default(); lines.len()];
        let mut solutions = vec![[0; 81]; if keeps_solutions { lines.len() } else { 0 }];
        let uses_lanes = self.algorithm == Algorithm::Auto && limit > 0 && self.step_limit > 0;
        if uses_lanes && !lines.is_empty() {
            Path::chosen().run(Batch {
                lines,
                tallies: &mut tallies,
                solutions: &mut solutions,
                limit,
                step_limit: self.step_limit.min(self.thresholds.lane_steps.into()) as u16,
            });
        }
        (tallies.into_iter().enumerate()).map(move |(index, tally)| {
            let end = match u64::from(tally.count) {
                count if uses_lanes && count == limit => End::ReachedLimit,
                _ if tally.is_exhausted => End::Exhausted,
                _ => return self.count_alone(&lines[index], tally, limit, keeps_solutions),
            };
            let solution = solutions.get(index).filter(|_| tally.count > 0);
            debug_assert!(solution.is_none_or(|solution| solves(solution, &lines[index])));
            LineOutcome {
                solution: solution.copied().map(SudokuLine::new),
                count: tally.count.into(),
                steps: tally.steps.into(),
                end,
            }
        })
    }

    #[cold]
    fn count_alone(
        &self,
        line: &SudokuLine,
        tally: Tally,
        limit: u64,
        keeps_solution: bool,
    ) -> LineOutcome {
        if tally.steps > 0 {
            log::debug!("A lane hands over after {} steps", tally.steps);
        }
        let outcome = self.count(&line.into(), limit);
        let solution = outcome.solution().filter(|_| keeps_solution).map(|grid| {
            SudokuLine::new(std::array::from_fn(|cell| b'0' + grid.values()[cell] as u8))
        });
        LineOutcome {
            solution,
            count: outcome.count,
            steps: outcome.steps,
            end: outcome.end,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, seq::SliceRandom};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::solve::simd::{Kernel, plain::Plain};

    /// Part of a solved grid, sometimes with a wrong digit.
    fn random_line(rng: &mut Xoshiro256PlusPlus) -> SudokuLine {
        let mut line = [b'.'; 81];
        for corner in [0, 30, 60] {
            let mut digits = *b"123456789";
            digits.shuffle(rng);
            (0..9).for_each(|i| line[corner + i / 3 * 9 + i % 3] = digits[i]);
        }
        let solver = Solver::new().algorithm(Algorithm::Propagate);
        // The sparsest need enough guesses for every plane of the trail.
        let kept = if rng.random_bool(0.05) {
            0.05
        } else {
            rng.random_range(0.25..0.6)
        };
        let solved = solver.solve_lines(&[SudokuLine::new(line)], 1).next();
        let mut line = (solved.unwrap().solution.unwrap().as_bytes())
            .map(|byte| if rng.random_bool(kept) { byte } else { b'.' });
        if rng.random_bool(0.3) {
            line[rng.random_range(0..81)] = rng.random_range(b'1'..=b'9');
        }
        SudokuLine::new(line)
    }

    #[test]
    fn every_simd_path_agrees_with_the_general_engine() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let lines: Vec<SudokuLine> = (0..400).map(|_| random_line(&mut rng)).collect();
        let plain = Solver::new().algorithm(Algorithm::Propagate);
        let expected: Vec<LineOutcome> = plain.count_lines(&lines, 20).collect();
        for count in [0, 1, 20] {
            assert!(expected.iter().any(|answer| answer.count == count));
        }

        let answers = |run: &dyn Fn(Batch<'_>)| {
            let mut tallies = vec![Tally::default(); lines.len()];
            let mut solutions = vec![[0; 81]; lines.len()];
            run(Batch {
                lines: &lines,
                tallies: &mut tallies,
                solutions: &mut solutions,
                limit: 20,
                step_limit: u16::MAX,
            });
            (tallies, solutions)
        };
        let lane_by_lane = answers(&|batch| batch.run::<Plain>());
        for (index, line) in lines.iter().enumerate() {
            let count = u64::from(lane_by_lane.0[index].count);
            assert_eq!(count, expected[index].count, "{line}");
            assert!(count == 0 || solves(&lane_by_lane.1[index], line), "{line}");
        }
        for path in Path::available() {
            assert!(
                answers(&|batch| path.run(batch)) == lane_by_lane,
                "{path:?}"
            );
        }
    }
}

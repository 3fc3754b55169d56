//! Local search. It can find a solution, and can never show that there is none.
//!
//! The work is a numbered series of independent runs, each with its own seed. Threads take them
//! in order and the lowest number that succeeds wins, so any number of threads gives one result.

mod genetic;
mod parameters;
mod problem;
mod rows;
mod run;
mod trajectory;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use parameters::ParameterError;
use parameters::Parameters;
pub(in crate::solve) use parameters::Setting;
use problem::{Problem, Rng};
use rand::SeedableRng;
use rows::Rows;
use run::{Never, Run, Stop, Tally};

use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::outcome::{End, LocalStats, Outcome};
use crate::solve::search::{Progress, Search};
use crate::solve::{Algorithm, Budget, GaveUp, Solver, engine};

/// The moves of all runs together, unless there is a timeout or a step limit.
const DEFAULT_MOVES: u64 = 30_000_000;

/// The moves of one run, for each cell of the grid.
const MOVES_PER_CELL: u64 = 50_000;

fn search<P: Problem>(
    algorithm: Algorithm,
    run: &mut Run<'_, P>,
    parameters: &Parameters,
) -> Never<P> {
    match algorithm {
        Algorithm::Genetic => genetic::genetic(run, parameters),
        Algorithm::HillClimb => trajectory::hill_climb(run, parameters),
        Algorithm::BetaHillClimb => trajectory::beta_hill_climb(run, parameters),
        Algorithm::GreatDeluge => trajectory::great_deluge(run, parameters),
        Algorithm::Tabu => trajectory::tabu(run, parameters),
        _ => trajectory::anneal(run, parameters),
    }
}

/// Stands where an exact search is needed.
pub(in crate::solve) struct Refusal(pub(in crate::solve) Algorithm);

impl<'p> Search<'p> for Refusal {
    fn advance(&mut self, _budget: &mut Budget) -> Result<Progress, GaveUp> {
        Err(GaveUp::Refused(self.0.cannot_count().into()))
    }

    fn solution(&self) -> Grid {
        unreachable!("`advance` never stops at a solution")
    }
}

impl Solver {
    pub(in crate::solve) fn search_locally(&self, puzzle: &Puzzle) -> Outcome {
        let (budget, mut model) = (self.budget(), puzzle.model());
        if self.propagates_first
            && let Some(open) = engine::narrowed(&model, self.thresholds.lean_listing, &budget)
        {
            model.open = open;
        }
        let (rows, parameters) = (
            Rows::new(&model),
            Parameters::new(self.algorithm, &self.settings),
        );
        let total = match (self.timeout, self.step_limit) {
            _ if !rows.has_moves() => 0,
            (None, u64::MAX) => DEFAULT_MOVES,
            (_, limit) => limit,
        };
        let length = MOVES_PER_CELL * model.open.len().max(81) as u64;

        let (next, winner, runs) = (
            AtomicU64::new(0),
            AtomicU64::new(u64::MAX),
            Mutex::new(BTreeMap::new()),
        );
        crate::threads::run(self.threads, || {
            while let index = next.fetch_add(1, Relaxed)
                && (index == 0 || index < total.div_ceil(length))
            {
                let must_stop = || winner.load(Relaxed) < index || budget.check_clock().is_err();
                let rng = Rng::seed_from_u64(self.seed ^ index.wrapping_mul(0xd134_2543_de82_ef95));
                let mut run = Run::new(&rows, rng, length.min(total - index * length), &must_stop);
                let Err(stop) = search(self.algorithm, &mut run, &parameters);
                let Tally {
                    moves, best_cost, ..
                } = run.tally;
                log::info!(
                    "run {}: best cost {best_cost} after {moves} moves",
                    index + 1
                );
                let solution = match stop {
                    Stop::Solved(state) => Some(rows.grid(&state)),
                    Stop::Interrupted => None,
                };
                winner.fetch_min(if solution.is_some() { index } else { u64::MAX }, Relaxed);
                let is_last = solution.is_some() || must_stop();
                runs.lock()
                    .expect("no thread panics while it holds the lock")
                    .insert(index, (run.tally, solution));
                if is_last {
                    break;
                }
            }
        });

        let (mut sum, mut found) = (Tally::NONE, None);
        for (index, (tally, solution)) in runs
            .into_inner()
            .expect("no thread panics while it holds the lock")
        {
            if found.is_none() {
                sum.moves += tally.moves;
                sum.restarts += tally.restarts + u64::from(index > 0);
                sum.best_cost = sum.best_cost.min(tally.best_cost);
                found = solution;
            }
        }
        let best_cost = sum.best_cost as u32;
        Outcome {
            count: found.is_some().into(),
            steps: sum.moves,
            end: if found.is_some() {
                End::ReachedLimit
            } else {
                End::GaveUp(GaveUp::NotFound { best_cost })
            },
            solution: found,
            local: Some(LocalStats {
                restarts: sum.restarts,
                best_cost,
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::SliceRandom;

    use super::*;

    /// Queens on a board of this size, one in each row and column.
    struct Queens(usize);

    fn attackers(rows: &[usize], column: usize) -> i32 {
        let attacks = |&other: &usize| {
            other != column && rows[other].abs_diff(rows[column]) == other.abs_diff(column)
        };
        (0..rows.len()).filter(attacks).count() as i32
    }

    impl Problem for Queens {
        type State = Vec<usize>;
        type Move = (usize, usize);

        fn random_state(&self, rng: &mut Rng) -> Vec<usize> {
            let mut rows: Vec<usize> = (0..self.0).collect();
            rows.shuffle(rng);
            rows
        }

        fn cost(&self, rows: &Vec<usize>) -> i32 {
            (0..self.0)
                .map(|column| attackers(rows, column))
                .sum::<i32>()
                / 2
        }

        fn random_move(&self, rng: &mut Rng) -> (usize, usize) {
            (rng.random_range(0..self.0), rng.random_range(0..self.0))
        }

        fn is_promising(&self, rows: &Vec<usize>, (a, b): (usize, usize)) -> bool {
            attackers(rows, a) + attackers(rows, b) > 0
        }

        fn delta(&self, rows: &mut Vec<usize>, change: (usize, usize)) -> i32 {
            let mut after = rows.clone();
            self.apply(&mut after, change);
            self.cost(&after) - self.cost(rows)
        }

        fn apply(&self, rows: &mut Vec<usize>, (a, b): (usize, usize)) {
            rows.swap(a, b);
        }

        fn features(&self, rows: &Vec<usize>, (a, b): (usize, usize)) -> [usize; 2] {
            [a * self.0 + rows[b], b * self.0 + rows[a]]
        }

        fn feature_count(&self) -> usize {
            self.0 * self.0
        }

        fn cross(&self, child: &mut Vec<usize>, other: &Vec<usize>, rng: &mut Rng) -> u64 {
            let column = rng.random_range(0..self.0);
            let source = child.iter().position(|&row| row == other[column]).unwrap();
            child.swap(column, source);
            1
        }
    }

    #[test]
    fn every_method_places_twelve_queens() {
        for &algorithm in Algorithm::ALL
            .iter()
            .filter(|algorithm| !algorithm.is_exact())
        {
            let mut run = Run::new(&Queens(12), Rng::seed_from_u64(7), 1_000_000, &|| false);
            let Err(Stop::Solved(rows)) =
                search(algorithm, &mut run, &Parameters::new(algorithm, &[]))
            else {
                panic!("{algorithm:?} found nothing");
            };
            assert!((0..12).all(|column| attackers(&rows, column) == 0 && rows.contains(&column)));
            assert!(run.tally.moves > 1);
        }
    }
}

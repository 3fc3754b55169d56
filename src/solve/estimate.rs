//! An estimate of a number of solutions that is too large to count.
//!
//! Pilot rounds find how many walkers make the walks agree. A last round of fresh walks then gives
//! the estimate, so that the choice of when to stop cannot bias it.

use std::f64::consts::LN_10;
use std::fmt;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Solver;
use super::budget::{Budget, GaveUp};
use super::derive::Derived;
use super::engine::Sampler;
use super::outcome::{End, Outcome};
use crate::puzzle::Puzzle;

/// A count that ends within this many steps, on a 9×9 grid, takes the place of an estimate.
const EXACT_STEPS: u64 = 20_000;

/// Where no walk finds a solution they are few, or else out of reach. Up to this many are counted.
const MOST_TO_COUNT: u64 = 1_000_000;

const FIRST_WALKERS: usize = 16;
const MORE_WALKERS_EACH_ROUND: usize = 4;

/// The walks of a round, and Student's t for a 95% interval from that many.
const PILOT: Round = Round {
    walks: 16,
    t: 2.131,
};
const LAST: Round = Round {
    walks: 64,
    t: 1.998,
};

/// Walks agree once their standard deviation is this share of their mean.
const AGREEMENT: f64 = 0.25;

/// Past this share, a few walks carry the whole estimate, and its interval cannot be trusted.
const DISAGREEMENT: f64 = 1.0;

/// Walkers are added only while a walk takes fewer steps than this, on a 9×9 grid. Walks that
/// disagree may go on for longer.
const WALK_STEPS: u64 = 8_000;
const WALK_STEPS_IN_DISAGREEMENT: u64 = 100_000;

#[derive(Clone, Copy)]
struct Round {
    walks: usize,
    t: f64,
}

/// What [`Solver::estimate`] found: a number of solutions, and an interval that holds the true
/// number 19 times in 20. It prints as `6.67e21 (95% interval: 6.52e21 to 6.83e21)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The natural logarithms of the low end, the estimate and the high end.
    logs: [f64; 3],
    exact: Option<u64>,
    /// The standard deviation of the walks, as a share of their mean.
    spread: f64,
    steps: u64,
}

impl Estimate {
    /// The estimate. Like the ends of the interval, it is infinite past 10³⁰⁸.
    pub fn value(&self) -> f64 {
        self.at(1)
    }

    /// The low end of the interval.
    pub fn low(&self) -> f64 {
        self.at(0)
    }

    /// The high end of the interval.
    pub fn high(&self) -> f64 {
        self.at(2)
    }

    /// The decimal logarithms of the low end, the estimate and the high end.
    pub fn log10(&self) -> [f64; 3] {
        self.logs.map(|log| log / LN_10)
    }

    /// The low end, the estimate and the high end as they are printed, however large.
    pub fn rounded(&self) -> [String; 3] {
        match self.exact {
            Some(count) => [count; 3].map(|count| count.to_string()),
            None => self.log10().map(rounded),
        }
    }

    /// The true number, if the solutions were few enough to count.
    pub fn exact(&self) -> Option<u64> {
        self.exact
    }

    /// Whether the samples agree well enough for the interval to be trusted.
    pub fn is_reliable(&self) -> bool {
        self.spread <= DISAGREEMENT
    }

    /// The search nodes visited.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    fn at(&self, index: usize) -> f64 {
        (self.exact).map_or(self.logs[index].exp(), |count| count as f64)
    }

    fn counted(outcome: &Outcome) -> Option<Self> {
        (outcome.end == End::Exhausted).then(|| Self {
            logs: [(outcome.count() as f64).ln(); 3],
            exact: Some(outcome.count()),
            spread: 0.0,
            steps: outcome.steps(),
        })
    }

    /// The mean of walks, unless none found a solution. Their errors are skewed upwards, and so the
    /// interval is a factor either way.
    fn of_walks(logs: &[f64], t: f64) -> Option<Self> {
        let largest = logs
            .iter()
            .copied()
            .reduce(f64::max)
            .filter(|log| log.is_finite())?;
        let (shares, count) = (
            logs.iter().map(|log| (log - largest).exp()),
            logs.len() as f64,
        );
        let mean = shares.clone().sum::<f64>() / count;
        let squares: f64 = shares.map(|share| (share / mean - 1.0).powi(2)).sum();
        let spread = (squares / (count - 1.0)).sqrt();
        // Walks that all agree still differ from the truth by rounding.
        let (log, margin) = (largest + mean.ln(), t * spread / count.sqrt() + 1e-9);
        Some(Self {
            logs: [log - margin, log, log + margin],
            exact: None,
            spread,
            steps: 0,
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, value, high] = self.rounded();
        match self.exact {
            Some(_) => write!(f, "{value} (exact)"),
            None => write!(f, "{value} (95% interval: {low} to {high})"),
        }
    }
}

/// A whole number below a million, or else three digits and a power of ten.
fn rounded(log10: f64) -> String {
    if log10 < 6.0 {
        return format!("{:.0}", 10_f64.powf(log10));
    }
    // A mantissa from 9.995 on rounds up to the next power.
    let exponent = (log10 - 9.995_f64.log10()).floor() + 1.0;
    format!("{:.2}e{exponent}", 10_f64.powf(log10 - exponent))
}

impl Solver {
    /// Estimates the number of solutions without bias, or counts them if they are few. The result
    /// depends on the [`seed`](Self::seed), and not on the number of threads.
    ///
    /// At a limit of the solver, the last finished round of samples gives a wider interval.
    ///
    /// ```
    /// use kenken::{Puzzle, Solver};
    ///
    /// let mut puzzle = Puzzle::new(6)?;
    /// puzzle.add_boxes(2, 3)?;
    /// let estimate = Solver::new().estimate(&puzzle)?;
    /// assert!((estimate.low()..estimate.high()).contains(&28_200_960.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<Estimate, GaveUp> {
        let solver = self.started();
        let steps = scaled(EXACT_STEPS, puzzle).min(self.step_limit / 2);
        let brief = solver
            .sparing(0.5)
            .threads(1)
            .step_limit(steps)
            .count(puzzle, u64::MAX);
        if let Some(refusal @ GaveUp::Refused(_)) = brief.gave_up() {
            return Err(refusal.clone());
        }
        if let Some(estimate) = Estimate::counted(&brief) {
            return Ok(estimate);
        }
        let mut spent = brief.steps();
        let estimate = match solver.sample(puzzle, &mut spent)? {
            Some(estimate) => estimate,
            None => {
                let steps_left = solver.budget().steps_left_after(spent);
                let outcome = solver.step_limit(steps_left).count(puzzle, MOST_TO_COUNT);
                let reason = outcome.gave_up().cloned().unwrap_or(GaveUp::StepLimit);
                Estimate::counted(&outcome).ok_or(reason)?
            }
        };
        Ok(Estimate {
            steps: estimate.steps + spent,
            ..estimate
        })
    }

    /// An estimate from walks alone, unless none finds a solution. It adds its steps to `spent`.
    pub(super) fn sample(
        &self,
        puzzle: &Puzzle,
        spent: &mut u64,
    ) -> Result<Option<Estimate>, GaveUp> {
        let (model, budget) = (puzzle.model(), self.budget());
        let Some(mut derived) = Derived::of(&model) else {
            return Ok(None);
        };
        derived.keep_shortest(self.thresholds.derived_per_line * model.size);
        let sampler = Sampler::new(model, derived, self.thresholds.strong_listing, &budget)?;

        let (mut walkers, mut round, mut latest) = (FIRST_WALKERS, PILOT, None);
        for number in 0.. {
            let each = budget.slice(budget.steps_left_after(*spent) / round.walks as u64);
            let (logs, steps) = match self.walks(&sampler, (number, round.walks), walkers, &each) {
                Ok(walks) => walks,
                Err(reason) => return latest.map(Some).ok_or(reason),
            };
            *spent += steps;
            latest = Estimate::of_walks(&logs, round.t);
            if round.walks == LAST.walks {
                break;
            }
            let most_steps = match latest.as_ref() {
                Some(pilot) if pilot.spread <= AGREEMENT => 0,
                Some(pilot) if pilot.spread <= 0.75 * DISAGREEMENT => WALK_STEPS,
                _ => WALK_STEPS_IN_DISAGREEMENT,
            };
            // With fewer steps than walkers, no node was left out, and more would change nothing.
            if (walkers as u64..scaled(most_steps, puzzle)).contains(&(steps / round.walks as u64))
            {
                walkers *= MORE_WALKERS_EACH_ROUND;
            } else if latest.is_some() {
                round = LAST;
            } else {
                break;
            }
        }
        Ok(latest)
    }

    /// The `count` walks of the round with this `number`, each within `budget`, and their steps.
    fn walks(
        &self,
        sampler: &Sampler<'_>,
        (number, count): (u64, usize),
        walkers: usize,
        budget: &Budget,
    ) -> Result<(Vec<f64>, u64), GaveUp> {
        let walks = crate::threads::map(self.threads, count, |walk| {
            let place = number << 32 | walk as u64;
            let seed = self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ place;
            let (mut rng, mut budget) = (Xoshiro256PlusPlus::seed_from_u64(seed), budget.clone());
            Ok((
                sampler.walk(walkers, &mut rng, &mut budget)?,
                budget.steps(),
            ))
        });
        let (logs, steps): (Vec<f64>, Vec<u64>) =
            walks.into_iter().collect::<Result<_, GaveUp>>()?;
        Ok((logs, steps.iter().sum()))
    }
}

/// A number of steps on a 9×9 grid, cut to take about as long on a larger one.
fn scaled(steps: u64, puzzle: &Puzzle) -> u64 {
    steps * 9 / puzzle.size().max(9) as u64
}

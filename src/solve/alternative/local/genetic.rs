//! A steady-state genetic algorithm.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::parameters::Parameters;
use super::problem::{Problem, Rng};
use super::run::{Never, Run, Stagnation};

/// How parents are picked, in the order of the `selection` parameter's words.
#[derive(Clone, Copy)]
enum Selection {
    /// The best of this many.
    Tournament(usize),
    /// With odds that fall as the cost rises.
    Roulette,
    Random,
}

impl Selection {
    fn pick<'s, P: Problem>(
        self,
        problem: &P,
        population: &'s [P::State],
        rng: &mut Rng,
    ) -> &'s P::State {
        let mut any = || &population[rng.random_range(0..population.len())];
        let picked = match self {
            Self::Tournament(size) => (0..size)
                .map(|_| any())
                .min_by_key(|state| problem.cost(state)),
            Self::Roulette => population
                .choose_weighted(rng, |state| 1.0 / f64::from(1 + problem.cost(state)))
                .ok(),
            Self::Random => Some(any()),
        };
        picked.unwrap_or(&population[0])
    }
}

/// Each child of two parents is mutated, and replaces the weakest unless it is weaker still.
pub(super) fn genetic<P: Problem>(run: &mut Run<'_, P>, parameters: &Parameters) -> Never<P> {
    let problem = run.problem;
    let [size, tournament, crossover, mutation] =
        ["population", "tournament", "crossover", "mutation"].map(|name| parameters.get(name));
    let selection = [
        Selection::Tournament(tournament as usize),
        Selection::Roulette,
        Selection::Random,
    ][parameters.get("selection") as usize];
    loop {
        let mut population = (0..size as usize)
            .map(|_| run.start())
            .collect::<Result<Vec<_>, _>>()?;
        let mut stagnation = Stagnation::new(parameters.get("patience"));
        loop {
            let mut child = selection.pick(problem, &population, &mut run.rng).clone();
            let mut moves = 1;
            if run.rng.random_bool(crossover) {
                let other = selection.pick(problem, &population, &mut run.rng);
                moves += problem.cross(&mut child, other, &mut run.rng);
                run.visit(&child)?;
            }
            run.spend(moves)?;
            if run.rng.random_bool(mutation) {
                let change = problem.neighbour(&child, &mut run.rng);
                run.make(&mut child, change)?;
            }

            // Among equals a random one goes, so that the population can drift.
            let (cost, first) = (
                problem.cost(&child),
                run.rng.random_range(0..population.len()),
            );
            let weakest = (first..population.len())
                .chain(0..first)
                .max_by_key(|&index| problem.cost(&population[index]));
            if let Some(weakest) = weakest.filter(|&index| cost <= problem.cost(&population[index]))
            {
                population[weakest] = child;
            }
            if !stagnation.goes_on(cost) {
                break;
            }
        }
        run.restart();
    }
}

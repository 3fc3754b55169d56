//! The five methods that move one state about.

use rand::{Rng as _, RngExt};

use super::parameters::Parameters;
use super::problem::Problem;
use super::run::{Never, Run, Stagnation};

/// Takes any move that costs nothing, and starts again when that stops helping.
pub(super) fn hill_climb<P: Problem>(run: &mut Run<'_, P>, parameters: &Parameters) -> Never<P> {
    loop {
        let (problem, mut state) = (run.problem, run.start()?);
        let mut stagnation = Stagnation::new(parameters.get("patience"));
        while stagnation.goes_on(problem.cost(&state)) {
            run.spend(1)?;
            let change = problem.random_move(&mut run.rng);
            if problem.delta(&mut state, change) <= 0 {
                run.make(&mut state, change)?;
            }
        }
        run.restart();
    }
}

/// Follows a neighbourhood move by random ones, and keeps them only if together they cost nothing.
pub(super) fn beta_hill_climb<P: Problem>(
    run: &mut Run<'_, P>,
    parameters: &Parameters,
) -> Never<P> {
    let (problem, beta, mut made) = (run.problem, parameters.get("beta"), Vec::new());
    loop {
        let mut state = run.start()?;
        let mut stagnation = Stagnation::new(parameters.get("patience"));
        while let before = problem.cost(&state)
            && stagnation.goes_on(before)
        {
            let mut change = problem.neighbour(&state, &mut run.rng);
            while run.rng.random_bool(beta) {
                run.spend(1)?;
                run.make(&mut state, change)?;
                made.push(std::mem::replace(
                    &mut change,
                    problem.random_move(&mut run.rng),
                ));
            }
            run.spend(1)?;
            if problem.cost(&state) + problem.delta(&mut state, change) <= before {
                run.make(&mut state, change)?;
                made.clear();
            }
            made.drain(..)
                .rev()
                .for_each(|change| problem.apply(&mut state, change));
        }
        run.restart();
    }
}

/// Takes any move that ends below a falling level, or that costs nothing.
pub(super) fn great_deluge<P: Problem>(run: &mut Run<'_, P>, parameters: &Parameters) -> Never<P> {
    let (problem, fall) = (run.problem, parameters.get("fall"));
    loop {
        let mut state = run.start()?;
        let mut level = f64::from(problem.cost(&state));
        while level >= 1.0 {
            run.spend(1)?;
            let change = problem.random_move(&mut run.rng);
            let delta = problem.delta(&mut state, change);
            if delta <= 0 || f64::from(problem.cost(&state) + delta) <= level {
                run.make(&mut state, change)?;
            }
            level *= 1.0 - fall;
        }
        run.restart();
    }
}

/// Takes the best of some moves, even a bad one, but does not undo a recent move unless that
/// gives the best cost yet.
pub(super) fn tabu<P: Problem>(run: &mut Run<'_, P>, parameters: &Parameters) -> Never<P> {
    let (problem, tenure, sample) = (
        run.problem,
        parameters.get("tenure") as u64,
        parameters.get("sample") as u64,
    );
    loop {
        let mut state = run.start()?;
        let mut stagnation = Stagnation::new(parameters.get("patience"));
        let mut barred_until = vec![0; problem.feature_count()];
        let (mut now, mut best) = (0, i32::MAX);
        while let cost = problem.cost(&state)
            && stagnation.goes_on(cost)
        {
            (now, best) = (now + 1, best.min(cost));
            let mut chosen = None;
            for _ in 0..sample {
                run.spend(1)?;
                let change = problem.neighbour(&state, &mut run.rng);
                let delta = problem.delta(&mut state, change);
                let is_tabu = || {
                    problem
                        .features(&state, change)
                        .iter()
                        .all(|&feature| barred_until[feature] > now)
                };
                if chosen.is_none_or(|(least, _)| delta < least)
                    && (cost + delta < best || !is_tabu())
                {
                    chosen = Some((delta, change));
                }
            }
            if let Some((_, change)) = chosen {
                run.make(&mut state, change)?;
                let until = now + 1 + run.rng.random_range(tenure / 2..=tenure);
                problem
                    .features(&state, change)
                    .into_iter()
                    .for_each(|feature| barred_until[feature] = until);
            }
        }
        run.restart();
    }
}

/// Takes a bad move with a chance that falls as it cools, and reheats once it is cold.
pub(super) fn anneal<P: Problem>(run: &mut Run<'_, P>, parameters: &Parameters) -> Never<P> {
    let (problem, mut state) = (run.problem, run.start()?);
    let [hot, cold, cooling, stage] =
        ["temperature", "final-temperature", "cooling", "stage"].map(|name| parameters.get(name));
    loop {
        for temperature in std::iter::successors(Some(hot), |now| {
            Some(now * cooling).filter(|&next| next >= cold)
        }) {
            // The chance of taking each small rise in cost, out of 2³².
            let chances: [u32; 32] = std::array::from_fn(|rise| {
                ((-(rise as f64) / temperature).exp() * f64::from(u32::MAX)) as u32
            });
            for _ in 0..stage as u64 {
                run.spend(1)?;
                let change = problem.random_move(&mut run.rng);
                let rise = problem.delta(&mut state, change).clamp(0, 31);
                if run.rng.next_u32() <= chances[rise as usize] {
                    run.make(&mut state, change)?;
                }
            }
        }
        run.restart();
    }
}

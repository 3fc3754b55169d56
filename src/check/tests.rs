//! Random mixtures of every rule in the registry, through each question about clues.

use rand::SeedableRng;

use super::{Clue, Diagnosis};
use crate::constraint::{Role, samples};
use crate::format::Format;
use crate::grid::Grid;
use crate::model::brute_force::Rng;
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, Solver};

fn first_two(puzzle: &Puzzle) -> Vec<Grid> {
    let solutions = Solver::new().algorithm(Algorithm::Dfs).solutions(puzzle);
    solutions.take(2).map(Result::unwrap).collect()
}

/// Each clue is left out of the puzzle's text, so that the others are fitted together afresh.
fn redundant(puzzle: &Puzzle, solution: &Grid) -> Vec<usize> {
    let can_go = |&index: &usize| {
        let text = (puzzle.keeping(|other| other != index)).to_text(Format::Json);
        matches!(puzzle.rule(index).role(), Role::Cage | Role::Clue)
            && (text.unwrap().parse()).is_ok_and(|rest| first_two(&rest) == [solution.clone()])
    };
    (0..puzzle.constraints().len()).filter(can_go).collect()
}

#[test]
fn the_redundant_clues_are_those_that_a_plain_search_can_spare() {
    let (mut rng, mut removed) = (Rng::seed_from_u64(6), 0);
    for number in 0..200 {
        let (puzzle, solution) = samples::unique_mixture(3 + number % 2, &mut rng);
        let solver = Solver::new().threads(1 + number % 3);
        let found = solver.redundant_clues(&puzzle).unwrap();
        let indices = Vec::from_iter(found.clues().iter().map(Clue::index));
        assert_eq!(indices, redundant(&puzzle, &solution), "{puzzle:?}");

        let minimised = solver.minimise(&puzzle).unwrap();
        assert_eq!(
            redundant(minimised.puzzle(), &solution),
            [0; 0],
            "{puzzle:?}"
        );
        assert_eq!(first_two(minimised.puzzle()), [solution]);
        removed += minimised.removed().len();
    }
    assert!(removed > 200, "only {removed} went");
}

#[test]
fn a_clash_among_any_rules_is_minimal() {
    let (mut rng, mut clashes, mut repaired) = (Rng::seed_from_u64(7), 0, 0);
    for _ in 0..1500 {
        let puzzle = samples::mixture(4, &mut rng);
        let Ok(Diagnosis::NoSolution { clash, repairs, .. }) = Solver::new().diagnose(&puzzle)
        else {
            continue;
        };
        let indices = Vec::from_iter(clash.clues().iter().map(Clue::index));
        let is_frame = |index| puzzle.rule(index).role() == Role::Frame;
        let blames_frames = indices.iter().any(|&index| is_frame(index));
        let is_frame = |index| is_frame(index) && !blames_frames;
        let count_without = |spared: Option<usize>| {
            let is_kept =
                |index| (is_frame(index) || indices.contains(&index)) && Some(index) != spared;
            first_two(&puzzle.keeping(is_kept)).len()
        };
        assert_eq!(count_without(None), 0, "{puzzle:?}");
        assert!(
            indices.iter().all(|&index| count_without(Some(index)) > 0),
            "{puzzle:?}"
        );
        clashes += 1;
        repaired += repairs.len();
    }
    assert!(clashes > 20 && repaired > 0, "{clashes} {repaired}");
}

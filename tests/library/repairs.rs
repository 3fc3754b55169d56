//! A diagnosis finds the typing mistake.

use kenken::{Diagnosis, Format, Generator, Kind, Level, Operator, Repair, Solver};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The repairs and whether some may be missing, if there is no solution.
fn repairs(text: &str) -> Option<(Vec<Repair>, bool)> {
    let (puzzle, mut watched) = (text.parse().unwrap(), Vec::new());
    let diagnosis =
        Solver::new().diagnose_watching(&puzzle, &mut |_, repair| watched.push(repair.cloned()));
    let Diagnosis::NoSolution {
        repairs,
        may_lack_repairs,
        ..
    } = diagnosis.unwrap()
    else {
        assert!(watched.is_empty());
        return None;
    };
    assert!(
        watched
            .into_iter()
            .eq([None].into_iter().chain(repairs.iter().cloned().map(Some)))
    );
    Some((repairs, may_lack_repairs))
}

/// Mistypes one clue of each puzzle many times over. Every slip that shows must be repaired.
fn check_slips(generator: Generator, mistype: impl Fn(u64, &mut Xoshiro256PlusPlus) -> u64) {
    let (mut rng, mut shown) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for puzzle in generator.puzzles(1).take(4) {
        let text = puzzle.unwrap().to_text(Format::Dat).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        let clues: Vec<(usize, [&str; 3])> = (lines.iter().enumerate())
            .filter_map(|(index, line)| {
                Some((index, Vec::from_iter(line.split(' ')).try_into().ok()?))
            })
            .filter(|(_, [_, sign, _]): &(_, [&str; 3])| "+-*/".contains(sign))
            .collect();
        for _ in 0..10 {
            let &(index, [label, sign, meant]) = clues.choose(&mut rng).unwrap();
            let typed = format!(
                "{label} {sign} {}",
                mistype(meant.parse().unwrap(), &mut rng)
            );
            let slipped = [&lines[..index], &[&typed], &lines[index + 1..]]
                .concat()
                .join("\n");
            let Some((repairs, _)) = repairs(&slipped) else {
                continue;
            };
            shown += 1;
            let is_true = |repair: &Repair| {
                repair.clue().line_number() == Some(index as u64 + 1)
                    && repair
                        .replacement()
                        .trim_end_matches(|sign: char| !sign.is_numeric())
                        == meant
            };
            assert!(repairs.iter().any(is_true), "{slipped}");
        }
    }
    assert!(shown > 25, "only {shown} slips showed");
}

#[test]
fn the_true_repair_is_offered_for_a_slip_of_any_size() {
    let kenken = Generator::new(Kind::KenKen, 6).level(Level::Hard);
    let killer = Generator::new(Kind::Killer, 9).level(Level::Medium);
    let products = kenken.clone().operators(&[Operator::Multiply]);
    for generator in [kenken, killer, products] {
        check_slips(generator.clone(), |meant, _| meant + 1);
        check_slips(generator, |_, rng| rng.random_range(1..400));
    }
}

#[test]
fn a_list_that_may_lack_repairs_says_so() {
    let alone = |size: usize| {
        let rows = format!("{}\n", ".".repeat(size)).repeat(size);
        repairs(&format!(
            "{size}\n{rows}cage * 101 r1c1 r1c2 r1c3 r2c1 r2c2"
        ))
    };
    // All 576 squares of size 4 can be looked at, but not all those of size 6.
    assert_eq!(alone(4), Some((Vec::new(), false)));
    assert_eq!(alone(6), Some((Vec::new(), true)));
}

#[test]
fn the_total_of_the_grid_settles_a_killer_without_its_solutions() {
    // Without the first cage there are too many solutions to look at, but only 45 could mend it.
    let rows: String = ('A'..='I')
        .map(|label| format!("{}\n", label.to_string().repeat(9)))
        .collect();
    let clues: String = ('B'..='I').map(|label| format!("{label} + 45\n")).collect();
    let killer = format!("9\n{rows}A + 21\n{clues}. B 3\nkiller");
    assert_eq!(repairs(&killer), Some((Vec::new(), false)));
}

//! Finds the typing mistake in a KenKen, and mends it.

use kenken::{Diagnosis, Puzzle, Solver};

/// The target of `A` should be 24.
const MISTYPED: &str = "
4
AAAB
CCDB
EFDG
EFGG
A * 42
B / 2
C * 4
D - 1
E / 2
F - 2
G + 8
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (puzzle, solver): (Puzzle, _) = (MISTYPED.parse()?, Solver::new());
    let diagnosis = solver.diagnose(&puzzle)?;
    println!("{}", serde_json::to_string(&diagnosis)?);

    let Diagnosis::NoSolution { clash, repairs, .. } = diagnosis else {
        return Err("the puzzle has a solution".into());
    };
    for clue in clash.clues() {
        println!("At fault: {clue}");
    }
    let repair = repairs.first().ok_or("no change to one clue mends it")?;
    println!("Likeliest repair: {repair}");

    if let Diagnosis::Unique { solution, .. } = solver.diagnose(&repair.apply(&puzzle)?)? {
        print!("{solution}");
    }
    Ok(())
}

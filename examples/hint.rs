//! Reviews a player's grid, gives a hint from it, and draws the next deduction.

use kenken::{Drawing, Puzzle, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = "1...\n..2.\n.3..\n...4".parse()?;
    let attempt = puzzle.read_attempt("12..\n3...\n....\n....".as_bytes())?;
    let solver = Solver::new();

    let review = solver.review(&puzzle, &attempt)?;
    let (wrong, left) = (review.mistakes().len(), review.empty_cells().len());
    println!("{wrong} mistakes, and {left} cells to go");

    // Two stages say where to look and why, and keep the value back.
    let hint = solver.hint(&puzzle, &attempt)?.show(2);
    let drawing = Drawing::new(&puzzle).attempt(&attempt);
    print!("{}", drawing.highlight(hint.cells().to_vec()).to_text());
    println!("{}", hint.stages().join("\n"));

    let mut deductions = solver.deductions(&puzzle, &attempt)?;
    let before = deductions.position();
    if let Some(step) = deductions.next().transpose()? {
        let drawing = Drawing::new(&puzzle).step(&before, &step);
        print!("{}", drawing.note(&step.to_string()).to_text());
    }
    Ok(())
}

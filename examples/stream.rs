//! Solves any number of puzzles in constant memory, with Sudoku lines on the fast path:
//! `cargo run --release --example stream < puzzles/sudoku-lines.txt`.

use std::io::{self, BufWriter, Write};

use kenken::{Reader, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut reader, solver) = (Reader::new(io::stdin()), Solver::new());
    let mut output = BufWriter::new(io::stdout().lock());
    while let Some(batch) = reader.next_batch(4096) {
        if let Some(lines) = batch.sudoku_lines() {
            for outcome in solver.solve_lines(lines, 1) {
                match outcome.solution() {
                    Some(solution) => output.write_all(solution.as_bytes())?,
                    None => write!(output, "no solution")?,
                }
                writeln!(output)?;
            }
            continue;
        }
        for puzzle in batch.puzzles() {
            let puzzle = puzzle?;
            match solver.solve(&puzzle).solution() {
                Some(solution) => write!(output, "{}", puzzle.format_answer(solution))?,
                None => writeln!(output, "no solution")?,
            }
        }
    }
    Ok(output.flush()?)
}

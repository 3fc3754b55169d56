//! Any bytes, in any format: nothing may panic or hang, and what is read must survive writing.

#![no_main]

use kenken::Format::{Dat, Fpuzzles, Iss, IssLink, Json, SudokuPad, Tatham};
use kenken::{Drawing, Format, Puzzle, Reader, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let stated = Format::ALL[bytes.len() % Format::ALL.len()];
    let puzzles = Reader::new(bytes).chain(Reader::new(bytes).format(stated));
    for puzzle in puzzles
        .flatten()
        .filter(|puzzle| puzzle.size() <= 9)
        .take(3)
    {
        let drawing = Drawing::new(&puzzle);
        assert!(!drawing.to_text().is_empty() && !drawing.to_svg().contains("NaN\""));
        let outcome = Solver::new().step_limit(20).solve(&puzzle);
        assert!(
            outcome
                .solution()
                .is_none_or(|grid| puzzle.verify(grid).is_ok())
        );
        for format in [Dat, Json, Tatham, Iss, IssLink, Fpuzzles, SudokuPad] {
            if let Ok(text) = puzzle.to_text(format) {
                let copy: Puzzle = text
                    .parse()
                    .unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert!(
                    outcome
                        .solution()
                        .is_none_or(|grid| copy.verify(grid).is_ok())
                );
            }
        }
    }
});

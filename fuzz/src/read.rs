//! Any bytes, in any format: nothing may panic or hang, and what is read must survive writing.

#![no_main]

use kenken::Format::{Dat, Fpuzzles, Iss, IssLink, Json, SudokuPad, Tatham};
use kenken::{Drawing, Format, Puzzle, Reader, Solver};

const WRITERS: [Format; 7] = [Dat, Json, Tatham, Iss, IssLink, Fpuzzles, SudokuPad];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let stated = Format::ALL[bytes.len() % Format::ALL.len()];
    let puzzles = Reader::new(bytes).chain(Reader::new(bytes).format(stated));
    // One writer or one picture for each input leaves most of the time to the readers.
    let pick = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % (WRITERS.len() + 1);
    for puzzle in puzzles
        .flatten()
        .filter(|puzzle| puzzle.size() <= 9)
        .take(2)
    {
        match WRITERS.get(pick) {
            Some(&format) => survives_writing(&puzzle, format),
            None => {
                let drawing = Drawing::new(&puzzle);
                assert!(!drawing.to_text().is_empty() && !drawing.to_svg().contains("=\"NaN"));
            }
        }
    }
});

fn survives_writing(puzzle: &Puzzle, format: Format) {
    let outcome = Solver::new().step_limit(20).solve(puzzle);
    let accepts =
        |puzzle: &Puzzle| (outcome.solution()).is_none_or(|grid| puzzle.verify(grid).is_ok());
    assert!(accepts(puzzle));
    if let Ok(text) = puzzle.to_text(format) {
        let copy = text
            .parse()
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(accepts(&copy));
    }
}

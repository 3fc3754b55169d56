//! Writes a book of new puzzles: `cargo run --example book -- book.pdf`.

use kenken::{Book, Generator, Kind, Level, Paper, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PDF to write")?;
    let (mut book, solver) = (Book::new("KenKen").paper(Paper::Letter), Solver::new());
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let generator = Generator::new(Kind::KenKen, 6).level(level);
        for puzzle in generator.puzzles(2024).limit(4) {
            book.add(puzzle?, &solver)?;
        }
    }
    std::fs::write(path, book.to_pdf().bytes())?;
    Ok(())
}

//! Writes a book of new puzzles: `cargo run --example book -- book.pdf`.

use kenken::{Book, Form, Generator, Kind, Level, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PDF to write")?;
    let mut book = Book::new("KenKen")
        .form(Form::Paperback)
        .trim_size("6x9in".parse()?);
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let generator = Generator::new(Kind::KenKen, 6).level(level);
        for puzzle in generator.puzzles(2024).limit(4) {
            book.add(puzzle?, &Solver::new())?;
        }
    }
    let pdf = book.to_pdf();
    for warning in pdf.warnings() {
        eprintln!("warning: {warning}");
    }
    std::fs::write(path, pdf.bytes())?;
    Ok(())
}

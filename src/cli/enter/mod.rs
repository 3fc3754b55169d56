//! `kenken enter`. The dialogue is on standard error, so standard output has only the solution.

mod sheet;

use std::io::BufRead;
use std::path::PathBuf;

use clap::Args;
use sheet::Sheet;

use super::message::{self, Fatal};
use super::options::Timeout;
use super::output::{Content, Output};
use super::{Status, check};
use crate::words::list;
use crate::{Cell, Diagnosis, Drawing, Editor, Format, Kind, MAX_SIZE, Puzzle};

#[derive(Args)]
pub(super) struct Arguments {
    /// Draw the solution
    #[arg(long)]
    pretty: bool,
    #[command(flatten)]
    timeout: Timeout,
}

/// The input ended before the dialogue did.
struct Ended;

fn say(text: &str) {
    message::print(&format!("{text}\n"));
}

/// Asks until `accept` takes an answer, and shows each reason why it does not.
fn ask<T>(question: &str, mut accept: impl FnMut(&str) -> Result<T, String>) -> Result<T, Ended> {
    loop {
        message::print(&(message::escaped(question) + " "));
        let mut bytes = Vec::new();
        let mut line = std::io::Read::take(std::io::stdin().lock(), 1 << 16);
        if line.read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
            say("");
            return Err(Ended);
        }
        match accept(String::from_utf8_lossy(&bytes).trim()) {
            Ok(answer) => return Ok(answer),
            Err(reason) => say(&message::escaped(reason)),
        }
    }
}

fn confirm(question: &str) -> Result<bool, Ended> {
    ask(&format!("{question} [y/n]"), |answer| {
        match &*answer.to_lowercase() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("Type y or n.".to_owned()),
        }
    })
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let ended = || Fatal::usage("the input ended before the puzzle was complete");
    let mut sheet = choose_grid().map_err(|Ended| ended())?;
    let Ok(mut puzzle) = type_grid(&mut sheet).and_then(|()| review(&mut sheet)) else {
        say(&format!("This is what was typed:\n{}", sheet.transcript()));
        return Err(ended());
    };
    let (status, solution) = loop {
        let mut text = String::new();
        let solver = arguments.timeout.solver();
        let diagnosis = match check::diagnose_aloud(&solver, &puzzle, &mut |part| text += &part) {
            Ok(Diagnosis::Unique { solution, .. }) => break (Status::Done, Some(solution)),
            Ok(diagnosis) => diagnosis,
            Err(reason) => {
                break (
                    Fatal::new(Status::GaveUp, format_args!("gave up: {reason}")).report(),
                    None,
                );
            }
        };
        say(&text);
        let edited = confirm("Edit the puzzle?")
            .and_then(|wanted| wanted.then(|| review(&mut sheet)).transpose());
        match (edited, diagnosis) {
            (Ok(Some(edited)), _) => puzzle = edited,
            (
                _,
                Diagnosis::Several {
                    solutions: [first, _],
                    ..
                },
            ) => break (Status::Done, Some(first)),
            _ => break (Status::Negative, None),
        }
    };
    if let Some(solution) = solution {
        let text = match arguments.pretty {
            true => Drawing::new(&puzzle).solution(&solution).to_text(),
            false => puzzle.format_grid(&solution),
        };
        Output::open(None, Content::Text, &[])?.save(text.as_bytes())?;
    }
    // The puzzle is solved, so input that ends here only declines to save it.
    let _ = offer_to_save(&puzzle);
    Ok(status)
}

fn choose_grid() -> Result<Sheet, Ended> {
    let kind = ask("Sudoku or KenKen? [s/k]", |answer| {
        match &*answer.to_lowercase() {
            "s" | "sudoku" => Ok(Kind::Sudoku),
            "k" | "kenken" => Ok(Kind::KenKen),
            _ => Err("Type s for Sudoku or k for KenKen.".to_owned()),
        }
    })?;
    let usual = kind.usual_size();
    let size = ask(&format!("Size? [{usual}]"), |answer| match answer.parse() {
        _ if answer.is_empty() => Ok(usual),
        Ok(size @ 1..=MAX_SIZE) if Editor::new(kind, size).is_ok() => Ok(size),
        Ok(1..=MAX_SIZE) => Err("No boxes fit that size. Try 4, 6, 9 or 16.".to_owned()),
        _ => Err(format!("Type a number from 1 to {MAX_SIZE}.")),
    })?;
    Ok(Sheet::new(kind, size))
}

fn type_grid(sheet: &mut Sheet) -> Result<(), Ended> {
    say(match sheet.is_sudoku() {
        true => "Type each value, or paste a row. A blank is `.`, or just Enter. `<` goes back.",
        false => {
            "Give each cage a letter, and type each cell's letter or paste a row. `<` goes back."
        }
    });
    while sheet.cells.len() < sheet.size * sheet.size {
        let cell = sheet.cell_at(sheet.cells.len());
        ask(&format!("{cell}:"), |line| match line {
            "<" => sheet
                .cells
                .pop()
                .map(drop)
                .ok_or("This is the first cell.".to_owned()),
            _ => sheet.type_cells(line),
        })?;
    }
    Ok(())
}

/// Asks for missing clues, shows the grid, and takes edits until the user agrees with it.
fn review(sheet: &mut Sheet) -> Result<Puzzle, Ended> {
    loop {
        while let Some(label) = sheet.unclued() {
            let question = format!(
                "Clue for {label} ({}):",
                list(sheet.cells_of(&label), "and")
            );
            ask(&question, |text| sheet.set_clue(&label, text))?;
        }
        if let Ok(puzzle) = sheet.puzzle() {
            message::print(&Drawing::new(&puzzle).to_text());
            if confirm("Is this right?")? {
                return Ok(puzzle);
            }
        }
        let question = match sheet.is_sudoku() {
            true => "Change what? (such as `r2c3 5`, or `r2c3 .` to clear it)",
            false => {
                message::print(&sheet.transcript());
                "Change what? (a cell, such as `r2c3 B`, or a clue, such as `B 12x`)"
            }
        };
        ask(question, |line| edit(sheet, line))?;
    }
}

fn edit(sheet: &mut Sheet, line: &str) -> Result<(), String> {
    let (what, new) = line
        .split_once([' ', '=', ':'])
        .map_or((line, ""), |(what, new)| (what, new.trim()));
    match Cell::parse(what) {
        _ if line.is_empty() => Ok(()),
        Some(cell) if cell.row().max(cell.column()) >= sheet.size => {
            Err(format!("{cell} is outside the grid."))
        }
        Some(cell) if !new.is_empty() => {
            sheet.cells[cell.row() * sheet.size + cell.column()] =
                sheet.read_cell(new.trim_start_matches(['=', ' ']))?;
            Ok(())
        }
        None if what.starts_with(char::is_alphabetic) && !sheet.cells_of(what).is_empty() => {
            sheet.set_clue(what, new)
        }
        _ => Err("Type a cell or a cage's letter, a space, and what it should be.".to_owned()),
    }
}

fn offer_to_save(puzzle: &Puzzle) -> Result<(), Ended> {
    let text = puzzle
        .to_text(Format::Dat)
        .expect("a cage grid holds cages, boxes and givens");
    loop {
        let path = PathBuf::from(ask(
            "Save it as? (a file name, or Enter to skip)",
            |name| Ok(name.to_owned()),
        )?);
        if ["", "n", "no"].iter().any(|word| path.as_os_str() == *word) {
            return Ok(());
        }
        if path.exists() && !confirm(&format!("Replace {}?", path.display()))? {
            continue;
        }
        let output = Output::open(Some(&path), Content::Text, &["-".into()]);
        match output.and_then(|output| output.save(text.as_bytes())) {
            Ok(()) => {
                say(&format!("Saved {}.", message::escaped(path.display())));
                return Ok(());
            }
            Err(fatal) => drop(fatal.report()),
        }
    }
}

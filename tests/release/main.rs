//! What release 0.1.0 promised: its library, its commands, and the files that it wrote.
//!
//! A failure here is a break for users, so mend the code and leave the test. Additions pass, and
//! so does whatever "What stays stable" in `docs/architecture.md` allows to change.

mod flags;
mod generate;
mod model;
mod names;
mod own_rule;
mod prune;
mod rules;
mod solve;
mod stored;
mod teach;
mod text;
mod traits;
mod transcript;

use std::path::{Path, PathBuf};

use kenken::{Cell, Grid, Puzzle};

const KENKEN: &str = include_str!("stored/kenken.dat");
const NO_SOLUTION: &str = "2\n11\n..\n";

fn kenken() -> Puzzle {
    KENKEN.parse().unwrap()
}

fn kenken_solution() -> Grid {
    grid(&[3, 2, 4, 1, 1, 4, 3, 2, 4, 1, 2, 3, 2, 3, 1, 4])
}

fn grid(values: &[i32]) -> Grid {
    Grid::from_values(values.to_vec()).unwrap()
}

/// The cell that prints as `r1c2`.
fn cell(name: &str) -> Cell {
    let (row, column) = name.strip_prefix('r').unwrap().split_once('c').unwrap();
    let [row, column] = [row, column].map(|text| text.parse::<usize>().unwrap() - 1);
    Cell::new(row, column)
}

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(cell).collect()
}

fn stored_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/stored")
}

/// The program with these space-separated arguments, run among the stored files.
fn command(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_kenken"));
    command
        .args(arguments.split_whitespace())
        .current_dir(stored_folder())
        .env_remove("RUST_LOG");
    command
}

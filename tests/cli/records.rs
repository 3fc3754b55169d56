//! Data sets, as JSON records and as CSV.

use std::fs;

use kenken::{Format, Puzzle, Solver};
use serde_json::json;

use crate::{output, run};

const HEADER: &str = "id,kind,size,level,score,seed,index,puzzle,solution\n";

fn puzzles() -> Vec<(&'static str, Puzzle)> {
    let sample = |name| fs::read_to_string(format!("puzzles/{name}.dat")).unwrap();
    let texts = [
        ("kenken", sample("kenken4")),
        ("sudoku", sample("sudoku")),
        ("sudoku", sample("sudoku16")),
        ("killer", sample("killer")),
        ("jigsaw", sample("jigsaw")),
        ("futoshiki", sample("futoshiki")),
        ("towers", sample("towers")),
        ("sudoku+thermo", sample("thermo")),
        ("sudoku+antiknight", sample("antiknight")),
        ("kenken", sample("negative-values")),
        (
            "kenken",
            "4\nAA9.\n7...\n89..\n...8\nA * 42\nvalues 6 7 8 9".replace("AA9", "AA."),
        ),
        (
            "kenken",
            "2\nA.\nA8\nA * 88\nvalues 8 11\ntitle \"Two\", by two".to_owned(),
        ),
    ];
    Vec::from(texts.map(|(kind, text)| (kind, text.parse().unwrap())))
}

/// Each puzzle as a record and as a row.
fn entries() -> Vec<[String; 2]> {
    let entry = |(index, (kind, puzzle)): (usize, (&str, Puzzle))| {
        let (id, size) = (puzzle.id().unwrap(), puzzle.size());
        let format = if kind == "sudoku" && size == 9 {
            Format::Line
        } else {
            Format::Dat
        };
        let text = puzzle.to_text(format).unwrap().trim_end().to_owned();
        let grid = Solver::new().solve(&puzzle).into_solution().unwrap();
        let values = Vec::from_iter(grid.values().iter().map(|&value| puzzle.symbol(value)));
        let solution = values.join(if values.iter().all(|value| value.len() == 1) {
            ""
        } else {
            " "
        });
        let record = json!({"id": id, "kind": kind, "size": size, "level": "easy", "score": 1.52,
            "seed": 1, "index": index, "puzzle": text, "solution": solution});
        let field = match text.contains('\n') {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text,
        };
        [
            format!("{record}\n"),
            format!("{id},{kind},{size},easy,1.52,1,{index},{field},{solution}\n"),
        ]
    };
    puzzles().into_iter().enumerate().map(entry).collect()
}

#[test]
fn records_and_rows_are_read_checked_and_sifted() {
    let entries = entries();
    let [records, rows] =
        [0, 1].map(|form| String::from_iter(entries.iter().map(|entry| &*entry[form])));
    let shards = String::from_iter(entries.iter().map(|[_, row]| format!("{HEADER}{row}")));
    let table = format!("{HEADER}{rows}");
    let puzzles = String::from_iter(
        puzzles()
            .iter()
            .map(|(_, puzzle)| puzzle.to_text(Format::Json).unwrap()),
    );
    let ids = |listing: String| Vec::from_iter(listing.lines().map(|line| line[..32].to_owned()));
    let expected = ids(run("dedupe --ids", &puzzles).out);
    for (input, format, kept) in [
        (&records, "records", &records),
        (&table, "csv", &table),
        (&shards, "csv", &table),
    ] {
        for from in [String::new(), format!("--from {format}")] {
            assert_eq!(
                ids(run(&format!("dedupe --ids {from}"), input).out),
                expected
            );
            assert_eq!(
                output(&format!("check {from}"), input),
                "solved\n".repeat(entries.len())
            );
            assert_eq!(run(&format!("dedupe {from}"), &input.repeat(2)).out, *kept);
        }
    }
}

#[test]
fn any_record_or_row_may_come_first() {
    for [record, row] in entries() {
        assert_eq!(output("check", &record), "solved\n");
        assert_eq!(output("check", &format!("{HEADER}{row}")), "solved\n");
    }
}

//! Ranges, records and shards from `generate`.

use serde_json::Value;

use crate::{output, run};

fn records(arguments: &str) -> Vec<Value> {
    let text = run(&format!("generate {arguments} --to records"), "").out;
    (text.lines().map(|line| serde_json::from_str(line).unwrap())).collect()
}

fn sizes_and_levels(records: &[Value]) -> String {
    let name = |record: &Value| {
        format!(
            "{}{}",
            record["size"],
            &record["level"].as_str().unwrap()[..1]
        )
    };
    Vec::from_iter(records.iter().map(name)).join(" ")
}

#[test]
fn ranges_share_the_count_in_rising_order() {
    let made = records("kenken --size 4-5 --difficulty easy-hard --count 8 --seed 1");
    assert_eq!(sizes_and_levels(&made), "4e 4e 4m 4h 5e 5e 5m 5h");
    assert!((0..8).all(|index| made[index]["index"] == index));
    let made = records("sudoku --size 4-9 --count 4 --seed 1");
    assert_eq!(sizes_and_levels(&made), "4e 6e 8e 9e");
    for bad in [
        "--size 9-4",
        "--size 4-20",
        "--difficulty hard-easy",
        "--count 3 --total 2",
    ] {
        assert_eq!(
            run(&format!("generate kenken --seed 1 {bad}"), "").status,
            2,
            "{bad}"
        );
    }
}

#[test]
fn a_range_skips_a_level_that_a_small_grid_lacks() {
    let arguments = "generate sudoku --size 4,9 --difficulty easy-medium --count 3 --seed 1";
    let made = run(arguments, "");
    assert!(
        made.err.contains("found no medium 4×4 sudoku"),
        "{}",
        made.err
    );
    let grades = output("grade", &made.out);
    let levels = Vec::from_iter(grades.lines().map(|line| line.split(' ').nth(1).unwrap()));
    assert_eq!((made.status, levels), (0, vec!["easy", "easy", "medium"]));
}

#[test]
fn shards_join_into_one_run() {
    for request in [
        "sudoku",
        "kenken --size 5-7 --to records",
        "--rules thermo --size 6",
    ] {
        let shard = |more: &str| output(&format!("generate {request} --seed 4 {more}"), "");
        let joined =
            shard("--count 3 --total 7 -j 3") + &shard("--start 3 --count 4 --total 7 -j 2");
        assert_eq!(joined, shard("--count 7 -j 1"), "{request}");
    }
    let tiny = run("generate sudoku --size 4 --seed 1 --start 1", "");
    assert!(tiny.err.contains("dedupe"), "{}", tiny.err);
}

#[test]
fn a_shard_with_ranges_asks_for_the_total() {
    let shard = |more: &str| run(&format!("generate kenken --seed 1 --start 1 {more}"), "").err;
    assert!(shard("--size 5-6").contains("--total"));
    assert_eq!(shard("--size 5-6 --total 4") + &shard("--size 5"), "");
}

#[test]
fn a_csv_file_without_a_table_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.csv");
    let command = format!("generate kenken --seed 1 -o {}", path.display());
    assert!(run(&command, "").err.contains("--to csv"));
    assert_eq!(run(&format!("{command} --to csv"), "").err, "");
}

#[test]
fn a_table_and_records_have_the_same_fields_and_are_read_back() {
    let request = "kenken --values 6-9 --count 2 --seed 2";
    let (table, made) = (
        output(&format!("generate {request} --to csv"), ""),
        records(request),
    );
    let keys = Vec::from_iter(made[0].as_object().unwrap().keys().map(String::as_str));
    assert_eq!(
        keys.join(","),
        "id,kind,size,level,score,seed,index,puzzle,solution"
    );
    assert_eq!(table.lines().next(), Some(&*keys.join(",")));
    let answers = output("solve", &table).replace([' ', '\n'], "");
    assert_eq!(
        answers,
        String::from_iter(
            made.iter()
                .map(|record| record["solution"].as_str().unwrap())
        )
    );
    assert!(answers.chars().all(|value| ('6'..='9').contains(&value)));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_its_puzzles_and_an_older_file() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("set.txt"), "older\n").unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_kenken"))
        .args("generate sudoku --count 1000000000 --seed 1 -j 1 -o set.txt".split(' '))
        .env("RUST_LOG", "kenken::cli=info")
        .current_dir(&folder)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    messages
        .find(|line| line.ends_with("made puzzle 2"))
        .unwrap();
    let kill = format!("kill -TERM {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let advice = messages.last().unwrap();
    assert!(!child.wait().unwrap().success());

    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let kept = read("set.part1.txt");
    let count = kept.lines().count();
    assert_eq!(read("set.txt"), "older\n");
    assert_eq!(
        kept,
        output(&format!("generate sudoku --seed 1 --count {count}"), "")
    );
    let way_on = format!("--seed 1 --start {count} --count {}", 1_000_000_000 - count);
    assert!(
        advice.contains("set.part1.txt") && advice.ends_with(&way_on),
        "{advice}"
    );
}

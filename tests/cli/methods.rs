//! The other algorithms, and `compare`.

use crate::{command, finish, run};

#[test]
fn a_local_search_reports_its_work_and_knows_its_limits() {
    let solved = run(
        "puzzles/kenken4.dat --algorithm tabu --param tenure=4 --seed 2 --stats",
        "",
    );
    assert!(
        solved.status == 0 && solved.err.contains("restarts: 0, best cost: 0"),
        "{}",
        solved.err
    );
    // There is no solution, so the end is the same however many moves fit in the time.
    let stuck = run("--algorithm anneal --timeout 1e-9", "3\n1..\n1..\n...\n");
    assert!(stuck.status == 3 && stuck.err.contains("its best cost was"));

    for (arguments, message) in [
        ("count --algorithm genetic", "cannot count"),
        ("--all --algorithm tabu", "cannot count"),
        ("--unique --algorithm tabu", "cannot count"),
        (
            "--algorithm tabu --param heat=1",
            "tabu has tenure, sample and patience",
        ),
        (
            "--algorithm tabu --param tenure=-1",
            "must be a whole number",
        ),
    ] {
        let refused = run(&format!("{arguments} puzzles/kenken4.dat"), "");
        assert!(
            refused.status == 2 && refused.err.contains(message),
            "{}",
            refused.err
        );
    }
}

#[test]
fn compare_has_a_row_and_a_line_for_each_algorithm() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg");
    let table =
        finish(command("compare puzzles/kenken4.dat --runs 2 --timeout 1e9 --plot").arg(&plot));
    assert_eq!(
        (table.status, table.out.matches(" 2/2 ").count()),
        (0, 10),
        "{}",
        table.out
    );
    assert_eq!(
        std::fs::read_to_string(plot)
            .unwrap()
            .matches("stroke-series")
            .count(),
        10
    );

    let json = run(
        "compare --json --timeout 1e9 --algorithm dfs,auto",
        "2\n11\n..\n",
    )
    .out;
    assert!(
        json.starts_with(r#"{"algorithm":"dfs","runs":1,"solved":0,"verified":0,"#)
            && json.lines().count() == 2
    );
}

#[test]
fn exact_cover_names_the_rule_that_it_cannot_hold() {
    let renban = ".Renban~R1C1~R2C2~R3C3~R4C4~R5C5~R6C6~R7C7~R8C8~R9C9";
    let ran = run("solve --algorithm exact-cover", renban);
    assert!(
        ran.status == 2 && ran.err.contains("the renban"),
        "{}",
        ran.err
    );
}

//! `enter`, with the answers piped in.

use crate::{command, finish, run};

#[test]
fn a_sudoku_is_typed_corrected_solved_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let answers =
        "s\n5\n4\n1\n7\n\n3\n<\n.\n.\n..2\n..2.\n0 3 0 0\n...3\nn\nr9c9 1\nr4c4 4\ny\nmine.dat\n";
    let run = finish(command("enter").current_dir(&folder).write_stdin(answers));
    assert_eq!(
        (run.status, run.out.as_str()),
        (0, "1 2 4 3\n3 4 2 1\n4 3 1 2\n2 1 3 4\n"),
        "{}",
        run.err
    );
    for complaint in [
        "No boxes fit",
        "`7` is not a value",
        "That is 3 cells",
        "outside the grid",
    ] {
        assert!(run.err.contains(complaint), "{complaint}");
    }
    let saved = std::fs::read_to_string(folder.path().join("mine.dat")).unwrap();
    assert_eq!(saved, "4\n1...\n..2.\n.3..\n...4\n. B 2\n");
}

#[test]
fn a_kenken_with_a_wrong_clue_can_be_mended() {
    let run = run(
        "enter",
        "k\n3\n13B\nCDB\nCDD\nwhat\n1-\n5+\n7x\ny\ny\nn\nD 2x\ny\n\n",
    );
    assert!(
        run.err.contains("is not a clue") && run.err.contains("change the 7× cage at r2c2 to 2×"),
        "{}",
        run.err
    );
    assert_eq!((run.status, run.out.as_str()), (0, "1 3 2\n2 1 3\n3 2 1\n"));
}

#[test]
fn input_that_ends_early_shows_what_was_typed() {
    let run = run("enter", "s\n4\n12..\n3\n");
    assert!(
        run.status == 2 && run.err.contains("1 2 . .\n3\n"),
        "{}",
        run.err
    );
}

//! What `-o` and `--plot` do to files.

#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const PUZZLE: &str = "2\n1.\n..\n";
const ANSWER: &str = "1 2\n2 1\n";
const OLD: &str = "an older and longer answer\n";

/// A folder with a puzzle under several names, an attempt at it, and an older output.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [
            ("p", PUZZLE),
            ("puzzle.dat", PUZZLE),
            ("attempt", ANSWER),
            ("old", OLD),
        ] {
            fs::write(folder.path(name), text).unwrap();
        }
        fs::hard_link(folder.path("p"), folder.path("hard")).unwrap();
        symlink("p", folder.path("soft")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn contents(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        (entries.map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        }))
        .collect()
    }

    fn shell(&self, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        let script = format!("exec \"$0\" {arguments}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kenken")]);
        shell.current_dir(&self.0).stdin(Stdio::null());
        shell
    }

    /// The status and the messages.
    fn run(&self, arguments: &str) -> (i32, String) {
        let output = self.shell(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    #[track_caller]
    fn changes_nothing(&self, arguments: &str, status: i32, message: &str) {
        let before = self.contents();
        let run = self.run(arguments);
        assert!(
            run.0 == status && run.1.contains(message),
            "{arguments}: {run:?}"
        );
        assert_eq!(self.contents(), before, "{arguments}");
    }
}

#[test]
fn no_command_writes_over_an_input_by_any_name() {
    let folder = Folder::new();
    let refuses =
        |arguments: &str| folder.changes_nothing(arguments, 2, "both the input and the output");
    for command in [
        "solve",
        "solve --all",
        "count",
        "check",
        "convert --to dat",
        "explain",
        "hint",
        "grade",
        "render",
        "book",
        "compare",
    ] {
        for files in [
            "p -o p",
            "p -o hard",
            "p -o soft",
            "soft -o ./p",
            "- -o p < p",
            "-o hard < p",
            "p >> p",
            "p -o /dev/stdout >> p",
        ] {
            refuses(&format!("{command} {files}"));
        }
        // The default input. `render` refuses it for its ending.
        folder.changes_nothing(&format!("{command} -o puzzle.dat"), 2, ".dat");
    }
    for command in ["check", "hint"] {
        for files in [
            "p attempt -o p",
            "p attempt -o attempt",
            "p - -o attempt < attempt",
        ] {
            refuses(&format!("{command} {files}"));
        }
    }
    refuses("compare p --plot p");
    for files in [
        "--plot old -o old",
        "--plot new -o ./new",
        "--plot old >> old",
    ] {
        folder.changes_nothing(&format!("compare p {files}"), 2, "are the same file");
    }
}

#[test]
fn a_run_without_an_answer_leaves_the_old_output() {
    let folder = Folder::new();
    fs::write(folder.path("clash"), "2\n11\n..\n").unwrap();
    fs::write(folder.path("bad"), "2\nA\n").unwrap();
    for command in [
        "solve",
        "solve --json",
        "solve --all",
        "grade",
        "explain",
        "hint",
        "book",
    ] {
        folder.changes_nothing(&format!("{command} clash -o old"), 1, "no solution");
        folder.changes_nothing(&format!("{command} bad -o old"), 2, "bad:");
        folder.changes_nothing(&format!("{command} bad -o new"), 2, "bad:");
    }
    assert_eq!(folder.run("clash -o new").0, 1);
    assert_eq!(folder.read("new"), "no solution\n");
}

#[test]
fn an_ending_agrees_with_the_content() {
    let folder = Folder::new();
    for arguments in [
        "compare p --plot r.pdf",
        "render p --pretty -o r.pdf",
        "render p --pretty -o r.SVG",
        "book p -o r.svg",
        "book p -o r.txt",
        "p -o r.pdf",
        "p -o r.json",
        "convert --to dat p -o r.json",
        "generate kenken --seed 1 -o r.png",
    ] {
        folder.changes_nothing(arguments, 2, "would hold");
    }
    for (arguments, name, start) in [
        ("convert --to json p -o", "r.json", "{"),
        ("--json p -o", "r.txt", "{"),
        ("compare p --plot", "r.svg", "<"),
        ("book p -o", "r.pdf.part", "%PDF"),
    ] {
        assert_eq!(folder.run(&format!("{arguments} {name}")).0, 0);
        assert!(
            folder.contents()[name].starts_with(start.as_bytes()),
            "{name}"
        );
    }
}

#[test]
fn links_are_written_through() {
    let folder = Folder::new();
    fs::hard_link(folder.path("old"), folder.path("twin")).unwrap();
    symlink("old", folder.path("to-old")).unwrap();
    symlink("new", folder.path("to-new")).unwrap();
    for link in ["to-old", "to-new"] {
        assert_eq!(folder.run(&format!("p -o {link}")), (0, String::new()));
        assert!(folder.path(link).is_symlink());
    }
    assert_eq!(
        ["old", "twin", "new"].map(|name| folder.read(name)),
        [ANSWER; 3]
    );
    // The content may grow as well as shrink.
    assert_eq!(folder.run("p p -o twin").0, 0);
    assert_eq!(folder.read("old"), [ANSWER; 2].join("\n"));
}

#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let folder = Folder::new();
    symlink("/dev/stdout", folder.path("out")).unwrap();
    for output in ["out >> old", "/dev/stdout >> old", "/dev/fd/3 3>> old"] {
        assert_eq!(folder.run(&format!("p -o {output}")).0, 0);
    }
    assert_eq!(folder.read("old"), OLD.to_owned() + &ANSWER.repeat(3));
}

#[test]
fn a_regular_file_under_dev_is_replaced() {
    let Ok(file) = tempfile::NamedTempFile::new_in("/dev/shm") else {
        return;
    };
    fs::write(&file, OLD).unwrap();
    assert_eq!(
        Folder::new()
            .run(&format!("p -o {}", file.path().display()))
            .0,
        0
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), ANSWER);
}

#[test]
fn a_run_that_is_killed_leaves_nothing_behind() {
    let folder = Folder::new();
    let before = folder.contents();
    let mut shell = folder.shell("-j 1 -o old");
    let mut child = shell
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The message about the second line shows that the first has been answered.
    let lines = format!("1{}\n11{}\n", ".".repeat(80), ".".repeat(79));
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all(lines.as_bytes())
        .unwrap();
    let mut message = String::new();
    BufReader::new(child.stderr.as_mut().unwrap())
        .read_line(&mut message)
        .unwrap();
    assert!(message.contains("no solution"), "{message}");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.contents(), before);
}

#[test]
fn a_file_that_cannot_be_made_is_reported_before_any_input_is_read() {
    let folder = Folder::new();
    File::create(folder.path("empty")).unwrap();
    for output in ["missing/out", "new/", ".", "old/out"] {
        folder.changes_nothing(&format!("empty -o {output}"), 2, "cannot write");
    }
}

#[test]
fn an_interrupt_waits_until_the_new_content_is_in() {
    let folder = Folder::new();
    fs::write(folder.path("empty"), format!("6\n{}", "......\n".repeat(6))).unwrap();
    let mut child = folder
        .shell("empty --all --limit 100000 -o old")
        .spawn()
        .unwrap();
    let length = || folder.path("old").metadata().unwrap().len();
    let mut signaller = Command::new("sh");
    signaller.args(["-c", &format!("read line; kill -TERM {}", child.id())]);
    let mut signaller = signaller.stdin(Stdio::piped()).spawn().unwrap();
    while length() == OLD.len() as u64 {
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success() && length() != OLD.len() as u64);
        }
    }
    // A child that has been waited for no longer owns its id.
    if child.try_wait().unwrap().is_some() {
        signaller.kill().unwrap();
    }
    signaller.wait().unwrap();
    child.wait().unwrap();
    assert_eq!(length(), 100_000 * 73 - 1);
}

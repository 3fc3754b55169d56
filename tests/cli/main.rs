//! Tests of the program, as a user or a script runs it.

mod answers;
mod book;
mod check;
mod dedupe;
mod enter;
mod files;
mod forms;
mod generate;
mod links;
mod methods;
mod print;
mod records;
mod setter;
mod shell;
mod solve;
mod teach;
mod text;

use assert_cmd::Command;

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The program with these space-separated arguments.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kenken"));
    command
        .args(arguments.split_whitespace())
        .env_remove("RUST_LOG");
    command
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(arguments: &str, input: &str) -> Run {
    finish(command(arguments).write_stdin(input))
}

/// The output of a run that must succeed without a message.
#[track_caller]
fn output(arguments: &str, input: &str) -> String {
    let run = run(arguments, input);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{arguments}");
    run.out
}

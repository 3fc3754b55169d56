//! The command line. It is not part of the library's API.

mod book;
mod candidates;
mod check;
mod compare;
mod convert;
mod count;
mod dedupe;
mod enter;
mod explain;
mod generate;
mod grade;
mod hint;
mod input;
mod message;
mod minimise;
mod options;
mod output;
mod pairing;
mod pipeline;
mod render;
mod report;
mod shell;
mod solve;
mod verdict;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use message::Fatal;

/// The exit status. The highest in a batch wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Done = 0,
    /// No solution, no unique one where that was asked, or a wrong attempt.
    Negative = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// Solves KenKen, Sudoku of any size and other Latin-square puzzles.
///
/// `kenken FILE...` is short for `kenken solve FILE...`.
#[derive(Parser)]
#[command(
    name = "kenken",
    bin_name = "kenken",
    version,
    after_help = "Exit status: 0 done, 1 no solution or not unique, 2 bad input, 3 gave up."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the solution of each puzzle (the default command)
    Solve(solve::Arguments),
    /// Print the number of solutions of each puzzle
    Count(count::Arguments),
    /// Say whether a puzzle is sound, what is wrong in an attempt at it, or which answers are right
    Check(check::Arguments),
    /// Print the values that each cell has in some solution
    Candidates(candidates::Arguments),
    /// Take clues out of a puzzle until no more can go
    #[command(visible_alias = "minimize")]
    Minimise(minimise::Arguments),
    /// Write the same puzzles in another format
    Convert(convert::Arguments),
    /// Leave out the puzzles that repeat an earlier one in disguise
    Dedupe(dedupe::Arguments),
    /// List the deductions that solve a puzzle
    Explain(explain::Arguments),
    /// Show the next step from your own position
    Hint(hint::Arguments),
    /// Print each puzzle's score, level and hardest technique
    Grade(grade::Arguments),
    /// Make new puzzles with one solution each
    Generate(generate::Arguments),
    /// Draw a puzzle, its solution or a step, as SVG or PDF
    Render(render::Arguments),
    /// Make a PDF book of puzzles with an answer key
    Book(book::Arguments),
    /// Run several algorithms on the same puzzles
    Compare(compare::Arguments),
    /// Type in a Sudoku or a KenKen, and solve it
    Enter(enter::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(shell::Arguments),
    /// Print the man page
    Man,
}

/// Runs the program.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os().collect()))
}

/// Runs the program on a command line, which starts with its name, and returns the exit status.
pub fn run(words: Vec<OsString>) -> u8 {
    env_logger::Builder::from_default_env().init();
    let result = match parse(&with_command(words)).command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Count(arguments) => count::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Candidates(arguments) => candidates::run(&arguments),
        Command::Minimise(arguments) => minimise::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Dedupe(arguments) => dedupe::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Hint(arguments) => hint::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Book(arguments) => book::run(&arguments),
        Command::Enter(arguments) => enter::run(&arguments),
        Command::Completions(arguments) => shell::completions(&arguments, Arguments::command()),
        Command::Man => shell::man(Arguments::command()),
    };
    result.unwrap_or_else(Fatal::report) as u8
}

/// Ends the program if the words are wrong, or ask for help.
fn parse(words: &[OsString]) -> Arguments {
    Arguments::try_parse_from(words).unwrap_or_else(|refusal| {
        // The refusal quotes the words as they are, so ask again with words that are safe to show.
        let safe = words.iter().map(|word| message::escaped(word.display()));
        Arguments::try_parse_from(safe)
            .err()
            .unwrap_or(refusal)
            .exit()
    })
}

/// Puts the command first, since it may follow an option or be left out.
fn with_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let program = Arguments::command();
    let is_command = |word: &OsString| word == "help" || program.find_subcommand(word).is_some();
    let is_about = |word: &OsString| {
        ["-h", "--help", "-V", "--version"]
            .iter()
            .any(|flag| word == flag)
    };
    if words.is_empty()
        || words
            .get(1)
            .is_some_and(|word| is_command(word) || is_about(word))
    {
        return words;
    }
    let later = (2..words.len()).find(|&index| {
        is_command(&words[index])
            && !std::path::Path::new(&words[index]).exists()
            && !["-o", "--output"]
                .iter()
                .any(|flag| words[index - 1] == *flag)
    });
    let command = later.map_or_else(|| "solve".into(), |index| words.remove(index));
    words.insert(1, command);
    words
}

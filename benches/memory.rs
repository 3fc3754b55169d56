//! The peak memory of the commands whose input or output is far larger than they may hold.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const LIMIT_MB: u64 = 100;

fn write_million_lines(file: &mut dyn Write) -> io::Result<()> {
    let mut lines = include_str!("../puzzles/sudoku-lines.txt").lines();
    let line = lines.find(|line| !line.starts_with('#')).unwrap();
    (0..1_000_000).try_for_each(|_| writeln!(file, "{}", &line[..81]))
}

/// A cyclic Latin square without the triangle in one corner, which singles fill from its edge.
fn write_large_square(file: &mut dyn Write) -> io::Result<()> {
    writeln!(file, "64")?;
    for row in 0..64 {
        let cell = |column: usize| match row + column {
            ..32 => ".".to_owned(),
            sum => (sum % 64 + 1).to_string(),
        };
        writeln!(file, "{}", Vec::from_iter((0..64).map(cell)).join(" "))?;
    }
    Ok(())
}

fn measure(arguments: &str, input: &Path) -> io::Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kenken"));
    command.args(arguments.split(' ')).arg(input);
    let started = Instant::now();
    let used = command.stdout(Stdio::null()).spawn()?.wait4()?;
    let megabytes = used.rusage.maxrss.div_ceil(1_000_000);
    println!(
        "{arguments:24} {megabytes:4} MB in {:.2?}",
        started.elapsed()
    );
    assert!(used.status.success() && megabytes < LIMIT_MB);
    Ok(())
}

fn main() -> io::Result<()> {
    let input = Path::new(env!("CARGO_TARGET_TMPDIR")).join("memory-input");
    let fill = |write: fn(&mut dyn Write) -> io::Result<()>| {
        let mut file = BufWriter::new(File::create(&input)?);
        write(&mut file).and_then(|()| file.flush())
    };
    fill(write_million_lines)?;
    for arguments in ["solve", "render --number 1", "render --number 1000000"] {
        measure(arguments, &input)?;
    }
    fill(write_large_square)?;
    measure("explain --pretty", &input)
}

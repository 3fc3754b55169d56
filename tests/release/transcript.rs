//! Replays the files in `transcripts/`, which hold each command's status and standard output.
//!
//! | Line | Meaning |
//! |---|---|
//! | `$ kenken ARGUMENTS` | Starts a case, which runs in `stored/` |
//! | `< TEXT` | Its standard input, with `\n` for a line end |
//! | `? STATUS` | Its exit status. The lines that follow are its output. |
//! | `# TEXT` | A comment |
//!
//! In the output, `…` stands for any text. Under `--json` each line is a pattern for [`fits`],
//! and a last line of `…` repeats the pattern above it.

use serde_json::Value as Json;

use crate::command;

/// Whether `actual` has all that `pattern` has. An object may have more keys, `"<type>"` is any
/// value of that type, `["<each>", P]` is a list whose items fit `P`, and `["<null or>", P]` is
/// `null` or fits `P`.
fn fits(pattern: &Json, actual: &Json) -> bool {
    match (pattern, actual) {
        _ if pattern[0] == "<null or>" => actual.is_null() || fits(&pattern[1], actual),
        (Json::Object(pattern), Json::Object(actual)) => (pattern.iter())
            .all(|(key, pattern)| actual.get(key).is_some_and(|value| fits(pattern, value))),
        (Json::Array(pattern), Json::Array(items)) => match &pattern[..] {
            [each, pattern] if each == "<each>" => items.iter().all(|item| fits(pattern, item)),
            _ => {
                pattern.len() == items.len()
                    && pattern
                        .iter()
                        .zip(items)
                        .all(|(pattern, item)| fits(pattern, item))
            }
        },
        _ if pattern == "<string>" => actual.is_string(),
        _ if pattern == "<integer>" => actual.is_i64(),
        _ if pattern == "<number>" => actual.is_number(),
        (Json::String(pattern), Json::String(text)) => text_fits(pattern, text),
        _ => pattern == actual,
    }
}

fn text_fits(pattern: &str, text: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('…') else {
        return pattern == text;
    };
    text.strip_prefix(start).is_some_and(|rest| {
        (0..=rest.len()).any(|skip| {
            rest.get(skip..)
                .is_some_and(|rest| text_fits(pattern, rest))
        })
    })
}

fn json_fits(patterns: &[&str], output: &str) -> bool {
    let (mut patterns, lines) = (patterns.to_vec(), output.lines().collect::<Vec<_>>());
    if let [.., repeated, "…"] = patterns[..] {
        patterns.pop();
        patterns.resize(lines.len().max(patterns.len()), repeated);
    }
    let line_fits = |(pattern, line): (&&str, &&str)| {
        let pattern = serde_json::from_str(pattern).unwrap();
        serde_json::from_str(line).is_ok_and(|actual| fits(&pattern, &actual))
    };
    patterns.len() == lines.len() && patterns.iter().zip(&lines).all(line_fits)
}

fn replay(transcript: &str) {
    let mut failures = String::new();
    for case in transcript.split("$ kenken").skip(1) {
        let mut lines = case
            .trim_end()
            .lines()
            .filter(|line| !line.starts_with("# "))
            .peekable();
        let arguments = lines.next().unwrap();
        let input = lines
            .next_if(|line| line.starts_with("< "))
            .map_or("", |line| &line[2..]);
        let status = lines.next().unwrap().strip_prefix("? ").unwrap();
        let mut expected: Vec<&str> = lines.collect();
        while expected.pop_if(|line| line.is_empty()).is_some() {}

        let run = command(arguments)
            .write_stdin(input.replace("\\n", "\n"))
            .output()
            .unwrap();
        let output = String::from_utf8(run.stdout).unwrap();
        let output_fits = match arguments.contains("--json") {
            true => json_fits(&expected, &output),
            false => text_fits(
                &expected
                    .iter()
                    .map(|line| format!("{line}\n"))
                    .collect::<String>(),
                &output,
            ),
        };
        if !output_fits || run.status.code() != status.parse().ok() {
            failures += &format!(
                "expected: $ kenken{case}\nfound: {}\n{output}\n",
                run.status
            );
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn solving_and_counting() {
    replay(include_str!("transcripts/solve.txt"));
}

#[test]
fn checking_and_teaching() {
    replay(include_str!("transcripts/teach.txt"));
}

#[test]
fn making_and_converting() {
    replay(include_str!("transcripts/make.txt"));
}

#[test]
fn json_keys() {
    replay(include_str!("transcripts/json.txt"));
}

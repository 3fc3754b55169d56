//! Users' text stays text on a terminal.

use crate::{command, finish, output};

#[test]
fn no_message_has_a_raw_control_character() {
    const TEXT: &str = "x\u{1b}[31m\u{9b}\u{202e}\ny";
    let key = r#"{"version":1,"size":4,"rules":[],"x\u001b[31m":1}"#;
    let kind = r#"{"version":1,"size":4,"rules":[{"type":"x\u001b[31m"}]}"#;
    let cases = [
        ("check", "-", key),
        ("solve", "-", kind),
        ("solve", TEXT, ""),
        ("hint", TEXT, ""),
        ("solve -o", &format!("{TEXT}/out"), ""),
        ("render -o", &format!("out.{TEXT}"), ""),
        ("solve --algorithm tabu --param", TEXT, ""),
        ("solve --algorithm", TEXT, ""),
        ("solve", &format!("--{TEXT}"), ""),
    ];
    for (arguments, last, input) in cases {
        let mut command = command(arguments);
        // Without colour forced on, some messages would lose their escapes only to the pipe.
        command
            .arg(last)
            .env("RUST_LOG", "info")
            .env("CLICOLOR_FORCE", "1");
        let run = finish(command.write_stdin(input));
        let is_raw = run.err.contains("x\u{1b}[31m") || run.err.contains(['\u{9b}', '\u{202e}']);
        assert!(
            !is_raw && run.err.contains(r"x\u{1b}[31m"),
            "{arguments}: {:?}",
            run.err
        );
    }
}

#[test]
fn wide_symbols_line_up() {
    let drawn = "\
┏━━━━━┯━━━━━┓
┃ 一  │ 二  ┃
┠─────┼─────┨
┃ 二  │ 一  ┃
┗━━━━━┷━━━━━┛
The values are 一 and 二.
";
    assert_eq!(
        output("--pretty", "2\n..\n..\nsymbols 一二\ngiven r1c1 一\n"),
        drawn
    );
}

#[test]
fn the_caret_allows_for_wide_characters() {
    let run = crate::run("", "2\n一一\n..\n一 + x\n");
    let caret = run.err.lines().last().unwrap();
    let narrow = crate::run("", "2\nAA\n..\nA + x\n").err;
    assert_eq!(caret.len(), narrow.lines().last().unwrap().len() + 1);
}

//! Messages for standard error.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Status;
use crate::{ExplainError, Format, ParseError, WriteError};

/// The most characters of a bad line to show on either side of the fault.
const CONTEXT: usize = 90;

pub(super) fn error(text: impl Display) -> String {
    labelled("error", AnsiColor::Red, text)
}

pub(super) fn warning(text: impl Display) -> String {
    labelled("warning", AnsiColor::Yellow, text)
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) -> String {
    let is_coloured = io::IsTerminal::is_terminal(&io::stderr())
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let style = if is_coloured {
        colour.on_default().bold()
    } else {
        Style::new()
    };
    format!("{style}{label}:{style:#} {}\n", escaped(text))
}

/// Text that a terminal only shows. What could move the cursor, start a line or turn the direction
/// of writing is spelt out, as in `\u{1b}`.
pub(super) fn escaped(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        let is_layout = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character.is_control() || is_layout {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// The place and cause, and the line with a caret under the fault.
pub(super) fn parse_error(file: &str, fault: &ParseError) -> String {
    let (line, column) = (fault.line(), fault.column());
    let mut text = error(format_args!("{file}:{line}:{column}: {}", fault.message()));
    if !fault.source_line().is_empty() {
        let skipped = (column - 1).saturating_sub(CONTEXT);
        let shown = |length: usize| {
            let characters = fault.source_line().chars().skip(skipped).take(length);
            escaped(String::from_iter(characters).replace('\t', " "))
        };
        let (margin, indent) = (line.to_string().len(), shown(column - 1 - skipped).width());
        text += &format!("  {line} | {}\n", shown(2 * CONTEXT));
        text += &format!("  {:margin$} | {:indent$}^\n", "", "");
    }
    text
}

pub(super) fn cannot_read(file: &str, cause: impl Display) -> String {
    error(format_args!("cannot read {file}: {cause}"))
}

pub(super) fn cannot_hold(format: Format, error: &WriteError) -> String {
    format!(
        "the {} format cannot hold {}",
        format.name(),
        error.obstacle()
    )
}

/// Writes to standard error. If that is closed there is nobody to tell.
pub(super) fn print(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// What ends a whole run.
#[derive(Debug)]
pub(super) struct Fatal {
    text: String,
    status: Status,
    /// The same in JSON, if the input is at fault.
    json: Option<String>,
}

/// Bad input, with the keys that it has in a batch.
#[derive(Serialize)]
struct BadInput<'a> {
    file: &'a str,
    line: u64,
    status: &'static str,
    message: &'a str,
}

impl Fatal {
    pub(super) fn new(status: Status, text: impl Display) -> Self {
        Self {
            text: error(text),
            status,
            json: None,
        }
    }

    pub(super) fn usage(text: impl Display) -> Self {
        Self::new(Status::BadInput, text)
    }

    pub(super) fn bad_input(file: &str, error: &ParseError) -> Self {
        Self::of_input(
            parse_error(file, error),
            file,
            error.line(),
            error.message(),
        )
    }

    pub(super) fn cannot_read(file: &str, cause: &io::Error) -> Self {
        Self::of_input(cannot_read(file, cause), file, 0, &cause.to_string())
    }

    fn of_input(text: String, file: &str, line: u64, message: &str) -> Self {
        let fault = BadInput {
            file,
            line,
            status: "error",
            message,
        };
        Self {
            text,
            status: Status::BadInput,
            json: serde_json::to_string(&fault).ok(),
        }
    }

    pub(super) fn json(&self) -> Option<&str> {
        self.json.as_deref()
    }

    pub(super) fn unexplained(place: &str, error: &ExplainError) -> Self {
        let status = if matches!(error, ExplainError::GaveUp(_)) {
            Status::GaveUp
        } else {
            Status::Negative
        };
        Self::new(status, format_args!("{place}: {error}"))
    }

    pub(super) fn cannot_write(name: impl Display, cause: &io::Error) -> Self {
        match cause.kind() {
            // Whoever was reading has all that they want.
            io::ErrorKind::BrokenPipe => Self {
                text: String::new(),
                status: Status::Done,
                json: None,
            },
            _ => Self::usage(format_args!("cannot write {name}: {cause}")),
        }
    }

    pub(super) fn status(&self) -> Status {
        self.status
    }

    pub(super) fn with_note(mut self, note: impl Display) -> Self {
        self.text += &labelled("note", AnsiColor::Cyan, note);
        self
    }

    pub(super) fn report(self) -> Status {
        print(&self.text);
        self.status
    }
}

//! Where a JSON object ends, and the puzzle in one that is not in our own format.

use serde_json::{Map, Value};

use super::named::{self, Role};
use crate::format::Format;
use crate::format::lines::Lines;
use crate::format::notes::{Answer, Notes, Passage};
use crate::format::piece::Piece;
use crate::format::setters::fpuzzles;
use crate::format::text_line::TextLine;

/// Whether an object starts on a line, even if it has lost its `{`.
pub(in crate::format) fn is_start(line: &TextLine) -> bool {
    let text = line.trimmed();
    text.starts_with('{')
        || text.starts_with("\"version\":")
        || text.starts_with('"')
            && text.contains("\": ")
            && text.ends_with([',', '['])
            && line.indent() > 0
        || text.ends_with('}') && text.contains("\":") && !text.contains("://")
}

/// The first key of the object that starts at the next line.
fn first_key(lines: &mut Lines<'_>) -> Option<String> {
    let is_bare = lines.peek(0)?.trimmed() == "{";
    Some(
        lines
            .peek(is_bare.into())?
            .text
            .split('"')
            .nth(1)?
            .to_owned(),
    )
}

/// Follows the brackets through `text`. Returns the end of the `}` that closes the last, if one
/// does, or else whether the text ends inside a string.
fn close(text: &str, depth: &mut isize) -> Result<usize, bool> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'"' if !is_escaped => is_quoted = !is_quoted,
            b'{' | b'[' if !is_quoted => *depth += 1,
            b'}' | b']' if !is_quoted => *depth -= 1,
            _ => {}
        }
        if byte == b'}' && *depth <= 0 && !is_quoted {
            return Ok(index + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    Err(is_quoted)
}

/// Takes the lines of one object, and leaves what follows it on the last. One that is never
/// closed ends at a line that stands no deeper, and could not go on from the line before.
pub(in crate::format) fn take(
    lines: &mut Lines<'_>,
    is_listed: bool,
    is_puzzle: fn(&TextLine) -> bool,
) -> Vec<TextLine> {
    let (key, mut taken) = (first_key(lines), Vec::<TextLine>::new());
    let mut depth =
        (lines.peek(0)).map_or(0, |first| isize::from(!first.trimmed().starts_with('{')));
    let mut is_in_string = false;
    while let Some(line) = lines.peek(0).cloned() {
        if !line.is_blank()
            && let Some(last) = taken.iter().rfind(|line| !line.is_blank())
            && line.indent() <= taken[0].indent()
        {
            let wants_value = last.trimmed().ends_with(['[', ',', ':']) && !is_in_string;
            let is_next = match line.trimmed().as_bytes()[0] {
                b'}' | b']' | b',' | b'\'' => false,
                b'"' => {
                    is_in_string && taken.len() == 1
                        || line.trimmed().starts_with("\"version\":")
                            && taken[0].text.contains("\"version\":")
                }
                b'{' => !wants_value || first_key(lines) == key,
                _ => match taken.len() {
                    1 => !wants_value || is_puzzle(&line),
                    count => {
                        taken[count - 1].is_blank() && (!wants_value || count == 2)
                            || is_puzzle(&line)
                    }
                },
            };
            if is_next {
                break;
            }
        }
        lines.next();
        match close(&line.text, &mut depth) {
            // Outside a list, an object that closes early has lost a bracket, or gained one.
            Ok(end) if is_listed || line.part(&line.text[end..]).is_void() => {
                taken.push(line.part(&line.text[..end]));
                lines.put_back_rest(line.part(&line.text[end..]));
                break;
            }
            Ok(_) if taken.is_empty() => return vec![line],
            Ok(_) => is_in_string = false,
            Err(is_quoted) => is_in_string = is_quoted,
        }
        taken.push(line);
    }
    taken.truncate(
        taken
            .iter()
            .rposition(|line| !line.is_blank())
            .map_or(1, |last| last + 1),
    );
    taken
}

/// The fields of an object in JSON, or as Python prints it.
fn fields(lines: &[TextLine]) -> Option<Map<String, Value>> {
    let mut text = joined(lines);
    if !text.contains('"') {
        for (python, json) in [
            ("'", "\""),
            ("None", "null"),
            ("True", "true"),
            ("False", "false"),
        ] {
            text = text.replace(python, json);
        }
    }
    serde_json::from_str(&text).ok()
}

/// The puzzle in the `lines` of an object.
pub(in crate::format) fn open(lines: Vec<TextLine>) -> Piece {
    // Our own objects are parsed once, and on another thread.
    if lines[0].trimmed().starts_with("{\"version\":1,\"size\"") {
        return Piece::of(Format::Json, lines);
    }
    let object = fields(&lines).unwrap_or_default();
    if fpuzzles::is_theirs(&object) {
        return Piece::of(Format::Fpuzzles, lines);
    }
    let is_ours = object.contains_key("version") && object.contains_key("rules");
    let index = named::puzzle_index(object.keys().map(String::as_str));
    let Some(index) = index.filter(|_| !is_ours) else {
        return Piece::of(Format::Json, lines);
    };

    let mut fields = Vec::from_iter(
        object
            .iter()
            .map(|(name, value)| (name.as_str(), as_text(value))),
    );
    let (name, puzzle) = fields.remove(index);

    let others = fields
        .iter()
        .map(|(name, value)| (Role::of(name), *name, value.as_str()));
    let piece = match named::piece(home(&lines, name).unwrapped_lines(&puzzle), others) {
        Piece::Unwrapped(lines) if object[name].is_array() => Piece::List(lines),
        piece => piece,
    };
    piece.answered(answer_in(&object, &lines))
}

/// The same for an object in a list, whose passage is its own text and not its whole lines.
pub(super) fn open_listed(lines: Vec<TextLine>) -> Piece {
    let passage = Some(Passage {
        text: joined(&lines).trim_start().to_owned(),
        format: Format::Json,
        header: None,
    });
    Piece::Noted(Box::new((
        open(lines),
        Notes {
            answer: None,
            passage,
        },
    )))
}

/// The answer in an object on one line.
pub(in crate::format) fn answer(line: TextLine) -> Answer {
    let lines = [line];
    let answer = fields(&lines).and_then(|object| answer_in(&object, &lines));
    answer.unwrap_or_else(|| {
        Answer::unreadable(lines[0].error("expected an object with a `solution`"))
    })
}

fn answer_in(object: &Map<String, Value>, lines: &[TextLine]) -> Option<Answer> {
    let index = named::answer_index(object.keys().map(String::as_str))?;
    let (name, value) = object.iter().nth(index)?;
    let text = if value.is_null() {
        String::new()
    } else {
        as_text(value)
    };
    named::answer(name, home(lines, name).unwrapped_lines(text.trim()))
}

/// The line that has the field of this `name`.
fn home<'l>(lines: &'l [TextLine], name: &str) -> &'l TextLine {
    (lines.iter().find(|line| line.text.contains(name))).unwrap_or(&lines[0])
}

fn as_text(value: &Value) -> String {
    (value.as_str()).map_or_else(|| value.to_string(), str::to_owned)
}

fn joined(lines: &[TextLine]) -> String {
    Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n")
}

//! Bytes to text, in the encodings that editors and spreadsheets save.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) type Source<'a> = Box<dyn Read + Send + 'a>;

/// The page is handed strings. Any use of a decoder would add the tables of every encoding to its
/// download, and make that an eighth larger.
const IS_ALL_UTF8: bool = cfg!(all(target_family = "wasm", feature = "web"));

/// `source` with UTF-16 turned into UTF-8, and without its byte order mark. It waits for the
/// first bytes.
pub(super) fn utf8(mut source: Source<'_>) -> io::Result<Source<'_>> {
    if IS_ALL_UTF8 {
        return Ok(source);
    }
    let (mut start, mut length) = (vec![0; 4096], 0);
    while length < 3 {
        match source.read(&mut start[length..]) {
            Ok(0) => break,
            Ok(count) => length += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    start.truncate(length);
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(unmarked_utf16(&start))
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(io::Cursor::new(start).chain(source));
    Ok(Box::new(decoded))
}

/// Without a mark, UTF-16 shows as zeros mostly in the odd bytes, or mostly in the even ones.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let start = &start[..start.len().min(256)];
    let zeros = |first| {
        (start
            .iter()
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0))
        .count()
    };
    [
        (UTF_16LE, zeros(1), zeros(0)),
        (UTF_16BE, zeros(0), zeros(1)),
    ]
    .into_iter()
    .find(|&(_, most, few)| 8 * most > start.len() && 2 * few < most)
    .map(|(encoding, ..)| encoding)
}

/// One line as UTF-8, or else as Windows-1252.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) if IS_ALL_UTF8 => String::from_utf8_lossy(bytes),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// The [`text`] of a line, in which odd spaces become plain, invisible marks go, and control
/// characters become `�`, so that a message can show the line safely.
pub(super) fn clean_line(bytes: &[u8]) -> Cow<'_, str> {
    let is_printable = (bytes.iter()).fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let text = text(bytes);
    if is_printable {
        return text;
    }
    let clean = |character: char| match character {
        '\t' => Some('\t'),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        _ if character.is_whitespace() => Some(' '),
        _ if character.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(character),
    };
    text.chars().filter_map(clean).collect()
}

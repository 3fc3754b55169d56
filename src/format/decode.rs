//! Bytes to text, in the encodings that editors and spreadsheets save.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

const FIRST_READ: usize = 4 << 10;
const LARGEST_READ: usize = 128 << 10;

/// A byte stream with UTF-16 turned into UTF-8, and without its byte order mark.
pub(super) struct Bytes<'a> {
    source: Box<dyn Read + Send + 'a>,
    utf16: Option<Decoder>,
    has_started: bool,
    /// Grows with the input, so that a short text needs no large buffer.
    read_size: usize,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            source,
            utf16: None,
            has_started: false,
            read_size: FIRST_READ,
            buffer: Vec::new(),
            start: 0,
            end: 0,
        }
    }

    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub(super) fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Waits for more input, and says whether any came.
    pub(super) fn fill(&mut self) -> io::Result<bool> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let fresh = self.end;
        let has_more = self.read()?;
        let is_first = !std::mem::replace(&mut self.has_started, true);
        if is_first {
            while self.end < 3 && has_more && self.read()? {}
            self.detect_encoding();
        }
        if let Some(decoder) = &mut self.utf16 {
            let raw = &self.buffer[fresh..self.end];
            let mut text = String::with_capacity(2 * raw.len() + 16);
            let _ = decoder.decode_to_string(raw, &mut text, false);
            self.buffer.truncate(fresh);
            self.buffer.extend(text.bytes());
            self.end = self.buffer.len();
        }
        if is_first && self.buffered().iter().take(256).any(|&byte| byte == 0) {
            return Err(io::Error::other("this is a binary file, not text"));
        }
        Ok(has_more)
    }

    fn read(&mut self) -> io::Result<bool> {
        let wanted = self.end + self.read_size;
        self.buffer.resize(wanted.max(self.buffer.len()), 0);
        loop {
            match self.source.read(&mut self.buffer[self.end..wanted]) {
                Ok(count) => {
                    self.end += count;
                    if count == self.read_size {
                        self.read_size = LARGEST_READ;
                    }
                    return Ok(count > 0);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn detect_encoding(&mut self) {
        // Without a mark, UTF-16 shows as zeros mostly in the odd bytes, or mostly in the even ones.
        let start = &self.buffered()[..self.buffered().len().min(256)];
        let zeros = |parity| {
            start
                .iter()
                .skip(parity)
                .step_by(2)
                .filter(|&&byte| byte == 0)
                .count()
        };
        let has_mostly =
            |parity| 8 * zeros(parity) > start.len() && 2 * zeros(1 - parity) < zeros(parity);
        match start {
            [0xEF, 0xBB, 0xBF, ..] => self.consume(3),
            _ if start.starts_with(&[0xFF, 0xFE]) || has_mostly(1) => {
                self.utf16 = Some(UTF_16LE.new_decoder())
            }
            _ if start.starts_with(&[0xFE, 0xFF]) || has_mostly(0) => {
                self.utf16 = Some(UTF_16BE.new_decoder())
            }
            _ => {}
        }
    }
}

/// One line as UTF-8, or else as Windows-1252. Odd spaces become plain, invisible marks go, and
/// control characters become `�`, so that a message can show the line safely.
pub(super) fn clean_line(bytes: &[u8]) -> String {
    let text = match std::str::from_utf8(bytes) {
        Ok(text) if bytes.iter().all(|byte| matches!(byte, b' '..=b'~')) => return text.to_owned(),
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    let clean = |character: char| match character {
        '\t' => Some('\t'),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{c}' | '\u{1a}' => None,
        _ if character.is_whitespace() => Some(' '),
        _ if character.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(character),
    };
    text.chars().filter_map(clean).collect()
}

//! A stream cut at its line ends.

use std::io::{self, BufRead, BufReader, ErrorKind};

use wide::u8x16;

use super::decode::{self, Source};
use crate::grid::SudokuLine;

/// The longest line, in bytes.
const MAX_LINE_BYTES: usize = 4 << 20;

/// It holds some 1,500 Sudoku lines, which is enough to keep the SIMD lanes full.
pub(super) const BUFFER_BYTES: usize = 128 << 10;

pub(super) struct LineSource<'a> {
    bytes: BufReader<Source<'a>>,
    /// Nothing is read before a line is asked for.
    is_decoding: bool,
    after_cr: bool,
    line: Vec<u8>,
}

impl<'a> LineSource<'a> {
    pub(super) fn new(source: Source<'a>, buffer_bytes: usize) -> Self {
        Self {
            bytes: BufReader::with_capacity(buffer_bytes, source),
            is_decoding: false,
            after_cr: false,
            line: Vec::new(),
        }
    }

    /// The next line, without its end.
    pub(super) fn next(&mut self) -> io::Result<Option<&[u8]>> {
        if !std::mem::replace(&mut self.is_decoding, true) {
            let source = self.bytes.get_mut();
            *source = decode::utf8(std::mem::replace(source, Box::new(io::empty())))?;
        }
        self.line.clear();
        loop {
            match self.bytes.fill_buf() {
                Ok([]) => return Ok((!self.line.is_empty()).then_some(&self.line[..])),
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => self.skip_pending_lf(),
            }
            let buffered = self.bytes.buffer();
            let length = first_end(buffered).map_or(buffered.len(), |end| end + 1);
            self.line.extend(&buffered[..length]);
            self.bytes.consume(length);
            let end = end_length(&self.line);
            let length = self.line.len() - end;
            if length > MAX_LINE_BYTES {
                let message = format!("a line may have at most {MAX_LINE_BYTES} bytes");
                return Err(io::Error::other(message));
            }
            if end > 0 {
                self.after_cr = self.line[length] == b'\r';
                return Ok(Some(&self.line[..length]));
            }
        }
    }

    /// The whole lines that can be read without waiting.
    pub(super) fn ready(&self) -> impl Iterator<Item = &[u8]> {
        let bytes = self.bytes.buffer();
        bytes[..memchr::memrchr2(b'\n', b'\r', bytes).unwrap_or(0)]
            .split(|&byte| byte == b'\n' || byte == b'\r')
    }

    /// Takes buffered lines of 81 digits and dots until `batch` has `limit`, without decoding them.
    pub(super) fn take_plain(&mut self, batch: &mut Vec<SudokuLine>, limit: usize) {
        self.skip_pending_lf();
        let mut rest = self.bytes.buffer();
        let buffered = rest.len();
        batch.reserve(limit.saturating_sub(batch.len()).min(buffered / 82));
        while batch.len() < limit
            && let Some((line, after)) = rest.split_first_chunk::<81>()
            && let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = after
            && is_plain(line)
        {
            batch.push(SudokuLine::new(*line));
            rest = after;
        }
        self.bytes.consume(buffered - rest.len());
    }

    fn skip_pending_lf(&mut self) {
        if let Some(&first) = self.bytes.buffer().first() {
            let is_pending = std::mem::take(&mut self.after_cr) && first == b'\n';
            self.bytes.consume(is_pending.into());
        }
    }
}

/// The bytes of Unicode's line end, if `line` has one. CR LF is a CR with an LF to skip.
fn end_length(line: &[u8]) -> usize {
    match line {
        [.., b'\n'..=b'\r'] => 1,
        [.., 0xc2, 0x85] => 2,
        [.., 0xe2, 0x80, 0xa8 | 0xa9] => 3,
        _ => 0,
    }
}

/// The first byte that may be the last of a line end.
fn first_end(bytes: &[u8]) -> Option<usize> {
    let (blocks, rest) = bytes.as_chunks::<16>();
    let mut last = [0; 16];
    let mut ends = blocks
        .iter()
        .map(possible_ends)
        .chain(std::iter::once_with(|| {
            last[..rest.len()].copy_from_slice(rest);
            possible_ends(&last)
        }))
        .enumerate();
    let (index, mask) = ends.find(|&(_, mask)| mask != 0)?;
    Some(16 * index + mask.trailing_zeros() as usize)
}

/// A bit for each such byte.
fn possible_ends(block: &[u8; 16]) -> u32 {
    let bytes = u8x16::new(*block);
    let is_within = |first: u8, last: u8| {
        bytes
            .max(u8x16::splat(first))
            .min(u8x16::splat(last))
            .simd_eq(bytes)
    };
    (is_within(b'\n', b'\r') | is_within(0x85, 0x85) | is_within(0xa8, 0xa9)).to_bitmask()
}

/// Whether a line has only digits and dots.
pub(super) fn is_plain(line: &[u8; 81]) -> bool {
    let is_odd = |byte: &u8| u8::from(!byte.is_ascii_digit() & (*byte != b'.'));
    line.iter().fold(0, |any, byte| any | is_odd(byte)) == 0
}

//! The Base64 codes in a string: sets of numbers, patterns and automata.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::constraint::{AUTOMATON, Argument, MAX_EDGES, MAX_STATES, Statement};
use crate::format::setters::percent_decoded;
use crate::grid::Cell;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The largest automaton that ISS takes.
const MAX_ISS_STATES: usize = 4096;
const MAX_ISS_STARTS: usize = 30;
const MAX_SYMBOLS: usize = 16;

/// The members of a set that has six to a character, the lowest bit first.
pub(super) fn read_set(code: &str) -> Option<Vec<usize>> {
    let mut members = Vec::new();
    for (index, sign) in code.chars().enumerate() {
        let bits = URL_SAFE.as_str().find(sign)?;
        members.extend(
            (0..6)
                .filter(|bit| bits >> bit & 1 == 1)
                .map(|bit| 6 * index + bit),
        );
    }
    Some(members)
}

pub(super) fn write_set(members: impl IntoIterator<Item = usize>) -> String {
    let mut sextets = vec![0];
    for member in members {
        sextets.resize(sextets.len().max(member / 6 + 1), 0);
        sextets[member / 6] |= 1 << (member % 6);
    }
    let alphabet = URL_SAFE.as_str().as_bytes();
    sextets
        .into_iter()
        .map(|bits: usize| char::from(alphabet[bits]))
        .collect()
}

pub(super) fn read_pattern(code: &str) -> Option<String> {
    let mut pattern = match code.contains('%') {
        true => percent_decoded(code),
        false => String::from_utf8(BASE64.decode(code).ok()?).ok()?,
    };
    pattern.retain(|sign| !sign.is_whitespace());
    Some(pattern)
}

pub(super) fn write_pattern(pattern: &str) -> String {
    BASE64.encode(pattern.to_ascii_uppercase())
}

/// The bits that the numbers up to `largest` need.
fn width_of(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

/// Reads numbers of any width from bytes, the highest bit first.
struct Bits {
    bytes: Vec<u8>,
    position: usize,
}

impl Bits {
    fn take(&mut self, width: usize) -> Option<usize> {
        let bit = |place: usize| {
            Some(usize::from(
                self.bytes.get(place / 8)? >> (7 - place % 8) & 1,
            ))
        };
        let number = (self.position..self.position + width)
            .try_fold(0, |number, place| Some(number << 1 | bit(place)?))?;
        self.position += width;
        Some(number)
    }
}

/// The statement of an automaton in a grid of `size`, with no cells yet.
pub(super) fn read_automaton(code: &str, size: usize) -> Result<Statement, String> {
    let bytes = BASE64
        .decode(code)
        .map_err(|_| "the automaton's code is not Base64")?;
    let (mut starts, mut accepting, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    let mut bits = Bits { bytes, position: 0 };
    let mut is_too_large = false;
    let mut read = || {
        let (format, width, symbols) = (bits.take(2)?, bits.take(4)? + 1, bits.take(4)? + 1);
        let (start_count, accepting_count) = (bits.take(width)?, bits.take(width)?);
        for start in (0..start_count as i32).rev() {
            starts.push(start);
            accepting.extend((bits.take(1)? == 1).then_some(start));
        }
        accepting.extend((start_count as i32..).take(accepting_count));
        let head_width = match format {
            0 => bits.take(4)?,
            1 => symbols,
            _ => return None,
        };
        let mut from = 0;
        while let Some(head) = bits.take(head_width).filter(|_| head_width > 0) {
            let mut in_mask = (0..symbols).filter(|symbol| head >> symbol & 1 == 1);
            for _ in 0..if format == 0 {
                head
            } else {
                head.count_ones() as usize
            } {
                let symbol = if format == 0 {
                    bits.take(width_of(symbols - 1))?
                } else {
                    in_mask.next()?
                };
                let ends = [from as i32, bits.take(width)? as i32];
                if symbol <= size {
                    // The symbol after the last digit is the gap.
                    edges.push(Vec::from_iter(
                        ends.into_iter()
                            .chain((symbol < size).then_some(symbol as i32 + 1)),
                    ));
                }
            }
            from += 1;
            // Padding may read as a few states more.
            is_too_large = from > MAX_STATES + 8 || edges.len() > MAX_EDGES;
            if is_too_large {
                return None;
            }
        }
        Some(())
    };
    match (code.is_empty() || read().is_some(), is_too_large) {
        (_, true) => Err(format!(
            "an automaton has at most {MAX_STATES} states and {MAX_EDGES} edges"
        )),
        (false, _) => Err("the automaton's code is damaged or cut short".to_owned()),
        (true, _) => Ok(Statement::new(
            &AUTOMATON,
            [
                Argument::Integers(starts),
                Argument::Integers(accepting),
                Argument::Tuples(edges),
                Argument::Parts(Vec::<Vec<Cell>>::new()),
            ],
        )),
    }
}

/// The code of an automaton in a grid of `size`, unless it is too large for ISS. It is empty if
/// no line can be accepted.
pub(super) fn write_automaton(automaton: &Statement, size: usize) -> Option<String> {
    let [starts, accepting] = ["starts", "accepting"]
        .map(|field| BTreeSet::from_iter(automaton.integers(field).iter().copied()));
    let has_gaps = automaton.parts("parts").len() > 1;
    let reads_gaps = automaton.tuples("edges").iter().any(|edge| edge.len() == 2);
    if starts.is_empty() || has_gaps && !reads_gaps {
        return Some(String::new());
    }
    let mut edges = BTreeMap::<i32, Vec<(usize, i32)>>::new();
    for edge in automaton.tuples("edges") {
        let digits = edge[2..].iter().map(|&value| value as usize - 1);
        let symbols = digits.chain((edge.len() == 2 && has_gaps).then_some(size));
        edges
            .entry(edge[0])
            .or_default()
            .extend(symbols.map(|symbol| (symbol, edge[1])));
        edges.entry(edge[1]).or_default();
    }
    let mut states = Vec::from_iter(starts.iter().chain(accepting.difference(&starts)).copied());
    let named = states.len();
    states.extend(
        edges
            .keys()
            .filter(|state| !starts.contains(state) && !accepting.contains(state)),
    );
    let places: BTreeMap<i32, usize> = states.iter().copied().zip(0..).collect();

    let symbols = (size + usize::from(has_gaps)).max(2);
    let (width, head_width) = (
        width_of(states.len()),
        width_of(edges.values().map(Vec::len).max().unwrap_or(0)),
    );
    if states.len() > MAX_ISS_STATES
        || starts.len() > MAX_ISS_STARTS
        || symbols > MAX_SYMBOLS
        || head_width > 15
    {
        return None;
    }
    let mut fields = vec![
        (0, 2),
        (width - 1, 4),
        (symbols - 1, 4),
        (starts.len(), width),
        (named - starts.len(), width),
    ];
    fields.extend(
        starts
            .iter()
            .rev()
            .map(|start| (accepting.contains(start).into(), 1)),
    );
    fields.push((head_width, 4));
    for state in &states {
        let own = edges.get(state).map_or(&[][..], Vec::as_slice);
        fields.push((own.len(), head_width));
        fields.extend(
            own.iter()
                .flat_map(|(symbol, to)| [(*symbol, width_of(symbols - 1)), (places[to], width)]),
        );
    }
    let bits = fields
        .into_iter()
        .flat_map(|(number, width)| (0..width).rev().map(move |bit| (number >> bit & 1) as u8));
    let byte = |bits: &[u8]| {
        (0..8)
            .zip(bits)
            .map(|(place, bit)| bit << (7 - place))
            .sum::<u8>()
    };
    Some(BASE64.encode(Vec::from_iter(Vec::from_iter(bits).chunks(8).map(byte))))
}

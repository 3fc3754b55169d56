//! LZ-String's packing in Base64.
//!
//! A few kilobytes can unpack to gigabytes. The crate that packs has no limit on that, and so this
//! file unpacks.

use std::ops::Range;

/// The most characters that a link may unpack to.
const MAX_UNPACKED: usize = 4_000_000;

/// Lost slashes are looked for in data up to this long, and among this many before each fault.
const MAX_REPAIRED_LENGTH: usize = 64 << 10;
const MAX_SUSPECTS: usize = 6;
const MAX_REPAIR_TRIES: usize = 200;

const SLASH: u8 = 63;

/// The codes that come before those of the words.
const NARROW_CHARACTER: usize = 0;
const WIDE_CHARACTER: usize = 1;
const END: usize = 2;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("the link's data is damaged at or before its character {0}")]
    Damaged(usize),
    #[error("the link's data is cut short")]
    CutShort,
    #[error("the link's data unpacks to more than {MAX_UNPACKED} characters")]
    TooLarge,
}

pub(super) fn pack(text: &str) -> String {
    let packed = lz_str::compress_to_base64(text);
    let data = packed.trim_end_matches('=');
    data.to_owned() + &"=".repeat(data.len().next_multiple_of(4) - data.len())
}

/// The text in `packed`, where a space stands for `+`, and a server may have made `/` of `//`.
pub(super) fn unpack(packed: &str) -> Result<String, Fault> {
    let sextets = sextets(packed);
    let first = decode(&sextets);
    if first.as_ref().is_ok_and(Unpacked::is_sound) {
        return first.map(|unpacked| unpacked.text);
    }
    let mut attempts = vec![sextets];
    for _ in 0..MAX_REPAIR_TRIES {
        let Some(sextets) = attempts
            .pop()
            .filter(|all| all.len() <= MAX_REPAIRED_LENGTH)
        else {
            break;
        };
        let reached = match decode(&sextets) {
            Ok(unpacked) if unpacked.is_sound() => return Ok(unpacked.text),
            Ok(Unpacked { reached, .. }) | Err(Fault::Damaged(reached)) => reached,
            Err(Fault::CutShort) => sextets.len(),
            Err(Fault::TooLarge) => break,
        };
        let slashes = (0..reached).rev().filter(|&place| sextets[place] == SLASH);
        let with_another = |place: usize| [&sextets[..=place], &sextets[place..]].concat();
        let mut better: Vec<(usize, Vec<u8>)> = (slashes.take(MAX_SUSPECTS).map(with_another))
            .map(|longer| (progress(&longer), longer))
            .collect();
        better.sort_unstable();
        better.dedup();
        attempts.extend(better.into_iter().map(|(_, longer)| longer));
    }
    first.map(|unpacked| unpacked.text)
}

fn progress(sextets: &[u8]) -> usize {
    match decode(sextets) {
        Ok(Unpacked { reached, .. }) | Err(Fault::Damaged(reached)) => reached,
        Err(_) => sextets.len(),
    }
}

struct Unpacked {
    text: String,
    /// The number of sextets that held it.
    reached: usize,
    /// Whether a word was defined twice, which a packer never does.
    has_repeat: bool,
}

impl Unpacked {
    /// Whether it shows no sign of being read out of step.
    fn is_sound(&self) -> bool {
        self.text.ends_with('}') && !self.has_repeat
    }
}

/// The data ends at the first character that is not Base64.
fn sextets(packed: &str) -> Vec<u8> {
    let sextet = |byte| match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b' ' => Some(SLASH - 1),
        b'/' | b'-' => Some(SLASH),
        _ => None,
    };
    packed.bytes().map_while(sextet).collect()
}

/// Each word is an earlier part of the text.
fn decode(sextets: &[u8]) -> Result<Unpacked, Fault> {
    let (mut taken, mut bits, mut count) = (0, 0_u64, 0);
    let mut read = |width: u32| {
        while count < width {
            let sextet = sextets.get(taken).ok_or(Fault::CutShort)?;
            bits |= u64::from(sextet.reverse_bits() >> 2) << count;
            (taken, count) = (taken + 1, count + 6);
        }
        let number = bits & ((1 << width) - 1);
        (bits, count) = (bits >> width, count - width);
        Ok((number as usize, taken))
    };
    let (mut text, mut words) = (Vec::<u16>::new(), vec![0..0; END + 1]);
    // Each word as the code of a shorter one and a character. A single character has none.
    let (mut definitions, mut last_code) = (Vec::<u64>::new(), 0);
    let mut previous: Option<usize> = None;
    loop {
        let (start, (mut code, reached)) = (text.len(), read(words.len().ilog2() + 1)?);
        match (code, words.get(code).cloned(), previous) {
            (END, ..) => {
                definitions.sort_unstable();
                return Ok(Unpacked {
                    text: String::from_utf16_lossy(&text),
                    reached,
                    has_repeat: definitions.windows(2).any(|pair| pair[0] == pair[1]),
                });
            }
            (NARROW_CHARACTER | WIDE_CHARACTER, ..) => {
                text.push(read(8 << code)?.0 as u16);
                definitions.push(text[start].into());
                code = words.len();
                words.push(start..start + 1);
            }
            (_, Some(word), _) => text.extend_from_within::<Range<usize>>(word),
            // The word that this very code completes.
            (_, None, Some(previous)) if code == words.len() => {
                text.extend_from_within(previous..start);
                text.push(text[previous]);
            }
            _ => return Err(Fault::Damaged(reached)),
        }
        if text.len() > MAX_UNPACKED {
            return Err(Fault::TooLarge);
        }
        definitions.extend(previous.map(|_| (last_code as u64) << 16 | u64::from(text[start])));
        last_code = code;
        words.extend(previous.replace(start).map(|previous| previous..start + 1));
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::model::brute_force::Rng;

    #[test]
    fn it_unpacks_what_the_crate_packs_even_with_slashes_squeezed() {
        let (mut rng, mut squeezed_count) = (Rng::seed_from_u64(1), 0);
        for _ in 0..300 {
            let words = [
                "{},",
                "\"R1C2\"",
                "é",
                "→",
                "😀",
                "7",
                "aaaa",
                "[",
                "\"value\":",
            ];
            let length = rng.random_range(0..1500);
            let text =
                String::from_iter((0..length).map(|_| *words.choose(&mut rng).unwrap())) + "}";
            // A character with many ones in a row packs to slashes.
            let wide = char::from_u32(rng.random_range(0xFFF0..=0xFFFD)).unwrap();
            let text = text.replace("→é", &wide.to_string());
            let packed = pack(&text);
            assert_eq!(unpack(&packed.replace('+', " ")).as_ref(), Ok(&text));
            let squeezed = packed.replace("///", "/").replace("//", "/");
            squeezed_count += usize::from(squeezed != packed);
            assert_eq!(unpack(&squeezed).as_ref(), Ok(&text), "{packed}");
        }
        assert!(squeezed_count > 20, "only {squeezed_count} lost a slash");
    }

    #[test]
    fn it_stops_at_its_limit() {
        let packed = pack(&"a".repeat(MAX_UNPACKED / 100));
        assert_eq!(unpack(&packed[..packed.len() / 2]), Err(Fault::CutShort));
        // Each code names the word that it completes, which is one longer than the last.
        let mut bits = vec![0, 0, 1, 0, 0, 0, 0, 1, 1, 0];
        for code in 4_usize..4000 {
            bits.extend((0..=code.ilog2()).map(|index| (code >> index & 1) as u8));
        }
        let sextet = |bits: &[u8]| bits.iter().fold(0, |sextet, bit| sextet << 1 | bit);
        let bomb: Vec<u8> = bits.chunks(6).map(sextet).collect();
        assert_eq!(decode(&bomb).err(), Some(Fault::TooLarge));
    }
}

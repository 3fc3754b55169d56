//! Which symbols a Sudoku is written in.

use std::collections::BTreeSet;

use super::{Token, is_blank};
use crate::format::number;
use crate::grid::Value;
use crate::puzzle::Puzzle;
use crate::words::list;

/// The usual alphabets are the first N of this from `0`, from `1` or from `A`.
pub(super) const SYMBOLS: &str =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz@$&";

/// A grid with the `stated` alphabet, or else the one that the cells settle.
pub(super) fn empty_puzzle(
    cells: &[Token<'_>],
    is_spaced: bool,
    stated: Option<&str>,
) -> Result<Puzzle, String> {
    let size = cells.len().isqrt();
    let numbers_from = |first: Value| {
        Puzzle::with_values((first..=Value::MAX).take(size)).map_err(|error| error.to_string())
    };
    let in_symbols = |symbols: &str| {
        let mut puzzle = numbers_from(1)?;
        puzzle
            .set_symbols(symbols)
            .map_err(|error| error.to_string())?;
        Ok(puzzle)
    };
    if let Some(stated) = stated {
        return match number_range(stated)
            .filter(|&(first, last)| last.abs_diff(first) as usize + 1 == size)
        {
            Some((first, _)) => numbers_from(first),
            None => {
                in_symbols(&expand(stated)).map_err(|error: String| format!("--symbols: {error}"))
            }
        };
    }

    let mut used: BTreeSet<&str> = cells
        .iter()
        .map(|cell| cell.1)
        .filter(|text| !is_blank(text))
        .collect();
    // Zero is a value only beside another blank, or in a full grid.
    let zeros = cells.iter().filter(|cell| cell.1 == "0").count();
    let has_blank = cells.iter().any(|cell| is_blank(cell.1));
    if !(has_blank || zeros == size && used.len() == size) {
        used.remove("0");
    }
    let numeric = used.iter().filter(|text| number::is_natural(text)).count();
    let has_long_word = used.iter().any(|text| text.chars().nth(1).is_some());
    if has_long_word
        || (size <= 9 && numeric > 0)
        || (numeric == used.len() && (size <= 9 || is_spaced))
    {
        let starts_at_zero = size != 9 && used.contains("0") && !used.contains(&*size.to_string());
        return numbers_from(if starts_at_zero { 0 } else { 1 });
    }
    let used: String = used.into_iter().collect();
    if used.chars().count() == size {
        return in_symbols(&used);
    }
    if used.is_empty() {
        return in_symbols(&SYMBOLS[1..=size]);
    }

    let is_lower =
        size <= 35 && !used.contains(char::is_uppercase) && used.contains(char::is_lowercase);
    let usual = [1, 0, 10]
        .into_iter()
        .filter_map(|first| SYMBOLS.get(first..first + size));
    let usual: Vec<String> = usual
        .map(|symbols| {
            if is_lower {
                symbols.to_lowercase()
            } else {
                symbols.to_owned()
            }
        })
        .collect();
    let fits = |symbols: &&String| {
        used.chars().all(|symbol| symbols.contains(symbol))
            && (zeros == 0 || symbols.starts_with('0') == used.contains('0'))
    };
    match usual.iter().filter(fits).collect::<Vec<_>>()[..] {
        [symbols] => in_symbols(symbols),
        [] => Err(format!(
            "a Sudoku of size {size} has {size} symbols, but the givens show {}; list them with --symbols",
            used.chars().count()
        )),
        ref several => {
            let choices = several
                .iter()
                .map(|symbols| format!("`--symbols {symbols}`"));
            Err(format!(
                "the givens fit more than one alphabet: pick one with {}",
                list(choices, "or")
            ))
        }
    }
}

/// `0-15`
fn number_range(text: &str) -> Option<(Value, Value)> {
    let (first, last) = text.split_once('-')?;
    Some((first.parse().ok()?, last.parse().ok()?))
}

/// Spells out ranges such as `1-9A-G`.
fn expand(text: &str) -> String {
    let characters: Vec<char> = text
        .chars()
        .filter(|character| !matches!(character, ' ' | ','))
        .collect();
    let (mut symbols, mut rest) = (String::new(), &characters[..]);
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) = match after {
            ['-', last, after @ ..] => (last, after),
            _ => (first, after),
        };
        symbols.extend((*first..=*last).take(SYMBOLS.len()));
    }
    symbols
}

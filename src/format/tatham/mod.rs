//! Game IDs from Simon Tatham's Keen, Solo, Unequal and Towers. An ID does not name its game.

mod strings;
mod write;

use std::sync::Arc;

use strings::{DIRECTIONS, Game, OPERATORS, leading_digits, read_blocks, read_grid};
pub(super) use write::write;

use super::error::{ParseError, quoted};
use super::number;
use super::piece::Claim;
use super::text_line::TextLine;
use crate::constraint::{Adjacency, Constraint, Given, Inequality, Region, Towers};
use crate::grid::{Cell, Side};
use crate::model::{Cage, Operator};
use crate::puzzle::Puzzle;

/// A comma, or what a spreadsheet makes of it.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// An ID that is short, or may have a word stuck to it, has to parse. `10:30am` does not.
pub(super) fn claim(line: &TextLine) -> Claim {
    let text = line.trimmed();
    if !is_id(line) {
        let has_start = text.starts_with(|first: char| first.is_ascii_digit())
            && memchr::memchr2(b'_', b'/', text.as_bytes()).is_some()
            || text.bytes().take(8).any(|byte| byte == b':');
        let is_like_id = has_start
            && text.len() >= 20
            && text.matches(['_', '/', ',']).count() >= 5
            && text.bytes().filter(u8::is_ascii_digit).count() >= 6
            && text.contains([':', ','])
            && !text.contains([' ', '"']);
        return if is_like_id {
            Claim::Broken
        } else {
            Claim::NotMine
        };
    }
    let last = text.rsplit(SEPARATORS).next().unwrap_or(text);
    let is_doubtful = text.len() < 20
        || memchr::memchr3(b' ', b'\t', b'"', text.as_bytes()).is_some()
        || last.contains(char::is_uppercase)
        || last.contains(char::is_alphabetic) && !last.contains(|c: char| c.is_ascii_digit());
    if is_doubtful && parse(line).is_err() {
        let is_time = text.contains(' ') && !text.contains(['_', '/']) && text.find(' ') < Some(9);
        if is_time {
            Claim::NotMine
        } else {
            Claim::Broken
        }
    } else {
        Claim::Mine
    }
}

fn is_id(line: &TextLine) -> bool {
    let Some((parameters, description)) = line.trimmed().split_once([':', '#']) else {
        return false;
    };
    let is_seed = line.trimmed()[parameters.len()..].starts_with('#');
    let (size, flags) = leading_digits(parameters);
    // `1:003020600…` is a Sudoku line after its number.
    let has_code = description.contains(['_', '/'])
        || description.contains(char::is_alphabetic)
        || description.starts_with("0,");
    (1..=2).contains(&size.len())
        && flags.len() < 16
        && flags
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        && !description.contains('.')
        && !description.starts_with(' ')
        && leading_digits(description).0.len() < 81
        && (is_seed || has_code || description.matches(',').count() > 7)
}

/// Fails unless `game`, which is a part of `line`, names one of the four. The IDs of others can
/// look alike.
pub(super) fn expect_game(line: &TextLine, game: &str) -> Result<(), ParseError> {
    match ["keen", "solo", "unequal", "towers"].contains(&&*game.to_lowercase()) {
        true => Ok(()),
        false => Err(line.error_at(
            game,
            format!(
                "this is a game of {}, and only Keen, Solo, Unequal and Towers can be read",
                quoted(game)
            ),
        )),
    }
}

struct Id<'t> {
    line: &'t TextLine,
    size: usize,
    flags: &'t str,
    /// The parts between commas.
    parts: Vec<&'t str>,
    rules: Vec<Arc<dyn Constraint>>,
}

pub(super) fn parse(line: &TextLine) -> Result<Puzzle, ParseError> {
    let Some((parameters, description)) = line.trimmed().split_once(':') else {
        return Err(line.error(match line.text.contains('#') {
            true => "a random seed cannot be decoded: copy the game ID, which has a colon",
            false => "expected a game ID such as `4:a_7a__a_aaba,d2s2m8m3d2a6a4s1`",
        }));
    };
    let (size, flags) = leading_digits(parameters);
    let mut id = Id {
        line,
        size: number::size(line, size)?,
        flags,
        parts: description
            .trim_end_matches(SEPARATORS)
            .split(SEPARATORS)
            .map(str::trim)
            .collect(),
        rules: Vec::new(),
    };
    let has_boxes = flags
        .strip_prefix('x')
        .is_some_and(|rest| !leading_digits(rest).0.is_empty());
    match id.parts.len() {
        // In Unequal `dk` is a level.
        _ if has_boxes || flags.replace("dk", "").contains(['j', 'k']) => id.solo()?,
        _ if description.contains('/') => id.towers()?,
        _ if id.parts.iter().all(|part| is_unequal_cell(part)) && description.contains(',') => {
            id.unequal()?;
        }
        2 => id.keen()?,
        1 if id.size > 1 => id.solo()?,
        _ => id.unequal()?,
    }
    let mut puzzle = Puzzle::new(id.size).map_err(|error| line.error(error))?;
    for rule in id.rules {
        puzzle.add_shared(rule).map_err(|error| line.error(error))?;
    }
    Ok(puzzle)
}

/// The cells that its small letters skip, its number, and its directions.
fn unequal_cell(part: &str) -> (usize, &str, &str) {
    let (skips, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_lowercase).count());
    let (digits, directions) = leading_digits(rest);
    let skipped = skips.bytes().map(|letter| usize::from(letter - b'a') + 1);
    (skipped.sum(), digits, directions)
}

fn is_unequal_cell(part: &str) -> bool {
    let (_, digits, directions) = unequal_cell(part);
    !digits.is_empty() && directions.bytes().all(|byte| byte.is_ascii_uppercase())
}

impl Id<'_> {
    fn add(&mut self, rule: impl Constraint) {
        self.rules.push(Arc::new(rule));
    }

    fn expect(&self, count: usize, what: &str, found: usize) -> Result<(), ParseError> {
        match found == count {
            true => Ok(()),
            false => {
                Err((self.line).error_at_end(format!("expected {count} {what}, but found {found}")))
            }
        }
    }

    fn add_givens(&mut self, numbers: Vec<i32>) {
        for (index, value) in numbers
            .into_iter()
            .enumerate()
            .filter(|&(_, value)| value != 0)
        {
            let cell = Cell::from_index(index, self.size);
            self.add(Given::new(cell, value));
        }
    }

    fn keen(&mut self) -> Result<(), ParseError> {
        let (line, mut rest) = (self.line, self.parts[1]);
        for cells in read_blocks(line, self.parts[0], self.size, Game::Keen)? {
            let Some(&(_, operator)) = OPERATORS
                .iter()
                .find(|(letter, _)| rest.starts_with(*letter))
            else {
                return Err(line.error_at(
                    rest,
                    format!("expected a clue such as `a7` for the cage at {}", cells[0]),
                ));
            };
            let digits;
            (digits, rest) = leading_digits(&rest[1..]);
            let operator = match cells.len() {
                1 => Operator::Equals,
                _ => operator,
            };
            self.add(Cage::new(operator, number::target(line, digits)?, cells));
        }
        match rest {
            "" => Ok(()),
            _ => Err(line.error_at(rest, "there are more clues than cages")),
        }
    }

    fn solo(&mut self) -> Result<(), ParseError> {
        let line = self.line;
        let (columns, flags) = self
            .flags
            .strip_prefix('x')
            .map(leading_digits)
            .filter(|(digits, _)| !digits.is_empty())
            .unwrap_or(("", self.flags));
        let (is_jigsaw, is_killer) = (flags.contains('j'), flags.contains('k'));
        let (rows, columns) = match columns {
            "" => (self.size, if is_jigsaw { 1 } else { self.size }),
            digits => (self.size, number::size(line, digits)?),
        };
        self.size = number::size(line, &(rows * columns).to_string())?;
        self.expect(
            1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer),
            "parts between commas",
            self.parts.len(),
        )?;
        let size = self.size;

        let regions = if is_jigsaw {
            let mut pieces = vec![0; size * size];
            for (piece, cells) in read_blocks(line, self.parts[1], size, Game::Solo)?
                .iter()
                .enumerate()
            {
                cells
                    .iter()
                    .for_each(|cell| pieces[cell.index(size)] = piece);
            }
            Region::jigsaw(size, &pieces)
        } else {
            Region::boxes(size, rows, columns)
        };
        let mut regions = regions.map_err(|error| line.error(error))?;
        if flags.contains('x') {
            regions.extend(Region::diagonals(size));
        }
        for region in regions {
            self.add(region);
        }
        self.add_givens(read_grid(line, self.parts[0], size)?);
        if let [.., walls, sums] = self.parts[..]
            && is_killer
        {
            let sums_by_cell = read_grid(line, sums, size)?;
            for cells in read_blocks(line, walls, size, Game::Solo)? {
                let found: Vec<i32> = cells
                    .iter()
                    .map(|cell| sums_by_cell[cell.index(size)])
                    .filter(|&sum| sum != 0)
                    .collect();
                match found[..] {
                    [] => self.add(Region::new(cells)),
                    [sum] => self.add(Cage::new(Operator::Add, sum, cells).distinct()),
                    _ => {
                        return Err(
                            line.error_at(sums, format!("the cage at {} has two sums", cells[0]))
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn unequal(&mut self) -> Result<(), ParseError> {
        let (line, size) = (self.line, self.size);
        let cells = || self.parts.iter().map(|part| unequal_cell(part));
        let found = cells().map(|(skipped, ..)| skipped + 1).sum();
        self.expect(size * size, "cells", found)?;
        let (mut numbers, mut flagged) = (Vec::new(), Vec::new());
        for (skipped, digits, flags) in cells() {
            numbers.resize(numbers.len() + skipped, 0);
            let cell = Cell::from_index(numbers.len(), size);
            numbers.push(number::value(line, digits)?);
            for flag in flags.chars() {
                let other = (DIRECTIONS.iter().find(|direction| direction.0 == flag))
                    .map(|&(_, down, across)| {
                        Cell::new(
                            cell.row().wrapping_add_signed(down),
                            cell.column().wrapping_add_signed(across),
                        )
                    })
                    .filter(|other| other.is_inside(size))
                    .ok_or_else(|| {
                        line.error_at(
                            flags,
                            format!("{} does not point to a neighbour of {cell}", quoted(flags)),
                        )
                    })?;
                flagged.push([cell, other]);
            }
        }
        self.add_givens(numbers);
        if !self.flags.starts_with('a') {
            for [greater, lesser] in flagged {
                self.add(Inequality::new(greater, lesser));
            }
            return Ok(());
        }
        flagged.iter_mut().for_each(|pair| pair.sort_unstable());
        flagged.sort_unstable();
        for cell in (0..size * size).map(|index| Cell::from_index(index, size)) {
            for other in cell.neighbours(size).filter(|&other| other > cell) {
                self.add(match flagged.binary_search(&[cell, other]) {
                    Ok(_) => Adjacency::adjacent(cell, other),
                    Err(_) => Adjacency::apart(cell, other),
                });
            }
        }
        Ok(())
    }

    fn towers(&mut self) -> Result<(), ParseError> {
        let (line, size) = (self.line, self.size);
        let clues: Vec<&str> = self.parts[0].split('/').collect();
        if clues.len() != 4 * size || self.parts.len() > 2 {
            return Err(line.error_at(
                self.parts[0],
                format!("expected {} clues with `/` between them", 4 * size),
            ));
        }
        for (index, clue) in clues
            .into_iter()
            .enumerate()
            .filter(|(_, clue)| !clue.is_empty())
        {
            let (side, visible) = (Side::ALL[index / size], number::size(line, clue)?);
            self.add(Towers::new(size, side, index % size, visible));
        }
        if let Some(givens) = self.parts.get(1) {
            self.add_givens(read_grid(line, givens, size)?);
        }
        Ok(())
    }
}

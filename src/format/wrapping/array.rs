//! An array in a program or a data file: one grid, or a list of puzzles.

use super::literal::{self, CLOSERS, Item, List, OPENERS, SEPARATORS};
use super::named::Role;
use super::object;
use crate::format::error::{ParseError, quoted};
use crate::format::lines::Lines;
use crate::format::piece::Piece;
use crate::format::sudoku::row::NULLS;
use crate::format::text_line::TextLine;
use crate::format::{Format, number};
use crate::grid::MAX_SIZE;

/// The most lines of a program that may stand above its array.
const MAX_ASIDES: usize = 200;

/// What stands before the array's bracket, as in `x = array2d(1..9, 1..9, [`, and the rest.
fn cut(line: &TextLine) -> Option<(&str, &str)> {
    let text = line.trimmed();
    if text.starts_with(OPENERS) {
        return Some(text.split_at(0));
    }
    let is_name =
        |name: &str| name.starts_with(char::is_alphabetic) && !name.contains(['"', '/', '?']);
    let value = match text.split_once('=') {
        Some((name, value)) if is_name(name) => value.trim_start(),
        _ => text,
    };
    let start = match value.split_once('(') {
        _ if value.starts_with(OPENERS) => 0,
        Some((call, _)) if is_name(call) && !call.contains(' ') => value.find('[')?,
        _ => return None,
    };
    Some(text.split_at(text.len() - value.len() + start))
}

fn is_cell(word: &str) -> bool {
    word.chars().count() <= 2
        || NULLS.contains(&word)
        || word.len() < 6 && word.parse::<f32>().is_ok()
}

/// Whether an array starts at the next line. A row in brackets, with none around all the rows, is
/// left to the grid.
pub(in crate::format) fn is_next(lines: &mut Lines<'_>) -> bool {
    let Some(first) = lines
        .peek(0)
        .filter(|line| line.text.contains(OPENERS))
        .cloned()
    else {
        return false;
    };
    let Some((prefix, text)) = cut(&first) else {
        return false;
    };
    let is_padding = |c: char| OPENERS.contains(&c) || " \t|".contains(c);
    let (mut line, mut offset) = (first.part(text), 0);
    while let rest = line.text.trim_start_matches(is_padding)
        && (rest.is_empty() || literal::is_comment(rest))
    {
        offset += 1;
        match lines.peek(offset).filter(|_| offset < MAX_ASIDES) {
            Some(next) => line = next.clone(),
            None => return false,
        }
    }
    let inside = line.text.trim_start_matches(is_padding);
    let row = inside.split(CLOSERS).next().unwrap_or(inside);
    let words = || {
        (row.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)))
            .filter(|word| !word.is_empty())
    };
    let is_open = row.len() == inside.len();
    let is_nested = text[1..].trim_start().starts_with(OPENERS);
    let cells = words()
        .take(2 * MAX_SIZE)
        .filter(|word| is_cell(word.trim_matches(['"', '\''])))
        .count();
    let is_list = inside.starts_with('{')
        || inside.starts_with(['"', '\''])
            && (is_open || inside.len() > 16 && !inside.contains("\" "))
            && cells < 4
        || words().next().is_some_and(|word| word.len() > MAX_SIZE);
    let is_more_than_row =
        is_open || is_nested || !prefix.is_empty() || inside.matches(OPENERS).count() > 2;
    // The cells of a small Sudoku repeat, and those of a large one's row do not.
    let has_repeat = || {
        let given = || {
            words()
                .take(2 * MAX_SIZE)
                .filter(|word| word.contains(|c| matches!(c, '1'..='9')))
        };
        given()
            .enumerate()
            .any(|(index, word)| given().take(index).any(|other| other == word))
    };
    is_list
        || cells > MAX_SIZE
        || (cells >= 4 || offset > 0 && cells > 0) && is_more_than_row
        || cells >= 15
            && (has_repeat()
                || lines
                    .peek(1)
                    .is_none_or(|next| !next.trimmed().starts_with(OPENERS)))
}

/// Whether a line of a program has no part in its array: a comment, an import, or `n = 9;`.
pub(in crate::format) fn is_aside(line: &TextLine) -> bool {
    let text = line.trimmed().trim_end_matches(';');
    literal::is_comment(text) && !text.starts_with('#')
        || ["import ", "from ", "include "]
            .iter()
            .any(|start| text.starts_with(start))
        || !text.is_empty() && text.chars().all(|c| CLOSERS.contains(&c))
        || text
            .split_once('=')
            .is_some_and(|(_, value)| value.trim().len() <= 2 && number::is_natural(value.trim()))
}

/// Whether only such lines stand between here and an array.
pub(in crate::format) fn is_below_asides(lines: &mut Lines<'_>) -> bool {
    let is_skipped = |line: &TextLine| is_aside(line) || line.is_blank() || line.is_comment();
    let count = (0..MAX_ASIDES)
        .take_while(|&offset| lines.peek(offset).is_some_and(is_skipped))
        .count();
    lines.beyond(count, is_next)
}

pub(in crate::format) struct Array {
    list: List,
    /// The name of an array that holds another puzzle's clues.
    clue_name: Option<String>,
}

impl Array {
    /// Starts on the array on the next line.
    pub(in crate::format) fn open(
        lines: &mut Lines<'_>,
        is_puzzle: fn(&TextLine) -> bool,
    ) -> Option<Result<Self, ParseError>> {
        let line = lines.next()?;
        let Some((prefix, text)) = cut(&line) else {
            return Some(Err(
                line.error("expected an array, such as `[[5, 3, 0, …], …]`")
            ));
        };
        lines.put_back_rest(line.part(text));
        let mut names = prefix.split(|letter: char| !letter.is_alphabetic());
        Some(Ok(Self {
            list: List::open(lines, 1, is_puzzle)?,
            clue_name: names
                .find(|name| matches!(Role::of(name), Role::Clues) || name.contains("cage"))
                .map(quoted),
        }))
    }

    pub(in crate::format) fn has_ended(&self) -> bool {
        self.list.has_ended()
    }

    /// The next puzzle, or as many as it takes to see that they are no rows of one.
    pub(in crate::format) fn next(&mut self, lines: &mut Lines<'_>) -> Vec<Piece> {
        lines.begin_puzzle();
        let mut items = Vec::new();
        while (!self.list.is_of_puzzles || items.is_empty())
            && let Some(item) = self.list.next(lines)
        {
            let is_row = !is_cell_item(&item);
            self.list.is_of_puzzles |= self.is_whole(&item)
                || is_row && items.len() > MAX_SIZE && !is_cell_item(&items[0]);
            items.push(item);
        }
        let opener = &self.list.opener;
        let mut pieces = match &self.clue_name {
            Some(name) => vec![Piece::Error(opener.error(format!(
                "the array {name} may hold clues, which cannot be read"
            )))],
            None if self.list.is_of_puzzles || is_of_small_puzzles(&items) => {
                items.into_iter().map(piece).collect()
            }
            None => vec![grid(opener, items)],
        };
        if self.has_ended() {
            self.finish(lines, &mut pieces);
        }
        pieces
    }

    fn is_whole(&self, item: &Item) -> bool {
        match item {
            // A shorter Sudoku may be a large one's row.
            Item::Text(lines) => match &lines[..] {
                [line] => {
                    (line.text.len() > MAX_SIZE || line.text.contains(':'))
                        && (self.list.is_puzzle)(line)
                }
                _ => true,
            },
            Item::List(_, items) => {
                let is_row = |item: &Item| {
                    matches!(item, Item::List(..))
                        || matches!(item, Item::Text(_)) && !is_cell_item(item)
                };
                // A row that has lost its bracket has no more than the rows after it.
                items.len() > MAX_SIZE + 1 || items.len() >= 4 && items.iter().all(is_row)
            }
            Item::Object(_) => true,
            Item::Broken(_) => false,
        }
    }

    /// Takes what follows the closing bracket, such as `);`, and the remains of a broken grid.
    fn finish(&self, lines: &mut Lines<'_>, pieces: &mut Vec<Piece>) {
        let is_broken = !self.list.is_of_puzzles && matches!(pieces[..], [Piece::Error(_)]);
        if lines.has_rest()
            && let Some(rest) = lines.next()
        {
            let text = rest
                .text
                .trim_start_matches(|c: char| CLOSERS.contains(&c) || ",; \t".contains(c));
            let has_data =
                text.bytes().filter(u8::is_ascii_digit).count() > 3 && !literal::is_comment(text);
            if has_data && self.list.is_of_puzzles || text.starts_with('[') && !is_broken {
                lines.put_back_rest(rest.part(text));
            } else if has_data && !is_broken {
                *pieces = vec![Piece::Error(
                    rest.error_at(text, "expected nothing after the array"),
                )];
            }
        }
        let is_remains = |line: &TextLine| {
            !line.is_blank()
                && (line.indent() > self.list.opener.indent()
                    || line.trimmed().starts_with(CLOSERS))
        };
        let is_spread = !self
            .list
            .opener
            .trimmed()
            .trim_end_matches([',', ';'])
            .ends_with("]]");
        while is_broken && is_spread && lines.next_if(is_remains).is_some() {}
    }
}

fn is_cell_item(item: &Item) -> bool {
    matches!(item, Item::Text(lines) if lines.len() == 1 && is_cell(lines[0].trimmed()))
}

/// Lists of 16 cells are 4×4 puzzles, unless there are about as many as a 16×16 has rows.
fn is_of_small_puzzles(items: &[Item]) -> bool {
    let Some(Item::List(_, cells)) = items.first() else {
        return false;
    };
    let (count, size) = (cells.len(), cells.len().isqrt());
    let is_large = |cell: &Item| matches!(cell, Item::Text(lines) if lines[0].text.parse().is_ok_and(|value: usize| value > size));
    let has_large =
        |item: &Item| matches!(item, Item::List(_, cells) if cells.iter().any(is_large));
    size >= 4
        && size * size == count
        && (2 * items.len() < count || !items.iter().any(has_large) && items.len() != count)
}

fn piece(item: Item) -> Piece {
    match item {
        Item::Text(lines) => Piece::Unwrapped(lines),
        Item::List(opener, items) => grid(&opener, items),
        Item::Object(lines) => object::open_listed(lines),
        Item::Broken(error) => Piece::Error(error),
    }
}

/// The puzzle whose cells or rows are these `items`.
fn grid(opener: &TextLine, items: Vec<Item>) -> Piece {
    let size = items.len();
    let is_flat = 2 * items.iter().filter(|item| is_cell_item(item)).count() > size;
    let is_nested = items.iter().any(|item| matches!(item, Item::List(..)));
    match cells(opener, items, is_nested) {
        Ok(cells) if cells.is_empty() => Piece::Error(opener.error("the array is empty")),
        Ok(_) if is_flat && !is_nested && (size < 16 || size.isqrt().pow(2) != size) => {
            Piece::Error(opener.error(format!(
                "expected an array of 81 cells, or of another square number, but found {size}"
            )))
        }
        Ok(cells) if is_flat || is_nested => Piece::of(Format::Array, cells),
        Ok(rows) => Piece::List(rows),
        Err(error) => Piece::Error(error),
    }
}

/// The texts of `items`, or of the rows that they are.
fn cells(
    opener: &TextLine,
    items: Vec<Item>,
    is_nested: bool,
) -> Result<Vec<TextLine>, ParseError> {
    let (mut all, mut widths) = (Vec::new(), Vec::new());
    for item in items {
        match item {
            Item::Text(lines) if !is_nested => all.extend(lines),
            Item::List(start, row) if is_nested => {
                let row = cells(&start, row, false)?;
                widths.push((start, row.len()));
                all.extend(row);
            }
            Item::Text(lines) | Item::Object(lines) => {
                return Err(lines[0].error("expected a row in brackets"));
            }
            Item::List(start, _) => {
                return Err(start.error("expected a cell, or the bracket that ends the row"));
            }
            Item::Broken(error) => return Err(error),
        }
    }
    let size = widths.len();
    match widths.iter().find(|(_, width)| *width != size) {
        Some((_, width)) if widths.iter().all(|(_, other)| other == width) => {
            Err(opener.error(format!("the array has {size} rows of {width} cells")))
        }
        Some((start, width)) => {
            Err(start.error(format!("expected a row of {size} cells, but found {width}")))
        }
        None => Ok(all),
    }
}

//! The text of the items that the writer makes.

use super::item::cell_name;
use crate::grid::Cell;

/// Items with their dots, all of which must hold.
pub(super) type Items = Vec<String>;

pub(super) fn item<T: ToString>(
    name: &str,
    arguments: impl IntoIterator<Item = T>,
    cells: &[Cell],
) -> String {
    let arguments = arguments.into_iter().map(|argument| argument.to_string());
    let words = arguments.chain(cells.iter().copied().map(cell_name));
    words.fold(format!(".{name}"), |item, word| item + "~" + &word)
}

pub(super) fn line(name: &str, cells: &[Cell]) -> String {
    item::<&str>(name, [], cells)
}

pub(super) fn block(opener: &str, items: &[String]) -> String {
    format!(".{opener}{}.End", items.concat())
}

pub(super) fn joined<T: ToString>(numbers: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join("_")
}

pub(super) fn with_gaps(parts: &[Vec<Cell>]) -> String {
    let part = |cells: &Vec<Cell>| Vec::from_iter(cells.iter().copied().map(cell_name)).join("~");
    Vec::from_iter(parts.iter().map(part)).join("~-~")
}

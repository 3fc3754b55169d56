//! The items of a list, as JSON, Python and MiniZinc write them. What has not been read stays in
//! the lines, so a list of any length streams.

use super::object;
use crate::format::error::ParseError;
use crate::format::lines::Lines;
use crate::format::text_line::TextLine;
use crate::grid::MAX_SIZE;

pub(super) const OPENERS: [char; 2] = ['[', '('];
pub(super) const CLOSERS: [char; 2] = [']', ')'];

/// MiniZinc ends a row with a bar, and MATLAB with a semicolon.
pub(super) const SEPARATORS: [char; 3] = [',', '|', ';'];

/// A list of grids has rows in it, and nothing has more.
const MAX_DEPTH: usize = 3;

pub(super) enum Item {
    /// The lines of a string, or a word without quotes.
    Text(Vec<TextLine>),
    /// Its opening bracket, and its items.
    List(TextLine, Vec<Item>),
    Object(Vec<TextLine>),
    Broken(ParseError),
}

pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}

/// A list that is being read.
pub(super) struct List {
    /// Its line, from the opening bracket on.
    pub(super) opener: TextLine,
    depth: usize,
    pub(super) is_puzzle: fn(&TextLine) -> bool,
    has_separators: bool,
    /// Whether a separator or the bracket came last.
    wants_item: bool,
    has_ended: bool,
    count: usize,
    /// Whether its items have turned out to be puzzles, of which there may be any number.
    pub(super) is_of_puzzles: bool,
}

impl List {
    /// Starts on the list whose bracket is next.
    pub(super) fn open(
        lines: &mut Lines<'_>,
        depth: usize,
        is_puzzle: fn(&TextLine) -> bool,
    ) -> Option<Self> {
        let opener = lines.next()?.skipping(0);
        lines.put_back_rest(opener.skipping(1));
        Some(Self {
            opener,
            depth,
            is_puzzle,
            has_separators: false,
            wants_item: true,
            has_ended: false,
            count: 0,
            is_of_puzzles: false,
        })
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The next item. In a list that is never closed, the last is broken.
    pub(super) fn next(&mut self, lines: &mut Lines<'_>) -> Option<Item> {
        self.count += 1;
        if self.count > MAX_SIZE * MAX_SIZE + 1 && !self.has_ended && !self.is_of_puzzles {
            self.has_ended = true;
            lines.next();
            return Some(Item::Broken(
                self.opener.error("the array has more cells than any grid"),
            ));
        }
        while !self.has_ended {
            let line = lines.peek(0).map(|line| line.skipping(0));
            let Some(line) = line.filter(|line| !self.ends_before(line)) else {
                self.has_ended = true;
                return Some(Item::Broken(
                    self.opener.error("this bracket is never closed"),
                ));
            };
            if line.is_blank() || is_comment(&line.text) {
                lines.next();
            } else if !self.take_mark(lines) {
                self.wants_item = false;
                let item = self.take_item(lines, &line);
                // What is left of this line must not pass for a puzzle that has begun to arrive.
                while lines.has_rest() && !self.has_ended && self.take_mark(lines) {}
                return Some(item);
            }
        }
        None
    }

    /// Takes a separator or the closing bracket, if one is next.
    fn take_mark(&mut self, lines: &mut Lines<'_>) -> bool {
        let is_mark = |line: &TextLine| {
            line.trimmed().starts_with(SEPARATORS) || line.trimmed().starts_with(CLOSERS)
        };
        let Some(line) = lines.next_if(is_mark) else {
            return false;
        };
        self.has_ended = line.trimmed().starts_with(CLOSERS);
        (self.has_separators, self.wants_item) = (true, true);
        lines.put_back_rest(line.skipping(1));
        true
    }

    /// Whether a line shows by its indent that this list has lost its closing bracket.
    fn ends_before(&self, line: &TextLine) -> bool {
        let text = line.trimmed();
        let is_outside = line.number > self.opener.number
            && line.is_first()
            && line.indent() <= self.opener.indent();
        if text.starts_with(CLOSERS) {
            return is_outside && line.indent() < self.opener.indent() && self.depth > 1;
        }
        if !is_outside || text.is_empty() || is_comment(text) || text.starts_with(SEPARATORS) {
            return false;
        }
        let brackets = |text: &str| text.len() - text.trim_start_matches(OPENERS).len();
        let own = self.opener.trimmed();
        let is_sibling = match self.opener.is_first() {
            true => brackets(own) < own.len() && brackets(text) >= brackets(own),
            false => self.depth > 1 && brackets(text) > 1,
        };
        let is_assignment =
            text.starts_with(char::is_alphabetic) && text.contains('=') && !text.contains('"');
        is_sibling || is_assignment || self.has_separators && !self.wants_item
    }

    fn take_item(&mut self, lines: &mut Lines<'_>, line: &TextLine) -> Item {
        let text = &*line.text;
        if text.starts_with('{')
            || line.is_first()
                && object::is_start(&line.part(text.trim_end_matches(',')))
                && !text.starts_with(OPENERS)
        {
            return Item::Object(object::take(lines, true, self.is_puzzle));
        }
        if self.depth == 1 && line.is_first() && is_mistyped_item(text) {
            lines.next();
            self.wants_item = true;
            return Item::Broken(line.error("the brackets or quotes on this line do not match"));
        }
        if text.starts_with(OPENERS) && self.depth < MAX_DEPTH {
            let mut list =
                Self::open(lines, self.depth + 1, self.is_puzzle).expect("a line is next");
            let items = std::iter::from_fn(|| list.next(lines)).collect();
            return Item::List(list.opener, items);
        }
        let (item, length) = match text.chars().next() {
            Some(quote @ ('"' | '\'')) => string(line, quote),
            Some('[' | '(') => (
                Item::Broken(line.error("the brackets go deeper than a list of grids")),
                text.len(),
            ),
            _ => {
                let ends = |c: char| {
                    c.is_whitespace()
                        || SEPARATORS.contains(&c)
                        || CLOSERS.contains(&c)
                        || OPENERS.contains(&c)
                };
                let length = text.find(ends).unwrap_or(text.len());
                (Item::Text(vec![line.part(&text[..length])]), length)
            }
        };
        lines.next();
        lines.put_back_rest(line.skipping(length));
        // An unclosed string takes its comma along.
        self.wants_item = matches!(item, Item::Broken(_));
        item
    }
}

/// Whether a line of a list would be read as several items, or would close the list by mistake.
fn is_mistyped_item(text: &str) -> bool {
    let has_more_closers = text.matches(']').count() > text.matches('[').count();
    let before = text
        .split_once(['"', '\'', '['])
        .map_or("", |(before, _)| before.trim());
    let after = text
        .rsplit_once(['"', '\'', ']'])
        .map_or("", |(_, after)| after.trim_end_matches([',', ' ']));
    let is_stray = |text: &str| text.len() == 1 && !",|;()#%{}:".contains(text);
    text.starts_with('[') && text.trim_end().ends_with("],") && has_more_closers
        || text.starts_with('"')
            && text.trim_end_matches(',').ends_with('"')
            && text.matches('"').count() == 3
            && !text.contains(['\\', ' '])
        || is_stray(before)
        || is_stray(after) && text.starts_with(['"', '\'', '[']) && text.matches('"').count() != 1
}

/// The string that `line` starts with, and its length there.
fn string(line: &TextLine, quote: char) -> (Item, usize) {
    let text = &*line.text;
    let unclosed = || Item::Broken(line.error("this quote is never closed"));
    let mut is_escaped = false;
    let is_end = |character: char| {
        let is_end = character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    };
    let Some(end) = text[1..].find(is_end).map(|length| length + 1) else {
        return (unclosed(), text.trim_end().trim_end_matches(CLOSERS).len());
    };
    let (inside, after) = (&text[1..end], &text[end + 1..]);
    let starts_next = inside.trim_end().ends_with(',')
        && !after.is_empty()
        && !after.starts_with([',', ' ', ']', ')']);
    if starts_next {
        return (unclosed(), end);
    }
    if !inside.contains('\\') {
        return (Item::Text(vec![line.part(inside)]), end + 1);
    }
    let json = match quote {
        '"' => text[..=end].to_owned(),
        _ => format!("\"{}\"", inside.replace("\\'", "'").replace('"', "\\\"")),
    };
    let item = match serde_json::from_str::<String>(&json) {
        Ok(text) => Item::Text(
            text.split('\n')
                .map(|text| TextLine::new(line.number, text.as_bytes()))
                .collect(),
        ),
        Err(_) => Item::Broken(line.error("this string has an escape that is not known")),
    };
    (item, end + 1)
}

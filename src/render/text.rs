//! Paints a drawing in box-drawing characters.

use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Edge, Highlight, Sign, Square};

/// A cell shows no more tags than this.
const MAX_TAGS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    None,
    Light,
    Heavy,
    /// A wall that a dashed cage runs through.
    Broken,
}

/// The character where four strokes meet, indexed in base 3 by up, right, down and left.
const JUNCTIONS: &str = concat!(
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳",
    "╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈",
    "╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋",
);

struct Painter<'a> {
    drawing: &'a Drawing,
    /// The columns in a cell.
    width: usize,
    has_clues: bool,
    /// The rows of tags in a cell, below its clue.
    tag_rows: usize,
    /// The rows of pencil marks in a cell, and the marks in each row.
    mark_rows: usize,
    marks_per_row: usize,
    symbol_width: usize,
}

impl Drawing {
    /// The drawing in box-drawing characters, for a terminal.
    pub fn to_text(&self) -> String {
        paint(self)
    }
}

fn paint(drawing: &Drawing) -> String {
    let painter = Painter::new(drawing);
    let [top, bottom, left, right] = &drawing.outside;
    let margin = left.iter().map(|clue| width(clue)).max().unwrap_or(0);
    let margin = if margin > 0 { margin + 1 } else { 0 };
    let mut lines = Vec::new();
    let mut push = |before: &str, line: String, after: &str| {
        lines.push(
            format!("{before}{}{line} {after}", padding(before, margin))
                .trim_end()
                .to_owned()
                + "\n",
        );
    };
    painter
        .outside(top)
        .into_iter()
        .for_each(|line| push("", line, ""));
    for row in 0..drawing.size {
        push("", painter.border(row), "");
        for level in 0..painter.height() {
            match level == painter.value_level() {
                true => push(&left[row], painter.cells(row, level), &right[row]),
                false => push("", painter.cells(row, level), ""),
            }
        }
    }
    push("", painter.border(drawing.size), "");
    painter
        .outside(bottom)
        .into_iter()
        .for_each(|line| push("", line, ""));
    lines.extend(drawing.notes.iter().map(|note| match note.tags.is_empty() {
        true => format!("{}\n", note.sentence),
        false => format!("{}: {}\n", note.tags.join(", "), note.sentence),
    }));
    lines.concat()
}

/// The columns that `text` takes on a terminal. The padding of `format!` counts characters instead.
fn width(text: &str) -> usize {
    UnicodeWidthStr::width(text)
}

/// The spaces that fill `text` up to this many `columns`.
fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

fn centred(text: &str, columns: usize) -> String {
    let spaces = padding(text, columns);
    let (before, after) = spaces.split_at(spaces.len() / 2);
    [before, text, after].concat()
}

/// The character on an edge, which is above its second cell or else to the left of it.
fn character(sign: Sign, is_above: bool) -> char {
    let circled = |number: Option<usize>, first: char, plain: char| match number {
        Some(number @ 1..=10) => {
            char::from_u32(u32::from(first) + number as u32 - 1).unwrap_or(plain)
        }
        Some(_) => '?',
        None => plain,
    };
    match sign {
        Sign::Less => ['<', '^'][usize::from(is_above)],
        Sign::Greater => ['>', 'v'][usize::from(is_above)],
        Sign::Adjacent => '●',
        Sign::Apart => '×',
        Sign::White(number) => circled(number, '①', '○'),
        Sign::Black(number) => circled(number, '❶', '●'),
        Sign::Letter(letter) => letter,
    }
}

/// What a cell shows in one of its rows of tags.
fn tag_in(square: &Square, row: usize) -> &str {
    match square.tags.get(row) {
        Some(_) if row + 1 == MAX_TAGS && square.tags.len() > MAX_TAGS => "…",
        tag => tag.map_or("", String::as_str),
    }
}

impl<'a> Painter<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        let squares = &drawing.squares;
        let symbol_width = drawing
            .symbols
            .iter()
            .map(|symbol| width(symbol))
            .max()
            .unwrap_or(1);
        let clue_width = squares
            .iter()
            .map(|square| width(&square.clue))
            .max()
            .unwrap_or(0);
        let tag_rows = squares
            .iter()
            .map(|square| square.tags.len().min(MAX_TAGS))
            .max()
            .unwrap_or(0);
        let tags = squares
            .iter()
            .flat_map(|square| (0..tag_rows).map(|row| tag_in(square, row)));
        let outside = drawing.outside[..2].iter().flatten().map(String::as_str);
        let tag_width = tags.chain(outside).map(width).max().unwrap_or(0);
        let has_marks = squares
            .iter()
            .any(|square| square.digit.is_none() && !square.marks.is_empty());
        let marks_per_row = if has_marks {
            (drawing.size - 1).isqrt() + 1
        } else {
            1
        };
        Self {
            drawing,
            width: (marks_per_row * (symbol_width + 1) + 1)
                .max(clue_width)
                .max(tag_width)
                | 1,
            tag_rows,
            has_clues: clue_width > 0,
            mark_rows: if has_marks {
                drawing.size.div_ceil(marks_per_row)
            } else {
                1
            },
            marks_per_row,
            symbol_width,
        }
    }

    fn height(&self) -> usize {
        usize::from(self.has_clues) + self.tag_rows + self.mark_rows
    }

    fn value_level(&self) -> usize {
        usize::from(self.has_clues) + self.tag_rows + (self.mark_rows - 1) / 2
    }

    fn square(&self, row: usize, column: usize) -> &Square {
        &self.drawing.squares[row * self.drawing.size + column]
    }

    /// The stroke and sign on the left of a cell, or above it. Either may be the grid's border.
    fn edge(&self, row: usize, column: usize, is_above: bool) -> (Stroke, Option<Sign>) {
        let size = self.drawing.size;
        let (across, along) = if is_above {
            (row, column)
        } else {
            (column, row)
        };
        if along >= size {
            return (Stroke::None, None);
        }
        if across == 0 || across == size {
            return (Stroke::Heavy, None);
        }
        let before = self.square(row - usize::from(is_above), column - usize::from(!is_above));
        let Edge { is_wall, sign } = if is_above { before.below } else { before.right };
        let is_in_cage =
            before.outline.is_some() && before.outline == self.square(row, column).outline;
        let stroke = match (is_wall, is_in_cage) {
            (true, true) => Stroke::Broken,
            (true, false) => Stroke::Heavy,
            (false, true) => Stroke::None,
            (false, false) => Stroke::Light,
        };
        (stroke, sign)
    }

    fn junction(&self, row: usize, column: usize) -> char {
        let arms = [
            self.edge(row.wrapping_sub(1), column, false),
            self.edge(row, column, true),
            self.edge(row, column, false),
            self.edge(row, column.wrapping_sub(1), true),
        ];
        let index = (arms.iter()).fold(0, |index, &(stroke, _)| {
            3 * index + (stroke as usize).min(2)
        });
        JUNCTIONS.chars().nth(index).unwrap_or('+')
    }

    /// The line above `row`.
    fn border(&self, row: usize) -> String {
        let mut line = String::new();
        for column in 0..self.drawing.size {
            let (stroke, sign) = self.edge(row, column, true);
            let plain = [' ', '─', '━', '╍'][stroke as usize];
            let middle = sign.map_or(plain, |sign| character(sign, true));
            line.push(self.junction(row, column));
            line.extend((0..self.width).map(|i| if i == self.width / 2 { middle } else { plain }));
        }
        line.push(self.junction(row, self.drawing.size));
        line
    }

    /// One line of text through the cells of `row`.
    fn cells(&self, row: usize, level: usize) -> String {
        let mut line = String::new();
        for column in 0..=self.drawing.size {
            let (stroke, sign) = self.edge(row, column, false);
            line.push(match sign.filter(|_| level == self.value_level()) {
                Some(sign) => character(sign, false),
                None => [' ', '│', '┃', '╏'][stroke as usize],
            });
            if column < self.drawing.size {
                line += &self.content(self.square(row, column), level);
            }
        }
        line
    }

    fn content(&self, square: &Square, level: usize) -> String {
        let (width, symbols) = (self.width, &self.drawing.symbols);
        let Some(tag_row) = level.checked_sub(self.has_clues.into()) else {
            return square.clue.clone() + &padding(&square.clue, width);
        };
        let Some(mark_row) = tag_row.checked_sub(self.tag_rows) else {
            let tag = tag_in(square, tag_row);
            return tag.to_owned() + &padding(tag, width);
        };
        let middle = match square.digit {
            Some(digit) if level == self.value_level() => symbols[digit].clone(),
            None if !square.marks.is_empty() => self.marks(square, mark_row),
            _ => String::new(),
        };
        let [open, close] = match square.highlight {
            Some(Highlight::Focus) => ['[', ']'],
            Some(Highlight::Evidence) => ['(', ')'],
            None if square.is_shaded => ['░'; 2],
            None => [' '; 2],
        };
        format!("{open}{}{close}", centred(&middle, width - 2))
    }

    fn marks(&self, square: &Square, row: usize) -> String {
        let mark = |digit: usize| {
            let text = match square.marks.contains(&digit) {
                true if square.struck.contains(&digit) => "×",
                true if square.doubtful.contains(&digit) => "?",
                true => &self.drawing.symbols[digit],
                false if digit < self.drawing.size => "·",
                false => "",
            };
            padding(text, self.symbol_width) + text
        };
        let digits = row * self.marks_per_row..(row + 1) * self.marks_per_row;
        digits.map(mark).collect::<Vec<_>>().join(" ")
    }

    /// The line of clues above or below the grid, if there are any.
    fn outside(&self, clues: &[String]) -> Option<String> {
        let line: String = clues
            .iter()
            .map(|clue| format!(" {}", centred(clue, self.width)))
            .collect();
        (!line.trim().is_empty()).then_some(line)
    }
}

//! A puzzle with nothing but givens and boxes.

use std::ops::Range;

use crate::grid::{MAX_SIZE, SudokuLine};

/// Its *lines* are the rows and then the columns, numbered from 0 to twice the size. A *chute* is a
/// band of rows or a stack of columns.
pub(super) struct Board {
    pub(super) size: usize,
    /// The rows and columns of a box, which is no taller than it is wide.
    pub(super) boxes: Option<(usize, usize)>,
    /// In reading order: 0 for a blank, or else a label from 1 to the size.
    cells: Vec<u8>,
}

impl Board {
    /// It is transposed if the boxes are tall.
    pub(super) fn new(size: usize, boxes: Option<(usize, usize)>, cells: Vec<u8>) -> Self {
        let board = Self { size, boxes, cells };
        match boxes {
            Some((rows, columns)) if rows > columns => {
                let lines = Vec::from_iter((size..2 * size).chain(0..size));
                Self::new(size, Some((columns, rows)), board.arranged(&lines))
            }
            _ => board,
        }
    }

    /// The label where a row and a column cross. They may come in either order.
    #[inline]
    pub(super) fn at(&self, line: usize, other: usize) -> u8 {
        self.cells[line.min(other) * self.size + line.max(other) - self.size]
    }

    /// The rows, and the columns.
    pub(super) fn axes(&self) -> [Range<usize>; 2] {
        [0..self.size, self.size..2 * self.size]
    }

    /// The lines in a band, and in a stack. Without boxes, all the lines of an axis are one chute.
    pub(super) fn chute_widths(&self) -> [usize; 2] {
        self.boxes.map_or([self.size; 2], <[usize; 2]>::from)
    }

    pub(super) fn may_transpose(&self) -> bool {
        self.boxes.is_none_or(|(rows, columns)| rows == columns)
    }

    /// The cells with the `lines` in this order, and the labels in order of their first use.
    pub(super) fn arranged(&self, lines: &[usize]) -> Vec<u8> {
        let (rows, columns) = lines.split_at(self.size);
        let mut cells = Vec::with_capacity(self.cells.len());
        for &row in rows {
            cells.extend(columns.iter().map(|&column| self.at(row, column)));
        }
        relabel(&mut cells);
        cells
    }
}

impl From<&SudokuLine> for Board {
    fn from(line: &SudokuLine) -> Self {
        let labels = line.as_bytes().map(|byte| match byte {
            b'1'..=b'9' => byte - b'0',
            _ => 0,
        });
        Self::new(9, Some((3, 3)), labels.into())
    }
}

/// Renames the labels to 1, 2, … in order of their first use. A blank stays 0.
pub(super) fn relabel(cells: &mut [u8]) {
    const UNSEEN: u8 = u8::MAX;
    let (mut names, mut count) = ([UNSEEN; MAX_SIZE + 1], 0);
    names[0] = 0;
    for cell in cells {
        let name = &mut names[usize::from(*cell)];
        if *name == UNSEEN {
            count += 1;
            *name = count;
        }
        *cell = *name;
    }
}

//! Colours that tell a board's lines apart by what they hold, and never by where they are.
//!
//! A colour is a hash, and a sum of hashes stands for a set of them.

use super::board::Board;
use crate::grid::MAX_SIZE;

pub(super) type Colour = u64;

/// The finaliser of SplitMix64, after its step.
#[inline]
fn mix(colour: Colour) -> Colour {
    let colour = colour.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let colour = (colour ^ colour >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let colour = (colour ^ colour >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    colour ^ colour >> 31
}

/// A colour for two others, in this order.
#[inline]
pub(super) fn blend(first: Colour, second: Colour) -> Colour {
    mix(first
        .wrapping_mul(0xff51_afd7_ed55_8ccd)
        .wrapping_add(second))
}

#[inline]
fn add(total: &mut Colour, colour: Colour) {
    *total = total.wrapping_add(colour);
}

fn sum(colours: &[Colour]) -> Colour {
    mix(colours.iter().copied().fold(0, Colour::wrapping_add))
}

struct Given {
    lines: [usize; 2],
    label: usize,
    /// What sets it apart from the start.
    colour: Colour,
}

/// A board's givens, as links between its lines and labels.
pub(super) struct Links<'b> {
    board: &'b Board,
    givens: Vec<Given>,
    /// A bit for each line with a given. The other lines of a chute are all alike.
    used: u128,
}

impl<'b> Links<'b> {
    pub(super) fn new(board: &'b Board) -> Self {
        let [rows, columns] = board.axes();
        let (mut givens, mut used) = (Vec::with_capacity(board.size.pow(2)), 0);
        for row in rows {
            for column in columns.clone() {
                if let label @ 1.. = board.at(row, column).into() {
                    let (lines, colour) = ([row, column], 0);
                    givens.push(Given {
                        lines,
                        label,
                        colour,
                    });
                    used |= 1 << row | 1 << column;
                }
            }
        }
        let mut links = Self {
            board,
            givens,
            used,
        };
        if links.is_latin_square() {
            links.colour_by_cycles();
        }
        links
    }

    pub(super) fn is_used(&self, line: usize) -> bool {
        self.used >> line & 1 == 1
    }

    /// Each line's colour before anything is known of it.
    pub(super) fn first_colours(&self) -> Vec<Colour> {
        let is_apart = |line: usize| line >= self.board.size && !self.board.may_transpose();
        Vec::from_iter((0..2 * self.board.size).map(|line| mix(is_apart(line).into())))
    }

    /// The work of one [`spread`](Self::spread).
    pub(super) fn cost(&self) -> usize {
        self.givens.len() + 4 * self.board.size
    }

    /// Colours each label by its lines, and then each line by its givens, its chute and its axis.
    pub(super) fn spread(&self, lines: &mut [Colour]) {
        let place = |given: &Given| {
            let [row, column] = given.lines.map(|line| lines[line]);
            row.wrapping_add(column).wrapping_add(given.colour)
        };
        let (mut labels, mut held) = ([0; MAX_SIZE + 1], [0; 2 * MAX_SIZE]);
        for given in &self.givens {
            add(&mut labels[given.label], mix(place(given)));
        }
        for given in &self.givens {
            let colour = blend(labels[given.label], place(given));
            (given.lines.iter()).for_each(|&line| add(&mut held[line], colour));
        }
        for (axis, width) in self.board.axes().into_iter().zip(self.board.chute_widths()) {
            let (lines, held) = (&mut lines[axis.clone()], &held[axis]);
            let axis = sum(lines);
            for (chute, held) in lines.chunks_mut(width).zip(held.chunks(width)) {
                let around = blend(axis, sum(chute));
                for (line, &held) in chute.iter_mut().zip(held) {
                    *line = blend(blend(*line, held), around);
                }
            }
        }
    }

    fn is_latin_square(&self) -> bool {
        let mut seen = [0_u128; MAX_SIZE + 1];
        self.givens.len() == self.board.size.pow(2)
            && self.givens.iter().all(|given| {
                let lines = 1 << given.lines[0] | 1 << given.lines[1];
                let before = seen[given.label];
                seen[given.label] |= lines;
                before & lines == 0
            })
    }

    /// In a full grid every line holds the same. But two lines of a chute make a permutation of the
    /// labels, and the lengths of its cycles tell their cells apart.
    fn colour_by_cycles(&mut self) {
        let (board, size) = (self.board, self.board.size);
        let ([rows, columns], [height, width]) = (board.axes(), board.chute_widths());
        for (axis, across, width) in [
            (rows.clone(), columns.clone(), height),
            (columns, rows, width),
        ] {
            for line in axis.clone() {
                for other in line - (line - axis.start) % width..line {
                    let mut next = [0; MAX_SIZE + 1];
                    for cross in across.clone() {
                        next[usize::from(board.at(line, cross))] = board.at(other, cross);
                    }
                    let lengths = cycle_lengths(&next[..=size]);
                    for cross in across.clone() {
                        let colour = mix(lengths[usize::from(board.at(line, cross))].into());
                        for line in [line, other] {
                            let index = line.min(cross) * size + line.max(cross) - size;
                            add(&mut self.givens[index].colour, colour);
                        }
                    }
                }
            }
        }
    }
}

/// For each label, the length of its cycle in the permutation that takes it to the `next`.
fn cycle_lengths(next: &[u8]) -> [u8; MAX_SIZE + 1] {
    let mut lengths = [0; MAX_SIZE + 1];
    for first in 1..next.len() {
        if lengths[first] == 0 {
            let step = |&label: &usize| Some(next[label].into()).filter(|&next| next != first);
            let cycle = || std::iter::successors(Some(first), step);
            let length = cycle().count() as u8;
            cycle().for_each(|label| lengths[label] = length);
        }
    }
    lengths
}

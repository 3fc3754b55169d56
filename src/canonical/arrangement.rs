//! The one arrangement of a board that all its disguises share.
//!
//! Once every line with a given has a colour of its own, the colours put the lines in order. Where
//! some stay alike, each of them is singled out in turn, and the least of the resulting grids wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board::Board;
use super::colouring::{Colour, Links, blend};

/// The work after which the search settles for the least grid so far. That is still a disguise of
/// the board, though another disguise may settle for a different one.
const MAX_WORK: usize = 1 << 27;

/// A heading, and then a byte for each cell: `0` for a blank, and its label's distance past that.
pub(super) fn form(board: &Board) -> Vec<u8> {
    let mut form = match board.boxes {
        Some((rows, columns)) => format!("sudoku {} {rows}x{columns}\n", board.size),
        None => format!("latin {}\n", board.size),
    }
    .into_bytes();
    form.extend(least(board, MAX_WORK).iter().map(|label| b'0' + label));
    form
}

pub(super) fn least(board: &Board, max_work: usize) -> Vec<u8> {
    let mut search = Search {
        board,
        links: Links::new(board),
        work_left: max_work,
        path: Vec::new(),
        leaves: BTreeMap::new(),
    };
    search.visit(search.links.first_colours());
    let (least, _) = search
        .leaves
        .pop_first()
        .expect("the first path has an end");
    least.cells
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Leaf {
    cells: Vec<u8>,
    /// Where the lines that were singled out have landed.
    places: Vec<Option<usize>>,
}

struct Search<'b> {
    board: &'b Board,
    links: Links<'b>,
    work_left: usize,
    /// The lines that have been singled out.
    path: Vec<usize>,
    /// Each with the path that first led to it.
    leaves: BTreeMap<Leaf, Vec<usize>>,
}

impl Search<'_> {
    /// Returns the depth at which the search goes on.
    fn visit(&mut self, mut colours: Vec<Colour>) -> usize {
        let depth = self.path.len();
        let Some(tie) = self.refine(&mut colours) else {
            return self.reach_leaf(&colours);
        };
        for line in (0..colours.len()).filter(|&line| colours[line] == tie) {
            if self.work_left == 0 && !self.leaves.is_empty() {
                return 0;
            }
            let mut singled = colours.clone();
            singled[line] = blend(tie, depth as Colour);
            self.path.push(line);
            let resumed = self.visit(singled);
            self.path.pop();
            if resumed < depth {
                return resumed;
            }
        }
        depth
    }

    /// Spreads the colours for as long as that tells more lines apart. Returns the commonest colour
    /// that lines with givens still share, since singling out one of those tells the most.
    fn refine(&mut self, colours: &mut [Colour]) -> Option<Colour> {
        let (mut sorted, mut known) = (Vec::with_capacity(colours.len()), 0);
        loop {
            self.links.spread(colours);
            self.work_left = self.work_left.saturating_sub(self.links.cost());
            let used = (0..colours.len()).filter(|&line| self.links.is_used(line));
            sorted.clear();
            sorted.extend(used.map(|line| colours[line]));
            sorted.sort_unstable();
            let classes = sorted.chunk_by(Colour::eq);
            let count = classes.clone().count();
            if count == sorted.len() || count <= known {
                let ties = classes.filter(|class| class.len() > 1);
                return ties.max_by_key(|class| class.len()).map(|class| class[0]);
            }
            known = count;
        }
    }

    /// Two paths to the same leaf show a symmetry of the board that takes one to the other. All
    /// that lies below their fork has then been seen, so the search goes on from there.
    fn reach_leaf(&mut self, colours: &[Colour]) -> usize {
        let lines = self.order(colours);
        let place = |line: &usize| lines.iter().position(|other| other == line);
        let leaf = Leaf {
            cells: self.board.arranged(&lines),
            places: self.path.iter().map(place).collect(),
        };
        self.work_left = self.work_left.saturating_sub(leaf.cells.len());
        let first = self.leaves.entry(leaf).or_insert_with(|| self.path.clone());
        (first.iter().zip(&self.path))
            .take_while(|(a, b)| a == b)
            .count()
    }

    /// The lines of each chute by falling colour, with the empty ones last. Chutes and axes go by
    /// their first lines.
    fn order(&self, colours: &[Colour]) -> Vec<usize> {
        let rank = |&line: &usize| Reverse(self.links.is_used(line).then_some(colours[line]));
        let mut sorted = Vec::from_iter(0..colours.len());
        let mut lines = Vec::with_capacity(colours.len());
        for (axis, width) in (sorted.chunks_mut(self.board.size)).zip(self.board.chute_widths()) {
            let mut chutes = Vec::from_iter(axis.chunks_mut(width));
            (chutes.iter_mut()).for_each(|chute| chute.sort_unstable_by_key(rank));
            chutes.sort_unstable_by_key(|chute| rank(&chute[0]));
            chutes.iter().for_each(|chute| lines.extend(&**chute));
        }
        if self.board.may_transpose() && rank(&lines[self.board.size]) < rank(&lines[0]) {
            lines.rotate_left(self.board.size);
        }
        lines
    }
}

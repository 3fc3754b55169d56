//! Where one grid ends and the next puzzle begins. A grid that is short of rows borrows none.

use super::error::ParseError;
use super::lines::Lines;
use super::text_line::TextLine;

/// What a line is to the grid at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    /// A blank line or a comment.
    Gap,
    Frame,
    /// A mistyped row, or the next grid's title.
    Words,
    /// A mistyped row.
    Damaged,
    /// A whole puzzle.
    Puzzle,
}

impl Kind {
    /// The kind of a line that is no row and no frame.
    pub(super) fn of_other(line: &TextLine, is_whole_puzzle: fn(&TextLine) -> bool) -> Self {
        if line.is_void() || line.is_comment() {
            Self::Gap
        } else if is_whole_puzzle(line) {
            Self::Puzzle
        } else if line.text.chars().filter(|c| c.is_alphabetic()).count() > 2 {
            Self::Words
        } else {
            Self::Damaged
        }
    }
}

struct Grid<'l, 'a> {
    lines: &'l mut Lines<'a>,
    kind: &'l dyn Fn(&TextLine) -> Kind,
    size: usize,
    rows: Vec<TextLine>,
    /// The most lines that have stood between two of its rows.
    widest_gap: usize,
}

/// Takes the rows of one grid, and one more if they run on.
pub(super) fn take(
    lines: &mut Lines<'_>,
    size: usize,
    kind: &dyn Fn(&TextLine) -> Kind,
) -> Vec<TextLine> {
    let mut grid = Grid {
        lines,
        kind,
        size,
        rows: Vec::with_capacity(size),
        widest_gap: 0,
    };
    while grid.rows.len() < size && grid.take_row() {}
    if grid.rows.len() == size && grid.has_one_more_row() {
        grid.rows.extend(grid.lines.next());
    }
    while (grid.lines.next_if(|line| kind(line) == Kind::Frame)).is_some() {}
    grid.rows
}

/// Fails if there are fewer than `size` rows. There must be one.
pub(super) fn expect_all(rows: &[TextLine], size: usize) -> Result<(), ParseError> {
    match rows {
        [.., last] if rows.len() < size => Err(last.error_at_end(format!(
            "the grid ends after {} of its {size} rows",
            rows.len()
        ))),
        _ => Ok(()),
    }
}

impl Grid<'_, '_> {
    fn kind_at(&mut self, offset: usize) -> Option<Kind> {
        self.lines.peek(offset).map(self.kind)
    }

    /// The number of lines of these `kinds` from `offset` on, up to `limit`.
    fn count(&mut self, offset: usize, kinds: &[Kind], limit: usize) -> usize {
        let is_wanted = |at: &usize| self.kind_at(*at).is_some_and(|kind| kinds.contains(&kind));
        (offset..).take(limit).take_while(is_wanted).count()
    }

    fn gap_at(&mut self, offset: usize) -> usize {
        self.count(offset, &[Kind::Gap, Kind::Frame], usize::MAX)
    }

    fn take_row(&mut self) -> bool {
        let gap = self.gap_at(0);
        if !self.rows.is_empty() {
            if self.ends_at(gap) {
                return false;
            }
            self.widest_gap = self.widest_gap.max(gap);
        }
        let row = std::iter::from_fn(|| self.lines.next()).nth(gap);
        row.map(|row| self.rows.push(row)).is_some()
    }

    /// Whether what follows the next `gap` lines belongs to another puzzle.
    fn ends_at(&mut self, gap: usize) -> bool {
        let (size, needed) = (self.size, self.size - self.rows.len());
        let first = match self.kind_at(gap) {
            None | Some(Kind::Puzzle) => return true,
            Some(Kind::Words) if self.has_whole_grid(gap + 1) => return true,
            Some(_) if gap == 0 => return false,
            // No band ends here, so what follows the gap is the start of something else.
            Some(Kind::Damaged | Kind::Words)
                if self.widest_gap == 0 && !size.is_multiple_of(self.rows.len()) =>
            {
                return true;
            }
            Some(kind) => kind,
        };
        let run = 1 + self.count(gap + 1, &[Kind::Row, Kind::Damaged], 2 * size);
        if run > needed {
            let is_overlong_band = run == needed + 1 && needed > 1 && run < size;
            let runs_on = first == Kind::Row && (run - needed).is_multiple_of(size);
            return !(is_overlong_band || runs_on || self.has_empty_last_row(gap, needed));
        }
        // Grids with gaps inside have wider ones between them.
        run < needed
            && (1..gap).contains(&self.widest_gap)
            && !size.is_multiple_of(self.rows.len())
            && self.has_whole_grid(gap)
    }

    /// Whether exactly one grid's rows start at `offset`, before a line of words or a gap wider
    /// than this grid's own.
    fn has_whole_grid(&mut self, mut offset: usize) -> bool {
        let mut rows = 0;
        while rows < self.size {
            let gap = self.gap_at(offset);
            let run = self.count(offset + gap, &[Kind::Row], self.size + 1);
            if run == 0 || rows > 0 && gap > self.widest_gap {
                return false;
            }
            (rows, offset) = (rows + run, offset + gap + run);
        }
        rows == self.size
    }

    /// A spreadsheet's empty row after the last one that is `needed` is a gap.
    fn has_empty_last_row(&mut self, gap: usize, needed: usize) -> bool {
        self.lines.peek(gap + needed).is_some_and(TextLine::is_void)
    }

    fn has_one_more_row(&mut self) -> bool {
        let mut is_row = |offset| {
            (self.lines.peek(offset))
                .is_some_and(|line| !line.is_void() && (self.kind)(line) == Kind::Row)
        };
        is_row(0) && !is_row(1)
    }
}

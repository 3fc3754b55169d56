//! Where a cage grid ends. A mistyped line stays with its puzzle, and another puzzle does not.

use super::keywords::{self, KeywordLine};
use super::syntax::{self, ParsedLine, read_size};
use super::{labels, slips};
use crate::format::lines::{Boundary, Lines};
use crate::format::text_line::{TextLine, begin_alike};

/// The lines of one puzzle, as they are taken.
pub(in crate::format) struct Cutter<'l, 'a> {
    lines: &'l mut Lines<'a>,
    starts_another: Boundary,
    size: usize,
    /// The lines of `taken` that stand above the statements.
    row_count: usize,
    pub(in crate::format) taken: Vec<TextLine>,
}

/// Takes the lines of one puzzle: its size, its rows, and all that comes before the next puzzle.
pub(in crate::format) fn split(
    lines: &mut Lines<'_>,
    last_title: Option<&str>,
    starts_another: Boundary,
) -> Vec<TextLine> {
    let first = lines.next();
    let size = (first.as_ref().and_then(|line| read_size(line).ok())).unwrap_or(0);
    let mut cutter = Cutter::new(lines, size, starts_another);
    cutter.taken.extend(first);
    cutter.take_rows();
    cutter.take_unlabelled_clues();
    cutter.take_statements(last_title);
    cutter.taken
}

/// Whether one of a puzzle's `lines` that starts with `#` may be a row or a clue, and no comment.
pub(in crate::format) fn may_have_hash_label(lines: &[TextLine]) -> bool {
    let size = read_size(&lines[0]).unwrap_or(lines.len());
    lines
        .iter()
        .take(size + 1)
        .any(|row| row.text.contains('#'))
}

/// Most lines are like `A + 9`, and need no second look.
fn is_plain_clue(line: &TextLine) -> bool {
    match line.text.as_bytes() {
        [
            _,
            b' ',
            b'+' | b'-' | b'*' | b'/' | b'=' | b'?',
            b' ',
            digits @ ..,
        ] => (1..16).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

impl<'l, 'a> Cutter<'l, 'a> {
    pub(in crate::format) fn new(
        lines: &'l mut Lines<'a>,
        size: usize,
        starts_another: Boundary,
    ) -> Self {
        let taken = Vec::with_capacity(size * size / 2 + size + 4);
        Self {
            lines,
            starts_another,
            size,
            row_count: 0,
            taken,
        }
    }

    fn is_row(&self, line: &TextLine) -> bool {
        labels::row(line, self.size).is_ok()
    }

    pub(in crate::format) fn take_rows(&mut self) {
        let (end, mut follows_gap) = (self.taken.len() + self.size, false);
        while self.taken.len() < end
            && let Some(line) = self.lines.peek(0).cloned()
        {
            let is_filler = line.is_comment() || line.is_void();
            let is_plain = !is_filler && [self.size, 2 * self.size - 1].contains(&line.text.len());
            let is_row = is_plain || !line.is_blank() && self.is_row(&line);
            if !is_row && !is_filler {
                let is_size = syntax::is_short_size(&line) && (self.size > 3 || follows_gap);
                let has_rows = self.taken.len() + self.size > end;
                if is_size || has_rows && self.is_at_other(follows_gap) {
                    return;
                }
            }
            self.lines.next();
            follows_gap = is_filler && !is_row;
            self.taken.extend((!follows_gap).then_some(line));
        }
    }

    /// Whether another puzzle starts where a row is due. A mistyped row can look like a damaged
    /// Sudoku line, so that needs a gap before it.
    fn is_at_other(&mut self, follows_gap: bool) -> bool {
        (follows_gap || self.size < 16) && (self.starts_another)(self.lines, follows_gap)
    }

    /// One dialect lists clues without labels, in alphabetical order. A bare `4` there is no size.
    fn take_unlabelled_clues(&mut self) {
        let lines = &mut *self.lines;
        let mut clue_at = |offset| {
            let offset = lines.find_content(offset)?;
            Some((
                offset,
                syntax::unlabelled_clue(lines.peek(offset)?)?.ok()?.operator,
            ))
        };
        let is_dialect = clue_at(0)
            .is_some_and(|(offset, operator)| operator.is_some() || clue_at(offset + 1).is_some());
        let characters = || self.taken[1..].iter().flat_map(|row| row.text.bytes());
        if !is_dialect || characters().any(|byte| byte.is_ascii_digit() || byte == b'.') {
            return;
        }
        let letters = characters()
            .filter(u8::is_ascii_alphabetic)
            .fold(0_u128, |set, letter| set | 1 << letter);
        for _ in 0..letters.count_ones() {
            while (self
                .lines
                .next_if(|line| line.is_void() || line.is_comment()))
            .is_some()
            {}
            if self.is_above_row() {
                return;
            }
            self.taken.extend(
                self.lines
                    .next_if(|line| syntax::unlabelled_clue(line).is_some()),
            );
        }
    }

    /// Whether the next line is a size, with a row of that size below it.
    fn is_above_row(&mut self) -> bool {
        let Some(size) = self.lines.peek(0).and_then(|line| read_size(line).ok()) else {
            return false;
        };
        let row = self.lines.content_below();
        row.is_some_and(|row| {
            syntax::unlabelled_clue(row).is_none() && labels::row(row, size).is_ok()
        })
    }

    /// Takes the clues, rules and settings below the rows.
    pub(in crate::format) fn take_statements(&mut self, last_title: Option<&str>) {
        self.row_count = self.taken.len();
        let (mut follows_blank, mut follows_row) = (false, true);
        loop {
            if follows_blank && self.is_at_remains() {
                return;
            }
            while let Some(clue) = self.lines.next_if(is_plain_clue) {
                self.taken.push(clue);
                (follows_blank, follows_row) = (false, self.size == 0);
            }
            let Some(line) = self.lines.peek(0).cloned() else {
                return;
            };
            let is_own = line.is_void()
                || self.is_statement(&line)
                    && !self.is_keyword_as_title(&line, follows_blank, last_title)
                || follows_row
                    && !follows_blank
                    && !syntax::is_short_size(&line)
                    && self.is_row(&line);
            if !is_own {
                let is_next = match syntax::size(&line).filter(|digits| digits.len() < 16) {
                    // A long number is more likely to be one row too many.
                    Some(digits) if digits.len() < self.size.max(3) || self.size < 3 => {
                        follows_blank || !self.is_cut_clue()
                    }
                    _ => {
                        self.is_next_title(&line, follows_blank, last_title)
                            || (self.starts_another)(self.lines, follows_blank || !follows_row)
                    }
                };
                if is_next {
                    return;
                }
            }
            self.lines.next();
            follows_blank = line.is_void();
            if !follows_blank {
                let has_rows = keywords::takes_rows(&line);
                // Without a sound size, any line may be a row.
                follows_row = has_rows || self.size == 0;
                self.taken.push(line);
                if has_rows {
                    self.take_rows();
                }
            }
        }
    }

    /// Whether a line is a rule, a setting, or the clue of a label in the rows.
    fn is_statement(&self, line: &TextLine) -> bool {
        let text = line.trimmed();
        if syntax::size(line).is_some() {
            return false;
        }
        let is_label = |label: &str| {
            self.taken[..self.row_count]
                .iter()
                .any(|row| row.text.contains(label))
        };
        KeywordLine::read(line).is_some()
            || keywords::ends_block(line)
            || match syntax::parse_line(line, text) {
                Some(Ok(ParsedLine::Clue(clue))) => {
                    is_label(clue.label.trim_matches('"')) && clue.label.len() < 16.max(self.size)
                }
                Some(Ok(_)) => true,
                Some(Err(_)) => text.len() < 80 && is_label(line.first_word()),
                None => !line.is_comment() && slips::is_no_title(line),
            }
    }

    /// Whether a keyword such as `Windoku` stands as the next puzzle's title, as it may in a file that
    /// is older than the keyword.
    fn is_keyword_as_title(
        &mut self,
        line: &TextLine,
        follows_blank: bool,
        last_title: Option<&str>,
    ) -> bool {
        let is_in_block = || {
            self.taken
                .iter()
                .filter_map(KeywordLine::read)
                .any(|line| line.opens_block())
        };
        (follows_blank || last_title.is_some())
            && (KeywordLine::read(line).is_some() || keywords::ends_block(line) && !is_in_block())
            && self.is_next_title(line, follows_blank, last_title)
    }

    /// Whether a line is a clue for a label that has one.
    fn is_repeat(&self, line: &TextLine) -> bool {
        fn label(line: &TextLine) -> Option<&str> {
            Some(syntax::labelled_clue(line, line.trimmed())?.label)
        }
        label(line).is_some_and(|own| {
            let is_same =
                |other: &TextLine| other.trimmed().starts_with(own) && label(other) == Some(own);
            self.taken[self.row_count..].iter().any(is_same)
        })
    }

    /// Whether the next two lines are more rows, or clues that this puzzle has had. Then they are
    /// what is left of another.
    fn is_at_remains(&mut self) -> bool {
        let has_clues = self.taken[self.row_count..]
            .iter()
            .any(|line| !line.is_comment());
        has_clues
            && (0..2).all(|offset| {
                let line = self.lines.peek(offset).cloned();
                line.filter(|line| !line.is_comment() && syntax::size(line).is_none())
                    .is_some_and(|line| {
                        self.is_repeat(&line)
                            || self.is_row(&line)
                                && !line.text.contains(' ')
                                && !self.is_statement(&line)
                    })
            })
    }

    /// Whether the number on the next line is all that is left of a clue, and so is no size.
    fn is_cut_clue(&mut self) -> bool {
        let size = self.lines.peek(0).and_then(|line| read_size(line).ok());
        let below = self.lines.content_below().cloned();
        below.is_some_and(|below| {
            let is_row = size.is_some_and(|size| labels::row(&below, size).is_ok());
            let is_size = syntax::is_short_size(&below);
            !is_row && (is_size || self.is_statement(&below) && !self.is_repeat(&below))
        })
    }

    /// A stray line before the next puzzle may be its title, or a mistyped rule that must not be
    /// lost. It is a title only if it stands with that puzzle, or begins as the last title did.
    fn is_next_title(
        &mut self,
        line: &TextLine,
        follows_blank: bool,
        last_title: Option<&str>,
    ) -> bool {
        let (word, starts_another) = (line.first_word(), self.starts_another);
        // What is left of a size stands above rows that need none.
        if line.text.len() <= 3
            && !line.text.contains(' ')
            && self
                .lines
                .peek(1)
                .is_some_and(|next| syntax::size(next).is_none())
        {
            return self.lines.beyond(1, |lines| starts_another(lines, true));
        }
        let is_heading = word
            .chars()
            .take(3)
            .filter(|letter| letter.is_alphabetic())
            .count()
            == 3
            && !self.taken[..self.row_count].iter().any(|row| {
                row.text
                    .split([' ', '\t', ',', ';'])
                    .any(|label| label == word)
            });
        let is_like_last = last_title.is_some_and(|title| begin_alike(title, &line.text));
        let next = if is_like_last {
            self.lines.find_content(1)
        } else {
            follows_blank.then_some(1)
        };
        is_heading
            && !slips::is_no_title(line)
            && next.is_some_and(|offset| {
                self.lines
                    .peek(offset)
                    .is_some_and(|line| syntax::size(line).is_some())
                    || self
                        .lines
                        .beyond(offset, |lines| starts_another(lines, true))
            })
    }
}

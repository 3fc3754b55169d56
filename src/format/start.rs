//! Finds where the next puzzle starts, past comments and titles.

use super::detect::{self, Start};
use super::error::ParseError;
use super::lines::Lines;
use super::piece::Claim;
use super::sudoku::{grid, row, spaces};
use super::text_line::{TextLine, begin_alike};
use super::wrapping::{array, object, table};
use super::{Format, cage_lines, label_map, one_line};

/// The most lines that may stand above a puzzle as its title.
const MAX_TITLE_LINES: usize = 5;

/// What the user and the earlier puzzles say about the next one.
#[derive(Default)]
pub(super) struct Context {
    pub(super) stated: Option<Format>,
    pub(super) has_started: bool,
    pub(super) last_format: Option<Format>,
    pub(super) last_title: Option<String>,
}

impl Context {
    /// What starts next, with its title. Text that is no puzzle is one error, however long it is.
    pub(super) fn find(
        &mut self,
        lines: &mut Lines<'_>,
    ) -> Option<Result<(Start, Option<String>), ParseError>> {
        let mut titles: Vec<TextLine> = Vec::new();
        let start = loop {
            if let Some(start) = self.start(lines, !titles.is_empty()) {
                break start;
            }
            let line = lines.next();
            if line.is_none() || titles.len() == MAX_TITLE_LINES {
                titles.extend(line);
                while self.start(lines, true).is_none() && lines.next().is_some() {}
                return Some(Err(unrecognised(titles.first()?)));
            }
            titles.extend(line);
        };
        if let Some(line) = debris(&titles) {
            return Some(Err(unrecognised(line)));
        }
        let title = titles.first().map(|line| {
            let text = label_map::heading(line).unwrap_or(line.trimmed());
            text.trim_matches([',', ';', '"', ' ']).to_owned()
        });
        self.last_title = title.clone().or(self.last_title.take());
        Some(Ok((start, title)))
    }

    fn allows(&self, format: Format) -> bool {
        self.stated.is_none_or(|stated| stated == format)
    }

    /// Skips what means nothing, and returns what starts there, unless that is a title.
    fn start(&self, lines: &mut Lines<'_>, follows_title: bool) -> Option<Start> {
        let last_line_format = self.last_format.filter(|format| format.is_one_line());
        let is_in_lines = last_line_format.is_some();
        let mut may_be_spaces = !is_in_lines && self.last_format != Some(Format::Dat);
        let mut follows_blank = false;
        let line = loop {
            lines.begin_puzzle();
            let line = lines.peek(0)?.clone();
            let (is_comment, is_void) = (line.is_comment(), line.is_void());
            // These three may start with a line that means nothing by itself.
            may_be_spaces |= spaces::is_row_with_gap(&line);
            if may_be_spaces && self.allows(Format::Spaces) && spaces::is_next(lines) {
                return Some(Start::Lines(Format::Spaces));
            }
            let may_be_header = is_comment && (!is_in_lines || follows_blank);
            if may_be_header && self.allows(Format::CageLines) && cage_lines::is_next(lines) {
                return Some(Start::Lines(Format::CageLines));
            }
            let is_empty_row = is_void && line.text.len() > 2 && !is_in_lines;
            if is_empty_row && self.allows(Format::Grid) && grid::starts_with_empty_row(lines) {
                return Some(Start::Lines(Format::Grid));
            }
            let is_noise = !is_comment && !is_void && self.is_noise(lines, &line, is_in_lines);
            if !(is_comment || is_void || is_noise || table::is_separator_line(&line)) {
                break line;
            }
            may_be_spaces = !is_in_lines && !line.is_blank();
            follows_blank |= is_void;
            // A count or a statistic would be wrong beside other puzzles than these.
            match is_noise {
                true => lines.discard(),
                false => drop(lines.next()),
            }
        };

        let is_stray_clue = || {
            (cage_lines::is_any_cage(&line) || label_map::is_clue(&line))
                && !detect::is_whole_puzzle(&line)
        };
        if label_map::heading(&line).is_some()
            || self.stated.is_none() && !is_in_lines && is_stray_clue()
        {
            return None;
        }
        if let Some(start) = detect::placeholder(lines) {
            return Some(start);
        }
        match (self.stated, last_line_format) {
            (Some(format), _) => self.stated_start(lines, &line, format, follows_title),
            (None, Some(_)) if self.is_like_last_title(&line) => None,
            (None, Some(last)) if !follows_title => {
                detect::start_among_lines(lines, last, follows_blank)
            }
            (None, _) => detect::start(lines),
        }
    }

    /// Whether the next `line` is one that a program writes around its puzzles.
    fn is_noise(&self, lines: &mut Lines<'_>, line: &TextLine, is_in_lines: bool) -> bool {
        if array::is_aside(line) {
            return match self.last_format {
                Some(Format::Array) => !lines.peek(1).is_some_and(cage_lines::is_any_cage),
                _ => !is_in_lines && array::is_below_asides(lines),
            };
        }
        grid::is_statistic(line)
            || !self.has_started && self.stated != Some(Format::Dat) && detect::is_count(lines)
    }

    fn is_like_last_title(&self, line: &TextLine) -> bool {
        (self.last_title.as_ref()).is_some_and(|title| begin_alike(title, &line.text))
            && one_line::read(line, None).claim == Claim::NotMine
    }

    fn stated_start(
        &self,
        lines: &mut Lines<'_>,
        line: &TextLine,
        format: Format,
        follows_title: bool,
    ) -> Option<Start> {
        if format == Format::TitledGrid {
            return follows_title.then_some(Start::Lines(Format::Grid));
        }
        if format == Format::Fpuzzles && object::is_start(line) {
            return Some(Start::Lines(Format::Json));
        }
        let may_be_title = !follows_title && !self.has_started && format != Format::Csv;
        if may_be_title && is_prose(line) && detect::start(lines).is_none() {
            return None;
        }
        Some(match format.is_one_line() {
            true => Start::Line(one_line::read(line, Some(format)).pieces),
            false => Start::Lines(format),
        })
    }
}

/// The first of the lines in a title's place, if they are what is left of a puzzle.
fn debris(titles: &[TextLine]) -> Option<&TextLine> {
    let is_part = |line: &&TextLine| {
        label_map::is_clue(line) || !row::is_frame(line) && row::may_start_grid(line)
    };
    let is_sure_part =
        |line: &&TextLine| cage_lines::is_any_cage(line) || is_cut_short(line.trimmed());
    let has_lost_puzzle = |three: &[TextLine]| {
        begin_alike(&three[0].text, &three[2].text) && !three[1].text.contains(char::is_alphabetic)
    };
    let are_parts =
        titles.iter().filter(is_part).count() > 1 || titles.windows(3).any(has_lost_puzzle);
    (titles.iter().find(is_sure_part)).or(titles.first().filter(|_| are_parts))
}

/// Whether `text` is the start of some cells, and not a number or a date.
fn is_cut_short(text: &str) -> bool {
    let count = |characters: &str| {
        text.matches(|character| characters.contains(character))
            .count()
    };
    let numbers = text
        .split(|c| !matches!(c, '1'..='9'))
        .filter(|run| !run.is_empty())
        .count();
    let has_blanks = count(".") >= 3
        || count(",") >= 3 && numbers > 1
        || text.starts_with(',')
        || text.len() >= 9 && 2 * count("0") > text.len() && numbers > 1;
    count("0123456789., ") == text.len() && numbers > 0 && has_blanks
        || text.contains("[[") && count("]") < 2 && count(",") > 0
        || count("<>^") >= 4
            && count("<>^") < text.len()
            && !text.contains(' ')
            && count("<") > count(">")
}

fn unrecognised(first: &TextLine) -> ParseError {
    first.error(
        "this is no puzzle in a known format; a cage grid starts with its size, and --from names another format",
    )
}

fn is_prose(line: &TextLine) -> bool {
    line.text.len() < 80
        && line
            .text
            .chars()
            .filter(|letter| letter.is_lowercase())
            .count()
            > 2
        && line.trimmed().contains(' ')
}

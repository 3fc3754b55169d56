//! Puts the glyphs of a puzzle's rules into a drawing.

use std::collections::BTreeSet;

use super::drawing::{Palette, Slant};
use super::grey::Lookalikes;
use super::legend::Legend;
use super::{Drawing, Edge, Sign};
use crate::constraint::{Constraint, EdgeSign, Figure, Glyph, RuleText};
use crate::grid::{Cell, Value};
use crate::model::{Cage, Operator};
use crate::puzzle::Puzzle;
use crate::words::list;

/// What a glyph's look depends on in the rest of the puzzle.
struct Style {
    /// Whether boxes or pieces have the thick walls, so that cages need dashed outlines.
    has_walls: bool,
    /// Whether the cages are all sums without repeats, whose clues are printed bare.
    is_killer: bool,
    /// Whether every edge has one dot or cross, so that a bare edge can stand for a cross.
    marks_every_edge: bool,
    /// Whether there are Kropki dots, beside which a black dot for a difference would mislead.
    has_kropki: bool,
    /// Whether there are outside clues of several kinds, which need their letters.
    has_suffixes: bool,
}

pub(super) fn draw(puzzle: &Puzzle, palette: Palette, drawing: &mut Drawing) {
    let mut printed_rules = puzzle.printed_rules().peekable();
    let mut rules: Vec<&dyn Constraint> = Vec::new();
    let mut givens = Vec::new();
    for (index, rule) in puzzle.constraints().enumerate() {
        let given = (printed_rules.next_if_eq(&index)).and_then(|index| puzzle.fixed_by(index));
        rules.extend(if given.is_some() {
            vec![rule]
        } else {
            rule.gathered()
        });
        givens.resize(rules.len(), given);
    }
    let mut glyphs: Vec<Vec<Glyph<'_>>> = rules.iter().map(|rule| rule.glyphs()).collect();
    part_diagonals_from_windows(&mut glyphs, drawing.size);
    let all = || glyphs.iter().flatten();
    let cages = all().filter_map(|glyph| match glyph {
        Glyph::Cage(cage) => Some(cage),
        _ => None,
    });
    let pairs = all().filter_map(|glyph| match glyph {
        Glyph::Edge(cells, EdgeSign::Dot | EdgeSign::Cross) => Some(cells),
        _ => None,
    });
    let has_walls = all().any(|glyph| matches!(glyph, Glyph::Walls(_)));
    let suffixes = all().filter_map(|glyph| match glyph {
        Glyph::Outside(.., suffix) => Some(suffix),
        _ => None,
    });
    let style = Style {
        has_walls,
        is_killer: has_walls
            && (cages.clone()).all(|cage| cage.is_distinct() && cage.operator() == Operator::Add),
        marks_every_edge: are_every_edge(pairs.clone(), drawing.size),
        has_kropki: all().any(|glyph| {
            matches!(
                glyph,
                Glyph::Edge(_, EdgeSign::White(_) | EdgeSign::Black(_))
            )
        }),
        has_suffixes: suffixes.collect::<BTreeSet<_>>().len() > 1,
    };

    let lookalikes = (palette == Palette::Grey).then(|| Lookalikes::among(all()));
    let (mut legend, mut notes) = (Legend::new(lookalikes), Vec::new());
    let mut is_caged = vec![false; drawing.squares.len()];
    for (index, rule) in rules.iter().enumerate() {
        let mut is_shown = true;
        if let Some((cell, value)) = givens[index] {
            is_shown = draw_given(cell, value, drawing);
        } else {
            for glyph in &glyphs[index] {
                is_shown &= draw_glyph(glyph, index, &style, &mut is_caged, drawing);
            }
            let text = rule.text(&|value| puzzle.symbol(value));
            if let Some(text) = text.or_else(|| reminder(&glyphs[index], palette)) {
                legend.add(text, &glyphs[index], style.has_suffixes, drawing);
            }
        }
        if !is_shown {
            notes.push(format!(
                "Also {}: {}.",
                rule.describe(),
                list(rule.cells(), "and")
            ));
        }
    }

    if cages.clone().any(|cage| cage.is_distinct())
        && cages.clone().any(|cage| cage.cells().len() > 1)
    {
        notes.push("No value repeats in a cage.".to_owned());
    }
    if !puzzle.value_set().is_one_to_n() || puzzle.symbols().is_some() {
        notes.push(format!("The values are {}.", list(&drawing.symbols, "and")));
    }
    let dot = if style.has_kropki { "white dot" } else { "dot" };
    if style.marks_every_edge {
        notes.push(format!(
            "Neighbours differ by 1 exactly where a {dot} joins them."
        ));
    } else if pairs.count() > 0 {
        notes.push(format!(
            "A {dot} joins values that differ by 1, and a cross values that do not."
        ));
    }
    drawing.omits_rules = legend.is_too_long();
    drawing.notes = legend.into_notes();
    drawing.notes.extend(notes.into_iter().map(String::into));
}

/// Shaded diagonals would merge with shaded windows or regions, so beside those they are lines.
fn part_diagonals_from_windows(rules: &mut [Vec<Glyph<'_>>], size: usize) {
    let rises = |cells: &[Cell]| {
        let is_on = |rises: bool, cell: &Cell| match rises {
            true => cell.row() + cell.column() + 1 == size,
            false => cell.row() == cell.column(),
        };
        ([false, true].into_iter()).find(|&rises| cells.iter().all(|cell| is_on(rises, cell)))
    };
    let is_window =
        |glyphs: &Vec<_>| matches!(glyphs[..], [Glyph::Shade(cells), ..] if rises(cells).is_none());
    if !rules.iter().any(is_window) {
        return;
    }
    for glyphs in rules {
        if let [Glyph::Shade(cells)] = glyphs[..]
            && let Some(rises) = rises(cells)
        {
            glyphs[0] = Glyph::Figure(Figure::Diagonal(rises));
        }
    }
}

/// The sentence for a rule that mostly needs none. A book, which is grey, spells out every one.
pub(super) fn reminder(glyphs: &[Glyph<'_>], palette: Palette) -> Option<RuleText> {
    let (subject, predicate) = match (glyphs, palette) {
        ([Glyph::Figure(Figure::Diagonal(_))], _) | ([Glyph::Shade(_)], Palette::Grey) => {
            ("A marked diagonal", "holds every value")
        }
        ([Glyph::Edge(_, EdgeSign::Greater)], Palette::Grey) => {
            ("A sign", "opens towards the larger value")
        }
        _ => return None,
    };
    let predicate = predicate.to_owned();
    Some(RuleText { subject, predicate })
}

/// Whether `pairs` has the two cells of every edge exactly once.
fn are_every_edge<'a>(pairs: impl Iterator<Item = &'a [Cell; 2]> + Clone, size: usize) -> bool {
    let pairs = pairs.filter(|[a, b]| a.is_beside(*b));
    let edges: BTreeSet<_> = pairs.clone().map(|&[a, b]| (a.min(b), a.max(b))).collect();
    let count = 2 * size * (size - 1);
    count > 0 && edges.len() == count && pairs.count() == count
}

// Each `draw` function below returns whether the grid now shows all that it was given.

fn draw_glyph(
    glyph: &Glyph<'_>,
    rule: usize,
    style: &Style,
    is_caged: &mut [bool],
    drawing: &mut Drawing,
) -> bool {
    match *glyph {
        Glyph::Marks(cell, values) => draw_marks(cell, values, drawing),
        Glyph::Cage(cage) => draw_cage(cage, rule, style, is_caged, drawing),
        Glyph::Walls(cells) => {
            add_walls(cells, drawing);
            true
        }
        Glyph::Shade(cells) => {
            for &cell in cells {
                drawing.at(cell).is_shaded = true;
            }
            true
        }
        Glyph::Outside(side, line, ref text, suffix) => {
            let place = &mut drawing.outside[side as usize][line];
            // Clues of different kinds share a place, each with its letter.
            let is_free = place.is_empty() || style.has_suffixes && !place.contains(suffix);
            if is_free {
                place.extend(text.chars().chain(style.has_suffixes.then_some(suffix)));
            }
            is_free
        }
        Glyph::Edge(cells, sign) => {
            cells[0].is_beside(cells[1]) && draw_sign(cells, sign, style, drawing)
        }
        Glyph::Slant(cell, way, ref text) => {
            let is_free =
                !(drawing.slants.iter()).any(|other| (other.cell, other.way) == (cell, way));
            let text = text.clone();
            drawing
                .slants
                .extend(is_free.then_some(Slant { cell, way, text }));
            is_free
        }
        Glyph::Figure(ref figure) => {
            drawing.figures.push(figure.clone());
            true
        }
        // The legend gives them their letters.
        Glyph::Path(_) | Glyph::Area(_) => true,
        Glyph::Note => false,
    }
}

fn draw_given(cell: Cell, value: Value, drawing: &mut Drawing) -> bool {
    let digit = drawing.values.binary_search(&value).ok();
    let square = drawing.at(cell);
    if !square.is_given {
        (square.digit, square.is_given) = (digit, true);
    }
    square.digit == digit
}

fn draw_cage(
    cage: &Cage,
    rule: usize,
    style: &Style,
    is_caged: &mut [bool],
    drawing: &mut Drawing,
) -> bool {
    let (cells, size) = (cage.cells(), drawing.size);
    if cells.iter().any(|cell| is_caged[cell.index(size)]) {
        return false;
    }
    for &cell in cells {
        is_caged[cell.index(size)] = true;
        drawing.at(cell).outline = style.has_walls.then_some(rule);
    }
    if !style.has_walls {
        add_walls(cells, drawing);
    }
    let pieces = Cell::pieces(cells, size);
    drawing.at(pieces[0]).clue = match style.is_killer {
        true => cage.target().to_string(),
        false => cage.clue(),
    };
    for &piece in &pieces[1..] {
        drawing.at(piece).clue = format!("({})", pieces[0]);
    }
    pieces.len() == 1
}

fn draw_marks(cell: Cell, values: &[Value], drawing: &mut Drawing) -> bool {
    let digit = |value| drawing.values.binary_search(value).ok();
    let digits: Vec<usize> = values.iter().filter_map(digit).collect();
    let square = drawing.at(cell);
    let fits = square.marks.is_empty() && !digits.is_empty();
    if fits {
        square.marks = digits;
    }
    fits
}

fn draw_sign([a, b]: [Cell; 2], sign: EdgeSign, style: &Style, drawing: &mut Drawing) -> bool {
    let sign = match sign {
        EdgeSign::Greater if a < b => Sign::Greater,
        EdgeSign::Greater => Sign::Less,
        EdgeSign::White(number) => Sign::White(number),
        EdgeSign::Black(number) => Sign::Black(number),
        EdgeSign::Letter(letter) => Sign::Letter(letter),
        EdgeSign::Dot if style.has_kropki => Sign::White(None),
        EdgeSign::Dot => Sign::Adjacent,
        EdgeSign::Cross if style.marks_every_edge => return true,
        EdgeSign::Cross => Sign::Apart,
    };
    *drawing.edge_between(a, b).sign.get_or_insert(sign) == sign
}

fn membership(cells: &[Cell], size: usize) -> Vec<bool> {
    let mut is_inside = vec![false; size * size];
    cells
        .iter()
        .for_each(|cell| is_inside[cell.index(size)] = true);
    is_inside
}

fn add_walls(cells: &[Cell], drawing: &mut Drawing) {
    let size = drawing.size;
    let is_inside = membership(cells, size);
    for &cell in cells {
        for other in cell
            .neighbours(size)
            .filter(|other| !is_inside[other.index(size)])
        {
            drawing.edge_between(cell, other).is_wall = true;
        }
    }
}

impl Drawing {
    fn edge_between(&mut self, a: Cell, b: Cell) -> &mut Edge {
        let square = self.at(a.min(b));
        if a.row() == b.row() {
            &mut square.right
        } else {
            &mut square.below
        }
    }
}

//! How each rule shows in a drawing.

use std::collections::BTreeSet;

use super::{Drawing, Edge, Sign};
use crate::constraint::{
    Adjacency, Constraint, Given, Inequality, Marks, Region, RegionKind, Towers,
};
use crate::grid::Cell;
use crate::model::{Cage, Operator};
use crate::puzzle::Puzzle;
use crate::words::list;

pub(super) fn draw(puzzle: &Puzzle, drawing: &mut Drawing) {
    let has_walls = puzzle
        .rules::<Region>()
        .any(|region| region.kind().is_walled());
    let is_sudoku_like = puzzle.rules::<Cage>().all(|cage| cage.cells().len() == 1);
    let marks_every_edge = marks_every_edge(puzzle);
    let is_killer = has_walls
        && puzzle
            .rules::<Cage>()
            .all(|cage| cage.is_distinct() && cage.operator() == Operator::Add);
    let mut is_caged = vec![false; drawing.squares.len()];
    for (index, rule) in puzzle.constraints().enumerate() {
        let is_drawn = if let Some(given) = rule.downcast_ref::<Given>() {
            draw_given(given, drawing)
        } else if let Some(cage) = rule.downcast_ref::<Cage>() {
            match cage.only_value().filter(|_| is_sudoku_like) {
                Some(value) => draw_given(&Given::new(cage.cells()[0], value), drawing),
                None => draw_cage(
                    cage,
                    has_walls.then_some(index),
                    is_killer,
                    &mut is_caged,
                    drawing,
                ),
            }
        } else if let Some(region) = rule.downcast_ref::<Region>() {
            draw_region(region, drawing)
        } else if let Some(marks) = rule.downcast_ref::<Marks>() {
            draw_marks(marks, drawing)
        } else if let Some(towers) = rule.downcast_ref::<Towers>() {
            let place = &mut drawing.outside[towers.side() as usize][towers.line()];
            place
                .is_empty()
                .then(|| *place = towers.visible().to_string())
                .is_some()
        } else if let Some(pair) = rule.downcast_ref::<Adjacency>() {
            match pair.is_adjacent() {
                true => draw_sign(rule.cells(), Sign::Adjacent, drawing),
                false => {
                    are_neighbours(rule.cells()) && marks_every_edge
                        || draw_sign(rule.cells(), Sign::Apart, drawing)
                }
            }
        } else if let [greater, lesser] = rule.cells()
            && rule.is::<Inequality>()
        {
            draw_sign(
                rule.cells(),
                if greater < lesser {
                    Sign::Greater
                } else {
                    Sign::Less
                },
                drawing,
            )
        } else {
            false
        };
        if !is_drawn {
            (drawing.notes).push(format!(
                "Also {}: {}.",
                rule.describe(),
                list(rule.cells(), "and")
            ));
        }
    }
    if puzzle.rules::<Cage>().any(Cage::is_distinct) && !is_sudoku_like {
        drawing.notes.push("No value repeats in a cage.".to_owned());
    }
    if !puzzle.value_set().is_one_to_n() || puzzle.symbols().is_some() {
        drawing
            .notes
            .push(format!("The values are {}.", list(&drawing.symbols, "and")));
    }
    if marks_every_edge {
        drawing
            .notes
            .push("Neighbours differ by 1 exactly where a dot joins them.".to_owned());
    } else if puzzle.rules::<Adjacency>().next().is_some() {
        drawing.notes.push(
            "A dot joins values that differ by 1, and a cross values that do not.".to_owned(),
        );
    }
}

fn are_neighbours(cells: &[Cell]) -> bool {
    matches!(cells, [a, b] if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1)
}

/// Whether every edge has one adjacency rule, so that a bare edge can stand for "apart".
fn marks_every_edge(puzzle: &Puzzle) -> bool {
    let pairs = puzzle
        .rules::<Adjacency>()
        .map(Constraint::cells)
        .filter(|cells| are_neighbours(cells));
    let edges: BTreeSet<_> = pairs
        .clone()
        .map(|cells| (cells.iter().min(), cells.iter().max()))
        .collect();
    let count = 2 * puzzle.size() * (puzzle.size() - 1);
    count > 0 && edges.len() == count && pairs.count() == count
}

// Each function below returns whether the grid now shows the whole rule.

fn draw_given(given: &Given, drawing: &mut Drawing) -> bool {
    let digit = drawing.values.binary_search(&given.value()).ok();
    let square = drawing.at(given.cell());
    if !square.is_given && digit.is_some() {
        (square.digit, square.is_given) = (digit, true);
    }
    digit.is_some() && square.digit == digit
}

/// A cage has thick walls, or the dashed `outline` of this number where boxes have the walls.
fn draw_cage(
    cage: &Cage,
    outline: Option<usize>,
    is_killer: bool,
    is_caged: &mut [bool],
    drawing: &mut Drawing,
) -> bool {
    let (cells, size) = (cage.cells(), drawing.size);
    if cells.iter().any(|cell| is_caged[cell.index(size)]) {
        return false;
    }
    for &cell in cells {
        is_caged[cell.index(size)] = true;
        drawing.at(cell).outline = outline;
    }
    if outline.is_none() {
        draw_walls(cells, drawing);
    }
    let pieces = Cell::pieces(cells, size);
    drawing.at(pieces[0]).clue = match cage.operator() {
        // A Killer's clues are all sums, and are printed bare.
        Operator::Add if is_killer => cage.target().to_string(),
        _ => cage.clue(),
    };
    for &piece in &pieces[1..] {
        drawing.at(piece).clue = format!("({})", pieces[0]);
    }
    pieces.len() == 1
}

fn draw_marks(marks: &Marks, drawing: &mut Drawing) -> bool {
    let digits = marks
        .values()
        .iter()
        .filter_map(|value| drawing.values.binary_search(value).ok());
    let digits: Vec<usize> = digits.collect();
    let square = drawing.at(marks.cells()[0]);
    (square.marks.is_empty() && !digits.is_empty())
        .then(|| square.marks = digits)
        .is_some()
}

fn draw_sign(cells: &[Cell], sign: Sign, drawing: &mut Drawing) -> bool {
    are_neighbours(cells)
        && *drawing
            .edge_between(cells[0], cells[1])
            .sign
            .get_or_insert(sign)
            == sign
}

fn draw_region(region: &Region, drawing: &mut Drawing) -> bool {
    if region.kind().is_walled() {
        draw_walls(region.cells(), drawing);
    } else {
        region
            .cells()
            .iter()
            .for_each(|&cell| drawing.at(cell).is_shaded = true);
    }
    region.kind() != RegionKind::Extra
}

fn membership(cells: &[Cell], size: usize) -> Vec<bool> {
    let mut is_inside = vec![false; size * size];
    cells
        .iter()
        .for_each(|cell| is_inside[cell.index(size)] = true);
    is_inside
}

fn draw_walls(cells: &[Cell], drawing: &mut Drawing) {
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

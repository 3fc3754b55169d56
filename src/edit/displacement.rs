//! Which clues a new one takes the place of.

use std::collections::BTreeSet;

use crate::constraint::{Argument, CAGE, FieldKind, JIGSAW, PIECE, Statement};
use crate::format::PuzzleStatement;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

/// Whether a picture has no room for the `old` statement beside the `new`.
pub(super) fn displaces(new: &Statement, old: &Statement) -> bool {
    let is_sign = |statement: &Statement| statement.entry.has(FieldKind::TwoCells);
    if is_sign(new) && is_sign(old) {
        return are_same(new.cells("cells"), old.cells("cells"));
    }
    if !new.is(old.entry) {
        let is_cut_anew = |statement: &Statement| statement.is(&PIECE) || statement.is(&JIGSAW);
        return is_cut_anew(new) && is_cut_anew(old);
    }
    if new.is(&CAGE) || new.is(&PIECE) {
        return overlap(new.cells("cells"), old.cells("cells"));
    }
    (new.arguments.iter().zip(&old.arguments)).all(|(new, old)| match (new, old) {
        (Argument::Cells(new), Argument::Cells(old)) => are_same(new, old),
        (
            Argument::Cell(_)
            | Argument::Parts(_)
            | Argument::Side(_)
            | Argument::Line(_)
            | Argument::Word(_),
            _,
        ) => new == old,
        _ => true,
    })
}

/// What stays of a displaced statement: the pieces of a jigsaw that a new piece does not touch.
pub(super) fn remains(
    old: &PuzzleStatement<'_>,
    new: &Statement,
    puzzle: &Puzzle,
) -> Vec<Statement> {
    if !old.is(&JIGSAW) || !new.is(&PIECE) {
        return Vec::new();
    }
    let pieces = old.indices.clone().map(|index| puzzle.rule(index).cells());
    let untouched = pieces.filter(|cells| !overlap(cells, new.cells("cells")));
    untouched
        .map(|cells| Statement::on(&PIECE, cells))
        .collect()
}

fn are_same(some: &[Cell], others: &[Cell]) -> bool {
    BTreeSet::from_iter(some) == BTreeSet::from_iter(others)
}

fn overlap(some: &[Cell], others: &[Cell]) -> bool {
    some.iter().any(|cell| others.contains(cell))
}

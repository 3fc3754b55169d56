//! New variables that say something of other literals.
//!
//! Each is true exactly when what it says holds, so the cells settle every variable, and no
//! solution can be found twice.

use crate::grid::Mask;
use crate::model::{Diagram, Pair};
use crate::solve::learn::formula::Formula;
use crate::solve::learn::literal::Literal;

/// A digit that rules out no more digits than this says so of each, in a clause of two literals.
const FEW_BANNED: usize = 3;

impl Formula<'_> {
    pub(super) fn any(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        let mut open = Vec::from_iter(
            literals
                .into_iter()
                .filter(|&literal| !self.trail.is_false(literal)),
        );
        open.sort_unstable();
        open.dedup();
        match open[..] {
            _ if open.iter().any(|&literal| self.trail.is_true(literal)) => Literal::TRUE,
            [] => Literal::FALSE,
            [only] => only,
            _ => {
                let any = self.add_variable(0.0);
                open.iter()
                    .for_each(|&literal| self.add_clause([!literal, any]));
                self.add_clause(open.into_iter().chain([!any]));
                any
            }
        }
    }

    pub(super) fn all(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        !self.any(literals.into_iter().map(|literal| !literal))
    }

    /// The literals of some digits of a cell.
    pub(super) fn digits(&self, cell: usize, digits: u64) -> Vec<Literal> {
        digits
            .digits()
            .map(|digit| self.cell(cell)[digit])
            .collect()
    }

    /// That one of `cells`, which all differ, holds the digit.
    pub(super) fn anywhere(&mut self, cells: &[usize], digit: usize) -> Literal {
        let places = cells.iter().map(|&cell| self.cell(cell)[digit]);
        let places: Vec<Literal> = places.filter(|&place| place != Literal::FALSE).collect();
        match places[..] {
            [] => Literal::FALSE,
            [only] => only,
            _ if cells.len() == self.values.len() => {
                self.add_group(places);
                Literal::TRUE
            }
            _ => {
                let anywhere = self.add_variable(0.0);
                self.add_group(places.into_iter().chain([!anywhere]));
                anywhere
            }
        }
    }

    /// Makes the pair hold exactly when `holds` is true. A digit in one cell then implies one of its
    /// supports in the other, and otherwise one of the rest.
    pub(super) fn add_pair(&mut self, pair: &Pair, holds: Literal) {
        let cells = pair.cells().map(|cell| cell.index(self.values.len()));
        let open = cells.map(|cell| self.open_digits(cell));
        // The digits of the first cell that have said what they rule out, if it holds and if not.
        let mut said = [0_u64; 2];
        for (own, other) in [(0, 1), (1, 0)] {
            for digit in open[own].digits() {
                let (absent, supports) =
                    (!self.cell(cells[own])[digit], pair.supports_of(own, digit));
                for ((unless, allowed), said) in [(!holds, supports), (holds, !supports)]
                    .into_iter()
                    .zip(&mut said)
                {
                    let banned = open[other] & !allowed;
                    if banned.len() > FEW_BANNED.min((open[other] & allowed).len()) {
                        let allowed = self.digits(cells[other], open[other] & allowed);
                        self.add_clause(allowed.into_iter().chain([absent, unless]));
                    } else {
                        *said |= u64::only(digit).only_if(own == 0);
                        for banned in self.digits(cells[other], banned & !said.only_if(own == 1)) {
                            self.add_clause([!banned, absent, unless]);
                        }
                    }
                }
            }
        }
    }

    /// That the cells follow a path of the diagram. There is a variable for each node and edge, which
    /// says that the digits so far lead there.
    pub(super) fn follows(&mut self, diagram: &Diagram) -> Literal {
        if diagram.is_empty() {
            return Literal::FALSE;
        }
        let size = self.values.len();
        let mut entries = vec![Vec::new(); diagram.edges.len()];
        entries[diagram.edges.len() - 1].push(Literal::TRUE);
        // These hold only on a whole path, but let the end prune backwards.
        let mut onward: Vec<Vec<Literal>> = Vec::new();
        for (cell, nodes) in &diagram.layers {
            let cell = cell.index(size);
            let mut supports =
                Vec::from_iter(self.cell(cell).iter().map(|&literal| vec![!literal]));
            let mut labels = std::collections::BTreeMap::new();
            for node in nodes.clone() {
                let reached = self.any(std::mem::take(&mut entries[node]));
                let mut exits = vec![!reached];
                for edge in &diagram.edges[node] {
                    let label = *(labels.entry(edge.digits))
                        .or_insert_with(|| self.any(self.digits(cell, edge.digits)));
                    let taken = self.all([reached, label]);
                    entries[edge.to].push(taken);
                    exits.push(taken);
                    edge.digits
                        .digits()
                        .for_each(|digit| supports[digit].push(taken));
                }
                onward.push(exits);
            }
            onward.extend(supports);
        }
        let end = self.any(entries.swap_remove(0));
        for clause in onward {
            self.add_clause(clause.into_iter().chain([!end]));
        }
        end
    }
}

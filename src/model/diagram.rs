//! A primitive as a layered graph with a path for each filling: a *multi-valued decision diagram*.
//!
//! It is the form that any primitive can take, for the searches that need to see inside one.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use super::Model;
use super::automaton::GAP;
use super::listing::{Digits, Listing};
use super::primitive::Primitive;
use crate::grid::{Cell, Mask};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub(crate) digits: u64,
    pub(crate) to: usize,
}

/// No digit is on two edges of one node, and every edge is on a path from the root to the end.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// The cell that each layer reads, and its nodes. Two layers may read one cell.
    pub(crate) layers: Vec<(Cell, Range<usize>)>,
    /// The edges that leave each node. The end is the first node, and the root is the last.
    pub(crate) edges: Vec<Vec<Edge>>,
}

impl Diagram {
    /// The fillings within the model's open digits, unless finding them takes more than `effort`
    /// nodes. It may lack those in which two cells of a house agree.
    pub(crate) fn of(primitive: &Primitive<'_>, model: &Model<'_>, effort: usize) -> Option<Self> {
        let Primitive::Automaton(automaton) = primitive else {
            return Self::of_listing(primitive, model, effort);
        };
        let line = automaton.line();
        let places = Vec::from_iter((0..line.len()).filter(|&place| line[place].is_some()));
        let past_gaps = |mut reached, place: usize| {
            for gap in (place..line.len()).take_while(|&gap| line[gap].is_none()) {
                reached = automaton.read(&reached, gap, GAP);
            }
            reached
        };
        Self::unroll(
            &Vec::from_iter(line.iter().flatten().copied()),
            model,
            effort,
            past_gaps(automaton.start(), 0),
            |reached, layer, digit| {
                let place = places[layer];
                let next = past_gaps(automaton.read(reached, place, 1 << digit), place + 1);
                let is_last = layer + 1 == places.len();
                (!next.is_empty() && (!is_last || automaton.may_end(&next))).then_some(next)
            },
        )
    }

    fn of_listing(primitive: &Primitive<'_>, model: &Model<'_>, effort: usize) -> Option<Self> {
        let cells = primitive.cells();
        let mut listing = Listing::new(model, primitive, model.masks(cells));
        let fillings: Vec<Digits> = listing.by_ref().take(effort).flatten().collect();
        if listing.next().is_some() {
            return None;
        }
        // The fillings are in order, so those with the same start lie together.
        let with_digit = |same: &Range<usize>, layer: usize, digit: usize| {
            let below = |end: usize| {
                same.start
                    + fillings[same.clone()].partition_point(|all| usize::from(all[layer]) < end)
            };
            Some(below(digit)..below(digit + 1)).filter(|same| !same.is_empty())
        };
        Self::unroll(cells, model, usize::MAX, 0..fillings.len(), with_digit)
    }

    /// The ways through `cells` from `start`, where `next` takes a state, a layer and a digit.
    pub(crate) fn unroll<S: Clone + Eq + Hash>(
        cells: &[Cell],
        model: &Model<'_>,
        mut effort: usize,
        start: S,
        next: impl Fn(&S, usize, usize) -> Option<S>,
    ) -> Option<Self> {
        let (mut states, mut layers) = (vec![start], Vec::new());
        for (layer, open) in model.masks(cells).into_iter().enumerate() {
            effort = effort.checked_sub(states.len())?;
            let (mut numbers, mut nodes) = (HashMap::new(), Vec::new());
            for state in std::mem::take(&mut states) {
                let mut edge = |digit: usize| {
                    let to = numbers
                        .entry(next(&state, layer, digit)?)
                        .or_insert_with_key(|new| {
                            states.push(new.clone());
                            states.len() - 1
                        });
                    Some(Edge {
                        digits: 1 << digit,
                        to: *to,
                    })
                };
                nodes.push(Vec::from_iter(open.digits().filter_map(&mut edge)));
            }
            layers.push(nodes);
        }
        Some(Self::reduced(cells, layers, states.len()))
    }

    /// Drops the nodes that lead nowhere, and merges those that lead the same ways.
    fn reduced(cells: &[Cell], layers: Vec<Vec<Vec<Edge>>>, ends: usize) -> Self {
        let mut diagram = Self {
            layers: Vec::new(),
            edges: vec![Vec::new()],
        };
        let mut later = vec![Some(0); ends];
        for (&cell, nodes) in cells.iter().zip(layers).rev() {
            let (first, mut numbers) = (diagram.edges.len(), HashMap::new());
            let number = |old: Vec<Edge>| {
                let mut edges: Vec<Edge> = Vec::new();
                for (digits, to) in old
                    .iter()
                    .filter_map(|edge| Some((edge.digits, later[edge.to]?)))
                {
                    match edges.iter_mut().find(|edge| edge.to == to) {
                        Some(edge) => edge.digits |= digits,
                        None => edges.push(Edge { digits, to }),
                    }
                }
                (!edges.is_empty()).then(|| {
                    *numbers.entry(edges).or_insert_with_key(|edges| {
                        diagram.edges.push(edges.clone());
                        diagram.edges.len() - 1
                    })
                })
            };
            later = nodes.into_iter().map(number).collect();
            diagram.layers.push((cell, first..diagram.edges.len()));
        }
        diagram.layers.reverse();
        diagram
    }

    /// Whether it has no filling.
    pub(crate) fn is_empty(&self) -> bool {
        self.edges.len() == 1
    }
}

//! What a rule may need to know of the rest of its puzzle.

use std::collections::BTreeSet;

use crate::grid::{Cell, Value};

/// A clue that changes what another rule means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Landmark {
    /// A black dot somewhere, with this ratio.
    Ratio(usize),
    /// A dot of either colour on two cells, in reading order.
    Dot([Cell; 2]),
    /// An X or a V on two cells, in reading order.
    Xv([Cell; 2]),
    Maximum(Cell),
    Minimum(Cell),
}

#[derive(Debug)]
pub(crate) struct Surroundings<'p> {
    pub(crate) values: &'p [Value],
    pub(crate) landmarks: BTreeSet<Landmark>,
    pub(crate) boxes: Vec<&'p [Cell]>,
    pub(crate) pieces: Vec<&'p [Cell]>,
}

impl<'p> Surroundings<'p> {
    /// Those of an empty grid.
    pub(crate) fn new(values: &'p [Value]) -> Self {
        Self {
            values,
            landmarks: BTreeSet::new(),
            boxes: Vec::new(),
            pieces: Vec::new(),
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.values.len()
    }

    /// Those of the black dots, smallest first.
    pub(crate) fn ratios(&self) -> impl Iterator<Item = usize> {
        self.landmarks
            .iter()
            .filter_map(|landmark| match *landmark {
                Landmark::Ratio(ratio) => Some(ratio),
                _ => None,
            })
    }

    /// The boxes, or without any the jigsaw's pieces. `rule` names what needs them.
    pub(crate) fn regions(&self, rule: &str) -> Result<&[&'p [Cell]], String> {
        match (&self.boxes[..], &self.pieces[..]) {
            ([], []) => Err(format!(
                "{rule} needs boxes or jigsaw pieces, and the grid has none"
            )),
            ([], regions) | (regions, _) => Ok(regions),
        }
    }

    /// The same, each in reading order, where each must hold every value.
    pub(crate) fn houses(&self, rule: &str) -> Result<Vec<Vec<Cell>>, String> {
        let house = |region: &&[Cell]| match region.len() == self.size() {
            true => Ok(Vec::from_iter(BTreeSet::from_iter(region.iter().copied()))),
            false => Err(format!("{rule} needs boxes of {} cells", self.size())),
        };
        let houses: BTreeSet<Vec<Cell>> = self
            .regions(rule)?
            .iter()
            .map(house)
            .collect::<Result<_, _>>()?;
        Ok(houses.into_iter().collect())
    }
}

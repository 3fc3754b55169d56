//! A puzzle as a person has it on paper: the filled cells, and the candidates of the others.

use smallvec::SmallVec;

use super::clue::Clue;
use super::technique_set::TechniqueSet;
use crate::constraint::Constraint;
use crate::grid::{Cell, Mask, Value};
use crate::model::{Model, Primitive, Relation};
use crate::puzzle::Puzzle;
use crate::technique::Technique;

#[derive(Clone, Debug)]
pub(super) struct House {
    pub(super) cells: SmallVec<[usize; 9]>,
    /// The techniques that have found nothing here since it last changed.
    pub(super) seen: TechniqueSet,
}

/// Cells are indices in reading order here, and values are digits.
#[derive(Clone, Debug)]
pub(crate) struct Board<'p> {
    pub(super) puzzle: &'p Puzzle,
    pub(super) model: Model<'p>,
    pub(super) size: usize,
    /// The candidates of each cell. A filled cell has its one digit.
    pub(super) open: Vec<u64>,
    pub(super) is_filled: Vec<bool>,
    pub(super) unfilled: usize,
    /// For each house and digit, the unfilled cells where it may go, by their place in the house.
    pub(super) places: Vec<u64>,
    pub(super) houses: Vec<House>,
    pub(super) clues: Vec<Clue<'p>>,
    /// For each cell: its houses with its place in each, its clues, and the cells it differs from.
    pub(super) houses_of: Vec<SmallVec<[(u32, u32); 4]>>,
    pub(super) clues_of: Vec<SmallVec<[u32; 4]>>,
    /// The techniques that read one of the clues.
    pub(super) readers: TechniqueSet,
    /// For each pair of clues, the product of their fillings when they last showed no clash.
    pub(super) fruitless_pairs: Vec<u16>,
    /// Whether findings are for a reader. Grading needs no accounts, and no short way to a value.
    pub(super) is_explaining: bool,
    /// The solution, where it is known and is the only one. It saves trying what is true.
    pub(super) solution: Vec<usize>,
}

impl<'p> Board<'p> {
    /// The puzzle with its givens filled in. It must have a solution.
    pub(crate) fn new(puzzle: &'p Puzzle) -> Self {
        let model = puzzle.model();
        let (size, area) = (model.size, model.open.len());
        let houses = (0..model.house_count()).map(|house| House {
            cells: model.house(house).collect(),
            seen: TechniqueSet::default(),
        });
        let mut board = Self {
            puzzle,
            size,
            open: vec![u64::all(size); area],
            is_filled: vec![false; area],
            unfilled: area,
            places: vec![u64::all(size); model.house_count() * size],
            houses: houses.collect(),
            clues: Vec::new(),
            houses_of: vec![SmallVec::new(); area],
            clues_of: vec![SmallVec::new(); area],
            readers: TechniqueSet::default(),
            fruitless_pairs: Vec::new(),
            is_explaining: false,
            solution: Vec::new(),
            model,
        };
        for (house, cells) in (0..).zip(&board.houses) {
            (0..)
                .zip(&cells.cells)
                .for_each(|(place, &cell)| board.houses_of[cell].push((house, place)));
        }

        let mut printed_rules = puzzle.printed_rules().peekable();
        let mut printed = Vec::new();
        for (index, rule) in puzzle.constraints().enumerate() {
            let is_printed = printed_rules.next_if_eq(&index).is_some();
            puzzle.lower_rule(index, &mut |primitive| match primitive {
                Primitive::Domain(cell, digits) if is_printed => {
                    printed.push((cell.index(size), *digits));
                }
                Primitive::AllDifferent(cells) if cells.len() == size => {}
                _ => {
                    let relation = Relation::new(index, primitive.clone(), board.model.values);
                    board.add_clue(Clue::new(relation, rule.technique(), &board.model));
                }
            });
        }
        for (cell, allowed) in printed {
            match allowed.has_choice() {
                true => board.remove(cell, !allowed),
                false => board.fill(cell, allowed.lowest()),
            }
        }
        board
    }

    fn add_clue(&mut self, clue: Clue<'p>) {
        for &cell in &clue.cells {
            self.clues_of[cell].push(self.clues.len() as u32);
        }
        self.readers.add(clue.technique);
        self.clues.push(clue);
    }

    pub(super) fn fill(&mut self, cell: usize, digit: usize) {
        if std::mem::replace(&mut self.is_filled[cell], true) {
            return;
        }
        self.unfilled -= 1;
        self.remove(cell, u64::MAX);
        self.open[cell] = u64::only(digit);
        for (house, _) in self.houses_of[cell].clone() {
            for place in self.places(house as usize, digit).digits() {
                self.remove(self.houses[house as usize].cells[place], u64::only(digit));
            }
        }
        for clue in self.clues_of[cell].clone() {
            if self.clues[clue as usize].is_distinct {
                for other in self.clues[clue as usize]
                    .cells
                    .clone()
                    .into_iter()
                    .filter(|&other| other != cell)
                {
                    self.remove(other, u64::only(digit));
                }
            }
        }
    }

    pub(super) fn remove(&mut self, cell: usize, digits: u64) {
        let removed = self.open[cell] & digits;
        if removed == 0 {
            return;
        }
        self.open[cell] ^= removed;
        for &(house, place) in &self.houses_of[cell] {
            self.houses[house as usize].seen = TechniqueSet::default();
            removed
                .digits()
                .for_each(|digit| self.places[house as usize * self.size + digit] &= !(1 << place));
        }
        self.clues_of[cell]
            .iter()
            .for_each(|&clue| self.clues[clue as usize].touch());
    }

    /// The candidates of a cell, of which a filled cell has none.
    pub(super) fn candidates(&self, cell: usize) -> u64 {
        self.open[cell].only_if(!self.is_filled[cell])
    }

    pub(super) fn places(&self, house: usize, digit: usize) -> u64 {
        self.places[house * self.size + digit]
    }

    /// The cells of a clue that hold `digit`, or may.
    pub(super) fn holders(&self, clue: usize, digit: usize) -> SmallVec<[usize; 8]> {
        let cells = self.clues[clue].cells.iter().copied();
        cells
            .filter(|&cell| self.open[cell].contains(digit))
            .collect()
    }

    /// The cells at some `places` of a house.
    pub(super) fn cells_at(
        &self,
        house: usize,
        places: u64,
    ) -> impl Iterator<Item = usize> + Clone {
        places
            .digits()
            .map(move |place| self.houses[house].cells[place])
    }

    pub(super) fn is_in(&self, cell: usize, house: usize) -> bool {
        self.houses_of[cell]
            .iter()
            .any(|&(other, _)| other as usize == house)
    }

    /// The houses that hold both cells.
    pub(super) fn shared_houses(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let houses = self.houses_of[a].iter().map(|&(house, _)| house as usize);
        houses.filter(move |&house| self.is_in(b, house))
    }

    /// The clues that hold both cells.
    pub(super) fn shared_clues(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let clues = (self.clues_of[a].iter()).filter(move |clue| self.clues_of[b].contains(clue));
        clues.map(|&clue| clue as usize)
    }

    /// Whether two cells must differ.
    pub(super) fn sees(&self, a: usize, b: usize) -> bool {
        a != b
            && (self.shared_houses(a, b).next().is_some()
                || (self.shared_clues(a, b)).any(|clue| self.clues[clue].is_distinct))
    }

    /// The cells that may hold `digit`, and must differ from all the `holders`.
    pub(super) fn common_rivals<'a>(
        &'a self,
        holders: &'a [usize],
        digit: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        (self.rivals(holders[0], digit))
            .filter(|&cell| holders[1..].iter().all(|&holder| self.sees(cell, holder)))
    }

    /// The cells that must differ from `cell` and may hold `digit`. One may come twice.
    pub(super) fn rivals(&self, cell: usize, digit: usize) -> impl Iterator<Item = usize> {
        let in_houses = self.houses_of[cell]
            .iter()
            .flat_map(move |&(house, place)| {
                self.cells_at(
                    house as usize,
                    self.places(house as usize, digit) & !(1 << place),
                )
            });
        let clues = self.clues_of[cell]
            .iter()
            .map(|&clue| &self.clues[clue as usize])
            .filter(|clue| clue.is_distinct);
        let in_clues = clues.flat_map(|clue| clue.cells.iter().copied());
        in_houses.chain(
            in_clues.filter(move |&other| other != cell && self.candidates(other).contains(digit)),
        )
    }

    /// For an explanation, how many links longer a chain that fills a cell may be than one that
    /// only removes this candidate. It is nothing if that does leave a single.
    pub(super) fn detour(&self, (cell, digit): (usize, usize)) -> usize {
        let places = |&(house, _): &(u32, u32)| self.places(house as usize, digit).len();
        let fewest = self.houses_of[cell]
            .iter()
            .map(places)
            .fold(self.open[cell].len(), usize::min);
        usize::from(self.is_explaining && fewest > 2) * 6
    }

    /// The first finding of `look` in a house that has changed since `technique` last found
    /// nothing there. Boxes come first, since people see them first.
    pub(super) fn scan_houses<T>(
        &mut self,
        technique: Technique,
        look: impl Fn(&Self, usize) -> Option<T>,
    ) -> Option<T> {
        for house in (2 * self.size..self.houses.len()).chain(0..2 * self.size) {
            if !self.houses[house].seen.contains(technique) {
                if let Some(finding) = look(self, house) {
                    return Some(finding);
                }
                self.houses[house].seen.add(technique);
            }
        }
        None
    }

    /// Brings every clue's fillings up to date.
    pub(super) fn refresh_clues(&mut self) {
        self.clues
            .iter_mut()
            .for_each(|clue| clue.refresh(&self.open, self.model.values));
    }

    /// What `look` sees once cells have lost these digits. The board is then as it was.
    pub(super) fn supposing<T>(
        &mut self,
        losses: &[(usize, u64)],
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut touched: Vec<u32> = (losses.iter())
            .flat_map(|&(cell, _)| self.clues_of[cell].iter().copied())
            .collect();
        touched.sort_unstable();
        touched.dedup();
        let clues = Vec::from_iter(
            touched
                .iter()
                .map(|&clue| self.clues[clue as usize].clone()),
        );
        let before = Vec::from_iter(losses.iter().map(|&(cell, _)| (cell, self.open[cell])));
        for &(cell, digits) in losses {
            self.remove(cell, digits);
        }
        let seen = look(self);
        for (cell, open) in before {
            let lost = open & !std::mem::replace(&mut self.open[cell], open);
            for &(house, place) in &self.houses_of[cell] {
                for digit in lost.digits() {
                    self.places[house as usize * self.size + digit] |= 1 << place;
                }
            }
        }
        for (index, clue) in touched.into_iter().zip(clues) {
            self.clues[index as usize] = clue;
        }
        seen
    }

    pub(super) fn cell(&self, cell: usize) -> Cell {
        Cell::from_index(cell, self.size)
    }

    pub(super) fn value(&self, digit: usize) -> Value {
        self.model.values.value(digit)
    }

    /// The rule that a clue comes from.
    pub(super) fn rule(&self, clue: usize) -> &'p dyn Constraint {
        self.puzzle.rule(self.clues[clue].relation.rule)
    }

    /// The cells that are not filled.
    pub(crate) fn unfilled_cells(&self) -> Vec<usize> {
        (0..self.open.len())
            .filter(|&cell| !self.is_filled[cell])
            .collect()
    }
}

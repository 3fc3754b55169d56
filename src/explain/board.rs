//! A puzzle as a person has it on paper: the filled cells, and the candidates of the others.

use smallvec::SmallVec;

use super::clue::Clue;
use super::seen::Seen;
use crate::grid::{Cell, Mask};
use crate::model::{Model, Primitive, Relation};
use crate::puzzle::Puzzle;
use crate::technique::Technique;

#[derive(Clone, Debug)]
pub(super) struct House {
    pub(super) cells: SmallVec<[usize; 9]>,
    pub(super) seen: Seen,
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
    /// Whether findings carry their reasons in words. Grading does without.
    pub(super) is_verbose: bool,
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
            seen: Seen::default(),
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
            is_verbose: false,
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
            self.houses[house as usize].seen = Seen::default();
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

    /// Whether two cells must differ.
    pub(super) fn sees(&self, a: usize, b: usize) -> bool {
        let shares_clue =
            |clue: &u32| self.clues[*clue as usize].is_distinct && self.clues_of[b].contains(clue);
        a != b
            && (self.houses_of[a]
                .iter()
                .any(|&(house, _)| self.is_in(b, house as usize))
                || self.clues_of[a].iter().any(shares_clue))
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

    /// The first finding of `look` in a house that has changed since `technique` last found
    /// nothing there. Boxes come first, since people see them first.
    pub(super) fn scan_houses<T>(
        &mut self,
        technique: Technique,
        look: impl Fn(&Self, usize) -> Option<T>,
    ) -> Option<T> {
        for house in (2 * self.size..self.houses.len()).chain(0..2 * self.size) {
            if !self.houses[house].seen.by(technique) {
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

    /// The reason for a finding, if anyone will read it.
    pub(super) fn say(&self, reason: impl FnOnce() -> String) -> String {
        if self.is_verbose {
            reason()
        } else {
            String::new()
        }
    }

    pub(super) fn cell(&self, cell: usize) -> Cell {
        Cell::from_index(cell, self.size)
    }

    pub(super) fn symbol(&self, digit: usize) -> String {
        self.puzzle.symbol(self.model.values.value(digit))
    }

    pub(super) fn symbols(&self, digits: u64, conjunction: &str) -> String {
        crate::words::list(digits.digits().map(|digit| self.symbol(digit)), conjunction)
    }

    pub(super) fn cell_names(&self, cells: impl IntoIterator<Item = usize>) -> String {
        crate::words::list(cells.into_iter().map(|cell| self.cell(cell)), "and")
    }

    pub(super) fn clue_name(&self, clue: usize) -> String {
        self.puzzle.name_rule(self.clues[clue].relation.rule)
    }

    /// What a clue's rule asks for, to follow its name.
    pub(super) fn demand(&self, clue: usize) -> String {
        let rule = self.puzzle.rule(self.clues[clue].relation.rule);
        let text = rule.text(&|value| self.puzzle.symbol(value));
        text.map_or("must hold".to_owned(), |text| text.predicate)
    }

    pub(super) fn house_name(&self, house: usize) -> String {
        let size = self.size;
        let rule = self.model.rule_of_house(house);
        match rule.and_then(|rule| self.puzzle.rule(rule).built_in().0) {
            Some(rule) => rule.house_name(self.cell(self.houses[house].cells[0]), size),
            None if house < size => format!("row {}", house + 1),
            None => format!("column {}", house - size + 1),
        }
    }

    /// The cells that are not filled.
    pub(crate) fn unfilled_cells(&self) -> Vec<usize> {
        (0..self.open.len())
            .filter(|&cell| !self.is_filled[cell])
            .collect()
    }
}

//! Puzzles that are a choice among all the clues that a solution allows: Sudoku, jigsaw,
//! Futoshiki and Towers.

use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom};

use super::assess::{Assessment, SEARCH_STEPS};
use super::canvas::Place;
use super::design::Design;
use super::frame::Frame;
use super::{Generator, Kind, Rng, Symmetry};
use crate::constraint::{Constraint, Given, Inequality, Towers};
use crate::grid::{Cell, Grid, Side, Value};
use crate::puzzle::Puzzle;
use crate::solve::Verdict;
use crate::technique::Level;

/// Clues that come and go together, as symmetric givens do.
struct Group {
    /// Places among the constraints of the full puzzle.
    rules: Range<usize>,
    cells: Vec<usize>,
    is_given: bool,
}

pub(super) struct Clues<'g> {
    generator: &'g Generator,
    frame: Frame,
    /// The frame's rules, and then every possible clue.
    full: Puzzle,
    is_shown: Vec<bool>,
    groups: Vec<Group>,
    wanted_givens: usize,
    /// The group that was added last, which is taken back if it made the puzzle too easy.
    added: Option<usize>,
    retries_left: usize,
}

impl<'g> Clues<'g> {
    pub(super) fn new(generator: &'g Generator, frame: Frame, rng: &mut Rng) -> Option<Self> {
        let request = &generator.request;
        let mut design = Self {
            generator,
            full: frame.puzzle.clone(),
            frame,
            is_shown: Vec::new(),
            groups: Vec::new(),
            wanted_givens: request.aim_for_givens(rng),
            added: None,
            retries_left: 2 * request.size,
        };
        design.add_givens(request.symmetry)?;
        match request.kind {
            Kind::Futoshiki => design.add_signs()?,
            Kind::Towers => design.add_towers()?,
            _ => {}
        }
        design.is_shown = vec![true; design.full.constraints().len()];
        design.thin_out(rng);
        Some(design)
    }

    fn add_group<T: Constraint>(
        &mut self,
        rules: impl IntoIterator<Item = T>,
        is_given: bool,
    ) -> Option<()> {
        let (first, size, mut cells) =
            (self.full.constraints().len(), self.full.size(), Vec::new());
        for rule in rules {
            cells.extend(rule.cells().iter().map(|cell| cell.index(size)));
            self.full.add(rule).ok()?;
        }
        self.groups.push(Group {
            rules: first..self.full.constraints().len(),
            cells,
            is_given,
        });
        Some(())
    }

    fn add_givens(&mut self, symmetry: Symmetry) -> Option<()> {
        let last = self.full.size() - 1;
        let image = |cell: Cell| match symmetry {
            Symmetry::None => cell,
            Symmetry::Rotational => Cell::new(last - cell.row(), last - cell.column()),
            Symmetry::Quarter => Cell::new(cell.column(), last - cell.row()),
            Symmetry::Mirror => Cell::new(cell.row(), last - cell.column()),
            Symmetry::Diagonal => Cell::new(cell.column(), cell.row()),
        };
        let marked = Vec::from_iter(self.frame.marked_cells());
        for first in self.full.cells() {
            let orbit = std::iter::successors(Some(first), |&cell| {
                Some(image(cell)).filter(|&next| next != first)
            });
            if (orbit.clone()).all(|cell| cell >= first && !marked.contains(&cell)) {
                let givens: Vec<Given> = orbit
                    .map(|cell| Given::new(cell, self.frame.solution[cell]))
                    .collect();
                self.add_group(givens, true)?;
            }
        }
        Some(())
    }

    fn add_signs(&mut self) -> Option<()> {
        for cell in self.full.cells() {
            for other in cell.neighbours(self.full.size()) {
                if self.frame.solution[cell] > self.frame.solution[other]
                    && self.frame.canvas.is_free(Place::between(cell, other))
                {
                    self.add_group([Inequality::new(cell, other)], false)?;
                }
            }
        }
        Some(())
    }

    fn add_towers(&mut self) -> Option<()> {
        let size = self.full.size();
        for side in Side::ALL {
            for line in 0..size {
                let cells = Vec::from_iter(side.line_of_sight(size, line));
                let heights: Vec<Value> = cells
                    .iter()
                    .map(|&cell| self.frame.solution[cell])
                    .collect();
                if self.frame.canvas.is_free(Place::before(&cells)) {
                    let visible = Towers::count_visible(&heights);
                    self.add_group([Towers::new(size, side, line, visible)], false)?;
                }
            }
        }
        Some(())
    }

    fn show(&mut self, groups: &[usize], is_shown: bool) {
        groups
            .iter()
            .for_each(|&group| self.is_shown[self.groups[group].rules.clone()].fill(is_shown));
    }

    fn is_hidden(&self, group: usize) -> bool {
        !self.is_shown[self.groups[group].rules.start]
    }

    fn shown(&self) -> Puzzle {
        self.full.keeping(|index| self.is_shown[index])
    }

    /// The groups of givens, or the others, in random order.
    fn shuffled(&self, are_givens: bool, rng: &mut Rng) -> Vec<usize> {
        let all = 0..self.groups.len();
        let mut order =
            Vec::from_iter(all.filter(|&group| self.groups[group].is_given == are_givens));
        order.shuffle(rng);
        order
    }

    /// The clues that are shown of these groups.
    fn count_shown(&self, groups: &[usize]) -> usize {
        let shown = groups.iter().filter(|&&group| !self.is_hidden(group));
        shown.map(|&group| self.groups[group].rules.len()).sum()
    }

    /// Hides the clues that the puzzle can do without, givens first.
    fn thin_out(&mut self, rng: &mut Rng) {
        let request = &self.generator.request;
        let is_easy = request.level == Level::Easy && request.technique.is_none();
        // A harder puzzle, or one that must need its variants, gets givens back once it is right.
        let stops_early = is_easy && request.is_plain() || !request.kind.has_only_givens();
        let least = if stops_early { self.wanted_givens } else { 0 };
        self.thin(&self.shuffled(true, rng), least);
        if !(request.kind == Kind::Towers && is_easy && request.rules.is_empty()) {
            self.thin(&self.shuffled(false, rng), request.size - 1);
        }
    }

    /// Hides what it can of these groups, but leaves at least `least` clues.
    fn thin(&mut self, order: &[usize], least: usize) {
        // The first clues nearly all go, so they go many at a time.
        let (mut rest, mut stride) = (order, order.len() / 3 + 1);
        let mut left = self.count_shown(order);
        while !rest.is_empty() && left > least && !self.generator.is_out_of_time() {
            let (batch, after) = rest.split_at(stride.min(rest.len()));
            let going = self.count_shown(batch);
            self.show(batch, false);
            let can_go = left - going >= least && self.is_tight_enough();
            self.show(batch, !can_go);
            left -= if can_go { going } else { 0 };
            if can_go || stride == 1 {
                rest = after;
            }
            stride = stride.div_ceil(2);
        }
    }

    /// Among givens alone a short search tells nearly as much as the ladder, in far less time.
    fn is_tight_enough(&self) -> bool {
        let (request, puzzle) = (&self.generator.request, self.shown());
        let steps = match (request.kind, request.size, request.level) {
            (_, _, Level::Extreme) if !request.is_plain() => SEARCH_STEPS / 10,
            _ if !request.is_plain() => {
                let assessment = self.frame.assess_level(&puzzle, self.generator);
                return matches!(
                    assessment,
                    Some(Assessment::Right(_) | Assessment::TooEasy(_))
                );
            }
            (Kind::Sudoku, ..=9, _) => SEARCH_STEPS,
            // A large grid that needs more search than this would need most of its clues back.
            (_, _, Level::Easy) => 1,
            (_, 17.., _) | (_, _, Level::Medium | Level::Hard) => 5,
            _ => 12,
        };
        self.generator.solver(steps).count(&puzzle, 2).verdict() == Verdict::Unique
    }
}

impl Design for Clues<'_> {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn puzzle(&self) -> Result<Puzzle, Vec<usize>> {
        Ok(self.shown())
    }

    fn tighten(&mut self, cells: &[usize], _rival: Option<&Grid>, rng: &mut Rng) {
        let helps = |&group: &usize| {
            self.is_hidden(group)
                && (self.groups[group].cells.iter()).any(|cell| cells.binary_search(cell).is_ok())
        };
        let hidden: Vec<usize> = (0..self.groups.len()).filter(helps).collect();
        // Signs and outside clues are what such a puzzle is about.
        let weight = |&group: &usize| {
            if self.groups[group].is_given {
                1_u32
            } else {
                8
            }
        };
        self.added = hidden.choose_weighted(rng, weight).ok().copied();
        self.show(&Vec::from_iter(self.added), true);
    }

    fn loosen(&mut self, _filled: &[usize], _rng: &mut Rng) -> bool {
        let Some(group) = self.added.take().filter(|_| self.retries_left > 0) else {
            return false;
        };
        self.retries_left -= 1;
        self.show(&[group], false);
        true
    }

    /// Adds each given that leaves the puzzle right, until there are enough.
    fn finish(&mut self, mut puzzle: Puzzle, rng: &mut Rng) -> Option<Puzzle> {
        let request = &self.generator.request;
        let allowed = request.givens.clone().unwrap_or(0..=request.area());
        let order = self.shuffled(true, rng);
        let mut givens = self.count_shown(&order);
        for &group in &order {
            let more = givens + self.groups[group].rules.len();
            if givens < self.wanted_givens && more <= *allowed.end() && self.is_hidden(group) {
                self.show(&[group], true);
                let fuller = self.shown();
                match self.frame.assess(&fuller, self.generator)? {
                    Assessment::Right(_) => (puzzle, givens) = (fuller, more),
                    _ => self.show(&[group], false),
                }
            }
        }
        allowed.contains(&givens).then_some(puzzle)
    }
}

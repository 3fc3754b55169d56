//! The shapes that variant clues have, and how to find room for one.
//!
//! Little here knows what a rule means: a clue is sketched at random, and kept if the solution
//! happens to obey it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Rng;
use super::canvas::{Canvas, Place, SLANTING, STRAIGHT};
use crate::constraint::{
    Argument, Arrow, Circles, Clones, Constraint, Contains, Entry, Indexer, LittleKiller, Statement,
};
use crate::grid::{Cell, Grid, Side, Value};
use crate::model::{Cage, Operator};
use crate::puzzle::{Puzzle, PuzzleError};

/// The sketches for one clue. A long thermometer or palindrome turns up in about one of these.
const SKETCHES: usize = 1200;

type Rule = Arc<dyn Constraint>;

pub(super) enum Shape {
    /// A rule of the whole grid.
    Whole(&'static Entry),
    IndexColumn,
    TwinAreas,
    /// A line with this many cells.
    Line(&'static Entry, RangeInclusive<usize>),
    PillArrow,
    SumCage,
    CountingCircles,
    /// A mark in one cell.
    Spot(&'static Entry),
    /// One that reaches to the cell's edges.
    Fortress(&'static Entry),
    /// Values at the corner of four cells.
    Corner,
    /// One of these signs between two neighbours.
    Edge(&'static [&'static Entry]),
    /// A number at one of these sides.
    Outside(&'static Entry, &'static [Side]),
    /// The total of a diagonal.
    Slant,
}

impl Shape {
    /// Whether no random solution would obey it, so that it must come first.
    pub(super) fn is_planted(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::IndexColumn | Self::TwinAreas)
    }

    /// Whether it is drawn where a cage has its target or its outline.
    pub(super) fn clashes_with_cages(&self) -> bool {
        matches!(self, Self::SumCage | Self::Corner | Self::TwinAreas)
    }

    /// Adds a planted shape to a puzzle that has no solution yet.
    pub(super) fn plant(
        &self,
        puzzle: &mut Puzzle,
        canvas: &mut Canvas,
        rng: &mut Rng,
    ) -> Result<(), PuzzleError> {
        let size = puzzle.size();
        match self {
            Self::Whole(entry) => (Statement::new(entry, []).build(size)?.into_iter())
                .try_for_each(|rule| puzzle.add_shared(rule)),
            Self::IndexColumn => {
                (0..size).try_for_each(|row| puzzle.add(Indexer::column(Cell::new(row, 0))))
            }
            Self::TwinAreas => {
                let areas = twin_areas(size, rng);
                areas.iter().for_each(|area| canvas.take(&outlined(area)));
                puzzle.add(Clones::new(areas))
            }
            _ => Ok(()),
        }
    }
}

/// An area within half the grid's width and height, and its copy in the opposite quarter.
fn twin_areas(size: usize, rng: &mut Rng) -> [Vec<Cell>; 2] {
    let half = size / 2;
    let area = Canvas::new(half).walk(random_cell(half, rng), half + 1, false, rng);
    let mut shifts = [0, (size - half) as isize];
    let down = shifts;
    shifts.shuffle(rng);
    [0, 1].map(|copy| {
        Vec::from_iter(
            area.iter()
                .map(|cell| cell.moved([down[copy], shifts[copy]])),
        )
    })
}

fn random_cell(size: usize, rng: &mut Rng) -> Cell {
    Cell::new(rng.random_range(0..size), rng.random_range(0..size))
}

/// The places of an area with a label at the corner of its first cell.
fn outlined(area: &[Cell]) -> Vec<Place> {
    let label = area.iter().copied().min().map(Place::label);
    area.iter()
        .copied()
        .map(Place::centre)
        .chain(label)
        .collect()
}

/// A clue, and the places that its picture takes.
pub(super) struct Sketch {
    pub(super) rule: Rule,
    pub(super) places: Vec<Place>,
}

/// What a clue must fit.
pub(super) struct Easel<'a> {
    /// The regions, which some rules go by.
    pub(super) regions: &'a Puzzle,
    pub(super) solution: &'a Grid,
    pub(super) canvas: &'a Canvas,
}

impl Easel<'_> {
    /// A true clue of this shape on free places, if one turns up.
    pub(super) fn draw(&self, shape: &Shape, rng: &mut Rng) -> Option<Sketch> {
        match shape {
            Shape::Line(entry, lengths) => self.line(lengths, |cells| self.on(entry, cells), rng),
            Shape::PillArrow => self.line(&(4..=7), pill, rng),
            _ => (0..SKETCHES).find_map(|_| {
                self.sketch(shape, rng).filter(|sketch| {
                    sketch
                        .places
                        .iter()
                        .all(|&place| self.canvas.is_free(place))
                        && self.is_telling(&sketch.rule)
                })
            }),
        }
    }

    fn size(&self) -> usize {
        self.solution.size()
    }

    fn values(&self, cells: &[Cell]) -> Vec<Value> {
        cells.iter().map(|&cell| self.solution[cell]).collect()
    }

    fn total(&self, cells: &[Cell]) -> Value {
        self.values(cells).iter().sum()
    }

    fn on(&self, entry: &'static Entry, cells: &[Cell]) -> Option<Rule> {
        Statement::on(entry, cells).build(self.size()).ok()?.pop()
    }

    /// Whether the solution obeys a rule, and would not with some other value in one of its cells.
    fn is_telling(&self, rule: &Rule) -> bool {
        let holds_and_tells = |rule: &dyn Constraint| {
            let values = self.values(rule.cells());
            let breaks = |place: usize, value: Value| {
                let mut changed = values.clone();
                changed[place] = value;
                !rule.is_satisfied(&changed)
            };
            rule.is_satisfied(&values)
                && (0..values.len()).any(|place| {
                    self.regions
                        .values()
                        .iter()
                        .any(|&value| breaks(place, value))
                })
        };
        if rule.built_in().0.is_some_and(|rule| rule.needs_fitting()) {
            let mut puzzle = self.regions.clone();
            return puzzle.add_shared(rule.clone()).is_ok()
                && puzzle.constraints().last().is_some_and(holds_and_tells);
        }
        rule.check(self.regions.values()).is_ok() && holds_and_tells(rule.as_ref())
    }

    /// Aims at one of the longer `lengths`, and settles for the longest line that turns up.
    fn line(
        &self,
        lengths: &RangeInclusive<usize>,
        rule_on: impl Fn(&[Cell]) -> Option<Rule>,
        rng: &mut Rng,
    ) -> Option<Sketch> {
        let mut least = *lengths.start();
        let aim = rng.random_range(least + 1..=*lengths.end());
        let aim = aim.min(self.size() * 3 / 4 + 1).max(least);
        let mut best = None;
        for _ in 0..SKETCHES {
            let start = random_cell(self.size(), rng);
            if least > aim || !self.canvas.is_free(Place::centre(start)) {
                continue;
            }
            let walk = self.canvas.walk(start, aim, true, rng);
            for cells in (least..=walk.len()).map(|length| &walk[..length]) {
                if let Some(rule) = rule_on(cells).filter(|rule| self.is_telling(rule)) {
                    let places = Place::along(cells);
                    (best, least) = (Some(Sketch { rule, places }), cells.len() + 1);
                }
            }
        }
        best
    }

    /// A clue at a random place, which may be false or have no room.
    fn sketch(&self, shape: &Shape, rng: &mut Rng) -> Option<Sketch> {
        let (size, cell) = (self.size(), random_cell(self.size(), rng));
        let (rule, places): (Rule, _) = match shape {
            Shape::Spot(entry) => {
                let rule = self.on(entry, &[cell])?;
                (rule, vec![Place::centre(cell)])
            }
            Shape::Fortress(entry) => {
                let ways = STRAIGHT.into_iter().chain([[0, 0]]);
                let places = ways.map(|way| Place::centre(cell).moved(way)).collect();
                (self.on(entry, &[cell])?, places)
            }
            Shape::Edge(entries) => {
                let other =
                    Some(cell.moved(*STRAIGHT.choose(rng)?)).filter(|c| c.is_inside(size))?;
                let rule = self.on(entries.choose(rng)?, &[cell, other])?;
                (rule, vec![Place::between(cell, other)])
            }
            Shape::Corner => {
                let far = Some(cell.moved([1, 1])).filter(|far| far.is_inside(size))?;
                let around = self.values(&[cell, cell.moved([0, 1]), cell.moved([1, 0]), far]);
                let count = rng.random_range(2..=4);
                let mut shown = Vec::from_iter(around.sample(rng, count).copied());
                shown.sort_unstable();
                let places = vec![Place::between(cell, far)];
                (Arc::new(Contains::quad(cell, shown)), places)
            }
            Shape::SumCage => {
                let mut cells = self.canvas.walk(cell, rng.random_range(2..=4), false, rng);
                cells.sort_unstable();
                let places = Some(outlined(&cells)).filter(|_| cells.len() > 1)?;
                let cage = Cage::new(Operator::Add, self.total(&cells), cells);
                (Arc::new(cage.distinct()), places)
            }
            Shape::CountingCircles => {
                let cells = self.circled(rng);
                let places = cells.iter().copied().map(Place::centre).collect();
                (Arc::new(Circles::new(cells)), places)
            }
            Shape::Outside(entry, sides) => self.outside(entry, *sides.choose(rng)?, cell.row())?,
            Shape::Slant => {
                let cells = Vec::from_iter(cell.ray(*SLANTING.choose(rng)?, size));
                let places = (cells.len() > 1).then(|| vec![Place::before(&cells)])?;
                (
                    Arc::new(LittleKiller::new(self.total(&cells), cells)),
                    places,
                )
            }
            _ => return None,
        };
        Some(Sketch { rule, places })
    }

    /// V free cells with the value V, for about half the values.
    fn circled(&self, rng: &mut Rng) -> Vec<Cell> {
        let mut circled = Vec::new();
        for &value in self.regions.values().sample(rng, self.size().div_ceil(2)) {
            let is_open = |&cell: &Cell| {
                self.solution[cell] == value && self.canvas.is_free(Place::centre(cell))
            };
            let holders = Vec::from_iter(self.regions.cells().filter(is_open));
            if (1..=holders.len() as Value).contains(&value) {
                circled.extend(holders.sample(rng, value as usize));
            }
        }
        circled.sort_unstable();
        circled
    }

    /// The true clue at one place beside the grid.
    fn outside(
        &self,
        entry: &'static Entry,
        side: Side,
        line: usize,
    ) -> Option<(Rule, Vec<Place>)> {
        let cells = Vec::from_iter(side.line_of_sight(self.size(), line));
        let place = Some(Place::before(&cells)).filter(|&place| self.canvas.is_free(place))?;
        let values = self.values(&cells);
        let most = self.size()
            + values
                .iter()
                .map(|value| value.unsigned_abs() as usize)
                .sum::<usize>();
        let rule = (0..=most).find_map(|number| {
            let arguments = [
                Argument::Side(side),
                Argument::Line(line),
                Argument::Number(number),
            ];
            let rule = Statement::new(entry, arguments)
                .build(self.size())
                .ok()?
                .pop()?;
            rule.check(self.regions.values()).ok()?;
            rule.is_satisfied(&values).then_some(rule)
        })?;
        Some((rule, vec![place]))
    }
}

/// The arrow whose pill is the first two `cells`, if those lie in a row.
fn pill(cells: &[Cell]) -> Option<Rule> {
    let (ends, shaft) = cells.split_at(2);
    let pill = [ends[0].min(ends[1]), ends[0].max(ends[1])];
    // The shaft is drawn from the nearer cell of the pill.
    let is_clear = pill[0].row() == pill[1].row() && !shaft[0].is_beside(ends[0]);
    is_clear.then(|| Arc::new(Arrow::pill(pill, shaft.iter().copied())) as Rule)
}

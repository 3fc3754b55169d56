//! A puzzle as literals, with unit propagation over its groups, clauses and general propagators.

use smallvec::SmallVec;

use super::clauses::{Clauses, PERMANENT};
use super::groups::Groups;
use super::literal::Literal;
use super::order::Order;
use super::trail::{Conflict, Reason, Trail};
use crate::grid::{Cell, Mask, ValueSet};
use crate::model::{Masks, Primitive};
use crate::solve::budget::{Budget, GaveUp};

/// Past this many literals in clauses, further primitives keep their general propagators.
const LARGE: usize = 4 << 20;

/// The [effort](crate::solve::search::Work) for a literal, a clause that watches it, and a cell of a
/// general propagator.
const LITERAL_EFFORT: u64 = 100;
const WATCH_EFFORT: u64 = 10;
const CELL_EFFORT: u64 = 100;

#[derive(Clone, Debug)]
pub(super) struct Formula<'p> {
    pub(super) values: &'p ValueSet,
    /// For each cell and digit, the literal that says that the cell holds it.
    pub(super) candidates: Vec<Literal>,
    pub(super) trail: Trail,
    pub(super) clauses: Clauses,
    pub(super) order: Order,
    pub(super) groups: Groups,
    /// The primitives with too many fillings to be clauses, and for each variable those that read it.
    propagators: Vec<Primitive<'p>>,
    readers: Vec<SmallVec<[u32; 2]>>,
    due: Vec<u32>,
    is_due: Vec<bool>,
    /// How much of the trail the clauses and propagators have seen.
    head: usize,
    /// The literals in all the clauses that were added for good.
    size: usize,
    /// A measure of the time that propagation has taken since this was last reset.
    pub(super) effort: u64,
    /// Whether the formula has no solution left.
    pub(super) is_refuted: bool,
}

impl<'p> Formula<'p> {
    pub(super) fn new(values: &'p ValueSet) -> Self {
        let mut formula = Self {
            values,
            candidates: Vec::new(),
            trail: Trail::default(),
            clauses: Clauses::default(),
            order: Order::default(),
            groups: Groups::new(),
            propagators: Vec::new(),
            readers: Vec::new(),
            due: Vec::new(),
            is_due: Vec::new(),
            head: 0,
            size: 0,
            effort: 0,
            is_refuted: false,
        };
        let truth = formula.add_variable(0.0);
        formula.add_clause([truth]);
        formula
    }

    pub(super) fn add_variable(&mut self, activity: f32) -> Literal {
        self.groups.add_variable();
        self.clauses.add_variable();
        self.order.add_variable(activity);
        self.trail.add_variable()
    }

    /// The literals of a cell's digits.
    pub(super) fn cell(&self, cell: usize) -> &[Literal] {
        &self.candidates[cell * self.values.len()..][..self.values.len()]
    }

    pub(super) fn open_digits(&self, cell: usize) -> u64 {
        (self.cell(cell).iter().rev()).fold(0, |open, &literal| {
            open << 1 | u64::from(!self.trail.is_false(literal))
        })
    }

    /// Adds a clause for good. Nothing may be decided.
    pub(super) fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut open: SmallVec<[Literal; 16]> = literals
            .into_iter()
            .filter(|&literal| !self.trail.is_false(literal))
            .collect();
        // The newest variables come first, and so are watched.
        open.sort_unstable_by(|a, b| b.cmp(a));
        open.dedup();
        self.size += open.len();
        self.effort += LITERAL_EFFORT * open.len() as u64;
        match open[..] {
            _ if open.iter().any(|&literal| self.trail.is_true(literal)) => {}
            _ if open.windows(2).any(|pair| pair[0] == !pair[1]) => {}
            [] => self.is_refuted = true,
            [only] => self.is_refuted |= self.trail.assign(only, Reason::Decision).is_err(),
            _ => drop(self.clauses.add(&open, PERMANENT, 0)),
        }
    }

    /// Requires exactly one of the literals. Nothing may be propagated yet.
    pub(super) fn add_group(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let is_possible = |&literal: &Literal| !self.trail.is_false(literal);
        let mut members: SmallVec<[Literal; 32]> =
            literals.into_iter().filter(is_possible).collect();
        if let Some(winner) = members
            .iter()
            .position(|&member| self.trail.is_true(member))
        {
            members.swap_remove(winner);
            return members
                .into_iter()
                .for_each(|rival| self.add_clause([!rival]));
        }
        if members.len() < 2 {
            return self.add_clause(members);
        }
        for member in &mut members {
            if !self.groups.has_room_for(*member) {
                let twin = self.add_variable(0.0);
                self.add_clause([!twin, *member]);
                self.add_clause([twin, !*member]);
                *member = twin;
            }
        }
        self.groups.add(&members);
    }

    pub(super) fn add_propagator(&mut self, primitive: Primitive<'p>) {
        let (id, size) = (self.propagators.len() as u32, self.values.len());
        self.readers
            .resize(self.trail.causes.len(), SmallVec::new());
        for cell in primitive.cells() {
            for literal in &self.candidates[cell.index(size) * size..][..size] {
                self.readers[literal.variable()].extend((literal.variable() > 0).then_some(id));
            }
        }
        self.propagators.push(primitive);
        self.due.push(id);
        self.is_due.push(true);
    }

    pub(super) fn is_large(&self) -> bool {
        self.size > LARGE
    }

    pub(super) fn level(&self) -> usize {
        self.trail.levels.len()
    }

    /// Opens a level. The literal must not be false.
    pub(super) fn decide(&mut self, literal: Literal) {
        self.trail.levels.push(self.trail.literals.len());
        let _ = self.trail.assign(literal, Reason::Decision);
    }

    pub(super) fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.trail.levels.get(level) else {
            return;
        };
        self.effort += LITERAL_EFFORT * (self.trail.literals.len() - start) as u64;
        self.groups.undo(&self.trail.literals[start..], start);
        for time in start..self.trail.literals.len() {
            let literal = self.trail.literals[time];
            self.trail.unassign(literal);
            self.order.release(literal.variable());
        }
        self.trail.literals.truncate(start);
        self.trail.levels.truncate(level);
        self.head = start;
    }

    pub(super) fn propagate(&mut self, budget: &Budget) -> Result<Option<Conflict>, GaveUp> {
        loop {
            if let Err(conflict) = self.propagate_units() {
                return Ok(Some(conflict));
            }
            let Some(id) = self.due.pop() else {
                return Ok(None);
            };
            self.is_due[id as usize] = false;
            if let Err(conflict) = self.run_propagator(id) {
                return Ok(Some(conflict));
            }
            budget.check_clock()?;
        }
    }

    /// The groups go first, since they cost less and give shorter reasons.
    fn propagate_units(&mut self) -> Result<(), Conflict> {
        loop {
            self.groups.propagate(&mut self.trail)?;
            let end = self.trail.literals.len();
            while self.trail.literals.len() == end {
                let Some(&literal) = self.trail.literals.get(self.head) else {
                    return Ok(());
                };
                self.head += 1;
                self.effort += WATCH_EFFORT * self.clauses.watch_count(!literal) as u64;
                self.clauses.propagate(!literal, &mut self.trail)?;
                for &id in self.readers.get(literal.variable()).into_iter().flatten() {
                    if !std::mem::replace(&mut self.is_due[id as usize], true) {
                        self.due.push(id);
                    }
                }
            }
        }
    }

    fn run_propagator(&mut self, id: u32) -> Result<(), Conflict> {
        let (primitive, size) = (&self.propagators[id as usize], self.values.len());
        let open = |cell: &Cell| self.open_digits(cell.index(size));
        let before: Masks = primitive.cells().iter().map(open).collect();
        let mut after = before.clone();
        self.effort += CELL_EFFORT * before.len() as u64;
        if primitive.propagate(&mut after, self.values).is_err() {
            return Err((Reason::Propagator(id), Literal::FALSE));
        }
        for ((cell, before), after) in primitive.cells().iter().zip(before).zip(after) {
            for digit in (before & !after).digits() {
                self.trail
                    .assign(!self.cell(cell.index(size))[digit], Reason::Propagator(id))?;
            }
        }
        Ok(())
    }

    /// The false literals that made `reason` imply `implied`. Other literals of `implied`'s
    /// variable may be among them.
    #[inline(always)]
    pub(super) fn explain<'a>(
        &'a self,
        reason: &'a Reason,
        implied: Literal,
        scratch: &'a mut Vec<Literal>,
    ) -> &'a [Literal] {
        match reason {
            Reason::Decision => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            Reason::Group(group) => self.groups.members(*group),
            Reason::Clause(clause) => self.clauses.literals(*clause),
            Reason::Propagator(id) => {
                self.explain_propagator(*id, implied, scratch);
                scratch
            }
        }
    }

    /// A propagator sees nothing but its own cells, so all that they had lost is a sound reason.
    fn explain_propagator(&self, id: u32, implied: Literal, literals: &mut Vec<Literal>) {
        let time_of = |literal: Literal| self.trail.causes[literal.variable()].time;
        let time = if self.trail.is_true(implied) {
            time_of(implied)
        } else {
            u32::MAX
        };
        let was_false =
            |&literal: &Literal| self.trail.is_false(literal) && time_of(literal) < time;
        literals.clear();
        for cell in self.propagators[id as usize].cells() {
            let digits = self.cell(cell.index(self.values.len())).iter().copied();
            match digits.clone().map(|literal| !literal).find(was_false) {
                Some(placed) => literals.push(placed),
                None => literals.extend(digits.filter(was_false)),
            }
        }
    }
}

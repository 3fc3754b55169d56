//! Groups of up to 64 literals of which exactly one is true: the digits of a cell, or the places
//! of a digit in a house. A bit mask stands in for the thousands of clauses that say the same.

use smallvec::SmallVec;

use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};
use crate::grid::Mask;

#[derive(Clone, Copy, Debug)]
struct Group {
    /// The members that are not known to be false.
    open: u64,
    start: u32,
    len: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    groups: Vec<Group>,
    members: Vec<Literal>,
    /// For each literal, its groups: 64 times the group's number, plus its place there.
    places: Vec<SmallVec<[u32; 6]>>,
}

impl Groups {
    pub(super) fn add_variable(&mut self) {
        self.places.resize(self.places.len() + 2, SmallVec::new());
    }

    pub(super) fn add(&mut self, members: &[Literal]) {
        for (place, member) in (64 * self.groups.len() as u32..).zip(members) {
            self.places[member.index()].push(place);
        }
        self.groups.push(Group {
            open: u64::all(members.len()),
            start: self.members.len() as u32,
            len: members.len() as u32,
        });
        self.members.extend(members);
    }

    pub(super) fn members(&self, group: u32) -> &[Literal] {
        let Group { start, len, .. } = self.groups[group as usize];
        &self.members[start as usize..][..len as usize]
    }

    /// Draws the consequences of `literal`, which has become true.
    #[inline(always)]
    pub(super) fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        for &place in &self.places[(!literal).index()] {
            let group = &mut self.groups[place as usize / 64];
            group.open &= !(1 << (place % 64));
            if !group.open.has_choice() {
                let last = if group.open == 0 {
                    place as usize % 64
                } else {
                    group.open.lowest()
                };
                trail.assign(
                    self.members[group.start as usize + last],
                    Reason::Group(place / 64),
                )?;
            }
        }
        for &place in &self.places[literal.index()] {
            let group = self.groups[place as usize / 64];
            for other in (group.open & !(1 << (place % 64))).digits() {
                trail.assign(
                    !self.members[group.start as usize + other],
                    Reason::Pair(!literal),
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn undo(&mut self, literal: Literal) {
        for &place in &self.places[(!literal).index()] {
            self.groups[place as usize / 64].open |= 1 << (place % 64);
        }
    }
}

//! Groups of up to 64 literals of which exactly one is true: the digits of a cell, or the places
//! of a digit in a house. A bit mask stands in for the thousands of clauses that say the same.

use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};
use crate::grid::Mask;

/// The most groups of one literal: a cell, a row, a column and a box.
const PLACES: usize = 4;

/// 64 times the number of a group, plus a position in it.
type Place = u32;

/// A literal with fewer groups has places in the first few, which never run low. That way every
/// literal takes the same instructions, with no branch to guess.
const NOWHERE: [Place; PLACES] = [0, 64, 128, 192];

#[derive(Clone, Copy, Debug)]
struct Group {
    /// The members that are not known to be false.
    open: u64,
    start: u32,
    len: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Groups {
    groups: Vec<Group>,
    members: Vec<Literal>,
    /// For each literal.
    places: Vec<[Place; PLACES]>,
    /// Room for a queue of the groups that have one member left, or none.
    running_low: Vec<u32>,
    /// How much of the trail the masks show.
    head: usize,
}

impl Groups {
    pub(super) fn new() -> Self {
        let idle = Group {
            open: u64::MAX,
            start: 0,
            len: 0,
        };
        Self {
            groups: vec![idle; PLACES],
            members: Vec::new(),
            places: Vec::new(),
            running_low: vec![0],
            head: 0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.places.extend([NOWHERE; 2]);
    }

    pub(super) fn has_room_for(&self, literal: Literal) -> bool {
        self.places[literal.index()][PLACES - 1] == NOWHERE[PLACES - 1]
    }

    /// There must be two members or more, each open and [with room](Self::has_room_for).
    pub(super) fn add(&mut self, members: &[Literal]) {
        for (place, member) in (64 * self.groups.len() as u32..).zip(members) {
            let places = &mut self.places[member.index()];
            let used = places.iter().zip(NOWHERE).filter(|&(&a, b)| a != b).count();
            places[used] = place;
        }
        self.groups.push(Group {
            open: u64::all(members.len()),
            start: self.members.len() as u32,
            len: members.len() as u32,
        });
        self.members.extend(members);
        self.running_low.extend([0; 2]);
    }

    pub(super) fn members(&self, group: u32) -> &[Literal] {
        let Group { start, len, .. } = self.groups[group as usize];
        &self.members[start as usize..][..len as usize]
    }

    /// The members of the first group that `literal` joined, if there is one.
    pub(super) fn first_with(&self, literal: Literal) -> &[Literal] {
        self.members(self.places[literal.index()][0] / 64)
    }

    /// The edges of the factor graph: one for each member of each group, numbered below this.
    pub(super) fn edge_count(&self) -> usize {
        self.members.len()
    }

    /// For each group that has a choice, its open members with their edges.
    pub(super) fn undecided(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = (usize, Literal)> + Clone> {
        let groups = self.groups[PLACES..]
            .iter()
            .filter(|group| group.open.has_choice());
        groups.map(|group| {
            let edges = group
                .open
                .digits()
                .map(|position| group.start as usize + position);
            edges.map(|edge| (edge, self.members[edge]))
        })
    }

    /// Draws every consequence that the groups alone give the trail.
    #[inline(never)]
    pub(super) fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        let (groups, members, places) = (&mut self.groups[..], &self.members[..], &self.places[..]);
        let (queue, mut front, mut back) = (&mut self.running_low[..], 0, 0);
        let mut head = self.head;
        loop {
            while let Some(&literal) = trail.literals.get(head) {
                head += 1;
                let lost = places[(!literal).index()];
                if lost[0] != NOWHERE[0] {
                    let mut left = [0; PLACES];
                    for (place, left) in lost.into_iter().zip(&mut left) {
                        let group = &mut groups[place as usize / 64];
                        group.open &= !(1 << (place % 64));
                        *left = group.open;
                    }
                    for (place, open) in lost.into_iter().zip(left) {
                        queue[back] = place / 64;
                        back += usize::from(!open.has_choice());
                    }
                }
                let won = places[literal.index()];
                if won[0] != NOWHERE[0] {
                    for place in won {
                        let Group { open, start, len } = groups[place as usize / 64];
                        for rival in (open & !(1 << (place % 64))).only_if(len > 0).digits() {
                            trail.assign(
                                !members[start as usize + rival],
                                Reason::Binary(!literal),
                            )?;
                        }
                    }
                }
            }
            while head == trail.literals.len() {
                if front == back {
                    self.head = head;
                    return Ok(());
                }
                let group = queue[front];
                front += 1;
                // With no member left, the first one fails.
                let Group { open, start, .. } = groups[group as usize];
                trail.assign(
                    members[start as usize + open.lowest() % 64],
                    Reason::Group(group),
                )?;
            }
        }
    }

    /// Takes back `literals`, which are the end of the trail from `start` on.
    pub(super) fn undo(&mut self, literals: &[Literal], start: usize) {
        for &literal in literals {
            for place in self.places[(!literal).index()] {
                self.groups[place as usize / 64].open |= 1 << (place % 64);
            }
        }
        self.head = start;
    }
}

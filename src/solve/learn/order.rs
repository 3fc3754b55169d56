//! Which variable to decide next: the one most active in recent conflicts (VSIDS).

use super::literal::Literal;

/// How much more each conflict counts than the one before.
const GROWTH: f32 = 1.007;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    /// A binary heap of variables, the most active first.
    heap: Vec<u32>,
    /// For each variable: its place in the heap, and its activity.
    places: Vec<u32>,
    activities: Vec<f32>,
    /// What a conflict adds to an activity. It grows, so that old conflicts fade.
    increment: f32,
}

impl Order {
    pub(super) fn add_variable(&mut self, activity: f32) {
        self.increment = 1.0;
        self.places.push(ABSENT);
        self.activities.push(activity);
        self.release(self.places.len() - 1);
    }

    pub(super) fn variable_count(&self) -> usize {
        self.places.len()
    }

    /// Makes a variable a choice again.
    #[inline(always)]
    pub(super) fn release(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    pub(super) fn bump(&mut self, variable: usize, weight: f32) {
        self.activities[variable] += weight * self.increment;
        if self.places[variable] != ABSENT {
            self.sift_up(self.places[variable] as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > 1e25 {
            self.increment *= 1e-25;
            self.activities
                .iter_mut()
                .for_each(|activity| *activity = (*activity * 1e-25).max(1e-30));
        }
    }

    /// The most active variable that `is_open`, as a positive literal. It stays in the heap until
    /// it is assigned.
    pub(super) fn best(&mut self, is_open: impl Fn(Literal) -> bool) -> Option<Literal> {
        loop {
            let top = *self.heap.first()? as usize;
            let literal = Literal::positive(top);
            if is_open(literal) {
                return Some(literal);
            }
            self.places[top] = ABSENT;
            self.heap.swap_remove(0);
            self.sift_down();
        }
    }

    fn put(&mut self, place: usize, variable: u32) {
        (self.heap[place], self.places[variable as usize]) = (variable, place as u32);
    }

    fn activity_at(&self, place: usize) -> f32 {
        self.activities[self.heap[place] as usize]
    }

    fn sift_up(&mut self, mut place: usize) {
        let (variable, activity) = (self.heap[place], self.activity_at(place));
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    fn sift_down(&mut self) {
        let Some(&variable) = self.heap.first() else {
            return;
        };
        let (mut place, activity) = (0, self.activity_at(0));
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = left + usize::from(self.activity_at(right) > self.activity_at(left));
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, variable);
    }
}

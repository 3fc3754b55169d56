//! All that a local search knows of what it is solving.

pub(super) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// A space of states, each with a cost that is zero at a solution.
pub(super) trait Problem: Sync {
    type State: Clone + Send;

    /// A small change. Making it twice changes nothing.
    type Move: Copy;

    fn random_state(&self, rng: &mut Rng) -> Self::State;

    fn cost(&self, state: &Self::State) -> i32;

    /// Any move, each about as likely as the others.
    fn random_move(&self, rng: &mut Rng) -> Self::Move;

    /// Whether a move touches something that has a cost.
    fn is_promising(&self, state: &Self::State, change: Self::Move) -> bool;

    /// What a move would add to the cost. The state ends as it began.
    fn delta(&self, state: &mut Self::State, change: Self::Move) -> i32;

    fn apply(&self, state: &mut Self::State, change: Self::Move);

    /// The features that a move would bring about, each a number below `feature_count`.
    fn features(&self, state: &Self::State, change: Self::Move) -> [usize; 2];

    fn feature_count(&self) -> usize;

    /// Gives `child` some of the parts of `other`. Returns the number of moves that it took.
    fn cross(&self, child: &mut Self::State, other: &Self::State, rng: &mut Rng) -> u64;

    /// A promising move, if a few draws find one.
    fn neighbour(&self, state: &Self::State, rng: &mut Rng) -> Self::Move {
        let mut draws = (0..8).map(|_| self.random_move(rng));
        draws
            .find(|&change| self.is_promising(state, change))
            .unwrap_or_else(|| self.random_move(rng))
    }
}

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact method for the puzzle.
    #[default]
    Auto,
    /// The general engine alone.
    Propagate,
    /// The plain search: a fixed cell order, and constraints that reject partial grids.
    Dfs,
    /// Dancing links, with cages as their fillings.
    ExactCover,
    /// Local search by a population with crossover and mutation.
    Genetic,
    /// Local search that takes no move for the worse.
    HillClimb,
    /// Hill climbing with random moves mixed in.
    BetaHillClimb,
    /// Local search below a falling level of cost.
    GreatDeluge,
    /// Local search that does not undo recent moves.
    Tabu,
    /// Simulated annealing.
    Anneal,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Propagate,
        Self::Dfs,
        Self::ExactCover,
        Self::Genetic,
        Self::HillClimb,
        Self::BetaHillClimb,
        Self::GreatDeluge,
        Self::Tabu,
        Self::Anneal,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Propagate => "propagate",
            Self::Dfs => "dfs",
            Self::ExactCover => "exact-cover",
            Self::Genetic => "genetic",
            Self::HillClimb => "hill-climb",
            Self::BetaHillClimb => "beta-hill-climb",
            Self::GreatDeluge => "great-deluge",
            Self::Tabu => "tabu",
            Self::Anneal => "anneal",
        }
    }

    /// Whether it can count, list and rule out solutions. A local search can only find one.
    pub fn is_exact(self) -> bool {
        matches!(
            self,
            Self::Auto | Self::Propagate | Self::Dfs | Self::ExactCover
        )
    }

    pub(crate) fn cannot_count(self) -> String {
        format!(
            "{} is a local search: it can find a solution, but cannot count them, list them or show that one is unique",
            self.name()
        )
    }
}

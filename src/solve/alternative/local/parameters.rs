//! What can be set in each local search, and to what.

use crate::solve::Algorithm;
use crate::words::list;

#[derive(Clone, Copy, Debug)]
enum Allowed {
    Whole(f64, f64),
    Real(f64, f64),
    /// Stored as the word's place in the list.
    Word(&'static [&'static str]),
}

const COUNT: Allowed = Allowed::Whole(1.0, 1e15);
const CHANCE: Allowed = Allowed::Real(0.0, 1.0);
const TEMPERATURE: Allowed = Allowed::Real(0.001, 1000.0);

/// The algorithm, the name, the default and what is allowed.
const ALL: &[(Algorithm, &str, f64, Allowed)] = &[
    (
        Algorithm::Genetic,
        "population",
        30.0,
        Allowed::Whole(2.0, 10_000.0),
    ),
    (
        Algorithm::Genetic,
        "selection",
        0.0,
        Allowed::Word(&["tournament", "roulette", "random"]),
    ),
    (
        Algorithm::Genetic,
        "tournament",
        2.0,
        Allowed::Whole(1.0, 1000.0),
    ),
    (Algorithm::Genetic, "crossover", 0.5, CHANCE),
    (Algorithm::Genetic, "mutation", 1.0, CHANCE),
    (Algorithm::Genetic, "patience", 20_000.0, COUNT),
    (Algorithm::HillClimb, "patience", 5000.0, COUNT),
    (
        Algorithm::BetaHillClimb,
        "beta",
        0.3,
        Allowed::Real(0.0, 0.99),
    ),
    (Algorithm::BetaHillClimb, "patience", 5000.0, COUNT),
    (
        Algorithm::GreatDeluge,
        "fall",
        0.00002,
        Allowed::Real(1e-12, 0.5),
    ),
    (Algorithm::Tabu, "tenure", 10.0, Allowed::Whole(0.0, 1e9)),
    (Algorithm::Tabu, "sample", 60.0, COUNT),
    (Algorithm::Tabu, "patience", 20_000.0, COUNT),
    (Algorithm::Anneal, "temperature", 0.55, TEMPERATURE),
    (Algorithm::Anneal, "final-temperature", 0.3, TEMPERATURE),
    (
        Algorithm::Anneal,
        "cooling",
        0.98,
        Allowed::Real(0.001, 0.999_999),
    ),
    (Algorithm::Anneal, "stage", 10_000.0, COUNT),
];

/// A parameter that the algorithm lacks, or a value that it does not take. It prints what would do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParameterError(String);

/// One value that the user has set.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Setting(Algorithm, &'static str, f64);

impl Setting {
    pub(in crate::solve) fn new(
        algorithm: Algorithm,
        name: &str,
        text: &str,
    ) -> Result<Self, ParameterError> {
        let known = || ALL.iter().filter(|entry| entry.0 == algorithm);
        let Some(&(_, name, _, allowed)) = known().find(|entry| entry.1 == name) else {
            let names = if algorithm.is_exact() {
                "none".to_owned()
            } else {
                list(known().map(|entry| entry.1), "and")
            };
            return Err(ParameterError(format!(
                "unknown parameter `{name}`: {} has {names}",
                algorithm.name()
            )));
        };
        let within = |low: f64, high: f64| {
            text.parse::<f64>()
                .ok()
                .filter(|value| (low..=high).contains(value))
        };
        let (value, wanted) = match allowed {
            Allowed::Whole(low, high) => (
                within(low, high).filter(|value| value.fract() == 0.0),
                format!("a whole number from {low} to {high}"),
            ),
            Allowed::Real(low, high) => {
                (within(low, high), format!("a number from {low} to {high}"))
            }
            Allowed::Word(words) => (
                words
                    .iter()
                    .position(|word| *word == text)
                    .map(|place| place as f64),
                list(words, "or"),
            ),
        };
        (value.map(|value| Self(algorithm, name, value)))
            .ok_or_else(|| ParameterError(format!("`{name}` must be {wanted}, not `{text}`")))
    }
}

/// The value of each parameter of one algorithm.
pub(super) struct Parameters(Vec<(&'static str, f64)>);

impl Parameters {
    pub(super) fn new(algorithm: Algorithm, settings: &[Setting]) -> Self {
        let defaults = ALL
            .iter()
            .map(|&(algorithm, name, default, _)| Setting(algorithm, name, default));
        let all = settings
            .iter()
            .rev()
            .copied()
            .chain(defaults)
            .filter(|setting| setting.0 == algorithm);
        Self(all.map(|Setting(_, name, value)| (name, value)).collect())
    }

    pub(super) fn get(&self, name: &str) -> f64 {
        self.0
            .iter()
            .find(|entry| entry.0 == name)
            .expect("each method asks only for its own parameters")
            .1
    }
}

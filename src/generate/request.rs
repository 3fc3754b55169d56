//! The options that shape a puzzle, what follows from them, and the reasons to refuse them.

use std::ops::RangeInclusive;

use super::{Kind, Symmetry, Variant};
use crate::explain::level_needing;
use crate::grid::Value;
use crate::model::Operator;
use crate::technique::{Level, Technique};
use crate::words::list;

/// Larger values would make targets that fit in no cell.
const MAX_VALUE: Value = 999;

/// All of it feeds the seed, so that no two requests share their answers.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) kind: Kind,
    pub(super) size: usize,
    pub(super) level: Level,
    pub(super) technique: Option<Technique>,
    /// In the order of [`Variant::ALL`].
    pub(super) rules: Vec<Variant>,
    /// In rising order.
    pub(super) values: Option<Vec<Value>>,
    pub(super) givens: Option<RangeInclusive<usize>>,
    pub(super) boxes: Option<(usize, usize)>,
    pub(super) symmetry: Symmetry,
    pub(super) operators: Option<Vec<Operator>>,
    pub(super) largest_cage: Option<usize>,
    pub(super) has_single_cells: bool,
    pub(super) hides_operators: bool,
}

impl Request {
    pub(super) fn new(kind: Kind, size: usize) -> Self {
        Self {
            kind,
            size,
            level: Level::Easy,
            technique: None,
            rules: Vec::new(),
            values: None,
            givens: None,
            boxes: None,
            symmetry: Symmetry::None,
            operators: None,
            largest_cage: None,
            has_single_cells: true,
            hides_operators: false,
        }
    }

    pub(super) fn area(&self) -> usize {
        self.size * self.size
    }

    /// Whether its only clues are givens.
    pub(super) fn is_plain(&self) -> bool {
        self.kind.has_only_givens() && self.rules.is_empty()
    }

    pub(super) fn is_classic_sudoku(&self) -> bool {
        (self.kind, self.size) == (Kind::Sudoku, 9) && self.is_plain()
    }

    /// The most cells in a cage. Only sums and products take more than two.
    pub(super) fn cage_limit(&self) -> usize {
        let is_for_many =
            |operator: &Operator| matches!(operator, Operator::Add | Operator::Multiply);
        let usual = match self.kind {
            _ if self.size < 4 => 3,
            Kind::Killer => 5,
            _ => 4,
        };
        match (self.operators.as_ref()).is_none_or(|operators| operators.iter().any(is_for_many)) {
            true => self.largest_cage.unwrap_or(usual),
            false => 2,
        }
    }

    /// Why no puzzle can be made, where that shows without a search.
    pub(super) fn refusal(&self) -> Option<String> {
        (self.grid_refusal())
            .or_else(|| self.cage_refusal())
            .or_else(|| self.givens_refusal())
            .or_else(|| self.rules.iter().find_map(|&rule| self.rule_refusal(rule)))
            .or_else(|| self.technique_refusal(self.technique?))
    }

    fn grid_refusal(&self) -> Option<String> {
        let (kind, size, name) = (self.kind, self.size, self.kind.name());
        let values = self.values.as_deref();
        let is_askew = |(rows, columns): (usize, usize)| {
            rows.checked_mul(columns) != Some(size) || rows.min(columns) < 2
        };
        Some(if !kind.sizes().contains(&size) {
            let sizes = list(kind.sizes(), "and");
            format!("{name} can be generated in the sizes {sizes}")
        } else if self.boxes.is_some() && !kind.has_boxes() {
            format!("{name} has no boxes")
        } else if self.boxes.is_some_and(is_askew) {
            format!("the boxes of this {name} need {size} cells, and at least two rows and columns")
        } else if values?.len() != size {
            let count = values?.len();
            format!("a {size}×{size} grid needs {size} values, not {count}")
        } else if (values?.iter()).any(|value| !(-MAX_VALUE..=MAX_VALUE).contains(value)) {
            format!("the values must be from -{MAX_VALUE} to {MAX_VALUE}")
        } else {
            return None;
        })
    }

    fn cage_refusal(&self) -> Option<String> {
        let basic = Operator::Hidden.readings(2);
        let is_unknown = |chosen: &Vec<Operator>| {
            chosen.is_empty() || !chosen.iter().all(|operator| basic.contains(operator))
        };
        let has_cages = self.kind.has_cages();
        Some(
            if (self.operators.is_some() || self.hides_operators) && self.kind != Kind::KenKen {
                "only kenken has a choice of operators".to_owned()
            } else if self.operators.as_ref().is_some_and(is_unknown) {
                "the operators must be some of + - * /".to_owned()
            } else if (self.largest_cage.is_some() || !self.has_single_cells) && !has_cages {
                format!("{} has no cages", self.kind.name())
            } else if (self.largest_cage).is_some_and(|cells| !(2..=8).contains(&cells)) {
                "the largest cage must have from 2 to 8 cells".to_owned()
            } else if !self.has_single_cells && self.cage_limit() == 2 && self.size % 2 == 1 {
                "cages of two cells cannot cover a grid of odd size: allow larger cages, or single cells".to_owned()
            } else {
                return None;
            },
        )
    }

    fn givens_refusal(&self) -> Option<String> {
        if self.symmetry != Symmetry::None && !self.kind.has_only_givens() {
            return Some("only sudoku and jigsaw can have a symmetry".to_owned());
        }
        let givens = self.givens.as_ref()?;
        Some(if self.kind.has_cages() {
            format!("{} has cages in place of givens", self.kind.name())
        } else if givens.is_empty() {
            "the range of givens must rise".to_owned()
        } else if *givens.start() >= self.area() {
            format!(
                "a puzzle of {0} cells needs fewer than {0} givens",
                self.area()
            )
        } else if self.is_classic_sudoku() && *givens.end() < 17 {
            "a 9×9 sudoku needs at least 17 givens".to_owned()
        } else {
            return None;
        })
    }

    fn rule_refusal(&self, rule: Variant) -> Option<String> {
        let (name, kind) = (rule.name(), self.kind.name());
        let has_regions = self.kind.has_boxes() || self.kind == Kind::Jigsaw;
        let own = match self.kind {
            Kind::Futoshiki => Some(Variant::Greater),
            Kind::Towers => Some(Variant::Towers),
            _ => None,
        };
        let clash = (self.rules.iter().chain(&own))
            .find_map(|&other| Some((other.name(), rule.clash(other)?)));
        Some(if own == Some(rule) {
            format!("{kind} has the rule `{name}` already")
        } else if let Some((other, reason)) = clash {
            format!("the clues of `{name}` and `{other}` {reason}")
        } else if self.kind.has_cages() && rule.shape().clashes_with_cages() {
            format!("the clues of `{name}` would hide those of a {kind}'s cages")
        } else if rule == Variant::RegionSum && !has_regions {
            format!("`{name}` needs boxes, which {kind} lacks")
        } else {
            return None;
        })
    }

    fn technique_refusal(&self, technique: Technique) -> Option<String> {
        let level = level_needing(technique);
        Some(if technique == Technique::Cases {
            format!("`{technique}` is a search, which no generated puzzle is made to need")
        } else if level != self.level {
            format!(
                "a puzzle that needs `{technique}` is {level}, not {}",
                self.level
            )
        } else if !self.has_clues_for(technique) {
            format!("this kind of puzzle has no clues for `{technique}`")
        } else {
            return None;
        })
    }

    fn has_clues_for(&self, technique: Technique) -> bool {
        use {Technique as T, Variant as V};
        let has = |any: &[Variant]| any.iter().any(|rule| self.rules.contains(rule));
        match technique {
            T::CageFillings | T::CageInLine | T::LineInCage | T::TwoCages => self.has_totals(),
            T::RuleOf45 | T::LineSum | T::Parity => self.has_totals(),
            T::LineProduct => self.kind == Kind::KenKen,
            T::Inequality => self.kind == Kind::Futoshiki || !self.rules.is_empty(),
            T::Towers | T::TowerOrders => self.kind == Kind::Towers || has(&[V::Towers]),
            T::Thermometer => has(&[V::Thermo]),
            T::Arrow => has(&[V::Arrow, V::Pill, V::DoubleArrow]),
            T::Whisper => has(&[V::Whisper]),
            T::Renban => has(&[V::Renban]),
            T::Dots => has(&[V::Kropki, V::White, V::Black, V::Xv, V::X, V::V]),
            T::Adjacency | T::OtherRule | T::ForcedDigit => !self.rules.is_empty(),
            _ => true,
        }
    }

    fn has_totals(&self) -> bool {
        self.kind.has_cages() || self.rules.contains(&Variant::Cage)
    }
}

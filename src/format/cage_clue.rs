//! Clues and signs that someone types outside a puzzle file.

use std::fmt;
use std::str::FromStr;

use super::dat::syntax::{operator_named, typed_clue};
use crate::model::{Operator, Target};
use crate::puzzle::PuzzleError;

/// A cage's clue as a person types it: `9+`, `+ 9`, `12x`, or a bare number.
///
/// ```
/// use kenken::{CageClue, Operator};
///
/// let clue: CageClue = "12x".parse()?;
/// assert_eq!(clue.operator(), Some(Operator::Multiply));
/// assert_eq!(clue.to_string(), "12*");
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CageClue {
    operator: Option<Operator>,
    target: Target,
}

impl CageClue {
    /// The operator, unless only a number was typed.
    pub fn operator(&self) -> Option<Operator> {
        self.operator
    }

    /// The number.
    pub fn target(&self) -> Target {
        self.target
    }
}

impl FromStr for CageClue {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        match typed_clue(text) {
            Some((operator, target)) => Ok(Self { operator, target }),
            None => Err(PuzzleError::Malformed(format!(
                "`{text}` is not a clue such as 9+, 2-, 12x or 3/"
            ))),
        }
    }
}

impl fmt::Display for CageClue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = self.operator.map_or("", Operator::typed_sign);
        write!(f, "{}{sign}", self.target)
    }
}

impl Operator {
    /// The operator that a cage grid means by `sign`, such as `*`, `x` or `×`.
    pub fn from_sign(sign: &str) -> Option<Self> {
        operator_named(sign)
    }
}

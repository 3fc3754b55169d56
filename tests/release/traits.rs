//! The traits of each public type. This compiles or it does not.

use std::any::Any;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Index;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use kenken::*;

macro_rules! implement {
    ($([$($type:ty),+]: [$($bounds:tt)+];)+) => {$(
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    )+};
}

implement! {
    [
        Adjacency, Algorithm, Attempt, Cage, Cell, Contradiction, ExplainError, Format, GaveUp,
        GenerateError, Given, Grade, Grid, Hint, Inequality, Kind, Level, Marks, Operator, Outcome,
        ParameterError, ParseError, PuzzleError, Region, Side, Step, Symmetry, Target, Technique,
        Towers, Verdict, Violation, WriteError
    ]: [Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static];
    [Generator, Solver]: [Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe];
    [Puzzle]: [Clone + Debug + Send + Sync + Unpin + FromStr<Err = ParseError> + 'static];
    [
        Adjacency, Algorithm, Cell, Contradiction, Format, Given, Grade, Inequality, Kind, Level,
        Operator, Side, Symmetry, Target, Technique, Verdict
    ]: [Copy];
    [Algorithm, Cell, Format, Grid, Kind, Level, Operator, Side, Symmetry, Target, Technique]: [Hash];
    [Cell, Grid, Level]: [Ord];
    [Cell, Grade, Grid, Level, Step, Target, Technique]: [Display];
    [Algorithm, Solver, Symmetry]: [Default];
    [
        Contradiction, ExplainError, GaveUp, GenerateError, ParameterError, ParseError,
        PuzzleError, Violation, WriteError
    ]: [Error];
    [Adjacency, Cage, Given, Inequality, Marks, Region, Towers]: [Constraint];
    [Target]: [From<u32> + From<u64> + From<u128> + From<i32> + From<i64> + From<i128>];
    [Attempt]: [for<'a> From<&'a Grid>];
    [ExplainError]: [From<GaveUp>];
    [Grid]: [Index<Cell, Output = Value>];
    [Candidates<'static>]: [Debug + Send + Sync + Unpin];
    [Reader<'static>]: [Debug + Send + Unpin + Iterator<Item = Result<Puzzle, ParseError>>];
    [Solutions<'static>]: [Debug + Send + Unpin + Iterator<Item = Result<Grid, GaveUp>>];
    [Puzzles]: [Debug + Send + Sync + Unpin + Iterator<Item = Result<Puzzle, GenerateError>>];
    [Box<dyn Constraint>]: [Debug + Send + Sync];
}

const _: fn(&dyn Constraint) -> &dyn Any = |rule| rule;

// `Side` is the one enum that a caller may match without a wildcard.
const _: fn(Side) = |(Side::Top | Side::Bottom | Side::Left | Side::Right)| ();

use super::kropki::are_in_ratio;
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Fitted, Formats, Gist, Glyph, Landmark, Role,
    RuleText, Sealed, Statement, Surroundings, Symbol, check_size, fitted, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::words::list;

pub(crate) const NEGATIVE: Entry = Entry {
    keyword: "negative",
    name: "Negative constraint",
    formats: Formats::Both,
    fields: &[("of", FieldKind::Word(&["kropki", "white", "black", "xv"]))],
    example: "negative kropki",
    meaning: "Neighbours with no dot of either colour would fit none. `negative white` and `negative black` go for one colour, with the ratios in use or else 2. After `negative xv`, neighbours with no X or V would fit neither",
    build: |statement, size| {
        one_rule(match statement.word("of") {
            "white" => Negative::white(size),
            "black" => Negative::black(size),
            "kropki" => Negative::kropki(size),
            _ => Negative::xv(size),
        })
    },
};

pub(crate) const NONCONSECUTIVE: Entry = Entry {
    keyword: "nonconsecutive",
    name: "Non-consecutive",
    formats: Formats::Both,
    fields: &[],
    example: "nonconsecutive",
    meaning: "No neighbours differ by 1, even with a dot between them",
    build: |_, size| one_rule(Negative::nonconsecutive(size)),
};

/// A negative constraint: what cells that share an edge may not hold, unless a mark joins them.
///
/// It spares the marks of the puzzle that it is added to, even those that are added later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Negative {
    kind: Kind,
    size: usize,
    cells: Vec<Cell>,
    /// The neighbours that no mark spares.
    bound: Vec<[Cell; 2]>,
    /// What a black dot could mean.
    ratios: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Consecutive,
    White,
    Black,
    Kropki,
    Xv,
}

impl Negative {
    /// No neighbours in a grid of `size` differ by 1, even with a dot between them.
    pub fn nonconsecutive(size: usize) -> Self {
        Self::new(size, Kind::Consecutive)
    }

    /// Neighbours with no dot do not differ by 1.
    pub fn white(size: usize) -> Self {
        Self::new(size, Kind::White)
    }

    /// Neighbours with no dot are in no ratio that a black dot of the puzzle has, or without one in 1:2.
    pub fn black(size: usize) -> Self {
        Self::new(size, Kind::Black)
    }

    /// Both [`white`](Self::white) and [`black`](Self::black).
    pub fn kropki(size: usize) -> Self {
        Self::new(size, Kind::Kropki)
    }

    /// Neighbours with no X or V add up to neither 5 nor 10.
    pub fn xv(size: usize) -> Self {
        Self::new(size, Kind::Xv)
    }

    fn new(size: usize, kind: Kind) -> Self {
        Self {
            kind,
            size,
            cells: Cell::all(size).collect(),
            bound: Cell::pairs(size, &[[0, 1], [1, 0]]).collect(),
            ratios: vec![2],
        }
    }
}

impl Constraint for Negative {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let is_allowed = |pair: &[Cell; 2]| {
            let [a, b] = pair.map(|cell| i128::from(values[cell.index(self.size)]));
            let is_white = a + 1 == b || b + 1 == a;
            let is_black =
                (self.ratios.iter()).any(|&ratio| a * ratio as i128 == b || b * ratio as i128 == a);
            match self.kind {
                Kind::Consecutive | Kind::White => !is_white,
                Kind::Black => !is_black,
                Kind::Kropki => !is_white && !is_black,
                Kind::Xv => a + b != 5 && a + b != 10,
            }
        };
        values.len() == self.cells.len() && self.bound.iter().all(is_allowed)
    }

    fn describe(&self) -> String {
        match self.kind {
            Kind::Consecutive => "the non-consecutive rule",
            Kind::White => "the negative constraint on white dots",
            Kind::Black => "the negative constraint on black dots",
            Kind::Kropki => "the negative Kropki constraint",
            Kind::Xv => "the negative XV constraint",
        }
        .to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_size(self, self.size, values)
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Negative {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        let bans_steps = matches!(self.kind, Kind::Consecutive | Kind::White | Kind::Kropki);
        let ratios = match self.kind {
            Kind::Black | Kind::Kropki => &self.ratios[..],
            _ => &[],
        };
        let is_banned = |a: Value, b: Value| {
            bans_steps && a.abs_diff(b) == 1
                || ratios.iter().any(|&ratio| are_in_ratio(ratio, a, b))
                || self.kind == Kind::Xv && matches!(a.checked_add(b), Some(5 | 10))
        };
        for &pair in &self.bound {
            into.pair(pair, |a, b| !is_banned(a, b));
        }
    }

    fn statement(&self) -> Statement {
        let of = match self.kind {
            Kind::Consecutive => return Statement::new(&NONCONSECUTIVE, []),
            Kind::White => "white",
            Kind::Black => "black",
            Kind::Kropki => "kropki",
            Kind::Xv => "xv",
        };
        Statement::new(&NEGATIVE, [Argument::Word(of)])
    }

    fn layout(&self) -> Gist {
        Gist::bag(&[])
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        Vec::new()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let ratios = list(self.ratios.iter().map(|ratio| format!("1:{ratio}")), "or");
        let banned = match self.kind {
            Kind::Consecutive => "neighbours that differ by 1".to_owned(),
            Kind::White => "neighbours that differ by 1 without a dot".to_owned(),
            Kind::Black => format!("neighbours in the ratio {ratios} without a dot"),
            Kind::Kropki => {
                format!("neighbours that differ by 1 or are in the ratio {ratios} without a dot")
            }
            Kind::Xv => "neighbours that add up to 5 or 10 without a V or an X".to_owned(),
        };
        text("The grid", format!("allows no {banned}"))
    }

    fn needs_fitting(&self) -> bool {
        true
    }

    fn fitted(&self, surroundings: &Surroundings<'_>) -> Fitted {
        let (mut rule, landmarks) = (Self::new(self.size, self.kind), &surroundings.landmarks);
        rule.bound.retain(|&pair| match self.kind {
            Kind::Consecutive => true,
            Kind::Xv => !landmarks.contains(&Landmark::Xv(pair)),
            _ => !landmarks.contains(&Landmark::Dot(pair)),
        });
        let ratios = Vec::from_iter(surroundings.ratios());
        if !ratios.is_empty() {
            rule.ratios = ratios;
        }
        fitted(rule)
    }

    fn role(&self) -> Role {
        Role::Global
    }

    fn weight(&self) -> usize {
        2 * self.cells.len()
    }
}

//! Sums and products that follow from whole houses.
//!
//! The digits of any few houses have a known sum. Take away the sum cages inside them, and the
//! cells left over (*innies*) have a known sum too. A cage that lies mostly inside can be taken
//! away whole, if the cells that stick out (*outies*) count against the rest.

use smallvec::SmallVec;

use super::areas::{Area, for_each_area};
use crate::grid::{Cell, Mask};
use crate::model::{Cage, DigitSum, Model, Operator};

/// The most cells in a derived sum and product. Longer ones hardly ever prune.
const MAX_TERMS: usize = 9;
const MAX_FACTORS: usize = 5;

/// Whether to take a cage away, from the number of its cells inside the area and in all.
type Takes = fn(usize, usize) -> bool;

const INSIDE: Takes = |inside, all| inside == all;
const MOSTLY_INSIDE: Takes = |inside, all| 2 * inside > all;
const TOUCHING: Takes = |inside, _| inside > 0;

/// A number of cells, and of the open ones among them.
#[derive(Clone, Copy, Default)]
struct Tally {
    cells: usize,
    open: usize,
}

impl Tally {
    fn add(&mut self, open: u64) {
        self.cells += 1;
        self.open += usize::from(open.has_choice());
    }
}

/// The cages with one operator, of which no two overlap.
struct Cover<'a, 'p> {
    model: &'a Model<'p>,
    cages: Vec<(&'p Cage, Tally)>,
    /// For each cell, its place in `cages`, or the place after the last.
    owners: Vec<usize>,
    /// For each such place, its cells in the area that was last [measured](Self::measure).
    inside: Vec<Tally>,
}

/// What is left of an area without the cages that are taken.
#[derive(Default)]
struct Remainder<'p> {
    taken: SmallVec<[&'p Cage; 32]>,
    /// The open innies and outies, in order, and the digits of the filled ones.
    open: [SmallVec<[usize; MAX_TERMS]>; 2],
    placed: [SmallVec<[usize; 16]>; 2],
}

impl<'a, 'p> Cover<'a, 'p> {
    fn new(model: &'a Model<'p>, operator: Operator) -> Option<Self> {
        let (mut cages, mut owners) = (Vec::new(), vec![usize::MAX; model.open.len()]);
        for cage in model.relations.iter().filter_map(|relation| relation.cage) {
            let indices = || cage.cells().iter().map(|cell| cell.index(model.size));
            if cage.operator() == operator && indices().all(|cell| owners[cell] == usize::MAX) {
                let mut whole = Tally::default();
                for cell in indices() {
                    owners[cell] = cages.len();
                    whole.add(model.open[cell]);
                }
                cages.push((cage, whole));
            }
        }
        (owners.iter_mut()).for_each(|owner| *owner = cages.len().min(*owner));
        (!cages.is_empty()).then(|| Self {
            model,
            inside: vec![Tally::default(); cages.len() + 1],
            cages,
            owners,
        })
    }

    fn measure(&mut self, area: &Area) {
        self.inside.fill(Tally::default());
        for &cell in &area.cells {
            self.inside[self.owners[cell]].add(self.model.open[cell]);
        }
    }

    /// The number of cages that are taken, and of the open cells that are left.
    fn count(&self, takes: Takes) -> (usize, usize) {
        let (mut taken, mut left) = (0, self.inside[self.cages.len()].open);
        for ((_, whole), inside) in self.cages.iter().zip(&self.inside) {
            let is_taken = takes(inside.cells, whole.cells);
            taken += usize::from(is_taken);
            left += if is_taken {
                whole.open - inside.open
            } else {
                inside.open
            };
        }
        (taken, left)
    }

    fn remainder(&self, area: &Area, takes: Takes) -> Remainder<'p> {
        let is_taken = |&owner: &usize| {
            (self.cages.get(owner))
                .is_some_and(|(_, all)| takes(self.inside[owner].cells, all.cells))
        };
        let taken = (0..self.cages.len()).filter(is_taken);
        let mut left = Remainder {
            taken: taken.map(|owner| self.cages[owner].0).collect(),
            ..Remainder::default()
        };
        let mut leave = |side: usize, cell: usize| match self.model.open[cell] {
            open if open.has_choice() => left.open[side].push(cell),
            placed => left.placed[side].push(placed.lowest()),
        };
        (area.cells.iter())
            .filter(|&&cell| !is_taken(&self.owners[cell]))
            .for_each(|&innie| leave(0, innie));
        (left.taken.iter().flat_map(|cage| cage.cells()))
            .map(|cell| cell.index(self.model.size))
            .filter(|&cell| !area.contains[cell])
            .for_each(|outie| leave(1, outie));
        left.open.iter_mut().for_each(|cells| cells.sort_unstable());
        left
    }
}

/// The sums that are short enough to prune, shortest first, or `None` if one cannot hold.
pub(super) fn sums(model: &Model<'_>) -> Option<Vec<DigitSum>> {
    let Some(mut cover) = Cover::new(model, Operator::Add) else {
        return Some(Vec::new());
    };
    let mut derived = Vec::new();
    for_each_area(model, |area| {
        cover.measure(area);
        // Each way takes all that the one before does.
        let mut before = 0;
        for takes in [INSIDE, MOSTLY_INSIDE, TOUCHING] {
            let (taken, left) = cover.count(takes);
            if std::mem::replace(&mut before, taken) < taken && left <= MAX_TERMS {
                derived.push(cover.remainder(area, takes).sum(area, model.size));
            }
        }
    });
    if (derived.extract_if(.., |sum| sum.cells.is_empty())).any(|sum| sum.total != 0) {
        return None;
    }
    derived.sort_unstable_by(|a, b| a.cells.len().cmp(&b.cells.len()).then(a.cmp(b)));
    derived.dedup();
    Some(derived)
}

impl Remainder<'_> {
    fn sum(mut self, area: &Area, size: usize) -> DigitSum {
        let mut total = area.digit_total(size);
        for cage in &self.taken {
            total = (total.saturating_sub(cage.digit_total())).clamp(-1 << 60, 1 << 60);
        }
        let [innies, outies] = self
            .placed
            .map(|digits| digits.iter().sum::<usize>() as i64);
        total += outies - innies;
        if self.open[0].is_empty() {
            self.open.reverse();
            total = -total;
        }
        let cells = self.open.iter().flatten();
        DigitSum {
            cells: cells.map(|&cell| Cell::from_index(cell, size)).collect(),
            added: self.open[0].len(),
            total,
        }
    }

    /// What the open innies make, unless the others do not divide the `whole`.
    fn product(&self, whole: u128) -> Option<u128> {
        let targets = self.taken.iter().map(|cage| cage.target().magnitude());
        let mut factors = targets.chain(self.placed[0].iter().map(|&digit| digit as u128 + 1));
        let product = factors.try_fold(whole, |product, factor| {
            product.is_multiple_of(factor).then(|| product / factor)
        })?;
        (product == 1 || !self.open[0].is_empty()).then_some(product)
    }
}

/// The products that are short enough to prune, or `None` if one cannot hold.
pub(super) fn products(model: &Model<'_>) -> Option<Vec<Cage>> {
    let Some(mut cover) = Cover::new(model, Operator::Multiply) else {
        return Some(Vec::new());
    };
    let of_house = (1..=model.size as u128).try_fold(1, u128::checked_mul);
    let (mut derived, mut can_hold) = (Vec::new(), true);
    for_each_area(model, |area| {
        let Some(whole) = of_house.and_then(|house| house.checked_pow(area.houses as u32)) else {
            return;
        };
        cover.measure(area);
        let left = cover.remainder(area, INSIDE);
        match left.product(whole) {
            Some(product)
                if !left.taken.is_empty() && (1..=MAX_FACTORS).contains(&left.open[0].len()) =>
            {
                let cells = (left.open[0].iter()).map(|&cell| Cell::from_index(cell, model.size));
                derived.push(Cage::new(Operator::Multiply, product, cells));
            }
            product => can_hold &= product.is_some(),
        }
    });
    can_hold.then_some(derived)
}

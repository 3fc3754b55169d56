//! Sums and products that follow from whole houses.
//!
//! The digits of any few houses have a known sum. Take away the sum cages inside them, and the
//! cells left over (*innies*) have a known sum too. A cage that lies mostly inside can be taken
//! away whole, if the cells that stick out (*outies*) count against the rest.

use crate::grid::{Cell, Mask};
use crate::model::{Cage, DigitSum, Model, Operator, SCOPE_CELLS};

/// The most cells in a derived sum and product. Longer ones hardly ever prune.
const MAX_TERMS: usize = 9;
const MAX_FACTORS: usize = 5;

/// What follows from a model, each kind with the shortest first.
#[derive(Default)]
pub(super) struct Derived {
    pub(super) sums: Vec<DigitSum>,
    pub(super) products: Vec<Cage>,
    pub(super) grand_total: Option<GrandTotal>,
}

/// All the sum cages added up, where they overlap and need nearly the most or the least that the
/// houses allow.
#[derive(Clone, Debug)]
pub(super) struct GrandTotal {
    pub(super) cells: Vec<Cell>,
    /// Each lies in one house. A cell is in as many groups as it is in cages.
    pub(super) groups: Vec<Vec<Cell>>,
    /// In digits.
    pub(super) total: i64,
}

impl GrandTotal {
    fn of(model: &Model<'_>) -> Option<Self> {
        let (size, mut total) = (model.size, 0_i64);
        let mut times = vec![0; size * size];
        let cages = model.relations.iter().filter_map(|relation| relation.cage);
        for cage in cages.filter(|cage| cage.operator() == Operator::Add) {
            total = total.checked_add(cage.digit_total())?;
            (cage.cells().iter()).for_each(|cell| times[cell.index(size)] += 1);
        }
        let most_times = times.iter().copied().max().filter(|&most| most > 1)?;
        let cells = Vec::from_iter(Cell::all(size).filter(|cell| times[cell.index(size)] > 0));

        // The rows, the columns, or the first regions if those cover the grid.
        let kinds = (0..3.min(model.house_count() / size))
            .map(|kind| Vec::from_iter(kind * size..(kind + 1) * size));
        let grouped = kinds
            .filter(|houses| Area::new(model, houses).is_some())
            .map(|houses| {
                let layer = |house: usize, depth: usize| {
                    let deeper = model.house(house).filter(|&cell| times[cell] > depth);
                    Vec::from_iter(deeper.map(|cell| Cell::from_index(cell, size)))
                };
                let layers = |house| (0..most_times).map(move |depth| layer(house, depth));
                Vec::from_iter(
                    houses
                        .into_iter()
                        .flat_map(layers)
                        .filter(|group| !group.is_empty()),
                )
            });
        let slack = |groups: &Vec<Vec<Cell>>| {
            let lengths = groups.iter().map(|group| group.len() as i64);
            let least: i64 = lengths
                .clone()
                .map(|length| length * (length - 1) / 2)
                .sum();
            let most = lengths.sum::<i64>() * (size as i64 - 1) - least;
            total.saturating_sub(least).min(most.saturating_sub(total))
        };
        let groups = grouped.min_by_key(slack)?;
        // Fewer cells are a table's work, and a looser total would never prune.
        (cells.len() > SCOPE_CELLS && slack(&groups) < 2 * size as i64).then_some(Self {
            cells,
            groups,
            total: total.clamp(-1 << 60, 1 << 60),
        })
    }
}

impl Derived {
    /// `None` if something follows that cannot hold.
    pub(super) fn of(model: &Model<'_>) -> Option<Self> {
        let (sums, mut products) = (sums(model)?, products(model)?);
        products.sort_by_cached_key(|product| product.cells().len());
        Some(Self {
            sums,
            products,
            grand_total: GrandTotal::of(model),
        })
    }

    /// Keeps `count` sums and products in all. A sum goes before a product of the same length.
    pub(super) fn keep_shortest(&mut self, count: usize) {
        while self.sums.len() + self.products.len() > count {
            let longest_sum = self.sums.last().map(|sum| sum.cells.len());
            if longest_sum > self.products.last().map(|product| product.cells().len()) {
                self.sums.pop();
            } else {
                self.products.pop();
            }
        }
    }
}

/// The cages with one operator, of which no two overlap.
struct Cover<'p> {
    cages: Vec<&'p Cage>,
    /// For each cell, its place in `cages`.
    owners: Vec<Option<usize>>,
}

impl<'p> Cover<'p> {
    fn new(model: &Model<'p>, operator: Operator) -> Self {
        let (mut cages, mut owners) = (Vec::new(), vec![None; model.open.len()]);
        for cage in model.relations.iter().filter_map(|relation| relation.cage) {
            let indices = || cage.cells().iter().map(|cell| cell.index(model.size));
            if cage.operator() == operator && indices().all(|cell| owners[cell].is_none()) {
                indices().for_each(|cell| owners[cell] = Some(cages.len()));
                cages.push(cage);
            }
        }
        Self { cages, owners }
    }

    /// The cages for which `takes(cells inside, cells in all)` holds, and the innies and outies
    /// that are left without them.
    fn remainder(
        &self,
        area: &Area,
        size: usize,
        takes: fn(usize, usize) -> bool,
    ) -> (Vec<&'p Cage>, [Vec<usize>; 2]) {
        let mut inside = vec![0; self.cages.len()];
        area.cells
            .iter()
            .filter_map(|&cell| self.owners[cell])
            .for_each(|owner| inside[owner] += 1);
        let is_taken = |&owner: &usize| {
            inside[owner] > 0 && takes(inside[owner], self.cages[owner].cells().len())
        };
        let taken: Vec<&Cage> = (0..self.cages.len())
            .filter(is_taken)
            .map(|owner| self.cages[owner])
            .collect();
        let innies = area
            .cells
            .iter()
            .copied()
            .filter(|&cell| !self.owners[cell].as_ref().is_some_and(is_taken));
        let outies = (taken.iter().flat_map(|cage| cage.cells()))
            .map(|cell| cell.index(size))
            .filter(|&cell| !area.contains[cell]);
        let remainder = [innies.collect(), outies.collect()];
        (taken, remainder)
    }
}

/// Houses that do not overlap.
struct Area {
    houses: usize,
    cells: Vec<usize>,
    contains: Vec<bool>,
}

impl Area {
    fn new(model: &Model<'_>, houses: &[usize]) -> Option<Self> {
        let cells: Vec<usize> = houses
            .iter()
            .flat_map(|&house| model.house(house))
            .collect();
        let mut contains = vec![false; model.open.len()];
        let is_disjoint = cells
            .iter()
            .all(|&cell| !std::mem::replace(&mut contains[cell], true));
        is_disjoint.then_some(Self {
            houses: houses.len(),
            cells,
            contains,
        })
    }
}

/// Runs of rows and of columns, and regions alone and in pairs. A large grid has only the short
/// runs and those from an edge, and single regions.
fn areas(model: &Model<'_>) -> impl Iterator<Item = Area> {
    let (size, is_small) = (model.size, model.size <= 16);
    let runs = (0..size).flat_map(move |first| (first + 1..=size).map(move |end| (first, end)));
    let runs =
        runs.filter(move |&(first, end)| is_small || first == 0 || end == size || end - first == 1);
    let lines = runs.flat_map(move |(first, end)| {
        [(first..end).collect(), (size + first..size + end).collect()]
    });
    let regions = 2 * size..model.house_count().min(3 * size);
    let pairs = regions
        .clone()
        .flat_map(move |last| (2 * size..last).map(move |first| vec![first, last]));
    let all = lines
        .chain(regions.map(|region| vec![region]))
        .chain(pairs.filter(move |_| is_small));
    all.filter_map(|houses: Vec<usize>| Area::new(model, &houses))
}

/// The sums that are short enough to prune, shortest first, or `None` if one cannot hold.
fn sums(model: &Model<'_>) -> Option<Vec<DigitSum>> {
    let (size, cover) = (model.size, Cover::new(model, Operator::Add));
    if cover.cages.is_empty() {
        return Some(Vec::new());
    }
    let ways: [fn(usize, usize) -> bool; 3] = [
        |inside, all| inside == all,
        |inside, all| 2 * inside > all,
        |_, _| true,
    ];
    let mut derived = Vec::new();
    for area in areas(model) {
        for takes in ways {
            let (taken, mut terms) = cover.remainder(&area, size, takes);
            let mut total = (area.houses * size * (size - 1) / 2) as i64;
            for cage in &taken {
                total = total
                    .saturating_sub(cage.digit_total())
                    .clamp(-1 << 60, 1 << 60);
            }
            for (cells, sign) in terms.iter_mut().zip([1, -1]) {
                total -= sign * take_placed(cells, model).sum::<usize>() as i64;
            }
            if terms[0].is_empty() {
                terms.reverse();
                total = -total;
            }
            let count = terms[0].len() + terms[1].len();
            if count == 0 && total != 0 {
                return None;
            }
            if !taken.is_empty() && (1..=MAX_TERMS).contains(&count) {
                let cells = terms.iter().flatten();
                derived.push(DigitSum {
                    cells: cells.map(|&cell| Cell::from_index(cell, size)).collect(),
                    added: terms[0].len(),
                    total,
                });
            }
        }
    }
    derived.sort_unstable_by(|a, b| a.cells.len().cmp(&b.cells.len()).then(a.cmp(b)));
    derived.dedup();
    Some(derived)
}

/// The products that are short enough to prune, or `None` if one cannot hold.
fn products(model: &Model<'_>) -> Option<Vec<Cage>> {
    let (size, cover) = (model.size, Cover::new(model, Operator::Multiply));
    if cover.cages.is_empty() {
        return Some(Vec::new());
    }
    let mut derived = Vec::new();
    for area in areas(model) {
        let (taken, [mut innies, _]) = cover.remainder(&area, size, |inside, all| inside == all);
        let Some(mut product) = (1..=size as u128)
            .try_fold(1, u128::checked_mul)
            .and_then(|house| house.checked_pow(area.houses as u32))
        else {
            continue;
        };
        let placed = take_placed(&mut innies, model).map(|digit| digit as u128 + 1);
        let targets = taken.iter().map(|cage| cage.target().magnitude());
        for factor in targets.chain(placed) {
            product = product.is_multiple_of(factor).then(|| product / factor)?;
        }
        if innies.is_empty() && product != 1 {
            return None;
        }
        if !taken.is_empty() && (1..=MAX_FACTORS).contains(&innies.len()) {
            let cells = innies.iter().map(|&cell| Cell::from_index(cell, size));
            derived.push(Cage::new(Operator::Multiply, product, cells));
        }
    }
    Some(derived)
}

/// Removes the filled cells, sorts the others, and returns the digits of the filled ones.
fn take_placed(cells: &mut Vec<usize>, model: &Model<'_>) -> impl Iterator<Item = usize> + use<> {
    cells.sort_unstable();
    let placed = cells.extract_if(.., |cell| !model.open[*cell].has_choice());
    placed
        .map(|cell| model.open[cell].lowest())
        .collect::<Vec<_>>()
        .into_iter()
}

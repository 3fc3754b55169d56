//! The propagator for a cage or any other relation.
//!
//! While the relation has many fillings it prunes by bounds. Once few are left it lists them, and
//! works as a [`Table`] until the search backs up past that point.

use std::sync::Arc;

use super::house::Houses;
use super::store::{Store, Var};
use super::sum::Sum;
use super::table::Table;
use super::wide::WideTable;
use crate::grid::{Cell, Mask};
use crate::model::{
    Cage, DigitSum, Listing, Masks, Model, Operator, Pair, Primitive, Relation, SCOPE_CELLS, Scope,
};
use crate::solve::derive::{Derived, Grouped};

/// The memory for all listed fillings. Past it, relations go on pruning by bounds.
const MAX_TABLE_BYTES: usize = 16 << 20;

/// Trying a filling against any other primitive costs about as much as listing this many of a cage.
const COST_OF_TRYING: u64 = 8;

/// A relation is listed once it has about this many fillings or fewer.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Limit {
    /// With the few cells of a [`Scope`].
    pub(in crate::solve) narrow: u64,
    /// With more, each filling takes far longer to find.
    pub(in crate::solve) wide: u16,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Limits {
    pub(in crate::solve) at_root: Limit,
    pub(in crate::solve) below_a_guess: Limit,
    pub(in crate::solve) of_derived: u64,
}

/// What a propagator enforces: a relation of the model, or something derived from several.
#[derive(Clone, Debug)]
pub(super) enum Source<'p> {
    Relation(Relation<'p>),
    Sum(DigitSum),
    Product(Box<Cage>),
    Merged(Box<(Grouped, Vec<Cell>)>),
}

#[derive(Clone, Debug)]
pub(super) struct Propagator<'p, M> {
    source: Source<'p>,
    method: Method,
    /// Built when it is first needed, as most cages are listed at once.
    sum: Option<Box<Sum<M>>>,
}

#[derive(Clone, Debug)]
enum Method {
    /// A pair's supports are a table already.
    Pair(Arc<Pair>, [Var; 2]),
    Table(Table),
    Wide(WideTable),
}

/// What all propagators share.
#[derive(Clone, Debug)]
pub(super) struct Shared<M: Mask> {
    /// The fillings of every table, as a stack that shrinks when the search backs up.
    pub(super) rows: Vec<M::Eight>,
    pub(super) limits: Limits,
    /// The one that applies now.
    pub(super) limit: Limit,
}

impl<'p, M: Mask> Propagator<'p, M> {
    /// The propagator with the number `id`.
    pub(super) fn new(
        source: Source<'p>,
        id: usize,
        model: &Model<'p>,
        store: &mut Store<M>,
    ) -> Self {
        let cells = source.cells();
        let vars = cells.iter().map(|cell| cell.index(model.size) as Var);
        vars.clone().for_each(|var| store.watch(var, id));
        store.schedule(id);
        let method = if let Source::Relation(relation) = &source
            && let Some(pair) = relation.primitive.as_pair(model.values)
        {
            let vars = pair.cells().map(|cell| cell.index(model.size) as Var);
            Method::Pair(pair, vars)
        } else if cells.len() <= SCOPE_CELLS {
            let scope = model.scope(cells, source.is_distinct());
            Method::Table(Table::new(scope, vars, store))
        } else {
            Method::Wide(WideTable::new(vars, store))
        };
        Self {
            source,
            method,
            sum: None,
        }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        self.source.cells()
    }

    /// Ties the table to the houses that hold several of its cells.
    pub(super) fn add_segments(
        &mut self,
        id: usize,
        model: &Model<'p>,
        houses: &mut Houses,
        store: &mut Store<M>,
    ) {
        let Method::Table(table) = &mut self.method else {
            return;
        };
        let mut segments = model.segments(self.source.cells());
        if self.source.cells().len() + segments.len() > SCOPE_CELLS {
            segments.sort_by_cached_key(|(_, members)| members.count_zeros() as usize);
        }
        for &(house, members) in &segments {
            if table.has_room()
                && let Some(segment) = houses.add_segment(house, table.cells(members), store)
            {
                store.watch(segment, id);
                table.add_segment(segment, members);
            }
        }
    }

    /// Returns whether the relation can still hold.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        id: usize,
        model: &Model<'p>,
        shared: &mut Shared<M>,
        store: &mut Store<M>,
    ) -> bool {
        let holds = match &self.method {
            Method::Table(table) if table.is_listed(store) => {
                table.propagate(&mut shared.rows, store)
            }
            Method::Pair(pair, vars) => {
                let kept = pair.supported(vars.map(|var| store.get(var).bits()));
                (vars.iter().zip(kept)).all(|(&var, kept)| store.narrow(var, M::from_bits(kept)))
            }
            Method::Wide(table) if table.is_listed(store) => {
                table.propagate(&mut shared.rows, store)
            }
            _ => match self.list(model, shared, store) {
                Some(holds) => holds,
                None => return self.prune(model, store),
            },
        };
        // A table leaves nothing for a second run to do.
        store.unschedule(id);
        holds
    }

    /// Lists and propagates the fillings, unless there are too many.
    #[inline(never)]
    fn list(
        &mut self,
        model: &Model<'p>,
        shared: &mut Shared<M>,
        store: &mut Store<M>,
    ) -> Option<bool> {
        if size_of_val(shared.rows.as_slice()) > MAX_TABLE_BYTES {
            return None;
        }
        let table = match (&mut self.method, &self.source) {
            (Method::Table(table), _) => table,
            (Method::Wide(table), Source::Relation(relation)) => {
                let open = table.open(store);
                if Listing::most_fillings(&open) > shared.limit.wide.into() {
                    return None;
                }
                let fillings = Listing::new(model, &relation.primitive, open).flatten();
                table.list(fillings, &mut shared.rows, store);
                return Some(table.propagate(&mut shared.rows, store));
            }
            _ => return None,
        };
        let scope = table.scope(store);
        if !(self.source).has_few_fillings(&scope, shared.limit.narrow, shared.limits.of_derived) {
            return None;
        }
        let mut write = table.writer::<M>(model.size, &mut shared.rows);
        match &self.source {
            Source::Relation(relation) => relation.fillings(&scope, model.values, &mut write),
            Source::Sum(DigitSum { added, total, .. }) => {
                scope.sums(*total, u8::MAX.unbounded_shl(*added as u32), &mut write)
            }
            Source::Product(cage) => scope.of_cage(cage, &mut write),
            Source::Merged(_) => return None,
        }
        drop(write);
        Some(table.start(&mut shared.rows, store))
    }

    #[inline(never)]
    fn prune(&mut self, model: &Model<'p>, store: &mut Store<M>) -> bool {
        if self.sum.is_none() {
            self.sum = self.source.as_sum(model).map(Box::new);
        }
        if let Some(sum) = &self.sum {
            if !sum.propagate(model.size, store) {
                return false;
            }
            if !self.source.is_distinct() || sum.has_sets() {
                return true;
            }
        }
        match &self.source {
            Source::Relation(relation) => propagate_generally(&relation.primitive, model, store),
            // These follow from the relations, so they can wait until they are listed.
            Source::Sum(_) | Source::Product(_) | Source::Merged(_) => true,
        }
    }
}

impl Source<'_> {
    /// The shortest come first.
    pub(super) fn of_derived(derived: Derived, size: usize) -> Vec<Self> {
        let mut all = Vec::from_iter(derived.sums.into_iter().map(Self::Sum));
        all.extend(
            derived
                .products
                .into_iter()
                .map(Box::new)
                .map(Self::Product),
        );
        for sum in derived.merged {
            let cells = sum.groups.iter().flat_map(|group| &group.cells);
            let cells = Vec::from_iter(cells.map(|&cell| Cell::from_index(cell, size)));
            all.push(Self::Merged((sum, Cell::deduplicated(&cells).0).into()));
        }
        all.sort_by_cached_key(|source| source.cells().len());
        all
    }

    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Relation(relation) => relation.cells(),
            Self::Sum(sum) => &sum.cells,
            Self::Product(cage) => cage.cells(),
            Self::Merged(merged) => &merged.1,
        }
    }

    fn is_distinct(&self) -> bool {
        matches!(self, Self::Relation(relation) if relation.primitive.is_distinct())
    }

    fn has_few_fillings(&self, scope: &Scope, limit: u64, of_derived: u64) -> bool {
        match self {
            Self::Relation(Relation { cage: None, .. }) => {
                scope.tries(false) * COST_OF_TRYING <= limit
            }
            Self::Relation(_) => scope.len == 2 || scope.tries(true) <= limit,
            _ => scope.tries(true) <= of_derived,
        }
    }

    fn as_sum<M: Mask>(&self, model: &Model<'_>) -> Option<Sum<M>> {
        let sum = |terms: &[_], total| Some(Sum::new(model, terms, total, self.is_distinct()));
        match self {
            Self::Relation(Relation {
                primitive: Primitive::Linear(linear),
                ..
            }) if model.values.is_one_to_n() => {
                let terms = linear.cells_by_weight();
                let terms = terms.iter().map(|(&weight, cells)| (weight, &cells[..]));
                Some(Sum::new(
                    model,
                    &Vec::from_iter(terms),
                    linear.digit_total(),
                    false,
                ))
            }
            Self::Relation(Relation { cage, .. }) => {
                let cage = cage.filter(|cage| cage.operator() == Operator::Add)?;
                sum(&[(1, cage.cells())], cage.digit_total())
            }
            Self::Sum(DigitSum {
                cells,
                added,
                total,
            }) => sum(&[(1, &cells[..*added]), (-1, &cells[*added..])], *total),
            Self::Merged(merged) => Some(Sum::of_groups(&merged.0, model.size)),
            Self::Product(_) => None,
        }
    }
}

/// Runs the primitive's general propagator.
fn propagate_generally<M: Mask>(
    primitive: &Primitive<'_>,
    model: &Model<'_>,
    store: &mut Store<M>,
) -> bool {
    let vars = (primitive.cells().iter()).map(|cell| cell.index(model.size) as Var);
    let mut masks: Masks = vars.clone().map(|var| store.get(var).bits()).collect();
    primitive.propagate(&mut masks, model.values).is_ok()
        && (vars.zip(masks)).all(|(var, mask)| store.narrow(var, M::from_bits(mask)))
}

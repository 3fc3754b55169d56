//! Rows, columns and boxes: each digit goes in exactly one cell.
//!
//! A *segment* is the part of a cage that lies in one house. Its variable holds the digits that
//! may still be *absent* from it. The cage removes a digit that every filling puts there, and the
//! house then clears it from its other cells. The house removes a digit that has no other place,
//! and the cage then drops the fillings that lack it.

use super::store::{Store, Var};
use crate::grid::Mask;
use crate::model::Model;

#[derive(Clone, Copy, Debug)]
struct Slot {
    cell: Var,
    /// The segment that holds the cell, or `Houses::no_segment`.
    segment: Var,
}

#[derive(Clone, Debug)]
pub(super) struct Houses {
    size: usize,
    /// `size` slots a house: its segments one after the other, then its other cells.
    slots: Vec<Slot>,
    /// A variable that keeps every digit.
    no_segment: Var,
}

impl Houses {
    /// Each house is the propagator of its own number.
    pub(super) fn new<M: Mask>(model: &Model<'_>, store: &mut Store<M>) -> Self {
        let no_segment = store.add(M::all(model.size));
        let mut slots = Vec::with_capacity(model.house_count() * model.size);
        for house in 0..model.house_count() {
            slots.extend(model.house(house).map(|cell| {
                store.watch(cell as Var, house);
                Slot {
                    cell: cell as Var,
                    segment: no_segment,
                }
            }));
        }
        Self {
            size: model.size,
            slots,
            no_segment,
        }
    }

    pub(super) fn cells(&self, house: usize) -> impl Iterator<Item = Var> {
        (self.slots[house * self.size..][..self.size].iter()).map(|slot| slot.cell)
    }

    /// Makes a segment of `cells`, unless one of them is in a segment of this house already.
    pub(super) fn add_segment<M: Mask>(
        &mut self,
        house: usize,
        cells: impl Iterator<Item = Var> + Clone,
        store: &mut Store<M>,
    ) -> Option<Var> {
        let slots = &mut self.slots[house * self.size..][..self.size];
        let taken = slots.partition_point(|slot| slot.segment != self.no_segment);
        let free = &mut slots[taken..];
        for (next, cell) in cells.clone().enumerate() {
            let place = free.iter().position(|slot| slot.cell == cell)?;
            free.swap(next, place);
        }
        let segment = store.add(M::all(self.size));
        store.watch(segment, house);
        (free.iter_mut().zip(cells)).for_each(|(slot, _)| slot.segment = segment);
        Some(segment)
    }

    /// Removes placed digits from the other cells, and places hidden singles.
    /// Returns whether the house can still be filled.
    #[inline]
    pub(super) fn propagate<M: Mask>(&self, house: usize, store: &mut Store<M>) -> bool {
        let slots = &self.slots[house * self.size..][..self.size];
        match slots[0].segment == self.no_segment {
            true => self.filter::<M, false>(house, slots, store),
            false => self.filter::<M, true>(house, slots, store),
        }
    }

    #[inline(always)]
    fn filter<M: Mask, const SEGMENTS: bool>(
        &self,
        house: usize,
        slots: &[Slot],
        store: &mut Store<M>,
    ) -> bool {
        let all = M::all(self.size);
        let [mut once, mut twice, mut placed, mut clash] = [M::EMPTY; 4];
        // The digits in earlier segments, those in two segments, and those that a segment needs.
        let [mut earlier, mut spread, mut claimed] = [M::EMPTY; 3];
        let mut segment = Var::MAX;
        for slot in slots {
            let open = store.get(slot.cell);
            let single = open.only_if(!open.has_choice());
            clash |= placed & single;
            placed |= single;
            if SEGMENTS {
                let starts = std::mem::replace(&mut segment, slot.segment) != slot.segment;
                let claims = (all ^ store.get(segment)).only_if(starts);
                clash |= claimed & claims;
                claimed |= claims;
                earlier |= once.only_if(starts);
                spread |= earlier & open;
            }
            twice |= once & open;
            once |= open;
        }
        if once != all || !clash.is_empty() {
            return false;
        }

        let kept = |slot: &Slot, store: &Store<M>| {
            let open = store.get(slot.cell);
            let hidden = open & !twice;
            let mut barred = placed.only_if(open.has_choice()) | twice.only_if(!hidden.is_empty());
            if SEGMENTS {
                barred |= claimed & store.get(slot.segment);
            }
            // Two digits cannot both have their only place here.
            (open & !barred).only_if(!hidden.has_choice())
        };
        // Finding the changes first spares the processor a guess at every cell.
        let (mut changed, mut confined) = (0_u64, 0_u64);
        for slot in slots.iter().rev() {
            let open = store.get(slot.cell);
            changed = changed << 1 | u64::from(kept(slot, store) != open);
            if SEGMENTS {
                let needed = open & twice & !(spread | placed) & store.get(slot.segment);
                let is_news = !needed.is_empty() & (slot.segment != self.no_segment);
                confined = confined << 1 | u64::from(is_news);
            }
        }
        let mut has_placed = false;
        for slot in changed.digits().map(|position| &slots[position]) {
            let kept = kept(slot, store);
            if kept.is_empty() {
                return false;
            }
            has_placed |= !kept.has_choice();
            store.set(slot.cell, kept);
        }
        for slot in confined.digits().map(|position| &slots[position]) {
            store.narrow(slot.segment, !(store.get(slot.cell) & !spread));
        }
        if !has_placed {
            store.unschedule(house);
        }
        true
    }
}

//! A rule that ISS lacks, spelt out in pairs and sums.

use super::codes;
use super::item::cell_name;
use super::text::{Items, block, item, joined, line};
use crate::constraint::Constraint;
use crate::grid::{Mask, ValueSet};
use crate::model::{Lowering, Operator, Primitive};

/// ISS takes no larger weight in a sum.
const MAX_FACTOR: i64 = 100;

/// The items for a rule's primitives, if ISS has each of them.
pub(super) fn spelt_out(rule: &dyn Constraint, values: &ValueSet) -> Option<Items> {
    let mut items = Some(Items::new());
    let mut last_key = String::new();
    let sink = &mut |primitive: &Primitive<'_>| {
        let Some((items, mut own)) = items.as_mut().zip(items_of(primitive, values)) else {
            return items = None;
        };
        // Pairs with one table share an item.
        let key = own[0]
            .strip_prefix(".Pair~")
            .and_then(|rest| rest.split('~').next())
            .unwrap_or("")
            .to_owned();
        match items
            .last_mut()
            .filter(|_| !key.is_empty() && key == last_key)
        {
            Some(last) => *last += &format!("~{}", &own[0][".Pair~".len() + key.len()..]),
            None => items.append(&mut own),
        }
        last_key = key;
    };
    rule.state_primitives(&mut Lowering::new(values, &rule, sink));
    items
}

fn items_of(primitive: &Primitive<'_>, values: &ValueSet) -> Option<Items> {
    let (size, cells) = (values.len(), primitive.cells());
    let sum = |total: i64, weights: &[i64]| {
        let weighted = format!("{total}_=_{}", joined(weights));
        let first = if weights.iter().all(|&weight| weight == 1) {
            total.to_string()
        } else {
            weighted
        };
        let fits = total.abs() <= i32::MAX.into()
            && weights.iter().all(|weight| weight.abs() <= MAX_FACTOR);
        fits.then(|| item("Sum", [first], cells))
    };
    Some(match primitive {
        Primitive::Domain(_, 0) => vec![block("Or", &[])],
        Primitive::Domain(cell, digits) => {
            vec![format!(
                ".~{}_{}",
                cell_name(*cell),
                joined(digits.digits().map(|digit| digit + 1))
            )]
        }
        Primitive::AllDifferent(_) => vec![line("AllDifferent", cells)],
        Primitive::Cage(cage) if cage.operator() == Operator::Add => {
            let distinct = cage.is_distinct().then(|| line("AllDifferent", cells));
            [sum(cage.target().clamped(), &[])?]
                .into_iter()
                .chain(distinct)
                .collect()
        }
        Primitive::Linear(linear) => vec![sum(linear.total(), linear.weights())?],
        _ if cells.len() == 2 => {
            let holds =
                |bit: &usize| primitive.holds(&[(bit / size) as u8, (bit % size) as u8], values);
            vec![item(
                "Pair",
                [codes::write_set((0..size * size).filter(holds))],
                cells,
            )]
        }
        _ => return None,
    })
}

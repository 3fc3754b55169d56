//! Intermediate grids for the log.

use std::fmt::Write;

use log::Level;

use crate::grid::{Mask, ValueSet};

/// Logs the filled cells at `debug`, and at `trace` the candidates of the others too.
#[inline(always)]
pub(super) fn grid<I: Iterator<Item = u64>>(values: &ValueSet, cells: impl FnOnce() -> I) {
    if log::log_enabled!(Level::Debug) {
        write_grid(values, &mut cells());
    }
}

#[cold]
fn write_grid(values: &ValueSet, cells: &mut dyn Iterator<Item = u64>) {
    let mut text = String::new();
    for (index, open) in cells.enumerate() {
        text.push(if index % values.len() == 0 { '\n' } else { ' ' });
        if open.has_choice() && !log::log_enabled!(Level::Trace) {
            text.push('.');
            continue;
        }
        for (count, digit) in open.digits().enumerate() {
            let gap = if count == 0 { "" } else { "/" };
            let _ = write!(text, "{gap}{}", values.value(digit));
        }
    }
    log::debug!("grid:{text}");
}

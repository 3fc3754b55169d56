//! Tests of the library through its public API.

mod counts;
mod dat;
mod differential;
mod formats;

mod random;
mod round_trip;
mod rules;

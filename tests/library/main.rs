//! Tests of the library through its public API.

mod counts;
mod dat;
mod differential;
mod random;

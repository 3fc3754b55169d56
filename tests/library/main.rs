//! Tests of the library through its public API.

mod attempts;
mod counts;
mod damage;
mod dat;
mod differential;
mod explain;
mod formats;
mod front;
mod generate;
mod hard;
mod local;
mod one_line;
mod random;
mod repairs;
mod round_trip;
mod rules;
mod wrapped;

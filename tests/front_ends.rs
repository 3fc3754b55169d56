//! Compiles the command line and the page outside the library, where they can reach only its
//! public API. Nothing calls them, so no code is generated: the test is that this builds.

#![allow(dead_code)]

use kenken::*;

#[cfg(feature = "cli")]
#[path = "../src/cli/mod.rs"]
mod cli;
#[path = "../src/threads.rs"]
mod threads;
#[cfg(feature = "web")]
#[path = "../src/web/mod.rs"]
mod web;
#[path = "../src/words.rs"]
mod words;

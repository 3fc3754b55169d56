//! The lines that have been read, as they were written.

use std::collections::VecDeque;

use super::decode;

#[derive(Default)]
pub(super) struct Transcript(VecDeque<(u64, String)>);

impl Transcript {
    pub(super) fn add(&mut self, number: u64, bytes: &[u8]) {
        self.0.push_back((number, decode::text(bytes).into_owned()));
    }

    pub(super) fn forget(&mut self, number: u64) {
        if let Ok(index) = self.0.binary_search_by_key(&number, |line| line.0) {
            self.0.remove(index);
        }
    }

    /// The first of the comments that stand right above line `end`, or else that line.
    pub(super) fn comments_above(&self, end: u64) -> u64 {
        let above = self.0.iter().rev().skip_while(|line| line.0 >= end);
        let comments = above.take_while(|(_, line)| line.starts_with('#'));
        comments.last().map_or(end, |line| line.0)
    }

    /// Takes the lines above line `end`, without the empty ones at either end.
    pub(super) fn take_above(&mut self, end: u64) -> String {
        let count = self.0.partition_point(|line| line.0 < end);
        let lines = self.0.drain(..count).map(|(_, line)| line);
        let mut text = (lines.skip_while(String::is_empty))
            .reduce(|text, line| text + "\n" + &line)
            .unwrap_or_default();
        text.truncate(text.trim_end_matches('\n').len());
        text
    }
}

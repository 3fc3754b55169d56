//! A set of techniques.

use crate::technique::Technique;

const WORDS: usize = Technique::ALL.len().div_ceil(64);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TechniqueSet([u64; WORDS]);

impl TechniqueSet {
    pub(super) fn contains(&self, technique: Technique) -> bool {
        self.0[technique as usize / 64] >> (technique as usize % 64) & 1 == 1
    }

    pub(super) fn add(&mut self, technique: Technique) {
        self.0[technique as usize / 64] |= 1 << (technique as usize % 64);
    }
}

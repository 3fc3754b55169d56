//! Runs text and pictures down one page after another.

use super::frame::Frame;
use crate::render::pdf::{Lettering, Sheet};

/// A part of a column, with the gap above it. It is never split between pages.
pub(super) type Block = (f32, Sheet);

pub(super) struct Flow {
    full: Vec<Sheet>,
    last: Sheet,
    height: f32,
}

impl Flow {
    pub(super) fn new(height: f32) -> Self {
        Self {
            full: Vec::new(),
            last: Sheet::default(),
            height,
        }
    }

    fn make_room(&mut self, height: f32) {
        if self.last.height > 0.0 && self.last.height + height > self.height {
            self.full.push(std::mem::take(&mut self.last));
        }
    }

    pub(super) fn add(&mut self, blocks: impl IntoIterator<Item = Block>) {
        for (gap, block) in blocks {
            self.make_room(gap + block.height);
            let gap = if self.last.height > 0.0 { gap } else { 0.0 };
            self.last.stack(gap, block);
        }
    }

    /// Starts a new page unless the blocks all fit on this one. Returns where they start, from 0.
    pub(super) fn add_together(&mut self, blocks: Vec<Block>) -> usize {
        self.make_room(blocks.iter().map(|(gap, block)| gap + block.height).sum());
        let page = self.full.len();
        self.add(blocks);
        page
    }

    pub(super) fn into_pages(mut self) -> Vec<Sheet> {
        self.full.push(self.last);
        self.full
    }
}

impl Frame<'_> {
    /// A block for each line of a text. A `label` stands before it, and indents it.
    pub(super) fn paragraph(
        &self,
        gap: f32,
        label: &str,
        text: &str,
        lettering: Lettering,
    ) -> Vec<Block> {
        let indent = self.typesetter.width(label, lettering);
        let width = self.area().0 - indent;
        let lines = self.typesetter.wrap(text, lettering, width);
        let block = |(index, line)| {
            let mut sheet = Sheet::default();
            if index == 0 && !label.is_empty() {
                sheet.text((0.0, 0.0), label, lettering);
            }
            sheet.put((indent, 0.0), Sheet::of_lines(&[line], lettering, width));
            (if index == 0 { gap } else { 0.0 }, sheet)
        };
        lines.into_iter().enumerate().map(block).collect()
    }
}

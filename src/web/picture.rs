//! A drawing as the page shows it.

use serde::Serialize;

use crate::Drawing;

#[derive(Serialize)]
pub(super) struct Picture {
    svg: String,
    /// Where the grid is in the picture, and where the player writes in a cell.
    frame: [f32; 4],
    writing: [f32; 4],
}

impl Picture {
    pub(super) fn of(drawing: Drawing) -> Self {
        let drawing = drawing.title("The grid").without_notes();
        Self {
            svg: drawing.to_svg(),
            frame: drawing.grid_frame(),
            writing: drawing.writing_frame(),
        }
    }
}

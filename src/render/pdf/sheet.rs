//! Text and pictures in their places: a page, or a part of one. The y axis points down.

use super::shaping::Style;
use crate::render::scene::{Anchor, Ink, Point, Scene};

/// From one baseline to the next, for text of size 1.
const LEADING: f32 = 1.4;

/// How a text looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lettering {
    pub(crate) style: Style,
    pub(crate) size: f32,
    pub(crate) anchor: Anchor,
    pub(crate) ink: Ink,
}

impl Lettering {
    pub(crate) fn new(style: Style, size: f32) -> Self {
        Self {
            style,
            size,
            anchor: Anchor::Start,
            ink: Ink::BLACK,
        }
    }

    pub(crate) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub(crate) fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(crate) fn muted(self) -> Self {
        let ink = Ink::MUTED;
        Self { ink, ..self }
    }

    pub(crate) fn line_height(self) -> f32 {
        LEADING * self.size
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    /// A scene and its scale. It is placed by its top left corner.
    Picture(Scene, f32),
    /// One line. It is placed by its anchor, on the baseline.
    Text(String, Lettering),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) items: Vec<(Point, Item)>,
    /// How far down it is filled.
    pub(crate) height: f32,
}

impl Sheet {
    pub(crate) fn picture(&mut self, (x, y): Point, scene: Scene, scale: f32) {
        self.height = self.height.max(y + scale * scene.height);
        self.items.push(((x, y), Item::Picture(scene, scale)));
    }

    /// A line of text whose top is at `y`.
    pub(crate) fn text(&mut self, (x, y): Point, text: &str, lettering: Lettering) {
        self.height = self.height.max(y + lettering.line_height());
        let item = Item::Text(text.to_owned(), lettering);
        self.items.push(((x, y + lettering.size), item));
    }

    /// A thin level line that runs to the right, in dots if it has a `dash`.
    pub(crate) fn rule(&mut self, start: Point, length: f32, dash: f32) {
        const WIDTH: f32 = 0.75;
        let mut scene = Scene::new(length, 0.0, "");
        let ends = vec![(WIDTH / 2.0, 0.0), (length - WIDTH / 2.0, 0.0)];
        scene.lines(vec![ends], WIDTH, dash, Ink::BLACK);
        self.picture(start, scene, 1.0);
    }

    pub(crate) fn put(&mut self, (right, down): Point, part: Self) {
        self.height = self.height.max(down + part.height);
        let moved = |((x, y), item)| ((x + right, y + down), item);
        self.items.extend(part.items.into_iter().map(moved));
    }

    /// Puts a part below all that is there, after a `gap`.
    pub(crate) fn stack(&mut self, gap: f32, part: Self) {
        self.put((0.0, self.height + gap), part);
    }
}

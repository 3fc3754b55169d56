//! Vector art: the few shapes that SVG and PDF both paint. The y axis points down.

/// The width of a digit, and the height of a capital, for text of size 1.
pub(super) const DIGIT_WIDTH: f32 = 0.64;
pub(super) const CAP_HEIGHT: f32 = 0.73;

pub(super) type Point = (f32, f32);

/// A colour by its job, so that a page's style sheet can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink {
    pub(super) role: &'static str,
    pub(super) rgb: u32,
}

impl Ink {
    pub(super) const PAPER: Self = Self::new("paper", 0xff_ff_ff);
    pub(super) const BLACK: Self = Self::new("ink", 0x00_00_00);
    pub(super) const RULE: Self = Self::new("rule", 0x9a_9a_9a);
    pub(super) const MUTED: Self = Self::new("muted", 0x55_55_55);

    pub(super) const fn new(role: &'static str, rgb: u32) -> Self {
        Self { role, rgb }
    }
}

#[cfg(feature = "pdf")]
impl Ink {
    /// Its red, green and blue.
    pub(super) fn channels(self) -> [u8; 3] {
        [16, 8, 0].map(|shift| (self.rgb >> shift) as u8)
    }

    pub(super) fn is_grey(self) -> bool {
        let [red, green, blue] = self.channels();
        red == green && green == blue
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Rectangle {
        corner: Point,
        size: Point,
        ink: Ink,
    },
    Dot {
        centre: Point,
        radius: f32,
        ink: Ink,
    },
    /// Open lines through points. A `dash` of zero is solid.
    Lines {
        lines: Vec<Vec<Point>>,
        width: f32,
        dash: f32,
        ink: Ink,
    },
    /// A line through points, with round ends and corners.
    Stroke {
        points: Vec<Point>,
        width: f32,
        ink: Ink,
    },
    /// The inside of a ring of points.
    Polygon { points: Vec<Point>, ink: Ink },
    /// `at` is on the baseline.
    Text {
        at: Point,
        size: f32,
        anchor: Anchor,
        text: String,
        ink: Ink,
        /// The width to narrow it to in print, where it was made larger than would fit.
        #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
        room: Option<f32>,
    },
}

#[cfg(feature = "pdf")]
impl Shape {
    pub(super) fn ink_mut(&mut self) -> &mut Ink {
        let (Self::Rectangle { ink, .. }
        | Self::Dot { ink, .. }
        | Self::Lines { ink, .. }
        | Self::Stroke { ink, .. }
        | Self::Polygon { ink, .. }
        | Self::Text { ink, .. }) = self;
        ink
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub(super) width: f32,
    pub(super) height: f32,
    /// What a screen reader calls the picture.
    pub(super) title: String,
    pub(super) shapes: Vec<Shape>,
}

impl Scene {
    pub(super) fn new(width: f32, height: f32, title: &str) -> Self {
        Self {
            width,
            height,
            title: title.to_owned(),
            shapes: Vec::new(),
        }
    }

    pub(super) fn rectangle(&mut self, corner: Point, size: Point, ink: Ink) {
        self.shapes.push(Shape::Rectangle { corner, size, ink });
    }

    pub(super) fn lines(&mut self, lines: Vec<Vec<Point>>, width: f32, dash: f32, ink: Ink) {
        self.shapes
            .extend((!lines.is_empty()).then_some(Shape::Lines {
                lines,
                width,
                dash,
                ink,
            }));
    }

    pub(super) fn dot(&mut self, centre: Point, radius: f32, ink: Ink) {
        self.shapes.push(Shape::Dot {
            centre,
            radius,
            ink,
        });
    }

    pub(super) fn stroke(&mut self, points: Vec<Point>, width: f32, ink: Ink) {
        match points[..] {
            [centre] => self.dot(centre, width / 2.0, ink),
            _ => self.shapes.push(Shape::Stroke { points, width, ink }),
        }
    }

    pub(super) fn polygon(&mut self, points: Vec<Point>, ink: Ink) {
        self.shapes.push(Shape::Polygon { points, ink });
    }

    pub(super) fn text(&mut self, at: Point, size: f32, anchor: Anchor, text: &str, ink: Ink) {
        self.shapes.extend((!text.is_empty()).then(|| Shape::Text {
            at,
            size,
            anchor,
            text: text.to_owned(),
            ink,
            room: None,
        }));
    }

    /// Text whose capitals are centred on a point.
    pub(super) fn centred(&mut self, (x, y): Point, size: f32, text: &str, ink: Ink) {
        self.text(
            (x, y + size * CAP_HEIGHT / 2.0),
            size,
            Anchor::Middle,
            text,
            ink,
        );
    }
}

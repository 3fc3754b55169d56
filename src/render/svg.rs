//! Paints a scene as SVG.

use std::fmt::Write;
use std::slice;

use super::scene::{Anchor, Ink, Point, Scene, Shape};

/// Text as XML character data. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(character)),
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn round(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn paint(property: &str, ink: Ink) -> String {
    format!(
        r##"class="{property}-{}" {property}="#{:06x}""##,
        ink.role, ink.rgb
    )
}

fn path(lines: &[Vec<Point>]) -> String {
    let mut path = String::new();
    for (index, &(x, y)) in lines.iter().flat_map(|line| line.iter().enumerate()) {
        let _ = write!(
            path,
            "{}{} {}",
            if index == 0 { 'M' } else { 'L' },
            round(x),
            round(y)
        );
    }
    path
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Rectangle { corner, size, ink } => {
            let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(round);
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {}/>"#,
                paint("fill", ink)
            )
        }
        Shape::Dot {
            centre: (x, y),
            radius,
            ink,
        } => {
            format!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#,
                paint("fill", ink)
            )
        }
        Shape::Lines {
            ref lines,
            width,
            dash,
            ink,
        } => {
            let style = if dash > 0.0 {
                format!(r#"stroke-dasharray="{dash}""#)
            } else {
                r#"stroke-linecap="square""#.to_owned()
            };
            format!(
                r#"<path d="{}" fill="none" {} stroke-width="{width}" {style}/>"#,
                path(lines),
                paint("stroke", ink)
            )
        }
        Shape::Stroke {
            ref points,
            width,
            ink,
        } => format!(
            r#"<path d="{}" fill="none" {} stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"/>"#,
            path(slice::from_ref(points)),
            paint("stroke", ink),
            round(width)
        ),
        Shape::Polygon { ref points, ink } => format!(
            r#"<path d="{}Z" {}/>"#,
            path(slice::from_ref(points)),
            paint("fill", ink)
        ),
        Shape::Text {
            at,
            size,
            anchor,
            ref text,
            ink,
            ..
        } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let ([x, y, size], fill) = ([at.0, at.1, size].map(round), paint("fill", ink));
            format!(
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {fill}>{}</text>"#,
                escaped(text)
            )
        }
    }
}

impl Scene {
    pub(super) fn to_svg(&self) -> String {
        let (width, height) = (round(self.width), round(self.height));
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif">"#
        );
        let paper = Shape::Rectangle {
            corner: (0.0, 0.0),
            size: (width, height),
            ink: Ink::PAPER,
        };
        let _ = writeln!(svg, "\n<title>{}</title>", escaped(&self.title));
        svg.extend(
            [&paper]
                .into_iter()
                .chain(&self.shapes)
                .map(|shape| element(shape) + "\n"),
        );
        svg + "</svg>\n"
    }
}

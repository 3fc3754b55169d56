//! The share of runs that each algorithm solves within a time.

use std::time::Duration;

use super::scene::{Anchor, Ink, Point, Scene};
use crate::check::Measurement;

/// Colours that readers with colour blindness can tell apart. Dashes tell the rest.
const COLOURS: [u32; 6] = [
    0x00_72_b2, 0xd5_5e_00, 0x00_9e_73, 0xcc_79_a7, 0xe6_9f_00, 0x00_00_00,
];

/// The corner and size of the area inside the axes.
const CORNER: Point = (64.0, 44.0);
const SIZE: Point = (500.0, 320.0);

impl Measurement {
    /// An SVG chart of the share of runs that each algorithm solved within a time.
    pub fn plot(measurements: &[Self]) -> String {
        let series = |measurement: &Self| Series {
            name: measurement.algorithm().name(),
            solved: measurement.verified_times(),
            total: measurement.runs().max(1),
        };
        share_solved(&measurements.iter().map(series).collect::<Vec<_>>()).to_svg()
    }
}

struct Series {
    name: &'static str,
    /// The times of the solved runs, shortest first.
    solved: Vec<Duration>,
    total: usize,
}

fn share_solved(all: &[Series]) -> Scene {
    let decade = |time: &Duration| time.as_secs_f32().max(1e-7).log10();
    let decades = || all.iter().flat_map(|series| &series.solved).map(decade);
    let first = decades().reduce(f32::min).unwrap_or(-3.0).floor();
    let last = decades().reduce(f32::max).unwrap_or(0.0).floor() + 1.0;
    let at = |decade: f32, share: f32| {
        (
            CORNER.0 + SIZE.0 * (decade - first) / (last - first),
            CORNER.1 + SIZE.1 * (1.0 - share),
        )
    };

    let title = "Share of runs solved within a time";
    let mut scene = Scene::new(750.0, 420.0, title);
    scene.text((CORNER.0, 26.0), 16.0, Anchor::Start, title, Ink::BLACK);
    let mut rules = Vec::new();
    for percent in [0_u8, 25, 50, 75, 100] {
        let [left, right] = [first, last].map(|decade| at(decade, f32::from(percent) / 100.0));
        rules.push(vec![left, right]);
        scene.text(
            (left.0 - 8.0, left.1 + 4.0),
            12.0,
            Anchor::End,
            &format!("{percent}%"),
            Ink::MUTED,
        );
    }
    for exponent in first as i32..=last as i32 {
        let [bottom, top] = [0.0, 1.0].map(|share| at(exponent as f32, share));
        rules.push(vec![bottom, top]);
        let label = format!(
            "{:?}",
            Duration::from_nanos(10_u64.pow((exponent + 9) as u32))
        );
        scene.centred((bottom.0, bottom.1 + 16.0), 12.0, &label, Ink::MUTED);
    }
    scene.lines(rules, 0.5, 0.0, Ink::RULE);
    scene.centred(
        (CORNER.0 + SIZE.0 / 2.0, 404.0),
        12.0,
        "time for one run (log scale)",
        Ink::MUTED,
    );

    for (index, series) in all.iter().enumerate() {
        let share = |count: usize| count as f32 / series.total as f32;
        let mut steps = vec![at(first, 0.0)];
        for (count, time) in series.solved.iter().enumerate() {
            steps.extend([
                at(decade(time), share(count)),
                at(decade(time), share(count + 1)),
            ]);
        }
        steps.push(at(last, share(series.solved.len())));
        let (x, y) = (
            CORNER.0 + SIZE.0 + 16.0,
            CORNER.1 + 8.0 + 24.0 * index as f32,
        );
        let dash = if index < COLOURS.len() { 0.0 } else { 5.0 };
        scene.lines(
            vec![steps, vec![(x, y), (x + 26.0, y)]],
            2.0,
            dash,
            Ink::new("series", COLOURS[index % COLOURS.len()]),
        );
        scene.text(
            (x + 34.0, y + 4.0),
            13.0,
            Anchor::Start,
            series.name,
            Ink::BLACK,
        );
    }
    scene
}

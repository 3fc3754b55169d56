//! The sentences under a grid that say what its marks mean, and the letters that tie them together.

use std::collections::BTreeMap;

use super::drawing::{Badge, Drawing, Lettered, Note};
use super::grey::{Lookalikes, without_colour};
use crate::constraint::{Figure, Glyph, RuleText, Spot, Tint};
use crate::grid::Cell;
use crate::words::counted;

/// More sentences than this would dwarf the grid.
const MAX_SENTENCES: usize = 24;

/// More letters than this are given as a range.
const MAX_LETTERS: usize = 8;

/// For the lettered rules, in turn.
const TINTS: [Tint; 6] = [
    Tint::Red,
    Tint::Blue,
    Tint::Green,
    Tint::Orange,
    Tint::Lavender,
    Tint::Teal,
];

/// The rules that share a sentence.
struct Group {
    text: RuleText,
    /// Those in the picture, by number.
    letters: Vec<usize>,
    /// Those that a terminal shows in the place of figures.
    tags: Vec<usize>,
    /// What follows its outside clues, where the puzzle has several kinds.
    suffix: Option<char>,
}

#[derive(Default)]
pub(super) struct Legend {
    groups: Vec<Group>,
    places: BTreeMap<RuleText, usize>,
    letter_count: usize,
    tag_count: usize,
    /// Where the picture is in grey.
    lookalikes: Option<Lookalikes>,
}

/// `a` to `z`, and then `a2` and so on.
fn tag(number: usize) -> String {
    let letter = char::from(b'a' + (number % 26) as u8);
    match number / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{}", round + 1),
    }
}

fn letter(number: usize) -> String {
    tag(number).to_uppercase()
}

/// The last of `numbers` if it `is_shared`, and otherwise a new one.
fn take_number(numbers: &mut Vec<usize>, count: &mut usize, is_shared: bool) -> usize {
    if numbers.is_empty() || !is_shared {
        numbers.push(std::mem::replace(count, *count + 1));
    }
    numbers[numbers.len() - 1]
}

impl Legend {
    pub(super) fn new(lookalikes: Option<Lookalikes>) -> Self {
        Self {
            lookalikes,
            ..Self::default()
        }
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.groups.len() > MAX_SENTENCES
    }

    /// Takes note of one rule, and marks its cells.
    pub(super) fn add(
        &mut self,
        text: RuleText,
        glyphs: &[Glyph<'_>],
        has_suffixes: bool,
        drawing: &mut Drawing,
    ) {
        let place = *self.places.entry(text.clone()).or_insert_with(|| {
            self.groups.push(Group {
                text,
                letters: Vec::new(),
                tags: Vec::new(),
                suffix: None,
            });
            self.groups.len() - 1
        });
        let group = &mut self.groups[place];
        let (mut own_letter, mut own_tag) = (None, None);
        for glyph in glyphs {
            match glyph {
                Glyph::Path(cells) | Glyph::Area(cells) => {
                    let is_path = matches!(glyph, Glyph::Path(_));
                    let number = *own_letter.get_or_insert_with(|| {
                        take_number(&mut group.letters, &mut self.letter_count, is_path)
                    });
                    let (letter, tint) = (letter(number), TINTS[number % TINTS.len()]);
                    match is_path {
                        true => drawing.tag_path(cells, &letter),
                        false => drawing.tag_cells(cells, &letter),
                    }
                    (drawing.lettered).push(Lettered {
                        cells: cells.to_vec(),
                        is_path,
                        letter,
                        tint,
                    });
                }
                // The letters show where it is.
                Glyph::Figure(_) if own_letter.is_some() => {}
                Glyph::Figure(figure) => {
                    let is_shared = !matches!(
                        figure,
                        Figure::Line(..)
                            | Figure::Arrow(_)
                            | Figure::Ring(..)
                            | Figure::Outline(..)
                    );
                    let number = *own_tag.get_or_insert_with(|| {
                        take_number(&mut group.tags, &mut self.tag_count, is_shared)
                    });
                    drawing.tag_figure(figure, &tag(number));
                    if (self.lookalikes.as_ref()).is_some_and(|alike| alike.include(figure)) {
                        let number = take_number(&mut group.letters, &mut self.letter_count, true);
                        drawing.badge(figure, &letter(number));
                    }
                }
                Glyph::Slant(cell, way, text) => {
                    drawing.tag_cells(&[*cell], &format!("{text}{}", arrow(*way)))
                }
                Glyph::Outside(.., suffix) if has_suffixes => group.suffix = Some(*suffix),
                _ => {}
            }
        }
    }

    pub(super) fn into_notes(self) -> Vec<Note> {
        let hidden = self.groups.len().saturating_sub(MAX_SENTENCES);
        let note = |Group {
                        text,
                        letters,
                        tags,
                        suffix,
                    }: Group| {
            let marks: Vec<String> = abridged(&letters, letter)
                .into_iter()
                .chain(suffix.map(String::from))
                .collect();
            let marks = if marks.is_empty() {
                String::new()
            } else {
                format!(" ({})", marks.join(", "))
            };
            let subject = match self.lookalikes {
                Some(_) => without_colour(text.subject),
                None => text.subject.to_owned(),
            };
            Note {
                tags: abridged(&tags, tag),
                ..format!("{subject}{marks} {}.", text.predicate).into()
            }
        };
        let rest = (hidden > 0).then(|| {
            format!(
                "There is no room to spell out {}.",
                counted(hidden, "more rule")
            )
            .into()
        });
        (self
            .groups
            .into_iter()
            .take(MAX_SENTENCES)
            .map(note)
            .chain(rest))
        .collect()
    }
}

fn abridged(numbers: &[usize], name: fn(usize) -> String) -> Vec<String> {
    match *numbers {
        [first, .., last] if numbers.len() > MAX_LETTERS && last - first + 1 == numbers.len() => {
            vec![format!("{} to {}", name(first), name(last))]
        }
        _ => numbers.iter().copied().map(name).collect(),
    }
}

/// The arrow nearest to a move of this many rows and columns.
fn arrow(way: [isize; 2]) -> char {
    let [row, column] = way.map(|way| (way.signum() + 1) as usize);
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][row][column]
}

impl Drawing {
    fn badge(&mut self, figure: &Figure, letter: &str) {
        let places = match figure {
            Figure::Line(cells, ..) if cells.len() > 1 => {
                vec![Vec::from_iter(
                    cells.windows(2).map(|step| [step[0], step[1]]),
                )]
            }
            Figure::Line(cells, ..) | Figure::Ring(cells, _) | Figure::Wash(cells, _) => {
                cells.iter().map(|&cell| vec![[cell; 2]]).collect()
            }
            _ => Vec::new(),
        };
        self.badges.extend(places.into_iter().map(|places| Badge {
            places,
            letter: letter.to_owned(),
        }));
    }

    fn tag_cells(&mut self, cells: &[Cell], tag: &str) {
        cells
            .iter()
            .for_each(|&cell| self.at(cell).tags.push(tag.to_owned()));
    }

    /// Each cell points to the next.
    fn tag_path(&mut self, cells: &[Cell], tag: &str) {
        for (index, &cell) in cells.iter().enumerate() {
            let onward = cells.get(index + 1).map(|&next| arrow(cell.way_to(next)));
            self.at(cell).tags.push(tag.chars().chain(onward).collect());
        }
    }

    /// Puts `sign` before the tag that a cell has from a line, or else gives it both.
    fn tag_spot(&mut self, cell: Cell, sign: char, tag: &str) {
        let tags = &mut self.at(cell).tags;
        match tags
            .iter_mut()
            .rfind(|other| other.trim_end_matches(|sign: char| !sign.is_ascii()) == tag)
        {
            Some(own) => own.insert(0, sign),
            None => tags.push(format!("{sign}{tag}")),
        }
    }

    fn tag_figure(&mut self, figure: &Figure, tag: &str) {
        match figure {
            Figure::Line(cells, ..) | Figure::Arrow(cells) => self.tag_path(cells, tag),
            Figure::Ring(cells, _) => cells.iter().for_each(|&cell| self.tag_spot(cell, '○', tag)),
            Figure::Spot(cell, spot) => {
                let sign = match spot {
                    Spot::Bulb(_) | Spot::Disc => '●',
                    Spot::Square => '■',
                    Spot::Diamond => '◇',
                    Spot::Outward => '▲',
                    Spot::Inward => '▼',
                };
                self.tag_spot(*cell, sign, tag);
            }
            Figure::Wash(cells, _) | Figure::Outline(cells, _) => self.tag_cells(cells, tag),
            Figure::Corner(cell, values) => {
                let gap = if self
                    .symbols
                    .iter()
                    .all(|symbol| symbol.chars().count() == 1)
                {
                    ""
                } else {
                    ","
                };
                self.tag_cells(
                    &[*cell],
                    &format!("{tag}({})↘", self.spelt(values).join(gap)),
                );
            }
            Figure::Diagonal(rises) => {
                for row in 0..self.size {
                    let (column, sign) = if *rises {
                        (self.size - 1 - row, '╱')
                    } else {
                        (row, '╲')
                    };
                    self.tag_spot(Cell::new(row, column), sign, tag);
                }
            }
        }
    }
}

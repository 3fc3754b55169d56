//! The form of any puzzle: its rules as sorted text, under the turn that makes that text least.

use std::borrow::Cow;
use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::board::{Board, relabel};
use super::turn::Turn;
use crate::constraint::{Argument, BuiltIn, CAGE, Constraint, Gist, REGION, Region};
use crate::grid::{Cell, Mask, Value};
use crate::puzzle::Puzzle;

pub(super) struct Rules<'p> {
    values: &'p [Value],
    /// The digits that the rules about one cell leave it, for each cell in reading order.
    domains: Vec<u64>,
    /// Each in reading order. None is a row or a column, which would say nothing.
    regions: BTreeSet<Vec<Cell>>,
    others: Vec<&'p dyn BuiltIn>,
}

impl<'p> Rules<'p> {
    /// A user's own rule has no form.
    pub(super) fn of(puzzle: &'p Puzzle) -> Option<Self> {
        if puzzle.constraints().any(|rule| rule.users_own().is_some()) {
            return None;
        }
        let size = puzzle.size();
        let mut rules = Self {
            values: puzzle.values(),
            domains: vec![u64::all(size); size * size],
            regions: BTreeSet::new(),
            others: Vec::new(),
        };
        (puzzle.constraints().flat_map(gathered)).for_each(|rule| rules.add(rule));
        Some(rules)
    }

    fn size(&self) -> usize {
        self.values.len()
    }

    fn add(&mut self, rule: &'p dyn BuiltIn) {
        let (size, cells) = (self.size(), rule.cells());
        if let [cell] = cells {
            let domain = &mut self.domains[cell.index(size)];
            *domain = domain.filter(|digit| rule.is_satisfied(&[self.values[digit]]));
        } else if rule.only_separates() && rule.terms() == REGION.keyword {
            let is_in =
                |line: fn(Cell) -> usize| cells.iter().all(|&cell| line(cell) == line(cells[0]));
            if cells.len() != size || !(is_in(Cell::row) || is_in(Cell::column)) {
                self.regions.insert(sorted(cells));
            }
        } else {
            self.others.push(rule);
        }
    }

    /// Each cell's given as a label from 1, or else 0, if the values mean nothing but themselves.
    fn labels(&self) -> Option<Vec<u8>> {
        let label = |&domain: &u64| match domain.len() {
            count if count == self.size() => Some(0),
            1 => Some(domain.lowest() as u8 + 1),
            _ => None,
        };
        let may_rename = self.others.iter().all(|rule| rule.only_separates());
        may_rename.then(|| self.domains.iter().map(label).collect())?
    }

    /// The puzzle as a board, if it has only givens, and boxes or no regions at all.
    pub(super) fn board(&self) -> Option<Board> {
        let labels = self.others.is_empty().then(|| self.labels())??;
        let Some(&corner) = self.regions.first().and_then(|first| first.last()) else {
            return Some(Board::new(self.size(), None, labels));
        };
        let (rows, columns) = (corner.row() + 1, corner.column() + 1);
        let boxes = Region::boxes(self.size(), rows, columns).ok()?;
        (boxes.iter().map(Region::cells).eq(&self.regions))
            .then(|| Board::new(self.size(), Some((rows, columns)), labels))
    }

    pub(super) fn form(&self) -> String {
        let region = |cells: &Vec<Cell>| named(REGION.keyword.to_owned(), Gist::bag(cells));
        let mut gists = Vec::from_iter(self.regions.iter().map(region));
        gists.extend(self.other_gists());
        let labels = self.labels();
        let heading = match labels {
            Some(_) => format!("regions {}", self.size()),
            None => {
                gists.extend(self.domain_gists());
                format!("values {}", self.values_in(u64::all(self.size())))
            }
        };
        let names = Vec::from_iter(Cell::all(self.size()).map(|cell| cell.to_string()));
        let name = |cell: Cell| names[cell.index(self.size())].as_str();
        let form = |turn: Turn| {
            let givens = (labels.iter()).flat_map(|labels| self.renamed_givens(labels, turn));
            let givens = Vec::from_iter(givens);
            let mut lines =
                Vec::from_iter(givens.iter().map(|given| text(given, &|cell| name(cell))));
            lines.extend(
                gists
                    .iter()
                    .map(|gist| text(gist, &|cell| name(turn.of(cell)))),
            );
            lines.sort_unstable();
            lines.dedup();
            format!("{heading}\n{}", lines.join("\n"))
        };
        (Turn::all(self.size()).map(form).min()).expect("there are eight turns")
    }

    /// Formats disagree on whether a cage is `distinct` where its cells must differ anyway.
    fn other_gists(&self) -> impl Iterator<Item = Gist> {
        let size = self.size();
        let mut houses_of = vec![Vec::new(); size * size];
        for (index, house) in
            (self.regions.iter().enumerate()).filter(|(_, cells)| cells.len() == size)
        {
            house
                .iter()
                .for_each(|cell| houses_of[cell.index(size)].push(index));
        }
        let must_differ = move |a: Cell, b: Cell| {
            let [own, other] = [a, b].map(|cell| &houses_of[cell.index(size)]);
            a.shares_line_with(b) || own.iter().any(|house| other.binary_search(house).is_ok())
        };
        self.others.iter().map(move |&rule| {
            let (mut statement, cells) = (rule.statement(), rule.cells());
            let differs_from_earlier =
                |i: usize| cells[..i].iter().all(|&cell| must_differ(cell, cells[i]));
            if statement.is(&CAGE)
                && cells.len() <= size
                && (1..cells.len()).all(differs_from_earlier)
            {
                statement.set("distinct", Argument::Flag(false));
                return named(statement.terms(), rule.layout());
            }
            gist(rule)
        })
    }

    fn values_in(&self, digits: u64) -> String {
        Vec::from_iter(digits.digits().map(|digit| self.values[digit].to_string())).join(",")
    }

    fn domain_gists(&self) -> impl Iterator<Item = Gist> {
        (Cell::all(self.size()).zip(&self.domains))
            .filter(|(_, domain)| domain.len() < self.size())
            .map(|(cell, &domain)| holds(cell, &self.values_in(domain)))
    }

    /// The givens after a turn, numbered in order of their first use.
    fn renamed_givens(&self, labels: &[u8], turn: Turn) -> impl Iterator<Item = Gist> {
        let (size, mut turned) = (self.size(), labels.to_vec());
        for (cell, &label) in Cell::all(size).zip(labels) {
            turned[turn.of(cell).index(size)] = label;
        }
        relabel(&mut turned);
        (Cell::all(size).zip(turned))
            .filter(|&(_, label)| label > 0)
            .map(|(cell, label)| holds(cell, &label.to_string()))
    }
}

fn sorted(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}

fn gathered(rule: &dyn Constraint) -> impl Iterator<Item = &dyn BuiltIn> {
    (rule.gathered().into_iter()).filter_map(|rule| rule.built_in().0)
}

fn named(terms: String, layout: Gist) -> Gist {
    Gist::List(vec![Gist::Words(terms), layout])
}

fn holds(cell: Cell, values: &str) -> Gist {
    named(format!("holds [{values}]"), Gist::Cell(cell))
}

/// A rule with parts has a bag of rules for each.
fn gist(rule: &dyn BuiltIn) -> Gist {
    let part = |part: &dyn Constraint| Gist::Bag(gathered(part).map(gist).collect());
    let layout = match rule.parts() {
        [] => rule.layout(),
        parts => Gist::Bag(parts.iter().map(|each| part(each.as_ref())).collect()),
    };
    named(rule.terms(), layout)
}

/// A gist with each cell by its `name`, and each group in the least of the orders that it may take.
fn text<'a>(gist: &'a Gist, name: &dyn Fn(Cell) -> &'a str) -> Cow<'a, str> {
    let (items, open, close) = match gist {
        Gist::Words(words) => return words.into(),
        Gist::Cell(cell) => return name(*cell).into(),
        Gist::List(items) => (items, '(', ')'),
        Gist::Line(items) => (items, '<', '>'),
        Gist::Bag(items) => (items, '{', '}'),
    };
    let mut texts: SmallVec<[_; 9]> = items.iter().map(|item| text(item, name)).collect();
    match gist {
        Gist::Line(_) if texts.iter().rev().lt(&texts) => texts.reverse(),
        Gist::Bag(_) => texts.sort_unstable(),
        _ => {}
    }
    let mut group =
        String::with_capacity(texts.iter().map(|text| text.len() + 1).sum::<usize>() + 2);
    group.push(open);
    for (index, text) in texts.iter().enumerate() {
        group.extend((index > 0).then_some(' '));
        group.push_str(text);
    }
    group.push(close);
    group.into()
}

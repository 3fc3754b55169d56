//! Chains that alternate "if this is true, that is false" with "if this is false, that is true",
//! until they contradict the candidate that they started from.

use std::collections::VecDeque;

use super::chain_account;
use crate::explain::account::Candidate;
use crate::explain::board::Board;
use crate::explain::clue::Clue;
use crate::explain::finding::Finding;
use crate::grid::Mask;
use crate::solve::{Budget, GaveUp};
use crate::technique::Technique;

/// A chain may pass through a clue that has at most this many fillings.
const MAX_FILLINGS: usize = 40;

/// A candidate: its cell times the size, plus its digit.
type Node = usize;

struct Links {
    /// The candidates that are true if this one is false.
    strong: Vec<Vec<Node>>,
    /// The candidates that are false if this one is true, and that have a strong link.
    weak: Vec<Vec<Node>>,
}

impl Links {
    fn new(board: &Board<'_>, is_single_digit: bool) -> Self {
        let size = board.size;
        let mut strong = vec![Vec::new(); board.open.len() * size];
        let mut link = |a: Node, b: Node| {
            if !strong[a].contains(&b) {
                strong[a].push(b);
                strong[b].push(a);
            }
        };
        for (house, digit) in
            (0..board.houses.len()).flat_map(|house| (0..size).map(move |digit| (house, digit)))
        {
            let (places, cells) = (board.places(house, digit), &board.houses[house].cells);
            if places.len() == 2 {
                link(
                    cells[places.lowest()] * size + digit,
                    cells[places.highest()] * size + digit,
                );
            }
        }
        for cell in (0..board.open.len())
            .filter(|&cell| !is_single_digit && board.candidates(cell).len() == 2)
        {
            link(
                cell * size + board.open[cell].lowest(),
                cell * size + board.open[cell].highest(),
            );
        }

        let mut weak = vec![Vec::new(); strong.len()];
        for node in (0..strong.len()).filter(|&node| !strong[node].is_empty()) {
            for other in excluded_by(board, node, is_single_digit) {
                weak[other].push(node);
            }
        }
        weak.iter_mut().for_each(Vec::dedup);
        Self { strong, weak }
    }
}

/// The candidates that cannot be true together with `node`.
fn excluded_by(board: &Board<'_>, node: Node, is_single_digit: bool) -> Vec<Node> {
    let (size, cell, digit) = (board.size, node / board.size, node % board.size);
    let mut nodes: Vec<Node> = board
        .rivals(cell, digit)
        .map(|other| other * size + digit)
        .collect();
    if is_single_digit {
        return nodes;
    }
    nodes.extend(
        (board.open[cell] & !u64::only(digit))
            .digits()
            .map(|other| cell * size + other),
    );
    let is_nearly_known = |clue: &&Clue<'_>| {
        clue.fillings
            .as_ref()
            .is_some_and(|fillings| fillings.len() <= MAX_FILLINGS)
    };
    for clue in board.clues_of[cell]
        .iter()
        .map(|&clue| &board.clues[clue as usize])
        .filter(is_nearly_known)
    {
        let position = clue.position(cell).unwrap_or(0);
        let partners = clue
            .supported(|filling| usize::from(filling[position]) == digit)
            .unwrap_or_default();
        for (&other, kept) in clue
            .cells
            .iter()
            .zip(partners)
            .filter(|(other, _)| **other != cell)
        {
            nodes.extend(
                (board.candidates(other) & !kept)
                    .digits()
                    .map(|lost| other * size + lost),
            );
        }
    }
    nodes
}

pub(super) fn shortest(
    board: &mut Board<'_>,
    technique: Technique,
    budget: &Budget,
) -> Result<Option<Finding>, GaveUp> {
    board.refresh_clues();
    let is_single_digit = technique != Technique::AlternatingChain;
    let links = Links::new(board, is_single_digit);
    let mut search = Search {
        links: &links,
        reached: vec![Reached::default(); links.strong.len()],
        best: Vec::new(),
        longest: if technique == Technique::TurbotFish {
            5
        } else {
            usize::MAX
        },
    };
    for start in (0..links.weak.len()).filter(|&node| links.weak[node].len() > 1) {
        let (cell, digit) = (start / board.size, start % board.size);
        if board.solution.get(cell) != Some(&digit) {
            // A turbot fish has only one length.
            let is_fixed = technique == Technique::TurbotFish;
            search.from(
                start,
                if is_fixed {
                    0
                } else {
                    board.detour((cell, digit))
                },
            );
            budget.check_clock()?;
        }
    }
    let (size, chain) = (board.size, search.best);
    let Some(&start) = chain.first() else {
        return Ok(None);
    };
    // Longer chains are harder, in ever larger strides.
    let length = (chain.len() as u32).saturating_pow(3).ilog2();
    let rating = match technique {
        Technique::TurbotFish => 41,
        Technique::SingleDigitChain => 47 + length,
        _ => 62 + length,
    };
    let candidate = |node: Node| (node / size, node % size);
    let inner: Vec<Candidate> = chain[1..].iter().copied().map(candidate).collect();
    // One of the two ends is true. With one digit, that is as bad for other cells as for the start.
    let (start, first, last) = (candidate(start), inner[0], inner[inner.len() - 1]);
    let ends = [first.0, last.0];
    let mut victims = Vec::from_iter(board.common_rivals(&ends, start.1));
    let sees_both = first.1 == start.1 && last.1 == start.1 && victims.contains(&start.0);
    victims.retain(|_| sees_both);
    let losses = (victims.into_iter().chain([start.0])).map(|cell| (cell, u64::only(start.1)));
    let finding = Finding::removing(board, technique, rating, losses);
    Ok(finding.map(|finding| {
        finding.told(board, || {
            chain_account::tell(board, &inner, start, sees_both)
        })
    }))
}

/// How a candidate came to be true in the search from `start`.
#[derive(Clone, Copy, Default)]
struct Reached {
    /// The start plus one, so that zero is none.
    mark: usize,
    /// The false candidate before it, and the true one before that.
    before: (Node, Node),
}

struct Search<'a> {
    links: &'a Links,
    reached: Vec<Reached>,
    /// The shortest chain so far: true, false, true and so on.
    best: Vec<Node>,
    /// The most candidates in a chain that is still wanted, with its detour.
    longest: usize,
}

impl Search<'_> {
    fn from(&mut self, start: Node, detour: usize) {
        let links = self.links;
        self.reached[start].mark = start + 1;
        let mut queue = VecDeque::from([(start, 1)]);
        while let Some((on, length)) = queue.pop_front()
            && length + 2 + detour <= self.longest
        {
            for &off in links.weak[on].iter().filter(|&&off| off != start) {
                for &next in &links.strong[off] {
                    if self.reached[next].mark == start + 1 {
                        continue;
                    }
                    self.reached[next] = Reached {
                        mark: start + 1,
                        before: (off, on),
                    };
                    if links.weak[start].binary_search(&next).is_ok() {
                        return self.record(start, next, detour);
                    }
                    queue.push_back((next, length + 2));
                }
            }
        }
    }

    fn record(&mut self, start: Node, mut last: Node, detour: usize) {
        self.best = vec![last];
        while last != start {
            let off;
            (off, last) = self.reached[last].before;
            self.best.extend([off, last]);
        }
        self.best.reverse();
        self.longest = self.best.len() + detour - 1;
    }
}

//! Dancing links: Knuth's exact cover with colours, on an explicit stack.
//!
//! An *option* is a set of *items*. A solution takes each primary item exactly once. A secondary
//! item may be taken once, or by several options that give it the same colour.

use crate::solve::budget::{Budget, GaveUp};

/// The colour of a node that has none, and of one whose item is known to have its colour.
pub(super) const PLAIN: u8 = u8::MAX;
const AGREED: u8 = u8::MAX - 1;

#[derive(Clone, Copy, Debug)]
struct Node {
    up: u32,
    down: u32,
    /// The next node of the same option, in a ring.
    next: u32,
    item: u32,
    option: u32,
    colour: u8,
}

/// The first nodes head the items, and the one after them heads the list of primary items.
#[derive(Debug)]
pub(super) struct Links {
    nodes: Vec<Node>,
    /// For each item: its neighbours among the uncovered items, and its number of options.
    sides: Vec<(u32, u32)>,
    lengths: Vec<u32>,
    root: u32,
    /// A node of the option that is being tried at each level.
    chosen: Vec<u32>,
    has_started: bool,
    scratch: Vec<u32>,
}

impl Links {
    pub(super) fn new(primary: usize, secondary: usize) -> Self {
        let (primary, root) = (primary as u32, (primary + secondary) as u32);
        let head = |item| Node {
            up: item,
            down: item,
            next: item,
            item,
            option: 0,
            colour: PLAIN,
        };
        let mut sides: Vec<(u32, u32)> = (0..=root).map(|item| (item, item)).collect();
        let ring: Vec<u32> = (0..primary).chain([root]).collect();
        for (place, &item) in ring.iter().enumerate() {
            sides[item as usize] = (
                ring[(place + ring.len() - 1) % ring.len()],
                ring[(place + 1) % ring.len()],
            );
        }
        Self {
            nodes: (0..=root).map(head).collect(),
            sides,
            lengths: vec![0; root as usize],
            root,
            chosen: Vec::new(),
            has_started: false,
            scratch: Vec::new(),
        }
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Adds option number `option`, whose items all differ.
    pub(super) fn add(&mut self, option: usize, items: &[(usize, u8)]) {
        let first = self.nodes.len();
        for (place, &(item, colour)) in items.iter().enumerate() {
            let (next, up) = (
                (first + (place + 1) % items.len()) as u32,
                self.nodes[item].up,
            );
            self.nodes.push(Node {
                up,
                down: item as u32,
                next,
                item: item as u32,
                option: option as u32,
                colour,
            });
            self.relink((first + place) as u32);
        }
    }

    /// The options of the solution at hand.
    pub(super) fn options(&self) -> impl Iterator<Item = usize> {
        self.chosen
            .iter()
            .map(|&node| self.at(node).option as usize)
    }

    /// Moves to the next solution, and says whether there was one.
    pub(super) fn advance(&mut self, budget: &mut Budget) -> Result<bool, GaveUp> {
        let mut is_descending = !std::mem::replace(&mut self.has_started, true);
        loop {
            let last = if is_descending {
                budget.step()?;
                let Some(item) = self.scarcest_item() else {
                    return Ok(true);
                };
                self.cover(item);
                item
            } else {
                let Some(node) = self.chosen.pop() else {
                    return Ok(false);
                };
                self.uncommit(node);
                node
            };
            let Node { down, item, .. } = self.at(last);
            is_descending = down != item;
            match is_descending {
                true => self.commit(down),
                false => self.uncover(item),
            }
        }
    }

    fn at(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    fn scarcest_item(&self) -> Option<u32> {
        let after =
            |&item: &u32| Some(self.sides[item as usize].1).filter(|&next| next != self.root);
        let mut best = None;
        for item in std::iter::successors(after(&self.root), after) {
            let length = self.lengths[item as usize];
            if length <= 1 {
                return Some(item);
            }
            best = Some(best.map_or((length, item), |best| (length, item).min(best)));
        }
        best.map(|(_, item)| item)
    }

    fn unlink(&mut self, node: u32) {
        let Node { up, down, item, .. } = self.at(node);
        (self.nodes[up as usize].down, self.nodes[down as usize].up) = (down, up);
        self.lengths[item as usize] -= 1;
    }

    fn relink(&mut self, node: u32) {
        let Node { up, down, item, .. } = self.at(node);
        (self.nodes[up as usize].down, self.nodes[down as usize].up) = (node, node);
        self.lengths[item as usize] += 1;
    }

    /// Unlinks or relinks the other nodes of an option. They are in different lists, so their
    /// order does not matter.
    fn for_others(&mut self, node: u32, change: impl Fn(&mut Self, u32)) {
        let mut other = self.at(node).next;
        while other != node {
            if self.at(other).colour != AGREED {
                change(self, other);
            }
            other = self.at(other).next;
        }
    }

    /// Visits an item's nodes, downwards to remove and upwards to restore.
    fn for_column(&mut self, item: u32, is_downwards: bool, visit: impl Fn(&mut Self, u32)) {
        let step = |node: Node| if is_downwards { node.down } else { node.up };
        let mut node = step(self.at(item));
        while node != item {
            visit(self, node);
            node = step(self.at(node));
        }
    }

    fn cover(&mut self, item: u32) {
        self.for_column(item, true, |links, node| {
            links.for_others(node, Self::unlink)
        });
        let (left, right) = self.sides[item as usize];
        (self.sides[left as usize].1, self.sides[right as usize].0) = (right, left);
    }

    fn uncover(&mut self, item: u32) {
        let (left, right) = self.sides[item as usize];
        // Items come back in the reverse of the order in which they went.
        debug_assert_eq!(self.sides[left as usize].1, right);
        (self.sides[left as usize].1, self.sides[right as usize].0) = (item, item);
        self.for_column(item, false, |links, node| {
            links.for_others(node, Self::relink)
        });
    }

    fn commit(&mut self, chosen: u32) {
        self.chosen.push(chosen);
        self.for_others(chosen, |links, node| match links.at(node) {
            Node {
                item,
                colour: PLAIN,
                ..
            } => links.cover(item),
            Node { item, colour, .. } => links.for_column(item, true, |links, rival| {
                match links.at(rival).colour == colour {
                    true => links.nodes[rival as usize].colour = AGREED,
                    false => links.for_others(rival, Self::unlink),
                }
            }),
        });
    }

    fn uncommit(&mut self, chosen: u32) {
        let mut others = std::mem::take(&mut self.scratch);
        let after = |&node: &u32| Some(self.at(node).next).filter(|&next| next != chosen);
        others.extend(std::iter::successors(after(&chosen), after));
        while let Some(node) = others.pop() {
            match self.at(node) {
                Node { colour: AGREED, .. } => {}
                Node {
                    item,
                    colour: PLAIN,
                    ..
                } => self.uncover(item),
                Node { item, colour, .. } => {
                    self.for_column(item, false, |links, rival| match links.at(rival).colour {
                        AGREED => links.nodes[rival as usize].colour = colour,
                        _ => links.for_others(rival, Self::relink),
                    })
                }
            }
        }
        self.scratch = others;
    }
}

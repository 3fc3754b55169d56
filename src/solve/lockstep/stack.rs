//! The nodes that wait for a lane.

/// What is known of a node besides its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The cell that it differs from its parent in, and whether it places a digit there.
    pub(super) guessed: Option<u8>,
    pub(super) has_placed: bool,
    /// The share of the whole tree that is below it, if all digits of a cell have as much.
    pub(super) share: f64,
    /// The number of candidates in its parent, and in itself before the last round.
    pub(super) inherited: u16,
    pub(super) candidates: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    nodes: Vec<Node>,
    /// The cells of each node in turn.
    cells: Vec<u16>,
}

impl Stack {
    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.cells.clear();
    }

    /// Returns the node's cells, which may still be narrowed.
    pub(super) fn push(&mut self, node: Node, cells: impl Iterator<Item = u16>) -> &mut [u16] {
        let start = self.cells.len();
        self.nodes.push(node);
        self.cells.extend(cells);
        &mut self.cells[start..]
    }

    /// Pushes a node that has no parent.
    pub(super) fn push_root(&mut self, cells: &[u16]) -> &mut [u16] {
        let candidates = cells.iter().map(|open| open.count_ones() as u16).sum();
        let node = Node {
            share: 1.0,
            inherited: candidates,
            candidates,
            ..Node::default()
        };
        self.push(node, cells.iter().copied())
    }

    /// Takes the top node, and shows its `count` cells to `read`.
    pub(super) fn pop(&mut self, count: usize, read: impl FnOnce(&[u16])) -> Option<Node> {
        let node = self.nodes.pop()?;
        let start = self.nodes.len() * count;
        read(&self.cells[start..]);
        self.cells.truncate(start);
        Some(node)
    }

    /// Gives away the node at the bottom, which is the nearest to the root.
    pub(super) fn split(&mut self) -> Option<Self> {
        let count = self.cells.len().checked_div(self.nodes.len())?;
        Some(Self {
            nodes: vec![self.nodes.remove(0)],
            cells: self.cells.drain(..count).collect(),
        })
    }
}

//! Any other primitive, as the paths of its [`Diagram`].

use crate::model::Diagram;
use crate::solve::lockstep::cells::Grid;
use crate::solve::simd::Vector;

#[derive(Clone, Debug)]
pub(in crate::solve::lockstep) struct Paths {
    /// From the end to the root: a cell, and the node after its last.
    layers: Vec<(u8, usize)>,
    /// The edges of node k are those from `starts[k]` up to `starts[k + 1]`.
    starts: Vec<usize>,
    /// The digits of each, and the node that it leads to.
    edges: Vec<(u16, u16)>,
}

impl Paths {
    /// The diagram has a filling, and fewer than 2¹⁶ nodes.
    pub(in crate::solve::lockstep) fn new(diagram: &Diagram, size: usize) -> Self {
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for from in &diagram.edges {
            edges.extend(from.iter().map(|edge| (edge.digits as u16, edge.to as u16)));
            starts.push(edges.len());
        }
        let layers = diagram.layers.iter().rev();
        Self {
            layers: layers
                .map(|(cell, nodes)| (cell.index(size) as u8, nodes.end))
                .collect(),
            starts,
            edges,
        }
    }

    fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn scratch_needed(&self) -> usize {
        2 * self.node_count()
    }

    #[inline(always)]
    fn edges(&self, node: usize) -> &[(u16, u16)] {
        &self.edges[self.starts[node]..self.starts[node + 1]]
    }

    /// A sweep from the root finds the nodes that open digits reach, and a sweep back finds which of
    /// those reach the end. Each skips the nodes that no lane reaches.
    #[inline(always)]
    pub(super) fn propagate<V: Vector>(&self, grid: &mut Grid<V>, scratch: &mut [V]) -> V {
        let (zero, ones, count) = (V::splat(0), V::splat(u16::MAX), self.node_count());
        let (reached, leaving) = scratch[..2 * count].split_at_mut(count);
        reached.fill(zero);
        reached[count - 1] = ones;
        for (layer, &(cell, end)) in self.layers.iter().enumerate().rev() {
            let first = layer.checked_sub(1).map_or(1, |later| self.layers[later].1);
            for node in first..end {
                let open = grid[usize::from(cell)].unless_zero(reached[node]);
                leaving[node] = open;
                if open.lanes() != 0 {
                    for &(digits, to) in self.edges(node) {
                        reached[usize::from(to)] =
                            reached[usize::from(to)] | open & V::splat(digits);
                    }
                }
            }
        }

        let (useful, mut first) = (reached, 1);
        useful[0] = ones;
        for &(cell, end) in &self.layers {
            let mut kept = zero;
            for node in std::mem::replace(&mut first, end)..end {
                let mut onward = zero;
                if leaving[node].lanes() != 0 {
                    for &(digits, to) in self.edges(node) {
                        onward = onward | useful[usize::from(to)] & V::splat(digits);
                    }
                }
                kept = kept | onward & leaving[node];
                useful[node] = ones.unless_zero(onward & leaving[node]);
            }
            grid[usize::from(cell)] = grid[usize::from(cell)] & kept;
        }
        ones.without(useful[count - 1])
    }
}

//! The rays from a cell to every cell around it, as one tree: rays that start with the same steps share them.

use std::collections::BTreeMap;

/// One orthogonal step of some rays. Nodes are stored parent first, each followed by all that is below it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    /// The cell that the step enters, from the first.
    pub offset: [i8; 2],
    /// The axis of the step, and whether it goes west or north.
    pub axis: u8,
    pub backward: bool,
    /// Steps so far, this one included.
    pub steps: u8,
    /// One over the steps to this cell's near edge, its centre and its far edge.
    pub shares: [f64; 3],
    /// Whether a ray ends here.
    pub is_end: bool,
    /// The squared distance of the nearest cell in which a ray ends, here or below.
    pub nearest: u16,
    /// The place of the first node that is not below this one.
    pub after: u32,
}

#[derive(Debug, Default)]
pub(super) struct Rays {
    reach: i32,
    pub nodes: Vec<Node>,
}

/// The axis of the next step from `at` toward `end`: the one whose cell edge the straight line meets first.
fn next_axis(at: [i32; 2], end: [i32; 2]) -> usize {
    usize::from((2 * at[0].abs() + 1) * end[1].abs() > (2 * at[1].abs() + 1) * end[0].abs())
}

impl Rays {
    /// Makes sure that there is a ray to every cell within `reach`.
    pub fn extend_to(&mut self, reach: i32) {
        if reach > self.reach {
            let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| [x, y]));
            *self = Self { reach, nodes: Vec::new() };
            self.branch([0, 0], square.filter(|[x, y]| x * x + y * y <= reach * reach).collect());
        }
    }

    /// Adds the steps that lead on from `at` to each of `ends`.
    fn branch(&mut self, at: [i32; 2], ends: Vec<[i32; 2]>) {
        let mut ways = BTreeMap::<_, Vec<_>>::new();
        for end in ends.into_iter().filter(|&end| end != at) {
            let axis = next_axis(at, end);
            ways.entry((axis, end[axis].signum())).or_default().push(end);
        }
        for ((axis, sign), ends) in ways {
            let (mut next, place) = (at, self.nodes.len());
            next[axis] += sign;
            self.nodes.push(Node {
                offset: next.map(|along| along as i8),
                axis: axis as u8,
                backward: sign < 0,
                steps: (next[0].abs() + next[1].abs()) as u8,
                shares: [-0.5, 0.0, 0.5]
                    .map(|more| (f64::from(next[0].abs() + next[1].abs()) + more).recip()),
                is_end: ends.contains(&next),
                nearest: ends.iter().map(|[x, y]| x * x + y * y).min().unwrap_or(0) as u16,
                after: 0,
            });
            self.branch(next, ends);
            self.nodes[place].after = self.nodes.len() as u32;
        }
    }
}

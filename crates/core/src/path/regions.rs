//! Regions that no step leads out of, so that a goal in another is refused without a search.
//!
//! A map starts as one region. A part is split off when a search suspects it and a flood finds it closed, which costs
//! as much as the smaller part. Blocking a way leaves every region closed, and opening one merges two.

use super::graph::{Graph, Node, Way};
use super::sparse::Sparse;
use crate::budget::Charge;
use crate::{Budget, Result};

/// Edits use labels up. Past this many, the map is one region again.
const MOST_LABELS: usize = 1 << 20;
/// The label of a cell that is being mended.
const UNSET: u32 = u32::MAX;

#[derive(Debug)]
pub struct Regions {
    labels: Sparse<u32>,
    /// For each label, one of the same region: itself for the label that names the region.
    merged: Vec<u32>,
    /// The number of the last flood to reach each cell.
    floods: Sparse<u32>,
    flood: u32,
    charge: Charge,
}

impl Regions {
    pub fn new(budget: &Budget) -> Self {
        let (labels, floods) = (Sparse::new(budget), Sparse::new(budget));
        Self { labels, merged: vec![0], floods, flood: 0, charge: Charge::none(budget) }
    }

    fn region(&mut self, node: Node) -> u32 {
        let mut label = self.labels.get(node) as usize;
        while self.merged[label] as usize != label {
            self.merged[label] = self.merged[self.merged[label] as usize];
            label = self.merged[label] as usize;
        }
        label as u32
    }

    fn new_label(&mut self) -> u32 {
        let label = self.merged.len() as u32;
        self.charge.grow_anyway(size_of::<u32>());
        self.merged.push(label);
        label
    }

    /// Whether it is known that no way joins two open cells.
    pub fn are_apart(&mut self, one: Node, other: Node) -> bool {
        self.region(one) != self.region(other)
    }

    /// Makes a region of the cells that can be reached from one, unless they are more than `most`.
    pub fn split_off(&mut self, graph: &mut impl Graph, from: Node, most: u64) -> Result<bool> {
        if self.flood == u32::MAX {
            self.floods.clear();
            self.flood = 0;
        }
        self.flood += 1;
        *self.floods.entry(from) = self.flood;
        let (mut found, mut done) = (Vec::with_capacity(256), 0);
        found.push(from);
        while let Some(&node) = found.get(done) {
            if found.len() as u64 > most {
                return Ok(false);
            }
            if done % 1024 == 1023 {
                self.charge.budget().check(2 * size_of_val(&found[..]) as u64)?;
            }
            done += 1;
            graph.steps(node, Way::STRAIGHT, |next, _| {
                if std::mem::replace(self.floods.entry(next), self.flood) != self.flood {
                    found.push(next);
                }
            });
        }
        let label = self.new_label();
        found.into_iter().for_each(|node| *self.labels.entry(node) = label);
        Ok(true)
    }

    /// Keeps the regions closed after an edit. Each new step must have an end among the `changed` cells.
    pub fn mend(&mut self, graph: &mut impl Graph, changed: &[Node]) {
        if self.merged.len() > MOST_LABELS {
            self.labels.clear();
            self.merged = vec![0];
            self.charge = Charge::none(self.charge.budget());
        }
        if self.merged.len() == 1 {
            return;
        }
        // A cell that was blocked has a label that means nothing, so each takes its region from its neighbours.
        for &node in changed.iter().filter(|&&node| graph.is_open(node)) {
            *self.labels.entry(node) = UNSET;
        }
        for &first in changed {
            if self.labels.get(first) != UNSET {
                continue;
            }
            let (label, mut pending) = (self.new_label(), vec![first]);
            *self.labels.entry(first) = label;
            while let Some(node) = pending.pop() {
                graph.steps(node, Way::STRAIGHT, |next, _| {
                    if self.labels.get(next) == UNSET {
                        *self.labels.entry(next) = label;
                        pending.push(next);
                    } else {
                        let (one, other) = (self.region(node), self.region(next));
                        self.merged[one.max(other) as usize] = one.min(other);
                    }
                });
            }
        }
    }
}

//! A priority queue for keys that never fall below the last one taken.
//!
//! Keys a little ahead wait unsorted in a ring of narrow buckets, and a bucket is sorted when its turn comes. The
//! few that are further ahead than the ring wait in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Cost, Node};

/// A bucket spans 2 to this power: about a fiftieth of a step.
const SHIFT: u32 = 18;
const BUCKETS: usize = 2048;
const END: u32 = u32::MAX;

/// A node, after the part of its key that its bucket does not tell.
type Entry = (u32, Node);

#[derive(Debug)]
pub struct Queue {
    /// The number of the bucket whose turn it is, and its entries with the least last.
    turn: u64,
    sorted: Vec<Entry>,
    /// Each bucket is a chain through `links`.
    heads: Box<[u32; BUCKETS]>,
    filled: [u64; BUCKETS / 64],
    links: Vec<(Entry, u32)>,
    in_ring: usize,
    far: BinaryHeap<Reverse<(Cost, Node)>>,
}

fn entry(key: Cost, node: Node) -> Entry {
    (key as u32 & ((1 << SHIFT) - 1), node)
}

impl Queue {
    pub fn new() -> Self {
        Self {
            turn: 0,
            sorted: Vec::new(),
            heads: Box::new([END; _]),
            filled: [0; _],
            links: Vec::new(),
            in_ring: 0,
            far: BinaryHeap::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.heads)
            + self.sorted.capacity() * size_of::<Entry>()
            + self.links.capacity() * size_of::<(Entry, u32)>()
            + self.far.capacity() * size_of::<(Cost, Node)>()
    }

    pub fn clear(&mut self) {
        while self.in_ring > 0 {
            self.turn = self.next_filled();
            self.empty_bucket();
        }
        self.turn = 0;
        self.sorted.clear();
        self.links.clear();
        self.far.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, key: Cost, node: Node) {
        let (bucket, entry) = (key >> SHIFT, entry(key, node));
        if bucket == self.turn {
            // Of equal keys the newest is taken first, which carries a search straight across open ground.
            let place = self.sorted.iter().rposition(|other| other.0 >= entry.0).map_or(0, |place| place + 1);
            self.sorted.insert(place, entry);
        } else if bucket - self.turn < BUCKETS as u64 {
            let slot = bucket as usize % BUCKETS;
            let next = std::mem::replace(&mut self.heads[slot], self.links.len() as u32);
            self.links.push((entry, next));
            self.in_ring += usize::from(next == END);
            self.filled[slot / 64] |= 1 << (slot % 64);
        } else {
            self.far.push(Reverse((key, node)));
        }
    }

    /// The node with the least key. Those that are not `wanted` any more may be dropped on the way.
    #[inline(always)]
    pub fn pop(&mut self, wanted: impl Fn(Node) -> bool) -> Option<Node> {
        while self.sorted.is_empty() {
            self.advance(&wanted)?;
        }
        self.sorted.pop().map(|(_, node)| node)
    }

    fn next_filled(&self) -> u64 {
        let mut bucket = self.turn;
        loop {
            let slot = bucket as usize % BUCKETS;
            match self.filled[slot / 64] >> (slot % 64) {
                0 => bucket = (bucket | 63) + 1,
                word => return bucket + u64::from(word.trailing_zeros()),
            }
        }
    }

    /// Takes the chain of the bucket whose turn it is.
    fn empty_bucket(&mut self) -> u32 {
        let slot = self.turn as usize % BUCKETS;
        self.filled[slot / 64] &= !(1 << (slot % 64));
        self.in_ring -= usize::from(self.heads[slot] != END);
        std::mem::replace(&mut self.heads[slot], END)
    }

    fn advance(&mut self, wanted: impl Fn(Node) -> bool) -> Option<()> {
        let near = (self.in_ring > 0).then(|| self.next_filled());
        self.turn = near.into_iter().chain(self.far.peek().map(|far| far.0.0 >> SHIFT)).min()?;
        let mut link = self.empty_bucket();
        while let Some(&(entry, next)) = self.links.get(link as usize) {
            self.sorted.push(entry);
            self.sorted.truncate(self.sorted.len() - usize::from(!wanted(entry.1)));
            link = next;
        }
        while let Some(&Reverse((key, node))) = self.far.peek().filter(|far| far.0.0 >> SHIFT == self.turn) {
            self.far.pop();
            self.sorted.push(entry(key, node));
        }
        self.sorted.sort_by_key(|entry| Reverse(entry.0));
        Some(())
    }
}

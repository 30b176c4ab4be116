//! Disjoint sets of small integers.

/// A partition of the numbers below a bound.
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    /// Each number alone.
    pub fn new(len: u32) -> Self {
        Self((0..len).collect())
    }

    /// The number that stands for the set of `item`.
    pub fn find(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            let grandparent = self.0[self.0[item as usize] as usize];
            self.0[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Joins two sets. The number that stood for that of `keep` stands for both.
    pub fn unite(&mut self, keep: u32, other: u32) {
        let (keep, other) = (self.find(keep), self.find(other));
        self.0[other as usize] = keep;
    }
}

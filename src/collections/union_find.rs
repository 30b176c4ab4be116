//! Disjoint sets of ids.

use super::ids::Id;

/// A partition of the ids below a bound.
pub struct UnionFind<K>(Vec<K>);

impl<K: Id> UnionFind<K> {
    /// Each id alone.
    pub fn new(len: usize) -> Self {
        Self((0..len).map(K::new).collect())
    }

    /// The id that stands for the set of `item`.
    pub fn find(&mut self, mut item: K) -> K {
        while self.0[item.index()] != item {
            let grandparent = self.0[self.0[item.index()].index()];
            self.0[item.index()] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Joins two sets. The id that stood for that of `keep` stands for both.
    pub fn unite(&mut self, keep: K, other: K) {
        let (keep, other) = (self.find(keep), self.find(other));
        self.0[other.index()] = keep;
    }
}

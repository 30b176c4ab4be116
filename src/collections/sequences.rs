//! Many short sequences in one flat table, each stored once and known by its number.

use super::ids::Id;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Numbers sequences of `T` in the order in which they are first seen.
#[derive(Clone, Debug, Default)]
pub struct SequenceTable<K, T> {
    items: Vec<T>,
    ends: Vec<u32>,
    index: HashTable<K>,
}

impl<K: Id, T: Copy + Eq + Hash> SequenceTable<K, T> {
    /// The number of distinct sequences.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether it holds no sequence.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Forgets every sequence and keeps the memory.
    pub fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
        self.index.clear();
    }

    /// The sequence with this number.
    pub fn get(&self, id: K) -> &[T] {
        slice(&self.items, &self.ends, id)
    }

    /// The number of `sequence`, if it has one.
    pub fn find(&self, sequence: &[T]) -> Option<K> {
        self.index.find(FxBuildHasher.hash_one(sequence), |&id| self.get(id) == sequence).copied()
    }

    /// The number of `sequence`, which is the next free one if the sequence is new.
    pub fn intern(&mut self, sequence: &[T]) -> K {
        let Self { items, ends, index } = self;
        let hash = FxBuildHasher.hash_one(sequence);
        if let Some(&id) = index.find(hash, |&id| slice(items, ends, id) == sequence) {
            return id;
        }
        let id = K::new(ends.len());
        items.extend_from_slice(sequence);
        ends.push(items.len() as u32);
        index.insert_unique(hash, id, |&id| FxBuildHasher.hash_one(slice(items, ends, id)));
        id
    }
}

fn slice<'a, T>(items: &'a [T], ends: &[u32], id: impl Id) -> &'a [T] {
    let start = if id.index() == 0 { 0 } else { ends[id.index() - 1] };
    &items[start as usize..ends[id.index()] as usize]
}

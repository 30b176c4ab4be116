//! Items grouped by a small integer key, in one flat table: the adjacency lists of every graph here.

use super::ids::Id;
use std::marker::PhantomData;

/// A list of items for each key below a bound.
#[derive(Clone, Debug, Default)]
pub struct Grouped<K, T> {
    /// One more entry than there are keys.
    starts: Vec<u32>,
    items: Vec<T>,
    key: PhantomData<K>,
}

impl<K: Id, T: Copy + Default> Grouped<K, T> {
    /// A table with no key yet, to fill with [`Grouped::push`] and [`Grouped::close`].
    pub fn open() -> Self {
        Self { starts: vec![0], items: Vec::new(), key: PhantomData }
    }

    /// Opens the table anew, and keeps its memory.
    pub fn clear(&mut self) {
        self.starts.clear();
        self.starts.push(0);
        self.items.clear();
    }

    /// Adds an item to the group that is being filled.
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Ends the group that is being filled, and begins that of the next key.
    pub fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    /// Groups `pairs` by their keys, which lie below `keys`, keeping their order within each group.
    pub fn new(keys: usize, pairs: impl Iterator<Item = (K, T)> + Clone) -> Self {
        let mut starts = vec![0u32; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key.index() + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![T::default(); starts[keys + 1] as usize];
        pairs.for_each(|(key, item)| {
            let next = &mut starts[key.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items, key: PhantomData }
    }

    /// The number of keys.
    pub fn keys(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of `key`.
    #[inline]
    pub fn of(&self, key: K) -> &[T] {
        &self.items[self.span(key)]
    }

    /// The same, to change.
    #[inline]
    pub fn of_mut(&mut self, key: K) -> &mut [T] {
        let span = self.span(key);
        &mut self.items[span]
    }

    /// Where the items of `key` lie among [`Grouped::items`].
    #[inline]
    pub fn span(&self, key: K) -> std::ops::Range<usize> {
        self.starts[key.index()] as usize..self.starts[key.index() + 1] as usize
    }

    /// The items of all keys.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Every item with its key, in the order of the keys.
    pub fn pairs(&self) -> impl Iterator<Item = (K, T)> + Clone {
        (0..self.keys()).map(K::new).flat_map(|key| self.of(key).iter().map(move |&item| (key, item)))
    }
}

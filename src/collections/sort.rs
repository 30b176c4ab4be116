//! A stable sort for whatever is not sorted in an inner loop.
//!
//! The standard sorts are compiled anew for each type and comparison, at about 2 kB of the compressed page each. This
//! one is compiled once: it sorts positions, and then moves the items there.

use std::cmp::Ordering;

/// As [`slice::sort_by`].
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (place, other) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// As [`slice::sort_by_key`].
pub fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    let (mut place_of, mut item_at) = (order.clone(), order.clone());
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for (place, item) in order.iter_mut().enumerate() {
        let (other, displaced) = (place_of[*item], item_at[place]);
        (place_of[displaced], item_at[other], *item) = (other, displaced, other);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Draw, seeded};

    #[test]
    fn it_is_the_standard_stable_sort() {
        let random = &mut seeded(1, 0);
        for length in 0..200 {
            let mut items: Vec<_> = (0..length).map(|place| (random.below(20), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}

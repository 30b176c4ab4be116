//! Costs packed into SIMD vectors, and the table of distances that rows are built from.

use crate::model::language::{Language, LanguageState};
use bytemuck::{Pod, cast_slice_mut};
use wide::{u8x16, u16x8, u32x4};

/// A cost, with the vector that holds several.
pub(super) trait Lane: Pod + Ord + Into<u32> {
    type Vector: Pod + PartialEq;
    const MAX: Self;
    const ZERO: Self;
    const ONE: Self;
    const INFINITE: Self::Vector;
    /// The lane-wise minimum of `best` and `costs + extra`.
    fn relax(best: Self::Vector, costs: Self::Vector, extra: Self) -> Self::Vector;
}

macro_rules! lane {
    ($lane:ty, $vector:ty) => {
        impl Lane for $lane {
            type Vector = $vector;
            const MAX: Self = <$lane>::MAX;
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const INFINITE: $vector = <$vector>::MAX;
            #[inline(always)]
            fn relax(best: $vector, costs: $vector, extra: Self) -> $vector {
                best.min(costs.saturating_add(<$vector>::splat(extra)))
            }
        }
    };
}

lane!(u8, u8x16);
lane!(u16, u16x8);
lane!(u32, u32x4);

/// For each state, a row of `width` vectors with the fewest model moves to every state, and the work done.
///
/// Relaxes whole rows until none changes. States are numbered breadth first, so going backwards needs few passes.
pub(super) fn distances<L: Lane>(language: &Language, width: usize) -> (Vec<L::Vector>, u64) {
    let states = language.states();
    let mut table = vec![L::INFINITE; states * width];
    let mut row = vec![L::INFINITE; width];
    let mut stale = vec![true; states];
    let mut work = 0;
    while stale.contains(&true) {
        for from in LanguageState::below(states).rev() {
            if !std::mem::take(&mut stale[from]) {
                continue;
            }
            row.fill(L::INFINITE);
            for step in language.successors().of(from) {
                let onward = &table[step.state.index() * width..][..width];
                row.iter_mut().zip(onward).for_each(|(best, &costs)| *best = L::relax(*best, costs, L::ONE));
                work += 10 + width as u64;
            }
            cast_slice_mut::<_, L>(&mut row)[from] = L::ZERO;
            let known = &mut table[from.index() * width..][..width];
            if *known != *row {
                known.copy_from_slice(&row);
                language.predecessors().of(from).iter().for_each(|step| stale[step.state] = true);
            }
        }
    }
    (table, work)
}

//! Optimal alignments of a whole log by dynamic programming on SIMD vectors.
//!
//! A row holds, for each model state, the least cost of explaining a prefix and being in that state. With d(u, s) the
//! fewest model moves from u to s, the row of the prefix extended by activity a is
//!
//! ```text
//! new[s] = min(old[s] + 1, min over steps p -a-> u of old[p] + d(u, s))
//! ```
//!
//! The variants come in depth-first order, so only the rows of the current trace are kept, and each node of the prefix
//! tree costs a few vector operations for every 16 states. The table d takes memory in the square of the states.
//! A variant that the model can replay needs no rows, and gets none.
//!
//! Lanes saturate, which makes every entry the smaller of its true cost and the lane's maximum. A cost below that
//! maximum is therefore exact, and one that reaches it restarts the work on wider lanes.

use super::alignment_tree::AlignmentTree;
use super::state_sets::StateSets;
use super::trace_back::TraceBack;
use crate::log::{Activity, Variants};
use crate::model::grouped::Grouped;
use crate::model::language::Language;
use crate::model::state_graph::State;
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use wide::{u8x16, u16x8, u32x4};

/// A cost, with the vector that holds several.
pub(super) trait Lane: Pod + Ord + Into<u32> {
    type Vector: Pod + PartialEq;
    const MAX: Self;
    const ZERO: Self;
    const ONE: Self;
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

/// The steps with one label into one state: a range of `Kernel::sources`.
#[derive(Clone, Copy, Default)]
struct Arrival {
    state: State,
    first_source: u32,
    end_source: u32,
}

/// The tables of one model for one lane width.
struct Kernel<L: Lane> {
    /// Vectors in a row.
    width: usize,
    distances: Vec<L::Vector>,
    arrivals: Grouped<Arrival>,
    sources: Vec<State>,
}

impl<L: Lane> Kernel<L> {
    fn new(language: &Language, activities: usize) -> Self {
        let width = language.states().div_ceil(size_of::<L::Vector>() / size_of::<L>());
        let known = language.predecessors().pairs().filter(|(_, step)| (step.label as usize) < activities);
        let steps: Grouped<(State, State)> =
            Grouped::new(activities, known.map(|(to, step)| (step.label, (to, step.state))));
        let (mut arrivals, mut sources) = (Grouped::open(), Vec::with_capacity(steps.items().len()));
        for label in 0..activities as Activity {
            for group in steps.of(label).chunk_by(|a, b| a.0 == b.0) {
                let first_source = sources.len() as u32;
                sources.extend(group.iter().map(|&(_, from)| from));
                arrivals.push(Arrival { state: group[0].0, first_source, end_source: sources.len() as u32 });
            }
            arrivals.close();
        }
        Self { width, distances: Self::distances(language, width), arrivals, sources }
    }

    fn infinite() -> L::Vector {
        let mut vector: L::Vector = bytemuck::Zeroable::zeroed();
        cast_slice_mut(std::slice::from_mut(&mut vector)).fill(L::MAX);
        vector
    }

    /// Relaxes whole rows until none changes. States are numbered breadth first, so going backwards needs few passes.
    fn distances(language: &Language, width: usize) -> Vec<L::Vector> {
        let states = language.states();
        let mut table = vec![Self::infinite(); states * width];
        for (state, row) in table.chunks_exact_mut(width).enumerate() {
            cast_slice_mut(row)[state] = L::ZERO;
        }
        let mut stale = vec![true; states];
        while stale.contains(&true) {
            for from in (0..states).rev() {
                if !std::mem::take(&mut stale[from]) {
                    continue;
                }
                let mut changed = false;
                for step in language.successors().of(from as State) {
                    for lane in 0..width {
                        let old = table[from * width + lane];
                        let new = L::relax(old, table[step.state as usize * width + lane], L::ONE);
                        changed |= new != old;
                        table[from * width + lane] = new;
                    }
                }
                if changed {
                    language.predecessors().of(from as State).iter().for_each(|step| stale[step.state as usize] = true);
                }
            }
        }
        table
    }

    /// Returns the work done.
    #[inline(always)]
    fn advance(&self, old: &[L::Vector], new: &mut [L::Vector], activity: Activity) -> u64 {
        let infinite = Self::infinite();
        new.iter_mut().zip(old).for_each(|(new, &old)| *new = L::relax(infinite, old, L::ONE));
        let costs: &[L] = cast_slice(old);
        let mut work = self.width;
        for arrival in self.arrivals.of(activity) {
            let sources = &self.sources[arrival.first_source as usize..arrival.end_source as usize];
            let cost = sources.iter().fold(L::MAX, |least, &source| least.min(costs[source as usize]));
            work += 2 + sources.len();
            // Rows are closed under model moves, so an arrival that is no cheaper there is no cheaper anywhere.
            if self.width <= 4 || cost < cast_slice::<_, L>(new)[arrival.state as usize] {
                let distances = &self.distances[arrival.state as usize * self.width..][..self.width];
                new.iter_mut().zip(distances).for_each(|(new, &distance)| *new = L::relax(*new, distance, cost));
                work += self.width;
            }
        }
        work as u64
    }

    /// Returns the work done, or none if a cost is too large for the lanes.
    fn align(
        &self,
        language: &Language,
        log: &Variants,
        Aligner { back, sets }: &mut Aligner,
        tree: &mut AlignmentTree,
    ) -> Option<u64> {
        let width = self.width;
        let mut rows = vec![Self::infinite(); (log.longest() + 1) * width];
        rows[..width].copy_from_slice(&self.distances[..width]);
        let accepting: Vec<State> = (0..language.states() as State).filter(|&state| language.accepts(state)).collect();
        let finish = |row: &[L::Vector]| {
            let costs: &[L] = cast_slice(row);
            accepting.iter().map(|&state| costs[state as usize]).min().filter(|&cost| cost < L::MAX)
        };
        tree.clear();
        tree.shortest_run = finish(&rows[..width])?.into();
        back.start(language.states(), log.longest());
        let mut work = (language.successors().items().len() * (width + 8) * 3) as u64;
        // The sets along the longest prefix that the model can replay, and the length of the one whose rows are known.
        let (mut replayed, mut computed) = (vec![0], 0);
        for variant in log.iter() {
            back.enter(variant);
            computed = computed.min(variant.shared);
            replayed.truncate(variant.shared + 1);
            let mut set = replayed[replayed.len() - 1];
            for &activity in &variant.trace[replayed.len() - 1..] {
                let Some(next) = sets.try_after(language, set, activity) else { break };
                replayed.push(next);
                set = next;
                work += 4;
            }
            if replayed.len() > variant.trace.len() && sets.accepting[set as usize] {
                let leaf = back.all_synchronous(variant.trace, tree);
                tree.leaves.push(leaf);
                tree.costs.push(0);
                continue;
            }
            for (depth, &activity) in variant.trace.iter().enumerate().skip(computed) {
                let (old, new) = rows[depth * width..(depth + 2) * width].split_at_mut(width);
                work += self.advance(old, new, activity);
            }
            computed = variant.trace.len();
            let cost = finish(&rows[variant.trace.len() * width..][..width])?;
            let stride = width * size_of::<L::Vector>() / size_of::<L>();
            let leaf = back.follow::<L>(language, variant, cast_slice(&rows), stride, &accepting, cost.into(), tree);
            tree.leaves.push(leaf);
            tree.costs.push(cost.into());
        }
        Some(work + back.work + std::mem::take(&mut sets.work))
    }
}

/// Aligns logs with models, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Aligner {
    back: TraceBack,
    pub(super) sets: StateSets,
}

impl Aligner {
    /// Fills `tree` with an optimal alignment for each variant. Returns the work done, in units of about a nanosecond.
    pub fn align(&mut self, language: &Language, log: &Variants, tree: &mut AlignmentTree) -> u64 {
        let activities = log.activities().len();
        self.sets.start(language);
        // Long traces are likely to overflow a byte, and finding that out would waste a pass.
        let bytes_may_do = log.longest() < 2 * usize::from(u8::MAX);
        bytes_may_do
            .then(|| Kernel::<u8>::new(language, activities).align(language, log, self, tree))
            .flatten()
            .or_else(|| Kernel::<u16>::new(language, activities).align(language, log, self, tree))
            .or_else(|| Kernel::<u32>::new(language, activities).align(language, log, self, tree))
            .expect("a cost is at most the length of the trace and of one run")
    }
}

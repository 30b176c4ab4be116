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

mod broad;
mod lanes;
mod narrow;
mod trace_back;

use crate::collections::grouped::Grouped;
use crate::conform::align::tree::AlignmentTree;
use crate::conform::states::state_sets::StateSets;
use crate::log::{Activity, Variants};
use crate::model::language::{Language, LanguageState};
use broad::BroadRows;
use narrow::NarrowRows;
use trace_back::TraceBack;

/// The rows of the current trace's prefixes, and a selection of states that walks back through them.
trait Rows {
    /// Computes the rows of `trace` beyond its first `known` events.
    fn advance(&mut self, trace: &[Activity], known: usize);
    /// Selects the cheapest accepting states at `depth` and returns their cost, unless that has saturated.
    fn select_ends(&mut self, depth: usize) -> Option<u32>;
    fn only_selected(&self) -> Option<LanguageState>;
    /// Selects the states that have `cost` at `depth` and lead to a selected one by `activity`, if there are any.
    fn undo_sync(&mut self, activity: Activity, depth: usize, cost: u32) -> bool;
    /// Keeps the selected states that have `cost` at `depth`, if there are any.
    fn undo_log(&mut self, depth: usize, cost: u32) -> bool;
    /// Does as `undo_sync` with the smallest label for which that succeeds, and returns it.
    fn undo_model(&mut self, depth: usize, cost: u32) -> Activity;
    fn work(&self) -> u64;
}

/// For each activity of `log`, the target and source of its steps, sorted.
fn steps_by_label(language: &Language, log: &Variants) -> Grouped<Activity, (LanguageState, LanguageState)> {
    let activities = log.activities().len();
    let known = language.predecessors().pairs().filter(|(_, step)| step.label.index() < activities);
    Grouped::new(activities, known.map(|(to, step)| (step.label, (to, step.state))))
}

/// Aligns logs with models, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Aligner {
    back: TraceBack,
    pub(crate) sets: StateSets,
}

impl Aligner {
    /// Fills `tree` with an optimal alignment for each variant. Returns the work done, in units of about a nanosecond.
    pub fn align(&mut self, language: &Language, log: &Variants, tree: &mut AlignmentTree) -> u64 {
        self.sets.start(language);
        let on_bytes = match language.states() {
            // Long traces are likely to overflow a byte, and finding that out would waste a pass.
            _ if log.longest() >= 2 * usize::from(u8::MAX) => None,
            ..=16 => self.run(NarrowRows::<1>::new(language, log), language, log, tree),
            17..=32 => self.run(NarrowRows::<2>::new(language, log), language, log, tree),
            33..=48 => self.run(NarrowRows::<3>::new(language, log), language, log, tree),
            49..=64 => self.run(NarrowRows::<4>::new(language, log), language, log, tree),
            _ => self.run(BroadRows::<u8>::new(language, log), language, log, tree),
        };
        on_bytes
            .or_else(|| self.run(BroadRows::<u16>::new(language, log), language, log, tree))
            .or_else(|| self.run(BroadRows::<u32>::new(language, log), language, log, tree))
            .expect("a cost is at most the length of the trace and of one run")
    }

    /// Returns the work done, or none if a cost is too large for the lanes.
    fn run(
        &mut self,
        mut rows: impl Rows,
        language: &Language,
        log: &Variants,
        tree: &mut AlignmentTree,
    ) -> Option<u64> {
        let Self { back, sets } = self;
        tree.clear();
        tree.shortest_run = rows.select_ends(0)?;
        back.start(language.states(), log);
        // The sets along the longest prefix that the model can replay, and the length of the one whose rows are known.
        let (mut replayed, mut computed) = (vec![0], 0);
        let mut variants = log.iter().peekable();
        while let Some(variant) = variants.next() {
            back.enter(variant, tree);
            computed = computed.min(variant.shared);
            replayed.truncate(variant.shared + 1);
            let mut set = replayed[replayed.len() - 1];
            for &activity in &variant.trace[replayed.len() - 1..] {
                let Some(next) = sets.try_after(language, set, activity) else { break };
                replayed.push(next);
                set = next;
                sets.work += 4;
            }
            let (leaf, cost) = if replayed.len() > variant.trace.len() && sets.accepting[set as usize] {
                (back.all_synchronous(variant.trace, tree), 0)
            } else {
                rows.advance(variant.trace, computed);
                computed = variant.trace.len();
                let cost = rows.select_ends(computed)?;
                let shared = variant.shared.max(variants.peek().map_or(0, |next| next.shared));
                (back.follow(&mut rows, variant.trace, shared, cost, tree), cost)
            };
            tree.leaves.push(leaf);
            tree.costs.push(cost);
        }
        Some(40 * log.len() as u64 + rows.work() + back.work + std::mem::take(&mut sets.work))
    }
}

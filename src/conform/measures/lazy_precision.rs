//! Precision for a sound net of any size, on the sets of its lazy graph.

use crate::conform::align::tree::AlignmentTree;
use crate::conform::measures::precision::{Choices, Determinised, RunTree};
use crate::conform::outcome::Obstacle;
use crate::conform::states::lazy_graph::LazyGraph;
use crate::conform::states::lazy_sets::LazySets;
use crate::conform::states::stubborn_sets::StubbornSets;
use crate::log::{Activity, Variants};

/// Counts the choices along the runs in `alignments`.
pub(crate) fn lazy_choices(
    stubborn: &mut StubbornSets,
    graph: &mut LazyGraph,
    log: &Variants,
    alignments: &AlignmentTree,
    runs: &mut RunTree,
) -> Result<Choices, Obstacle> {
    let mut sets = UntilObstacle { sets: LazySets::new(stubborn, graph)?, progress: Ok(()) };
    let choices = runs.count(&mut sets, log, alignments);
    sets.progress.map(|()| choices)
}

struct UntilObstacle<'a> {
    sets: LazySets<'a>,
    /// After an obstacle, every answer is set 0.
    progress: Result<(), Obstacle>,
}

impl Determinised for UntilObstacle<'_> {
    fn after(&mut self, set: u32, label: Activity) -> u32 {
        let found = self.progress.and_then(|()| self.sets.after(set, label));
        self.progress = found.map(drop);
        found.unwrap_or(0)
    }

    fn allowed(&self) -> &[u32] {
        &self.sets.allowed
    }
}

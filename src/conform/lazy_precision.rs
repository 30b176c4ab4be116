//! Precision for a sound net of any size: the subset construction over its lazy graph.

use super::alignment_tree::AlignmentTree;
use super::explorer::{Explorer, Goal};
use super::lazy_graph::LazyGraph;
use super::outcome::Obstacle;
use super::precision::{Choices, Determinised, RunTree};
use crate::log::{Activity, Variants};
use crate::model::sequences::SequenceTable;
use crate::model::state_graph::State;
use rustc_hash::FxHashMap;

/// The most markings in all sets together.
const MAX_MEMBERS: usize = 20_000_000;

/// Counts the choices along the runs in `alignments`.
pub(super) fn lazy_choices(
    explorer: &mut Explorer,
    graph: &mut LazyGraph,
    log: &Variants,
    alignments: &AlignmentTree,
) -> Result<Choices, Obstacle> {
    let (sets, next) = Default::default();
    let mut sets = LazySets { explorer, graph, sets, members: 0, next, allowed: Vec::new(), progress: Ok(()) };
    sets.intern(&[0])?;
    let choices = RunTree::default().count(&mut sets, log, alignments);
    sets.progress.map(|()| choices)
}

struct LazySets<'a> {
    explorer: &'a mut Explorer,
    graph: &'a mut LazyGraph,
    sets: SequenceTable,
    members: usize,
    next: FxHashMap<(u32, Activity), u32>,
    allowed: Vec<u32>,
    /// After an obstacle, every answer is set 0.
    progress: Result<(), Obstacle>,
}

impl LazySets<'_> {
    fn construct(&mut self, set: u32, label: Activity) -> Result<u32, Obstacle> {
        let mut states = Vec::new();
        for &state in self.sets.get(set) {
            let leaps = self.graph.leaps(self.explorer, state, Goal::Perform(label))?;
            states.extend(leaps.map(|leap| self.graph.target(leap)));
        }
        self.explorer.spend(100 + 20 * states.len())?;
        states.sort_unstable();
        states.dedup();
        self.intern(&states)
    }

    fn intern(&mut self, states: &[State]) -> Result<u32, Obstacle> {
        let set = self.sets.intern(states);
        if set as usize == self.allowed.len() {
            let mut allowed = 0;
            for goal in (0..self.explorer.index.labels()).map(Goal::Perform).chain([Goal::Finish]) {
                for &state in states {
                    if self.graph.allows(self.explorer, state, goal)? {
                        allowed += 1;
                        break;
                    }
                }
            }
            self.allowed.push(allowed);
            self.members += states.len();
        }
        if self.members > MAX_MEMBERS { Err(Obstacle::TooLarge) } else { Ok(set) }
    }
}

impl Determinised for LazySets<'_> {
    fn after(&mut self, set: u32, label: Activity) -> u32 {
        if let Some(&known) = self.next.get(&(set, label)) {
            return known;
        }
        let found = self.progress.and_then(|()| self.construct(set, label));
        self.progress = found.map(|next| _ = self.next.insert((set, label), next));
        found.unwrap_or(0)
    }

    fn allowed(&self) -> &[u32] {
        &self.allowed
    }
}

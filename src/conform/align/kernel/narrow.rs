//! Rows for up to 64 states: a row stays in registers, and a set of states is one word.

use super::lanes::{Lane, distances};
use super::{Rows, steps_by_label};
use crate::collections::grouped::Grouped;
use crate::log::{Activity, Variants};
use crate::model::language::{Language, LanguageState};
use bytemuck::cast_slice;
use wide::u8x16;

/// Steps with one label into one state, two at a time, so that the loop over them has no branch.
#[derive(Clone, Copy, Default)]
struct Arrival {
    state: u8,
    sources: [u8; 2],
}

/// Rows of `WIDTH` vectors of bytes, where `WIDTH` is 1 to 4.
pub(super) struct NarrowRows<'a, const WIDTH: usize> {
    language: &'a Language,
    distances: Vec<[u8x16; WIDTH]>,
    arrivals: Grouped<Activity, Arrival>,
    /// For each activity and state, the states with a step between them.
    sources: Vec<u64>,
    accepting: u64,
    rows: Vec<[u8x16; WIDTH]>,
    selected: u64,
    work: u64,
}

impl<'a, const WIDTH: usize> NarrowRows<'a, WIDTH> {
    const STATES: usize = 16 * WIDTH;

    pub fn new(language: &'a Language, log: &Variants) -> Self {
        let (distances, work) = distances::<u8>(language, WIDTH);
        let distances: Vec<[u8x16; WIDTH]> = distances.as_chunks().0.to_vec();
        let steps = steps_by_label(language, log);
        let mut arrivals = Grouped::open();
        let mut sources = vec![0; steps.keys() * Self::STATES];
        for label in Activity::below(steps.keys()) {
            for pair in steps.of(label).chunk_by(|a, b| a.0 == b.0).flat_map(|same| same.chunks(2)) {
                let (state, ends) = (pair[0].0, [pair[0].1, pair[pair.len() - 1].1]);
                arrivals.push(Arrival { state: state.index() as u8, sources: ends.map(|source| source.index() as u8) });
                sources[label.index() * Self::STATES + state.index()] |= only(ends[0]) | only(ends[1]);
            }
            arrivals.close();
        }
        let accepting =
            LanguageState::below(language.states()).fold(0, |set, s| set | u64::from(language.accepts(s)) << s.index());
        let rows = vec![distances[0]; log.longest() + 1];
        Self { language, distances, arrivals, sources, accepting, rows, selected: 0, work }
    }

    /// The states that have `cost` at `depth`.
    #[inline(always)]
    fn costing(&self, depth: usize, cost: u32) -> u64 {
        let cost = u8x16::splat(cost as u8);
        let part = |index: usize| u64::from(self.rows[depth][index].simd_eq(cost).to_bitmask()) << (16 * index);
        (0..WIDTH).fold(0, |set, index| set | part(index))
    }

    #[inline(always)]
    fn select(&mut self, states: u64) -> bool {
        if states != 0 {
            self.selected = states;
        }
        states != 0
    }
}

#[inline(always)]
fn only(state: LanguageState) -> u64 {
    1 << state.index()
}

#[inline(always)]
fn lowest(set: u64) -> LanguageState {
    LanguageState::new(set.trailing_zeros() as usize)
}

fn members(mut set: u64) -> impl Iterator<Item = LanguageState> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(lowest(set));
        set &= set.wrapping_sub(1);
        first
    })
}

impl<const WIDTH: usize> Rows for NarrowRows<'_, WIDTH> {
    fn advance(&mut self, trace: &[Activity], known: usize) {
        let mut row = self.rows[known];
        let mut arrived = 0;
        for (depth, &activity) in trace.iter().enumerate().skip(known) {
            let costs: &[u8] = cast_slice(&self.rows[depth]);
            row = row.map(|costs| costs.saturating_add(u8x16::splat(1)));
            let arrivals = self.arrivals.of(activity);
            for arrival in arrivals {
                let cost = costs[usize::from(arrival.sources[0])].min(costs[usize::from(arrival.sources[1])]);
                let distances = &self.distances[usize::from(arrival.state)];
                row = std::array::from_fn(|index| u8::relax(row[index], distances[index], cost));
            }
            self.rows[depth + 1] = row;
            arrived += arrivals.len();
        }
        self.work += (5 * (trace.len() - known) + (3 + WIDTH) * arrived / 2) as u64;
    }

    fn select_ends(&mut self, depth: usize) -> Option<u32> {
        let costs: &[u8] = cast_slice(&self.rows[depth]);
        let cost = members(self.accepting).map(|state| costs[state]).min().filter(|&cost| cost < u8::MAX)?;
        self.selected = self.accepting & self.costing(depth, cost.into());
        Some(cost.into())
    }

    #[inline(always)]
    fn only_selected(&self) -> Option<LanguageState> {
        (self.selected & (self.selected - 1) == 0).then_some(lowest(self.selected))
    }

    #[inline(always)]
    fn undo_sync(&mut self, activity: Activity, depth: usize, cost: u32) -> bool {
        let into = |state: LanguageState| self.sources[activity.index() * Self::STATES + state.index()];
        let others = members(self.selected & (self.selected - 1));
        let sources = others.fold(into(lowest(self.selected)), |set, state| set | into(state));
        self.select(sources & self.costing(depth, cost))
    }

    #[inline(always)]
    fn undo_log(&mut self, depth: usize, cost: u32) -> bool {
        self.select(self.selected & self.costing(depth, cost))
    }

    #[inline(always)]
    fn undo_model(&mut self, depth: usize, cost: u32) -> Activity {
        let cheaper = self.costing(depth, cost);
        let (mut smallest, mut sources) = (Activity::MAX, 0);
        for state in members(self.selected) {
            for step in self.language.predecessors().of(state) {
                let source = cheaper & only(step.state);
                let label = if source == 0 { Activity::MAX } else { step.label };
                sources = if label < smallest { 0 } else { sources } | if label <= smallest { source } else { 0 };
                smallest = smallest.min(label);
            }
        }
        self.selected = sources;
        smallest
    }

    fn work(&self) -> u64 {
        self.work
    }
}

//! The token game of a causal matrix.
//!
//! A place is an output subset. An arc *offers* while all its places hold a token, and the offers are a bit set in
//! which the arcs into one task are neighbours. A task is enabled when some offering arcs serve each of its input
//! subsets exactly once: one mask test for each subset, and an exact-cover search only if the subsets overlap.
//! Only a place that fills or empties makes its tasks be tested again.

use crate::collections::grouped::Grouped;
use crate::model::matrix::{CausalMatrix, Side, TaskId};
use std::ops::Range;

/// Exact cover is NP-hard, so a search that has tried this many arcs takes the task as disabled.
const COVER_TRIES: u32 = 256;

/// Numbers of arcs, places or slots for each of another of these.
type Rows = Grouped<u32, usize>;

fn push_row(rows: &mut Rows, row: impl Iterator<Item = usize>) {
    row.for_each(|item| rows.push(item));
    rows.close();
}

#[derive(Clone, Debug, Default)]
struct Wiring {
    /// Its output subsets.
    places: Range<usize>,
    /// Its input subsets.
    slots: Range<usize>,
    /// The words of `offers` that hold its incoming arcs.
    words: Range<usize>,
    /// Where its masks start: `words.len()` of them for each slot.
    masks: usize,
    overlapping: bool,
}

/// A marking, with what follows from it.
#[derive(Clone, Debug, Default)]
struct Marking {
    tokens: Vec<u32>,
    /// How many of each arc's places are empty.
    empty_places: Vec<u32>,
    offers: Vec<u64>,
    enabled: Vec<bool>,
    enabled_tasks: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TokenGame {
    tasks: Vec<Wiring>,
    /// Every arc as (to, from), sorted. An arc's index is its bit in `offers`.
    arcs: Vec<(TaskId, TaskId)>,
    arc_places: Rows,
    arc_slots: Rows,
    place_arcs: Rows,
    slot_arcs: Rows,
    masks: Vec<u64>,
    producers: Vec<TaskId>,

    now: Marking,
    /// A stack of `saves` markings. The rest are kept for their buffers.
    saved: Vec<Marking>,
    saves: usize,
    /// The arcs picked to serve a task, and the slots that they serve.
    chosen: Vec<usize>,
    served: Vec<bool>,
    /// The arcs that a firing takes, kept apart since the tests that follow overwrite `chosen`.
    taken: Vec<usize>,
}

impl TokenGame {
    /// Starts a game on `matrix` with no token.
    pub fn load(&mut self, matrix: &CausalMatrix) {
        let Self { tasks, arcs, arc_places, arc_slots, place_arcs, slot_arcs, masks, producers, .. } = self;
        arcs.clear();
        for to in matrix.ids() {
            arcs.extend(matrix.condition(to, Side::Input).iter().flatten().map(|&from| (to, from)));
        }
        arcs.sort_unstable();
        arcs.dedup();
        let arc = |from, to| arcs.binary_search(&(to, from)).expect("the matrix is consistent");

        [&mut *arc_places, arc_slots, place_arcs, slot_arcs].into_iter().for_each(Rows::clear);
        tasks.clear();
        masks.clear();
        producers.clear();
        for (id, task) in matrix.ids().zip(&matrix.tasks) {
            let incoming = arcs.partition_point(|&(to, _)| to < id)..arcs.partition_point(|&(to, _)| to <= id);
            let words = incoming.start / 64..incoming.end.div_ceil(64);
            tasks.push(Wiring {
                places: producers.len()..producers.len() + task.outputs.len(),
                slots: slot_arcs.keys()..slot_arcs.keys() + task.inputs.len(),
                words: words.clone(),
                masks: masks.len(),
                overlapping: task.inputs.iter().map(|subset| subset.len()).sum::<usize>() > incoming.len(),
            });
            for subset in &task.outputs {
                push_row(place_arcs, subset.iter().map(|&to| arc(id, to)));
                producers.push(id);
            }
            for subset in &task.inputs {
                push_row(slot_arcs, subset.iter().map(|&from| arc(from, id)));
                let mask = masks.len();
                masks.resize(mask + words.len(), 0);
                for &arc in slot_arcs.of(slot_arcs.keys() as u32 - 1) {
                    masks[mask + arc / 64 - words.start] |= 1 << (arc % 64);
                }
            }
        }
        for &(to, from) in arcs.iter() {
            let places = tasks[usize::from(from)].places.clone().zip(matrix.condition(from, Side::Output));
            push_row(arc_places, places.filter(|(_, subset)| subset.contains(&to)).map(|(place, _)| place));
            let slots = tasks[usize::from(to)].slots.clone().zip(matrix.condition(to, Side::Input));
            push_row(arc_slots, slots.filter(|(_, subset)| subset.contains(&from)).map(|(slot, _)| slot));
        }

        self.now.tokens.clear();
        self.now.tokens.resize(self.producers.len(), 0);
        self.now.empty_places.clear();
        self.now.empty_places.extend((0..self.arcs.len() as u32).map(|arc| self.arc_places.of(arc).len() as u32));
        self.now.offers.clear();
        self.now.offers.resize(self.arcs.len().div_ceil(64), 0);
        self.served.resize(self.slot_arcs.keys(), false);
        self.now.enabled.clear();
        self.now.enabled.resize(self.tasks.len(), false);
        self.now.enabled_tasks = 0;
    }

    pub fn enabled_tasks(&self) -> u64 {
        self.now.enabled_tasks
    }

    /// The producer and the number of tokens of each place that holds any.
    pub fn tokens(&self) -> impl Iterator<Item = (TaskId, u64)> {
        self.producers.iter().zip(&self.now.tokens).filter(|(_, n)| **n > 0).map(|(&task, &n)| (task, u64::from(n)))
    }

    /// Remembers the marking.
    pub fn save(&mut self) {
        if self.saves == self.saved.len() {
            self.saved.push(Marking::default());
        }
        let copy = &mut self.saved[self.saves];
        copy.tokens.clone_from(&self.now.tokens);
        copy.empty_places.clone_from(&self.now.empty_places);
        copy.offers.clone_from(&self.now.offers);
        copy.enabled.clone_from(&self.now.enabled);
        copy.enabled_tasks = self.now.enabled_tasks;
        self.saves += 1;
    }

    /// Returns to the last marking that was saved, and forgets it.
    pub fn restore(&mut self) {
        self.saves -= 1;
        std::mem::swap(&mut self.now, &mut self.saved[self.saves]);
    }

    /// Fires `task` with the tokens that there are, and returns how many of its input subsets went unserved.
    pub fn fire(&mut self, task: TaskId) -> u64 {
        let task = usize::from(task);
        let missing = if self.tasks[task].overlapping { self.take_overlapping(task) } else { self.take_disjoint(task) };
        self.tasks[task].places.clone().for_each(|place| self.change(place, true));
        missing
    }

    /// The usual case: each slot takes its first offer, which is no other slot's concern.
    #[inline(always)]
    fn take_disjoint(&mut self, task: usize) -> u64 {
        let Wiring { slots, words, masks, .. } = self.tasks[task].clone();
        let mut missing = 0;
        for slot in 0..slots.len() {
            let offer = words.clone().zip(masks + slot * words.len()..).find_map(|(word, mask)| {
                let offered = self.now.offers[word] & self.masks[mask];
                (offered != 0).then(|| 64 * word + offered.trailing_zeros() as usize)
            });
            match offer {
                Some(arc) => self.take(arc),
                None => missing += 1,
            }
        }
        missing
    }

    fn take_overlapping(&mut self, task: usize) -> u64 {
        let slots = self.tasks[task].slots.clone();
        let missing = if self.now.enabled[task] && self.cover(slots.clone()) { 0 } else { self.serve_greedily(slots) };
        std::mem::swap(&mut self.chosen, &mut self.taken);
        (0..self.taken.len()).for_each(|index| self.take(self.taken[index]));
        missing
    }

    /// Takes a token from each place of `arc`.
    #[inline(always)]
    fn take(&mut self, arc: usize) {
        self.arc_places.span(arc as u32).for_each(|index| self.change(self.arc_places.items()[index], false));
    }

    /// Gives a token to `place`, or takes one.
    #[inline(always)]
    fn change(&mut self, place: usize, give: bool) {
        let step = if give { 1 } else { -1 };
        self.now.tokens[place] = self.now.tokens[place].wrapping_add_signed(step);
        if self.now.tokens[place] != u32::from(give) {
            return;
        }
        for index in self.place_arcs.span(place as u32) {
            let arc = self.place_arcs.items()[index];
            self.now.empty_places[arc] = self.now.empty_places[arc].wrapping_add_signed(-step);
            if self.now.empty_places[arc] == u32::from(!give) {
                self.now.offers[arc / 64] ^= 1 << (arc % 64);
                let task = usize::from(self.arcs[arc].0);
                // One more offer cannot disable a task, nor one fewer enable it.
                if self.now.enabled[task] != give && self.is_enabled(task) == give {
                    self.now.enabled[task] = give;
                    self.now.enabled_tasks = self.now.enabled_tasks.wrapping_add_signed(step.into());
                }
            }
        }
    }

    fn is_enabled(&mut self, task: usize) -> bool {
        let Wiring { slots, words, masks, overlapping, .. } = self.tasks[task].clone();
        let offers = &self.now.offers[words];
        let each_is_offered = (0..slots.len()).all(|slot| {
            self.masks[masks + slot * offers.len()..].iter().zip(offers).any(|(mask, offers)| mask & offers != 0)
        });
        each_is_offered && (!overlapping || self.cover(slots))
    }

    fn can_choose(&self, arc: usize) -> bool {
        self.now.empty_places[arc] == 0 && self.arc_slots.of(arc as u32).iter().all(|&slot| !self.served[slot])
    }

    fn set_served(&mut self, arc: usize, served: bool) {
        self.arc_slots.of(arc as u32).iter().for_each(|&slot| self.served[slot] = served);
    }

    fn serve_greedily(&mut self, slots: Range<usize>) -> u64 {
        self.chosen.clear();
        self.served[slots.clone()].fill(false);
        for slot in slots.clone() {
            let offer = self.slot_arcs.of(slot as u32).iter().copied().find(|&arc| self.can_choose(arc));
            if let Some(arc) = offer {
                self.set_served(arc, true);
                self.chosen.push(arc);
            }
        }
        self.served[slots].iter().filter(|&&served| !served).count() as u64
    }

    fn cover(&mut self, slots: Range<usize>) -> bool {
        self.chosen.clear();
        self.served[slots.clone()].fill(false);
        self.extend_cover(slots, &mut { COVER_TRIES })
    }

    fn extend_cover(&mut self, mut slots: Range<usize>, tries: &mut u32) -> bool {
        let Some(slot) = slots.find(|&slot| !self.served[slot]) else { return true };
        for index in self.slot_arcs.span(slot as u32) {
            let arc = self.slot_arcs.items()[index];
            if *tries > 0 && self.can_choose(arc) {
                *tries -= 1;
                self.set_served(arc, true);
                self.chosen.push(arc);
                if self.extend_cover(slots.clone(), tries) {
                    return true;
                }
                self.chosen.pop();
                self.set_served(arc, false);
            }
        }
        false
    }
}

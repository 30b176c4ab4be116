//! Rows for any number of states and any width of lane. Most steps lower no cost, and are only looked at.

use super::lanes::{Lane, distances};
use super::{Rows, steps_by_label};
use crate::collections::grouped::Grouped;
use crate::log::{Activity, Variants};
use crate::model::language::{Language, LanguageState};
use bytemuck::cast_slice;

pub(super) struct BroadRows<'a, L: Lane> {
    language: &'a Language,
    /// Vectors in a row.
    width: usize,
    distances: Vec<L::Vector>,
    steps: Grouped<Activity, (LanguageState, LanguageState)>,
    accepting: Vec<LanguageState>,
    rows: Vec<L::Vector>,
    selected: Vec<LanguageState>,
    found: Vec<LanguageState>,
    work: u64,
}

impl<'a, L: Lane> BroadRows<'a, L> {
    pub fn new(language: &'a Language, log: &Variants) -> Self {
        let width = language.states().div_ceil(size_of::<L::Vector>() / size_of::<L>());
        let (distances, work) = distances::<L>(language, width);
        let accepting = LanguageState::below(language.states()).filter(|&state| language.accepts(state)).collect();
        let (steps, rows) = (steps_by_label(language, log), distances[..width].repeat(log.longest() + 1));
        Self { language, width, distances, steps, accepting, rows, selected: Vec::new(), found: Vec::new(), work }
    }

    /// Selects the states that have been found, if there are any.
    #[inline(always)]
    fn select_found(&mut self) -> bool {
        self.work += 6 * self.selected.len() as u64;
        if self.found.is_empty() {
            return false;
        }
        if self.found.len() > 1 {
            self.found.sort_unstable();
            self.found.dedup();
        }
        std::mem::swap(&mut self.selected, &mut self.found);
        self.found.clear();
        true
    }
}

fn row<L: Lane>(rows: &[L::Vector], width: usize, depth: usize) -> &[L] {
    cast_slice(&rows[depth * width..][..width])
}

impl<L: Lane> Rows for BroadRows<'_, L> {
    fn advance(&mut self, trace: &[Activity], known: usize) {
        let width = self.width;
        for (depth, &activity) in trace.iter().enumerate().skip(known) {
            let (old, new) = self.rows[depth * width..(depth + 2) * width].split_at_mut(width);
            new.iter_mut().zip(&*old).for_each(|(new, &old)| *new = L::relax(L::INFINITE, old, L::ONE));
            let costs: &[L] = cast_slice(old);
            let mut work = 8 + width + self.steps.of(activity).len();
            for &(to, from) in self.steps.of(activity) {
                let cost = costs[from];
                // Rows are closed under model moves, so a step that is no cheaper there is no cheaper anywhere.
                if cost < cast_slice::<_, L>(new)[to] {
                    let distances = &self.distances[to.index() * width..][..width];
                    new.iter_mut().zip(distances).for_each(|(new, &distance)| *new = L::relax(*new, distance, cost));
                    work += 8 + width;
                }
            }
            self.work += work as u64;
        }
    }

    fn select_ends(&mut self, depth: usize) -> Option<u32> {
        let costs = row::<L>(&self.rows, self.width, depth);
        let cost = self.accepting.iter().map(|&state| costs[state]).min().filter(|&cost| cost < L::MAX)?;
        self.selected.clear();
        self.selected.extend(self.accepting.iter().filter(|&&state| costs[state] == cost));
        Some(cost.into())
    }

    #[inline(always)]
    fn only_selected(&self) -> Option<LanguageState> {
        if let [state] = self.selected[..] { Some(state) } else { None }
    }

    #[inline(always)]
    fn undo_sync(&mut self, activity: Activity, depth: usize, cost: u32) -> bool {
        let costs = row::<L>(&self.rows, self.width, depth);
        for &state in &self.selected {
            for step in self.language.predecessors().of(state) {
                if step.label == activity && costs[step.state].into() == cost {
                    self.found.push(step.state);
                }
            }
        }
        self.select_found()
    }

    #[inline(always)]
    fn undo_log(&mut self, depth: usize, cost: u32) -> bool {
        let costs = row::<L>(&self.rows, self.width, depth);
        self.found.extend(self.selected.iter().filter(|&&state| costs[state].into() == cost));
        self.select_found()
    }

    fn undo_model(&mut self, depth: usize, cost: u32) -> Activity {
        let costs = row::<L>(&self.rows, self.width, depth);
        let mut smallest = Activity::MAX;
        for &state in &self.selected {
            for step in self.language.predecessors().of(state) {
                if step.label <= smallest && costs[step.state].into() == cost {
                    if step.label < smallest {
                        smallest = step.label;
                        self.found.clear();
                    }
                    self.found.push(step.state);
                }
            }
        }
        self.select_found();
        smallest
    }

    fn work(&self) -> u64 {
        self.work
    }
}

//! A lower bound on what aligning the rest of a trace costs, from a decomposition of the net.
//!
//! The rest is aligned exactly with each of the net's state machines alone. Every log move and model move is charged
//! in one machine only, so the costs add up to a consistent bound. Each machine has one token, so the bound is a sum
//! over a marking's tokens, read from a table by position and place. The table takes time in trace length times arcs,
//! where the usual marking equation solves a linear program for each state and ignores the order of events.

use super::components::state_machines;
use crate::collections::grouped::Grouped;
use crate::conform::states::stubborn_sets::StubbornSets;
use crate::log::Activity;
use crate::model::petri::Place;

/// The cost from a place that cannot lead to the final marking.
pub(super) const HOPELESS: u32 = u32::MAX;

/// A transition within one machine, whose places are numbered from 0.
#[derive(Clone, Copy, Default)]
struct Link {
    from: u32,
    to: u32,
    model_move_cost: u32,
}

struct Machine {
    places: Vec<Place>,
    by_target: Grouped<u32, Link>,
    by_label: Grouped<Activity, Link>,
    /// For each label, whether its log moves are charged here.
    charges_log_moves: Vec<bool>,
    /// For each place, the cost of the empty trace.
    to_finish: Vec<u32>,
}

impl Machine {
    /// Spreads the lowered costs of the `improved` places backwards over model moves.
    fn spread(&self, costs: &mut [u32], improved: &mut Vec<u32>) -> usize {
        let mut next = 0;
        while let Some(&place) = improved.get(next) {
            next += 1;
            for link in self.by_target.of(place) {
                let cost = costs[place as usize] + link.model_move_cost;
                if cost < costs[link.from as usize] {
                    costs[link.from as usize] = cost;
                    improved.push(link.from);
                }
            }
        }
        improved.clear();
        next
    }
}

pub(super) struct Estimate {
    machines: Vec<Machine>,
    places: usize,
    /// By position and place.
    table: Vec<u32>,
    /// For each position, the events from there on that no transition performs.
    foreign: Vec<u32>,
}

impl Estimate {
    pub fn new(stubborn: &StubbornSets) -> Self {
        let StubbornSets { net, index, .. } = stubborn;
        let mut transition_charged = vec![false; net.transitions.len()];
        let mut label_charged = vec![false; index.labels()];
        let mut machine = |places: Vec<Place>| {
            let mut local = vec![None; net.places as usize];
            places.iter().zip(0..).for_each(|(&place, number)| local[place] = Some(number));
            let within = |tokens: &[Place]| tokens.iter().find_map(|&place| local[place]);
            let mut links = Vec::new();
            for (transition, charged) in net.transitions.iter().zip(&mut transition_charged) {
                if let (Some(from), Some(to)) = (within(&transition.inputs), within(&transition.outputs)) {
                    let model_move_cost = u32::from(transition.label.is_some() && !std::mem::replace(charged, true));
                    links.push((transition.label, Link { from, to, model_move_cost }));
                }
            }
            let labelled = links.iter().filter_map(|&(label, link)| Some((label?, link)));
            let by_label = Grouped::new(index.labels(), labelled);
            // A transition outside the machine could match the event unseen.
            let sees_all = |label| by_label.of(label).len() == index.labelled(label).len();
            let charges_log_moves = (label_charged.iter_mut().zip(Activity::all()))
                .map(|(charged, label)| sees_all(label) && !std::mem::replace(charged, true))
                .collect();
            let by_target = Grouped::new(places.len(), links.iter().map(|&(_, link)| (link.to, link)));
            let mut to_finish = vec![HOPELESS; places.len()];
            let mut machine = Machine { places, by_target, by_label, charges_log_moves, to_finish: Vec::new() };
            if let Some(end) = within(&net.final_marking) {
                to_finish[end as usize] = 0;
                machine.spread(&mut to_finish, &mut vec![end]);
            }
            machine.to_finish = to_finish;
            machine
        };
        let machines = state_machines(stubborn).into_iter().map(&mut machine).collect();
        Self { machines, places: net.places as usize, table: Vec::new(), foreign: Vec::new() }
    }

    /// Fills the table for `trace`, and returns the work done.
    pub fn prepare(&mut self, stubborn: &StubbornSets, trace: &[Activity]) -> usize {
        let is_foreign = |activity: Activity| stubborn.index.labelled(activity).is_empty();
        self.foreign.clear();
        self.foreign.resize(trace.len() + 1, 0);
        for (position, &activity) in trace.iter().enumerate().rev() {
            self.foreign[position] = self.foreign[position + 1] + u32::from(is_foreign(activity));
        }
        self.table.clear();
        self.table.resize((trace.len() + 1) * self.places, 0);
        let (mut work, mut later, mut improved) = (self.table.len(), Vec::new(), Vec::new());
        for machine in &self.machines {
            let mut costs = machine.to_finish.clone();
            for position in (0..=trace.len()).rev() {
                if let Some(&activity) = trace.get(position).filter(|&&activity| !is_foreign(activity)) {
                    later.clone_from(&costs);
                    let log_move_cost = u32::from(machine.charges_log_moves[activity]);
                    costs.iter_mut().for_each(|cost| *cost = cost.saturating_add(log_move_cost));
                    for link in machine.by_label.of(activity) {
                        if later[link.to as usize] < costs[link.from as usize] {
                            costs[link.from as usize] = later[link.to as usize];
                            improved.push(link.from);
                        }
                    }
                    work += 10 + 8 * machine.spread(&mut costs, &mut improved);
                }
                let row = &mut self.table[position * self.places..];
                for (&place, &cost) in machine.places.iter().zip(&costs) {
                    row[place] = row[place].saturating_add(cost);
                }
                work += costs.len();
            }
        }
        work
    }

    /// The bound for the events from `position` on.
    pub fn at(&self, position: u32, marking: &[Place]) -> u32 {
        let row = &self.table[position as usize * self.places..];
        marking.iter().fold(self.foreign[position as usize], |sum, &place| sum.saturating_add(row[place]))
    }
}

//! The Petri net of a causal matrix.
//!
//! In the general form each subset is a place, and each arc a silent transition from the subsets of its source to
//! those of its target. Such a transition can fire too early and strand a token. So wherever the subsets that arcs
//! link come in matching pairs (X, Y), with Y an output subset of every task in X and X an input subset of every task
//! in Y, each pair becomes one place and no silent transition is needed. The net is then reduced.

use super::matrix::{CausalMatrix, END, START, Side, Subset, TaskId};
use super::petri::{PetriNet, Place, Tokens, Transition};
use super::reduce::reduce;
use crate::collections::union_find::UnionFind;
use crate::log::Activity;
use smallvec::smallvec;

const SOURCE: Place = Place::new(0);
const SINK: Place = Place::new(1);

impl CausalMatrix {
    /// The reduced workflow net with this matrix's language.
    pub fn to_net(&self) -> PetriNet {
        reduce(self.unreduced_net(|task| self.label(task)))
    }

    /// The net in which every task, silent or not, stays a transition, labelled with the task's id.
    pub fn to_task_net(&self) -> PetriNet {
        reduce(self.unreduced_net(|task| Some(Activity::new(task.into()))))
    }

    /// The net before reduction. Its first transitions are the tasks, in order.
    pub fn unreduced_net(&self, label: impl Fn(TaskId) -> Option<Activity>) -> PetriNet {
        let subsets = SubsetPlaces::new(self);
        let mut transitions = Vec::with_capacity(4 * self.tasks.len());
        transitions.extend(self.ids().map(|task| Transition {
            label: label(task),
            inputs: smallvec![],
            outputs: smallvec![],
        }));
        transitions[usize::from(START)].inputs.push(SOURCE);
        transitions[usize::from(END)].outputs.push(SINK);

        let mut linked = UnionFind::new(subsets.places);
        let mut unpaired = Vec::new();
        subsets.for_each_link(|(from, output), (to, input)| {
            linked.unite(from, to);
            if !self.is_pair(input, output) {
                unpaired.push(from);
            }
        });
        let mut is_general = vec![false; subsets.places];
        unpaired.into_iter().for_each(|place| is_general[linked.find(place)] = true);
        let is_general: Vec<bool> = Place::below(subsets.places).map(|place| is_general[linked.find(place)]).collect();

        let mut places = subsets.places;
        for task in self.ids() {
            let general = |side| subsets.of(task, side).map(|(place, _)| place).filter(|&p| is_general[p]);
            transitions[usize::from(task)].inputs.extend(general(Side::Input));
            transitions[usize::from(task)].outputs.extend(general(Side::Output));
            for to in self.neighbours(task, Side::Output) {
                let inputs: Tokens = subsets.holding(task, Side::Output, to).map(|(place, _)| place).collect();
                if is_general[inputs[0]] {
                    let outputs = subsets.holding(to, Side::Input, task).map(|(place, _)| place).collect();
                    transitions.push(Transition { label: None, inputs, outputs });
                }
            }
            for (_, consumers) in subsets.of(task, Side::Output).filter(|&(place, _)| !is_general[place]) {
                // The first producer of a pair makes its place.
                for (_, producers) in subsets.of(consumers[0], Side::Input).filter(|(_, input)| input[0] == task) {
                    producers.iter().for_each(|&t| transitions[usize::from(t)].outputs.push(Place::new(places)));
                    consumers.iter().for_each(|&t| transitions[usize::from(t)].inputs.push(Place::new(places)));
                    places += 1;
                }
            }
        }
        for transition in &mut transitions[..self.tasks.len()] {
            transition.inputs.sort_unstable();
            transition.outputs.sort_unstable();
        }
        PetriNet {
            places: places as u32,
            transitions,
            initial_marking: smallvec![SOURCE],
            final_marking: smallvec![SINK],
        }
    }

    fn is_pair(&self, producers: &Subset, consumers: &Subset) -> bool {
        producers.iter().all(|&task| self.condition(task, Side::Output).contains(consumers))
            && consumers.iter().all(|&task| self.condition(task, Side::Input).contains(producers))
    }
}

/// Numbers the subsets of a matrix as places.
struct SubsetPlaces<'a> {
    matrix: &'a CausalMatrix,
    /// For each task, where the places of its subsets begin. Those of its outputs follow those of its inputs.
    first: Vec<usize>,
    places: usize,
}

impl<'a> SubsetPlaces<'a> {
    fn new(matrix: &'a CausalMatrix) -> Self {
        let mut places = SINK.index() + 1;
        let first = matrix.tasks.iter().map(|task| {
            let first = places;
            places += task.inputs.len() + task.outputs.len();
            first
        });
        Self { matrix, first: first.collect(), places }
    }

    fn of(&self, task: TaskId, side: Side) -> impl Iterator<Item = (Place, &'a Subset)> + use<'a> {
        let skipped = if side == Side::Output { self.matrix.condition(task, Side::Input).len() } else { 0 };
        (self.first[usize::from(task)] + skipped..).map(Place::new).zip(self.matrix.condition(task, side))
    }

    fn holding(&self, task: TaskId, side: Side, member: TaskId) -> impl Iterator<Item = (Place, &'a Subset)> + use<'a> {
        self.of(task, side).filter(move |(_, subset)| subset.binary_search(&member).is_ok())
    }

    /// Visits each output subset with each input subset that one of its arcs leads to.
    fn for_each_link(&self, mut visit: impl FnMut((Place, &'a Subset), (Place, &'a Subset))) {
        for task in self.matrix.ids() {
            for output in self.of(task, Side::Output) {
                for &to in output.1 {
                    self.holding(to, Side::Input, task).for_each(|input| visit(output, input));
                }
            }
        }
    }
}

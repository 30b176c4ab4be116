//! Which task of a causal net caused which, in an aligned case.
//!
//! The run is built on a net that keeps every task, and each token remembers the firing that made it. In
//! parallel branches this gives each task its real causes, which need not be the events just before it.

use crate::conform::align::run_builder::RunBuilder;
use crate::conform::align::runs::NetMove;
use crate::conform::align::tree::Move;
use crate::conform::outcome::Obstacle;
use crate::model::matrix::{CausalMatrix, TaskId};
use crate::model::petri::{PetriNet, Place};

/// A task's occurrence in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Firing {
    /// The task.
    pub task: TaskId,
    /// The position in the trace of the event that it performs. None for start, end, silent and skipped tasks.
    pub event: Option<u32>,
}

/// A case's way through a causal net.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flow {
    /// From start to end.
    pub firings: Vec<Firing>,
    /// The arcs taken, as indices into `firings` of cause and effect, in the order of their effects.
    pub links: Vec<(u32, u32)>,
}

/// Follows aligned cases through one sound causal net.
pub struct FlowTracer {
    /// Labelled with task ids.
    task_net: PetriNet,
    builder: RunBuilder,
    moves: Vec<NetMove>,
    /// Each token, with the firing that it stems from.
    tokens: Vec<(Place, u32)>,
}

impl FlowTracer {
    /// Takes time in the size of `matrix`.
    pub fn new(matrix: &CausalMatrix) -> Self {
        let task_net = matrix.to_task_net();
        let mut net = task_net.clone();
        net.transitions
            .iter_mut()
            .for_each(|t| t.label = t.label.and_then(|task| matrix.label(task.index() as TaskId)));
        Self { task_net, builder: RunBuilder::new(&net), moves: Vec::new(), tokens: Vec::new() }
    }

    /// The work done so far, in units of about a nanosecond.
    pub fn work(&self) -> u64 {
        self.builder.work()
    }

    /// The flow of an alignment with the matrix's net.
    pub fn flow(&mut self, alignment: &[Move]) -> Result<Flow, Obstacle> {
        let Self { task_net, builder, moves, tokens } = self;
        moves.clear();
        builder.complete(alignment, moves)?;
        tokens.clear();
        tokens.extend(task_net.initial_marking.iter().map(|&place| (place, 0)));
        let mut flow = Flow { firings: Vec::with_capacity(moves.len()), links: Vec::with_capacity(moves.len()) };
        let mut events = 0..;
        for &step in moves.iter() {
            let event = matches!(step, NetMove::Sync(_) | NetMove::Log(_)).then(|| events.next()).flatten();
            let Some(transition) = step.transition().map(|index| &task_net.transitions[index as usize]) else {
                continue;
            };
            let firing = flow.firings.len() as u32;
            let mut origin = 0;
            let known_links = flow.links.len();
            for &place in &transition.inputs {
                let oldest = tokens.iter().position(|token| token.0 == place).expect("the run is legal");
                origin = tokens.remove(oldest).1;
                if transition.label.is_some() && firing > 0 && !flow.links[known_links..].contains(&(origin, firing)) {
                    flow.links.push((origin, firing));
                }
            }
            if let Some(task) = transition.label {
                flow.firings.push(Firing { task: task.index() as TaskId, event });
                origin = firing;
            }
            tokens.extend(transition.outputs.iter().map(|&place| (place, origin)));
        }
        Ok(flow)
    }
}

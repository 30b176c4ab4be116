//! What the alignments of a particle say about where to change it: the cases that deviate, and how much each task and
//! arc is used. This takes the place of the paper's score for each activity.

use crate::collections::grouped::Grouped;
use crate::conform::align::flow::{Flow, FlowTracer};
use crate::conform::align::tree::AlignmentTree;
use crate::log::Variants;
use crate::model::matrix::{CausalMatrix, Side, TaskId};
use crate::random::Random;
use rand::RngExt;

/// Usage is counted on this many firings for each task.
const FIRINGS_PER_TASK: usize = 50;

/// A firing in one of the sampled cases.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub task: TaskId,
    /// Its latest cause and its earliest effect, as indices of occurrences. Start and end point to themselves.
    cause: u32,
    effect: u32,
}

impl Occurrence {
    pub fn neighbour(self, side: Side) -> usize {
        (if side == Side::Input { self.cause } else { self.effect }) as usize
    }
}

pub struct Guide {
    alignments: AlignmentTree,
    tracer: FlowTracer,
    /// Running sums over the variants of the fitness that each loses.
    losses: Vec<f64>,
    /// The sampled cases, one after another.
    pub occurrences: Vec<Occurrence>,
    /// The occurrences of each task.
    pub by_task: Grouped<u32, u32>,
    /// For each task, the task of each effect that it had.
    effects: Grouped<u32, TaskId>,
    flow_work: u64,
}

impl Guide {
    /// `alignments` are those of `log` with the net of `matrix`.
    pub fn new(matrix: &CausalMatrix, log: &Variants, alignments: AlignmentTree, random: &mut Random) -> Self {
        let loss = |(index, &cost): (usize, &u32)| {
            let variant = log.get(index);
            f64::from(variant.count) * f64::from(cost)
                / (variant.trace.len() as f64 + f64::from(alignments.shortest_run) + 1.0)
        };
        let losses = running_sums(alignments.costs.iter().enumerate().map(loss));
        let cases = running_sums(log.iter().map(|variant| f64::from(variant.count)));
        let mut tracer = FlowTracer::new(matrix);
        let (mut occurrences, mut links) = (Vec::new(), Vec::new());
        while occurrences.len() < FIRINGS_PER_TASK * matrix.tasks.len() {
            let Some(Ok(flow)) = draw(&cases, random).map(|variant| tracer.flow(&alignments.alignment(variant))) else {
                break;
            };
            let first = occurrences.len() as u32;
            occurrences.extend(flow.firings.iter().zip(first..).map(|(f, own)| Occurrence {
                task: f.task,
                cause: own,
                effect: own,
            }));
            for &(cause, effect) in flow.links.iter().rev() {
                let (cause, effect) = (first + cause, first + effect);
                occurrences[cause as usize].effect = effect;
                let known = &mut occurrences[effect as usize].cause;
                *known = if *known == effect { cause } else { cause.max(*known) };
                links.push((u32::from(occurrences[cause as usize].task), occurrences[effect as usize].task));
            }
        }
        let tasks = matrix.tasks.len();
        Self {
            flow_work: 60 * occurrences.len() as u64 + 1500 * tasks as u64 + 8 * log.len() as u64,
            by_task: Grouped::new(tasks, occurrences.iter().zip(0..).map(|(o, index)| (u32::from(o.task), index))),
            effects: Grouped::new(tasks, links.iter().copied()),
            alignments,
            tracer,
            losses,
            occurrences,
        }
    }

    /// The work done so far, in units of about a nanosecond.
    pub fn work(&self) -> u64 {
        self.flow_work + self.tracer.work()
    }

    /// A variant drawn by the fitness that it loses, with its flow.
    pub fn deviating(&mut self, random: &mut Random) -> Option<(usize, Flow)> {
        let variant = draw(&self.losses, random)?;
        let flow = self.tracer.flow(&self.alignments.alignment(variant)).ok()?;
        self.flow_work += 60 * flow.firings.len() as u64;
        Some((variant, flow))
    }

    /// How often `task` occurs in the sample.
    pub fn visits(&self, task: TaskId) -> usize {
        self.by_task.of(task.into()).len()
    }

    /// The share of the occurrences of `from` that take its arc to `to`.
    pub fn share(&self, from: TaskId, to: TaskId) -> f64 {
        let taken = self.effects.of(from.into()).iter().filter(|&&effect| effect == to).count();
        taken as f64 / self.visits(from).max(1) as f64
    }
}

fn running_sums(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sum = 0.0;
    weights
        .map(|weight| {
            sum += weight;
            sum
        })
        .collect()
}

fn draw(running_sums: &[f64], random: &mut Random) -> Option<usize> {
    let point = random.random::<f64>() * running_sums.last().filter(|&&total| total > 0.0)?;
    Some(running_sums.partition_point(|&sum| sum <= point).min(running_sums.len() - 1))
}

//! Each variant's way through a model of either kind, in the numbers of the saved model's nodes and arcs.
//!
//! In a net it is an optimal alignment, with each task linked to its causes. In an automaton it is the likeliest path.

use super::AnalysisError;
use crate::collections::grouped::Grouped;
use crate::conform::align::flow::FlowTracer;
use crate::conform::checker::{Checker, Effort};
use crate::log::Variants;
use crate::model::automaton::Automaton;
use crate::model::saved::{Model, SavedAutomaton, SavedNet};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// About half a minute's work.
const WORK_LIMIT: u64 = 30_000_000_000;

/// Some nodes and arcs of a model, by their indices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    /// Tasks or states.
    pub nodes: Vec<u32>,
    /// Arcs.
    pub arcs: Vec<u32>,
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Deed {
    /// The event at this position of the trace.
    Event(u32),
    /// Nothing, as at the start, the end or a silent task.
    #[default]
    Silent,
    /// The model demands an event that the case lacks.
    Skipped,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Visit {
    pub node: u32,
    pub deed: Deed,
}

/// An arc that is taken, between two of the variant's visits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hop {
    pub arc: u32,
    pub from: u32,
    pub to: u32,
}

/// The ways of all variants.
#[derive(Debug)]
pub struct Paths {
    pub(super) nodes: usize,
    pub(super) arcs: usize,
    pub(super) visits: Grouped<Visit>,
    /// In the order of the visits that they lead to.
    pub(super) hops: Grouped<Hop>,
    fits: Vec<bool>,
}

impl Paths {
    /// Leads `log` through `model`.
    pub fn new(model: &Model, log: &Variants) -> Result<Self, AnalysisError> {
        match model {
            Model::Net(net) => Self::through_net(net, log),
            Model::Automaton(automaton) => Self::through_automaton(automaton, log),
        }
    }

    fn empty(nodes: usize, arcs: usize) -> Self {
        Self { nodes, arcs, visits: Grouped::open(), hops: Grouped::open(), fits: Vec::new() }
    }

    fn add(&mut self, visits: &[Visit], links: &[(u32, u32)], arcs: &FxHashMap<(u32, u32), u32>, fits: bool) {
        visits.iter().for_each(|&visit| self.visits.push(visit));
        for &(from, to) in links {
            if let Some(&arc) = arcs.get(&(visits[from as usize].node, visits[to as usize].node)) {
                self.hops.push(Hop { arc, from, to });
            }
        }
        self.visits.close();
        self.hops.close();
        self.fits.push(fits);
    }

    fn through_net(saved: &SavedNet, log: &Variants) -> Result<Self, AnalysisError> {
        if !saved.sound {
            return Err(AnalysisError::Unsound);
        }
        let (mut matrix, names) = saved.to_matrix()?;
        for label in matrix.tasks.iter_mut().filter_map(|task| task.label.as_mut()) {
            *label = log.activity(&names[*label as usize]).unwrap_or(log.activities().len() as u32 + *label);
        }
        let net = matrix.to_net();
        let effort = Effort { work: WORK_LIMIT, ..Effort::default() };
        let alignments = Checker::new(&net, log, effort).align(log, 0..log.len())?.visible(&net);
        let arcs = saved.arcs.iter().map(|arc| (arc.from.into(), arc.to.into())).zip(0..).collect();
        let (mut paths, mut tracer) = (Self::empty(saved.tasks.len(), saved.arcs.len()), FlowTracer::new(&matrix));
        for (variant, &cost) in alignments.costs.iter().enumerate() {
            let flow = tracer.flow(&alignments.alignment(variant))?;
            let visits = flow.firings.iter().map(|firing| {
                let without_event = if matrix.label(firing.task).is_some() { Deed::Skipped } else { Deed::Silent };
                Visit { node: firing.task.into(), deed: firing.event.map_or(without_event, Deed::Event) }
            });
            paths.add(&visits.collect::<Vec<_>>(), &flow.links, &arcs, cost == 0);
        }
        Ok(paths)
    }

    fn through_automaton(saved: &SavedAutomaton, log: &Variants) -> Result<Self, AnalysisError> {
        let automaton = Automaton::load(saved, &mut log.activities().to_vec())?;
        let arcs = saved.arcs.iter().map(|arc| (arc.from, arc.to)).zip(0..).collect();
        let mut paths = Self::empty(saved.states.len(), saved.arcs.len());
        for variant in log.iter() {
            let states = automaton.likeliest_path(variant.trace).unwrap_or_default();
            let visits = states.iter().zip(0u32..).map(|(&node, step)| Visit {
                node,
                deed: if saved.states[node as usize].label.is_some() { Deed::Event(step - 1) } else { Deed::Silent },
            });
            let links: Vec<_> = (1..states.len() as u32).map(|to| (to - 1, to)).collect();
            paths.add(&visits.collect::<Vec<_>>(), &links, &arcs, !states.is_empty());
        }
        Ok(paths)
    }

    /// Whether the model allows exactly this variant.
    pub fn fits(&self, variant: usize) -> bool {
        self.fits[variant]
    }

    /// The nodes and arcs on the variant's way, with repeats. None if there is no such variant.
    pub fn way(&self, variant: usize) -> Option<Part> {
        (variant < self.fits.len()).then(|| Part {
            nodes: self.visits.of(variant as u32).iter().map(|visit| visit.node).collect(),
            arcs: self.hops.of(variant as u32).iter().map(|hop| hop.arc).collect(),
        })
    }

    /// Whether the variant's way meets `part`. A task that it skips does not count.
    pub fn passes(&self, variant: usize, part: &Part) -> bool {
        self.visits
            .of(variant as u32)
            .iter()
            .any(|visit| visit.deed != Deed::Skipped && part.nodes.contains(&visit.node))
            || self.hops.of(variant as u32).iter().any(|hop| part.arcs.contains(&hop.arc))
    }
}

//! An automaton and a log. A case's way is its likeliest path.

use super::paths::{Paths, PathsBuilder, Visit, VisitKind};
use super::{BoundModel, NoPaths};
use crate::conform::measures::relevance::{Relevance, relevance};
use crate::log::Variants;
use crate::model::automaton::Automaton;
use crate::model::flow_graph::FlowGraph;
use crate::model::named::NamedNet;
use crate::model::saved::{Model, SavedAutomaton};
use crate::model::vocabulary::Vocabulary;

pub(super) struct BoundAutomaton<'a> {
    saved: &'a SavedAutomaton,
    log: &'a Variants,
    automaton: Automaton,
    vocabulary: Vocabulary,
}

impl<'a> BoundAutomaton<'a> {
    pub fn new(saved: &'a SavedAutomaton, log: &'a Variants) -> Self {
        let (automaton, vocabulary) = Automaton::load(saved, log.activities());
        Self { saved, log, automaton, vocabulary }
    }

    fn likeliest_paths(&self) -> Paths {
        let Self { saved, log, automaton, .. } = self;
        let mut paths =
            PathsBuilder::new(saved.states.len(), saved.arcs.iter().map(|arc| (arc.from.into(), arc.to.into())));
        for variant in log.iter() {
            let states = automaton.likeliest_path(variant.trace).unwrap_or_default();
            let visits = states.iter().zip(0u32..).map(|(&state, step)| {
                let is_event = saved.states[state].label.is_some();
                let kind = if is_event { VisitKind::Event(step - 1) } else { VisitKind::Silent };
                Visit { node: state.into(), kind }
            });
            let links: Vec<_> = (1..states.len() as u32).map(|to| (to - 1, to)).collect();
            paths.add(&visits.collect::<Vec<_>>(), &links, !states.is_empty());
        }
        paths.finish()
    }
}

impl BoundModel for BoundAutomaton<'_> {
    fn petri_net(&self) -> NamedNet {
        self.automaton.to_named_net(self.vocabulary.names().to_vec())
    }

    fn flow_graph(&self) -> FlowGraph {
        FlowGraph::of_automaton(&self.automaton, self.vocabulary.names())
    }

    fn paths(&self) -> Result<Paths, NoPaths> {
        Ok(self.likeliest_paths())
    }

    /// The probabilities are part of the model, and stay.
    fn recounted(&self) -> Model {
        let Relevance { bits_per_trace, cases_left_out } = relevance(&self.automaton, self.log);
        let mut saved =
            SavedAutomaton { bits_per_trace, cases_left_out, held_out_bits_per_trace: None, ..self.saved.clone() };
        saved.states.iter_mut().for_each(|state| state.count = 0);
        saved.arcs.iter_mut().for_each(|arc| arc.count = 0);
        let paths = self.likeliest_paths();
        for (variant, index) in self.log.iter().zip(0..) {
            let count = u64::from(variant.count);
            paths.visits.of(index).iter().for_each(|visit| saved.states[visit.node as usize].count += count);
            paths.hops.of(index).iter().for_each(|hop| saved.arcs[hop.arc as usize].count += count);
        }
        Model::Automaton(saved)
    }

    fn automaton(&self) -> Option<(&Automaton, &[String])> {
        Some((&self.automaton, self.vocabulary.names()))
    }
}

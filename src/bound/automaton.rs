//! An automaton and a log. A case's way is its likeliest path.

use super::paths::{Paths, Visit, VisitKind};
use super::paths_builder::PathsBuilder;
use super::tally::{PartCounts, Tally};
use super::{BoundModel, NoPaths};
use crate::conform::measures::relevance::{Relevance, relevance};
use crate::log::{Activity, Variant, Variants};
use crate::model::automaton::{Automaton, END, START, activity};
use crate::model::flow_graph::FlowGraph;
use crate::model::likeliest::Step;
use crate::model::named::NamedNet;
use crate::model::saved::{Model, SavedAutomaton};
use crate::model::vocabulary::Vocabulary;
use rustc_hash::FxHashMap;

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

    fn labels(&self) -> Vec<Option<Activity>> {
        self.automaton.symbols().iter().map(|&symbol| activity(symbol)).collect()
    }

    /// What a tally of the paths gives, but for the cases of each part. A search counts a whole front of automata, and
    /// this is several times as fast.
    fn tally(&self) -> Tally {
        let Self { saved, log, automaton, .. } = self;
        let mut nodes = vec![PartCounts::default(); saved.states.len()];
        let (mut taken, mut fitting) = (vec![0; automaton.arcs().len()], 0);
        automaton.likeliest_ways(log, |variant, steps| {
            let count = u64::from(variant.count);
            fitting += count * u64::from(fits(variant, steps));
            for (index, step) in steps.iter().enumerate() {
                nodes[step.state].count += count;
                match step.arc {
                    None if step.state != END => nodes[step.state].out_of_place += count,
                    Some(arc) if step.depth == steps.get(index + 1).map_or(0, |before| before.depth) + 1 => {
                        taken[arc as usize] += count;
                    }
                    _ => {}
                }
            }
        });
        nodes[START].count = log.cases();
        let taken: FxHashMap<_, _> = automaton.arcs().iter().map(|arc| (arc.from, arc.to)).zip(taken).collect();
        let counts = |ends| PartCounts { count: taken.get(&ends).copied().unwrap_or(0), ..PartCounts::default() };
        Tally { nodes, arcs: saved.arcs.iter().map(|arc| counts((arc.from, arc.to))).collect(), fitting }
    }

    fn with_counts(&self, mut saved: SavedAutomaton) -> Model {
        let tally = self.tally();
        for (state, &counts) in saved.states.iter_mut().zip(&tally.nodes) {
            (state.count, state.counts) = (counts.count, counts.into());
        }
        saved.arcs.iter_mut().zip(&tally.arcs).for_each(|(arc, counts)| arc.count = counts.count);
        Model::Automaton(SavedAutomaton { fit: Some(tally.fit(&self.labels(), self.log, true)), ..saved })
    }
}

fn fits(variant: Variant, steps: &[Step]) -> bool {
    steps.len() == variant.trace.len() + 1 && steps.iter().all(|step| step.arc.is_some())
}

impl BoundModel for BoundAutomaton<'_> {
    fn petri_net(&self) -> NamedNet {
        self.automaton.to_named_net(self.vocabulary.names().to_vec())
    }

    fn flow_graph(&self) -> FlowGraph {
        FlowGraph::of_automaton(&self.automaton, self.vocabulary.names())
    }

    fn paths(&self) -> Result<Paths, NoPaths> {
        let arcs = self.saved.arcs.iter().map(|arc| (arc.from.into(), arc.to.into()));
        let (mut paths, mut visits, mut links) = (PathsBuilder::new(self.labels(), arcs), Vec::new(), Vec::new());
        self.automaton.likeliest_ways(self.log, |variant, steps| {
            visits.clear();
            links.clear();
            visits.push(Visit { node: START.into(), kind: VisitKind::Silent });
            for (step, index) in steps.iter().rev().zip(1..) {
                let kind = match step.arc {
                    _ if step.state == END => VisitKind::Silent,
                    Some(_) => VisitKind::Event(step.depth - 1),
                    None => VisitKind::OutOfPlace(step.depth - 1),
                };
                visits.push(Visit { node: step.state.into(), kind });
                links.extend(step.arc.map(|_| (index - 1, index)));
            }
            paths.add(variant.trace, &visits, &links, fits(variant, steps));
        });
        Ok(paths.finish())
    }

    fn counted(&self) -> Model {
        self.with_counts(self.saved.clone())
    }

    /// The probabilities are part of the model, and stay.
    fn recounted(&self) -> Model {
        let Relevance { bits_per_trace, cases_left_out } = relevance(&self.automaton, self.log);
        self.with_counts(SavedAutomaton {
            bits_per_trace,
            cases_left_out,
            held_out_bits_per_trace: None,
            ..self.saved.clone()
        })
    }

    fn automaton(&self) -> Option<(&Automaton, &[String])> {
        Some((&self.automaton, self.vocabulary.names()))
    }
}

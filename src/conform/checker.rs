//! Exact conformance checking for any net: the kernel where the state graph is small, and A* where it is not.

use crate::conform::align::astar::AStar;
use crate::conform::align::kernel::Aligner;
use crate::conform::align::run_builder::RunBuilder;
use crate::conform::align::runs::Alignments;
use crate::conform::align::tree::AlignmentTree;
use crate::conform::measures::lazy_precision::lazy_choices;
use crate::conform::measures::precision::{PrecisionMeter, RunTree};
use crate::conform::outcome::{Conformance, Obstacle};
use crate::conform::soundness::{Soundness, diagnose};
use crate::log::Variants;
use crate::model::language::Language;
use crate::model::petri::PetriNet;
use crate::model::state_graph::{Limits, StateGraph};
use std::ops::Range;

/// The kernel keeps an entry for each marking and each event of the longest trace.
const MAX_KERNEL_CELLS: usize = 1 << 23;
/// The prefixes times markings in one part, for the kernel.
const KERNEL_PART: u64 = 1 << 27;
/// The events in one part, for A*.
const SEARCH_PART: u64 = 2000;

/// How a check may spend its effort.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Nets with up to this many markings go to the kernel, whose tables grow with the square.
    pub kernel_markings: usize,
    /// The work after which A* and the soundness check give up, in units of about a nanosecond.
    pub work: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { kernel_markings: 2000, work: u64::MAX }
    }
}

/// Checks `log` against `net`, whose labels are the log's activities or numbers beyond them.
pub fn check(net: &PetriNet, log: &Variants, effort: Effort) -> Conformance {
    let mut checker = Checker::new(net, log, effort);
    let alignments = checker.align(log, 0..log.len());
    checker.conclude(log, alignments)
}

enum Engine {
    /// No language means that no run can be completed.
    Kernel(Option<Language>),
    AStar(Box<AStar>),
}

/// A check in steps. Any number of checkers may each [`align`](Self::align) some of the [`parts`](Self::parts), and
/// one of them [`conclude`](Self::conclude) from all of those, appended in order. The result is the same.
pub struct Checker {
    builder: RunBuilder,
    engine: Engine,
    soundness: Soundness,
}

impl Checker {
    /// Decides whether `net` is sound and which engine suits it. Every later call takes the same `log`.
    pub fn new(net: &PetriNet, log: &Variants, effort: Effort) -> Self {
        let mut builder = RunBuilder::new(net);
        let stubborn = &mut builder.stubborn;
        stubborn.work_limit = effort.work;
        let soundness = diagnose(stubborn);
        let states = effort.kernel_markings.min(MAX_KERNEL_CELLS / (log.longest() + 1));
        let may_be_small = !matches!(soundness, Soundness::Unbounded { .. } | Soundness::Unknown);
        let graph = may_be_small.then(|| StateGraph::explore(net, Limits { states, only_safe_and_live: false }).ok());
        let engine = if let Some(graph) = graph.flatten() {
            stubborn.work += 100 * graph.edges().items().len() as u64;
            Engine::Kernel(Language::new(net, &graph))
        } else {
            stubborn.work += 200 * states as u64;
            Engine::AStar(Box::new(AStar::new(stubborn, soundness.is_sound() == Some(false))))
        };
        Self { builder, engine, soundness }
    }

    /// Whether the net is sound, or why not.
    pub fn soundness(&self) -> &Soundness {
        &self.soundness
    }

    /// Whether the net is small enough for the kernel.
    pub fn uses_kernel(&self) -> bool {
        matches!(self.engine, Engine::Kernel(_))
    }

    /// Splits the variants into at least one range, each usually a small fraction of a second's work.
    pub fn parts(&self, log: &Variants) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut size) = (Vec::new(), 0, 0);
        for (index, variant) in log.iter().enumerate() {
            let (events, fresh) = (variant.trace.len() as u64, (variant.trace.len() - variant.shared) as u64);
            let (weight, full) = match &self.engine {
                Engine::Kernel(language) => {
                    (fresh * language.as_ref().map_or(0, Language::states) as u64 + 64 * events, KERNEL_PART)
                }
                Engine::AStar(_) => (events, SEARCH_PART),
            };
            if size >= full {
                parts.push(start..index);
                (start, size) = (index, 0);
            }
            size += weight;
        }
        parts.push(start..log.len());
        parts
    }

    /// Aligns the `variants` of `log` optimally.
    pub fn align(&mut self, log: &Variants, variants: Range<usize>) -> Result<Alignments, Obstacle> {
        let Self { builder, engine, .. } = self;
        let mut alignments = Alignments::default();
        match engine {
            Engine::Kernel(None) => return Err(Obstacle::CannotFinish),
            Engine::Kernel(Some(language)) => {
                let (mut tree, mut visible) = (AlignmentTree::default(), Vec::new());
                builder.stubborn.work += Aligner::default().align(language, &log.slice(variants), &mut tree);
                alignments.shortest_run = tree.shortest_run;
                for (variant, &cost) in tree.costs.iter().enumerate() {
                    tree.write_alignment(variant, &mut visible);
                    builder.complete(&visible, &mut alignments.moves)?;
                    alignments.close(cost);
                }
            }
            Engine::AStar(search) => {
                alignments.shortest_run = search.align(&mut builder.stubborn, &[], &mut Vec::new())?;
                for variant in variants {
                    let cost = search.align(&mut builder.stubborn, log.get(variant).trace, &mut alignments.moves)?;
                    alignments.close(cost);
                }
            }
        }
        Ok(alignments)
    }

    /// Measures the `alignments` of the whole of `log`.
    pub fn conclude(&mut self, log: &Variants, alignments: Result<Alignments, Obstacle>) -> Conformance {
        self.conclude_on(log, alignments, &mut RunTree::default())
    }

    /// The same, where A*'s choices are counted on `runs`.
    pub(crate) fn conclude_on(
        &mut self,
        log: &Variants,
        alignments: Result<Alignments, Obstacle>,
        runs: &mut RunTree,
    ) -> Conformance {
        let Self { builder: RunBuilder { stubborn, graph, .. }, engine, soundness } = self;
        let tree = alignments.as_ref().ok().map(|alignments| alignments.visible(&stubborn.net));
        let choices = tree.as_ref().filter(|_| *soundness == Soundness::Sound).and_then(|tree| {
            let from_table = match engine {
                Engine::Kernel(language) => PrecisionMeter::default().measure(language.as_ref()?, log, tree),
                Engine::AStar(_) => None,
            };
            from_table.or_else(|| lazy_choices(stubborn, graph, log, tree, runs).ok())
        });
        Conformance {
            soundness: soundness.clone(),
            cost: tree.as_ref().map(|tree| tree.total_cost(log)),
            fitness: tree.as_ref().map(|tree| tree.fitness(log)),
            choices,
            work: stubborn.work + choices.map_or(0, |choices| choices.work),
            alignments,
        }
    }
}

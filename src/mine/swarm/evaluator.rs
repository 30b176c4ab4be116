//! Checks that a candidate is sound, aligns it with a log or a sample, and asks the objective what it costs.

use super::objective::{Aligned, Costs, Objective};
use super::sample::Sample;
use crate::conform::align::tree::AlignmentTree;
use crate::conform::checker::{Checker, Effort};
use crate::conform::measures::quality::{Quality, Scorer};
use crate::conform::soundness::Soundness;
use crate::log::Variants;
use crate::model::language::Language;
use crate::model::matrix::CausalMatrix;
use crate::model::petri::PetriNet;
use crate::model::state_graph::{Abandoned, Limits, StateGraph};
use serde::{Deserialize, Serialize};

/// A net with so many more markings than places is left to A*.
const KERNEL_MARKINGS: usize = 3000;
/// The work that A* may take for each prefix of a large net's log.
const SEARCH_WORK_PER_PREFIX: u64 = 30_000;

/// What a net measures on a log or on a sample of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub costs: Costs,
    pub quality: Quality,
    /// Of the Petri net.
    pub arcs: u32,
    /// None if there are too many for the kernel.
    pub markings: Option<u32>,
}

/// A sound net with its measures on the whole log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    pub matrix: CausalMatrix,
    pub measures: Measures,
}

impl Particle {
    pub fn loss(&self) -> f64 {
        self.measures.costs.loss(None)
    }
}

/// A candidate that is ready to be measured.
pub struct Prepared<'a> {
    matrix: &'a CausalMatrix,
    net: PetriNet,
    /// With its markings. None for a net that is left to A*, whose soundness shows when it is measured.
    language: Option<(Language, u32)>,
}

#[derive(Default)]
pub struct Evaluator {
    scorer: Scorer,
}

impl Evaluator {
    /// The work done so far, in units of about a nanosecond.
    pub fn work(&self) -> u64 {
        self.scorer.work
    }

    /// Frees the memory of the last measuring, for the next island on this worker to use.
    pub fn rest(&mut self) {
        let work = self.work();
        *self = Self::default();
        self.spend(work);
    }

    pub fn spend(&mut self, work: u64) {
        self.scorer.work += work;
    }

    /// The alignments behind the last measures.
    pub fn take_alignments(&mut self) -> AlignmentTree {
        std::mem::take(&mut self.scorer.alignments)
    }

    /// None if the net is unsound, or has over `most_markings`.
    pub fn prepare<'a>(&mut self, matrix: &'a CausalMatrix, most_markings: Option<u32>) -> Option<Prepared<'a>> {
        let net = matrix.to_net();
        self.spend(150 * matrix.memberships() as u64);
        let kernel = KERNEL_MARKINGS + net.places as usize;
        let states = most_markings.map_or(kernel, |most| kernel.min(most as usize));
        let language = match StateGraph::explore(&net, Limits { states, only_safe_and_live: true }) {
            Ok(graph) => {
                self.spend(200 * graph.edges().items().len() as u64);
                Some((graph.is_sound(&net).then(|| Language::new(&net, &graph))??, graph.states() as u32))
            }
            Err(Abandoned::Flawed(markings)) => {
                self.spend(150 * markings as u64);
                return None;
            }
            Err(Abandoned::TooLarge) => {
                self.spend(250 * states as u64);
                most_markings.is_none().then_some(None)?
            }
        };
        Some(Prepared { matrix, net, language })
    }

    /// The net with its measures on `sample`, if it is sound.
    pub fn particle(&mut self, matrix: CausalMatrix, sample: &Sample, objective: &dyn Objective) -> Option<Particle> {
        let prepared = self.prepare(&matrix, None)?;
        Some(Particle { measures: self.measure(&prepared, sample, objective)?, matrix })
    }

    pub fn measure(&mut self, candidate: &Prepared, sample: &Sample, objective: &dyn Objective) -> Option<Measures> {
        let quality = match &candidate.language {
            Some((language, _)) => self.scorer.score(language, &sample.log),
            None => self.search(&candidate.net, &sample.log)?,
        };
        let Scorer { alignments, runs, work, .. } = &mut self.scorer;
        let arcs = candidate.net.arcs() as u32;
        let net = Aligned { matrix: candidate.matrix, arcs, sample, alignments, quality, runs };
        // A precision of 0 says that the choices could not be counted.
        (quality.precision > 0.0).then(|| Measures {
            costs: objective.costs(&net, work),
            quality,
            arcs,
            markings: candidate.language.as_ref().map(|language| language.1),
        })
    }

    fn search(&mut self, net: &PetriNet, log: &Variants) -> Option<Quality> {
        let work = SEARCH_WORK_PER_PREFIX * (log.prefixes() as u64 + 1000);
        let mut checker = Checker::new(net, log, Effort { kernel_markings: 0, work });
        if *checker.soundness() != Soundness::Sound {
            self.spend(10_000 * net.arcs() as u64);
            return None;
        }
        let alignments = checker.align(log, 0..log.len());
        let result = checker.conclude_on(log, alignments, &mut self.scorer.runs);
        self.spend(result.work);
        self.scorer.alignments = result.alignments.as_ref().ok()?.visible(net);
        result.quality()
    }
}

//! Measures candidates: first on small samples of the log, which rule most of them out, and then exactly.

use super::goal::{Measures, Objective, Particle, deviations};
use crate::conform::align::tree::AlignmentTree;
use crate::conform::checker::{Checker, Effort};
use crate::conform::measures::quality::{Quality, Scorer};
use crate::conform::soundness::Soundness;
use crate::log::Variants;
use crate::model::language::Language;
use crate::model::matrix::CausalMatrix;
use crate::model::petri::PetriNet;
use crate::model::state_graph::{Abandoned, Limits, StateGraph};
use crate::random::{Draw, Random};

/// Nets with more markings are too slow for the kernel to steer by.
const KERNEL_MARKINGS: usize = 300;
/// The work that A* may take for each prefix of a large net's log.
const SEARCH_WORK_PER_PREFIX: u64 = 30_000;

/// A search on a larger log works on a sample of this size.
pub const MOST_PREFIXES: usize = 150_000;
/// Each sample is this many times smaller than the next, down to so many events and so many cases.
const SAMPLE_RATIO: usize = 5;
const SAMPLE_EVENTS: usize = 1000;
const SAMPLE_CASES: usize = 40;

/// A log or a sample of it.
pub struct Level {
    pub log: Variants,
    events: Vec<u64>,
    cases: f64,
}

impl Level {
    pub fn new(log: Variants) -> Self {
        Self { events: log.events_by_activity(), cases: log.cases() as f64, log }
    }

    /// Ever larger samples, each several times cheaper than the next, and the last than `log`.
    pub fn samples(&self, random: &mut Random) -> Vec<Self> {
        let log = &self.log;

        let smallest = SAMPLE_EVENTS.max(SAMPLE_CASES * (log.events() / log.cases()) as usize);
        let budgets = std::iter::successors(Some(log.prefixes() / SAMPLE_RATIO), |budget| Some(budget / SAMPLE_RATIO));
        let mut samples: Vec<Self> =
            budgets.take_while(|&events| events >= smallest).map(|events| Self::sample(log, events, random)).collect();
        samples.reverse();
        samples
    }

    /// A sample of a log that is too large for a search to measure many nets on.
    pub fn sample_if_too_large(log: &Variants, random: &mut Random) -> Option<Self> {
        (log.prefixes() > MOST_PREFIXES).then(|| Self::sample(log, MOST_PREFIXES, random))
    }

    /// Keeps the frequent variants, and lets each rare one that is drawn stand for several.
    fn sample(log: &Variants, events: usize, random: &mut Random) -> Self {
        let share = |count: u32, weight: u32| f64::from(count.min(weight)) / f64::from(weight);
        let expected = |weight| log.iter().map(|v| share(v.count, weight) * v.trace.len() as f64).sum::<f64>();
        // A larger weight could leave the sample empty.
        let most = log.cases().min(u64::from(u32::MAX / 2)) as u32;
        let mut weight = 1;
        while weight < most && expected(weight) > events as f64 {
            weight = (weight + weight.div_ceil(3)).min(most);
        }
        // Systematic sampling spreads the draws evenly over the sorted variants.
        let mut credit = (random.below(1000) as f64 + 0.5) / 1000.0;
        let drawn = log.iter().filter(|variant| {
            credit += share(variant.count, weight);
            let is_drawn = credit >= 1.0;
            credit -= f64::from(u8::from(is_drawn));
            is_drawn
        });
        Self::new(log.with_traces(drawn.map(|variant| (variant.trace, variant.count.max(weight)))))
    }
}

/// A sound candidate, ready to be measured.
pub struct Prepared {
    net: PetriNet,
    links: u32,
    tasks: u32,
    extra_tasks: u32,
    /// None for a net that is left to A*.
    language: Option<Language>,
}

#[derive(Default)]
pub struct Judge {
    scorer: Scorer,
}

impl Judge {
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

    /// None if the net is unsound, or large and not wanted so. A large net's soundness shows when it is measured.
    pub fn prepare(&mut self, matrix: &CausalMatrix, may_be_large: bool) -> Option<Prepared> {
        let net = matrix.to_net();
        let links = matrix.memberships() as u32 / 2;
        self.spend(300 * u64::from(links));
        let states = KERNEL_MARKINGS + net.places as usize;
        let language = match StateGraph::explore(&net, Limits { states, only_safe_and_live: true }) {
            Ok(graph) => {
                self.spend(200 * graph.edges().items().len() as u64);
                Some(graph.is_sound(&net).then(|| Language::new(&net, &graph))??)
            }
            Err(Abandoned::Flawed(markings)) => {
                self.spend(150 * markings as u64);
                return None;
            }
            Err(Abandoned::TooLarge) => {
                self.spend(250 * states as u64);
                may_be_large.then_some(None)?
            }
        };
        Some(Prepared {
            net,
            links,
            tasks: matrix.tasks.len() as u32,
            extra_tasks: matrix.extra_tasks() as u32,
            language,
        })
    }

    /// The net with its measures on `level`, if it is sound.
    pub fn particle(&mut self, matrix: CausalMatrix, level: &Level, objective: &Objective) -> Option<Particle> {
        let prepared = self.prepare(&matrix, true)?;
        Some(Particle { measures: self.measure(&prepared, level, objective)?, matrix })
    }

    pub fn measure(&mut self, candidate: &Prepared, level: &Level, objective: &Objective) -> Option<Measures> {
        let Level { log, events, cases } = level;
        let quality = match &candidate.language {
            Some(language) => self.scorer.score(language, log),
            None => self.search(&candidate.net, log)?,
        };
        let Scorer { alignments, choices, .. } = &self.scorer;
        Some(Measures {
            quality,
            unexplained: objective.unexplained(events, &alignments.unmatched_events(log)),
            choice_bits: choices.bits / cases,
            even_choice_bits: choices.even_bits / cases,
            deviations: log
                .iter()
                .zip(&alignments.costs)
                .map(|(v, &cost)| f64::from(v.count) * deviations(cost))
                .sum::<f64>()
                / cases,
            arcs: candidate.net.arcs() as u32,
            links: candidate.links,
            tasks: candidate.tasks,
            extra_tasks: candidate.extra_tasks,
            is_small: candidate.language.is_some(),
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
        let result = checker.conclude(log, alignments);
        self.spend(result.work);
        self.scorer.alignments = result.alignments.as_ref().ok()?.visible(net);
        self.scorer.choices = result.choices?;
        result.quality()
    }
}

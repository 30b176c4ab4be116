//! How alike two models are: by the four measures of the Genetic Miner, PSOMiner's formula 15, and their languages.
//!
//! All go by the activities' names, so silent steps and repeated labels count only through what they connect and
//! allow. Neither model need be sound.

mod aligned;
mod behaviour;
mod language;
mod structure;

pub use language::{Difference, Role};

use crate::conform::checker::{Effort, check};
use crate::conform::measures::quality::Quality;
use crate::conform::outcome::Obstacle;
use crate::conform::soundness::{Soundness, soundness};
use crate::conform::states::lazy_graph::LazyGraph;
use crate::conform::states::lazy_sets::LazySets;
use crate::conform::states::stubborn_sets::StubbornSets;
use crate::log::{Variant, Variants};
use crate::model::named::NamedNet;
use crate::simulate::{SimulateOptions, simulate};
use serde::Serialize;

/// The work that each model may take for each question about its behaviour, in units of about a nanosecond.
const WORK: u64 = 500_000_000;
/// Replay gets this much more for each prefix of the log.
const WORK_PER_PREFIX: u64 = 20_000;
/// Sound models give up on forced firings sooner, since alignments can stand in: after this work, or these tokens.
const FORCING_WORK: u64 = WORK / 10;
const FORCED_TOKENS: usize = 200;
const SAMPLED_RUNS: u32 = 200;

/// How a mined model compares with a reference. Every figure is exact, or absent with a warning that says why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ModelComparison {
    /// BP: of the activities that the mined model enables before an event, the share that the reference enables too.
    pub behavioural_precision: Option<f64>,
    /// BR: the same share of those that the reference enables.
    pub behavioural_recall: Option<f64>,
    /// SP: the share of the mined model's arcs that the reference has too.
    pub structural_precision: Option<f64>,
    /// SR: the same share of the reference's arcs.
    pub structural_recall: Option<f64>,
    /// Formula 15: the mean of the behavioural and the structural F-score.
    pub f_score: Option<f64>,
    /// Whether both can complete exactly the same traces.
    pub same_language: Option<bool>,
    /// If not, a trace that only one of them can complete. It is a shortest one, unless a warning says otherwise.
    pub difference: Option<Difference>,
    /// What could not be decided, and what the models' files hold that the nets do not.
    pub warnings: Vec<String>,
}

/// Compares `mined` with `reference`. Behaviour is measured on `log`, or else on the reference's default play-out.
pub fn compare(reference: &NamedNet, mined: &NamedNet, log: Option<&Variants>) -> ModelComparison {
    let mut warnings = [&reference.warnings[..], &mined.warnings].concat();
    let models = on_one_alphabet(reference, mined, log.map_or(&[], Variants::activities));
    let names = &models[0].activities;
    let mut noted = |cause: String| warnings.push(cause);

    let played;
    let log = match log {
        Some(log) => Ok(log),
        None => {
            played = simulate(&models[0], &SimulateOptions::default()).map(|cases| cases.variants());
            played.as_ref().map_err(|error| format!("give a log, as the reference yields none. {error}"))
        }
    };
    let behaviour = log.and_then(|log| {
        let measured = behavioural_overlap(&models, &log.over(names), &mut noted);
        measured.map_err(|_| "a model has too many markings.")?.ok_or("there are no events to measure on.".to_owned())
    });
    let behaviour = behaviour.map_err(|cause| noted(format!("There are no behavioural figures: {cause}"))).ok();

    let structure = structure::overlap(&models[0].net, &models[1].net);
    if structure.is_none() {
        noted("There are no structural figures: a causal matrix holds at most 65,533 transitions.".into());
    }
    let difference = difference(&models, &mut noted);
    ModelComparison {
        behavioural_precision: behaviour.map(|overlap| overlap.precision),
        behavioural_recall: behaviour.map(|overlap| overlap.recall),
        structural_precision: structure.map(|overlap| overlap.precision),
        structural_recall: structure.map(|overlap| overlap.recall),
        f_score: behaviour
            .zip(structure)
            .map(|(behaviour, structure)| (behaviour.f_score() + structure.f_score()) / 2.0),
        same_language: difference.as_ref().map(Option::is_none),
        difference: difference.flatten(),
        warnings,
    }
}

/// By the published replay or, where that takes too long for sound models, by alignments.
fn behavioural_overlap(
    models: &[NamedNet; 2],
    log: &Variants,
    noted: &mut impl FnMut(String),
) -> Result<Option<Overlap>, Obstacle> {
    let work = WORK + WORK_PER_PREFIX * log.prefixes() as u64;
    if models.iter().any(|model| soundness(&model.net, WORK) != Soundness::Sound) {
        return with_sets(models, work, |sets| behaviour::overlap(sets, log, usize::MAX));
    }
    with_sets(models, FORCING_WORK, |sets| behaviour::overlap(sets, log, FORCED_TOKENS)).or_else(|_| {
        let effort = Effort { work, ..Effort::default() };
        let [reference, mined] =
            models.each_ref().map(|model| check(&model.net, log, effort).alignments.map(|all| all.visible(&model.net)));
        let alignments = [reference?, mined?];
        let overlap = with_sets(models, work, |sets| aligned::overlap(sets, log, &alignments))?;
        if alignments.iter().any(|tree| tree.total_cost(log) > 0) {
            noted("The log deviates too much to force its events through the models, so each follows its optimal alignments.".into());
        }
        Ok(overlap)
    })
}

/// None if it stays open whether there is one. Where the search gives up, random runs may still show one.
fn difference(models: &[NamedNet; 2], noted: &mut impl FnMut(String)) -> Option<Option<Difference>> {
    let names = &models[0].activities;
    if models[0].net == models[1].net {
        return Some(None);
    }
    if let Ok(shortest) = with_sets(models, WORK, |sets| language::shortest_difference(sets, names)) {
        return Some(shortest);
    }
    let options = SimulateOptions { cases: SAMPLED_RUNS, ..SimulateOptions::default() };
    let runs = models.iter().filter_map(|model| simulate(model, &options).ok()).flat_map(|cases| cases.traces);
    let sampled =
        with_sets(models, WORK, |sets| language::difference_among(sets, runs.collect(), names)).ok().flatten();
    let open = if sampled.is_some() { "a shorter trace sets them apart" } else { "their languages are the same" };
    noted(format!("The models have too many markings to tell whether {open}."));
    sampled.map(Some)
}

/// Renumbers both models over one sorted list, which holds a log's `activities` too.
fn on_one_alphabet(reference: &NamedNet, mined: &NamedNet, activities: &[String]) -> [NamedNet; 2] {
    let known = |models: &[&NamedNet]| {
        let mut names = activities.to_vec();
        for model in models {
            names.extend(model.net.labels().into_iter().map(|label| model.activities[label].clone()));
        }
        names.sort_unstable();
        names.dedup();
        names
    };
    // Each meets the other's spelling, since either may be the one that writes `Pay+complete` for `Pay`.
    let mined = mined.clone().over(activities);
    let reference = reference.clone().over(&known(&[&mined]));
    let mined = mined.over(&known(&[&reference]));
    let names = known(&[&reference, &mined]);
    [reference.over(&names), mined.over(&names)]
}

fn with_sets<T>(
    models: &[NamedNet; 2],
    work: u64,
    ask: impl FnOnce(&mut [LazySets; 2]) -> Result<T, Obstacle>,
) -> Result<T, Obstacle> {
    let [mut reference, mut mined] = models.each_ref().map(|model| {
        let mut stubborn = StubbornSets::new(&model.net);
        stubborn.work_limit = work;
        (LazyGraph::new(&stubborn), stubborn)
    });
    ask(&mut [LazySets::new(&mut reference.1, &mut reference.0)?, LazySets::new(&mut mined.1, &mut mined.0)?])
}

/// What two sets share, as a part of the mined model's and of the reference's.
#[derive(Clone, Copy, Debug, Default)]
struct Overlap {
    precision: f64,
    recall: f64,
}

impl Overlap {
    /// Of two sorted sets. Two empty ones agree fully, and one alone not at all.
    fn of<T: Ord>(reference: &[T], mined: &[T]) -> Self {
        if reference == mined {
            return Self { precision: 1.0, recall: 1.0 };
        }
        let shared = mined.iter().filter(|item| reference.binary_search(item).is_ok()).count() as f64;
        Self { precision: shared / mined.len().max(1) as f64, recall: shared / reference.len().max(1) as f64 }
    }

    fn plus(self, other: Self) -> Self {
        Self { precision: self.precision + other.precision, recall: self.recall + other.recall }
    }

    fn f_score(self) -> f64 {
        Quality { fitness: self.recall, precision: self.precision }.f_score()
    }
}

/// The mean over the events of a case, and then over the cases that have any.
#[derive(Default)]
struct CaseMean {
    total: Overlap,
    cases: f64,
}

impl CaseMean {
    /// `sum` is over the variant's events.
    fn add(&mut self, variant: Variant, sum: Overlap) {
        if !variant.trace.is_empty() {
            let (cases, events) = (f64::from(variant.count), variant.trace.len() as f64);
            self.total.precision += cases * (sum.precision / events);
            self.total.recall += cases * (sum.recall / events);
            self.cases += cases;
        }
    }

    fn value(&self) -> Option<Overlap> {
        let Self { total, cases } = *self;
        (cases > 0.0).then(|| Overlap { precision: total.precision / cases, recall: total.recall / cases })
    }
}

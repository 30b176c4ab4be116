//! Plays a net out into a log, with the noise of the PSOMiner paper.
//!
//! Each case starts in the initial marking and fires one enabled transition after another, drawn by the net's weights
//! or else with equal chances. A step costs time in the transitions that the marked places feed. The noise has a
//! generator of its own, so a noisy log is the clean log of the same seed with some of its cases changed.

use crate::conform::flaw::Flaw;
use crate::conform::soundness::{Soundness, soundness};
use crate::log::{Activity, Attribute, Codes, EventLog, Rows, Times, Variants};
use crate::model::named::NamedNet;
use crate::model::state_graph::{candidates, fire};
use crate::random::{Draw, Random, seeded};
use serde::Deserialize;

const MOST_CASES: u32 = 1_000_000;
const MOST_EVENTS: usize = 5_000_000;
/// Steps are firings, silent ones included.
const MOST_STEPS_IN_A_CASE: usize = 100_000;
const MOST_STEPS: usize = 50_000_000;
/// The work after which soundness is left open, in units of about a nanosecond. A case that gets stuck still shows.
const SOUNDNESS_WORK: u64 = 500_000_000;

/// Far from the streams of the miners' islands, so that one seed can decide both a log and its search.
const RUN_STREAM: u32 = 1 << 30;
const NOISE_STREAM: u32 = RUN_STREAM + 1;

/// 2000-01-01 and one minute, in microseconds.
const FIRST_TIME: f64 = 946_684_800e6;
const TIME_STEP: f64 = 60e6;

/// What a user may choose about a play-out. The same options on the same net give the same log.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SimulateOptions {
    /// The number of cases. The default is 1,000.
    pub cases: u32,
    /// The chance that a case gets one swap of neighbours, one inserted event or one removed event. The default is 0.
    pub noise: f64,
    /// The seed of all randomness. The default is 1.
    pub seed: u32,
}

impl Default for SimulateOptions {
    fn default() -> Self {
        Self { cases: 1000, noise: 0.0, seed: 1 }
    }
}

/// Why a net cannot be played out.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SimulateError {
    /// There are no cases, or too many.
    #[error("The number of cases must be from 1 to a million.")]
    Cases,
    /// The noise is no probability.
    #[error("The noise must be a share from 0 to 1, such as 0.1 for a tenth of the cases.")]
    Noise,
    /// The net is not sound, for this reason.
    #[error("The model is not sound, so it cannot be played out. {0}")]
    Unsound(String),
    /// A case would go on for too long.
    #[error("A case had not ended after 100,000 steps: the model's loops are all but endless.")]
    Endless,
    /// The log would be too large. This many cases were complete.
    #[error("A simulated log holds at most 5 million events from 50 million steps, which is {0} cases of this model.")]
    TooLarge(usize),
}

/// Simulated cases, in the order in which they were played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Simulated {
    /// The names that the traces index.
    pub activities: Vec<String>,
    /// A trace for each case.
    pub traces: Vec<Vec<Activity>>,
}

/// Plays the sound net `model` out.
pub fn simulate(model: &NamedNet, options: &SimulateOptions) -> Result<Simulated, SimulateError> {
    if !(1..=MOST_CASES).contains(&options.cases) {
        return Err(SimulateError::Cases);
    }
    if !(0.0..=1.0).contains(&options.noise) {
        return Err(SimulateError::Noise);
    }
    refuse_if_unsound(model, &soundness(&model.net, SOUNDNESS_WORK))?;
    let mut traces = play(model, options.cases as usize, &mut seeded(options.seed, RUN_STREAM))?;
    let (labels, random) = (model.net.labels(), &mut seeded(options.seed, NOISE_STREAM));
    for trace in &mut traces {
        if random.chance(options.noise) {
            disturb(trace, &labels, random);
        }
    }
    Ok(Simulated { activities: model.activities.clone(), traces })
}

fn refuse_if_unsound(model: &NamedNet, soundness: &Soundness) -> Result<(), SimulateError> {
    Flaw::new(model, soundness).map_or(Ok(()), |flaw| Err(SimulateError::Unsound(flaw.reason)))
}

fn play(model: &NamedNet, cases: usize, random: &mut Random) -> Result<Vec<Vec<Activity>>, SimulateError> {
    let (net, candidates) = (&model.net, candidates(&model.net));
    let weight = |&id: &u32| model.weights.get(id as usize).copied().unwrap_or(1.0);
    let (mut traces, mut events, mut steps) = (Vec::with_capacity(cases), 0, 0);
    let (mut next, mut enabled, mut run) = (Vec::new(), Vec::new(), Vec::new());
    while traces.len() < cases {
        let mut marking = net.initial_marking.to_vec();
        run.clear();
        loop {
            let places = marking.chunk_by(|a, b| a == b).map(|tokens| tokens[0]).chain([net.next_place()]);
            enabled.clear();
            enabled.extend(places.flat_map(|place| candidates.of(place)));
            enabled.retain(|&id| fire(&marking, &net.transitions[id as usize], &mut next));
            // Where a net can go on from its final marking, ending is one more choice.
            let is_final = marking[..] == net.final_marking[..];
            if is_final && random.below(enabled.len() + 1) == 0 {
                break;
            }
            if enabled.is_empty() {
                refuse_if_unsound(model, &Soundness::Deadlock { run: run.clone(), places: marking[..].into() })?;
            }
            let drawn = random.roulette(enabled.iter().map(weight)).unwrap_or_else(|| random.below(enabled.len()));
            fire(&marking, &net.transitions[enabled[drawn] as usize], &mut next);
            std::mem::swap(&mut marking, &mut next);
            run.push(enabled[drawn]);
            if run.len() > MOST_STEPS_IN_A_CASE {
                return Err(SimulateError::Endless);
            }
        }
        let trace: Vec<Activity> = run.iter().filter_map(|&id| net.transitions[id as usize].label).collect();
        (events, steps) = (events + trace.len(), steps + run.len());
        if events > MOST_EVENTS || steps > MOST_STEPS {
            return Err(SimulateError::TooLarge(traces.len()));
        }
        traces.push(trace);
    }
    Ok(traces)
}

/// Swaps two different neighbours, inserts one of the `labels` or removes an event, among what `trace` allows.
fn disturb(trace: &mut Vec<Activity>, labels: &[Activity], random: &mut Random) {
    let swaps: Vec<usize> = (1..trace.len()).filter(|&at| trace[at - 1] != trace[at]).collect();
    let possible = [swaps.len(), labels.len(), trace.len()].map(|choices| choices.min(1) as f64);
    match random.roulette(possible.into_iter()) {
        Some(0) => {
            let at = swaps[random.below(swaps.len())];
            trace.swap(at - 1, at);
        }
        Some(1) => trace.insert(random.below(trace.len() + 1), labels[random.below(labels.len())]),
        Some(_) => drop(trace.remove(random.below(trace.len()))),
        None => {}
    }
}

impl Simulated {
    /// The distinct traces with their counts.
    pub fn variants(&self) -> Variants {
        Variants::new(&self.activities, self.traces.iter().map(|trace| (trace.as_slice(), 1)))
    }

    /// The log, with its cases numbered from 1. Many tools need times, so the events follow a minute apart.
    pub fn into_log(self) -> EventLog {
        let count = self.traces.iter().map(Vec::len).sum();
        let column = |values: Vec<String>, codes: &mut dyn Iterator<Item = u32>| Attribute {
            codes: Codes::collect(values.len(), codes),
            values,
            ..Attribute::default()
        };
        let ids = (1..=self.traces.len()).map(|case| case.to_string()).collect();
        let rows = Rows {
            count,
            cases: column(ids, &mut self.traces.iter().zip(1..).flat_map(|(trace, id)| trace.iter().map(move |_| id))),
            activities: column(self.activities, &mut self.traces.iter().flatten().map(|&a| u32::from(a) + 1)),
            ends: Times {
                micros: (0..count).map(|event| FIRST_TIME + TIME_STEP * event as f64).collect(),
                ..Times::default()
            },
            ..Rows::default()
        };
        rows.into_log([]).0
    }
}

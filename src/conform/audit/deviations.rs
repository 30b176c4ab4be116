//! Sums up the deviations in a log's alignments: where in the net they happen, and what kind they are.

use crate::conform::align::runs::{Alignments, NetMove};
use crate::conform::align::tree::Move;
use crate::log::{Activity, Variants};
use crate::model::named::NamedNet;
use crate::model::petri::{PetriNet, Place};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How a case treats one activity otherwise than the model asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum DeviationKind {
    /// The model needs it, and the case lacks it.
    Skipped,
    /// The case has it, and the model's run does not.
    Unexpected,
    /// It is skipped at one point and unexpected at another.
    Moved,
    /// The case has it more often than the model's run.
    Repeated,
}

/// One kind of deviation with one activity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pattern {
    /// What happens.
    pub kind: DeviationKind,
    /// To which activity.
    pub activity: String,
    /// The cases in which it does.
    pub cases: u64,
    /// How often, in all.
    pub times: u64,
}

/// What the alignments do with one transition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Usage {
    /// Every firing.
    pub fired: u64,
    /// The visible firings without an event.
    pub skipped: u64,
}

/// Events that the model does not perform, by the place that the step before them marked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Stray {
    /// Where the model was.
    pub place: Place,
    /// What happened.
    pub activity: String,
    /// How often.
    pub times: u64,
}

/// The deviations of a whole log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deviations {
    /// With the most cases first.
    pub patterns: Vec<Pattern>,
    /// For each transition.
    pub usage: Vec<Usage>,
    /// The commonest first.
    pub strays: Vec<Stray>,
}

impl Deviations {
    pub(super) fn new(model: &NamedNet, log: &Variants, alignments: &Alignments) -> Self {
        let net = &model.net;
        let mut usage = vec![Usage::default(); net.transitions.len()];
        let mut patterns: BTreeMap<(Activity, DeviationKind), (u64, u64)> = BTreeMap::new();
        let mut strays: BTreeMap<(Place, Activity), u64> = BTreeMap::new();
        for (index, variant) in log.iter().enumerate() {
            let (moves, count) = (alignments.of(index), u64::from(variant.count));
            let mut place = net.initial_marking.first().copied().unwrap_or_default();
            for &step in moves {
                if let NetMove::Log(activity) = step {
                    *strays.entry((place, activity)).or_default() += count;
                } else if let Some(transition) = step.transition().map(|id| id as usize) {
                    usage[transition].fired += count;
                    usage[transition].skipped += count * u64::from(matches!(step, NetMove::Model(_)));
                    place = net.transitions[transition].outputs.first().copied().unwrap_or(place);
                }
            }
            for (activity, kind, times) in patterns_in(net, moves) {
                let (all_cases, all_times) = patterns.entry((activity, kind)).or_default();
                *all_cases += count;
                *all_times += count * times;
            }
        }
        let name = |activity: Activity| model.activities[activity].clone();
        let mut patterns: Vec<_> = (patterns.into_iter())
            .map(|((activity, kind), (cases, times))| Pattern { kind, activity: name(activity), cases, times })
            .collect();
        patterns.sort_by_key(|pattern| Reverse(pattern.cases));
        let mut strays: Vec<_> =
            strays.into_iter().map(|((place, event), times)| Stray { place, activity: name(event), times }).collect();
        strays.sort_by_key(|stray| Reverse(stray.times));
        Self { patterns, usage, strays }
    }
}

/// The patterns in one alignment, each with how often it occurs.
pub(crate) fn patterns_in(net: &PetriNet, moves: &[NetMove]) -> Vec<(Activity, DeviationKind, u64)> {
    let visible = || moves.iter().filter_map(|step| step.visible(net));
    // For each activity that deviates, its skips, its unexpected events and whether any event is matched.
    let mut counts: BTreeMap<Activity, (u64, u64, bool)> = BTreeMap::new();
    for step in visible() {
        match step {
            Move::Model(activity) => counts.entry(activity).or_default().0 += 1,
            Move::Log(activity) => counts.entry(activity).or_default().1 += 1,
            Move::Sync(_) => {}
        }
    }
    for step in visible() {
        if let Move::Sync(activity) = step {
            counts.entry(activity).and_modify(|count| count.2 = true);
        }
    }
    let classify = |(activity, (skipped, unexpected, matched)): (Activity, (u64, u64, bool))| {
        let moved = skipped.min(unexpected);
        let extra = if matched || moved > 0 { DeviationKind::Repeated } else { DeviationKind::Unexpected };
        [
            (activity, DeviationKind::Moved, moved),
            (activity, DeviationKind::Skipped, skipped - moved),
            (activity, extra, unexpected - moved),
        ]
    };
    counts.into_iter().flat_map(classify).filter(|&(_, _, times)| times > 0).collect()
}

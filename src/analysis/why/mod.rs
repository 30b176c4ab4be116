//! Why some cases have an outcome: the few combinations of conditions under which it is commonest.
//!
//! This is subgroup discovery. Half of the cases, chosen by their ids, are searched with a beam for the conjunction
//! whose rate differs most surely from the rest, by the G test. Each of its conditions costs twice the logarithm of the
//! number that there are to choose from, which is about what the best of so many gains by chance. The other half then
//! judges it. Its cases are set aside, and the search runs again on the rest, so that no finding repeats another.
//!
//! A set of cases is a row of bits, so a round costs the beam's width times the conditions times the cases over 64.

mod conditions;
mod sets;

use super::filter::Filter;
use super::measure::CaseMeasure;
use super::mentions::Mentions;
use super::{NoAnswer, Selection, ranked};
use crate::json::require;
use crate::random::seeded;
use conditions::{Condition, Gatherer};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use sets::{Bits, Tally, bits_of, both, not};

const MOST_CAUSES: usize = 5;
const MOST_CONDITIONS: usize = 3;
const BEAM: usize = 24;

/// In standard errors on the unseen half: below the one a finding is dropped, and below the other it may be chance.
const BORNE_OUT: f64 = 2.0;
const SURE: f64 = 3.0;

/// The outcome that a measure is over a target.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WhyQuery {
    /// The default is the duration.
    pub measure: CaseMeasure,
    /// A time or an attribute needs one. For others the default is 0, as in "has rework".
    pub target: Option<f64>,
}

/// Conditions under which the outcome is commoner.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cause {
    /// The conditions.
    pub filters: Vec<Filter>,
    /// The judged cases that meet them all.
    pub cases: u32,
    /// Those of them that have the outcome.
    pub matching: u32,
    /// By how many standard errors they stand out among the cases that the search did not see.
    pub z: f64,
    /// Whether that is too little to rule chance out.
    pub chance: bool,
}

/// What sets the cases with an outcome apart.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The cases that were judged: those that have ended, and have a value.
    pub cases: u32,
    /// Those of them that have the outcome.
    pub matching: u32,
    /// The strongest first.
    pub causes: Vec<Cause>,
    /// The activities and attributes that were left out, since they agree with the outcome in nearly every case.
    pub restating: Vec<String>,
}

/// Searches `selection` for the causes of an outcome.
pub fn why(selection: &Selection, WhyQuery { measure, target }: &WhyQuery) -> Result<Explanation, NoAnswer> {
    let values = measure.checked_values(selection)?;
    let needs_target = measure.is_time() || matches!(measure, CaseMeasure::Attribute(_));
    require(target.is_some() || !needs_target, "target", "this measure needs one, to say which cases to explain")?;
    let judged = selection.keep(&|case| values[case].is_some() && selection.has_ended(case));
    let (log, cases) = (&selection.log, judged.cases().collect::<Vec<_>>());
    let outcome = bits_of(cases.len(), &|place| values[cases[place]] > target.or(Some(0.0)));
    let tally = |weight: &dyn Fn(usize) -> u32| {
        Tally::new(&cases.iter().map(|&case| weight(case)).collect::<Vec<_>>(), &outcome)
    };
    let unseen_of = |case| held_back(log.case_id(case), log.weight(case));
    let all = tally(&|case| log.weight(case));
    let (mut seen, mut unseen) = (tally(&|case| log.weight(case) - unseen_of(case)), tally(&unseen_of));

    let mut gatherer = Gatherer { selection: &judged, tally: &all, conditions: Vec::new(), restating: Vec::new() };
    gatherer.gather(&Mentions::of_measure(measure));
    let Gatherer { conditions, restating, .. } = gatherer;
    let mut causes = Vec::new();
    for _ in 0..MOST_CAUSES {
        let Some(Conjunction { parts, cases }) = strongest(&conditions, &seen) else { break };
        let (count, z) = (all.count(&cases), libm::sqrt(unseen.count(&cases).contrast(unseen.whole()).max(0.0)));
        // Standing out among the cases that are left is not enough: the reader sets it against all others.
        if z >= BORNE_OUT && count.contrast(all.whole()) > 0.0 {
            let filters = parts.iter().map(|&part| conditions[part].filter.clone()).collect();
            causes.push(Cause {
                filters,
                cases: count.cases as u32,
                matching: count.matching as u32,
                z,
                chance: z < SURE,
            });
        }
        (seen, unseen) = (seen.within(&not(&cases)), unseen.within(&not(&cases)));
    }
    Ok(Explanation { cases: all.whole().cases as u32, matching: all.whole().matching as u32, causes, restating })
}

/// How many of the cases that one stands for are kept from the search. It does not depend on their order in the file.
fn held_back(id: &str, weight: u32) -> u32 {
    let hash = id.bytes().fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let coins = weight.min(64);
    (seeded(hash, 0).random::<u64>() >> (64 - coins)).count_ones() + (weight - coins) / 2
}

struct Conjunction {
    /// Indices of conditions.
    parts: Vec<usize>,
    cases: Bits,
}

/// The conjunction that gains most over the cost of its conditions, if any gains.
fn strongest(conditions: &[Condition], tally: &Tally) -> Option<Conjunction> {
    let (whole, cost) = (tally.whole(), 2.0 * libm::log(conditions.len().max(20) as f64));
    let mut beam = vec![Conjunction { parts: Vec::new(), cases: vec![u64::MAX; conditions.first()?.cases.len()] }];
    let (mut best, mut most_gain) = (None, 0.0);
    for length in 1..=MOST_CONDITIONS {
        let mut scores = Vec::new();
        for parent in &beam {
            let within = tally.within(&parent.cases);
            let own = within.whole().contrast(whole);
            let score =
                |condition: &Condition| Some(within.count(&condition.cases).contrast(whole)).filter(|&g| g > own);
            scores.extend(conditions.iter().map(|condition| score(condition).unwrap_or(0.0)));
        }
        let mut order = ranked((0..scores.len()).filter(|&index| scores[index] > 0.0), |index| scores[index]);
        // The same score is the same cases, reached in another order or in other words.
        order.dedup_by_key(|index| scores[*index].to_bits());
        let child = |&index: &usize| {
            let (parent, part): (&Conjunction, _) = (&beam[index / conditions.len()], index % conditions.len());
            Conjunction {
                parts: [&parent.parts[..], &[part]].concat(),
                cases: both(&parent.cases, &conditions[part].cases),
            }
        };
        if let Some(first) = order.first().filter(|&&first| scores[first] - cost * length as f64 > most_gain) {
            (best, most_gain) = (Some(child(first)), scores[*first] - cost * length as f64);
        }
        beam = order.iter().take(BEAM).map(child).collect();
    }
    best
}

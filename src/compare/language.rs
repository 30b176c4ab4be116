//! Whether two nets can complete the same traces, and if not, a shortest trace that tells them apart.
//!
//! Both are made deterministic on demand, and the pairs of their states are searched breadth first for one at which
//! only one may end. That can take time exponential in the markings, so the work is limited. A difference is found in
//! an unbounded net too, but sameness is then never certain.

use crate::collections::sequences::SequenceTable;
use crate::collections::sort::sort_by_key;
use crate::conform::outcome::Obstacle;
use crate::conform::states::lazy_graph::firings_to;
use crate::conform::states::lazy_sets::LazySets;
use crate::log::Activity;
use serde::Serialize;

/// One of the two compared models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Role {
    /// The one that is taken as right.
    Reference,
    /// The one that is judged.
    Mined,
}

/// A complete trace of only one model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Difference {
    /// Its activities.
    pub trace: Vec<String>,
    /// The model that can do it.
    pub only_in: Role,
}

impl Difference {
    fn new(trace: &[Activity], only_in: Role, names: &[String]) -> Self {
        Self { trace: trace.iter().map(|&label| names[label].clone()).collect(), only_in }
    }
}

/// Of the shortest traces that only one net can complete, the first by name.
pub(super) fn shortest_difference(
    [reference, mined]: &mut [LazySets; 2],
    names: &[String],
) -> Result<Option<Difference>, Obstacle> {
    let (mut pairs, mut parents) = (SequenceTable::<u32, u32>::default(), vec![(0, Activity::default())]);
    pairs.intern(&[0, 0]);
    let mut pair = 0;
    while (pair as usize) < pairs.len() {
        let (left, right) = (pairs.get(pair)[0], pairs.get(pair)[1]);
        if let Some(only_in) = sole_ender(reference, left, mined, right) {
            return Ok(Some(Difference::new(&firings_to(&parents, pair), only_in, names)));
        }
        let mut labels = [reference.enabled.of(left), mined.enabled.of(right)].concat();
        labels.sort_unstable();
        labels.dedup();
        reference.stubborn.spend(100 * labels.len())?;
        for label in labels {
            if pairs.intern(&[reference.after(left, label)?, mined.after(right, label)?]) as usize == parents.len() {
                parents.push((pair, label));
            }
        }
        pair += 1;
    }
    Ok(None)
}

/// The shortest of the `traces` that only one net can complete.
pub(super) fn difference_among(
    [reference, mined]: &mut [LazySets; 2],
    mut traces: Vec<Vec<Activity>>,
    names: &[String],
) -> Result<Option<Difference>, Obstacle> {
    sort_by_key(&mut traces, Vec::len);
    for trace in traces {
        let left = trace.iter().try_fold(0, |set, &label| reference.after(set, label))?;
        let right = trace.iter().try_fold(0, |set, &label| mined.after(set, label))?;
        if let Some(only_in) = sole_ender(reference, left, mined, right) {
            return Ok(Some(Difference::new(&trace, only_in, names)));
        }
    }
    Ok(None)
}

/// The net that may end in its set, if only one may.
fn sole_ender(reference: &LazySets, left: u32, mined: &LazySets, right: u32) -> Option<Role> {
    match (reference.accepting[left as usize], mined.accepting[right as usize]) {
        (true, false) => Some(Role::Reference),
        (false, true) => Some(Role::Mined),
        _ => None,
    }
}

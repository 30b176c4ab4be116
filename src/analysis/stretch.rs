//! The part of a case from one activity to another, which can be timed, or kept alone.

use crate::log::{Activity, EventLog};
use serde::{Deserialize, Serialize};

/// From a `first` that has a later `then`, to one of those.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Stretch {
    pub first: String,
    pub then: String,
    /// Which `first` it begins with.
    #[serde(default)]
    pub from: Occurrence,
    /// Which `then` after that one it ends with.
    #[serde(default)]
    pub to: Occurrence,
}

/// One of an activity's events in a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Occurrence {
    #[default]
    First,
    Last,
}

impl Occurrence {
    fn of(self, activity: Activity, trace: &[Activity]) -> Option<usize> {
        match self {
            Self::First => trace.iter().position(|&step| step == activity),
            Self::Last => trace.iter().rposition(|&step| step == activity),
        }
    }
}

impl Stretch {
    /// Gives the positions of its two ends in any trace that has it.
    pub(super) fn finder(&self, log: &EventLog) -> impl Fn(&[Activity]) -> Option<(usize, usize)> + use<> {
        let (variants, from, to) = (log.variants(), self.from, self.to);
        let activities = variants.activity(&self.first).zip(variants.activity(&self.then));
        move |trace| {
            let (first, then) = activities?;
            let start = from.of(first, &trace[..Occurrence::Last.of(then, trace)?])?;
            Some((start, start + 1 + to.of(then, &trace[start + 1..])?))
        }
    }
}

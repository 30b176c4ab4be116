//! What a model says of the log that it was counted on.

use serde::{Deserialize, Serialize};

/// A node's share of the log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NodeCounts {
    /// The log's events that it stands for. Those of an activity's copies sum to its count in the log.
    pub events: Option<u64>,
    /// How often the model demands it of a case that lacks it.
    pub skipped: u64,
    /// Those of its events for which the model has no place.
    pub out_of_place: u64,
}

/// How much of a log a model explains.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fit {
    /// The log's cases, held out or not.
    pub cases: u64,
    /// Those that the model allows, if they could be aligned with it.
    pub fitting_cases: Option<u64>,
    /// The log's events.
    pub events: u64,
    /// Those that are neither out of place nor left out, likewise.
    pub explained_events: Option<u64>,
    /// The activities that the model lacks, the commonest first.
    pub left_out: Vec<LeftOut>,
}

/// An activity that a model lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOut {
    pub name: String,
    pub events: u64,
}

impl Fit {
    /// The names of the activities that are left out, sorted.
    pub fn omitted(&self) -> Vec<String> {
        let mut names: Vec<_> = self.left_out.iter().map(|activity| activity.name.clone()).collect();
        names.sort_unstable();
        names
    }
}

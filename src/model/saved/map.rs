//! The process map: which activity directly follows which, with the log's own figures.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A process map. Node 0 is the start, node 1 the end, and the activities follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedMap {
    /// The format's version.
    pub version: u32,
    /// The cases that it is of.
    pub cases: u64,
    /// The commonest first.
    pub activities: Vec<MapActivity>,
    /// The commonest first.
    pub paths: Vec<MapPath>,
}

/// A box of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MapActivity {
    /// Its name.
    pub name: String,
    /// Its events.
    pub events: u64,
    /// The cases that have one.
    pub cases: u64,
    /// The events that have begun and not ended.
    pub running: u64,
    /// The time that the others took, in a log with start and end times.
    pub service: Option<Durations>,
    /// The backbone has level 0. The activities up to any level are joined to the start and the end by essential paths.
    pub level: u32,
}

/// One activity directly after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MapPath {
    /// None at a case's start.
    pub from: Option<String>,
    /// None at a case's end.
    pub to: Option<String>,
    /// How often it happens.
    pub count: u64,
    /// In how many cases.
    pub cases: u64,
    /// From the end of the one to the start of the other.
    pub wait: Option<Durations>,
    /// Whether the map needs it to stay connected.
    pub essential: bool,
}

/// Some durations, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Durations {
    pub median: f64,
    pub mean: f64,
    pub total: f64,
}

impl SavedMap {
    /// The nodes that each path joins. A name that the map lacks gives `u32::MAX`.
    pub fn arcs(&self) -> Vec<(u32, u32)> {
        let nodes: FxHashMap<&String, u32> = self.activities.iter().map(|activity| &activity.name).zip(2..).collect();
        let node = |name: &Option<String>, end| name.as_ref().map_or(end, |name| *nodes.get(name).unwrap_or(&u32::MAX));
        self.paths.iter().map(|path| (node(&path.from, 0), node(&path.to, 1))).collect()
    }
}

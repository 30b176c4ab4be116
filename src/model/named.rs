//! A Petri net with the names that people know its parts by.

use super::petri::PetriNet;
use crate::log::Activity;
use serde::{Deserialize, Serialize};

/// A net as it is read from a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedNet {
    /// The net.
    pub net: PetriNet,
    /// The distinct names that its labels index.
    pub activities: Vec<String>,
    /// A name for each place.
    pub places: Vec<String>,
    /// For each transition, how likely it is to fire against its rivals. Empty unless the net is stochastic.
    pub weights: Vec<f64>,
    /// What the file holds that the net does not.
    pub warnings: Vec<String>,
}

impl NamedNet {
    /// Names the places by their numbers, as the PNML export does.
    pub fn new(net: PetriNet, activities: Vec<String>) -> Self {
        let places = (0..net.places).map(|place| format!("p{place}")).collect();
        Self { net, activities, places, weights: Vec::new(), warnings: Vec::new() }
    }

    /// Renumbers the labels so that they index a log's sorted `activities`, followed by the sorted names that only the
    /// net has. ProM's `Pay+complete` stands for the log's `Pay`, and so does `Pay` with spaces around it.
    pub fn over(mut self, activities: &[String]) -> Self {
        let find = |name: &str| activities.binary_search_by(|known| known.as_str().cmp(name)).ok();
        let in_log = |name: &str| {
            let bare = name.rsplit_once('+').filter(|(_, stage)| stage.trim().eq_ignore_ascii_case("complete"));
            find(name).or_else(|| find(name.trim())).or_else(|| find(bare?.0.trim()))
        };
        let used = self.net.transitions.iter().filter_map(|t| t.label).map(|label| &self.activities[label as usize]);
        let mut own: Vec<String> = used.filter(|name| in_log(name).is_none()).cloned().collect();
        own.sort_unstable();
        own.dedup();
        for label in self.net.transitions.iter_mut().filter_map(|transition| transition.label.as_mut()) {
            let name = &self.activities[*label as usize];
            *label = in_log(name).unwrap_or_else(|| activities.len() + own.partition_point(|o| o < name)) as Activity;
        }
        self.activities = [activities, &own].concat();
        self
    }
}

//! A Petri net with the names that people know its parts by.

use super::petri::PetriNet;
use super::vocabulary::Vocabulary;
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

    /// Renumbers the labels so that they index the [`Vocabulary`] of the net and a log's sorted `activities`.
    pub fn over(mut self, activities: &[String]) -> Self {
        let used = self.net.transitions.iter().filter_map(|t| t.label).map(|label| &self.activities[label]);
        let vocabulary = Vocabulary::new(activities, used);
        for label in self.net.transitions.iter_mut().filter_map(|transition| transition.label.as_mut()) {
            *label = vocabulary.activity(&self.activities[*label]);
        }
        Self { activities: vocabulary.names().to_vec(), ..self }
    }
}

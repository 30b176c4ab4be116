//! Labelled Petri nets with an initial and a final marking.

use crate::collections::ids::id_type;
use crate::log::Activity;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

id_type! {
    /// An index below [`PetriNet::places`].
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub struct Place;
}

/// The greatest arc weight, and the most tokens that a marking may put in one place.
pub const MOST_TOKENS: usize = 1000;

/// A sorted multiset of places: a marking, or one side of a transition. A place stands once for each token.
pub type Tokens = SmallVec<[Place; 4]>;

/// Each place of a sorted multiset, with how often it stands there.
pub fn weighted(tokens: &[Place]) -> impl Iterator<Item = (Place, usize)> + Clone {
    tokens.chunk_by(|a, b| a == b).map(|same| (same[0], same.len()))
}

/// A step of a net.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition {
    /// The activity that it performs; none if it is silent.
    pub label: Option<Activity>,
    /// The tokens that it takes.
    pub inputs: Tokens,
    /// The tokens that it gives.
    pub outputs: Tokens,
}

/// A net whose labels index a list of activity names that is kept beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PetriNet {
    /// The number of places.
    pub places: u32,
    /// The transitions.
    pub transitions: Vec<Transition>,
    /// The marking in which every run starts.
    pub initial_marking: Tokens,
    /// The marking in which a complete run ends.
    pub final_marking: Tokens,
}

impl PetriNet {
    /// Its places, in order.
    pub fn place_ids(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        Place::below(self.places as usize)
    }

    /// The number that a further place would get.
    pub fn next_place(&self) -> Place {
        Place::new(self.places as usize)
    }

    /// Adds a place with no arcs.
    pub fn add_place(&mut self) -> Place {
        let place = self.next_place();
        self.places += 1;
        place
    }

    /// The activities that it has a transition for, sorted.
    pub fn labels(&self) -> Vec<Activity> {
        let mut labels: Vec<Activity> = self.transitions.iter().filter_map(|transition| transition.label).collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// The sum of the arcs' weights, which is the size that the front of models trades against quality.
    pub fn arcs(&self) -> usize {
        self.transitions.iter().map(|transition| transition.inputs.len() + transition.outputs.len()).sum()
    }
}

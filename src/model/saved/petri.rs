//! A Petri net as users see and save it.

use super::{Fit, NodeCounts, VERSION};
use crate::log::Activity;
use crate::model::named::NamedNet;
use crate::model::petri::{PetriNet, Place, Tokens, Transition, weighted};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::iter::repeat_n;

/// A Petri net. Its nodes are numbered through the places and then the transitions. It has counts and scores only once
/// it has been measured on a log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedPetriNet {
    /// The format's version.
    pub version: u32,
    /// The places.
    pub places: Vec<SavedPlace>,
    /// The transitions.
    pub transitions: Vec<SavedTransition>,
    /// The arcs between them.
    pub arcs: Vec<SavedFlow>,
    /// Whether it is sound, if that is known.
    pub sound: Option<bool>,
    /// Alignment fitness.
    pub fitness: Option<f64>,
    /// Escaping-edges precision.
    pub precision: Option<f64>,
    /// The harmonic mean of fitness and precision.
    pub f_score: Option<f64>,
    /// The log's activities that have no transition.
    pub omitted: Vec<String>,
    /// None if it has not been counted on a log.
    #[serde(default)]
    pub fit: Option<Fit>,
    /// What its file holds that the net does not.
    pub warnings: Vec<String>,
}

/// A place of a Petri net.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedPlace {
    /// Its name in the file.
    pub name: String,
    /// Its tokens in the initial marking.
    pub initial_tokens: u16,
    /// Its tokens in the final marking.
    pub final_tokens: u16,
}

/// A transition of a Petri net.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedTransition {
    /// Its activity; none if it is silent.
    pub label: Option<String>,
    /// How likely it is to fire against its rivals, in a stochastic net.
    pub weight: Option<f64>,
    /// Its share of the log.
    #[serde(flatten)]
    pub counts: NodeCounts,
}

/// An arc of a Petri net.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedFlow {
    /// The node that it leaves.
    pub from: u32,
    /// The node that it enters.
    pub to: u32,
    /// The tokens that it moves.
    pub tokens: u16,
}

impl SavedPetriNet {
    /// The net, not yet measured.
    pub fn new(NamedNet { net, activities, places, weights, warnings }: &NamedNet) -> Self {
        let mut places: Vec<_> =
            places.iter().map(|name| SavedPlace { name: name.clone(), initial_tokens: 0, final_tokens: 0 }).collect();
        net.initial_marking.iter().for_each(|&place| places[place].initial_tokens += 1);
        net.final_marking.iter().for_each(|&place| places[place].final_tokens += 1);
        let (mut transitions, mut arcs) = (Vec::new(), Vec::new());
        for (transition, node) in net.transitions.iter().zip(net.places..) {
            let arc = |from, to, tokens: usize| SavedFlow { from, to, tokens: tokens as u16 };
            arcs.extend(weighted(&transition.inputs).map(|(place, tokens)| arc(place.into(), node, tokens)));
            arcs.extend(weighted(&transition.outputs).map(|(place, tokens)| arc(node, place.into(), tokens)));
            let label = transition.label.map(|label| activities[label].clone());
            transitions.push(SavedTransition {
                label,
                weight: weights.get(transitions.len()).copied(),
                counts: NodeCounts::default(),
            });
        }
        Self {
            version: VERSION,
            places,
            transitions,
            arcs,
            sound: None,
            fitness: None,
            precision: None,
            f_score: None,
            omitted: Vec::new(),
            fit: None,
            warnings: warnings.clone(),
        }
    }

    /// The net, with its labels numbered as they first occur.
    pub fn to_named_net(&self) -> NamedNet {
        let (mut activities, mut numbers) = (Vec::new(), FxHashMap::default());
        let mut number = |label: &String| {
            *numbers.entry(label.clone()).or_insert_with(|| {
                activities.push(label.clone());
                Activity::new(activities.len() - 1)
            })
        };
        let mut transitions: Vec<_> = (self.transitions.iter())
            .map(|saved| saved.label.as_ref().map(&mut number))
            .map(|label| Transition { label, inputs: Tokens::new(), outputs: Tokens::new() })
            .collect();
        let places = self.places.len() as u32;
        for &SavedFlow { from, to, tokens } in &self.arcs {
            let transition = &mut transitions[(from.max(to) - places) as usize];
            let side = if from < to { &mut transition.inputs } else { &mut transition.outputs };
            side.extend(repeat_n(Place::new(from.min(to) as usize), tokens.into()));
        }
        transitions.iter_mut().flat_map(|t| [&mut t.inputs, &mut t.outputs]).for_each(|side| side.sort_unstable());
        let marking = |tokens: fn(&SavedPlace) -> u16| {
            let numbered = self.places.iter().zip(Place::all());
            numbered.flat_map(|(saved, place)| repeat_n(place, tokens(saved).into())).collect()
        };
        let (initial_marking, final_marking) = (marking(|p| p.initial_tokens), marking(|p| p.final_tokens));
        let is_stochastic = self.transitions.iter().any(|saved| saved.weight.is_some());
        NamedNet {
            net: PetriNet { places, transitions, initial_marking, final_marking },
            activities,
            places: self.places.iter().map(|place| place.name.clone()).collect(),
            weights: self.transitions.iter().filter(|_| is_stochastic).map(|t| t.weight.unwrap_or(1.0)).collect(),
            warnings: self.warnings.clone(),
        }
    }
}

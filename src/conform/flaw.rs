//! Says in words why a net is not sound.

use crate::conform::soundness::Soundness;
use crate::model::named::NamedNet;
use crate::model::petri::{Place, Tokens, Transition, weighted};
use serde::Serialize;

/// Longer lists are cut.
const MOST_NAMED: usize = 12;

/// Why a net is not sound, and where.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Flaw {
    /// The reason, for people.
    pub reason: String,
    /// The transitions that lead to the flaw.
    pub run: Vec<u32>,
    /// The places at fault.
    pub places: Tokens,
    /// The transitions at fault.
    pub transitions: Vec<u32>,
}

impl Flaw {
    /// None unless `soundness` says that `model` is not sound.
    pub fn new(model: &NamedNet, soundness: &Soundness) -> Option<Self> {
        let words = Words(model);
        Some(match soundness.clone() {
            Soundness::Sound | Soundness::Unknown => return None,
            Soundness::Deadlock { run, places } => {
                let left = if places.is_empty() { "no token is left".into() } else { words.tokens(&places, "stuck") };
                let reason = format!("It can deadlock: {}, nothing more can happen, and {left}.", words.after(&run));
                Self { reason, run, places, ..Self::default() }
            }
            Soundness::LeftBehind { run, places } => {
                let (after, left) = (words.after(&run), words.tokens(&places, "left behind"));
                Self { reason: format!("It can end uncleanly: {after}, {left}."), run, places, ..Self::default() }
            }
            Soundness::Livelock { run } => {
                let reason = format!("It can get trapped: {}, it can go on for ever but never end.", words.after(&run));
                Self { reason, run, ..Self::default() }
            }
            Soundness::Unbounded { run, cycle, places } => {
                let (after, steps) = (words.after(&run), words.steps(&cycle).unwrap_or("a silent step".into()));
                let piled = words.places(&places);
                let reason = format!("It is unbounded: {after}, repeating {steps} piles up tokens in {piled}.");
                Self { reason, run: [run.as_slice(), &cycle].concat(), places, transitions: cycle }
            }
            Soundness::DeadTransitions { transitions } => {
                let dead = listed(transitions.iter().map(|&transition| words.transition(transition)).collect());
                Self { reason: format!("It has dead steps: no run reaches {dead}."), transitions, ..Self::default() }
            }
        })
    }
}

/// "a, b and c".
pub(crate) fn listed(mut items: Vec<String>) -> String {
    let last = match items.len() {
        0 | 1 => return items.concat(),
        length if length > MOST_NAMED => format!("{} more", items.drain(MOST_NAMED - 1..).count()),
        length => items.remove(length - 1),
    };
    format!("{} and {last}", items.join(", "))
}

struct Words<'a>(&'a NamedNet);

impl Words<'_> {
    fn label(&self, transition: &Transition) -> Option<String> {
        transition.label.map(|label| format!("\"{}\"", self.0.activities[label]))
    }

    fn transition(&self, id: u32) -> String {
        let transition = &self.0.net.transitions[id as usize];
        self.label(transition).unwrap_or_else(|| format!("the silent step from {}", self.places(&transition.inputs)))
    }

    /// The activities of `run`, if it has any.
    fn steps(&self, run: &[u32]) -> Option<String> {
        let labels: Vec<_> = run.iter().filter_map(|&id| self.label(&self.0.net.transitions[id as usize])).collect();
        (!labels.is_empty()).then(|| labels.join(" → "))
    }

    fn after(&self, run: &[u32]) -> String {
        self.steps(run).map_or("before any activity".into(), |steps| format!("after {steps}"))
    }

    /// Places often have generated names, so each is given with an activity beside it.
    fn places(&self, places: &[Place]) -> String {
        let describe = |(place, _): (Place, usize)| {
            let beside = |side: fn(&Transition) -> &Tokens| {
                self.0.net.transitions.iter().filter(|t| side(t).contains(&place)).find_map(|t| self.label(t))
            };
            let before = beside(|t| &t.inputs).map(|label| format!(" (before {label})"));
            let context = before.or_else(|| beside(|t| &t.outputs).map(|label| format!(" (after {label})")));
            format!("{}{}", self.0.places[place], context.unwrap_or_default())
        };
        listed(weighted(places).map(describe).collect())
    }

    fn tokens(&self, places: &[Place], state: &str) -> String {
        format!("{} {state} in {}", if places.len() == 1 { "a token is" } else { "tokens are" }, self.places(places))
    }
}

//! Nets written as text, the reference models of `models.tsv`, and what it takes to rediscover one.

use traceflock::compare::compare;
use traceflock::log::{Activity, Variants};
use traceflock::model::named::NamedNet;
use traceflock::model::petri::{PetriNet, Place, Tokens, Transition};
use traceflock::simulate::{SimulateOptions, simulate};

/// The size of the paper's logs.
const CASES: u32 = 300;

/// A known process.
pub struct Reference {
    pub name: &'static str,
    pub model: NamedNet,
}

pub fn references() -> Vec<Reference> {
    let rows = include_str!("models.tsv").lines().filter(|line| !line.starts_with('#'));
    let rows = rows.map(|row| row.split_once('\t').expect("a name, a tab and a net"));
    rows.map(|(name, transitions)| Reference { name, model: net(transitions) }).collect()
}

impl Reference {
    pub fn log(&self, seed: u32, noise: f64) -> Variants {
        simulate(&self.model, &SimulateOptions { cases: CASES, noise, seed }).expect("it is sound").variants()
    }

    /// Whether `mined` has the same language and no more tasks. Its `tasks` include silent ones, but no start or end.
    pub fn is_rediscovered_by(&self, mined: &NamedNet, tasks: usize) -> bool {
        tasks <= self.model.net.transitions.len() && compare(&self.model, mined, None).same_language == Some(true)
    }
}

/// A net from place 0 to place 1 over the activities `a` to `z`. `"a 0>23"` takes from 0 and gives to 2 and 3; `_` is silent.
pub fn net(transitions: &str) -> NamedNet {
    let side =
        |places: &str| places.chars().map(|place| Place::new(place.to_digit(36).unwrap() as usize)).collect::<Tokens>();
    let parse = |text: &str| {
        let (inputs, outputs) = text[2..].split_once('>').unwrap();
        let label = text.as_bytes()[0];
        transition((label != b'_').then(|| Activity::new((label - b'a').into())), &side(inputs), &side(outputs))
    };
    NamedNet::new(from_transitions(transitions.split(", ").map(parse).collect()), alphabet(26))
}

pub fn alphabet(size: u8) -> Vec<String> {
    (b'a'..b'a' + size).map(|letter| char::from(letter).to_string()).collect()
}

pub fn tokens(places: &[usize]) -> Tokens {
    places.iter().copied().map(Place::new).collect()
}

pub fn transition(label: Option<Activity>, inputs: &[Place], outputs: &[Place]) -> Transition {
    let [inputs, outputs] = [inputs, outputs].map(|places| {
        let mut tokens = Tokens::from_slice(places);
        tokens.sort_unstable();
        tokens
    });
    Transition { label, inputs, outputs }
}

pub fn from_transitions(transitions: Vec<Transition>) -> PetriNet {
    let places =
        transitions.iter().flat_map(|t| t.inputs.iter().chain(&t.outputs)).fold(1, |a, &b| a.max(b.into())) + 1;
    PetriNet { places, transitions, initial_marking: tokens(&[0]), final_marking: tokens(&[1]) }
}

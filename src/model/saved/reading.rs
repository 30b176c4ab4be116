//! Checks a saved model as it is read, so that nothing after that need doubt it.

use super::{Model, SavedAutomaton, SavedMap, SavedNet, SavedPetriNet, VERSION};
use crate::json::{self, BadField, Unreadable, require};
use crate::model::automaton::{END, START};
use crate::model::matrix::TaskId;
use crate::model::petri::MOST_TOKENS;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

impl Model {
    /// Reads a saved model's JSON.
    pub fn from_json(saved: Value) -> Result<Self, Unreadable> {
        let model = match json::kind_of(&saved, "model", VERSION)? {
            "net" => Self::Net(json::read(saved)?),
            "automaton" => Self::Automaton(automaton_from_json(saved)?),
            "petriNet" => Self::PetriNet(json::read(saved)?),
            "map" => Self::Map(json::read(saved)?),
            _ => return Err(Unreadable::Foreign("model")),
        };
        model.check()?;
        Ok(model)
    }

    /// Whether its parts agree. They do in every model that was mined or deserialised.
    pub fn check(&self) -> Result<(), BadField> {
        match self {
            Self::Net(net) => check_net(net),
            Self::Automaton(automaton) => check_automaton(automaton),
            Self::PetriNet(net) => check_petri_net(net),
            Self::Map(map) => check_map(map),
        }
    }
}

impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?).map_err(|error| match error {
            Unreadable::Damaged(field) => D::Error::custom(field),
            _ => D::Error::custom(format_args!("this {error}")),
        })
    }
}

/// One that was written by hand has not been measured.
fn automaton_from_json(mut saved: Value) -> Result<SavedAutomaton, BadField> {
    if saved["bitsPerTrace"].is_null() {
        (saved["bitsPerTrace"], saved["casesLeftOut"]) = (0.into(), 0.into());
    }
    json::read(saved)
}

fn check_net(SavedNet { tasks, arcs, .. }: &SavedNet) -> Result<(), BadField> {
    require((2..=TaskId::MAX.into()).contains(&tasks.len()), "tasks", "expected from 2 to 65535 of them")?;
    for (index, arc) in arcs.iter().enumerate() {
        let (from, to) = (tasks.get(usize::from(arc.from)), tasks.get(usize::from(arc.to)));
        let is_named = from.is_some_and(|from| from.outputs.iter().any(|subset| subset.contains(&arc.to)))
            && to.is_some_and(|to| to.inputs.iter().any(|subset| subset.contains(&arc.from)));
        require(is_named, format_args!("arcs[{index}]"), "it is not among the outputs and inputs of its tasks")?;
    }
    let listed: FxHashSet<(TaskId, TaskId)> = arcs.iter().map(|arc| (arc.from, arc.to)).collect();
    for (task, id) in tasks.iter().zip(0..TaskId::MAX) {
        require(id > 1 || task.label.is_none(), format_args!("tasks[{id}].label"), "start and end have no label")?;
        for (side, subsets, closed_at) in [("inputs", &task.inputs, 0), ("outputs", &task.outputs, 1)] {
            let arc = |&other: &TaskId| if closed_at == 0 { (other, id) } else { (id, other) };
            let mut named = subsets.iter().flatten().peekable();
            let field = format_args!("tasks[{id}].{side}");
            require(
                named.peek().is_none() == (id == closed_at),
                field,
                "only start has no inputs, and end no outputs",
            )?;
            require(named.all(|other| listed.contains(&arc(other))), field, "it names a task that no arc joins it to")?;
        }
    }
    Ok(())
}

fn check_automaton(SavedAutomaton { states, arcs, .. }: &SavedAutomaton) -> Result<(), BadField> {
    require(states.len() >= 2, "states", "expected a start and an end")?;
    for (index, state) in states.iter().enumerate() {
        let field = format_args!("states[{index}].label");
        require(state.label.is_some() == (index >= 2), field, "all states have a label, except start and end")?;
    }
    for (index, arc) in arcs.iter().enumerate() {
        let is_inside = arc.from.max(arc.to).index() < states.len() && arc.from != END && arc.to != START;
        require(is_inside, format_args!("arcs[{index}]"), "it enters the start, leaves the end or names no state")?;
        let field = format_args!("arcs[{index}].probability");
        require((0.0..=1.0).contains(&arc.probability), field, "expected a number from 0 to 1")?;
    }
    Ok(())
}

fn check_petri_net(SavedPetriNet { places, transitions, arcs, .. }: &SavedPetriNet) -> Result<(), BadField> {
    require(!places.is_empty(), "places", "expected at least one")?;
    for (index, place) in places.iter().enumerate() {
        let tokens = usize::from(place.initial_tokens.max(place.final_tokens));
        require(tokens <= MOST_TOKENS, format_args!("places[{index}]"), "it has too many tokens")?;
    }
    for (index, transition) in transitions.iter().enumerate() {
        let field = format_args!("transitions[{index}].weight");
        require(transition.weight.is_none_or(|weight| weight >= 0.0), field, "expected a number from 0")?;
    }
    for (index, arc) in arcs.iter().enumerate() {
        let (place, transition) = (arc.from.min(arc.to) as usize, arc.from.max(arc.to) as usize);
        let joins = place < places.len() && (places.len()..places.len() + transitions.len()).contains(&transition);
        require(joins, format_args!("arcs[{index}]"), "it does not join a place and a transition")?;
        let field = format_args!("arcs[{index}].tokens");
        require((1..=MOST_TOKENS).contains(&arc.tokens.into()), field, "expected a whole number from 1 to 1000")?;
    }
    Ok(())
}

fn check_map(map: &SavedMap) -> Result<(), BadField> {
    let (mut names, mut joined) = (FxHashSet::default(), FxHashSet::default());
    for (index, activity) in map.activities.iter().enumerate() {
        require(names.insert(&activity.name), format_args!("activities[{index}].name"), "another has it too")?;
    }
    for (index, (from, to)) in map.arcs().into_iter().enumerate() {
        let field = format_args!("paths[{index}]");
        require(from.max(to) != u32::MAX, field, "it names an activity that the map lacks")?;
        require(joined.insert((from, to)), field, "another joins the same activities")?;
    }
    Ok(())
}

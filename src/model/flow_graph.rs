//! A model of any kind as nodes and arrows, which is what diagram formats such as DOT and BPMN hold.

use super::automaton::{Automaton, END, START, activity};
use super::named::NamedNet;

/// A node, by how a case passes it.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// A case takes one arrow in and one out.
    Place,
    /// A case takes all arrows, and performs the activity if there is one.
    Transition(Option<String>),
    /// Like a place, but the case performs the activity if there is one.
    State(Option<String>),
}

/// An arrow between two nodes. One that moves several tokens stands once for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    /// The index of the node that it leaves.
    pub from: usize,
    /// The index of the node that it enters.
    pub to: usize,
    /// The chance of taking it, in an automaton.
    pub probability: Option<f64>,
}

/// Nodes and arrows.
#[derive(Clone, Debug, PartialEq)]
pub struct FlowGraph {
    /// The nodes.
    pub nodes: Vec<Node>,
    /// The arrows.
    pub arrows: Vec<Arrow>,
    /// The nodes at which a case begins, once for each token.
    pub starts: Vec<usize>,
    /// Those at which it ends, likewise.
    pub ends: Vec<usize>,
}

impl FlowGraph {
    /// The places, and then the transitions.
    pub fn of_net(NamedNet { net, activities, .. }: &NamedNet) -> Self {
        let mut nodes = vec![Node::Place; net.places as usize];
        let mut arrows = Vec::new();
        for transition in &net.transitions {
            let arrow = |from, to| Arrow { from, to, probability: None };
            arrows.extend(transition.inputs.iter().map(|&place| arrow(place.index(), nodes.len())));
            arrows.extend(transition.outputs.iter().map(|&place| arrow(nodes.len(), place.index())));
            nodes.push(Node::Transition(transition.label.map(|label| activities[label].clone())));
        }
        let [starts, ends] = [&net.initial_marking, &net.final_marking]
            .map(|marking| marking.iter().map(|&place| place.index()).collect());
        Self { nodes, arrows, starts, ends }
    }

    /// A node for each state, whose symbols stand for `activities`.
    pub fn of_automaton(automaton: &Automaton, activities: &[String]) -> Self {
        let state = |&symbol| Node::State(activity(symbol).map(|activity| activities[activity].clone()));
        let arrows = automaton.arcs().iter().map(|arc| Arrow {
            from: arc.from.index(),
            to: arc.to.index(),
            probability: Some(automaton.probability(arc)),
        });
        Self {
            nodes: automaton.symbols().iter().map(state).collect(),
            arrows: arrows.collect(),
            starts: vec![START.index()],
            ends: vec![END.index()],
        }
    }
}

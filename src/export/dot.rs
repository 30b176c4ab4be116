//! Graphviz's DOT language.

use crate::model::automaton::{Automaton, START, activity};
use crate::model::petri::PetriNet;
use std::fmt::{self, Display, Write};

/// Text as a DOT string, which Graphviz shows as it is.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(out, "\\{character}")?,
                // Graphviz expands HTML entities even in plain strings.
                '&' => out.write_str("&amp;")?,
                '\n' => out.write_str("\\n")?,
                _ => out.write_char(if character.is_control() { ' ' } else { character })?,
            }
        }
        out.write_char('"')
    }
}

/// A Petri net whose labels index `activities`.
pub fn net_dot(net: &PetriNet, activities: &[String]) -> String {
    let mut dot = String::from("digraph net {\n  rankdir=LR\n  node [fontname=Helvetica]\n");
    for place in 0..net.places {
        let shape = if net.final_marking.contains(&place) { "doublecircle" } else { "circle" };
        let tokens = "●".repeat(net.initial_marking.iter().filter(|&&marked| marked == place).count());
        dot += &format!("  p{place} [shape={shape} fixedsize=true width=0.35 label={}]\n", Quoted(&tokens));
    }
    for (index, transition) in net.transitions.iter().enumerate() {
        let look = match transition.label {
            Some(label) => format!("style=rounded label={}", Quoted(&activities[label as usize])),
            None => "style=filled fillcolor=black width=0.12 height=0.35 label=\"\"".to_owned(),
        };
        dot += &format!("  t{index} [shape=box {look}]\n");
        dot.extend(transition.inputs.iter().map(|place| format!("  p{place} -> t{index}\n")));
        dot.extend(transition.outputs.iter().map(|place| format!("  t{index} -> p{place}\n")));
    }
    dot + "}\n"
}

/// An automaton whose symbols stand for `activities`.
pub fn automaton_dot(automaton: &Automaton, activities: &[String]) -> String {
    let mut dot = String::from("digraph automaton {\n  node [fontname=Helvetica]\n  edge [fontname=Helvetica]\n");
    for state in 0..automaton.states() {
        let look = match activity(automaton.symbol(state)) {
            Some(label) => format!("shape=box style=rounded label={}", Quoted(&activities[label as usize])),
            None if state == START => "shape=circle label=start".to_owned(),
            None => "shape=doublecircle label=end".to_owned(),
        };
        dot += &format!("  s{state} [{look}]\n");
    }
    for arc in automaton.arcs() {
        let probability = automaton.probability(arc);
        // Three decimals would show a rare arc as impossible.
        let text = if probability < 0.001 { format!("{probability:.1e}") } else { format!("{probability:.3}") };
        dot += &format!("  s{} -> s{} [label=\"{text}\"]\n", arc.from, arc.to);
    }
    dot + "}\n"
}

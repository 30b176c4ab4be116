//! Graphviz's DOT language.

use crate::model::flow_graph::{Arrow, FlowGraph, Node};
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

/// Writes a model's graph.
pub fn dot(FlowGraph { nodes, arrows, starts, ends }: &FlowGraph) -> String {
    let mut dot =
        String::from("digraph model {\n  rankdir=LR\n  node [fontname=Helvetica]\n  edge [fontname=Helvetica]\n");
    for (index, node) in nodes.iter().enumerate() {
        let circle = if ends.contains(&index) { "doublecircle" } else { "circle" };
        let tokens = starts.iter().filter(|&&start| start == index).count();
        let look = match node {
            Node::Transition(Some(name)) | Node::State(Some(name)) => {
                format!("box style=rounded label={}", Quoted(name))
            }
            Node::Transition(None) => "box style=filled fillcolor=black width=0.12 height=0.35 label=\"\"".to_owned(),
            Node::Place => format!("{circle} fixedsize=true width=0.35 label={}", Quoted(&"●".repeat(tokens))),
            Node::State(None) => format!("{circle} label={}", if tokens > 0 { "start" } else { "end" }),
        };
        dot += &format!("  n{index} [shape={look}]\n");
    }
    for Arrow { from, to, probability } in arrows {
        let label = match probability {
            None => String::new(),
            // Three decimals would show a rare arc as impossible.
            Some(rare @ ..0.001) => format!(" [label=\"{rare:.1e}\"]"),
            Some(probability) => format!(" [label=\"{probability:.3}\"]"),
        };
        dot += &format!("  n{from} -> n{to}{label}\n");
    }
    dot + "}\n"
}

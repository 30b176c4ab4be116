//! Process models, and conversions between them.

pub mod automaton;
pub mod grouped;
pub mod language;
mod likeliest;
pub mod matrix;
mod matrix_edit;
mod matrix_net;
pub mod named;
mod net_matrix;
pub mod petri;
pub mod pnml;
pub mod reduce;
pub mod saved;
pub mod saved_net;
pub mod sequences;
pub mod state_graph;
pub mod union_find;

//! Process models, and conversions between them.

pub mod automaton;
pub mod flow_graph;
pub mod follows;
pub mod language;
pub mod likeliest;
pub mod matrix;
mod matrix_edit;
mod matrix_to_petri;
pub mod named;
pub mod petri;
mod petri_to_matrix;
pub mod pnml;
pub mod reduce;
pub mod saved;
pub mod state_graph;
pub mod vocabulary;

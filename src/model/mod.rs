//! Process models, and conversions between them.

pub mod automaton;
pub mod matrix;
pub mod named;
pub mod petri;
pub mod pnml;
pub mod saved;

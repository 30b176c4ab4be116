//! Process models, and conversions between them.

pub mod matrix;
pub mod petri;
pub mod saved;

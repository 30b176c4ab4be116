//! A net's states, explored only as far as a question needs.

pub mod lazy_graph;
pub mod lazy_sets;
pub mod state_sets;
pub mod stubborn_sets;

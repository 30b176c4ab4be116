//! Optimal alignments: the two engines that find them, and the forms in which they are kept.

pub(crate) mod astar;
pub mod flow;
pub mod kernel;
pub mod run_builder;
pub mod runs;
pub mod tree;

//! Fitness and precision of nets, and entropic relevance of automata.

pub(crate) mod lazy_precision;
pub mod precision;
pub mod quality;
pub mod relevance;

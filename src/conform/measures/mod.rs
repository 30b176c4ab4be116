//! Fitness and precision of nets, and entropic relevance of automata.

mod choice_code;
pub(crate) mod lazy_precision;
pub mod precision;
pub mod quality;
pub mod relevance;

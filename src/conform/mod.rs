//! How well a model agrees with a log, or with another model.

pub mod alignment_tree;
pub mod alignments;
pub mod audit;
pub mod checker;
mod choice_code;
pub mod comparison;
mod explorer;
pub mod flow;
pub mod kernel;
mod lazy_graph;
mod lazy_precision;
mod lazy_sets;
pub mod outcome;
pub mod precision;
pub mod quality;
pub mod relevance;
pub mod replay;
mod search;
pub mod soundness;
pub mod spelling;
mod state_sets;

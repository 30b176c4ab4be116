//! How well a model and a log agree.

pub mod alignment_tree;
pub mod alignments;
pub mod audit;
pub mod checker;
mod explorer;
pub mod flow;
pub mod kernel;
mod lazy_graph;
mod lazy_precision;
pub mod outcome;
pub mod precision;
pub mod quality;
pub mod relevance;
pub mod replay;
mod search;
pub mod soundness;
pub mod spelling;
mod state_sets;

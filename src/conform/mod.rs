//! How well a model and a log agree.

pub mod alignment_tree;
pub mod kernel;
pub mod precision;
pub mod quality;
pub mod relevance;
mod trace_back;

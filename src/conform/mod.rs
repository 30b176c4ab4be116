//! How well a model and a log agree.

pub mod relevance;

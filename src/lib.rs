//! Process discovery and conformance checking.
//!
//! A log is reduced to its [`log::Variants`]: the distinct activity sequences, with their counts. A miner
//! ([`mine`]) searches for a [`model`] of them, either a causal net or a probabilistic automaton. [`conform`]
//! measures how well a model agrees with a log or with another model, [`simulate`] plays a model out into a log, and
//! [`export`] writes both to files.
//!
//! The crate has no clock, files or global state. Budgets count work and randomness is seeded, so the same log,
//! options and seed give the same model on every machine.

pub mod analysis;
pub mod collections;
pub mod compare;
pub mod conform;
pub mod export;
pub mod log;
pub mod mine;
pub mod model;
pub mod random;
pub mod simulate;
#[cfg(target_arch = "wasm32")]
mod wasm;

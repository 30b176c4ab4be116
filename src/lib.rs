//! Process discovery and conformance checking.
//!
//! ```
//! use traceflock::bound::bind;
//! use traceflock::conform::checker::{Effort, check};
//! use traceflock::export::pnml::pnml;
//! use traceflock::log::Variants;
//! use traceflock::mine::{MineOptions, mine};
//!
//! // A log is reduced to its variants: the distinct traces, with their counts.
//! let january = Variants::from_names([(["Order", "Pay", "Pack", "Ship"], 60), (["Order", "Pack", "Pay", "Ship"], 40)]);
//!
//! // A search gives a front of models, from simple to detailed, and picks one.
//! let front = mine(&january, &MineOptions { effort: 0.1, ..MineOptions::default() })?;
//!
//! // A model of any kind is bound to a log before it is set against that log.
//! let february = Variants::from_names([(vec!["Order", "Pack", "Pay", "Ship"], 7), (vec!["Order", "Pack", "Ship"], 3)]);
//! let net = bind(front.picked(), &february).petri_net();
//! assert_eq!(check(&net.net, &february, Effort::default()).cost, Some(3)); // Three orders were not paid.
//! assert!(pnml(&net).contains("<text>Pay</text>"));
//! # Ok::<(), traceflock::mine::MineError>(())
//! ```
//!
//! Each module uses only those above it in this table.
//!
//! | Module | Holds |
//! |---|---|
//! | [`collections`] | Containers |
//! | [`json`] | The reading of JSON, with errors that name the field |
//! | [`random`] | The seeded generator |
//! | [`log`] | Event logs and their variants |
//! | [`model`] | Causal nets, Petri nets and automata, and their saved forms |
//! | [`conform`] | Alignments, soundness and measures |
//! | [`simulate`] | The play-out of a model into a log |
//! | [`compare`] | How alike two models are |
//! | [`bound`] | The one trait for a model of any kind with a log |
//! | [`mine`] | The miners |
//! | [`analysis`] | Filters, statistics, times, breakdowns and causes |
//! | [`export`] | The writers of files |
//! | [`project`] | The saved analysis |
//!
//! The crate has no clock, files or global state. Budgets count work and randomness is seeded, so the same log,
//! options and seed give the same model on every machine.

pub mod analysis;
pub mod bound;
pub mod collections;
pub mod compare;
pub mod conform;
pub mod export;
pub mod json;
pub mod log;
pub mod mine;
pub mod model;
pub mod project;
pub mod random;
pub mod simulate;
#[cfg(target_arch = "wasm32")]
mod wasm;

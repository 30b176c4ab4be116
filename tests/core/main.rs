//! Integration tests of the core, in one binary.

mod alignment;
mod analysis;
mod breakdown;
mod calendar;
mod comparison;
mod event_log;
mod honesty;
mod layers;
mod matrix;
mod nets;
mod options;
mod paper;
mod pnml;
#[path = "../reproduce/reference.rs"]
mod reference;
mod simulate;
mod skeletal;
mod soundness;
mod swarm;
mod why;

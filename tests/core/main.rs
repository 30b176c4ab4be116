//! Integration tests of the core, in one binary.

mod alignment;
mod analysis;
mod event_log;
mod matrix;
mod nets;
mod paper;
mod pnml;
mod skeletal;
mod soundness;
mod swarm;

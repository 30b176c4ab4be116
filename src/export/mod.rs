//! Writers of model and log files, one for each format.

pub mod dot;
pub mod pnml;
pub mod xml;

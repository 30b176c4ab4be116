//! Writers of model and log files, one for each format.

pub mod bpmn;
pub mod csv;
pub mod deviations;
pub mod dot;
pub mod log_files;
pub mod pnml;
pub mod xml;

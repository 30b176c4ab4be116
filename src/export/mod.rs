//! Writers of model and log files, one for each format.

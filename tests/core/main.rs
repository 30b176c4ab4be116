//! Integration tests of the core, in one binary.

mod event_log;

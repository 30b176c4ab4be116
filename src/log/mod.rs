//! Event logs, and the counted variants that miners and checkers read.

pub mod follows;
mod variants;

pub use variants::{Activity, Variant, Variants};

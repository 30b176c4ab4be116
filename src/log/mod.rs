//! Event logs, and the counted variants that miners and checkers read.

mod variants;

pub use variants::{Activity, Variant, Variants};

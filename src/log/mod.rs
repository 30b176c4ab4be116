//! Event logs, and the counted variants that miners and checkers read.

mod column;
mod event_log;
mod findings;
mod lifecycle;
mod rows;
mod variants;

pub use column::{Attribute, AttributeKind, Codes};
pub use event_log::{EventLog, Time, cover, millis};
pub use findings::Findings;
pub use lifecycle::Pairing;
pub use rows::{Rows, Times};
pub use variants::{Activity, Variant, Variants};

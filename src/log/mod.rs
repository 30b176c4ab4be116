//! Event logs, and the counted variants that miners and checkers read.

mod column;
mod event_log;
mod findings;
pub mod keys;
mod lifecycle;
mod order;
mod rows;
mod variants;
mod zone;

pub use column::{Attribute, AttributeKind, Codes, iso_date};
pub use event_log::{DAY, EventLog, Extent, Time, cover, millis};
pub use findings::Findings;
pub use lifecycle::Pairing;
pub use rows::{Rows, Times};
pub use variants::{Activity, Variant, Variants};
pub use zone::Zone;

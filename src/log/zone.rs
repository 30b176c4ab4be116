//! The clocks by which a log's times are shown, and its days are cut.

use super::Time;
use serde::{Deserialize, Serialize};

/// A time zone, as far as one log needs it. The readers take its rules from the platform or from the log's offsets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Zone {
    /// Such as `Europe/Berlin` or `UTC+01:00`.
    pub name: String,
    /// The milliseconds that its clocks are ahead of UTC at first.
    pub offset: f64,
    /// Each later offset, after the moment in milliseconds from which it holds. Sorted.
    pub changes: Vec<(f64, f64)>,
}

impl Default for Zone {
    fn default() -> Self {
        Self { name: "UTC".to_owned(), offset: 0.0, changes: Vec::new() }
    }
}

impl Zone {
    /// What to add to `time` for the clock on the wall.
    pub fn offset_at(&self, time: Time) -> Time {
        let past = self.changes.partition_point(|&(from, _)| from <= super::millis(time));
        (self.changes[..past].last().map_or(self.offset, |&(_, offset)| offset) * 1000.0) as Time
    }

    /// Whether its clocks always show UTC.
    pub fn is_utc(&self) -> bool {
        self.offset == 0.0 && self.changes.is_empty()
    }
}

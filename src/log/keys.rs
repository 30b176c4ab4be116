//! The keys that mean something in an exported log, and how an attribute that has such a name gets past them.

use super::Time;
use chrono::DateTime;
use std::borrow::Cow;

/// The activity of an event, or the id of a case.
pub const NAME: &str = "concept:name";
/// When an event ended.
pub const TIME: &str = "time:timestamp";
/// When it began.
pub const START: &str = "start_timestamp";
/// Whether a row starts or completes an event.
pub const TRANSITION: &str = "lifecycle:transition";
/// Which start a completion belongs to.
pub const INSTANCE: &str = "concept:instance";
/// How many cases one stands for.
pub const WEIGHT: &str = "numSimilarInstances";
/// When an event was suspended: `from/to`, with spaces between several.
pub const SUSPENDED: &str = "traceflock:suspended";

const ESCAPE: &str = "source:";

fn is_taken(name: &str, has_spans: bool) -> bool {
    let name = name.trim_start_matches(ESCAPE);
    [NAME, TIME, START, WEIGHT].contains(&name)
        || name.starts_with("traceflock:")
        || name.starts_with("case:")
        || has_spans && [TRANSITION, INSTANCE].contains(&name)
}

/// An attribute's key in an export, which `has_spans` if it tells starts from ends.
pub fn escaped(name: &str, has_spans: bool) -> Cow<'_, str> {
    if is_taken(name, has_spans) { format!("{ESCAPE}{name}").into() } else { name.into() }
}

/// The name of the attribute that was exported under `key`.
pub(super) fn unescaped(key: &str) -> &str {
    key.strip_prefix(ESCAPE).filter(|name| is_taken(name, true)).unwrap_or(key)
}

/// The intervals in a value of [`SUSPENDED`].
pub(super) fn intervals(text: &str) -> impl Iterator<Item = (Time, Time)> {
    let time = |text| DateTime::parse_from_rfc3339(text).ok().map(|time| time.timestamp_micros());
    text.split(' ').filter_map(|interval| interval.split_once('/')).filter_map(move |(a, b)| time(a).zip(time(b)))
}

//! The rule that one activity follows another: after some wait, or by the same or another person.

use super::attributes::Column;
use super::filter::Bounds;
use super::selection::Selection;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Some `first` has a later `then`, and the wait from its end to the start of the next such event is in range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FollowedBy {
    pub first: String,
    pub then: String,
    /// No event may lie between the two.
    #[serde(default)]
    pub directly: bool,
    #[serde(default)]
    pub wait: Bounds,
    /// An attribute of which the two must have the same value.
    #[serde(default)]
    pub same: Option<String>,
    /// One of which they must have different values.
    #[serde(default)]
    pub different: Option<String>,
}

/// Of the later events that share a value of `same`: the next with its value of `different`, and the next with another.
type Later = ((usize, usize), Option<usize>);

impl FollowedBy {
    /// For each case: none if it does not meet the rule, else the longest wait that does, if that is known.
    pub(super) fn waits<'a>(&'a self, selection: &'a Selection) -> impl Fn(usize) -> Option<Option<f64>> {
        let log = &selection.log;
        let [first, then] = [&self.first, &self.then].map(|name| log.variants().activity(name));
        let columns = [&self.same, &self.different].map(|name| name.as_ref().map(|name| Column::named(log, name)));
        move |case| {
            // Where nothing is asked, all events have the same value of the one, and each its own of the other.
            let values = |event: usize| {
                let value = |which: usize, unasked| match &columns[which] {
                    None => Some(unasked),
                    Some(column) => column.as_ref()?.code(case, event),
                };
                value(0, 0).zip(value(1, event))
            };
            let (mut later, mut longest) = (FxHashMap::<usize, Later>::default(), None);
            for event in selection.events(case).rev() {
                let activity = Some(log.activity(event));
                let values = if activity == first || activity == then { values(event) } else { None };
                let next = values.and_then(|(same, own)| {
                    let &((next, value), other) = later.get(&same)?;
                    if value == own { other } else { Some(next) }
                });
                if let Some(next) = next.filter(|_| activity == first) {
                    let wait = log.end(event).zip(log.start(next)).map(|(end, start)| selection.elapsed(end, start));
                    if self.wait.hold(wait) && Some(wait) > longest {
                        longest = Some(wait);
                    }
                }
                if self.directly {
                    later.clear();
                }
                if let Some((same, own)) = values.filter(|_| activity == then) {
                    later.insert(same, ((event, own), next.filter(|_| !self.directly)));
                }
            }
            longest
        }
    }
}

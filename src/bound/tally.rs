//! Counts the ways of a log's cases: the figures that a model's picture shows.

use super::paths::{Paths, VisitKind};
use crate::collections::sort::sort_by_key;
use crate::log::{Activity, Variants};
use crate::model::saved::{Fit, LeftOut, NodeCounts};
use serde::Serialize;

/// The counts of a node or an arc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PartCounts {
    /// A node's events, or the real pairs of events on an arc.
    pub count: u64,
    /// The cases that have one.
    pub cases: u64,
    /// How often the model demands this node of a case that lacks it.
    pub skipped: u64,
    /// Those of the node's events for which the model has no place.
    pub out_of_place: u64,
    /// How often alignments pass here besides: where no real pair of events does, or the event is elsewhere.
    pub supposed: u64,
}

impl PartCounts {
    /// How often the alignments pass here.
    pub(super) fn aligned(&self) -> u64 {
        self.count - self.out_of_place + self.skipped + self.supposed
    }
}

impl From<PartCounts> for NodeCounts {
    fn from(PartCounts { count, skipped, out_of_place, .. }: PartCounts) -> Self {
        Self { events: Some(count), skipped, out_of_place }
    }
}

/// Some cases on a model.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// In the model's order.
    pub nodes: Vec<PartCounts>,
    /// In the model's order.
    pub arcs: Vec<PartCounts>,
    /// The cases that the model allows.
    pub fitting: u64,
}

impl Tally {
    /// `counts` has the cases of each variant of `paths`.
    pub fn new(paths: &Paths, counts: impl Iterator<Item = u32>) -> Self {
        let mut parts = vec![PartCounts::default(); paths.nodes + paths.arcs];
        let mut last_variant = vec![usize::MAX; parts.len()];
        let mut fitting = 0;
        for (variant, count) in counts.map(u64::from).enumerate().filter(|&(_, count)| count > 0) {
            fitting += count * u64::from(paths.fits(variant));
            let nodes = paths.visits(variant).iter().map(|visit| (visit.node as usize, visit.kind));
            let kind_of = |is_real| if is_real { VisitKind::Silent } else { VisitKind::Supposed };
            let arcs = paths.hops(variant).iter().map(|hop| (paths.nodes + hop.arc as usize, kind_of(hop.is_real)));
            nodes.chain(arcs).for_each(|(index, kind)| {
                let part = &mut parts[index];
                match kind {
                    VisitKind::Skipped => part.skipped += count,
                    VisitKind::Supposed | VisitKind::Elsewhere => part.supposed += count,
                    _ => {
                        part.count += count;
                        part.cases +=
                            count * u64::from(std::mem::replace(&mut last_variant[index], variant) != variant);
                        part.out_of_place +=
                            count * u64::from(matches!(kind, VisitKind::OutOfPlace(_) | VisitKind::Between));
                    }
                }
            });
        }
        Self { arcs: parts.split_off(paths.nodes), nodes: parts, fitting }
    }

    /// All cases of the `log` that has these `paths`.
    pub(super) fn of(paths: &Paths, log: &Variants) -> Self {
        Self::new(paths, log.iter().map(|variant| variant.count))
    }

    /// `labels` are those of the nodes. Unless the cases were `aligned`, nothing is known of how well they fit.
    pub(super) fn fit(&self, labels: &[Option<Activity>], log: &Variants, aligned: bool) -> Fit {
        let mut events = log.events_by_activity();
        labels
            .iter()
            .flatten()
            .for_each(|label| events.get_mut(label.index()).into_iter().for_each(|count| *count = 0));
        let lacking = log.activities().iter().zip(events).filter(|&(_, events)| events > 0);
        let mut left_out: Vec<_> = lacking.map(|(name, events)| LeftOut { name: name.clone(), events }).collect();
        sort_by_key(&mut left_out, |activity| std::cmp::Reverse(activity.events));
        let boxes = self.nodes.iter().zip(labels).filter(|(_, label)| label.is_some());
        Fit {
            cases: log.cases(),
            fitting_cases: aligned.then_some(self.fitting),
            events: log.events(),
            explained_events: aligned.then(|| boxes.map(|(node, _)| node.count - node.out_of_place).sum()),
            left_out,
        }
    }
}

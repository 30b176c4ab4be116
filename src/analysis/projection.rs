//! What is shown of each of a log's variants, with what is costly to work out for all of them.

use crate::bound::paths::Paths;
use crate::bound::{NoPaths, bind};
use crate::log::{Activity, EventLog, Time, Variants};
use crate::model::saved::Model;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

/// How many models' paths a projection keeps.
const KEPT_PATHS: usize = 4;

/// A whole log without its hidden activities, and without what is trimmed off its cases. Selections that show the same
/// share it.
#[derive(Debug)]
pub struct Projection {
    pub(super) shown: Vec<bool>,
    /// Whether any activity is not shown.
    pub(super) hides: bool,
    /// For each of the log's variants, the positions that trimming leaves. Empty if nothing is trimmed.
    pub(super) kept: Vec<Range<usize>>,
    /// Activities keep the log's numbers.
    pub variants: Variants,
    /// For each of the log's variants, the one that is left of it.
    pub(super) left_of: Vec<u32>,
    /// Each case's first start and last end, once one is asked for.
    pub(super) spans: OnceCell<Vec<Option<(Time, Time)>>>,
    /// Most recently used last.
    paths: RefCell<Vec<(Model, Rc<Paths>)>>,
}

impl Projection {
    pub(super) fn new(log: &EventLog, shown: Vec<bool>, kept: Vec<Range<usize>>) -> Rc<Self> {
        let (all, hides) = (log.variants(), shown.contains(&false));
        let (variants, left_of) = if kept.is_empty() && !hides {
            (all.clone(), (0..all.len() as u32).collect())
        } else {
            let left = |index: usize| {
                let trace = all.get(index).trace;
                let trimmed = kept.get(index).map_or(trace, |positions| &trace[positions.clone()]);
                trimmed.iter().copied().filter(|&activity| shown[activity]).collect()
            };
            let traces: Vec<Vec<Activity>> = (0..all.len()).map(left).collect();
            let variants = all.with_traces(traces.iter().zip(all.iter()).map(|(left, v)| (left.as_slice(), v.count)));
            let left_of = traces.iter().map(|trace| variants.position(trace).expect("it was counted") as u32).collect();
            (variants, left_of)
        };
        Rc::new(Self { shown, hides, kept, variants, left_of, spans: OnceCell::new(), paths: RefCell::default() })
    }

    pub(super) fn paths(&self, model: &Model) -> Result<Rc<Paths>, NoPaths> {
        let mut kept = self.paths.borrow_mut();
        let entry = match kept.iter().position(|(known, _)| known == model) {
            Some(index) => kept.remove(index),
            None => (model.clone(), Rc::new(bind(model, &self.variants).paths()?)),
        };
        if kept.len() == KEPT_PATHS {
            kept.remove(0);
        }
        let paths = entry.1.clone();
        kept.push(entry);
        Ok(paths)
    }
}

//! A check as people ask for it: a named net and a log go in, and a report with names and reasons comes out.

pub mod deviations;
pub mod report;

use crate::conform::align::runs::Alignments;
use crate::conform::checker::{Checker, Effort};
use crate::conform::outcome::Obstacle;
use crate::log::Variants;
use crate::model::named::NamedNet;
use report::Report;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// The alignments of some parts of a log, by the part's number.
pub type Aligned = BTreeMap<u32, Result<Alignments, Obstacle>>;

/// A log's alignments, with what their numbers refer to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    /// The net, over the log's activities.
    pub model: NamedNet,
    /// The variants that were checked.
    pub log: Variants,
    /// One for each of them.
    pub alignments: Alignments,
}

/// One worker's share of a check. Each aligns some parts, and one gathers all in its `aligned` and finishes.
pub struct Audit {
    model: NamedNet,
    log: Variants,
    checker: Checker,
    parts: Vec<Range<usize>>,
    /// The parts that are done.
    pub aligned: Aligned,
}

impl Audit {
    /// Matches the names of `model` with those of `log`, and explores the net.
    pub fn new(model: NamedNet, log: Variants, effort: Effort) -> Self {
        let model = model.over(log.activities());
        let checker = Checker::new(&model.net, &log, effort);
        Self { parts: checker.parts(&log), model, log, checker, aligned: Aligned::new() }
    }

    /// The number of parts, which is at least one.
    pub fn parts(&self) -> u32 {
        self.parts.len() as u32
    }

    /// Aligns one part. If that fails, the others need not be tried.
    pub fn align(&mut self, part: u32) -> bool {
        let alignments = self.checker.align(&self.log, self.parts[part as usize].clone());
        self.aligned.entry(part).or_insert(alignments).is_ok()
    }

    /// Aligns all parts here, and finishes.
    pub fn run(mut self) -> (Report, Option<Evidence>) {
        (0..self.parts()).all(|part| self.align(part));
        self.finish()
    }

    /// The report, and the alignments behind it if there are any. Every part must be done, or one have failed.
    pub fn finish(mut self) -> (Report, Option<Evidence>) {
        let joined = self.aligned.into_values().try_fold(Alignments::default(), |mut joined, part| {
            joined.append(&part?);
            Ok(joined)
        });
        let conformance = self.checker.conclude(&self.log, joined);
        let report = Report::new(&self.model, &self.log, &conformance, self.checker.uses_kernel());
        (
            report,
            conformance.alignments.ok().map(|alignments| Evidence { model: self.model, log: self.log, alignments }),
        )
    }
}

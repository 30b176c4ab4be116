//! Searches for the layout with the shortest code, by iterated local search.
//!
//! A bold change, such as a new block, seldom pays at once. So it is followed by small ones around it, and only their
//! result is judged. All of that is measured on a few cases, and only what looks promising there on all.

mod proposals;
mod roles;
mod stages;

use super::code::{Code, Coder, Step};
use super::layout::{Cases, Kind, Layout, Node};
use crate::collections::grouped::Grouped;
use crate::random::Random;
use serde::{Deserialize, Serialize};
use stages::{Stage, Stages};

/// The share of an average activity's bits that a thread must save, so that a large log does not get one for every
/// quirk. A further role must save as much as several threads.
const THREAD_PRICE: f64 = 0.03;
const THREADS_PER_ROLE: usize = 3;
/// In threads: how far a change may be behind at a glance, and in its screening, and still go on.
const GLANCE_MARGIN: f64 = 5.0;
const SCREENING_MARGIN: f64 = 2.0;
/// The work after which the screening moves on to another activity, where it has a focus.
const FOCUS_WORK: u64 = 8_000_000;

/// What stays the same during a search.
pub struct Rules {
    pub cases: Cases,
    pub code: Code,
    /// The most roles of one activity, and the most further roles of all.
    most_roles: usize,
    most_copies: usize,
    /// The events of each activity, by the number of its role in the flat layout.
    occurrences: Grouped<Node, u32>,
    thread_bits: f64,
}

impl Rules {
    pub fn new(cases: Cases, code: Code, most_roles: usize, most_copies: usize) -> Self {
        let Cases { spans, flat } = &cases;
        let occurrences = Grouped::new(flat.ids().len(), flat.events.iter().copied().zip(0..));
        let thread_bits = THREAD_PRICE * Coder::default().bits(flat, code, spans, 1.0) / flat.ids().len() as f64;
        Self { cases, code, most_roles, most_copies, occurrences, thread_bits }
    }

    fn copies(&self, layout: &Layout) -> usize {
        layout.roles().count() - self.cases.flat.roles().count()
    }

    /// The further roles that `layout` may still get.
    pub fn spare_copies(&self, layout: &Layout) -> usize {
        self.most_copies - self.copies(layout)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    pub layout: Layout,
    pub bits: f64,
}

/// A layout with its estimates from the first two stages.
struct Screened {
    layout: Layout,
    glance: f64,
    bits: f64,
    steps: Vec<Step>,
}

pub struct Climber<'a> {
    rules: &'a Rules,
    random: &'a mut Random,
    may_split: bool,
    /// The work at which it stops.
    until: u64,
    stages: Stages,
    coder: Coder,
}

impl<'a> Climber<'a> {
    pub fn new(rules: &'a Rules, random: &'a mut Random, may_split: bool, work: u64) -> Self {
        Self { rules, random, may_split, until: work, stages: Stages::new(&rules.cases), coder: Coder::default() }
    }

    /// The best layout that it finds from `start`.
    pub fn climb(mut self, start: Layout) -> Candidate {
        let (mut current, mut bits) = self.settle(start);
        let mut refocus_at = if Stages::need_focus(&self.rules.cases) { 0 } else { u64::MAX };
        while self.has_work() && !current.layout.events.is_empty() {
            if self.coder.work >= refocus_at {
                refocus_at = self.coder.work + FOCUS_WORK;
                self.stages.refocus(self.rules, self.random);
                current = self.screen(current.layout);
            }
            let most = current.bits + SCREENING_MARGIN * self.rules.thread_bits;
            let next = self.propose(&current).filter(|next| next.bits < most && next.layout != current.layout);
            let Some(Screened { mut layout, .. }) = next else { continue };
            self.deal_the_rest(&mut layout, &current.layout);
            if self.bits(&layout, Stage::All) < bits {
                (current, bits) = self.settle(layout);
            }
        }
        Candidate { layout: current.layout, bits }
    }

    fn has_work(&self) -> bool {
        self.coder.work < self.until
    }

    /// Deals the events of repeated activities again, if that helps, and measures the layout on all cases.
    fn settle(&mut self, layout: Layout) -> (Screened, f64) {
        let mut dealt = layout.clone();
        self.deal(&mut dealt, &layout.ids().collect::<Vec<_>>(), Stage::All, Stage::All);
        let [bits, dealt_bits] = [&layout, &dealt].map(|layout| self.bits(layout, Stage::All));
        let (steps, screened) = (self.coder.steps.clone(), self.screen(if dealt_bits < bits { dealt } else { layout }));
        (if self.stages.focus.is_empty() { Screened { steps, ..screened } } else { screened }, bits.min(dealt_bits))
    }

    /// Estimates the bits of all cases from those of a `stage`.
    fn bits(&mut self, layout: &Layout, stage: Stage) -> f64 {
        let threads = layout.used().filter(|&node| layout.kind(node) == Kind::Thread).count();
        self.coder.bits(layout, self.rules.code, self.stages.spans(stage), self.stages.share(stage))
            + self.rules.thread_bits * (threads + THREADS_PER_ROLE * self.rules.copies(layout)) as f64
    }

    fn screen(&mut self, layout: Layout) -> Screened {
        self.screen_against(layout, f64::INFINITY).expect("any layout is within that")
    }

    /// None if a glance shows that `layout` is far behind a `rival`'s.
    fn screen_against(&mut self, mut layout: Layout, rival: f64) -> Option<Screened> {
        layout.tidy();
        let glance = self.bits(&layout, Stage::Glance);
        (glance < rival + GLANCE_MARGIN * self.rules.thread_bits).then(|| {
            let bits = self.bits(&layout, Stage::Screening);
            Screened { glance, bits, layout, steps: self.coder.steps.clone() }
        })
    }
}

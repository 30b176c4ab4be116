//! The ever larger parts of the cases on which a change to a layout is measured.

use super::Rules;
use crate::mine::threads::layout::{Cases, Span};
use crate::random::{Draw, Random};

#[derive(Clone, Copy)]
pub enum Stage {
    Glance,
    Screening,
    All,
}

/// How many times fewer cases than all each stage has, and the fewest.
const RATIOS: [usize; 3] = [32, 8, 1];
const FEWEST_CASES: usize = 20;
/// With more activities, a change touches little of a case. The first two stages are then so many windows around the
/// events of one activity, each with so many events on either side.
const FOCUS_FROM: usize = 60;
const WINDOWS: [usize; 2] = [24, 80];
pub const WINDOW: usize = 14;

pub struct Stages {
    /// Stretches of cases, and the share that they hold of all that a change touches.
    parts: [(Vec<Span>, f64); 3],
    /// The events at the middle of the windows, if there are any.
    pub focus: Vec<usize>,
}

impl Stages {
    pub fn new(Cases { spans, .. }: &Cases) -> Self {
        let events =
            |spans: &[Span]| spans.iter().map(|(span, cases)| span.len() as f64 * f64::from(*cases)).sum::<f64>();
        let parts = RATIOS.map(|ratio| {
            let few = &spans[..spans.len().div_ceil(ratio).max(spans.len().min(FEWEST_CASES))];
            (few.to_vec(), events(few).max(1.0) / events(spans).max(1.0))
        });
        Self { parts, focus: Vec::new() }
    }

    pub fn need_focus(cases: &Cases) -> bool {
        cases.flat.roles().count() > FOCUS_FROM
    }

    pub fn spans(&self, stage: Stage) -> &[Span] {
        &self.parts[stage as usize].0
    }

    pub fn share(&self, stage: Stage) -> f64 {
        self.parts[stage as usize].1
    }

    /// Turns to the activity of a random event.
    pub fn refocus(&mut self, Rules { cases: Cases { spans, flat }, occurrences, .. }: &Rules, random: &mut Random) {
        let all = occurrences.of(flat.events[random.below(flat.events.len())]);
        let (mut windows, mut shares) = (Vec::<Span>::new(), Vec::new());
        self.focus.clear();
        for (index, at) in all.iter().map(|&at| at as usize).enumerate() {
            let free = windows.last().map_or(0, |last| last.0.end);
            if at >= free && windows.len() < WINDOWS[1] {
                let (case, weight) = &spans[spans.partition_point(|(case, _)| case.end <= at)];
                let start = at.saturating_sub(WINDOW).max(case.start).max(free);
                windows.push((start..case.end.min(at + WINDOW + 1), *weight));
                shares.push((index + 1) as f64 / all.len() as f64);
                self.focus.push(at);
            }
        }
        for (part, most) in self.parts.iter_mut().zip(WINDOWS) {
            let count = most.min(windows.len());
            *part = (windows[..count].to_vec(), shares[count - 1]);
        }
    }
}

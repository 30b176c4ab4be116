//! Activities that are noise: rare, and as likely after and before any step as any other.
//!
//! A net can code such events only by allowing them everywhere, which says nothing about the process.

use crate::log::{Activity, Variants};
use crate::model::follows::{Follows, task_of};

/// A stray is in enough cases to tell, but in less than this share of them.
const FEWEST_CASES: u64 = 20;
const MOST_CASES: f64 = 0.1;
/// It tells less than this about the event before it, and about the one after it.
const MOST_BITS: f64 = 0.6;

pub fn strays(log: &Variants) -> Vec<Activity> {
    let (follows, steps) = (Follows::new(log), (log.events() + log.cases()) as f64);
    // Start and end occur once in each case.
    let events: Vec<f64> = [log.cases(); 2].into_iter().chain(log.events_by_activity()).map(|n| n as f64).collect();
    let mut information = vec![[0.0; 2]; events.len()];
    for (from, to, count) in follows.pairs().map(|(a, b, count)| (usize::from(a), usize::from(b), count as f64)) {
        // Miller's correction: each pair that occurs adds half a nat by chance.
        let bits = count * libm::log2(count * steps / (events[from] * events[to])) - std::f64::consts::LOG2_E / 2.0;
        information[from][0] += bits;
        information[to][1] += bits;
    }
    let (cases, most) = (log.cases_by_activity(), (MOST_CASES * log.cases() as f64) as u64);
    let is_stray = |&activity: &Activity| {
        let task = usize::from(task_of(activity));
        (FEWEST_CASES..most).contains(&cases[activity])
            && information[task].iter().all(|&bits| bits < MOST_BITS * events[task])
    };
    Activity::below(cases.len()).filter(is_stray).collect()
}

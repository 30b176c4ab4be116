//! Samples of a log, on which most candidates can be ruled out cheaply.

use crate::log::Variants;
use crate::random::{Draw, Random};

/// A search on a larger log works on a sample of this size.
pub const MOST_PREFIXES: usize = 150_000;
/// Each sample is this many times smaller than the next, down to so many events and so many cases.
const SAMPLE_RATIO: usize = 5;
const SAMPLE_EVENTS: usize = 1000;
const SAMPLE_CASES: usize = 40;

/// A log or a sample of it.
pub struct Sample {
    pub log: Variants,
    /// For each activity, the number of its events.
    pub events: Vec<u64>,
    pub cases: f64,
}

impl Sample {
    pub fn new(log: Variants) -> Self {
        Self { events: log.events_by_activity(), cases: log.cases() as f64, log }
    }

    /// Ever larger samples, each several times cheaper than the next, and the last than `log`.
    pub fn samples(&self, random: &mut Random) -> Vec<Self> {
        let log = &self.log;
        let smallest = SAMPLE_EVENTS.max(SAMPLE_CASES * (log.events() / log.cases()) as usize);
        let budgets = std::iter::successors(Some(log.prefixes() / SAMPLE_RATIO), |budget| Some(budget / SAMPLE_RATIO));
        let mut samples: Vec<Self> =
            budgets.take_while(|&events| events >= smallest).map(|events| Self::draw(log, events, random)).collect();
        samples.reverse();
        samples
    }

    /// A sample of a log that is too large for a search to measure many nets on.
    pub fn sample_if_too_large(log: &Variants, random: &mut Random) -> Option<Self> {
        (log.prefixes() > MOST_PREFIXES).then(|| Self::draw(log, MOST_PREFIXES, random))
    }

    /// Keeps the frequent variants, and lets each rare one that is drawn stand for several.
    pub fn draw(log: &Variants, events: usize, random: &mut Random) -> Self {
        let share = |count: u32, weight: u32| f64::from(count.min(weight)) / f64::from(weight);
        let expected = |weight| log.iter().map(|v| share(v.count, weight) * v.trace.len() as f64).sum::<f64>();
        // A larger weight could leave the sample empty.
        let most = log.cases().min(u64::from(u32::MAX / 2)) as u32;
        let mut weight = 1;
        while weight < most && expected(weight) > events as f64 {
            weight = (weight + weight.div_ceil(3)).min(most);
        }
        // Systematic sampling spreads the draws evenly over the sorted variants.
        let mut credit = (random.below(1000) as f64 + 0.5) / 1000.0;
        let drawn = log.iter().filter(|variant| {
            credit += share(variant.count, weight);
            let is_drawn = credit >= 1.0;
            credit -= f64::from(u8::from(is_drawn));
            is_drawn
        });
        Self::new(log.with_traces(drawn.map(|variant| (variant.trace, variant.count.max(weight)))))
    }
}

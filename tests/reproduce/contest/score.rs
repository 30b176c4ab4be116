//! The score of the Process Discovery Contest.

use crate::generator::{Trace, disturbed, play};
use traceflock::conform::checker::{Effort, check};
use traceflock::log::{Activity, Variants};
use traceflock::model::named::NamedNet;
use traceflock::random::{Draw, seeded};

/// Two traces, and whether the first fits the true process better.
pub struct Pair {
    pub traces: [Trace; 2],
    pub is_better: bool,
}

pub fn variants<'a>(traces: impl IntoIterator<Item = &'a Trace>) -> Variants {
    Variants::from_names(traces.into_iter().map(|trace| (trace, 1)))
}

/// For each pair, whether its first trace costs strictly less to align with `model`.
fn verdicts(model: &NamedNet, pairs: &[Pair]) -> Vec<bool> {
    let log = variants(pairs.iter().flat_map(|pair| &pair.traces));
    let net = model.clone().over(log.activities()).net;
    let costs = check(&net, &log, Effort::default()).alignments.expect("it is sound").visible(&net).costs;
    let cost = |trace: &Trace| {
        let trace: Vec<Activity> = trace.iter().filter_map(|name| log.activity(name)).collect();
        costs[log.position(&trace).expect("it is in the log")]
    };
    pairs.iter().map(|Pair { traces: [first, second], .. }| cost(first) < cost(second)).collect()
}

/// The harmonic mean of the shares that `model` gets right among the positive pairs and among the negative ones.
pub fn score(model: &NamedNet, pairs: &[Pair]) -> f64 {
    let verdicts = verdicts(model, pairs);
    let [positive, negative] = [true, false].map(|truth| {
        let own: Vec<_> = pairs.iter().zip(&verdicts).filter(|(pair, _)| pair.is_better == truth).collect();
        own.iter().filter(|&&(_, &verdict)| verdict == truth).count() as f64 / own.len() as f64
    });
    2.0 * positive * negative / (positive + negative)
}

/// 500 positive and 500 negative pairs. Both traces of a pair are one run of `process`, disturbed up to three times.
pub fn pairs(process: &NamedNet, seed: u32) -> Vec<Pair> {
    let random = &mut seeded(seed, 1);
    let mut variant = |run: &Trace| (0..random.below(4)).fold(run.clone(), |trace, _| disturbed(trace, random));
    let drawn = play(process, 3000, seed)
        .into_iter()
        .map(|run| Pair { traces: [variant(&run), variant(&run)], is_better: false });
    let mut pairs: Vec<Pair> = drawn.filter(|pair| pair.traces[0] != pair.traces[1]).collect();
    verdicts(process, &pairs).into_iter().zip(&mut pairs).for_each(|(verdict, pair)| pair.is_better = verdict);
    let (positive, negative): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|pair| pair.is_better);
    positive.into_iter().take(500).chain(negative.into_iter().take(500)).collect()
}

//! The length of a log under a layout: the steps within each thread, and for each event the name of its thread.
//!
//! The running threads count as equally likely, so a block pays only where they really interleave.

use super::layout::{Kind, Layout, Node, Span};
use super::parser::{Bounds, Parser};

/// A member begins or ends its thread if this share of its occurrences does.
const BOUND_SHARE: f64 = 0.1;
/// The events on each side of one that are read to decide on its role.
const WINDOW: usize = 12;
const TABULATED: usize = 4096;

/// The bits of an arc, and of a step that no arc allows, about as the description of a whole net has them.
const ARC_BITS: f64 = 28.0;
const EXCEPTION_BITS: f64 = 13.0;
/// A net also pays for all that the other threads allow meanwhile, which the name of a thread does not cover.
const INTERLEAVING: f64 = 1.33;

/// How a thread's steps are coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// The frequent steps from a member are equally likely, and the others are exceptions. It finds long branches.
    Even,
    /// By their frequencies, as a Markov chain. It finds only tight blocks, but those also where one order prevails.
    Markov,
}

/// How often one member of a thread follows another. The thread itself stands for its start and its end.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: Node,
    pub to: Node,
    pub count: u32,
}

/// Measures layouts, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Coder {
    pub parser: Parser,
    /// Those of the last count.
    pub steps: Vec<Step>,
    /// The same as a table with a row for each node, and the sums of its rows.
    counts: Vec<u32>,
    totals: Vec<u32>,
    logarithms: Vec<f32>,
    /// In units of about a nanosecond.
    pub work: u64,
}

impl Coder {
    /// Counts the steps of some cases, and returns the bits that name the threads of their events.
    pub fn count(&mut self, layout: &Layout, cases: &[Span]) -> f64 {
        self.logarithms.extend((self.logarithms.len()..TABULATED).map(|count| libm::log2f(count as f32)));
        self.parser.load(layout);
        let interleaving = self.tally(layout, cases);
        if layout.ids().all(|node| layout.kind(node) != Kind::Block { repeats: true }) {
            return interleaving;
        }
        self.parser.bounds = self.bounds(layout);
        self.tally(layout, cases)
    }

    /// Estimates the bits of all cases from some, which hold a `share` of the events.
    pub fn bits(&mut self, layout: &Layout, code: Code, cases: &[Span], share: f64) -> f64 {
        let interleaving = self.count(layout, cases) * if code == Code::Even { INTERLEAVING } else { 1.0 };
        self.steps.sort_unstable_by_key(|step| (u64::from(step.from) << 32 | u64::from(!step.count), step.to));
        self.work += 25 * self.steps.len() as u64;
        let log2 = |count: u32| f64::from(log2(&self.logarithms, count));
        let rows = self.steps.chunk_by(|a, b| a.from == b.from).map(|row| {
            let (total, mut allowed) = (self.totals[row[0].from as usize], 0.0);
            let counts = row.iter().map(|step| step.count);
            match code {
                Code::Markov => {
                    counts.map(|n| f64::from(n) * (log2(total) - log2(n)) / share + log2(total) / 2.0).sum()
                }
                Code::Even => counts.zip(1..).fold(f64::MAX, |least, (count, arcs)| {
                    allowed += f64::from(count);
                    let steps = allowed * log2(arcs) + (f64::from(total) - allowed) * EXCEPTION_BITS;
                    least.min(steps / share + f64::from(arcs) * ARC_BITS)
                }),
            }
        });
        interleaving / share + rows.sum::<f64>()
    }

    fn tally(&mut self, layout: &Layout, cases: &[Span]) -> f64 {
        let Self { parser, steps, counts, totals, work, .. } = self;
        let nodes = layout.ids().len();
        steps.drain(..).for_each(|step| counts[step.from as usize * totals.len() + step.to as usize] = 0);
        counts.resize(counts.len().max(nodes * nodes), 0);
        totals.clear();
        totals.resize(nodes, 0);
        let mut interleaving = 0.0;
        for (span, weight) in cases {
            let bits = parser.read(&layout.events[span.clone()], &mut |from, to| {
                let count = &mut counts[from as usize * nodes + to as usize];
                if *count == 0 {
                    steps.push(Step { from, to, count: 0 });
                }
                *count = count.saturating_add(*weight);
            });
            interleaving += f64::from(bits) * f64::from(*weight);
            *work += 40 + 13 * span.len() as u64;
        }
        for step in steps.iter_mut() {
            step.count = counts[step.from as usize * nodes + step.to as usize];
            totals[step.from as usize] = totals[step.from as usize].saturating_add(step.count);
        }
        *work += 1500 + 60 * nodes as u64 + 15 * steps.len() as u64;
        interleaving
    }

    fn bounds(&self, layout: &Layout) -> Vec<Bounds> {
        let is_often = |count: u32, node: Node| f64::from(count) > BOUND_SHARE * f64::from(self.totals[node as usize]);
        let count = |from: Node, to: Node| self.counts[from as usize * self.totals.len() + to as usize];
        let of = |node: Node| {
            let thread = if layout.kind(node) == Kind::Thread { node } else { layout.parent(node) };
            Bounds {
                begins: is_often(count(thread, node), node),
                ends: is_often(count(node, thread), node),
                repeats: layout.kind(node) == Kind::Block { repeats: true },
            }
        };
        layout.ids().map(of).collect()
    }

    /// Gives each event of some cases that has one of the `roles` the one that suits it best, by the last count.
    pub fn deal(&mut self, events: &mut [Node], cases: &[Span], roles: &[Node]) {
        for (span, _) in cases {
            let case = &mut events[span.clone()];
            for at in 0..case.len() {
                if !roles.contains(&case[at]) {
                    continue;
                }
                let window = at.saturating_sub(WINDOW)..case.len().min(at + WINDOW + 1);
                let mut best = (f32::MAX, case[at]);
                for &role in roles {
                    case[at] = role;
                    let bits = self.surprise(&case[window.clone()]);
                    if bits < best.0 {
                        best = (bits, role);
                    }
                }
                case[at] = best.1;
            }
        }
    }

    fn surprise(&mut self, events: &[Node]) -> f32 {
        let Self { parser, counts, totals, logarithms, work, .. } = self;
        *work += 40 + 16 * events.len() as u64;
        let mut bits = 0.0;
        let interleaving = parser.read(events, &mut |from, to| {
            // A step seen once may be this very one, so it counts as unseen: a quarter of an occurrence.
            let count = counts[from as usize * totals.len() + to as usize];
            let own = if count > 1 { log2(logarithms, count - 1) } else { -2.0 };
            bits += log2(logarithms, totals[from as usize].saturating_add(1)) - own;
        });
        bits + interleaving
    }
}

#[inline]
fn log2(logarithms: &[f32], count: u32) -> f32 {
    logarithms.get(count as usize).copied().unwrap_or_else(|| libm::log2f(count as f32))
}

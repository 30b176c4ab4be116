//! Description length: the bits that send the net, then the choices of each case in it, then where the cases deviate.
//!
//! Real noise is never as even as the code for deviations takes it to be, so in a large log any of its quirks would
//! earn an arc. A net of n bits whose cases have d bits of surprises, deviations and rare choices alike, is therefore
//! charged 2√(nd) more. That is the Occam bound: the room by which the surprises of new cases can exceed those of the
//! cases that chose the net.

use super::choices::choice_bits;
use super::deviations::deviation_bits;
use super::{Aligned, Costs, Objective};
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;

/// Beyond these limits a picture is hard to read, however well it codes a large log.
pub const MOST_BOXES: usize = 3;
const FEWEST_COPIES: usize = 4;
const ACTIVITIES_PER_COPY: usize = 3;

/// The default net is to explain each activity that is in this share of the cases, and to deviate on less than a
/// twentieth of the events. The prices are steep enough for that, wherever the other limits allow it.
const COMMON: f64 = 0.02;
const UNEXPLAINED_PRICE: f64 = 0.1;
const MOST_DEVIATIONS: f64 = 0.047;
const DEVIATION_PRICE: f64 = 2.0;

/// No readable net does that for more activities than this. The default net's bits past those of about 150 arcs then
/// cost so many times more instead, which only a well-ordered process can pay.
pub const MANY_ACTIVITIES: usize = 100;
const READABLE_BITS: f64 = 3000.0;
const UNREADABLE_PRICE: f64 = 10.0;

/// The copies that a net with so many activities may have.
pub fn most_copies(activities: usize) -> usize {
    (activities / ACTIVITIES_PER_COPY).max(FEWEST_COPIES)
}

pub struct DescriptionLength {
    is_common: Vec<bool>,
    cases: f64,
    /// The bits of the log with no net, which is the unit of all costs.
    plain_bits: f64,
    /// For each activity, the boxes that one task stands for. In a thread, an inner block is one activity.
    sizes: Vec<usize>,
    /// The copies that a thread may have, out of those of the whole net.
    copies: Option<usize>,
}

impl DescriptionLength {
    pub fn new(log: &Variants) -> Self {
        let (cases, activities) = (log.cases() as f64, log.activities().len());
        Self {
            is_common: super::common_activities(log, COMMON),
            cases,
            plain_bits: (log.events() as f64 + cases) * libm::log2(activities as f64 + 1.0).max(1.0),
            sizes: vec![1; activities],
            copies: None,
        }
    }

    pub fn of_thread(log: &Variants, sizes: Vec<usize>, copies: usize) -> Self {
        Self { sizes, copies: Some(copies), ..Self::new(log) }
    }

    /// Each task names its activity or that it is silent. Each member of a subset names its task, and whether the
    /// subset goes on, another follows or the side ends.
    fn net_bits(&self, matrix: &CausalMatrix) -> f64 {
        let tasks = matrix.tasks.len() as f64;
        tasks * libm::log2(self.sizes.len() as f64 + 1.0) + matrix.memberships() as f64 * libm::log2(3.0 * tasks)
    }

    fn penalty(&self, net: &Aligned, net_bits: f64) -> f64 {
        if self.sizes.len() > MANY_ACTIVITIES {
            return UNREADABLE_PRICE * (net_bits - READABLE_BITS).max(0.0) / self.plain_bits;
        }
        let log = &net.sample.log;
        let rate = net.alignments.total_cost(log) as f64 / log.events().max(1) as f64;
        UNEXPLAINED_PRICE * net.unexplained(&self.is_common) + DEVIATION_PRICE * (rate - MOST_DEVIATIONS).max(0.0)
    }
}

impl Objective for DescriptionLength {
    /// A net's size is all that it takes to send its runs, so a higher price gives fewer arcs and fewer options.
    fn costs(&self, net: &Aligned, work: &mut u64) -> Costs {
        let (net_bits, scale) = (self.net_bits(net.matrix), self.cases / net.sample.cases);
        let (choices, rare) = choice_bits(net.runs, work);
        let deviations = scale * deviation_bits(net.alignments, &net.sample.log, work);
        Costs {
            misfit: (deviations + 2.0 * libm::sqrt(net_bits * (deviations + scale * rare))) / self.plain_bits,
            size: (net_bits + scale * choices) / self.plain_bits,
            penalty: self.penalty(net, net_bits),
        }
    }

    fn surplus(&self, matrix: &CausalMatrix) -> usize {
        let boxes = matrix.tasks_by_activity(self.sizes.len());
        let copies: usize = boxes.iter().zip(&self.sizes).map(|(boxes, size)| boxes.saturating_sub(1) * size).sum();
        let most = self.copies.unwrap_or(most_copies(boxes.iter().filter(|&&boxes| boxes > 0).count()));
        boxes.iter().map(|boxes| boxes.saturating_sub(MOST_BOXES)).sum::<usize>().max(copies.saturating_sub(most))
    }

    fn highest_price(&self) -> f64 {
        10.0
    }

    fn effort(&self) -> f64 {
        1.0
    }
}

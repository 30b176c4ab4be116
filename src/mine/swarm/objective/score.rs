//! The weighted F-score, less a small price for each arc and task.

use super::{Aligned, Costs, Objective};
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;

/// An activity in this share of the cases must be explained.
const COMMON: f64 = 0.1;
/// The tasks that a net may have beyond one for each of the log's activities. A score always gains by more.
const EXTRA_TASKS: usize = 12;

/// In F-score: for an arc of the Petri net, for one end of an arc of the causal net, and for a task.
const ARC_PRICE: f64 = 0.00002;
const MEMBERSHIP_PRICE: f64 = 0.00003;
const TASK_PRICE: f64 = 0.00005;
/// For a Petri net arc past the limit.
const EXCESS_ARC_PRICE: f64 = 0.005;
/// Steep enough that explaining a common activity always pays.
const UNEXPLAINED_PRICE: f64 = 0.3;

pub struct WeightedScore {
    fitness_weight: f64,
    is_common: Vec<bool>,
}

impl WeightedScore {
    pub fn new(log: &Variants, fitness_weight: f64) -> Self {
        Self { fitness_weight, is_common: super::common_activities(log, COMMON) }
    }

    /// 8 for each of the first 16 activities and 4 for each further one, or 58 in any case.
    fn most_arcs(&self) -> u32 {
        let activities = self.is_common.len();
        (4 * activities + 4 * activities.min(16)).max(58) as u32
    }
}

impl Objective for WeightedScore {
    fn costs(&self, net: &Aligned, _: &mut u64) -> Costs {
        Costs {
            misfit: 1.0 - net.quality.weighted(self.fitness_weight),
            size: ARC_PRICE * f64::from(net.arcs)
                + MEMBERSHIP_PRICE * net.matrix.memberships() as f64
                + TASK_PRICE * net.matrix.tasks.len() as f64,
            penalty: EXCESS_ARC_PRICE * f64::from(net.arcs.saturating_sub(self.most_arcs()))
                + UNEXPLAINED_PRICE * net.unexplained(&self.is_common),
        }
    }

    fn surplus(&self, matrix: &CausalMatrix) -> usize {
        (matrix.tasks.len() - 2).saturating_sub(self.is_common.len() + EXTRA_TASKS)
    }

    fn highest_price(&self) -> f64 {
        60.0
    }

    fn effort(&self) -> f64 {
        2.0
    }
}

//! The models that a search returns: one for each size that is worth choosing.

use crate::model::saved::Model;
use serde::{Deserialize, Serialize};

/// Models from simple to detailed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Front {
    /// The models, smallest first. Never empty.
    pub models: Vec<Model>,
    /// The index of the model to show first.
    pub pick: usize,
}

impl Front {
    /// The model to show first.
    pub fn picked(&self) -> &Model {
        &self.models[self.pick]
    }
}

/// Cuts a front down to `capacity`. Each time the member goes that has the least `worth` between its neighbours.
pub(super) fn thin<T>(front: &mut Vec<T>, capacity: usize, worth: impl Fn(&T, &T, &T) -> f64) {
    while front.len() > capacity {
        let worths = front.windows(3).map(|trio| worth(&trio[0], &trio[1], &trio[2]));
        let least = (1..).zip(worths).min_by(|a, b| a.1.total_cmp(&b.1));
        front.remove(least.map_or(0, |(index, _)| index));
    }
}

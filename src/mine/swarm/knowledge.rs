//! What every net of a search must heed, whatever the objective.

use super::strays::strays;
use crate::log::{Activity, Variants};
use crate::mine::{MineError, MineOptions, SwarmPart};
use crate::model::matrix::{CausalMatrix, END, START};

pub struct Knowledge {
    /// For each activity, the fewest and the most tasks.
    pub tasks: Vec<(usize, usize)>,
}

impl Knowledge {
    /// What the user's `options` say about the activities of `log`. Strays are hidden too, unless they are kept.
    pub fn new(log: &Variants, options: &MineOptions) -> Result<Self, MineError> {
        let most = if options.no_copies || options.without.contains(&SwarmPart::Copies) { 1 } else { usize::MAX };
        let mut tasks = vec![(0, most); log.activities().len()];
        let refuse = |reason: String| MineError::Options(reason);
        let find =
            |name: &String| log.activity(name).ok_or_else(|| refuse(format!("The log has no activity \"{name}\".")));
        for name in &options.hide {
            tasks[find(name)?].1 = 0;
        }
        for name in &options.keep {
            tasks[find(name)?].0 = 1;
            if options.hide.contains(name) {
                return Err(refuse(format!("\"{name}\" cannot be both kept and hidden.")));
            }
        }
        for stray in strays(log) {
            tasks[stray].1 = tasks[stray].0 * most;
        }
        Ok(Self { tasks })
    }

    pub fn is_hidden(&self, activity: Activity) -> bool {
        self.tasks[activity].1 == 0
    }

    pub fn is_kept(&self, activity: Activity) -> bool {
        self.tasks[activity].0 > 0
    }

    pub fn allows_copies(&self) -> bool {
        self.tasks.iter().any(|&(_, most)| most > 1)
    }

    pub fn admits(&self, matrix: &CausalMatrix) -> bool {
        let counts = matrix.tasks_by_activity(self.tasks.len());
        counts.iter().zip(&self.tasks).all(|(count, &(fewest, most))| (fewest..=most).contains(count))
    }

    /// Gives a seed each kept activity that it lacks, as a case of its own. The search then finds its place.
    pub fn completed(&self, mut seed: CausalMatrix) -> CausalMatrix {
        let counts = seed.tasks_by_activity(self.tasks.len());
        for activity in
            Activity::below(counts.len()).filter(|&activity| counts[activity] == 0 && self.is_kept(activity))
        {
            let task = seed.add_task(Some(activity));
            seed.connect(START, task);
            seed.connect(task, END);
        }
        seed
    }
}

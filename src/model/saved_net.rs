//! From a saved net back to a causal matrix.

use super::matrix::{CausalMatrix, Task, TaskId, normalise};
use super::named::NamedNet;
use super::saved::SavedNet;
use crate::log::Activity;

/// A saved net that no miner can have written.
#[derive(Debug, thiserror::Error)]
#[error("The saved net is damaged: its tasks' inputs and outputs do not agree.")]
pub struct DamagedNet;

impl SavedNet {
    /// The causal matrix, and the sorted names that its labels index.
    pub fn to_matrix(&self) -> Result<(CausalMatrix, Vec<String>), DamagedNet> {
        let mut names: Vec<String> = self.tasks.iter().filter_map(|task| task.label.clone()).collect();
        names.sort_unstable();
        names.dedup();
        let tasks = self.tasks.iter().map(|saved| {
            let label = saved.label.as_ref().map(|label| names.partition_point(|name| name < label) as Activity);
            let mut task = Task { label, inputs: saved.inputs.clone(), outputs: saved.outputs.clone() };
            normalise(&mut task.inputs);
            normalise(&mut task.outputs);
            task
        });
        let matrix = CausalMatrix { tasks: tasks.collect() };
        let is_whole = matrix.tasks.len() <= usize::from(TaskId::MAX) && matrix.is_consistent();
        if is_whole { Ok((matrix, names)) } else { Err(DamagedNet) }
    }

    /// The reduced Petri net.
    pub fn to_net(&self) -> Result<NamedNet, DamagedNet> {
        self.to_matrix().map(|(matrix, names)| NamedNet::new(matrix.to_net(), names))
    }
}

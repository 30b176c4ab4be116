//! The causal matrix of a Petri net, by Definition 3 of the PSOMiner paper.
//!
//! Each transition becomes a task, and each of its places a subset: the transitions at the place's other side. Start
//! fills the initial marking and end empties the final one. A matrix has no arc weights, so those are lost.

use super::matrix::{CausalMatrix, END, START, Side, Subset, TaskId};
use super::petri::{PetriNet, Tokens};

impl PetriNet {
    /// The causal matrix, whose tasks after start and end are the transitions in order. None if there are too many.
    pub fn to_matrix(&self) -> Option<CausalMatrix> {
        TaskId::try_from(self.transitions.len() + 2).ok()?;
        let mut matrix = CausalMatrix::unconnected(self.transitions.iter().map(|transition| transition.label));
        for side in Side::BOTH {
            let mut beyond = vec![Subset::new(); self.places as usize];
            for (task, places) in self.sides(side.opposite()) {
                places.iter().for_each(|&place| beyond[place].push(task));
            }
            for (task, places) in self.sides(side) {
                matrix.edit(task, side, |subsets| subsets.extend(places.iter().map(|&p| beyond[p].clone())));
            }
        }
        Some(matrix)
    }

    /// The places on one side of each task.
    fn sides(&self, side: Side) -> impl Iterator<Item = (TaskId, &Tokens)> {
        let is_input = side == Side::Input;
        let outside = if is_input { (END, &self.final_marking) } else { (START, &self.initial_marking) };
        let sides = self.transitions.iter().map(move |t| if is_input { &t.inputs } else { &t.outputs });
        (END + 1..=TaskId::MAX).zip(sides).chain([outside])
    }
}

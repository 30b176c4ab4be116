//! Structural precision and recall: the arcs that two causal matrices share.
//!
//! The published measures assume one task for each activity. Here an arc is a pair of activities, so that copies count
//! as one, and a path through silent tasks is an arc between its ends. As in Definition 3, start and end have no arcs.
//! The cost is one walk through the silent tasks for each activity.

use super::Overlap;
use crate::collections::sort::sort_by;
use crate::log::Activity;
use crate::model::matrix::Side;
use crate::model::petri::PetriNet;

/// None if a net is too large for a causal matrix.
pub(super) fn overlap(reference: &PetriNet, mined: &PetriNet) -> Option<Overlap> {
    Some(Overlap::of(&arcs(reference)?, &arcs(mined)?))
}

/// Sorted, without repeats.
fn arcs(net: &PetriNet) -> Option<Vec<(Activity, Activity)>> {
    let matrix = net.to_matrix()?;
    let (mut arcs, mut reached_from) = (Vec::new(), vec![None; matrix.tasks.len()]);
    for from in net.labels() {
        let mut open = matrix.copies(from);
        while let Some(task) = open.pop() {
            for &next in matrix.condition(task, Side::Output).iter().flatten() {
                if reached_from[usize::from(next)].replace(from) != Some(from) {
                    match matrix.label(next) {
                        Some(to) => arcs.push((from, to)),
                        None => open.push(next),
                    }
                }
            }
        }
    }
    sort_by(&mut arcs, Ord::cmp);
    arcs.dedup();
    Some(arcs)
}

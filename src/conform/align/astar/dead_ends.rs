//! Spots markings of an unsound net from which no run can finish, so that the search need not go on from them.
//!
//! It pretends that firing uses no tokens up, which finds in linear time every transition that might still fire. A
//! marking is a dead end if it has a surplus token that none of those can take, or lacks one that none can give.

use crate::conform::states::stubborn_sets::StubbornSets;
use crate::model::petri::{Place, weighted};

pub(super) fn is_dead_end(StubbornSets { net, index, work, .. }: &mut StubbornSets, marking: &[Place]) -> bool {
    let mut waiting: Vec<usize> = net.transitions.iter().map(|t| weighted(&t.inputs).count()).collect();
    let mut markable = vec![false; net.places as usize];
    let unconditional = net.transitions.iter().filter(|t| t.inputs.is_empty()).flat_map(|t| &t.outputs);
    let mut open: Vec<Place> = marking.iter().chain(unconditional).copied().collect();
    while let Some(place) = open.pop() {
        if !std::mem::replace(&mut markable[place], true) {
            for &consumer in index.consumers.of(place) {
                waiting[consumer as usize] -= 1;
                if waiting[consumer as usize] == 0 {
                    open.extend(&net.transitions[consumer as usize].outputs);
                }
            }
        }
    }
    *work += 10 * net.transitions.len() as u64;
    let is_stuck = |(place, tokens): (Place, usize)| {
        tokens > net.final_marking.iter().filter(|&&wanted| wanted == place).count()
            && index.consumers.of(place).iter().all(|&consumer| waiting[consumer as usize] > 0)
    };
    weighted(marking).any(is_stuck) || net.final_marking.iter().any(|&place| !markable[place])
}

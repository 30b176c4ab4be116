//! Behavioural precision and recall (Alves de Medeiros, Weijters and van der Aalst).
//!
//! Both models replay the log, and the activities that each enables before an event are compared: the mean over the
//! events of a case, then over the cases. The published replay keeps one marking and guesses at choices. This one keeps
//! every marking that the prefix allows, so on cases that fit, equal behaviour scores 1 whatever the silent steps and
//! repeated labels. An event that is not enabled fires all the same, where it lacks the fewest tokens. No silent step
//! comes before it, so from there on the nets' structure counts too. Each prefix is replayed once.

use super::{CaseMean, Overlap};
use crate::conform::outcome::Obstacle;
use crate::conform::states::lazy_sets::LazySets;
use crate::log::{Activity, Variants};

/// The log's activities are numbered as the models' labels. None if it has no event.
pub(super) fn overlap(
    [reference, mined]: &mut [LazySets; 2],
    log: &Variants,
    most_tokens: usize,
) -> Result<Option<Overlap>, Obstacle> {
    let mut prefixes = vec![([0, 0], Overlap::default())];
    let mut mean = CaseMean::default();
    for variant in log.iter() {
        prefixes.truncate(variant.shared + 1);
        for &label in &variant.trace[variant.shared..] {
            let (sets, sum) = prefixes[prefixes.len() - 1];
            let here = Overlap::of(reference.enabled.of(sets[0]), mined.enabled.of(sets[1]));

            prefixes.push((
                [replay(reference, sets[0], label, most_tokens)?, replay(mined, sets[1], label, most_tokens)?],
                sum.plus(here),
            ));
        }
        mean.add(variant, prefixes[variant.trace.len()].1);
    }
    Ok(mean.value())
}

/// The set after an event, enabled or not. A model without the activity stays where it is. A forced firing
/// fails if it leaves over `most_tokens` in all markings together.
fn replay(model: &mut LazySets, set: u32, label: Activity, most_tokens: usize) -> Result<u32, Obstacle> {
    if model.enabled.of(set).binary_search(&label).is_ok() {
        return model.after(set, label);
    }
    let mut forced = Vec::new();
    for &state in model.sets.get(set) {
        for &id in model.stubborn.index.labelled(label) {
            let (transition, mut marking) = (model.stubborn.transition(id), model.graph.marking(state).to_vec());
            let mut missing = 0;
            for place in &transition.inputs {
                match marking.binary_search(place) {
                    Ok(token) => drop(marking.remove(token)),
                    Err(_) => missing += 1,
                }
            }
            marking.extend(&transition.outputs);
            marking.sort_unstable();
            forced.push((missing, marking));
        }
    }
    model.stubborn.spend(forced.iter().map(|(_, marking)| 100 + 10 * marking.len()).sum())?;
    let Some(fewest) = forced.iter().map(|&(missing, _)| missing).min() else { return Ok(set) };
    let nearest = forced.iter().filter(|&&(missing, _)| missing == fewest);
    if nearest.clone().map(|(_, marking)| marking.len()).sum::<usize>() > most_tokens {
        return Err(Obstacle::TooLarge);
    }
    let states = nearest.map(|(_, marking)| model.graph.state_of(marking)).collect();
    model.intern(states)
}

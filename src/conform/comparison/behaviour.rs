//! Behavioural precision and recall (Alves de Medeiros, Weijters and van der Aalst).
//!
//! Both models replay the log, and the activities that each enables before an event are compared: the mean over the
//! events of a case, then over the cases. The published replay keeps one marking and guesses at choices. This one keeps
//! every marking that the prefix allows, so on cases that fit, equal behaviour scores 1 whatever the silent steps and
//! repeated labels. An event that is not enabled fires all the same, where it lacks the fewest tokens. No silent step
//! comes before it, so from there on the nets' structure counts too. Each prefix is replayed once.

use super::Overlap;
use crate::conform::lazy_sets::LazySets;
use crate::conform::outcome::Obstacle;
use crate::log::{Activity, Variants};

/// `labels` has the models' number for each of the log's activities. None if the log has no event.
pub(super) fn overlap(
    [reference, mined]: &mut [LazySets; 2],
    log: &Variants,
    labels: &[Activity],
) -> Result<Option<Overlap>, Obstacle> {
    let mut prefixes = vec![([0, 0], Overlap::default())];
    let (mut total, mut cases) = (Overlap::default(), 0.0);
    for variant in log.iter().filter(|variant| !variant.trace.is_empty()) {
        prefixes.truncate(variant.shared + 1);
        for &activity in &variant.trace[variant.shared..] {
            let (sets, sum) = prefixes[prefixes.len() - 1];
            let here = Overlap::of(reference.enabled.of(sets[0]), mined.enabled.of(sets[1]));
            let label = labels[activity as usize];
            prefixes.push((
                [replay(reference, sets[0], label)?, replay(mined, sets[1], label)?],
                Overlap { precision: sum.precision + here.precision, recall: sum.recall + here.recall },
            ));
        }
        let (sum, events) = (prefixes[variant.trace.len()].1, variant.trace.len() as f64);
        total.precision += f64::from(variant.count) * (sum.precision / events);
        total.recall += f64::from(variant.count) * (sum.recall / events);
        cases += f64::from(variant.count);
    }
    Ok((cases > 0.0).then(|| Overlap { precision: total.precision / cases, recall: total.recall / cases }))
}

/// The set after an event, enabled or not. A model without the activity stays where it is.
fn replay(model: &mut LazySets, set: u32, label: Activity) -> Result<u32, Obstacle> {
    if model.enabled.of(set).binary_search(&label).is_ok() {
        return model.after(set, label);
    }
    let mut forced = Vec::new();
    for &state in model.sets.get(set) {
        for &id in model.explorer.index.labelled(label) {
            let (transition, mut marking) = (model.explorer.transition(id), model.graph.marking(state).to_vec());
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
    model.explorer.spend(forced.iter().map(|(_, marking)| 100 + 10 * marking.len()).sum())?;
    let Some(fewest) = forced.iter().map(|&(missing, _)| missing).min() else { return Ok(set) };
    let nearest = forced.iter().filter(|&&(missing, _)| missing == fewest);
    let states = nearest.map(|(_, marking)| model.graph.state_of(marking)).collect();
    model.intern(states)
}

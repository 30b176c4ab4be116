//! Behavioural precision and recall on a log that deviates too much to be replayed by force.
//!
//! Each model follows its optimal alignment of a case instead, so it stays among its own markings. Both must be sound.

use super::Overlap;
use crate::conform::align::tree::{AlignmentTree, Move};
use crate::conform::outcome::Obstacle;
use crate::conform::states::lazy_sets::LazySets;
use crate::log::Variants;

/// `alignments` are those of `log` with each of the `models`. None if the log has no event.
pub(super) fn overlap(
    models: &mut [LazySets; 2],
    log: &Variants,
    alignments: &[AlignmentTree; 2],
) -> Result<Option<Overlap>, Obstacle> {
    let mut mean = super::CaseMean::default();
    for (index, variant) in log.iter().enumerate() {
        let [reference, mined] =
            [0, 1].map(|own| sets_before_events(&mut models[own], &alignments[own].alignment(index)));
        let overlaps = reference?
            .into_iter()
            .zip(mined?)
            .map(|(a, b)| Overlap::of(models[0].enabled.of(a), models[1].enabled.of(b)));
        mean.add(variant, overlaps.fold(Overlap::default(), Overlap::plus));
    }
    Ok(mean.value())
}

/// Where the model stands before each event: after the event before, with no step skipped yet.
fn sets_before_events(model: &mut LazySets, alignment: &[Move]) -> Result<Vec<u32>, Obstacle> {
    let (mut sets, mut current) = (vec![0], 0);
    for &step in alignment {
        if let Some(label) = step.performed() {
            current = model.after(current, label)?;
        }
        if !matches!(step, Move::Model(_)) {
            sets.push(current);
        }
    }
    sets.pop();
    Ok(sets)
}

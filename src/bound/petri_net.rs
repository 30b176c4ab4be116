//! A Petri net and a log. A case's way is an optimal alignment, in which each token visits its place.
//!
//! A place passes on the time at which its token came, so a wait lies on the arc from a place to a transition.

use super::paths::{Paths, PathsBuilder, Visit, VisitKind};
use super::{BoundModel, NoPaths, patient};
use crate::conform::align::runs::NetMove;
use crate::conform::audit::Audit;
use crate::conform::checker::Checker;
use crate::log::Variants;
use crate::model::named::NamedNet;
use crate::model::petri::{PetriNet, Place};
use crate::model::saved::{Model, SavedPetriNet};

pub(super) struct BoundPetriNet<'a> {
    saved: &'a SavedPetriNet,
    log: &'a Variants,
    named: NamedNet,
}

impl<'a> BoundPetriNet<'a> {
    pub fn new(saved: &'a SavedPetriNet, log: &'a Variants) -> Self {
        let named = saved.to_named_net();
        // With no log to match, labels keep the file's order, by which a seeded play-out draws its noise.
        Self { saved, log, named: if log.is_empty() { named } else { named.over(log.activities()) } }
    }
}

impl BoundModel for BoundPetriNet<'_> {
    fn petri_net(&self) -> NamedNet {
        self.named.clone()
    }

    fn paths(&self) -> Result<Paths, NoPaths> {
        let (Self { saved, log, .. }, net) = (self, &self.named.net);
        let alignments = Checker::new(net, log, patient()).align(log, 0..log.len())?;
        let nodes = saved.places.len() + saved.transitions.len();
        let mut paths = PathsBuilder::new(nodes, saved.arcs.iter().map(|arc| (arc.from, arc.to)));
        for (variant, &cost) in alignments.costs.iter().enumerate() {
            let (visits, links) = follow_tokens(net, alignments.of(variant));
            paths.add(&visits, &links, cost == 0);
        }
        Ok(paths.finish())
    }

    fn recounted(&self) -> Model {
        let measured = Audit::new(self.named.clone(), self.log.clone(), patient()).run().0.model;
        // The labels and the order of the arcs stay the saved ones, since filters and layouts rest on them.
        let mut transitions = self.saved.transitions.clone();
        transitions.iter_mut().zip(&measured.transitions).for_each(|(own, measured)| own.count = measured.count);
        Model::PetriNet(SavedPetriNet { transitions, arcs: self.saved.arcs.clone(), ..measured })
    }
}

/// The visits of a run, and the links between them. A transition takes the oldest tokens of its places.
fn follow_tokens(net: &PetriNet, moves: &[NetMove]) -> (Vec<Visit>, Vec<(u32, u32)>) {
    let in_place = |place: Place| Visit { node: place.into(), kind: VisitKind::Silent };
    let mut visits: Vec<Visit> = net.initial_marking.iter().copied().map(in_place).collect();
    let mut tokens: Vec<(Place, u32)> = net.initial_marking.iter().copied().zip(0..).collect();
    let (mut links, mut events) = (Vec::new(), 0);
    for &step in moves {
        let kind = match step {
            NetMove::Sync(_) | NetMove::Log(_) => VisitKind::Event(events),
            NetMove::Model(_) => VisitKind::Skipped,
            NetMove::Silent(_) => VisitKind::Silent,
        };
        events += u32::from(matches!(kind, VisitKind::Event(_)));
        let Some(index) = step.transition() else { continue };
        let (transition, firing) = (&net.transitions[index as usize], visits.len() as u32);
        visits.push(Visit { node: net.places + index, kind });
        for &place in &transition.inputs {
            let oldest = tokens.iter().position(|token| token.0 == place).expect("the run is legal");
            links.push((tokens.remove(oldest).1, firing));
        }
        for &place in &transition.outputs {
            tokens.push((place, visits.len() as u32));
            links.push((firing, visits.len() as u32));
            visits.push(in_place(place));
        }
    }
    (visits, links)
}

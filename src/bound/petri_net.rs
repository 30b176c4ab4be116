//! A Petri net and a log. A case's way is an optimal alignment, in which each token visits its place.
//!
//! A place passes on the time at which its token came, so a wait lies on the arc from a place to a transition.

use super::paths::{Paths, Visit, VisitKind};
use super::paths_builder::PathsBuilder;
use super::tally::Tally;
use super::{BoundModel, NoPaths, patient};
use crate::conform::align::runs::{Alignments, NetMove};
use crate::conform::audit::{Audit, Evidence};
use crate::conform::checker::Checker;
use crate::log::{Activity, Variants};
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

    fn labels(&self) -> Vec<Option<Activity>> {
        let transitions = self.named.net.transitions.iter().map(|transition| transition.label);
        self.saved.places.iter().map(|_| None).chain(transitions).collect()
    }

    fn builder(&self) -> PathsBuilder {
        PathsBuilder::new(self.labels(), self.saved.arcs.iter().map(|arc| (arc.from, arc.to)))
    }

    fn align(&self) -> Result<Alignments, NoPaths> {
        Ok(Checker::new(&self.named.net, self.log, patient()).align(self.log, 0..self.log.len())?)
    }

    fn paths_along(&self, alignments: &Alignments) -> Paths {
        let mut paths = self.builder();
        for (variant, &cost) in alignments.costs.iter().enumerate() {
            let (visits, links) = follow_tokens(&self.named.net, alignments.of(variant));
            paths.add(self.log.get(variant).trace, &visits, &links, cost == 0);
        }
        paths.finish()
    }

    /// `saved` is the same net.
    fn with_counts(&self, mut saved: SavedPetriNet, alignments: Option<&Alignments>) -> Model {
        let paths = alignments.map_or_else(|| self.builder().walk(self.log, None), |found| self.paths_along(found));
        let tally = Tally::of(&paths, self.log);
        for (transition, &counts) in saved.transitions.iter_mut().zip(&tally.nodes[saved.places.len()..]) {
            transition.counts = counts.into();
        }
        let fit = tally.fit(&self.labels(), self.log, alignments.is_some());
        Model::PetriNet(SavedPetriNet { omitted: fit.omitted(), fit: Some(fit), ..saved })
    }
}

/// The net of a check, with the counts of its alignments.
pub fn counted_net(Evidence { model, log, alignments }: &Evidence) -> Model {
    let saved = &SavedPetriNet::new(model);
    BoundPetriNet { saved, log, named: model.clone() }.with_counts(saved.clone(), Some(alignments))
}

impl BoundModel for BoundPetriNet<'_> {
    fn petri_net(&self) -> NamedNet {
        self.named.clone()
    }

    fn paths(&self) -> Result<Paths, NoPaths> {
        Ok(self.paths_along(&self.align()?))
    }

    fn counted(&self) -> Model {
        self.with_counts(self.saved.clone(), self.align().ok().as_ref())
    }

    fn recounted(&self) -> Model {
        let (report, evidence) = Audit::new(self.named.clone(), self.log.clone(), patient()).run();
        // The labels and the order of the arcs stay the saved ones, since filters and layouts rest on them.
        let SavedPetriNet { transitions, arcs, .. } = self.saved.clone();
        let measured = SavedPetriNet { transitions, arcs, ..report.model };
        self.with_counts(measured, evidence.as_ref().map(|evidence| &evidence.alignments))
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

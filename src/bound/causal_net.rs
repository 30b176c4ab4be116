//! A causal net and a log. A case's way is an optimal alignment, with each task linked to its causes.

use super::describe::describe_over;
use super::paths::{Paths, PathsBuilder, Visit, VisitKind};
use super::{BoundModel, NoPaths, patient};
use crate::conform::align::flow::FlowTracer;
use crate::conform::checker::Checker;
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use crate::model::named::NamedNet;
use crate::model::saved::{Model, SavedNet};
use crate::model::vocabulary::Vocabulary;

pub(super) struct BoundCausalNet<'a> {
    saved: &'a SavedNet,
    log: &'a Variants,
    matrix: CausalMatrix,
    vocabulary: Vocabulary,
}

impl<'a> BoundCausalNet<'a> {
    pub fn new(saved: &'a SavedNet, log: &'a Variants) -> Self {
        let (matrix, vocabulary) = CausalMatrix::load(saved, log.activities());
        Self { saved, log, matrix, vocabulary }
    }
}

impl BoundModel for BoundCausalNet<'_> {
    fn petri_net(&self) -> NamedNet {
        NamedNet::new(self.matrix.to_net(), self.vocabulary.names().to_vec())
    }

    fn paths(&self) -> Result<Paths, NoPaths> {
        let Self { saved, log, matrix, .. } = self;
        if !saved.sound {
            return Err(NoPaths::Unsound);
        }
        let net = matrix.to_net();
        let alignments = Checker::new(&net, log, patient()).align(log, 0..log.len())?.visible(&net);
        let mut paths = PathsBuilder::new(saved.tasks.len(), saved.arcs.iter().map(|a| (a.from.into(), a.to.into())));
        let mut tracer = FlowTracer::new(matrix);
        for (variant, &cost) in alignments.costs.iter().enumerate() {
            let flow = tracer.flow(&alignments.alignment(variant))?;
            let visits = flow.firings.iter().map(|firing| {
                let eventless =
                    if matrix.label(firing.task).is_some() { VisitKind::Skipped } else { VisitKind::Silent };
                Visit { node: firing.task.into(), kind: firing.event.map_or(eventless, VisitKind::Event) }
            });
            paths.add(&visits.collect::<Vec<_>>(), &flow.links, cost == 0);
        }
        Ok(paths.finish())
    }

    fn recounted(&self) -> Model {
        let measured = describe_over(self.vocabulary.names(), &self.matrix, self.log, None);
        // The names and the order of the arcs stay the saved ones, since filters and layouts rest on them.
        let (mut tasks, mut arcs) = (self.saved.tasks.clone(), self.saved.arcs.clone());
        tasks.iter_mut().zip(&measured.tasks).for_each(|(task, measured)| task.count = measured.count);
        for arc in &mut arcs {
            let found = measured.arcs.binary_search_by_key(&(arc.from, arc.to), |other| (other.from, other.to));
            arc.count = found.map_or(0, |index| measured.arcs[index].count);
        }
        Model::Net(SavedNet { tasks, arcs, ..measured })
    }
}

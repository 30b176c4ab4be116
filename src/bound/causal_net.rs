//! A causal net and a log. A case's way is an optimal alignment, with each task linked to its causes.

use super::describe::{Measured, builder_for, count, paths_along};
use super::paths::Paths;
use super::{BoundModel, NoPaths, patient};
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
        Ok(paths_along(builder_for(saved, matrix), matrix, log, &alignments)?)
    }

    fn counted(&self) -> Model {
        Model::Net(count(self.saved.clone(), &self.matrix, self.log, self.paths().ok()))
    }

    /// The names and the order of the arcs stay the saved ones, since filters and layouts rest on them.
    fn recounted(&self) -> Model {
        Model::Net(Measured::new(&self.matrix, self.log, patient()).fill_in(self.saved.clone()))
    }
}

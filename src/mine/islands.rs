//! Parallel search whose result does not depend on the number of workers.
//!
//! A search has a fixed number of islands. In each round every island does a fixed amount of work and reports; then
//! the reports are absorbed, in the order of the islands, into the state that they share. Each worker runs some of
//! the islands and keeps its own copy of the shared state, so only reports travel.

use super::{Front, MineError};
use crate::model::saved::Model;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Where a search stands after a round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Progress {
    /// The share of the budget that is spent, from 0 to 1.
    pub fraction: f64,
    /// The number of candidates tried.
    pub evaluations: u64,
    /// The best model's figure, to plot: an F-score or the paper's fitness for a net, bits per trace for an automaton.
    pub score: f64,
    /// Whether the best model changed in this round.
    pub improved: bool,
    /// Whether the search is over.
    pub done: bool,
}

/// The state that a search's islands share.
pub trait IslandSearch {
    /// What an island keeps to itself.
    type Island;
    /// What an island tells the others after a round.
    type Report: Serialize + DeserializeOwned;

    /// The number of islands, which must not depend on the machine.
    fn islands(&self) -> u32;

    /// A new island.
    fn island(&self, index: u32) -> Self::Island;

    /// One round on one island. It should be short, since a user's Stop waits for it, and equally long on every
    /// island, since the workers wait for each other.
    fn advance(&self, island: &mut Self::Island) -> Self::Report;

    /// Takes in a report from each island, in their order.
    fn absorb(&mut self, reports: Vec<Self::Report>) -> Progress;

    /// The model that would be picked now.
    fn best(&self) -> Model;

    /// The models found so far.
    fn front(&self) -> Front {
        Front { models: vec![self.best()], pick: 0 }
    }

    /// Grants a further budget.
    fn keep_improving(&mut self);
}

/// A [`IslandSearch`] with some of its islands, behind an interface that is the same for every miner.
pub(super) trait Share {
    fn islands(&self) -> u32;
    fn step(&mut self) -> Vec<u8>;
    fn exchange(&mut self, reports: &[Vec<u8>]) -> Result<Progress, MineError>;
    fn best(&self) -> Model;
    fn front(&self) -> Front;
    fn keep_improving(&mut self);
}

/// Deals the islands of `search` out in turn, and keeps those of `worker`.
pub(super) fn share<S: IslandSearch + 'static>(search: S, worker: u32, workers: u32) -> Box<dyn Share> {
    let own = (worker..search.islands()).step_by(workers.max(1) as usize);
    let islands = own.map(|index| (index, search.island(index))).collect();
    Box::new(Archipelago { search, islands })
}

struct Archipelago<S: IslandSearch> {
    search: S,
    islands: Vec<(u32, S::Island)>,
}

impl<S: IslandSearch> Share for Archipelago<S> {
    fn islands(&self) -> u32 {
        self.search.islands()
    }

    fn step(&mut self) -> Vec<u8> {
        let reports: Vec<_> =
            self.islands.iter_mut().map(|(index, island)| (*index, self.search.advance(island))).collect();
        postcard::to_allocvec(&reports).expect("reports are plain data")
    }

    fn exchange(&mut self, reports: &[Vec<u8>]) -> Result<Progress, MineError> {
        let mut all: Vec<(u32, S::Report)> = Vec::new();
        for bytes in reports {
            all.extend(postcard::from_bytes::<Vec<_>>(bytes)?);
        }
        all.sort_by_key(|&(index, _)| index);
        Ok(self.search.absorb(all.into_iter().map(|(_, report)| report).collect()))
    }

    fn best(&self) -> Model {
        self.search.best()
    }

    fn front(&self) -> Front {
        self.search.front()
    }

    fn keep_improving(&mut self) {
        self.search.keep_improving();
    }
}

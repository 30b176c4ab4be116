//! The miners, and the island scheme that they all run on.

mod follows_net;
mod front;
mod heuristics;
mod islands;
mod options;
pub mod paper;
mod skeletal;
mod swarm;
mod threads;

pub use front::Front;
pub use islands::{IslandSearch, Progress};
pub use options::{MineOptions, MinerKind, Mutation, ObjectiveKind, Preset};
pub use skeletal::{Code, KeptApart};
pub use swarm::SwarmPart;

use crate::bound::bind;
use crate::log::Variants;
use crate::model::saved::Model;
use islands::Share;

/// Task ids have 16 bits. The rest are for start, end, copies and silent tasks.
const MOST_NET_ACTIVITIES: usize = 60_000;

/// Why a search cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum MineError {
    /// There is nothing to learn from.
    #[error("The log has no events, so there is nothing to mine.")]
    NoEvents,
    /// A causal net cannot number so many tasks.
    #[error("The log has {0} activities, and a causal net can be mined from at most {MOST_NET_ACTIVITIES}.")]
    TooManyActivities(usize),
    /// The options contradict each other or the log.
    #[error("{0}")]
    Options(String),
    /// A worker passed on bytes that no step produced.
    #[error("A worker's report is damaged: {0}")]
    Report(#[from] postcard::Error),
}

/// One worker's part of a search. Every worker calls [`Miner::step`], and then gives the results of all workers to
/// [`Miner::exchange`], until that says it is done. Any worker can then tell the [`Miner::front`].
pub struct Miner {
    share: Box<dyn Share>,
    /// The whole log, if the search's models have yet to be counted on it.
    to_count_on: Option<Variants>,
}

impl Miner {
    /// Starts the islands that fall to `worker` out of `workers`.
    pub fn new(log: &Variants, options: &MineOptions, worker: u32, workers: u32) -> Result<Self, MineError> {
        options.check()?;
        if log.events() == 0 {
            return Err(MineError::NoEvents);
        }
        if options.miner != MinerKind::Skeletal && log.activities().len() > MOST_NET_ACTIVITIES {
            return Err(MineError::TooManyActivities(log.activities().len()));
        }
        let to_count_on = (options.hold_out || options.miner == MinerKind::Skeletal).then(|| log.clone());
        let split = options.hold_out.then(|| log.hold_out(options.seed));
        let (log, held_out) = split.map_or_else(|| (log.clone(), None), |(mined, held)| (mined, Some(held)));
        if log.events() == 0 {
            return Err(MineError::Options("Only empty cases are left to mine once a third is held out.".into()));
        }
        let share = match (options.miner, options.preset) {
            (MinerKind::Swarm, None) => islands::share(swarm::Swarm::new(log, held_out, options)?, worker, workers),
            (MinerKind::Heuristics, _) => {
                islands::share(heuristics::Heuristics::new(&log, held_out.as_ref()), worker, workers)
            }
            (MinerKind::Swarm, Some(Preset::Paper)) | (MinerKind::Genetic, _) => {
                islands::share(paper::PaperSearch::new(log, held_out, options), worker, workers)
            }
            (MinerKind::Skeletal, _) => skeletal::share(log, held_out, options, worker, workers)?,
        };
        Ok(Self { share, to_count_on })
    }

    fn counted(&self, model: Model) -> Model {
        self.to_count_on.as_ref().map(|log| bind(&model, log).counted()).unwrap_or(model)
    }

    /// How many islands the search has. More workers than that would be idle.
    pub fn islands(&self) -> u32 {
        self.share.islands()
    }

    /// Runs one round on this worker's islands, and returns their reports.
    pub fn step(&mut self) -> Vec<u8> {
        self.share.step()
    }

    /// Ends a round with what every worker's [`Miner::step`] returned, in any order.
    pub fn exchange(&mut self, reports: &[Vec<u8>]) -> Result<Progress, MineError> {
        self.share.exchange(reports)
    }

    /// The model that would be picked now. There is one after the first round.
    pub fn best(&self) -> Model {
        self.counted(self.share.best())
    }

    /// The models found so far, from simple to detailed. There is one after the first round.
    pub fn front(&self) -> Front {
        let Front { models, pick } = self.share.front();
        Front { models: models.into_iter().map(|model| self.counted(model)).collect(), pick }
    }

    /// Gives a finished search a further budget.
    pub fn keep_improving(&mut self) {
        self.share.keep_improving();
    }
}

/// Runs a whole search on the calling thread.
pub fn mine(log: &Variants, options: &MineOptions) -> Result<Front, MineError> {
    let mut miner = Miner::new(log, options, 0, 1)?;
    loop {
        let reports = miner.step();
        if miner.exchange(&[reports])?.done {
            return Ok(miner.front());
        }
    }
}

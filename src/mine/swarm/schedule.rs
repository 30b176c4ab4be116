//! What the swarm does in which round, with how much work, and how boldly.

use super::flock::Flock;
use crate::log::Variants;

/// More islands would each get too few steps from the same budget.
pub const ISLANDS: u32 = 4;

/// The budget, in units of about a nanosecond: so much for each prefix of the log, within bounds. The upper bound
/// is for a usual number of activities, and goes with their square root.
const WORK_PER_PREFIX: f64 = 3e6;
const LEAST_WORK: f64 = 6e8;
const MOST_WORK: f64 = 5.5e9;
const USUAL_ACTIVITIES: f64 = 25.0;

/// The rounds at the default effort. A greater effort adds rounds, so that Stop never waits longer.
const ROUNDS: f64 = 36.0;
const FEWEST_ROUNDS: f64 = 12.0;
/// The shares of them that seek layouts, and nets for their threads.
const LAYOUT_ROUNDS: f64 = 0.39;
const THREAD_ROUNDS: f64 = 0.14;
/// Every so many of the rounds on the whole net go to the front.
const FRONT_PERIOD: u32 = 6;
/// A flight for the front needs about this much work to get anywhere.
const FRONT_FLIGHT_WORK: u64 = 15_000_000;

/// As shares of the loss that is left, with the factors by which they change from the first round to the last.
const FIRST_TEMPERATURE: f64 = 0.017;
const COOLING: f64 = 0.08;
const FIRST_TASK_PRICE: f64 = 0.03;
const TASK_PRICE_RISE: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Seeds,
    Layout,
    Threads,
    Join,
    Whole,
    Front,
}

/// How readily a particle moves.
#[derive(Clone, Copy, Debug)]
pub struct Climate {
    /// The mean loss that it accepts.
    pub temperature: f64,
    /// What a task past the limit costs. Passing it for a while lets a better task replace a worse one in two steps.
    pub task_price: f64,
}

impl Climate {
    /// What one move can gain shrinks with the loss that is left, and with the share of the net that it touches.
    pub fn new(flock: &Flock, progress: f64) -> Self {
        let scale = flock
            .archive
            .best
            .as_ref()
            .map_or(0.05, |best| best.loss().clamp(0.02, 0.05) * (40.0 / best.matrix.tasks.len() as f64).min(1.0));
        Self {
            temperature: scale * FIRST_TEMPERATURE * libm::pow(COOLING, progress),
            task_price: scale * FIRST_TASK_PRICE * libm::pow(TASK_PRICE_RISE, progress * progress),
        }
    }

    /// Each further task past the limit counts for more.
    pub fn surplus_price(&self, tasks: usize) -> f64 {
        self.task_price * tasks as f64 * (0.8 + 0.2 * tasks as f64)
    }
}

pub struct Schedule {
    round: u32,
    /// The first round on the threads, the round that joins them, and the number of rounds.
    threads: u32,
    join: u32,
    rounds: u32,
    /// By how many rounds the first two come early.
    skipped: u32,
    /// The round at which the search ends: `rounds`, unless it is wound up early.
    end: u32,
    /// For one island.
    pub round_work: u64,
}

impl Schedule {
    /// `stretch` lengthens only the search on the whole net.
    pub fn new(log: &Variants, effort: f64, stretch: f64, seeks_threads: bool) -> Self {
        let width = libm::sqrt(log.activities().len() as f64 / USUAL_ACTIVITIES).clamp(0.5, 3.5);
        let work = (log.prefixes() as f64 * WORK_PER_PREFIX).clamp(LEAST_WORK, MOST_WORK * width) * effort;
        let usual = (ROUNDS * effort).max(FEWEST_ROUNDS);
        let share = |share: f64| if seeks_threads { (usual * share) as u32 } else { 0 };
        let threads = 1 + share(LAYOUT_ROUNDS);
        let (join, rounds) = (threads + share(THREAD_ROUNDS), (usual * stretch) as u32);
        Self {
            round: 0,
            skipped: 0,
            threads,
            join,
            rounds,
            end: rounds,
            round_work: (work / usual / f64::from(ISLANDS)) as u64,
        }
    }

    pub fn next_round(&mut self) {
        self.round += 1;
    }

    /// Gives the rounds that are left for layouts to the whole net.
    pub fn end_layouts(&mut self) {
        self.skipped = self.threads.saturating_sub(self.round);
    }

    /// Leaves only the last rounds, which round off the front.
    pub fn wind_up(&mut self) {
        self.end = self.end.min(self.round + 2);
    }

    /// Goes through the rounds again, but for the first seeds.
    pub fn restart(&mut self) {
        (self.round, self.skipped, self.end) = (1, 0, self.rounds);
    }

    pub fn is_over(&self) -> bool {
        self.round >= self.end
    }

    pub fn fraction(&self) -> f64 {
        (f64::from(self.round) / f64::from(self.end)).min(1.0)
    }

    /// With the share of it that has passed.
    pub fn phase(&self) -> (Phase, f64) {
        let within = |first: u32, end: u32| f64::from(self.round - first) / f64::from((end - first).max(2) - 1);
        let (threads, join) = (self.threads - self.skipped, self.join - self.skipped);
        match self.round {
            0 => (Phase::Seeds, 0.0),
            round if round < threads => (Phase::Layout, within(1, threads)),
            round if round < join => (Phase::Threads, within(threads, join)),
            round if round == join => (Phase::Join, 0.0),
            round if (round - join).is_multiple_of(FRONT_PERIOD) || round + 2 == self.end => (Phase::Front, 1.0),
            _ => (Phase::Whole, within(join + 1, self.end).min(1.0)),
        }
    }

    pub fn front_flights(&self) -> u64 {
        (self.round_work / FRONT_FLIGHT_WORK).clamp(2, 6)
    }
}

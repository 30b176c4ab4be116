//! What the swarm does in which round, with how much work, and how boldly.

use super::archive::Archive;
use super::goal::{Goal, Objective};
use super::pick::Standing;
use crate::log::Variants;
use crate::random::Random;
use rand::RngExt;

/// More islands would each get too few steps from the same budget.
pub const ISLANDS: u32 = 4;

/// The budget, in units of about a nanosecond: so much for each prefix of the log, within bounds. The upper bound
/// is for a usual number of activities, and goes with their square root.
const WORK_PER_PREFIX: f64 = 5e6;
const LEAST_WORK: f64 = 8e8;
const MOST_WORK: f64 = 11e9;
const USUAL_ACTIVITIES: f64 = 25.0;

/// The rounds at the default effort. A greater effort adds rounds, so that Stop never waits longer.
const ROUNDS: f64 = 64.0;
/// The round in which the slower seeds come, once the quick ones have been improved a little.
const MORE_SEEDS_ROUND: u32 = 2;
/// The round that seeks brevity however unpromising that is.
const FIRST_BREVITY_ROUND: u32 = 7;
/// A flight for the front needs about this much work to get anywhere.
const FRONT_FLIGHT_WORK: u64 = 15_000_000;

/// As shares of the error that is left, with the factors by which they change from the first round to the last.
const FIRST_TEMPERATURE: f64 = 0.017;
const COOLING: f64 = 0.08;
const FIRST_TASK_PRICE: f64 = 0.015;
const TASK_PRICE_RISE: f64 = 12.0;

/// Until this share of the rounds, a sample of this many prefixes may decide on a move, in place of the whole log.
const ROUGH_UNTIL: f64 = 0.4;
const ROUGH_PREFIXES: usize = 2000;
/// Most moves fail on parallel blocks, so the sequential structure gets this share of the rounds to settle first.
const SEQUENTIAL_UNTIL: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    FirstSeeds,
    MoreSeeds,
    Score,
    Brevity,
    Front,
}

/// How readily a particle moves.
#[derive(Clone, Copy, Debug)]
pub struct Climate {
    /// The mean loss that it accepts.
    pub temperature: f64,
    /// What a task past the limit costs. Passing it for a while lets a better task replace a worse one in two steps.
    pub task_price: f64,
    pub opens_blocks: bool,
}

impl Climate {
    /// Flights for the front or for brevity are short, so they never pass the limit on tasks.
    pub fn for_side_goal(temperature: f64) -> Self {
        Self { temperature, task_price: 1.0, opens_blocks: true }
    }
}

pub struct Schedule {
    round: u32,
    rounds: u32,
    /// The round at which the search ends: `rounds`, unless it is wound up early.
    end: u32,
    /// For one island.
    pub round_work: u64,
}

impl Schedule {
    pub fn new(log: &Variants, effort: f64) -> Self {
        let width = libm::sqrt(log.activities().len() as f64 / USUAL_ACTIVITIES).clamp(0.5, 3.5);
        let work = (log.prefixes() as f64 * WORK_PER_PREFIX).clamp(LEAST_WORK, MOST_WORK * width) * effort;
        let rounds = (ROUNDS * effort.max(0.25)) as u32;
        Self { round: 0, rounds, end: rounds, round_work: (work / f64::from(rounds) / f64::from(ISLANDS)) as u64 }
    }

    pub fn next_round(&mut self) {
        self.round += 1;
    }

    /// Leaves only the last rounds, which round off the front.
    pub fn wind_up(&mut self) {
        self.end = self.end.min(self.round.max(FIRST_BREVITY_ROUND + 1) + 2);
    }

    /// Goes through the rounds again, but for the seeds.
    pub fn restart(&mut self) {
        (self.round, self.end) = (MORE_SEEDS_ROUND + 1, self.rounds);
    }

    pub fn is_over(&self) -> bool {
        self.round >= self.end
    }

    pub fn fraction(&self) -> f64 {
        (f64::from(self.round) / f64::from(self.end)).min(1.0)
    }

    /// The better the briefest net stands, the more rounds seek a briefer one.
    pub fn phase(&self, briefest: Standing) -> Phase {
        let seeks_brevity = |round: u32| match briefest {
            Standing::Ignored => false,
            Standing::Behind => round == FIRST_BREVITY_ROUND,
            Standing::Promising => round % 4 == 3,
            Standing::Cleaner => round % 2 == 1,
            Standing::Convincing => !round.is_multiple_of(4),
        };
        match self.round {
            0 => Phase::FirstSeeds,
            MORE_SEEDS_ROUND => Phase::MoreSeeds,
            round if round % 10 == 0 || round + 2 == self.end => Phase::Front,
            round if round > MORE_SEEDS_ROUND && seeks_brevity(round) => Phase::Brevity,
            _ => Phase::Score,
        }
    }

    /// What one move can gain shrinks with the error that is left, and with the share of the net that it touches.
    pub fn climate(&self, archive: &Archive, objective: &Objective) -> Climate {
        let scale = archive.best.as_ref().map_or(0.1, |best| {
            let error = (1.0 - objective.score(&best.measures)).clamp(0.02, 0.1);
            error * (40.0 / f64::from(best.measures.tasks)).min(1.0)
        });
        let progress = self.fraction();
        Climate {
            temperature: scale * FIRST_TEMPERATURE * libm::pow(COOLING, progress),
            task_price: scale * FIRST_TASK_PRICE * libm::pow(TASK_PRICE_RISE, progress * progress),
            opens_blocks: progress >= SEQUENTIAL_UNTIL,
        }
    }

    /// Whether `sample` may stand in for the whole log: early on, for a side goal, or where the log is too large for
    /// a round to measure more than a few moves on it.
    pub fn may_decide_on(&self, sample: &Variants, goal: Goal) -> bool {
        let is_far_too_slow = 6000 * sample.prefixes() as u64 > self.round_work;
        let is_early = goal != Goal::Score || self.fraction() < ROUGH_UNTIL;
        sample.prefixes() >= ROUGH_PREFIXES && (is_early || is_far_too_slow && self.fraction() < 0.85)
    }

    pub fn front_flights(&self) -> u64 {
        (self.round_work / FRONT_FLIGHT_WORK).clamp(2, 6)
    }

    /// A random size below `largest`.
    pub fn front_size(&self, largest: u32, random: &mut Random) -> u32 {
        (f64::from(largest) * (0.1 + 0.9 * random.random::<f64>())) as u32
    }
}

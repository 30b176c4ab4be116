//! The skeletal algorithm as Przybylek published it ("Skeletal Algorithms", ECTA 2011).
//!
//! The first population comes from the identity by random sums and splits. Each generation applies split, sum, union
//! and intersection at random pivots, and the best congruences survive beside the offspring. The paper gives no
//! sizes or stopping rule; those here are ours. An offspring costs time in proportion to the skeleton, and a start
//! from the identity needs about one sum for each event, so this suits small samples.

use super::code::Code;
use super::congruence::Congruence;
use super::fitness::Scored;
use super::sample::Sample;
use super::skeleton::{Event, Side, Skeleton};
use crate::mine::{IslandSearch, MineOptions, Progress};
use crate::model::saved::Model;
use crate::random::{Draw, Random, seeded};

/// The most events, with starts and ends, for which the first populations surely fit in a worker's memory.
pub const LARGEST_SKELETON: usize = 500_000;

const ISLANDS: u32 = 4;
const SURVIVORS: usize = 8;
const OFFSPRING: usize = 24;
/// Events copied by an island in one round.
const ROUND_WORK: usize = 5_000_000;
const MOST_GENERATIONS_PER_ROUND: usize = 60;
const ROUNDS: f64 = 100.0;
/// A larger skeleton gets fewer rounds in proportion, since each takes longer and none gets far.
const FULL_ROUNDS_UP_TO: f64 = 50_000.0;
/// The generations without improvement after which the search ends.
const PATIENCE: f64 = 600.0;

/// The state that the islands share.
pub struct PaperSearch {
    sample: Sample,
    code: Code,
    seed: u32,
    effort: f64,
    /// The movable events of each symbol, and all of them.
    by_symbol: Vec<Vec<Event>>,
    pivots: Vec<Event>,
    best: Scored,
    bits_per_trace: f64,
    rounds: u32,
    last_round: u32,
    stale: usize,
    evaluations: u64,
}

/// One island's congruences.
pub struct Population {
    random: Random,
    members: Vec<Scored>,
}

impl PaperSearch {
    /// Prepares the search.
    pub fn new(sample: Sample, options: &MineOptions) -> Self {
        let skeleton = &sample.skeleton;
        let pivots: Vec<Event> = skeleton.movable().collect();
        let mut by_symbol = vec![Vec::new(); skeleton.alphabet.symbols() as usize];
        pivots.iter().for_each(|&event| by_symbol[skeleton.symbols[event as usize]].push(event));
        let best = Scored::new(skeleton, Congruence::identity(skeleton), options.code.unwrap_or_default());
        let MineOptions { code, seed, effort, .. } = *options;
        let (rounds, last_round, stale, evaluations, bits_per_trace) = (0, 0, 0, 0, 0.0);
        let mut search = Self {
            sample,
            code: code.unwrap_or_default(),
            seed,
            effort,
            by_symbol,
            pivots,
            best,
            bits_per_trace,
            rounds,
            last_round,
            stale,
            evaluations,
        };
        search.keep_improving();
        search
    }

    fn skeleton(&self) -> &Skeleton {
        &self.sample.skeleton
    }

    fn generations_per_round(&self) -> usize {
        (ROUND_WORK / OFFSPRING / self.skeleton().symbols.len()).clamp(1, MOST_GENERATIONS_PER_ROUND)
    }

    fn pivot(&self, random: &mut Random) -> Event {
        self.pivots[random.below(self.pivots.len())]
    }

    /// A random event with the symbol of `pivot`.
    fn peer(&self, pivot: Event, random: &mut Random) -> Event {
        let peers = &self.by_symbol[self.skeleton().symbols[pivot as usize]];
        peers[random.below(peers.len())]
    }

    /// The identity after a random number of sums, and then a few splits.
    fn founder(&self, random: &mut Random) -> Scored {
        let skeleton = self.skeleton();
        let sums = random.below(4 * self.pivots.len());
        let pairs = (0..sums).map(|_| {
            let pivot = self.pivot(random);
            (pivot, self.peer(pivot, random))
        });
        let mut founder = Scored::new(skeleton, Congruence::identity(skeleton).summed(pairs), self.code);
        for _ in 0..random.below(4) {
            founder.apply(skeleton, &founder.congruence().split(self.pivot(random), Side::any(random)));
        }
        founder
    }

    fn breed(&self, parents: &[Scored], random: &mut Random, offspring: &mut Vec<Scored>) {
        let [first, second] = [(); 2].map(|()| &parents[random.below(parents.len())]);
        let (own, other) = (first.congruence(), second.congruence());
        let pivot = self.pivot(random);
        let changes = match random.below(6) {
            0 | 1 => vec![own.split(pivot, Side::any(random))],
            2 | 3 => vec![own.sum(pivot, self.peer(pivot, random))],
            4 => vec![own.union(pivot, other), other.union(pivot, own)],
            _ => vec![own.intersection(pivot, other), other.intersection(pivot, own)],
        };
        for (parent, change) in [first, second].into_iter().zip(&changes) {
            let mut child = parent.clone();
            child.apply(self.skeleton(), change);
            offspring.push(child);
        }
    }
}

impl IslandSearch for PaperSearch {
    type Island = Population;
    type Report = Option<Scored>;

    fn islands(&self) -> u32 {
        ISLANDS
    }

    fn island(&self, index: u32) -> Population {
        Population { random: seeded(self.seed, index), members: Vec::new() }
    }

    fn advance(&self, Population { random, members }: &mut Population) -> Option<Scored> {
        if self.pivots.is_empty() {
            return None;
        }
        if members.is_empty() {
            members.extend((0..SURVIVORS).map(|_| self.founder(random)));
        } else {
            members.push(self.best.clone());
        }
        for _ in 0..self.generations_per_round() {
            let mut next = Vec::new();
            while next.len() < OFFSPRING {
                self.breed(members, random, &mut next);
            }
            members.sort_by(|a, b| a.description().total_cmp(&b.description()));
            members.dedup_by_key(|member| member.description());
            members.truncate(SURVIVORS);
            members.append(&mut next);
        }
        let best = members.iter().min_by(|a, b| a.description().total_cmp(&b.description()));
        best.filter(|best| best.description() < self.best.description()).cloned()
    }

    fn absorb(&mut self, reports: Vec<Option<Scored>>) -> Progress {
        let best = reports.into_iter().flatten().min_by(|a, b| a.description().total_cmp(&b.description()));
        let improved = best.is_some() || self.rounds == 0;
        if let Some(best) = best {
            self.best = best;
        }
        if improved {
            self.bits_per_trace = self.sample.save(&self.best.congruence().quotient(self.skeleton())).bits_per_trace;
        }
        self.rounds += 1;
        self.stale = if improved { 0 } else { self.stale + self.generations_per_round() };
        self.evaluations += (ISLANDS as usize * OFFSPRING * self.generations_per_round()) as u64;
        let done = self.rounds >= self.last_round || self.stale as f64 >= PATIENCE * self.effort;
        let fraction = if done { 1.0 } else { f64::from(self.rounds) / f64::from(self.last_round) };
        Progress { fraction, evaluations: self.evaluations, score: self.bits_per_trace, improved, done }
    }

    fn best(&self) -> Model {
        Model::Automaton(self.sample.save(&self.best.congruence().quotient(self.skeleton())))
    }

    fn keep_improving(&mut self) {
        let share = (FULL_ROUNDS_UP_TO / self.skeleton().symbols.len() as f64).min(1.0);
        self.last_round = self.rounds.saturating_add((ROUNDS * share * self.effort) as u32);
        self.stale = 0;
    }
}

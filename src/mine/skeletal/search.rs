//! The default search: four annealers that pool their automata after every round.
//!
//! They begin with the label, context and prefix quotients. A log that is mined in parts is dealt out among them
//! first; each part's best quotient is then glued to the best so far by intersection, and mined again on the whole.

use super::annealer::Annealer;
use super::archive::{Archive, thin};
use super::candidate::Candidate;
use super::code::Code;
use super::sample::Sample;
use super::skeleton::Skeleton;
use super::starts;
use crate::bound::bind;
use crate::mine::{Front, IslandSearch, MineError, MineOptions, Progress};
use crate::model::automaton::{Arc, Automaton};
use crate::model::saved::{Model, SavedAutomaton};
use crate::random::seeded;
use std::rc::Rc;

const ISLANDS: u32 = 4;
/// A unit of work is about a nanosecond. This is the most that an island does in a round.
const ROUND_WORK: f64 = 45e6;
const FEWEST_ROUNDS: f64 = 24.0;
/// The budget grows with the prefix tree up to a plateau, and beyond that only enough for a few hundred moves.
const WORK_PER_PREFIX: f64 = 3e5;
/// A small log's moves cost more for the automaton than for the log, so it is paid for up to this many more prefixes.
const SMALL_LOG_BONUS: f64 = 1500.0;
const PLATEAU: f64 = 5e9;
const LEAST_WORK_PER_EVENT: f64 = 8e3;
/// Every so many rounds, an island renews the small end of the front from the best automaton.
const SHRINK_EVERY: u32 = 16;
const MOST_MODELS: usize = 40;
const MOST_PARTS: u32 = 64;

/// The state that the islands share.
pub struct SkeletalSearch {
    sample: Sample,
    archive: Archive,
    start_from: Option<Automaton>,
    code: Code,
    seed: u32,
    parts: u32,
    round_work: u64,
    /// The rounds that a budget pays for.
    allowance: u32,
    /// Whether the label quotient has been shown. That takes a round with no work, so that a picture comes at once.
    has_previewed: bool,
    rounds: u32,
    last_round: u32,
    /// The last round that improved the archive by much, and the archive after it.
    milestone: (u32, Archive),
    evaluations: u64,
}

/// One island.
pub struct Island {
    index: u32,
    annealer: Annealer,
    /// The work that the rounds so far have paid for.
    due: u64,
    part: Option<(Skeleton, Annealer)>,
}

/// An archive that holds the label quotient.
fn first_archive(skeleton: &Skeleton, code: Code) -> Archive {
    Archive::new(Candidate::by_label(skeleton), code, skeleton.alphabet.symbols())
}

/// The part of a saved automaton that concerns the sample's activities.
fn restrict(model: &Model, sample: &Sample) -> Option<Automaton> {
    let bound = bind(model, &sample.log);
    let (loaded, _) = bound.automaton()?;
    let known = |state| loaded.symbol(state).index() < sample.log.activities().len() + 2;
    let arcs = loaded.arcs().iter().filter(|arc| known(arc.from) && known(arc.to));
    let counted = arcs.map(|arc| Arc { weight: arc.weight * f64::from(sample.skeleton.cases()), ..*arc });
    Some(Automaton::trimmed(loaded.symbols(), counted.collect()))
}

impl SkeletalSearch {
    /// Prepares the search.
    pub fn new(sample: Sample, options: &MineOptions) -> Result<Self, MineError> {
        if !(1..=MOST_PARTS).contains(&options.parts.unwrap_or(1)) {
            return Err(MineError::Options(format!("The number of parts must be between 1 and {MOST_PARTS}.")));
        }
        let skeleton = &sample.skeleton;
        let prefixes = skeleton.prefixes.len() as f64;
        let usual = (WORK_PER_PREFIX * (prefixes + (3.0 * prefixes).min(SMALL_LOG_BONUS))).min(PLATEAU);
        let budget =
            options.effort * usual.max(LEAST_WORK_PER_EVENT * skeleton.symbols.len() as f64) / f64::from(ISLANDS);
        let round_work = (budget / FEWEST_ROUNDS).clamp(1.0, ROUND_WORK);
        let allowance = libm::round(budget / round_work) as u32;
        let archive = first_archive(skeleton, options.code.unwrap_or_default());
        Ok(Self {
            start_from: options.start_from.as_ref().and_then(|model| restrict(model, &sample)),
            parts: options.parts.unwrap_or(1).min(sample.log.len() as u32),
            milestone: (0, archive.clone()),
            sample,
            archive,
            code: options.code.unwrap_or_default(),
            seed: options.seed,
            round_work: round_work as u64,
            allowance,
            has_previewed: options.start_from.is_some(),
            rounds: 0,
            last_round: allowance,
            evaluations: 0,
        })
    }

    fn bits_per_trace(&self) -> f64 {
        self.archive.pick().bits / f64::from(self.sample.skeleton.cases())
    }

    /// The rounds spent on each part: together a third of the budget.
    fn rounds_per_part(&self) -> u32 {
        (self.allowance / 3 / self.parts.div_ceil(ISLANDS)).max(1)
    }

    /// The round in which work on the whole log begins in earnest.
    fn parts_end(&self) -> u32 {
        1 + if self.parts > 1 { self.rounds_per_part() * self.parts.div_ceil(ISLANDS) } else { 0 }
    }

    fn begin(&self, Island { index, annealer, .. }: &mut Island) {
        let skeleton = &self.sample.skeleton;
        match (*index, &self.start_from) {
            (0, Some(automaton)) => drop(annealer.adopt(skeleton, automaton)),
            (0, None) => annealer.start_small(skeleton),
            (1 | 2, _) => annealer.start_at(skeleton, &starts::by_context(skeleton, *index as usize)),
            _ => annealer.start_at(skeleton, &starts::by_prefix(skeleton)),
        }
    }

    /// Works for a round on the island's current part, if one falls to it.
    fn mine_part(&self, island: &mut Island) -> Option<()> {
        let number = (self.rounds - 1) / self.rounds_per_part() * ISLANDS + island.index;
        (self.rounds < self.parts_end() && number < self.parts).then_some(())?;
        let (skeleton, annealer) = island.part.get_or_insert_with(|| {
            let Sample { log, skeleton, .. } = &self.sample;
            let own = log.iter().skip(number as usize).step_by(self.parts as usize);
            let part = log.with_traces(own.map(|variant| (variant.trace, variant.count)));
            let skeleton = Skeleton::new(&part, skeleton.alphabet.clone());
            let mut annealer = Annealer::new(first_archive(&skeleton, self.code), seeded(self.seed, ISLANDS + number));
            annealer.start_at(&skeleton, &starts::by_context(&skeleton, 1));
            (skeleton, annealer)
        });
        let due = annealer.work() + self.round_work;
        while annealer.work() < due {
            annealer.step(skeleton);
        }
        if self.rounds.is_multiple_of(self.rounds_per_part()) {
            island.annealer.evaluations += annealer.evaluations;
            island.annealer.adopt(&self.sample.skeleton, &annealer.archive.pick().automaton);
            island.part = None;
        }
        Some(())
    }
}

impl IslandSearch for SkeletalSearch {
    type Island = Island;
    type Report = (Vec<Candidate>, u64);

    fn islands(&self) -> u32 {
        ISLANDS
    }

    fn island(&self, index: u32) -> Island {
        Island { index, annealer: Annealer::new(self.archive.clone(), seeded(self.seed, index)), due: 0, part: None }
    }

    fn advance(&self, island: &mut Island) -> Self::Report {
        if !self.has_previewed {
            return Self::Report::default();
        }
        island.annealer.archive = self.archive.clone();
        if self.rounds == 0 {
            self.begin(island);
            island.due = island.annealer.work();
        } else if self.mine_part(island).is_none() {
            island.due += self.round_work;
            if (self.rounds + island.index) % SHRINK_EVERY == ISLANDS {
                island.annealer.start_small(&self.sample.skeleton);
            }
            while island.annealer.work() < island.due {
                island.annealer.step(&self.sample.skeleton);
            }
        }
        (island.annealer.archive.news(&self.archive), std::mem::take(&mut island.annealer.evaluations))
    }

    fn absorb(&mut self, reports: Vec<Self::Report>) -> Progress {
        if !std::mem::replace(&mut self.has_previewed, true) {
            return Progress { score: self.bits_per_trace(), improved: true, ..Progress::default() };
        }
        let before = self.archive.pick().clone();
        for (news, evaluations) in reports {
            news.into_iter().for_each(|candidate| self.archive.offer(&Rc::new(candidate)));
            self.evaluations += evaluations;
        }
        let improved = self.rounds == 0 || !Rc::ptr_eq(&before, self.archive.pick());
        self.rounds += 1;
        let price = self.archive.fair_price();
        let standing = |archive: &Archive| archive.standing([0.5, 1.0, 2.0, 8.0].iter().map(|factor| factor * price));
        if self.rounds <= self.parts_end() || standing(&self.archive) < standing(&self.milestone.1) - price {
            self.milestone = (self.rounds, self.archive.clone());
        }
        let stagnant = self.rounds - self.milestone.0 > self.allowance / 3;
        let done = stagnant || self.rounds >= self.last_round.max(self.parts_end());
        Progress {
            fraction: if done {
                1.0
            } else {
                f64::from(self.rounds) / f64::from(self.last_round.max(self.parts_end()))
            },
            evaluations: self.evaluations,
            score: self.bits_per_trace(),
            improved,
            done,
        }
    }

    fn best(&self) -> Model {
        Model::Automaton(self.sample.save(&self.archive.pick().automaton))
    }

    fn front(&self) -> Front {
        let pick = self.archive.pick();
        let mut front = self.archive.front().to_vec();
        front.retain(|other| other.size() != pick.size());
        thin(&mut front, MOST_MODELS - 1);
        let index = front.partition_point(|other| other.size() < pick.size());
        let picked = self.sample.save(&pick.automaton);
        // The archive goes by forecasts, but users should see fewer bits with every step to a larger model.
        let (mut models, mut least) = (Vec::new(), f64::INFINITY);
        let mut keep = |models: &mut Vec<Model>, saved: SavedAutomaton| {
            if saved.bits_per_trace < least {
                least = saved.bits_per_trace;
                models.push(Model::Automaton(saved));
            }
        };
        let mut saved = front.iter().map(|candidate| self.sample.save(&candidate.automaton));
        let smaller = saved.by_ref().take(index).filter(|smaller| smaller.bits_per_trace > picked.bits_per_trace);
        smaller.for_each(|smaller| keep(&mut models, smaller));
        let pick = models.len();
        [picked].into_iter().chain(saved).for_each(|larger| keep(&mut models, larger));
        Front { models, pick }
    }

    fn keep_improving(&mut self) {
        self.last_round = self.rounds.saturating_add(self.allowance);
        self.milestone.0 = self.rounds;
    }
}

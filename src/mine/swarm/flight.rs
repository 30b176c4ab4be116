//! One particle's flight for one round: guided mutation, accepted as in simulated annealing.
//!
//! The least acceptable gain is drawn before a candidate is measured. So a candidate can be ruled out by what the same
//! change did before, and then on ever larger samples of the log, before the last level decides.

use super::goal::{Goal, Measures, Objective, Particle};
use super::guide::Guide;
use super::judge::{Judge, Level};
use super::memory::{Memory, fingerprint};
use super::moves::{Allowed, MOVES, Mutation};
use super::schedule::Climate;
use super::{SwarmPart, knob};
use crate::model::matrix::CausalMatrix;
use crate::random::{Draw, Random};
use rand::RngExt;

/// How many tasks a particle may have past the limit, at a price.
const SPARE_TASKS: usize = 6;

/// What stays the same during a round.
pub struct Course<'a> {
    /// The samples that screen a candidate, and last the level that decides.
    pub levels: Vec<&'a Level>,
    pub objective: &'a Objective,
    pub goal: Goal,
    pub climate: Climate,
    /// The particles to be pulled towards.
    pub leaders: Vec<&'a CausalMatrix>,
    pub without: &'a [SwarmPart],
}

impl Course<'_> {
    fn deciding(&self) -> &Level {
        self.levels[self.levels.len() - 1]
    }
}

/// What an island keeps from round to round.
pub struct Pilot {
    pub random: Random,
    pub judge: Judge,
    /// What changes did to the score. Flights for other goals start with no memory.
    memory: Memory,
    pub evaluations: u64,
    pub stats: [[f64; 5]; MOVES.len()],
}

/// A particle in flight.
struct Position {
    matrix: CausalMatrix,
    fingerprint: u64,
    /// On each of the course's levels.
    measures: Vec<Measures>,
    guide: Guide,
}

impl Pilot {
    pub fn new(random: Random) -> Self {
        Self { random, judge: Judge::default(), memory: Memory::default(), evaluations: 0, stats: Default::default() }
    }

    /// Flies from `start` until the judge's work reaches `until`, and returns where it ends. `measured` gets each
    /// net that reaches the deciding level. None if `start` is unsound, or too large for the goal.
    pub fn fly(
        &mut self,
        start: CausalMatrix,
        course: &Course,
        until: u64,
        mut measured: impl FnMut(&Particle),
    ) -> Option<Particle> {
        let measures = self.measure(&start, course, |_, _| true)?;
        let mut position = self.settle(start, measures, course);
        let (optimism, doubt) = (knob("OPT", 0.5), knob("DOUBT", 0.02));
        let allowed = Allowed {
            copies: !course.without.contains(&SwarmPart::Copies),
            blocks: course.climate.opens_blocks && !course.without.contains(&SwarmPart::Concurrency),
            tasks: course.objective.max_tasks + SPARE_TASKS,
        };
        let weights = MOVES.map(|(kind, weight)| {
            if kind.part().is_some_and(|part| course.without.contains(&part)) {
                0.0
            } else {
                knob(&format!("{kind:?}"), weight)
            }
        });
        let remembers = !course.without.contains(&SwarmPart::Screening);
        let mut memory = if course.goal == Goal::Score { std::mem::take(&mut self.memory) } else { Memory::default() };
        let margin = knob("MARGIN", 0.0005);
        while self.judge.work() < until {
            let started = self.judge.work();
            let kind = self.random.roulette(weights.iter().copied())?;
            self.stats[kind][0] += 1.0;
            'trial: {
                let Some(matrix) = self.propose(&mut position, kind, allowed, course) else { break 'trial };
                let (old_print, print) = (position.fingerprint, fingerprint(&matrix));
                let Climate { temperature, task_price, .. } = course.climate;
                let surplus = course.objective.surplus(matrix.tasks.len())
                    - course.objective.surplus(position.matrix.tasks.len());
                let least_gain = temperature * libm::log(1.0 - self.random.random::<f64>()) + task_price * surplus;
                let is_hopeless = remembers
                    && memory.recall(old_print, print).is_some_and(|(gain, is_exact)| {
                        if is_exact {
                            gain < least_gain
                        } else {
                            gain + gain.abs() * optimism < least_gain && !self.random.chance(doubt)
                        }
                    });
                if print == old_print || is_hopeless {
                    break 'trial;
                }
                self.evaluations += 1;
                self.stats[kind][1] += 1.0;
                let mut gain = f64::MIN;
                let measures = self.measure(&matrix, course, |level, new| {
                    let value = |measures: &Measures| course.objective.value(course.goal, measures);
                    gain = value(new) - value(&position.measures[level]);
                    let levels_left = course.levels.len() - 1 - level;
                    levels_left == 0 || gain >= least_gain - margin * levels_left as f64
                });
                memory.note(old_print, print, gain);
                let Some(measures) = measures else { break 'trial };
                self.stats[kind][2] += 1.0;
                let particle = Particle { matrix, measures: measures[measures.len() - 1] };
                measured(&particle);
                if gain >= least_gain {
                    self.stats[kind][3] += 1.0;
                    memory.note(print, old_print, -gain);
                    position = self.settle(particle.matrix, measures, course);
                }
            }
            self.stats[kind][4] += (self.judge.work() - started) as f64;
        }
        if course.goal == Goal::Score {
            self.memory = memory;
        }
        Some(Particle { measures: position.measures.pop()?, matrix: position.matrix })
    }

    fn propose(
        &mut self,
        position: &mut Position,
        kind: usize,
        allowed: Allowed,
        course: &Course,
    ) -> Option<CausalMatrix> {
        let Position { matrix, guide, .. } = position;
        let leader = self.random.pick(&course.leaders).copied().unwrap_or(matrix);
        let guide_work = guide.work();
        let mutation = Mutation::new(matrix, &course.deciding().log, guide, &mut self.random, allowed);
        let proposal = mutation.apply(MOVES[kind].0, leader);
        self.judge.spend(guide.work() - guide_work + 200 * matrix.tasks.len() as u64 + 1000);
        proposal
    }

    /// The measures on every level, unless the net is unsound or fails to pass one.
    fn measure(
        &mut self,
        matrix: &CausalMatrix,
        course: &Course,
        mut passes: impl FnMut(usize, &Measures) -> bool,
    ) -> Option<Vec<Measures>> {
        let prepared = self.judge.prepare(matrix, course.goal == Goal::Brevity)?;
        let levels = course.levels.iter().enumerate();
        levels
            .map(|(index, level)| self.judge.measure(&prepared, level, course.objective).filter(|m| passes(index, m)))
            .collect()
    }

    /// Must follow the measuring at once, since it takes the judge's last alignments.
    fn settle(&mut self, matrix: CausalMatrix, measures: Vec<Measures>, course: &Course) -> Position {
        let alignments = std::mem::take(self.judge.alignments());
        let guide = Guide::new(&matrix, &course.deciding().log, alignments, &mut self.random);
        self.judge.spend(guide.work());
        Position { fingerprint: fingerprint(&matrix), matrix, measures, guide }
    }
}

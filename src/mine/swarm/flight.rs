//! One particle's flight for one round: guided mutation, accepted as in simulated annealing.
//!
//! The least acceptable gain is drawn before a candidate is measured. So a candidate can be ruled out by what the same
//! change did before, and then on ever larger samples of the log, before the last level decides.

use super::goal::{Goal, Measures, Objective, Particle};
use super::guide::Guide;
use super::judge::{Judge, Level};
use super::memory::{Memory, fingerprint};
use super::moves::{Allowed, Mutation};
use super::parts::{Parts, SwarmPart};
use super::schedule::Climate;
use crate::model::matrix::CausalMatrix;
use crate::random::{Draw, Random};
use rand::RngExt;

/// How many tasks a particle may have past the limit, at a price.
const SPARE_TASKS: usize = 6;
/// How far a candidate may fall short on a sample and still go on, for each level that is left.
const SAMPLE_MARGIN: f64 = 0.0007;
/// A change that was measured on another net may do better on this one, by this share of what it did then...
const OPTIMISM: f64 = 0.5;
/// ...and is measured again now and then, whatever it did.
const DOUBT: f64 = 0.02;

/// What stays the same during a flight.
pub struct Course<'a> {
    /// The samples that screen a candidate, and last the level that decides.
    pub levels: Vec<&'a Level>,
    pub objective: &'a Objective,
    pub goal: Goal,
    pub climate: Climate,
    /// The particles to be pulled towards.
    pub leaders: Vec<&'a CausalMatrix>,
    pub parts: Parts,
}

impl Course<'_> {
    fn deciding(&self) -> &Level {
        self.levels[self.levels.len() - 1]
    }

    fn allowed(&self) -> Allowed {
        let tasks = self.objective.max_tasks + SPARE_TASKS;
        Allowed { parts: self.parts, opens_blocks: self.climate.opens_blocks, tasks }
    }
}

/// What an island keeps from round to round.
pub struct Pilot {
    pub random: Random,
    pub judge: Judge,
    pub evaluations: u64,
    /// What changes did to the score. Flights for other goals start with no memory.
    memory: Memory,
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
        Self { random, judge: Judge::default(), evaluations: 0, memory: Memory::default() }
    }

    /// Flies from `start` until the judge's work reaches `until`, and returns where it ends. `measured` gets each
    /// net that reaches the deciding level. None if `start` is too large for the goal.
    pub fn fly(
        &mut self,
        start: CausalMatrix,
        course: &Course,
        until: u64,
        mut measured: impl FnMut(&Particle),
    ) -> Option<Particle> {
        let measures = self.measure(&start, course, |_, _| true)?;
        let mut position = self.settle(start, measures, course);
        let remembers = course.goal == Goal::Score;
        let mut memory = if remembers { std::mem::take(&mut self.memory) } else { Memory::default() };
        while self.judge.work() < until {
            if let Some(next) = self.try_move(&mut position, course, &mut memory, &mut measured) {
                position = next;
            }
        }
        if remembers {
            self.memory = memory;
        }
        Some(Particle { measures: position.measures.pop()?, matrix: position.matrix })
    }

    /// The position after one random move, if that is accepted.
    fn try_move(
        &mut self,
        position: &mut Position,
        course: &Course,
        memory: &mut Memory,
        measured: &mut impl FnMut(&Particle),
    ) -> Option<Position> {
        let matrix = self.propose(position, course)?;
        let (from, to) = (position.fingerprint, fingerprint(&matrix));
        let Course { objective, climate, .. } = course;
        let surplus = objective.surplus(matrix.tasks.len()) - objective.surplus(position.matrix.tasks.len());
        let least_gain =
            climate.temperature * libm::log(1.0 - self.random.random::<f64>()) + climate.task_price * surplus;
        let recalled = memory.recall(from, to).filter(|_| course.parts.has(SwarmPart::Screening));
        let is_hopeless = recalled.is_some_and(|(gain, is_exact)| {
            if is_exact {
                gain < least_gain
            } else {
                gain + OPTIMISM * gain.abs() < least_gain && !self.random.chance(DOUBT)
            }
        });
        if from == to || is_hopeless {
            return None;
        }
        self.evaluations += 1;
        let mut gain = f64::MIN;
        let measures = self.measure(&matrix, course, |level, new| {
            gain = objective.value(course.goal, new) - objective.value(course.goal, &position.measures[level]);
            let levels_left = course.levels.len() - 1 - level;
            levels_left == 0 || gain >= least_gain - SAMPLE_MARGIN * levels_left as f64
        });
        memory.note(from, to, gain);
        let measures = measures?;
        let particle = Particle { matrix, measures: *measures.last()? };
        measured(&particle);
        (gain >= least_gain).then(|| {
            memory.note(to, from, -gain);
            self.settle(particle.matrix, measures, course)
        })
    }

    fn propose(&mut self, position: &mut Position, course: &Course) -> Option<CausalMatrix> {
        let Position { matrix, guide, .. } = position;
        let leader = self.random.pick(&course.leaders).copied().unwrap_or(matrix);
        let guide_work = guide.work();
        let proposal =
            Mutation::new(matrix, &course.deciding().log, guide, &mut self.random, course.allowed()).apply(leader);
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
        let measure = |(index, level): (usize, &&Level)| {
            self.judge.measure(&prepared, level, course.objective).filter(|measures| passes(index, measures))
        };
        course.levels.iter().enumerate().map(measure).collect()
    }

    /// Must follow the measuring at once, since it takes the judge's last alignments.
    fn settle(&mut self, matrix: CausalMatrix, measures: Vec<Measures>, course: &Course) -> Position {
        let guide = Guide::new(&matrix, &course.deciding().log, self.judge.take_alignments(), &mut self.random);
        self.judge.spend(guide.work());
        Position { fingerprint: fingerprint(&matrix), matrix, measures, guide }
    }
}

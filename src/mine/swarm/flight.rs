//! One particle's flight for one round: guided mutation, accepted as in simulated annealing.
//!
//! The least acceptable gain is drawn before a candidate is measured. So a candidate can be ruled out by what the same
//! change did before, and then on ever larger samples of the log, before the last level decides.

use super::goal::{Goal, Measures, Objective, Particle};
use super::guide::Guide;
use super::judge::{Judge, Level};
use super::knob;
use super::memory::{Memory, fingerprint};
use super::moves::{MOVES, Mutation};
use crate::model::matrix::CausalMatrix;
use crate::random::{Draw, Random};
use rand::RngExt;

/// What stays the same during a round.
pub struct Course<'a> {
    /// The samples that screen a candidate, and last the level that decides.
    pub levels: Vec<&'a Level>,
    pub objective: &'a Objective,
    pub goal: Goal,
    pub temperature: f64,
    /// What each task past the limit costs.
    pub task_price: f64,
    pub spare: usize,
    /// The particles to be pulled towards.
    pub leaders: Vec<&'a CausalMatrix>,
    /// How often to try each of the moves.
    pub weights: [f64; MOVES.len()],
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
    pub memory: Memory,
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
    /// Flies from `start` until the judge's work reaches `until`, and returns where it ends. `measured` gets each
    /// net that reaches the deciding level. None if `start` is unsound, or too large for the goal.
    pub fn fly(&mut self, start: CausalMatrix, course: &Course, until: u64, mut measured: impl FnMut(&Particle)) -> Option<Particle> {
        let measures = self.measure(&start, course, |_, _| true)?;
        let mut position = self.settle(start, measures, course);
        let (optimism, doubt) = (knob("OPT", 0.5), knob("DOUBT", 0.02));
        let margin = knob("MARGIN", 0.0005);
        while self.judge.work() < until {
            let started = self.judge.work();
            let kind = self.random.roulette(course.weights.iter().copied())?;
            self.stats[kind][0] += 1.0;
            'trial: {
            let Some(matrix) = self.propose(&mut position, kind, course) else { break 'trial };
            let (old_print, print) = (position.fingerprint, fingerprint(&matrix));
            let excess = |m: &CausalMatrix| { let e = m.tasks.len().saturating_sub(course.objective.max_tasks) as f64; e * (0.8 + 0.2 * e) };
            let least_gain = course.temperature * libm::log(1.0 - self.random.random::<f64>()) + course.task_price * (excess(&matrix) - excess(&position.matrix));
            let is_hopeless = self.memory.recall(old_print, print).is_some_and(|(gain, is_exact)| {
                if is_exact { gain < least_gain } else { gain + gain.abs() * optimism < least_gain && !self.random.chance(doubt) }
            });
            if print == old_print || is_hopeless {
                break 'trial;
            }
            self.evaluations += 1;
            self.stats[kind][1] += 1.0;
            let mut gain = f64::MIN;
            let measures = self.measure(&matrix, course, |level, new| {
                let value = |measures| course.objective.value(course.goal, measures);
                gain = value(new) - value(&position.measures[level]);
                let levels_left = course.levels.len() - 1 - level;
                levels_left == 0 || gain >= least_gain - margin * levels_left as f64
            });
            self.memory.note(old_print, print, gain);
            let Some(measures) = measures else { break 'trial };
            self.stats[kind][2] += 1.0;
            let particle = Particle { matrix, measures: measures[measures.len() - 1] };
            measured(&particle);
            if gain >= least_gain {
                self.stats[kind][3] += 1.0;
                self.memory.note(print, old_print, -gain);
                position = self.settle(particle.matrix, measures, course);
            }
            }
            self.stats[kind][4] += (self.judge.work() - started) as f64;
        }
        Some(Particle { measures: position.measures.pop()?, matrix: position.matrix })
    }

    fn propose(&mut self, position: &mut Position, kind: usize, course: &Course) -> Option<CausalMatrix> {
        let Position { matrix, guide, .. } = position;
        let leader = self.random.pick(&course.leaders).copied().unwrap_or(matrix);
        let guide_work = guide.work();
        let mutation = Mutation::new(matrix, &course.deciding().log, guide, &mut self.random, course.weights[8] > 0.0);
        let proposal = mutation.apply(MOVES[kind].0, leader, (course.objective.max_tasks + course.spare).max(matrix.tasks.len()));
        self.judge.spend(guide.work() - guide_work + 200 * matrix.tasks.len() as u64 + 1000);
        proposal
    }

    /// The measures on every level, unless the net is unsound or fails to pass one.
    fn measure(&mut self, matrix: &CausalMatrix, course: &Course, mut passes: impl FnMut(usize, &Measures) -> bool) -> Option<Vec<Measures>> {
        let prepared = self.judge.prepare(matrix, course.goal == Goal::Brevity)?;
        let levels = course.levels.iter().enumerate();
        levels.map(|(index, level)| self.judge.measure(&prepared, level, course.objective).filter(|m| passes(index, m))).collect()
    }

    /// Must follow the measuring at once, since it takes the judge's last alignments.
    fn settle(&mut self, matrix: CausalMatrix, measures: Vec<Measures>, course: &Course) -> Position {
        let alignments = std::mem::take(self.judge.alignments());
        let guide = Guide::new(&matrix, &course.deciding().log, alignments, &mut self.random);
        self.judge.spend(guide.work());
        Position { fingerprint: fingerprint(&matrix), matrix, measures, guide }
    }
}

//! One particle's flight for one round: guided mutation, accepted as in simulated annealing.
//!
//! The least acceptable gain is drawn before a candidate is measured. So a candidate can be ruled out by what the same
//! change did before, then by its size, and then on ever larger samples. Only exact measures accept it.

use super::goal::{Goal, Measures, Objective, Particle};
use super::guide::Guide;
use super::judge::{Judge, Level, Prepared};
use super::memory::{Memory, fingerprint};
use super::moves::{MOVES, Mutation};
use super::{Archive, knob};
use crate::model::matrix::CausalMatrix;
use crate::random::{Draw, Random};
use rand::RngExt;

/// What stays the same during a round.
pub struct Course<'a> {
    pub whole: &'a Level,
    pub samples: &'a [Level],
    pub objective: &'a Objective,
    pub goal: Goal,
    pub temperature: f64,
    /// The particles to be pulled towards.
    pub leaders: &'a [&'a CausalMatrix],
    pub weights: [f64; MOVES.len()],
}

/// What an island keeps from round to round.
pub struct Pilot {
    pub random: Random,
    pub judge: Judge,
    pub memory: Memory,
    pub evaluations: u64,
    pub stats: [[f64; 5]; MOVES.len()],
}

/// A particle with all that is known about it.
pub struct Position {
    pub particle: Particle,
    fingerprint: u64,
    /// Its measures on each sample.
    sampled: Vec<Measures>,
    guide: Guide,
}

impl Pilot {
    /// Measures a net from scratch. None if it is unsound, or too large for the goal.
    pub fn position(&mut self, matrix: CausalMatrix, course: &Course) -> Option<Position> {
        let prepared = self.judge.prepare(&matrix, course.goal == Goal::Brevity)?;
        let sampled = course.samples.iter().map(|sample| self.judge.measure(&prepared, sample, course.objective));
        let sampled = sampled.collect::<Option<_>>()?;
        let measures = self.judge.measure(&prepared, course.whole, course.objective)?;
        Some(self.settle(Particle { matrix, measures }, sampled, course))
    }

    /// Must follow the particle's exact measuring at once, since it takes those alignments.
    fn settle(&mut self, particle: Particle, sampled: Vec<Measures>, course: &Course) -> Position {
        let log = &course.whole.log;
        let guide = Guide::new(&particle.matrix, log, self.judge.alignments().clone(), &mut self.random);
        self.judge.spend(guide.work());
        Position { fingerprint: fingerprint(&particle.matrix, log.activities().len()), particle, sampled, guide }
    }

    /// Moves `position` until the judge's work reaches `until`, and offers every exactly measured net to `found`.
    pub fn fly(&mut self, position: &mut Position, course: &Course, until: u64, found: &mut Archive) {
        let (optimism, doubt) = (knob("OPT", 0.5), knob("DOUBT", 0.02));
        let margins = (knob("MARGIN", 0.0005), knob("MARGINREL", 0.0));
        while self.judge.work() < until {
            let started = self.judge.work();
            let Some(kind) = self.random.roulette(course.weights.iter().copied()) else { return };
            self.stats[kind][0] += 1.0;
            'trial: {
                let Some(matrix) = self.propose(position, kind, course) else { break 'trial };
                let print = fingerprint(&matrix, course.whole.log.activities().len());
                let least_gain = course.temperature * libm::log(1.0 - self.random.random::<f64>());
                let is_hopeless = self.memory.recall(position.fingerprint, print).is_some_and(|(gain, is_exact)| {
                    if is_exact {
                        gain < least_gain
                    } else {
                        gain * optimism < least_gain && !self.random.chance(doubt)
                    }
                });
                if print == position.fingerprint || is_hopeless {
                    break 'trial;
                }
                self.evaluations += 1;
                self.stats[kind][1] += 1.0;
                let (gain, measured) = self.try_out(&matrix, position, least_gain, course, margins);
                self.memory.note(position.fingerprint, print, gain);
                let Some((measures, sampled)) = measured else { break 'trial };
                self.stats[kind][2] += 1.0;
                let particle = Particle { matrix, measures };
                found.offer(&particle, course.objective);
                if gain >= least_gain {
                    self.stats[kind][3] += gain.max(0.0);
                    self.memory.note(print, position.fingerprint, -gain);
                    *position = self.settle(particle, sampled, course);
                }
            }
            self.stats[kind][4] += (self.judge.work() - started) as f64;
        }
    }

    fn propose(&mut self, position: &mut Position, kind: usize, course: &Course) -> Option<CausalMatrix> {
        let Position { particle: Particle { matrix, .. }, guide, .. } = position;
        let leader = self.random.pick(course.leaders).copied().unwrap_or(matrix);
        let guide_work = guide.work();
        let mutation = Mutation::new(matrix, &course.whole.log, guide, &mut self.random);
        let proposal = mutation.apply(MOVES[kind].0, leader, course.objective.max_tasks);
        self.judge.spend(guide.work() - guide_work + 200 * matrix.tasks.len() as u64 + 1000);
        proposal
    }

    /// The gain of `matrix` over `position`, as far as it was measured; and its measures, if that was to the end.
    fn try_out(
        &mut self,
        matrix: &CausalMatrix,
        position: &Position,
        least_gain: f64,
        course: &Course,
        margins: (f64, f64),
    ) -> (f64, Option<(Measures, Vec<Measures>)>) {
        let gain = |new: &Measures, old: &Measures| {
            course.objective.value(course.goal, new) - course.objective.value(course.goal, old)
        };
        let current = &position.particle.measures;
        let Some(prepared) = self.judge.prepare(matrix, course.goal == Goal::Brevity) else { return (f64::MIN, None) };
        let _: &Prepared = &prepared;
        let hoped = gain(&Measures { quality: hopeful(current), ..prepared.ideal() }, current);
        if hoped < least_gain {
            return (hoped, None);
        }
        let mut sampled = Vec::with_capacity(course.samples.len());
        for (index, (sample, old)) in course.samples.iter().zip(&position.sampled).enumerate() {
            let Some(new) = self.judge.measure(&prepared, sample, course.objective) else { return (f64::MIN, None) };
            let margin = margins.0 * (course.samples.len() - index) as f64;
            if gain(&new, old) < least_gain - margin {
                return (gain(&new, old), None);
            }
            sampled.push(new);
        }
        match self.judge.measure(&prepared, course.whole, course.objective) {
            Some(new) => (gain(&new, current), Some((new, sampled))),
            None => (f64::MIN, None),
        }
    }
}

/// More than one move is ever likely to reach.
fn hopeful(measures: &Measures) -> crate::conform::quality::Quality {
    let closer = |figure: f64| (figure + 1.0) / 2.0;
    let _ = closer;
    let _ = measures;
    crate::conform::quality::Quality { fitness: 1.0, precision: 1.0 }
}

//! One particle's flight for one round: guided mutation, accepted as in simulated annealing.
//!
//! The least acceptable gain is drawn before a candidate is measured. So a candidate can be ruled out by what the same
//! change did before, and then on ever larger samples of the log, before the last decides.

use super::evaluator::{Evaluator, Measures, Particle};
use super::flock::Flock;
use super::guide::Guide;
use super::memory::{Memory, fingerprint};
use super::moves::Mutation;
use super::parts::{Parts, SwarmPart};
use super::sample::Sample;
use super::schedule::Climate;
use crate::model::matrix::CausalMatrix;
use crate::random::{Draw, Random};
use rand::RngExt;

/// How far a candidate may fall short on a sample and still go on, for each sample that is left.
const SAMPLE_MARGIN: f64 = 0.0007;
/// A change that was measured on another net may do better on this one, by this share of what it did then...
const OPTIMISM: f64 = 0.5;
/// ...and is measured again now and then, whatever it did.
const DOUBT: f64 = 0.02;

/// What stays the same during a flight.
pub struct Course<'a> {
    /// The samples that screen a candidate, and last the one that decides.
    pub samples: Vec<&'a Sample>,
    pub flock: &'a Flock,
    /// The price of size, if it is not the default net's.
    pub price: Option<f64>,
    pub climate: Climate,
    /// Keeps a flight away from nets that take far longer to measure than its first.
    pub most_markings: Option<u32>,
    pub parts: Parts,
}

impl Course<'_> {
    fn deciding(&self) -> &Sample {
        self.samples[self.samples.len() - 1]
    }
}

/// What an island keeps from round to round.
pub struct Annealer {
    pub random: Random,
    pub evaluator: Evaluator,
    pub evaluations: u64,
}

/// A particle in flight.
struct Position {
    matrix: CausalMatrix,
    fingerprint: u64,
    /// On each of the course's samples.
    measures: Vec<Measures>,
    guide: Guide,
}

impl Annealer {
    pub fn new(random: Random) -> Self {
        Self { random, evaluator: Evaluator::default(), evaluations: 0 }
    }

    /// Flies from `start` until the evaluator's work reaches `until`, and returns where it ends. `measured` gets each
    /// net that reaches the deciding sample.
    pub fn fly(
        &mut self,
        start: CausalMatrix,
        course: &Course,
        memory: &mut Memory,
        until: u64,
        mut measured: impl FnMut(&Particle),
    ) -> Option<Particle> {
        let measures = self.measure(&start, course, |_, _| true)?;
        let mut position = self.settle(start, measures, course);
        while self.evaluator.work() < until {
            if let Some(next) = self.try_move(&mut position, course, memory, &mut measured) {
                position = next;
            }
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
        let Course { flock, climate, price, .. } = course;
        let surplus = |matrix| climate.surplus_price(flock.objective.surplus(matrix));
        let least_gain = climate.temperature * libm::log(1.0 - self.random.random::<f64>()) + surplus(&matrix)
            - surplus(&position.matrix);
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
        let measures = self.measure(&matrix, course, |sample, new| {
            gain = position.measures[sample].costs.loss(*price) - new.costs.loss(*price);
            let left = course.samples.len() - 1 - sample;
            left == 0 || gain >= least_gain - SAMPLE_MARGIN * left as f64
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
        let Flock { positions, archive, knowledge, .. } = course.flock;
        let leader = positions.get(self.random.below(positions.len() + 1)).unwrap_or(&archive.best);
        let leader = leader.as_ref().map_or(&*matrix, |leader| &leader.matrix);
        let guide_work = guide.work();
        let proposal =
            Mutation::new(matrix, &course.deciding().log, guide, &mut self.random, course.parts).apply(leader);
        self.evaluator.spend(guide.work() - guide_work + 200 * matrix.tasks.len() as u64 + 1000);
        proposal.filter(|matrix| knowledge.admits(matrix))
    }

    /// The measures on every sample, unless the net is unsound or fails to pass one.
    fn measure(
        &mut self,
        matrix: &CausalMatrix,
        course: &Course,
        mut passes: impl FnMut(usize, &Measures) -> bool,
    ) -> Option<Vec<Measures>> {
        let prepared = self.evaluator.prepare(matrix, course.most_markings)?;
        let measure = |(index, sample): (usize, &&Sample)| {
            self.evaluator
                .measure(&prepared, sample, course.flock.objective.as_ref())
                .filter(|measures| passes(index, measures))
        };
        course.samples.iter().enumerate().map(measure).collect()
    }

    /// Must follow the measuring at once, since it takes the evaluator's last alignments.
    fn settle(&mut self, matrix: CausalMatrix, measures: Vec<Measures>, course: &Course) -> Position {
        let guide = Guide::new(&matrix, &course.deciding().log, self.evaluator.take_alignments(), &mut self.random);
        self.evaluator.spend(guide.work());
        Position { fingerprint: fingerprint(&matrix), matrix, measures, guide }
    }
}

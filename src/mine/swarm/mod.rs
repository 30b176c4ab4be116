//! The default swarm.

mod archive;
mod flight;
mod goal;
mod guide;
mod judge;
mod memory;
mod moves;

use super::blocks::{self, Filter};
use super::describe::describe;
use super::{Front, MineOptions, Progress, Search};
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use crate::model::saved::Model;
use crate::random::{Draw, seeded};
use archive::Archive;
use flight::{Course, Pilot};
use goal::{Goal, Objective, Particle};
use judge::Level;
use moves::MOVES;
use serde::{Deserialize, Serialize};

pub fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

pub(super) struct Swarm {
    whole: Level,
    held_out: Option<Variants>,
    objective: Objective,
    seed: u32,
    archive: Archive,
    positions: Vec<Option<Particle>>,
    round: u32,
    rounds: u32,
    round_work: u64,
    evaluations: u64,
}

pub(super) struct Island {
    index: u32,
    pilot: Pilot,
    budget: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    position: Option<Particle>,
    found: Vec<Particle>,
    evaluations: u64,
}

impl Swarm {
    pub fn new(log: Variants, held_out: Option<Variants>, options: &MineOptions) -> Self {
        let rounds = knob("ROUNDS", 40.0) as u32;
        let most = 12e9 * libm::sqrt(log.activities().len() as f64 / 24.0).max(1.0);
        let work = (log.prefixes() as f64 * 4e6).clamp(4e8, most) * options.effort;
        Self {
            objective: Objective::new(&log, options.fitness_weight),
            whole: Level::new(log),
            held_out,
            seed: options.seed,
            archive: Archive::default(),
            positions: Vec::new(),
            round: 0,
            rounds,
            round_work: (work / f64::from(rounds) / knob("ISLANDS", 8.0)) as u64,
            evaluations: 0,
        }
    }

    fn seeds(&self, index: u32) -> Vec<CausalMatrix> {
        let log = &self.whole.log;
        let f = |activities, arcs, concurrency| Filter { activities, arcs, concurrency };
        let all = [
            f(0.05, 0.3, None),
            f(0.02, 0.05, Some(0.05)),
            f(0.1, 0.6, None),
            f(0.02, 0.1, Some(0.2)),
            f(0.02, 0.15, None),
            f(0.05, 0.3, Some(0.4)),
            f(0.0, 0.02, None),
            f(0.0, 0.0, Some(0.01)),
        ];
        all.into_iter()
            .skip(index as usize)
            .step_by(self.islands() as usize)
            .map(|filter| blocks::discover(log, filter))
            .collect()
    }
}

impl Search for Swarm {
    type Island = Island;
    type Report = Report;

    fn islands(&self) -> u32 {
        knob("ISLANDS", 8.0) as u32
    }

    fn island(&self, index: u32) -> Island {
        let pilot = Pilot {
            random: seeded(self.seed, index),
            judge: Default::default(),
            memory: Default::default(),
            evaluations: 0,
            stats: Default::default(),
        };
        Island { index, pilot, budget: 0 }
    }

    fn advance(&self, island: &mut Island) -> Report {
        let Island { index, pilot, budget } = island;
        let progress = f64::from(self.round) / f64::from(self.rounds);
        let (hot, cold) = (knob("HOT", 0.001), knob("COLD", 0.00005));
        let temperature = hot * libm::pow(cold / hot, progress);
        let goal = if knob("BREV", 0.0) > 0.0 { Goal::Brevity } else { Goal::Score };
        let mut found = self.archive.clone();
        let mut position = None;
        if self.round == 0 {
            for matrix in self.seeds(*index) {
                if let Some(start) = pilot.judge.particle(matrix, &self.whole, &self.objective) {
                    if knob("V", 0.0) > 1.0 { eprintln!("seed {index} {:.4?} bits {:.2}", start.measures, self.objective.bits(&start.measures)); }
                    found.offer(&start, &self.objective);
                }
            }
            *budget = pilot.judge.work();
        } else {
            let samples = Level::samples(&self.whole.log, &mut pilot.random);
            let is_rough = progress < knob("ROUGH", 0.6) && samples.last().is_some_and(|s| s.log.prefixes() as f64 >= knob("ROUGHMIN", 2000.0));
            let levels = samples.iter().chain((!is_rough).then_some(&self.whole)).collect();
            let leaders = self.archive.best.iter().chain(self.positions.iter().flatten()).map(|p| &p.matrix).collect();
            let weights = MOVES.map(|(kind, weight)| if kind == moves::Move::Parallelise && progress < knob("SEQ", 0.0) { 0.0 } else { knob(&format!("{kind:?}"), weight) });
            let cycle = (progress * knob("CYCLES", 1.0) - 1e-9).fract();
            let task_price = knob("TP", 0.001) * libm::pow(knob("TPEND", 8.0), cycle * cycle);
            let spare = knob("SPARE", 6.0) as usize;
            let course = Course { levels, objective: &self.objective, goal, temperature, task_price, spare, leaders, weights };
            let value = |p: &Particle| self.objective.value(goal, &p.measures) - task_price * (p.measures.tasks as usize).saturating_sub(self.objective.max_tasks) as f64;
            let mut start = self.positions[*index as usize].as_ref();
            let rival = pilot.random.pick(&self.positions).and_then(Option::as_ref);
            let lag = knob("LAG", 3.0) * temperature;
            if start.is_none_or(|own| rival.is_some_and(|rival| value(rival) > value(own) + lag) && pilot.random.chance(knob("JUMP", 0.5))) {
                start = rival.or(if goal == Goal::Score { &self.archive.best } else { &self.archive.briefest }.as_ref());
            }
            *budget += self.round_work;
            position = start.and_then(|start| pilot.fly(start.matrix.clone(), &course, *budget, |p| if !is_rough { found.offer(p, &self.objective) }));
            if is_rough {
                position = position.and_then(|p| pilot.judge.particle(p.matrix, &self.whole, &self.objective));
                position.iter().for_each(|p| found.offer(p, &self.objective));
            }
        }
        if self.round == self.rounds && *index == 0 && knob("V", 0.0) > 0.0 {
            for ((kind, _), s) in MOVES.iter().zip(pilot.stats) {
                eprintln!(
                    "{:12} tried {:6} measured {:6} full {:5} accepted {:4} ms {:.0}",
                    format!("{kind:?}"),
                    s[0],
                    s[1],
                    s[2],
                    s[3],
                    s[4] / 1e6
                );
            }
        }
        Report {
            position,
            found: found.news(&self.archive),
            evaluations: std::mem::take(&mut pilot.evaluations),
        }
    }

    fn absorb(&mut self, reports: Vec<Report>) -> Progress {
        let before = self.archive.best.as_ref().map(|p| p.measures);
        self.positions.clear();
        for report in reports {
            report.found.iter().for_each(|particle| self.archive.offer(particle, &self.objective));
            self.positions.push(report.position);
            self.evaluations += report.evaluations;
        }
        self.round += 1;
        let best = self.archive.best.as_ref().expect("a state machine is always sound").measures;
        Progress {
            fraction: f64::from(self.round) / f64::from(self.rounds + 1),
            evaluations: self.evaluations,
            score: best.quality.f_score(),
            improved: before != Some(best),
            done: self.round > self.rounds,
        }
    }

    fn best(&self) -> Model {
        if knob("V", 0.0) > 0.0 {
            for p in self.archive.best.iter().chain(&self.archive.briefest) {
                eprintln!("{:.4?} bits {:.2}", p.measures, self.objective.bits(&p.measures));
            }
        }
        let best = if knob("BREV", 0.0) > 0.0 { &self.archive.briefest } else { &self.archive.best }
            .as_ref()
            .expect("a state machine is always sound");
        Model::Net(describe(&best.matrix, &self.whole.log, self.held_out.as_ref()))
    }

    fn front(&self) -> Front {
        Front { models: vec![self.best()], pick: 0 }
    }

    fn keep_improving(&mut self) {}
}

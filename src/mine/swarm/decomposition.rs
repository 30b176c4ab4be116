//! A search for threads: first for their layout, and then for a net of each.

use super::evaluator::Evaluator;
use super::flock::{Flock, News};
use super::knowledge::Knowledge;
use super::objective::{DescriptionLength, MANY_ACTIVITIES, MOST_BOXES, most_copies};
use super::sample::Sample;
use super::schedule::ISLANDS;
use super::seeds;
use crate::log::Activity;
use crate::mine::threads::{self, Candidate, Cases, Climber, Code, Layout, Node, Projection, Rules};
use crate::model::matrix::CausalMatrix;
use crate::random::{Draw, Random};
use serde::{Deserialize, Serialize};

/// The events on which layouts and threads are mined, and the further ones for each activity.
const EVENTS: usize = 12_000;
const EVENTS_PER_ACTIVITY: usize = 150;
/// Of many activities, those in a smaller share of the cases are left to the search on the whole net.
const RARE: f64 = 0.01;
/// The events on which a layout is tried out.
const TRIAL_EVENTS: usize = 3000;
/// From this share of the search on, islands go on from the best layout, and not each from its own.
const TOGETHER_FROM: f64 = 0.7;
/// An island that gains less than this share of its bits in a round is stuck.
const STUCK: f64 = 0.03;

pub struct Decomposition {
    rules: Rules,
    allows_copies: bool,
    trial: Sample,
    /// Where each island's search stands.
    positions: Vec<Option<Climb>>,
    /// The layout with the shortest code, and the one that did best in its trial.
    shortest: Option<Climb>,
    chosen: Option<Climb>,
    /// The threads of the chosen layout, once they are being mined.
    pub threads: Vec<Thread>,
}

/// Where an island's round of climbing has ended.
#[derive(Clone, Serialize, Deserialize)]
pub struct Climb {
    candidate: Candidate,
    is_stuck: bool,
    /// What a first net of it loses on the trial's cases.
    loss: f64,
}

pub struct Thread {
    pub projection: Projection,
    pub flock: Flock,
}

impl Decomposition {
    pub fn new(whole: &Flock, code: Code, random: &mut Random) -> Self {
        let share = if whole.sample.log.activities().len() > MANY_ACTIVITIES { RARE } else { 0.0 };
        let log = seeds::common(&whole.sample.log, share, &whole.knowledge);
        let activities = log.events_by_activity().iter().filter(|&&events| events > 0).count();
        let cases = Cases::new(&Sample::draw(&log, EVENTS + EVENTS_PER_ACTIVITY * activities, random).log, random);
        Self {
            rules: Rules::new(cases, code, MOST_BOXES, most_copies(activities)),
            allows_copies: whole.knowledge.allows_copies(),
            trial: Sample::draw(&whole.sample.log, TRIAL_EVENTS, random),
            positions: vec![None; ISLANDS as usize],
            shortest: None,
            chosen: None,
            threads: Vec::new(),
        }
    }

    /// One round of `island`'s search for a layout. If it is stuck behind another, it starts again without blocks, but
    /// with the roles that it or the other has found.
    pub fn climb(&self, island: usize, progress: f64, work: u64, random: &mut Random) -> Candidate {
        if island == 0 && self.shortest.is_none() {
            return Climber::new(&self.rules, random, false, work).climb(threads::guess(&self.rules.cases));
        }
        let (own, shortest) = (self.positions[island].as_ref(), self.shortest.as_ref());
        let is_stuck =
            own.zip(shortest).is_some_and(|(own, best)| own.is_stuck && own.candidate.bits > best.candidate.bits);
        let is_late = progress > TOGETHER_FROM;
        let start = if (is_late || is_stuck) && random.chance(0.5) { shortest } else { own };
        let start = start.map_or(&self.rules.cases.flat, |start| &start.candidate.layout);
        let start = if is_stuck && !is_late { start.flattened() } else { start.clone() };
        // Further roles come second, or they would serve a sequence as its memory before any block is found.
        let may_split = self.allows_copies && own.is_some() && self.rules.code == Code::Even;
        Climber::new(&self.rules, random, may_split, work).climb(start)
    }

    /// A layout's code is only a guide, so the objective judges a net from the directly-follows counts of its threads.
    pub fn try_out(&self, island: usize, candidate: Candidate, whole: &Flock, evaluator: &mut Evaluator) -> Climb {
        let gain = self.positions[island].as_ref().map_or(1.0, |own| own.candidate.bits / candidate.bits - 1.0);
        let is_new = self.positions.iter().flatten().all(|known| known.candidate.bits != candidate.bits);
        let particle = is_new.then(|| {
            let projections = threads::project(&candidate.layout, &self.rules.cases);
            let nets: Vec<CausalMatrix> = projections.iter().map(seeds::by_role).collect();
            let net = threads::join(&candidate.layout, &projections.iter().zip(&nets).collect::<Vec<_>>());
            evaluator.spend(200 * candidate.layout.events.len() as u64);
            evaluator.particle(net, &self.trial, whole.objective.as_ref())
        });
        let loss = particle.flatten().map_or(f64::MAX, |particle| particle.measures.costs.loss(Some(1.0)));
        Climb { candidate, is_stuck: (0.0..STUCK).contains(&gain), loss }
    }

    pub fn absorb(&mut self, island: usize, climb: Option<Climb>, threads: Vec<News>) {
        self.threads.iter_mut().zip(threads).for_each(|(thread, news)| thread.flock.absorb(island, news));
        let Some(climb) = climb else { return };
        if self.shortest.as_ref().is_none_or(|best| climb.candidate.bits < best.candidate.bits) {
            self.shortest = Some(climb.clone());
        }
        if self.chosen.as_ref().is_none_or(|best| climb.loss < best.loss) {
            self.chosen = Some(climb.clone());
        }
        self.positions[island] = Some(climb);
    }

    /// Whether every island has come to rest at the same layout.
    pub fn is_settled(&self) -> bool {
        let shortest = self.shortest.as_ref().map(|best| best.candidate.bits);
        self.positions.iter().flatten().all(|own| own.is_stuck && Some(own.candidate.bits) == shortest)
    }

    /// Sets up a search for each thread of the chosen layout. The copies that it has left are shared out by size.
    pub fn open_threads(&mut self) {
        let Some(Climb { candidate: Candidate { layout, .. }, .. }) = &self.chosen else { return };
        let projections = threads::project(layout, &self.rules.cases);
        let total = projections.iter().map(|projection| projection.members.len()).sum::<usize>().max(1);
        let (spare, mut sum) = (self.rules.spare_copies(layout), 0);
        let threads = projections.into_iter().map(|projection| {
            let before = spare * sum / total;
            sum += projection.members.len();
            self.thread(layout, projection, spare * sum / total - before)
        });
        self.threads = threads.collect();
    }

    fn thread(&self, layout: &Layout, projection: Projection, spare_copies: usize) -> Thread {
        let most = |&member: &Node| {
            let elsewhere = |role| {
                layout
                    .siblings(role)
                    .filter(|&other| other != role && layout.parent(other) != projection.thread)
                    .count()
            };
            let elsewhere = layout.roles_in(member).map(elsewhere).max().unwrap_or(0);
            (0, if self.allows_copies { MOST_BOXES - elsewhere } else { 1 })
        };
        let knowledge = Knowledge { tasks: projection.members.iter().map(most).collect() };
        let own_copies = projection.merged.iter().zip(Activity::all()).filter(|&(&first, role)| first != role).count();
        let sizes = projection.members.iter().map(|&member| layout.roles_in(member).count()).collect();
        let log = projection.log();
        let objective = DescriptionLength::of_thread(&log, sizes, own_copies + spare_copies);
        Thread { flock: Flock::new(Sample::new(log), Box::new(objective), knowledge), projection }
    }

    /// The whole net from the threads' best ones, or from those at which an `island` stands.
    pub fn joined(&self, island: Option<usize>) -> Option<CausalMatrix> {
        let nets = self.threads.iter().map(|Thread { flock, projection }| {
            let own = island.and_then(|island| flock.positions[island].as_ref());
            Some((projection, &own.or(flock.archive.best.as_ref())?.matrix))
        });
        Some(threads::join(&self.chosen.as_ref()?.candidate.layout, &nets.collect::<Option<Vec<_>>>()?))
    }
}

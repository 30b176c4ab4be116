//! The best nets found: one for each size that beats all smaller ones, and the best for each goal.

use super::goal::{Goal, Objective, Particle};

/// A net that keeps to every limit is the best unless another, which the limits penalise, is still this far ahead.
const ADMISSION: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Archive {
    /// Rising in both arcs and score.
    pub front: Vec<Particle>,
    /// The best by [`Goal::Score`].
    pub best: Option<Particle>,
    /// The best by [`Goal::Brevity`].
    pub briefest: Option<Particle>,
}

impl Archive {
    pub fn offer(&mut self, particle: &Particle, objective: &Objective) {
        if particle.measures.tasks as usize > objective.max_tasks {
            return;
        }
        let rank = |p: &Particle| {
            let bonus = if objective.admits(&p.measures) { ADMISSION } else { 0.0 };
            (p.measures.is_small, objective.value(Goal::Score, &p.measures) + bonus)
        };
        if self.best.as_ref().is_none_or(|best| rank(particle) > rank(best)) {
            self.best = Some(particle.clone());
        }
        if self
            .briefest
            .as_ref()
            .is_none_or(|known| objective.bits(&particle.measures) < objective.bits(&known.measures))
        {
            self.briefest = Some(particle.clone());
        }
        let (arcs, score) = (particle.measures.arcs, objective.score(&particle.measures));
        if self.within(arcs).is_none_or(|known| objective.score(&known.measures) < score) {
            self.front.retain(|known| known.measures.arcs < arcs || objective.score(&known.measures) > score);
            let position = self.front.partition_point(|known| known.measures.arcs < arcs);
            self.front.insert(position, particle.clone());
        }
    }

    /// The net with the best score among those with at most `arcs`.
    fn within(&self, arcs: u32) -> Option<&Particle> {
        self.front[..self.front.partition_point(|known| known.measures.arcs <= arcs)].last()
    }

    fn particles(&self) -> impl Iterator<Item = &Particle> {
        self.front.iter().chain(&self.best).chain(&self.briefest)
    }

    /// The nets that are not in `older`, from which this archive has grown.
    pub fn news(&self, older: &Self) -> Vec<Particle> {
        let mut news: Vec<Particle> = Vec::new();
        for particle in self.particles() {
            if !older.particles().chain(&news).any(|known| known.measures == particle.measures) {
                news.push(particle.clone());
            }
        }
        news
    }
}

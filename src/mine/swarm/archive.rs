//! The best nets found: the default, and one for each size that beats all smaller ones.

use super::evaluator::Particle;
use crate::mine::front::thin;

#[derive(Clone, Debug, Default)]
pub struct Archive {
    /// Rising in size, and falling in misfit.
    pub front: Vec<Particle>,
    pub best: Option<Particle>,
}

impl Archive {
    pub fn offer(&mut self, particle: &Particle) {
        if self.best.as_ref().is_none_or(|best| particle.loss() < best.loss()) {
            self.best = Some(particle.clone());
        }
        let own = particle.measures.costs;
        let no_larger = self.front.partition_point(|known| known.measures.costs.size <= own.size);
        if self.front[..no_larger].last().is_none_or(|known| own.misfit < known.measures.costs.misfit) {
            self.front.retain(|Particle { measures, .. }| {
                measures.costs.size < own.size || measures.costs.misfit < own.misfit
            });
            let position = self.front.partition_point(|known| known.measures.costs.size < own.size);
            self.front.insert(position, particle.clone());
        }
    }

    fn particles(&self) -> impl Iterator<Item = &Particle> {
        self.front.iter().chain(&self.best)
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

    /// At most `most` nets to show, and the index of the best among them. Each has more Petri net arcs than the one
    /// before, less misfit and no less fitness. Where there are too many, those go that add least: the area of size and
    /// misfit that each alone covers.
    pub fn to_show<'a>(&'a self, best: &'a Particle, most: usize) -> (Vec<&'a Particle>, usize) {
        let precedes = |Particle { measures: a, .. }: &Particle, Particle { measures: b, .. }: &Particle| {
            a.arcs < b.arcs && a.costs.misfit > b.costs.misfit && a.quality.fitness <= b.quality.fitness
        };
        let mut shown: Vec<&Particle> = Vec::new();
        for particle in self.front.iter().filter(|particle| particle.matrix.tasks.iter().any(|t| t.label.is_some())) {
            if (precedes(particle, best) || precedes(best, particle))
                && shown.last().is_none_or(|last| precedes(last, particle))
            {
                shown.push(particle);
            }
        }
        let misfit = |particle: &Particle| libm::log(particle.measures.costs.misfit + 0.001);
        thin(&mut shown, most - 1, |smaller, own, larger| {
            (misfit(smaller) - misfit(own)) * libm::log(f64::from(larger.measures.arcs) / f64::from(own.measures.arcs))
        });
        let index = shown.partition_point(|particle| particle.measures.arcs < best.measures.arcs);
        shown.insert(index, best);
        (shown, index)
    }
}

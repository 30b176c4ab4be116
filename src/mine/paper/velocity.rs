//! PSOMiner's arithmetic on one condition of a causal matrix (formulas 8 to 13).
//!
//! A velocity is the subsets that better particles have and this one lacks, each with a possibility. Moving adopts
//! the likely ones. Formula 11 is given for single pairs; here a subset is dropped if it meets one of higher
//! possibility in the other velocity, and ties go to the particle's own best.

use crate::model::matrix::{Condition, Subset, normalise};
use crate::random::Random;
use rand::RngExt;

/// The paper's c1 and c2.
const ACCELERATION: f64 = 2.0;

/// The paper's alpha: the least possibility at which a subset is adopted.
pub const THRESHOLD: f64 = 0.8;

/// Subsets with their possibilities.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Velocity<'a>(Vec<(&'a Subset, f64)>);

impl<'a> Velocity<'a> {
    /// Formula 8: a random pull towards the particle's own best condition and the swarm's.
    pub fn draw(position: &Condition, own_best: &'a Condition, swarm_best: &'a Condition, random: &mut Random) -> Self {
        let mut pull = |target| Self::towards(target, position, ACCELERATION * random.random::<f64>());
        pull(own_best).plus(&pull(swarm_best))
    }

    /// Formulas 9 and 10: `coefficient` × (`target` − `position`).
    pub fn towards(target: &'a Condition, position: &Condition, coefficient: f64) -> Self {
        let lacking = target.iter().filter(|subset| !position.contains(subset));
        Self(lacking.map(|subset| (subset, coefficient.min(1.0))).collect())
    }

    /// Formula 11: of two subsets that meet, the more possible one stays. Ties go to `self`.
    pub fn plus(&self, other: &Self) -> Self {
        let meet = |a: &Subset, b: &Subset| a.iter().any(|task| b.contains(task));
        let own = self.0.iter().filter(|(a, p)| !other.0.iter().any(|(b, q)| q > p && meet(a, b)));
        let others = other.0.iter().filter(|(b, q)| !self.0.iter().any(|(a, p)| p >= q && meet(a, b)));
        Self(own.chain(others).copied().collect())
    }

    /// Formula 12: the subsets whose possibility reaches `threshold`.
    pub fn cut(&self, threshold: f64) -> Condition {
        self.0.iter().filter(|&&(_, possibility)| possibility >= threshold).map(|&(subset, _)| subset.clone()).collect()
    }
}

/// Formula 13: adds the `adopted` subsets, and takes their members out of the others. It never deletes an arc.
pub fn adopt(position: &mut Condition, adopted: Condition) {
    for subset in position.iter_mut() {
        subset.retain(|task| !adopted.iter().any(|new| new.contains(task)));
    }
    position.extend(adopted);
    normalise(position);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn condition(text: &str) -> Condition {
        text.split(' ').map(|subset| subset.bytes().map(u16::from).collect()).collect()
    }

    #[test]
    fn the_papers_worked_example() {
        let (mut position, own_best, swarm_best) = (condition("CD DE"), condition("CDE"), condition("A CD E"));
        let social = Velocity::towards(&swarm_best, &position, 0.84);
        assert_eq!(social.cut(0.0), condition("A E"));
        let velocity = Velocity::towards(&own_best, &position, 0.92).plus(&social);
        assert_eq!(velocity.0, [(&own_best[0], 0.92), (&swarm_best[0], 0.84)]);
        assert_eq!(velocity.cut(0.9), condition("CDE"));
        adopt(&mut position, velocity.cut(THRESHOLD));
        assert_eq!(position, condition("A CDE"));
    }

    #[test]
    fn possibilities_stop_at_one_and_ties_go_to_the_own_best() {
        let (position, own_best, swarm_best) = (condition("Z"), condition("AB"), condition("BC"));
        let velocity =
            Velocity::towards(&own_best, &position, 1.2).plus(&Velocity::towards(&swarm_best, &position, 1.9));
        assert_eq!(velocity.0, [(&own_best[0], 1.0)]);
    }

    #[test]
    fn moving_towards_fewer_arcs_turns_a_choice_into_a_split() {
        let mut position = condition("AB");
        adopt(&mut position, condition("A"));
        assert_eq!(position, condition("A B"));
    }
}

//! Whether two nets can complete the same traces, and if not, a shortest trace that tells them apart.
//!
//! Both are made deterministic on demand, and the pairs of their states are searched breadth first for one at which
//! only one may end. That can take time exponential in the markings, so the work is limited. A difference is found in
//! an unbounded net too, but sameness is then never certain.

use crate::conform::lazy_graph::firings_to;
use crate::conform::lazy_sets::LazySets;
use crate::conform::outcome::Obstacle;
use crate::model::sequences::SequenceTable;
use serde::Serialize;

/// One of the two compared models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// The one that is taken as right.
    Reference,
    /// The one that is judged.
    Mined,
}

/// A complete trace of only one model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Difference {
    /// The activities. Of all the shortest such traces, it is the first by name.
    pub trace: Vec<String>,
    /// The model that can do it.
    pub only_in: Role,
}

pub(super) fn shortest_difference(
    [reference, mined]: &mut [LazySets; 2],
    names: &[String],
) -> Result<Option<Difference>, Obstacle> {
    let (mut pairs, mut parents) = (SequenceTable::default(), vec![(0, 0)]);
    pairs.intern(&[0, 0]);
    let mut pair = 0;
    while (pair as usize) < pairs.len() {
        let (left, right) = (pairs.get(pair)[0], pairs.get(pair)[1]);
        if reference.accepting[left as usize] != mined.accepting[right as usize] {
            let trace = firings_to(&parents, pair).into_iter().map(|label| names[label as usize].clone()).collect();
            let only_in = if reference.accepting[left as usize] { Role::Reference } else { Role::Mined };
            return Ok(Some(Difference { trace, only_in }));
        }
        let mut labels = [reference.enabled.of(left), mined.enabled.of(right)].concat();
        labels.sort_unstable();
        labels.dedup();
        reference.explorer.spend(100 * labels.len())?;
        for label in labels {
            if pairs.intern(&[reference.after(left, label)?, mined.after(right, label)?]) as usize == parents.len() {
                parents.push((pair, label));
            }
        }
        pair += 1;
    }
    Ok(None)
}

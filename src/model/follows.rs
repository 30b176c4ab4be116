//! How often one activity directly follows another, and the dependency measure that miners derive from it.
//!
//! Activities are numbered as the tasks of a causal matrix with one task for each: [`START`], [`END`], and then
//! [`task_of`] each activity. Only pairs that occur are stored, so memory grows with the log and not with the square
//! of its activities.

use super::matrix::{END, START, TaskId};
use crate::log::{Activity, Variants};
use rustc_hash::FxHashMap;

/// The task of `activity` in a matrix that has one task for each activity, in their order.
pub fn task_of(activity: Activity) -> TaskId {
    activity.index() as TaskId + 2
}

/// The reverse of [`task_of`], for a task other than start and end.
pub fn activity_of(task: TaskId) -> Activity {
    Activity::new(usize::from(task) - 2)
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    /// Of "ab".
    follows: u64,
    /// Of "aba".
    returns: u64,
}

/// The directly-follows counts of a log whose traces begin with [`START`] and finish with [`END`].
#[derive(Clone, Debug)]
pub struct Follows {
    /// Each task's successors, sorted.
    rows: Vec<Vec<(TaskId, Counts)>>,
}

impl Follows {
    /// Counts the pairs of `log`.
    pub fn new(log: &Variants) -> Self {
        let mut pairs: FxHashMap<(TaskId, TaskId), Counts> = FxHashMap::default();
        for variant in log.iter() {
            let (mut before, mut last) = (END, START);
            for next in variant.trace.iter().map(|&activity| task_of(activity)).chain([END]) {
                pairs.entry((last, next)).or_default().follows += u64::from(variant.count);
                if before == next && last != next && next != END {
                    pairs.entry((before, last)).or_default().returns += u64::from(variant.count);
                }
                (before, last) = (last, next);
            }
        }
        let mut rows = vec![Vec::new(); log.activities().len() + 2];
        pairs.into_iter().for_each(|((from, to), counts)| rows[usize::from(from)].push((to, counts)));
        rows.iter_mut().for_each(|row| row.sort_unstable_by_key(|&(to, _)| to));
        Self { rows }
    }

    fn counts(&self, a: TaskId, b: TaskId) -> Counts {
        let row = &self.rows[usize::from(a)];
        row.binary_search_by_key(&b, |&(to, _)| to).map_or_else(|_| Counts::default(), |index| row[index].1)
    }

    /// The count of "ab".
    pub fn count(&self, a: TaskId, b: TaskId) -> u64 {
        self.counts(a, b).follows
    }

    /// The count of "aba", for two different tasks.
    pub fn returns(&self, a: TaskId, b: TaskId) -> u64 {
        self.counts(a, b).returns
    }

    /// The tasks that directly follow `a`, sorted, each with its count.
    pub fn successors(&self, a: TaskId) -> impl Iterator<Item = (TaskId, u64)> + Clone {
        self.rows[usize::from(a)].iter().map(|&(to, counts)| (to, counts.follows))
    }

    /// Every pair that occurs, sorted, with its count.
    pub fn pairs(&self) -> impl Iterator<Item = (TaskId, TaskId, u64)> + Clone {
        (0..self.rows.len() as TaskId).flat_map(|a| self.successors(a).map(move |(b, count)| (a, b, count)))
    }

    /// How much more often `b` follows `a` than `a` follows `b`, between -1 and 1. For one task, how surely it loops.
    pub fn precedence(&self, a: TaskId, b: TaskId) -> f64 {
        let forth = self.count(a, b) as f64;
        let back = if a == b { 0.0 } else { self.count(b, a) as f64 };
        (forth - back) / (forth + back + 1.0)
    }

    /// How surely `a` and `b` form a loop of length two, between 0 and 1.
    pub fn alternation(&self, a: TaskId, b: TaskId) -> f64 {
        let returns = (self.returns(a, b) + self.returns(b, a)) as f64;
        returns / (returns + 1.0)
    }

    /// The Genetic Miner's dependency measure: [`Self::alternation`] if "aba" occurs, else [`Self::precedence`].
    pub fn dependency(&self, a: TaskId, b: TaskId) -> f64 {
        if self.returns(a, b) > 0 { self.alternation(a, b) } else { self.precedence(a, b) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependency_tells_sequence_concurrency_and_short_loops_apart() {
        let traces = [("abcd", 4), ("acbd", 4), ("aeed", 3), ("afgfd", 2), ("", 1)];
        let follows = Follows::new(&Variants::from_names(traces.map(|(t, n)| (t.chars().map(String::from), n))));
        let [a, b, c, d, e, f, g] = [0, 1, 2, 3, 4, 5, 6].map(Activity::new).map(task_of);
        assert_eq!(follows.dependency(a, b), 4.0 / 5.0);
        assert_eq!(follows.dependency(b, a), -4.0 / 5.0);
        assert_eq!(follows.dependency(b, c), 0.0);
        assert_eq!(follows.dependency(e, e), 3.0 / 4.0);
        assert_eq!(follows.dependency(f, g), 2.0 / 3.0);
        assert_eq!((follows.count(START, a), follows.count(d, END), follows.count(START, END)), (13, 13, 1));
    }
}

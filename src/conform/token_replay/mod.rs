//! Token replay of a log on a causal matrix that has one task for each activity.
//!
//! Every event fires, enabled or not, and what was missing or is left over is counted. Each node of the log's prefix
//! tree fires once, and the marking is saved where the tree forks. The buffers are reused, so a replay allocates
//! nothing once they have grown to the matrix's size.
//!
//! Replay is greedy: of several tasks that offer a token it takes the lowest, where ProM draws at random. It can
//! therefore reject a trace that the net accepts, and serves as a search signal only.

mod game;

use crate::log::Variants;
use crate::model::follows::task_of;
use crate::model::matrix::{CausalMatrix, END, START, TaskId};
use game::TokenGame;

/// What happened at one task, or at all of them, summed over the cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    /// Firings that lacked nothing.
    pub parsed: u64,
    /// Tokens that it lacked.
    pub missing: u64,
    /// Tokens that it gave and nothing took.
    pub left: u64,
}

/// The outcome of a replay. The end of each case counts as an event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The counts of each task.
    pub tasks: Vec<Tokens>,
    /// The number of enabled tasks, summed over the moments before each event.
    pub enabled: u64,
    /// Cases that lacked a token.
    pub cases_missing: u64,
    /// Cases that left one.
    pub cases_left: u64,
}

impl Tally {
    /// The counts of all tasks together.
    pub fn total(&self) -> Tokens {
        self.tasks.iter().fold(Tokens::default(), |sum, task| Tokens {
            parsed: sum.parsed + task.parsed,
            missing: sum.missing + task.missing,
            left: sum.left + task.left,
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    task: TaskId,
    /// Whether a sibling follows, which starts from the same marking.
    forks: bool,
    cases: u64,
}

/// A log, prepared for many replays.
#[derive(Clone, Debug)]
pub struct Replayer {
    /// The prefix tree in depth-first order, with a leaf for [`END`] under each variant.
    nodes: Vec<Node>,
    /// At each open fork, whether a token was missing before it.
    missed_at_forks: Vec<bool>,
    game: TokenGame,
    tally: Tally,
}

impl Replayer {
    /// Prepares `log`.
    pub fn new(log: &Variants) -> Self {
        let mut nodes: Vec<Node> = Vec::with_capacity(log.prefixes() + log.len());
        let mut path: Vec<usize> = Vec::new();
        for variant in log.iter() {
            if let Some(&sibling) = path.get(variant.shared) {
                nodes[sibling].forks = true;
            }
            path.truncate(variant.shared);
            for task in variant.trace[variant.shared..].iter().map(|&activity| task_of(activity)).chain([END]) {
                nodes.push(Node { task, forks: false, cases: 0 });
                path.push(nodes.len() - 1);
            }
            path.iter().for_each(|&node| nodes[node].cases += u64::from(variant.count));
        }
        Self { nodes, missed_at_forks: Vec::new(), game: TokenGame::default(), tally: Tally::default() }
    }

    /// Replays the log on a consistent `matrix` whose tasks are numbered by [`task_of`].
    pub fn replay(&mut self, matrix: &CausalMatrix) -> &Tally {
        let Self { nodes, missed_at_forks, game, tally } = self;
        tally.tasks.clear();
        tally.tasks.resize(matrix.tasks.len(), Tokens::default());
        (tally.enabled, tally.cases_missing, tally.cases_left) = (0, 0, 0);
        game.load(matrix);
        game.fire(START);
        let mut missed = false;
        for &Node { task, forks, cases } in nodes.iter() {
            if forks {
                game.save();
                missed_at_forks.push(missed);
            }
            tally.enabled += cases * game.enabled_tasks();
            let missing = game.fire(task);
            let counts = &mut tally.tasks[usize::from(task)];
            counts.parsed += cases * u64::from(missing == 0);
            counts.missing += cases * missing;
            missed |= missing > 0;
            if task == END {
                let mut left = false;
                for (producer, tokens) in game.tokens() {
                    tally.tasks[usize::from(producer)].left += cases * tokens;
                    left = true;
                }
                tally.cases_missing += cases * u64::from(missed);
                tally.cases_left += cases * u64::from(left);
                if let Some(missed_before) = missed_at_forks.pop() {
                    game.restore();
                    missed = missed_before;
                }
            }
        }
        tally
    }
}

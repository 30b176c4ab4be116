//! Token replay, PSOMiner and the Genetic Miner.

use crate::nets::counted;
use traceflock::conform::token_replay::{Replayer, Tally, Tokens};
use traceflock::log::{Activity, Variants};
use traceflock::mine::paper::PaperSearch;
use traceflock::mine::paper::repair::repair;
use traceflock::mine::{MineOptions, MinerKind, Mutation, Preset};
use traceflock::model::matrix::{CausalMatrix, Condition, END, START, Side, TaskId};
use traceflock::random::{Draw, Random, seeded};

/// Rows of task, inputs and outputs. Start is `^`, end is `$`, and spaces separate subsets.
fn matrix(rows: &[(char, &str, &str)]) -> CausalMatrix {
    let id = |name| rows.iter().position(|row| row.0 == name).unwrap() as TaskId;
    let mut matrix = CausalMatrix::unconnected(Activity::below(rows.len() - 2).map(Some));
    for &(task, inputs, outputs) in rows {
        for (side, text) in Side::BOTH.into_iter().zip([inputs, outputs]) {
            matrix.edit(id(task), side, |c| c.extend(text.split(' ').map(|subset| subset.chars().map(id).collect())));
        }
    }
    assert!(matrix.is_consistent());
    matrix
}

/// The paper's Figure 1, from the position in its section 4.3.1.
fn figure_1() -> (CausalMatrix, Variants) {
    let rows = [
        ('^', "", "A"),
        ('$', "JK", ""),
        ('A', "^", "B"),
        ('B', "AC", "CDEF"),
        ('C', "B", "B"),
        ('D', "B", "G H"),
        ('E', "B", "I"),
        ('F', "B", "I"),
        ('G', "D", "J"),
        ('H', "D", "J"),
        ('I', "EF", "K"),
        ('J', "G H", "$"),
        ('K', "I", "$"),
    ];
    (matrix(&rows), counted(&[("ABEIK", 50), ("ABFIK", 20), ("ABCBEIK", 80), ("ABDGHJ", 60), ("ABDHGJ", 45)]))
}

#[test]
fn figure_1_parses_its_log() {
    let (net, log) = figure_1();
    let tally = Replayer::new(&log).replay(&net).clone();
    assert_eq!(tally.total(), Tokens { parsed: log.events() + log.cases(), missing: 0, left: 0 });
    assert_eq!(tally.enabled, 70 * 9 + 80 * 14 + 105 * 11);
}

#[test]
fn a_missing_token_is_charged_to_its_taker_and_a_left_one_to_its_giver() {
    let (net, log) = figure_1();
    let skips_h = log.with_traces([([0, 1, 3, 6, 9].map(Activity::new).as_slice(), 3)]);
    let tally = Replayer::new(&skips_h).replay(&net).clone();
    assert_eq!(tally.tasks[5], Tokens { parsed: 3, missing: 0, left: 3 });
    assert_eq!(tally.tasks[11], Tokens { parsed: 0, missing: 3, left: 0 });
    assert_eq!((tally.cases_missing, tally.cases_left), (3, 3));
}

#[test]
fn greedy_replay_can_starve_a_task() {
    let rows =
        [('^', "", "a b"), ('$', "t u", ""), ('a', "^", "tu"), ('b', "^", "t"), ('t', "ab", "$"), ('u', "a", "$")];
    let tally = Replayer::new(&counted(&[("abtu", 1)])).replay(&matrix(&rows)).clone();
    assert_eq!(tally.total(), Tokens { parsed: 4, missing: 1, left: 1 });
}

#[test]
fn overlapping_subsets_are_served_exactly_once() {
    let rows = [('^', "", "ac bc"), ('$', "ac bc", ""), ('a', "^", "$"), ('b', "^", "$"), ('c', "^", "$")];
    let tally = Replayer::new(&counted(&[("ab", 1), ("ba", 1), ("c", 1)])).replay(&matrix(&rows)).clone();
    assert_eq!(tally.total(), Tokens { parsed: 8, missing: 0, left: 0 });
}

/// The token game as it is defined, one trace at a time.
struct PlainGame<'a> {
    net: &'a CausalMatrix,
    tokens: Vec<Vec<u64>>,
}

impl PlainGame<'_> {
    fn places(&self, from: TaskId, to: TaskId) -> Vec<usize> {
        let outputs = self.net.condition(from, Side::Output);
        (0..outputs.len()).filter(|&place| outputs[place].contains(&to)).collect()
    }

    fn choices(&self, task: TaskId, chosen: &[TaskId], slot: usize) -> Vec<TaskId> {
        let inputs = self.net.condition(task, Side::Input);
        let offers = |from: TaskId| self.places(from, task).iter().all(|&p| self.tokens[usize::from(from)][p] > 0);
        let clashes = |from| inputs.iter().any(|s| s.contains(&from) && chosen.iter().any(|c| s.contains(c)));
        inputs[slot].iter().copied().filter(|&from| offers(from) && !clashes(from)).collect()
    }

    fn unserved(&self, task: TaskId, chosen: &[TaskId]) -> Vec<usize> {
        let inputs = self.net.condition(task, Side::Input);
        (0..inputs.len()).filter(|&slot| !chosen.iter().any(|from| inputs[slot].contains(from))).collect()
    }

    fn cover(&self, task: TaskId, chosen: Vec<TaskId>) -> Option<Vec<TaskId>> {
        let Some(&slot) = self.unserved(task, &chosen).first() else { return Some(chosen) };
        self.choices(task, &chosen, slot).into_iter().find_map(|from| self.cover(task, [&chosen[..], &[from]].concat()))
    }

    fn fire(&mut self, task: TaskId) -> u64 {
        let chosen = self.cover(task, Vec::new()).unwrap_or_else(|| {
            let mut chosen = Vec::new();
            for slot in 0..self.net.condition(task, Side::Input).len() {
                chosen.extend(self.choices(task, &chosen, slot).first());
            }
            chosen
        });
        for &from in &chosen {
            self.places(from, task).into_iter().for_each(|place| self.tokens[usize::from(from)][place] -= 1);
        }
        self.tokens[usize::from(task)].iter_mut().for_each(|tokens| *tokens += 1);
        self.unserved(task, &chosen).len() as u64
    }
}

fn plain_replay(net: &CausalMatrix, log: &Variants) -> Tally {
    let mut tally = Tally { tasks: vec![Tokens::default(); net.tasks.len()], ..Tally::default() };
    for variant in log.iter() {
        let (cases, missing_before) = (u64::from(variant.count), tally.total().missing);
        let mut game = PlainGame { net, tokens: net.tasks.iter().map(|task| vec![0; task.outputs.len()]).collect() };
        game.fire(START);
        for task in variant.trace.iter().map(|&activity| activity.index() as TaskId + 2).chain([END]) {
            tally.enabled += cases * net.ids().skip(1).filter(|&t| game.cover(t, Vec::new()).is_some()).count() as u64;
            let missing = game.fire(task);
            tally.tasks[usize::from(task)].missing += cases * missing;
            tally.tasks[usize::from(task)].parsed += cases * u64::from(missing == 0);
        }
        tally.tasks.iter_mut().zip(&game.tokens).for_each(|(task, left)| task.left += cases * left.iter().sum::<u64>());
        tally.cases_missing += cases * u64::from(tally.total().missing > missing_before);
        tally.cases_left += cases * u64::from(game.tokens.iter().flatten().any(|&tokens| tokens > 0));
    }
    tally
}

fn scramble(net: &mut CausalMatrix, random: &mut Random) {
    let tasks = net.tasks.len();
    for task in net.ids() {
        for side in Side::BOTH {
            let condition: Condition = (0..=random.below(3))
                .map(|_| (0..=random.below(3)).map(|_| random.below(tasks) as TaskId).collect())
                .collect();
            net.edit(task, side, |old| *old = condition);
            repair(net, task, side, random);
        }
    }
}

#[test]
fn replay_equals_the_plain_token_game_with_any_number_of_activities() {
    for (seed, activities) in (0..40).zip([2, 3, 5, 12, 150].into_iter().cycle()) {
        let random = &mut seeded(seed, 0);
        let mut traces: Vec<(Vec<String>, u32)> = (1..20)
            .map(|count| ((0..random.below(8)).map(|_| random.below(activities).to_string()).collect(), count))
            .collect();
        traces.push(((0..activities).map(|activity| activity.to_string()).collect(), 1));
        let log = Variants::from_names(traces);
        let mut replayer = Replayer::new(&log);
        let mut net = CausalMatrix::unconnected(Activity::below(activities).map(Some));
        for _ in 0..2 {
            scramble(&mut net, random);
            assert_eq!(*replayer.replay(&net), plain_replay(&net, &log), "seed {seed}");
        }
    }
}

fn search(log: &Variants, options: &MineOptions) -> (f64, CausalMatrix) {
    let fittest = PaperSearch::new(log.clone(), None, options).finish();
    assert!(fittest.matrix.is_consistent());
    (fittest.fitness, fittest.matrix)
}

#[test]
fn both_miners_rediscover_figure_1() {
    let (net, log) = figure_1();
    for (miner, preset) in [(MinerKind::Swarm, Some(Preset::Paper)), (MinerKind::Genetic, None)] {
        assert_eq!(search(&log, &MineOptions { miner, preset, effort: 0.3, ..MineOptions::default() }).1, net);
    }
}

#[test]
fn mutation_beats_a_swarm_that_only_flies() {
    let orders = ["abcdez", "aedcbz", "acebdz", "adbecz", "abdcez", "aebcdz", "acdebz", "adcbez"];
    let log = counted(&orders.map(|trace| (trace, 10)));
    let fitness = |mutation| {
        search(
            &log,
            &MineOptions {
                preset: Some(Preset::Paper),
                mutation: Some(mutation),
                effort: 0.2,
                ..MineOptions::default()
            },
        )
        .0
    };
    assert!(fitness(Mutation::Guided) > fitness(Mutation::None));
    assert!(fitness(Mutation::Random) > fitness(Mutation::None));
}

#[test]
fn a_log_of_one_activity_is_mined() {
    let log = counted(&[("a", 5), ("aa", 5), ("", 5)]);
    let (_, net) = search(&log, &MineOptions { miner: MinerKind::Genetic, effort: 0.1, ..MineOptions::default() });
    assert_eq!(net, matrix(&[('^', "", "a$"), ('$', "^a", ""), ('a', "^a", "a$")]));
}

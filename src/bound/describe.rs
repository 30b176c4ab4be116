//! Turns a causal matrix into the model that users see: checked, scored exactly, and counted.

use crate::conform::align::flow::FlowTracer;
use crate::conform::align::tree::AlignmentTree;
use crate::conform::checker::{Checker, Effort, check};
use crate::conform::soundness::Soundness;
use crate::log::{Activity, Variants};
use crate::model::follows::{Follows, task_of};
use crate::model::matrix::{CausalMatrix, END, START, Side, TaskId};
use crate::model::saved::{SavedArc, SavedNet, SavedTask, VERSION};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The work that a soundness check and an alignment may take, beside what grows with the log.
const BASE_WORK: u64 = 500_000_000;
const WORK_PER_PREFIX: u64 = 50_000;

/// Describes the consistent `matrix`, whose labels are the activities of `log`.
pub fn describe(matrix: &CausalMatrix, log: &Variants, held_out: Option<&Variants>) -> SavedNet {
    describe_over(log.activities(), matrix, log, held_out)
}

/// The same where the labels index `names`, which go on beyond the log's activities.
pub(super) fn describe_over(
    names: &[String],
    matrix: &CausalMatrix,
    log: &Variants,
    held_out: Option<&Variants>,
) -> SavedNet {
    let net = matrix.to_net();
    let effort = Effort { work: BASE_WORK + WORK_PER_PREFIX * log.prefixes() as u64, ..Effort::default() };
    let mut checker = Checker::new(&net, log, effort);
    let sound = *checker.soundness() == Soundness::Sound;
    let result = sound.then(|| {
        let alignments = checker.align(log, 0..log.len());
        checker.conclude(log, alignments)
    });
    // A mean over no case would read as a perfect score.
    let quality = result.as_ref().and_then(|result| result.quality()).filter(|_| !log.is_empty());
    let alignments = result.and_then(|result| result.alignments.ok()).map(|alignments| alignments.visible(&net));
    let counts = alignments
        .and_then(|tree| Counts::aligned(matrix, log, &tree))
        .unwrap_or_else(|| Counts::observed(matrix, log));
    let name = |task| matrix.label(task).map(|activity| names[activity].clone());
    let tasks = matrix.ids().map(|task| SavedTask {
        label: name(task),
        count: counts.tasks[usize::from(task)],
        inputs: matrix.condition(task, Side::Input).clone(),
        outputs: matrix.condition(task, Side::Output).clone(),
        context: context(matrix, names, &counts, task),
    });
    let omitted =
        log.activities().iter().zip(Activity::all()).filter(|&(_, activity)| matrix.copies(activity).is_empty());
    SavedNet {
        version: VERSION,
        tasks: tasks.collect(),
        arcs: matrix.arcs().map(|(from, to)| SavedArc { from, to, count: counts.arc(from, to) }).collect(),
        sound,
        fitness: quality.map(|quality| quality.fitness),
        precision: quality.map(|quality| quality.precision),
        f_score: quality.map(|quality| quality.f_score()),
        held_out_fitness: held_out
            .filter(|cases| sound && !cases.is_empty())
            .and_then(|cases| check(&net, cases, effort).fitness),
        petri_arcs: net.arcs() as u32,
        omitted: omitted.map(|(name, _)| name.clone()).collect(),
    }
}

/// How often each task and arc occurs.
struct Counts {
    tasks: Vec<u64>,
    arcs: BTreeMap<(TaskId, TaskId), u64>,
}

impl Counts {
    fn aligned(matrix: &CausalMatrix, log: &Variants, alignments: &AlignmentTree) -> Option<Self> {
        let mut tracer = FlowTracer::new(matrix);
        let mut tasks = vec![0; matrix.tasks.len()];
        let mut leaving: Vec<Vec<(TaskId, u64)>> = matrix
            .ids()
            .map(|task| matrix.neighbours(task, Side::Output).iter().map(|&to| (to, 0)).collect())
            .collect();
        for (index, variant) in log.iter().enumerate() {
            let flow = tracer.flow(&alignments.alignment(index)).ok()?;
            flow.firings.iter().for_each(|firing| tasks[usize::from(firing.task)] += u64::from(variant.count));
            for &(cause, effect) in &flow.links {
                let (from, to) = (flow.firings[cause as usize].task, flow.firings[effect as usize].task);
                let arc = leaving[usize::from(from)].iter_mut().find(|arc| arc.0 == to);
                arc.into_iter().for_each(|arc| arc.1 += u64::from(variant.count));
            }
        }
        let arcs =
            matrix.ids().zip(leaving).flat_map(|(from, arcs)| arcs.into_iter().map(move |(to, n)| ((from, to), n)));
        Some(Self { tasks, arcs: arcs.collect() })
    }

    /// Without alignments, what the log itself shows: events, and how often one directly follows another.
    fn observed(matrix: &CausalMatrix, log: &Variants) -> Self {
        let follows = Follows::new(log);
        let events = log.events_by_activity();
        let logged = |task| matrix.label(task).filter(|&activity| activity.index() < events.len());
        let node = |task| logged(task).map(task_of).or((task <= END).then_some(task));
        let count = |from, to| node(from).zip(node(to)).map_or(0, |(from, to)| follows.count(from, to));
        let unlabelled = |task| if task <= END { log.cases() } else { 0 };
        Self {
            tasks: matrix.ids().map(|task| logged(task).map_or(unlabelled(task), |a| events[a])).collect(),
            arcs: matrix.arcs().map(|(from, to)| ((from, to), count(from, to))).collect(),
        }
    }

    fn arc(&self, from: TaskId, to: TaskId) -> u64 {
        self.arcs.get(&(from, to)).copied().unwrap_or(0)
    }
}

/// What sets `task` apart from the other tasks with its label: its usual cause, or else its usual effect, or both.
fn context(matrix: &CausalMatrix, names: &[String], counts: &Counts, task: TaskId) -> Option<String> {
    let copies = matrix.copies(matrix.label(task)?);
    if copies.len() == 1 {
        return None;
    }
    let phrase = |task: TaskId, side: Side| {
        let mut at = task;
        // Silent tasks have no name to show, so look past them. The bound is for cycles of silent tasks.
        for _ in matrix.ids() {
            let count =
                |&other: &TaskId| if side == Side::Input { counts.arc(other, at) } else { counts.arc(at, other) };
            let others = matrix.neighbours(at, side).into_iter().filter(|&other| other != at);
            at = others.max_by_key(|other| (count(other), Reverse(*other))).unwrap_or(START);
            if at <= END || matrix.label(at).is_some() {
                break;
            }
        }
        match (matrix.label(at).map(|activity| &names[activity]), side) {
            (Some(name), Side::Input) => format!("after {name}"),
            (Some(name), Side::Output) => format!("before {name}"),
            (None, Side::Input) => "at the start".to_owned(),
            (None, Side::Output) => "at the end".to_owned(),
        }
    };
    let describe = |task, sides: &[Side]| sides.iter().map(|&side| phrase(task, side)).collect::<Vec<_>>().join(", ");
    let alike = |sides: &[Side]| -> Vec<TaskId> {
        copies.iter().copied().filter(|&other| describe(other, sides) == describe(task, sides)).collect()
    };
    let telling = [&[Side::Input][..], &[Side::Output], &Side::BOTH].into_iter().find(|sides| alike(sides).len() == 1);
    Some(telling.map_or_else(
        || {
            let ordinal = alike(&Side::BOTH).iter().take_while(|&&other| other != task).count() + 1;
            format!("{} ({ordinal})", describe(task, &Side::BOTH))
        },
        |sides| describe(task, sides),
    ))
}

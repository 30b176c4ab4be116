//! Turns a causal matrix into the model that users see: checked, scored exactly, and counted.

use super::paths::{Paths, Visit, VisitKind};
use super::paths_builder::PathsBuilder;
use super::tally::Tally;
use crate::conform::align::flow::FlowTracer;
use crate::conform::align::tree::AlignmentTree;
use crate::conform::checker::{Checker, Effort, check};
use crate::conform::measures::quality::Quality;
use crate::conform::outcome::Obstacle;
use crate::conform::soundness::Soundness;
use crate::log::Variants;
use crate::model::matrix::{CausalMatrix, END, START, Side, TaskId};
use crate::model::saved::{SavedArc, SavedNet, SavedTask, VERSION};
use std::cmp::Reverse;

/// The work that a soundness check and an alignment may take, beside what grows with the log.
const BASE_WORK: u64 = 500_000_000;
const WORK_PER_PREFIX: u64 = 50_000;

/// Describes the consistent `matrix`, whose labels are the activities of `log`.
pub fn describe(matrix: &CausalMatrix, log: &Variants, held_out: Option<&Variants>) -> SavedNet {
    let names = log.activities();
    let tasks = matrix.ids().map(|task| SavedTask {
        label: matrix.label(task).map(|activity| names[activity].clone()),
        inputs: matrix.condition(task, Side::Input).clone(),
        outputs: matrix.condition(task, Side::Output).clone(),
        ..SavedTask::default()
    });
    let arcs = matrix.arcs().map(|(from, to)| SavedArc { from, to, ..SavedArc::default() });
    let net = matrix.to_net();
    let bare = SavedNet {
        version: VERSION,
        tasks: tasks.collect(),
        arcs: arcs.collect(),
        petri_arcs: net.arcs() as u32,
        ..SavedNet::default()
    };
    let effort = Effort { work: BASE_WORK + WORK_PER_PREFIX * log.prefixes() as u64, ..Effort::default() };
    let mut saved = Measured::new(matrix, log, effort).fill_in(bare);
    saved.held_out_fitness =
        held_out.filter(|cases| saved.sound && !cases.is_empty()).and_then(|cases| check(&net, cases, effort).fitness);
    for task in matrix.ids() {
        saved.tasks[usize::from(task)].context = context(matrix, names, &saved.arcs, task);
    }
    saved
}

/// A net that has been checked against a log.
pub(super) struct Measured<'a> {
    matrix: &'a CausalMatrix,
    log: &'a Variants,
    sound: bool,
    quality: Option<Quality>,
    alignments: Option<AlignmentTree>,
}

impl<'a> Measured<'a> {
    pub fn new(matrix: &'a CausalMatrix, log: &'a Variants, effort: Effort) -> Self {
        let net = matrix.to_net();
        let mut checker = Checker::new(&net, log, effort);
        let sound = *checker.soundness() == Soundness::Sound;
        let result = sound.then(|| {
            let alignments = checker.align(log, 0..log.len());
            checker.conclude(log, alignments)
        });
        // A mean over no case would read as a perfect score.
        let quality = result.as_ref().and_then(|result| result.quality()).filter(|_| !log.is_empty());
        let alignments = result.and_then(|result| result.alignments.ok()).map(|alignments| alignments.visible(&net));
        Self { matrix, log, sound, quality, alignments }
    }

    /// Gives `saved`, which is the same net, these scores and counts.
    pub fn fill_in(self, saved: SavedNet) -> SavedNet {
        let Self { matrix, log, sound, quality, alignments } = self;
        let paths = alignments.and_then(|tree| paths_along(builder_for(&saved, matrix), matrix, log, &tree).ok());
        SavedNet {
            sound,
            fitness: quality.map(|quality| quality.fitness),
            precision: quality.map(|quality| quality.precision),
            f_score: quality.map(|quality| quality.f_score()),
            held_out_fitness: None,
            ..count(saved, matrix, log, paths)
        }
    }
}

pub(super) fn builder_for(saved: &SavedNet, matrix: &CausalMatrix) -> PathsBuilder {
    let arcs = saved.arcs.iter().map(|arc| (arc.from.into(), arc.to.into()));
    let is_branch = |arc: &SavedArc| matrix.condition(arc.from, Side::Output).iter().any(|one| !one.contains(&arc.to));
    let branches = saved.arcs.iter().zip(0..).filter(|(arc, _)| is_branch(arc)).map(|(_, index)| index);
    PathsBuilder::new(matrix.tasks.iter().map(|task| task.label).collect(), arcs).with_branches(branches)
}

/// The ways that follow the `alignments`, with each task linked to its causes.
pub(super) fn paths_along(
    mut paths: PathsBuilder,
    matrix: &CausalMatrix,
    log: &Variants,
    alignments: &AlignmentTree,
) -> Result<Paths, Obstacle> {
    let (mut tracer, mut visits) = (FlowTracer::new(matrix), Vec::new());
    for (variant, &cost) in alignments.costs.iter().enumerate() {
        let flow = tracer.flow(&alignments.alignment(variant))?;
        visits.clear();
        visits.extend(flow.firings.iter().map(|firing| {
            let eventless = if matrix.label(firing.task).is_some() { VisitKind::Skipped } else { VisitKind::Silent };
            Visit { node: firing.task.into(), kind: firing.event.map_or(eventless, VisitKind::Event) }
        }));
        paths.add(log.get(variant).trace, &visits, &flow.links, cost == 0);
    }
    Ok(paths.finish())
}

/// Without `paths`, an arc counts how often its tasks' events directly follow each other.
pub(super) fn count(mut saved: SavedNet, matrix: &CausalMatrix, log: &Variants, paths: Option<Paths>) -> SavedNet {
    let aligned = paths.is_some();
    let paths = paths.unwrap_or_else(|| builder_for(&saved, matrix).walk(log, Some([START, END].map(u32::from))));
    let tally = Tally::of(&paths, log);
    for (task, &counts) in saved.tasks.iter_mut().zip(&tally.nodes) {
        (task.count, task.counts) = (counts.aligned(), counts.into());
    }
    for (arc, counts) in saved.arcs.iter_mut().zip(&tally.arcs) {
        (arc.count, arc.supposed) = (counts.count, counts.supposed);
    }
    let fit = tally.fit(&matrix.tasks.iter().map(|task| task.label).collect::<Vec<_>>(), log, aligned);
    SavedNet { omitted: fit.omitted(), fit: Some(fit), ..saved }
}

/// What sets `task` apart from the other tasks with its label: its usual cause, or else its usual effect, or both.
fn context(matrix: &CausalMatrix, names: &[String], arcs: &[SavedArc], task: TaskId) -> Option<String> {
    let copies = matrix.copies(matrix.label(task)?);
    if copies.len() == 1 {
        return None;
    }
    let passes = |from, to| {
        let found = arcs.binary_search_by_key(&(from, to), |arc| (arc.from, arc.to));
        found.map_or(0, |index| arcs[index].count + arcs[index].supposed)
    };
    let phrase = |task: TaskId, side: Side| {
        let mut at = task;
        // Silent tasks have no name to show, so look past them. The bound is for cycles of silent tasks.
        for _ in matrix.ids() {
            let count = |&other: &TaskId| if side == Side::Input { passes(other, at) } else { passes(at, other) };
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
    let is_telling =
        |sides: &&[Side]| copies.iter().filter(|&&other| describe(other, sides) == describe(task, sides)).count() == 1;
    Some(describe(task, [&[Side::Input][..], &[Side::Output]].into_iter().find(is_telling).unwrap_or(&Side::BOTH)))
}

//! Escaping-edges precision: how much of what a model allows the cases really do.
//!
//! Each trace is replaced by the visible run of its alignment. With w the cases that reach a node of those runs'
//! prefix tree, precision is the sum of w * (choices taken) over the sum of w * (choices allowed). Ending counts as a
//! choice. What is allowed after a prefix comes from a subset construction, done only for the prefixes that occur.

use crate::conform::align::tree::AlignmentTree;
use crate::conform::states::state_sets::StateSets;
use crate::log::{Activity, Variants};
use crate::model::language::Language;

const NONE: u32 = u32::MAX;

/// A prefix of an aligned run.
#[derive(Clone, Copy)]
struct RunNode {
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    label: Activity,
    /// The set of model states that the prefix leads to.
    set: u32,
    cases: u32,
    /// Those among them that fit from start to end.
    fitting: u32,
    taken: u32,
}

/// What the aligned runs do with the choices that the model offers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Choices {
    /// The sum over prefixes of cases times the choices taken.
    pub taken: u64,
    /// The same for the choices allowed.
    pub allowed: u64,
    /// The work done to count them, in units of about a nanosecond.
    pub work: u64,
}

impl Choices {
    /// The share of the allowed choices that are taken.
    pub fn precision(&self) -> f64 {
        if self.allowed == 0 { 1.0 } else { self.taken as f64 / self.allowed as f64 }
    }
}

/// A model's deterministic automaton, built as it is asked for. Its states are sets, and set 0 is the initial one.
pub(crate) trait Determinised {
    fn after(&mut self, set: u32, label: Activity) -> u32;
    /// For each set so far, the number of choices that it offers.
    fn allowed(&self) -> &[u32];
}

/// Measures precision, and keeps its memory from one model to the next.
#[derive(Default)]
pub struct PrecisionMeter {
    runs: RunTree,
    sets: StateSets,
}

impl PrecisionMeter {
    /// Counts the choices along the runs in `alignments`, unless they lead to too many sets of states.
    pub fn measure(&mut self, language: &Language, log: &Variants, alignments: &AlignmentTree) -> Option<Choices> {
        self.sets.start(language);
        Some(self.runs.count_in(language, &mut self.sets, log, alignments)).filter(|_| !self.sets.overflowed)
    }
}

/// The prefix tree of the aligned runs.
#[derive(Default)]
pub(crate) struct RunTree {
    runs: Vec<RunNode>,
    /// For each node of the alignment tree, its node in `runs`.
    run_of: Vec<u32>,
    /// For each set, the visits to it and the choices that it offers.
    pub states: Vec<(u64, u32)>,
}

impl RunTree {
    /// For each prefix with more cases than choices, and more than one choice: the number of its choices, and the cases
    /// of each that some fitting case takes.
    pub fn for_each_fork(&self, mut visit: impl FnMut(u32, &[f64])) {
        let mut taken = Vec::new();
        for node in &self.runs {
            let allowed = self.states[node.set as usize].1;
            if allowed < 2 || node.cases <= allowed {
                continue;
            }
            taken.clear();
            let (mut child, mut ending) = (node.first_child, (node.cases, node.fitting));
            while let Some(&RunNode { cases, fitting, next_sibling, .. }) = self.runs.get(child as usize) {
                taken.extend((fitting > 0).then_some(f64::from(cases)));
                (child, ending) = (next_sibling, (ending.0 - cases, ending.1 - fitting));
            }
            taken.extend((ending.1 > 0).then_some(f64::from(ending.0)));
            visit(allowed, &taken);
        }
    }

    /// Counts the choices in `language`, on which `sets` has been started.
    pub fn count_in(
        &mut self,
        language: &Language,
        sets: &mut StateSets,
        log: &Variants,
        alignments: &AlignmentTree,
    ) -> Choices {
        let choices = self.count(&mut (&mut *sets, language), log, alignments);
        Choices { work: choices.work + std::mem::take(&mut sets.work), ..choices }
    }

    pub fn count(&mut self, sets: &mut impl Determinised, log: &Variants, alignments: &AlignmentTree) -> Choices {
        let Self { runs, run_of, states } = self;
        runs.clear();
        runs.push(RunNode {
            parent: 0,
            first_child: NONE,
            next_sibling: NONE,
            label: Activity::default(),
            set: 0,
            cases: 0,
            fitting: 0,
            taken: 0,
        });
        run_of.clear();
        run_of.push(0);
        for &(parent, step) in &alignments.moves {
            let parent = run_of[parent as usize];
            let Some(label) = step.performed() else {
                run_of.push(parent);
                continue;
            };
            let RunNode { first_child, set, .. } = runs[parent as usize];
            let mut child = first_child;
            while child != NONE && runs[child as usize].label != label {
                child = runs[child as usize].next_sibling;
            }
            if child == NONE {
                child = runs.len() as u32;
                let set = sets.after(set, label);
                runs.push(RunNode {
                    parent,
                    first_child: NONE,
                    next_sibling: first_child,
                    label,
                    set,
                    cases: 0,
                    fitting: 0,
                    taken: 0,
                });
                runs[parent as usize].first_child = child;
                runs[parent as usize].taken += 1;
            }
            run_of.push(child);
        }
        for ((variant, &leaf), &cost) in log.iter().zip(&alignments.leaves).zip(&alignments.costs) {
            let end = &mut runs[run_of[leaf as usize] as usize];
            end.taken += u32::from(end.cases == 0);
            end.cases += variant.count;
            end.fitting += if cost == 0 { variant.count } else { 0 };
        }
        let mut choices = Choices { work: 4 * (run_of.len() + runs.len()) as u64, ..Choices::default() };
        states.clear();
        states.extend(sets.allowed().iter().map(|&allowed| (0, allowed)));
        for index in (0..runs.len()).rev() {
            let RunNode { parent, set, cases, fitting, taken, .. } = runs[index];
            choices.taken += u64::from(cases) * u64::from(taken);
            states[set as usize].0 += u64::from(cases);
            if index > 0 {
                runs[parent as usize].cases += cases;
                runs[parent as usize].fitting += fitting;
            }
        }
        choices.allowed = states.iter().map(|&(visits, allowed)| visits * u64::from(allowed)).sum();
        choices
    }
}

impl Determinised for (&mut StateSets, &Language) {
    #[inline]
    fn after(&mut self, set: u32, label: Activity) -> u32 {
        self.0.after(self.1, set, label)
    }

    fn allowed(&self) -> &[u32] {
        &self.0.allowed
    }
}

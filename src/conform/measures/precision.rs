//! Escaping-edges precision: how much of what a model allows the cases really do.
//!
//! Each trace is replaced by the visible run of its alignment. With w the cases that reach a node of those runs'
//! prefix tree, precision is the sum of w * (choices taken) over the sum of w * (choices allowed). Ending counts as a
//! choice. What is allowed after a prefix comes from a subset construction, done only for the prefixes that occur.

use crate::conform::align::tree::AlignmentTree;
use crate::conform::measures::choice_code::{ChoiceCode, Visited};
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
    taken: u32,
}

/// What the aligned runs do with the choices that the model offers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Choices {
    /// The sum over prefixes of cases times the choices taken.
    pub taken: u64,
    /// The same for the choices allowed.
    pub allowed: u64,
    /// The bits needed to name every choice that the cases make.
    pub bits: f64,
    /// The same if all allowed choices count as equally likely.
    pub even_bits: f64,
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
    code: ChoiceCode,
}

impl RunTree {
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
        let Self { runs, run_of, code } = self;
        runs.clear();
        runs.push(RunNode {
            parent: 0,
            first_child: NONE,
            next_sibling: NONE,
            label: Activity::default(),
            set: 0,
            cases: 0,
            taken: 0,
        });
        run_of.clear();
        run_of.push(0);
        let mut labels = 0;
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
                labels = labels.max(label.index() + 1);
                let set = sets.after(set, label);
                runs.push(RunNode {
                    parent,
                    first_child: NONE,
                    next_sibling: first_child,
                    label,
                    set,
                    cases: 0,
                    taken: 0,
                });
                runs[parent as usize].first_child = child;
                runs[parent as usize].taken += 1;
            }
            run_of.push(child);
        }
        for (variant, &leaf) in log.iter().zip(&alignments.leaves) {
            let end = &mut runs[run_of[leaf as usize] as usize];
            end.taken += u32::from(end.cases == 0);
            end.cases += variant.count;
        }
        let mut choices = Choices { work: 4 * (run_of.len() + runs.len()) as u64, ..Choices::default() };
        let mut visits = vec![0u64; sets.allowed().len()];
        for index in (0..runs.len()).rev() {
            let RunNode { parent, set, cases, taken, .. } = runs[index];
            choices.taken += u64::from(cases) * u64::from(taken);
            visits[set as usize] += u64::from(cases);
            if index > 0 {
                runs[parent as usize].cases += cases;
            }
        }
        let states = visits.iter().zip(sets.allowed()).map(|(&visits, &allowed)| Visited { visits, allowed });
        choices.allowed = states.clone().map(|state| state.visits * u64::from(state.allowed)).sum();
        choices.even_bits = states.clone().map(Visited::even_bits).sum();
        let steps = runs[1..].iter().map(|node| (runs[node.parent as usize].set, node.label, node.cases));
        choices.bits = code.bits(states, labels, steps);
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

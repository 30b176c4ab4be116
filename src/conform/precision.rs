//! Escaping-edges precision: how much of what a model allows the cases really do.
//!
//! Each trace is replaced by the visible run of its alignment. With w the cases that reach a node of those runs'
//! prefix tree, precision is the sum of w * (choices taken) over the sum of w * (choices allowed). Ending counts as a
//! choice. What is allowed after a prefix comes from a subset construction, done only for the prefixes that occur.

use super::alignment_tree::AlignmentTree;
use crate::log::{Activity, Variants};
use crate::model::language::Language;
use crate::model::sequences::SequenceTable;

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
    /// The bits needed to name every choice that the cases make, if all allowed ones are equally likely.
    pub bits: f64,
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
pub(super) trait Determinised {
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
    /// Counts the choices along the runs in `alignments`.
    pub fn measure(&mut self, language: &Language, log: &Variants, alignments: &AlignmentTree) -> Choices {
        self.sets.start(language);
        let choices = self.runs.count(&mut (&mut self.sets, language), log, alignments);
        Choices { work: choices.work + self.sets.work, ..choices }
    }
}

/// The prefix tree of the aligned runs.
#[derive(Default)]
pub(super) struct RunTree {
    runs: Vec<RunNode>,
    /// For each node of the alignment tree, its node in `runs`.
    run_of: Vec<u32>,
}

impl RunTree {
    pub fn count(&mut self, sets: &mut impl Determinised, log: &Variants, alignments: &AlignmentTree) -> Choices {
        let Self { runs, run_of } = self;
        runs.clear();
        runs.push(RunNode { parent: 0, first_child: NONE, next_sibling: NONE, label: 0, set: 0, cases: 0, taken: 0 });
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
        for (&visits, &allowed) in visits.iter().zip(sets.allowed()) {
            choices.allowed += visits * u64::from(allowed);
            choices.bits += visits as f64 * libm::log2(f64::from(allowed));
        }
        choices
    }
}

/// The part of the language's deterministic automaton that has been asked for. Set 0 is the initial one.
#[derive(Default)]
struct StateSets {
    members: SequenceTable,
    allowed: Vec<u32>,
    /// The set after each set and label, or `NONE` if nobody has asked yet.
    next: Vec<u32>,
    labels: usize,
    /// For each label, the last set in which it was counted.
    counted_in: Vec<u32>,
    scratch: Vec<u32>,
    work: u64,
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

impl StateSets {
    fn start(&mut self, language: &Language) {
        self.members.clear();
        self.allowed.clear();
        self.next.clear();
        self.work = 0;
        self.labels = language.successors().items().iter().map(|step| step.label as usize + 1).max().unwrap_or(0);
        self.counted_in.clear();
        self.counted_in.resize(self.labels, NONE);
        self.scratch.clear();
        self.scratch.push(0);
        self.intern_scratch(language);
    }

    #[inline]
    fn after(&mut self, language: &Language, set: u32, label: Activity) -> u32 {
        let slot = set as usize * self.labels + label as usize;
        if self.next[slot] == NONE {
            self.next[slot] = self.construct(language, set, label);
        }
        self.next[slot]
    }

    fn construct(&mut self, language: &Language, set: u32, label: Activity) -> u32 {
        let members = self.members.get(set);
        let steps = members.iter().flat_map(|&state| language.successors().of(state));
        self.work += 40 + 10 * members.len() as u64;
        self.scratch.clear();
        self.scratch.extend(steps.filter(|step| step.label == label).map(|step| step.state));
        self.scratch.sort_unstable();
        self.scratch.dedup();
        self.intern_scratch(language)
    }

    fn intern_scratch(&mut self, language: &Language) -> u32 {
        let set = self.members.intern(&self.scratch);
        if set as usize == self.allowed.len() {
            let steps = self.scratch.iter().flat_map(|&state| language.successors().of(state));
            let labels = steps.filter(|step| std::mem::replace(&mut self.counted_in[step.label as usize], set) != set);
            let may_end = self.scratch.iter().any(|&state| language.accepts(state));
            self.allowed.push(labels.count() as u32 + u32::from(may_end));
            self.next.resize(self.next.len() + self.labels, NONE);
        }
        set
    }
}

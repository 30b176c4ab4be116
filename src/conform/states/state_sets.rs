//! The subset construction over a language, done only for the prefixes that are asked for.

use crate::collections::sequences::SequenceTable;
use crate::log::Activity;
use crate::model::language::{Language, LanguageState};

const UNKNOWN: u32 = u32::MAX;
/// The most members and successors of all sets together. The sets can be as many as the log's prefixes.
const MAX_CELLS: usize = 1 << 25;

/// A part of a language's deterministic automaton. Set 0 is the initial one.
#[derive(Default)]
pub(crate) struct StateSets {
    members: SequenceTable<u32, LanguageState>,
    /// For each set, the activities that may follow, and one more if a run may end.
    pub allowed: Vec<u32>,
    pub accepting: Vec<bool>,
    /// The set after each set and label.
    next: Vec<u32>,
    labels: usize,
    /// For each label, the last set in which it was counted.
    counted_in: Vec<u32>,
    scratch: Vec<LanguageState>,
    cells: usize,
    /// Whether a set was refused for lack of room. From then on, `after` may give any set.
    pub overflowed: bool,
    pub work: u64,
}

impl StateSets {
    pub fn start(&mut self, language: &Language) {
        self.members.clear();
        self.allowed.clear();
        self.accepting.clear();
        self.next.clear();
        (self.work, self.cells, self.overflowed) = (0, 0, false);
        self.labels = language.successors().items().iter().map(|step| step.label.index() + 1).max().unwrap_or(0);
        self.counted_in.clear();
        self.counted_in.resize(self.labels, UNKNOWN);
        self.scratch.clear();
        self.scratch.push(LanguageState::INITIAL);
        self.intern_scratch(language);
    }

    /// The set after `label`, unless that cannot follow or the table has overflowed.
    #[inline]
    pub fn try_after(&mut self, language: &Language, set: u32, label: Activity) -> Option<u32> {
        let next = (label.index() < self.labels).then(|| self.after(language, set, label));
        next.filter(|&next| self.allowed[next as usize] > 0 && !self.overflowed)
    }

    /// The set after one of the language's labels.
    #[inline]
    pub fn after(&mut self, language: &Language, set: u32, label: Activity) -> u32 {
        let slot = set as usize * self.labels + label.index();
        if self.next[slot] == UNKNOWN {
            self.next[slot] = self.construct(language, set, label);
        }
        self.next[slot]
    }

    fn construct(&mut self, language: &Language, set: u32, label: Activity) -> u32 {
        if self.cells > MAX_CELLS {
            self.overflowed = true;
            return 0;
        }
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
            let labels = steps.filter(|step| std::mem::replace(&mut self.counted_in[step.label], set) != set);
            let may_end = self.scratch.iter().any(|&state| language.accepts(state));
            self.allowed.push(labels.count() as u32 + u32::from(may_end));
            self.accepting.push(may_end);
            self.next.resize(self.next.len() + self.labels, UNKNOWN);
            self.cells += self.labels + self.scratch.len();
        }
        set
    }
}

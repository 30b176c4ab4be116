//! The bits that name the choices which cases make in a model.
//!
//! At each state the allowed choices count as equally likely, unless their frequencies are so uneven that stating them
//! pays. Even then every choice keeps a least probability, so that allowing what hardly happens is never free.

use crate::log::Activity;

/// The least probability of an allowed choice.
const FLOOR: f64 = 0.12;
/// The frequencies of a state with fewer visits are not counted.
const FEWEST_VISITS: u64 = 16;
/// Nor are those of further states, once the table has this many cells.
const MOST_CELLS: usize = 1 << 20;
const NO_ROW: u32 = u32::MAX;

/// One state of a deterministic automaton.
#[derive(Clone, Copy)]
pub(crate) struct Visited {
    pub visits: u64,
    /// The number of choices there, ending included.
    pub allowed: u32,
}

/// Counts the choices made at each state, and keeps its memory from one model to the next.
#[derive(Default)]
pub(crate) struct ChoiceCode {
    row_of: Vec<u32>,
    /// A row for each counted state and a column for each label. All zero between uses.
    counts: Vec<u64>,
    /// The state and the cell of each count above zero.
    used: Vec<(u32, u32)>,
}

impl ChoiceCode {
    /// The bits for all visits to `states`. `steps` are the state, label and cases of each step; other visits end.
    pub fn bits(
        &mut self,
        states: impl Iterator<Item = Visited> + Clone,
        labels: usize,
        steps: impl Iterator<Item = (u32, Activity, u32)>,
    ) -> f64 {
        let Self { row_of, counts, used } = self;
        let mut cells = 0;
        row_of.clear();
        row_of.extend(states.clone().map(|state| {
            let is_counted = state.may_be_uneven() && cells < MOST_CELLS;
            let row = if is_counted { cells as u32 } else { NO_ROW };
            cells += if is_counted { labels } else { 0 };
            row
        }));
        counts.resize(cells.max(counts.len()), 0);
        used.clear();
        for (state, label, cases) in steps.filter(|&(state, ..)| row_of[state as usize] != NO_ROW) {
            let cell = row_of[state as usize] + u32::from(label);
            if counts[cell as usize] == 0 {
                used.push((state, cell));
            }
            counts[cell as usize] += u64::from(cases);
        }
        used.sort_unstable();
        let mut rest = used.as_slice();
        let bits = states.zip(0..).map(|(state, index)| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|cell| cell.0 == index).count());
            state.bits(own.iter().map(|cell| std::mem::take(&mut counts[cell.1 as usize])))
        });
        bits.sum()
    }
}

impl Visited {
    fn may_be_uneven(self) -> bool {
        self.visits >= FEWEST_VISITS && self.allowed > 1 && f64::from(self.allowed) * FLOOR < 1.0
    }

    pub fn even_bits(self) -> f64 {
        if self.visits == 0 || self.allowed < 2 {
            0.0
        } else {
            self.visits as f64 * libm::log2(f64::from(self.allowed))
        }
    }

    /// `steps` says how often each label was chosen, if that was counted.
    fn bits(self, steps: impl ExactSizeIterator<Item = u64>) -> f64 {
        let (visits, allowed) = (self.visits as f64, f64::from(self.allowed));
        let even = self.even_bits();
        if steps.len() == 0 {
            return even;
        }
        let chosen = |count: u64| -(count as f64) * libm::log2(FLOOR + (1.0 - allowed * FLOOR) * count as f64 / visits);
        let (ending, going_on) =
            steps.fold((self.visits, 0.0), |(left, bits), count| (left - count, bits + chosen(count)));
        let frequencies = (allowed - 1.0) * (1.0 + libm::log2(visits) / 2.0);
        even.min(frequencies + going_on + chosen(ending))
    }
}

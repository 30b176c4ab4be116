//! The parts of the swarm that an ablation can switch off.

use serde::{Deserialize, Serialize};

/// A part of the default swarm that can be switched off, to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum SwarmPart {
    /// Several tasks for one activity.
    Copies,
    /// Parallel branches.
    Concurrency,
    /// Moves aimed by deviating cases.
    Guidance,
    /// The pull towards better particles, and jumps to them.
    Flocking,
    /// Ruling candidates out on samples and from memory.
    Screening,
    /// The search for threads.
    Threads,
}

/// The parts in use.
#[derive(Clone, Copy)]
pub struct Parts {
    switched_off: u8,
}

impl Parts {
    pub fn without(parts: &[SwarmPart]) -> Self {
        Self { switched_off: parts.iter().fold(0, |bits, &part| bits | 1 << part as u8) }
    }

    pub fn has(self, part: SwarmPart) -> bool {
        self.switched_off & 1 << part as u8 == 0
    }

    pub fn has_threads(self) -> bool {
        self.has(SwarmPart::Concurrency) && self.has(SwarmPart::Threads)
    }
}

//! What a user knows beforehand, as a congruence that every model must respect.
//!
//! Occurrences that must stay apart get a symbol of their own, and no operation ever joins two symbols. Since that
//! symbol follows from the activity before it, a trace has the same probability with either set of symbols.

use crate::log::Activity;
use crate::mine::MineError;
use crate::model::automaton::{Automaton, Symbol, symbol};
use serde::{Deserialize, Serialize};

/// Occurrences of `activity` directly after `after` never share a state with its other occurrences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KeptApart {
    /// The activity whose occurrences differ.
    pub activity: String,
    /// The activity that sets them apart.
    pub after: String,
}

/// The symbols of a search: those of the log's activities, and then one for each context that is kept apart.
#[derive(Clone, Debug)]
pub struct Alphabet {
    /// For each symbol, whether it has at most one state.
    single: Vec<bool>,
    /// The symbol before, and the symbol itself, for each context.
    contexts: Vec<(Symbol, Symbol)>,
    activities: usize,
}

/// The symbol of a context, in the alphabet of a log with so many `activities`.
fn context_symbol(activities: usize, context: usize) -> Symbol {
    symbol(Activity::new(activities + context))
}

impl Alphabet {
    /// The alphabet of a log with these sorted `names`.
    pub fn new(names: &[String], one_state: &[String], apart: &[KeptApart]) -> Result<Self, MineError> {
        let find = |name: &String| match names.binary_search(name) {
            Ok(index) => Ok(symbol(Activity::new(index))),
            Err(_) => Err(MineError::Options(format!("The log has no activity named \"{name}\"."))),
        };
        let mut contexts = Vec::new();
        for KeptApart { activity, after } in apart {
            if one_state.contains(activity) {
                return Err(MineError::Options(format!("\"{activity}\" cannot both be one state and be kept apart.")));
            }
            contexts.push((find(after)?, find(activity)?));
        }
        contexts.sort_unstable();
        contexts.dedup();
        let mut single = vec![false; context_symbol(names.len(), contexts.len()).index()];
        for symbol in one_state.iter().map(find).chain([Ok(Symbol::START), Ok(Symbol::END)]) {
            single[symbol?] = true;
        }
        Ok(Self { single, contexts, activities: names.len() })
    }

    /// The number of symbols.
    pub fn symbols(&self) -> u32 {
        self.single.len() as u32
    }

    /// The number of the log's activities.
    pub fn activities(&self) -> usize {
        self.activities
    }

    /// Whether `symbol` may have one state only.
    pub fn is_single(&self, symbol: Symbol) -> bool {
        self.single[symbol]
    }

    /// The symbol for `plain` where it follows the plain symbol `before`.
    pub fn in_context(&self, before: Symbol, plain: Symbol) -> Symbol {
        self.contexts.binary_search(&(before, plain)).map_or(plain, |index| context_symbol(self.activities, index))
    }

    /// The same automaton over the log's own activities.
    pub fn without_contexts(&self, automaton: &Automaton) -> Automaton {
        let plain = |&own: &Symbol| match own.index().checked_sub(context_symbol(self.activities, 0).index()) {
            Some(index) => self.contexts[index].1,
            None => own,
        };
        Automaton::trimmed(&automaton.symbols().iter().map(plain).collect::<Vec<_>>(), automaton.arcs().to_vec())
    }
}

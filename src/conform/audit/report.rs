//! The result of a check, with names. Whatever is missing has a warning that says why, but for the scores of a log
//! without cases.

use super::deviations::{Deviations, Pattern, Stray, Usage};
use crate::conform::flaw::{Flaw, listed};
use crate::conform::outcome::Conformance;
use crate::conform::soundness::Soundness;
use crate::log::Variants;
use crate::model::named::NamedNet;
use crate::model::saved::SavedPetriNet;
use serde::Serialize;

/// Every figure is exact. One that is absent has its reason among the warnings, unless there are no cases.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Report {
    /// Alignment fitness.
    pub fitness: Option<f64>,
    /// Escaping-edges precision.
    pub precision: Option<f64>,
    /// Their harmonic mean.
    pub f_score: Option<f64>,
    /// Whether the model is sound.
    pub sound: Option<bool>,
    /// If not, why.
    pub flaw: Option<Flaw>,
    /// The skipped and unexpected steps of all cases.
    pub cost: Option<u64>,
    /// The cases that were checked.
    pub cases: u64,
    /// Those with a deviation.
    pub deviating_cases: Option<u64>,
    /// The activities that the model lacks.
    pub only_in_log: Vec<String>,
    /// The activities that the log lacks.
    pub only_in_model: Vec<String>,
    /// What to know before trusting the figures.
    pub warnings: Vec<String>,
    /// What aligned the cases.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "'kernel' | 'search'"))]
    pub engine: &'static str,
    /// The net that the indices of places and transitions refer to, with these scores.
    pub model: SavedPetriNet,
    /// The kinds of deviation, with the most cases first.
    pub patterns: Vec<Pattern>,
    /// What the alignments do with each transition.
    pub usage: Vec<Usage>,
    /// The unexpected events, the commonest first.
    pub strays: Vec<Stray>,
}

impl Report {
    /// `model` has been renumbered over the activities of `log`.
    pub(super) fn new(model: &NamedNet, log: &Variants, conformance: &Conformance, uses_kernel: bool) -> Self {
        let mut in_model = vec![false; model.activities.len()];
        model.net.transitions.iter().filter_map(|t| t.label).for_each(|label| in_model[label] = true);
        let only_in_log: Vec<String> =
            log.activities().iter().zip(in_model).filter(|(_, known)| !known).map(|(name, _)| name.clone()).collect();
        let only_in_model = model.activities[log.activities().len()..].to_vec();
        let mut warnings = model.warnings.clone();
        warnings.extend(gaps(conformance));
        warnings.extend(naming_slips(&only_in_log, &only_in_model));
        if only_in_log.len() == log.activities().len() && !only_in_log.is_empty() {
            warnings.push("The log and the model have no activity in common.".into());
        }
        let alignments = conformance.alignments.as_ref().ok();
        let deviating = |costs: &[u32]| log.iter().zip(costs).map(|(v, &cost)| u64::from(v.count * cost.min(1))).sum();
        // A mean over no case would read as a perfect score.
        let quality = conformance.quality().filter(|_| !log.is_empty());
        let Deviations { patterns, usage, strays } =
            alignments.map(|alignments| Deviations::new(model, log, alignments)).unwrap_or_default();
        let measured = SavedPetriNet {
            sound: conformance.soundness.is_sound(),
            fitness: conformance.fitness.filter(|_| !log.is_empty()),
            precision: quality.map(|quality| quality.precision),
            f_score: quality.map(|quality| quality.f_score()),
            omitted: only_in_log.clone(),
            ..SavedPetriNet::new(model)
        };
        Self {
            fitness: measured.fitness,
            precision: measured.precision,
            f_score: measured.f_score,
            sound: measured.sound,
            flaw: Flaw::new(model, &conformance.soundness),
            cost: conformance.cost,
            cases: log.cases(),
            deviating_cases: alignments.map(|alignments| deviating(&alignments.costs)),
            only_in_log,
            only_in_model,
            warnings,
            engine: if uses_kernel { "kernel" } else { "search" },
            model: measured,
            patterns,
            usage,
            strays,
        }
    }
}

/// Why figures are missing.
fn gaps(Conformance { soundness, alignments, choices, .. }: &Conformance) -> Vec<String> {
    let unknown = (*soundness == Soundness::Unknown).then_some("The model has too many states to tell if it is sound.");
    let missing = match (alignments, choices) {
        (Err(obstacle), _) => Some(obstacle.to_string()),
        (_, Some(_)) => None,
        _ if *soundness == Soundness::Sound => Some("The model has too many states to measure its precision.".into()),
        _ => Some("Precision and F-score are given for sound models only.".into()),
    };
    unknown.map(String::from).into_iter().chain(missing).collect()
}

/// Points out the names that differ only in capitals, spaces or punctuation.
fn naming_slips(in_log: &[String], in_model: &[String]) -> Option<String> {
    let bare = |name: &str| name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let log_names: rustc_hash::FxHashMap<String, &String> = in_log.iter().map(|name| (bare(name), name)).collect();
    let pair = |name: &String| log_names.get(&bare(name)).map(|other| format!("\"{name}\" for \"{other}\""));
    let pairs: Vec<String> = in_model.iter().filter_map(pair).collect();
    (!pairs.is_empty()).then(|| format!("The model seems to write {}. Names must match exactly.", listed(pairs)))
}

//! The result of a check, with names. Whatever is missing has a warning that says why, but for the scores of a log
//! without cases.

use super::deviations::Deviations;
use crate::conform::flaw::{Flaw, listed};
use crate::conform::outcome::Conformance;
use crate::conform::soundness::Soundness;
use crate::log::Variants;
use crate::model::named::NamedNet;
use serde::Serialize;

/// The fields are described with their TypeScript type, in www/src/engine/check-types.ts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Report {
    pub fitness: Option<f64>,
    pub precision: Option<f64>,
    pub f_score: Option<f64>,
    pub sound: Option<bool>,
    pub flaw: Option<Flaw>,
    pub cost: Option<u64>,
    pub cases: u64,
    pub deviating_cases: Option<u64>,
    pub only_in_log: Vec<String>,
    pub only_in_model: Vec<String>,
    pub warnings: Vec<String>,
    pub engine: &'static str,
    pub model: NamedNet,
    #[serde(flatten)]
    pub deviations: Deviations,
}

impl Report {
    /// `model` has been renumbered over the activities of `log`.
    pub(super) fn new(model: &NamedNet, log: &Variants, conformance: &Conformance, uses_kernel: bool) -> Self {
        let mut in_model = vec![false; model.activities.len()];
        model.net.transitions.iter().filter_map(|t| t.label).for_each(|label| in_model[label as usize] = true);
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
        Self {
            fitness: conformance.fitness.filter(|_| !log.is_empty()),
            precision: quality.map(|quality| quality.precision),
            f_score: quality.map(|quality| quality.f_score()),
            sound: conformance.soundness.is_sound(),
            flaw: Flaw::new(model, &conformance.soundness),
            cost: conformance.cost,
            cases: log.cases(),
            deviating_cases: alignments.map(|alignments| deviating(&alignments.costs)),
            only_in_log,
            only_in_model,
            warnings,
            engine: if uses_kernel { "kernel" } else { "search" },
            model: model.clone(),
            deviations: alignments.map(|alignments| Deviations::new(model, log, alignments)).unwrap_or_default(),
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

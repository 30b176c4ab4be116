//! The project file, which holds an analysis without its events. Its JSON is a released format.

use crate::analysis::Filter;
use crate::analysis::breakdown::{BreakdownQuery, Statistic};
use crate::analysis::calendar::WorkingClock;
use crate::analysis::filter::Rule;
use crate::analysis::overview::Size;
use crate::analysis::setup::Setup;
use crate::json::{self, BadField, Unreadable, require};
use crate::log::Zone;
use crate::mine::{Front, MineOptions};
use crate::model::saved::Model;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// The version of the format that this release writes.
pub const VERSION: u32 = 1;

/// A saved analysis.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Project {
    /// The format's version.
    pub version: u32,
    /// The log that it was made with.
    pub log: ProjectLog,
    /// The reading options that were chosen. The readers check them.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "object"))]
    pub reading: Map<String, Value>,
    /// The filters, in order.
    pub filters: Vec<Filter>,
    /// The calendar, what ends a case, and the resource.
    #[serde(default)]
    pub setup: Setup,
    /// Other sets of filters, by name.
    #[serde(default)]
    pub selections: Vec<NamedSelection>,
    /// What is measured, and what by.
    #[serde(default)]
    pub breakdown: Option<BreakdownQuery>,
    /// The figure that its chart shows.
    #[serde(default)]
    pub statistic: Option<Statistic>,
    /// What the filters left.
    #[serde(default)]
    pub selected: Option<Size>,
    /// The settings of all miners, of which each takes those that apply to it.
    pub options: MineOptions,
    /// The mined models of the selected cases.
    #[serde(default)]
    pub front: Option<Front>,
    /// Where the user chose to stand in a front, from 0 for its simplest model to 1.
    #[serde(default)]
    pub detail: Option<f64>,
    /// A model of all cases, on which groups are compared.
    #[serde(default)]
    pub whole_model: Option<Model>,
    /// The model that stands in place of the mined one.
    #[serde(default)]
    pub held: Option<HeldModel>,
    /// The open tab.
    #[serde(default)]
    pub tab: Option<String>,
    /// The share of an automaton's traffic that its picture may hide.
    #[serde(default)]
    pub hidden_share: Option<f64>,
    /// How the map is drawn.
    #[serde(default)]
    pub map_view: MapSettings,
    /// What the tabs paint, by their ids.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, Canvas | undefined>"))]
    pub canvases: BTreeMap<String, Canvas>,
}

/// A set of filters that was saved.
#[derive(Clone, Debug, Deserialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NamedSelection {
    pub name: String,
    pub filters: Vec<Filter>,
}

/// The controls of a map.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MapSettings {
    /// From 0 for the backbone to 1 for all. By default as many are shown as are easy to read.
    pub activities: Option<f64>,
    /// Likewise.
    pub paths: Option<f64>,
    /// What the colours show. The default is `events`.
    pub colour: Measure,
    /// What the figures show, likewise.
    pub text: Measure,
}

/// What a map can show of each activity and path.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Measure {
    #[default]
    Events,
    Cases,
    Repetitions,
    Median,
    Mean,
    Total,
}

/// What a tab paints its figures on.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Canvas {
    Model,
    Map,
}

/// How a project knows its log.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProjectLog {
    /// Its name.
    pub name: String,
    /// Its [fingerprint](crate::analysis::fingerprint).
    pub hash: String,
}

/// A model that the user opened or kept.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HeldModel {
    /// How it came to be held.
    pub origin: Origin,
    /// Its file, or what it was mined from.
    pub name: String,
    /// The model.
    pub model: Model,
}

/// How a model came to be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Origin {
    /// From a file.
    Opened,
    /// It was mined, and then kept.
    Kept,
}

impl Project {
    /// Reads and checks a project's JSON.
    pub fn from_json(saved: Value) -> Result<Self, Unreadable> {
        if json::kind_of(&saved, "project", VERSION)? != "project" {
            return Err(Unreadable::Foreign("project"));
        }
        let project: Self = json::read(saved)?;
        let has_pick = project.front.as_ref().is_none_or(|front| front.pick < front.models.len());
        require(has_pick, "front.pick", "the front has no such model")?;
        for (field, share) in [("detail", project.detail), ("hiddenShare", project.hidden_share)] {
            require(share.is_none_or(|share| (0.0..=1.0).contains(&share)), field, "expected a number from 0 to 1")?;
        }
        if let Some(calendar) = &project.setup.calendar {
            WorkingClock::new(calendar, &Zone::default())?;
        }
        check_parts(&project.filters, "filters")?;
        for (index, selection) in project.selections.iter().enumerate() {
            check_parts(&selection.filters, &format!("selections[{index}].filters"))?;
        }
        Ok(project)
    }
}

fn check_parts(filters: &[Filter], field: &str) -> Result<(), BadField> {
    for (index, filter) in filters.iter().enumerate() {
        if let Rule::Passes { model, part } = &filter.rule {
            let field = format_args!("{field}[{index}].rule.passes.part");
            require(part.is_in(model), field, "its model has no such node or arc")?;
        }
    }
    Ok(())
}

//! How two selections differ in their activities and attributes.
//!
//! Among hundreds of features some differ by chance, so each share carries the z value of a two-proportion test, and
//! each quantity is tested by the share of cases above the pooled median (Mood's median test).

use super::NoAnswer;
use super::attributes::Column;
use super::breakdown::GroupFigures;
use super::filter::Filter;
use super::measure::CaseMeasure;
use super::overview::{Size, activity_figures};
use super::selection::Selection;
use super::spread::{Spread, Weighted};
use serde::{Deserialize, Serialize};

/// Whom to compare a selection with, and by what.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CompareQuery {
    /// The cases that pass these filters and are not selected.
    pub within: Vec<Filter>,
    /// In their place, all that these filters leave, selected or not.
    pub against: Option<Vec<Filter>>,
    /// The default is the duration.
    pub measure: Option<CaseMeasure>,
    /// The cases whose value is over it are counted.
    pub target: Option<f64>,
}

/// Something in which two groups of cases differ.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupDifference {
    /// What the figures are.
    pub feature: Feature,
    /// The selection's figure and the rest's.
    pub figures: [f64; 2],
    /// How many standard errors apart the groups are. It is positive where the selection has more.
    pub z: f64,
}

/// What is compared.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Feature {
    /// The share of cases that have this activity.
    Activity(String),
    /// The share of cases in which this attribute has this value.
    Value(String, String),
    /// The median of each case's first value of this attribute.
    Median(String),
}

/// A selection beside another group.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    /// The groups' sizes.
    pub sizes: [Size; 2],
    /// Their case durations.
    pub durations: [Option<Spread>; 2],
    /// Their values of the measure.
    pub measured: [GroupFigures; 2],
    /// The surest first.
    pub differences: Vec<GroupDifference>,
}

/// Compares the first of `groups` with the second.
pub fn compare(
    groups: [&Selection; 2],
    measure: Option<&CaseMeasure>,
    target: Option<f64>,
) -> Result<Comparison, NoAnswer> {
    let measured = |group| {
        let values = match measure {
            Some(measure) => measure.checked_values(group)?,
            None => CaseMeasure::Duration.values(group)?,
        };
        Ok::<_, NoAnswer>(GroupFigures::of(group, &values, target))
    };
    let measured = [measured(groups[0])?, measured(groups[1])?];
    let sizes = groups.map(Size::of);
    let cases = sizes.map(|size| size.cases as f64);
    let mut found = Vec::new();
    let add_shares = |found: &mut Vec<_>, having: [f64; 2], feature: &dyn Fn() -> Feature| {
        let figures = [having[0] / cases[0], having[1] / cases[1]];
        found.extend(z_value(having, cases).map(|z| GroupDifference { feature: feature(), figures, z }));
    };

    let [own, others] = groups.map(activity_figures);
    for (own, other) in own.iter().zip(&others) {
        add_shares(&mut found, [own.cases as f64, other.cases as f64], &|| Feature::Activity(own.name.to_owned()));
    }
    for column in Column::all(&groups[0].log) {
        if column.is_numeric() {
            let medians = compare_medians(groups.map(|group| column.clone().first_numbers(group)));
            let feature = Feature::Median(column.name.to_string());
            found.extend(medians.map(|(figures, z)| GroupDifference { feature, figures, z }));
            continue;
        }
        let [own, others] = groups.map(|group| column.cases_by_value(group));
        // Where every case has one of two values, each says all about the other.
        let sums = [&own, &others].map(|counts| counts.iter().map(|&count| f64::from(count)).sum::<f64>());
        let either_or = own.len() == 2 && sums == cases;
        for (code, value) in column.attribute.values.iter().enumerate() {
            let having = [own[code], others[code]].map(f64::from);
            if either_or && having[0] / cases[0] < having[1] / cases[1] {
                continue;
            }
            // A value that hardly any case has is an id, not a trait.
            if having[0] / cases[0] >= 0.02 && having[0] > 1.0 || having[1] / cases[1] >= 0.02 && having[1] > 1.0 {
                add_shares(&mut found, having, &|| Feature::Value(column.name.to_string(), value.clone()));
            }
        }
    }
    let surest = super::ranked(0..found.len(), |index| found[index].z.abs());
    let mut found: Vec<_> = found.into_iter().map(Some).collect();
    Ok(Comparison {
        sizes,
        measured,
        durations: groups.map(|group| Spread::of(&mut group.durations(group.cases()))),
        differences: surest.into_iter().filter_map(|index| found[index].take()).collect(),
    })
}

/// None if a group is empty, or the shares are equal.
fn z_value(having: [f64; 2], cases: [f64; 2]) -> Option<f64> {
    let pooled = (having[0] + having[1]) / (cases[0] + cases[1]);
    let error = libm::sqrt(pooled * (1.0 - pooled) * (1.0 / cases[0] + 1.0 / cases[1]));
    Some((having[0] / cases[0] - having[1] / cases[1]) / error).filter(|z| z.is_normal())
}

fn compare_medians(mut groups: [Vec<Weighted>; 2]) -> Option<([f64; 2], f64)> {
    let pooled = Spread::of(&mut groups.concat())?.median;
    let spreads = [Spread::of(&mut groups[0])?, Spread::of(&mut groups[1])?];
    let above = groups.map(|values| values.iter().filter(|(value, _)| *value > pooled).map(|v| f64::from(v.1)).sum());
    let medians = spreads.map(|spread| spread.median);
    Some((medians, z_value(above, spreads.map(|spread| spread.count as f64)).filter(|_| medians[0] != medians[1])?))
}

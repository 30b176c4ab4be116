//! The conditions that a cause is put together from. Each is a filter.

use super::sets::{Bits, Tally, bits_of, not};
use crate::analysis::attributes::Column;
use crate::analysis::breakdown::dimension::{Grouping, NO_KEY};
use crate::analysis::breakdown::{Dimension, Period};
use crate::analysis::filter::{Bounds, Filter, Rule};
use crate::analysis::measure::CaseMeasure;
use crate::analysis::mentions::Mentions;
use crate::analysis::{Selection, ranked};

/// Of one dimension, so many of the commonest groups are tried, if each has so many cases.
const MOST_GROUPS: usize = 200;
const FEWEST_CASES: u32 = 10;

/// A number is cut at so many quantiles.
const CUTS: usize = 10;

/// A condition that is this closely correlated with the outcome, either way, is the outcome in other words.
const RESTATING: f64 = 0.95;

pub(super) struct Condition {
    pub filter: Filter,
    /// By the places of the cases in the selection.
    pub cases: Bits,
}

/// Gathers the conditions of some cases.
pub(super) struct Gatherer<'a> {
    pub selection: &'a Selection,
    /// All cases, with the outcome.
    pub tally: &'a Tally,
    pub conditions: Vec<Condition>,
    /// The activities and attributes that were left out because they agree with the outcome.
    pub restating: Vec<String>,
}

impl Gatherer<'_> {
    /// Leaves out what the outcome is made of.
    pub fn gather(&mut self, outcome: &Mentions) {
        let selection = self.selection;
        let is_free = |name: &String| !outcome.activities.contains(&name);
        for (key, [once, again]) in
            Grouping::new(&Dimension::Activity, selection).map_or(Vec::new(), |all| self.groups(&all))
        {
            let Some(name) = selection.log.activities().get(key as usize).filter(|name| is_free(name)) else {
                continue;
            };
            let rule = Rule::Contains(vec![name.clone()]);
            let lacks = Condition { filter: Filter { rule: rule.clone(), invert: true }, cases: not(&once) };
            let mut family = vec![Condition { filter: rule.into(), cases: once }, lacks];
            if !outcome.repeats {
                let range = Bounds { over: Some(1.0), ..Bounds::default() };
                let filter = Rule::Measure { of: CaseMeasure::Count(name.clone()), range }.into();
                family.push(Condition { filter, cases: again });
            }
            self.add(name, family, &[]);
        }
        let resource = selection.resource_name().filter(|_| outcome.resource);
        for column in Column::all(&selection.log) {
            let name = column.name.to_string();
            if resource.as_ref() == Some(&name) || outcome.attributes.iter().any(|&(named, _)| *named == name) {
                continue;
            }
            match column.is_numeric() {
                true => self.add_number(&name, &column.first_number(selection)),
                false => self.add_dimension(&name, &Dimension::Attribute(name.clone())),
            }
        }
        if selection.log.has_times() && !outcome.dates {
            for period in [Period::Month, Period::Weekday] {
                self.add_dimension("the start", &Dimension::Start(period));
            }
        }
    }

    /// For each of the commonest groups: its key, the cases that are in it, and those that are by several events.
    fn groups(&self, grouping: &Grouping) -> Vec<(u32, [Bits; 2])> {
        let (selection, mut events, mut keys) = (self.selection, Vec::new(), Vec::new());
        let mut visit = |each: &mut dyn FnMut(usize, usize, &[u32])| {
            for (place, case) in selection.cases().enumerate() {
                selection.list_events(case, &mut events);
                grouping.keys(case, grouping.is_of_events().then_some(&events), &mut keys);
                keys.retain(|&key| key != NO_KEY);
                each(place, case, &keys);
            }
        };
        let mut sizes = vec![(usize::MAX, 0); grouping.count];
        visit(&mut |_, case, keys| {
            for &key in keys {
                let (last, size) = &mut sizes[key as usize];
                *size += selection.log.weight(case) * u32::from(std::mem::replace(last, case) != case);
            }
        });
        let common = ranked((0..sizes.len()).filter(|&key| sizes[key].1 >= FEWEST_CASES), |key| sizes[key].1.into());
        let (empty, mut places) = (vec![0; selection.cases().len().div_ceil(64)], vec![usize::MAX; sizes.len()]);
        let mut groups = Vec::new();
        for key in common.into_iter().take(MOST_GROUPS) {
            places[key] = groups.len();
            groups.push((key as u32, [empty.clone(), empty.clone()]));
        }
        visit(&mut |place, _, keys| {
            for &key in keys {
                if let Some((_, [once, again])) = groups.get_mut(places[key as usize]) {
                    again[place / 64] |= once[place / 64] & 1 << (place % 64);
                    once[place / 64] |= 1 << (place % 64);
                }
            }
        });
        groups
    }

    fn add_dimension(&mut self, name: &str, dimension: &Dimension) {
        let Some(grouping) = Grouping::new(dimension, self.selection) else { return };
        let condition = |(key, [cases, _]): (u32, [Bits; 2])| Condition {
            filter: grouping.rule(dimension, key, self.selection).into(),
            cases,
        };
        let family = self.groups(&grouping).into_iter().map(condition).collect();
        self.add(name, family, &[]);
    }

    fn add_number(&mut self, name: &str, number: &dyn Fn(usize) -> Option<f64>) {
        let numbers: Vec<f64> = self.selection.cases().map(|case| number(case).unwrap_or(f64::NAN)).collect();
        let rising = ranked((0..numbers.len()).filter(|&place| !numbers[place].is_nan()), |place| -numbers[place]);
        let at = |share: f64| rising.get((share * rising.len() as f64) as usize).map(|&place| numbers[place]);
        let from = |cut: f64| bits_of(numbers.len(), &|place| numbers[place] >= cut);
        let mut cuts: Vec<f64> = (1..CUTS).filter_map(|step| at(step as f64 / CUTS as f64)).collect();
        // Round bounds read better, unless they run together.
        let gap = cuts.first().zip(cuts.last()).map_or(0.0, |(first, last)| (last - first) / CUTS as f64);
        cuts.iter_mut().for_each(|cut| *cut = rounded(*cut, gap));
        cuts.dedup();
        let mut family = Vec::new();
        for cut in cuts {
            let filter = |range| Rule::Measure { of: CaseMeasure::Attribute(name.into()), range }.into();
            let below = bits_of(numbers.len(), &|place| numbers[place] < cut);
            family.push(Condition {
                filter: filter(Bounds { at_least: Some(cut), ..Bounds::default() }),
                cases: from(cut),
            });
            family.push(Condition { filter: filter(Bounds { under: Some(cut), ..Bounds::default() }), cases: below });
        }
        // A number that holds the outcome is cut where as many cases lie on one side as have the outcome.
        let whole = self.tally.whole();
        let share = whole.matching / whole.cases;
        let probes: Vec<Bits> = [share, 1.0 - share].into_iter().filter_map(at).map(from).collect();
        self.add(name, family, &probes);
    }

    /// Adds all the conditions about one activity or attribute, unless one of them or of the `probes` is the outcome.
    fn add(&mut self, name: &str, family: Vec<Condition>, probes: &[Bits]) {
        let whole = self.tally.whole();
        let restates = |cases: &Bits| self.tally.count(cases).correlation(whole).abs() >= RESTATING;
        if family.iter().map(|condition| &condition.cases).chain(probes).any(restates) {
            return self.restating.push(name.into());
        }
        let divides = |condition: &Condition| (1.0..whole.cases).contains(&self.tally.count(&condition.cases).cases);
        self.conditions.extend(family.into_iter().filter(divides));
    }
}

/// With two significant digits, or as many more as keep it within a quarter of `gap`.
fn rounded(number: f64, gap: f64) -> f64 {
    let with = |decimals: usize| format!("{number:.decimals$e}").parse::<f64>().ok();
    (1..15).filter_map(with).find(|round| (round - number).abs() <= gap / 4.0).unwrap_or(number)
}
